//! Thresholds on named numbers, for runs in the lab and for a server. The caller passes the time in.

mod server;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use server::ServerMonitor;

use crate::config;

/// Times that are sums of steps can fall a hair short of a round figure.
const SLACK_S: f64 = 1e-9;

/// Both limits are strict: a reading that equals one is no breach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threshold {
    pub value: String,
    pub above: Option<f64>,
    pub below: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pace {
    pub poll_s: f64,
    /// Between two alerts about the same value.
    pub cool_down_s: f64,
    /// Each breach counts, although those of one poll share a message.
    pub max_alerts: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self::from(&config::monitor::Monitor::default())
    }
}

impl From<&config::monitor::Monitor> for Pace {
    fn from(settings: &config::monitor::Monitor) -> Self {
        let (poll_s, cool_down_s) = (settings.poll_seconds, settings.cool_down_seconds);
        Self { poll_s, cool_down_s, max_alerts: settings.max_alerts_per_hour }
    }
}

record! {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(rename_all = "camelCase")]
    pub struct Breach {
        pub value: String,
        pub reading: f64,
        pub limit: f64,
        pub is_above: bool,
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { value, reading, limit, is_above } = self;
        // As few decimals as still tell the reading from the limit.
        let mut rounded = (3..17).filter_map(|decimals| format!("{reading:.decimals$}").parse().ok());
        let shown: f64 =
            rounded.find(|shown| if *is_above { shown > limit } else { shown < limit }).unwrap_or(*reading);
        write!(f, "{value} is {shown}, {} {limit}", if *is_above { "above" } else { "below" })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Monitor {
    pub pace: Pace,
    thresholds: Vec<Threshold>,
    /// By threshold.
    last_alerts_s: Vec<f64>,
    last_poll_s: f64,
    alert_count: u32,
}

impl Monitor {
    pub fn thresholds(&self) -> &[Threshold] {
        &self.thresholds
    }

    /// Takes the place of an earlier threshold on the same value.
    pub fn watch(&mut self, threshold: Threshold) {
        match self.thresholds.iter().position(|own| own.value == threshold.value) {
            Some(index) if self.thresholds[index] == threshold => {}
            Some(index) => (self.thresholds[index], self.last_alerts_s[index]) = (threshold, f64::NEG_INFINITY),
            None => {
                self.thresholds.push(threshold);
                self.last_alerts_s.push(f64::NEG_INFINITY);
            }
        }
    }

    /// False if that value was not watched.
    pub fn unwatch(&mut self, value: &str) -> bool {
        let Some(index) = self.thresholds.iter().position(|own| own.value == value) else { return false };
        self.thresholds.remove(index);
        self.last_alerts_s.remove(index);
        true
    }

    pub fn is_capped(&self) -> bool {
        self.alert_count >= self.pace.max_alerts
    }

    /// Counts towards the cap from 0 again.
    pub fn lift_cap(&mut self) {
        self.alert_count = 0;
    }

    #[inline]
    pub fn is_due(&self, now_s: f64) -> bool {
        now_s + SLACK_S >= self.last_poll_s + self.pace.poll_s
    }

    /// Returns the breaches to tell of, if a poll is due. `read` gets an index into [`Self::thresholds`], and a value
    /// that it does not have is skipped.
    pub fn poll(&mut self, now_s: f64, mut read: impl FnMut(usize) -> Option<f64>) -> Vec<Breach> {
        let mut breaches = Vec::new();
        if !self.is_due(now_s) {
            return breaches;
        }
        self.last_poll_s = now_s;
        for (index, (threshold, last_s)) in self.thresholds.iter().zip(&mut self.last_alerts_s).enumerate() {
            if self.alert_count >= self.pace.max_alerts || now_s + SLACK_S < *last_s + self.pace.cool_down_s {
                continue;
            }
            let Some(reading) = read(index) else { continue };
            let over = threshold.above.filter(|&limit| reading > limit);
            if let Some(limit) = over.or(threshold.below.filter(|&limit| reading < limit)) {
                breaches.push(Breach { value: threshold.value.clone(), reading, limit, is_above: over.is_some() });
                (*last_s, self.alert_count) = (now_s, self.alert_count + 1);
            }
        }
        breaches
    }
}
