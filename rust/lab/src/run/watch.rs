//! The monitor in a run.

use std::fmt;
use std::ops::RangeInclusive;

use corbel_engine::monitor::{Breach, Monitor, Pace, Threshold};
use serde::{Deserialize, Serialize};

use super::{Error, Rig, Run, Values};
use crate::words::span;

pub const POLL_RANGE_S: RangeInclusive<f64> = 1e-6..=1e12;
pub const MAX_ALERT_COUNT: u32 = 10_000;
const MAX_THRESHOLD_COUNT: usize = 256;

/// Each value, with the limits below and above which it raises an alert.
pub const DEFAULT_THRESHOLDS: [(&str, Option<f64>, Option<f64>); 5] = [
    ("battery.temperature_c", None, Some(60.0)),
    ("battery.voltage", Some(1.8), Some(2.5)),
    ("battery.soc", Some(0.0), Some(1.0)),
    ("battery.dendrite_risk", None, Some(0.8)),
    ("battery.capacity_retention", Some(0.7), None),
];

/// What one poll found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Alert {
    /// Simulated time.
    pub time_s: f64,
    pub breaches: Vec<Breach>,
}

impl fmt::Display for Alert {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Alert: {}", self.breaches.iter().map(Breach::to_string).collect::<Vec<_>>().join("; "))
    }
}

#[derive(Default)]
pub(super) struct Watch {
    pub monitor: Monitor,
    pub alerts: Vec<Alert>,
    /// By threshold, as found when the run had that many values.
    slots: Vec<Option<usize>>,
    found_among: Option<usize>,
}

impl Watch {
    #[inline]
    pub fn poll(&mut self, wall_s: f64, rig: &mut Rig) {
        if !self.monitor.is_due(wall_s) || self.monitor.is_capped() {
            return;
        }
        let values = &rig.values;
        if self.found_among.replace(values.numbers.len()) != Some(values.numbers.len()) {
            self.slots = self.monitor.thresholds().iter().map(|threshold| values.slot(&threshold.value)).collect();
        }
        let breaches = self.monitor.poll(wall_s, |index| self.slots[index].map(|slot| values.numbers[slot]));
        if !breaches.is_empty() {
            self.raise(Alert { time_s: rig.time_s, breaches }, rig);
        }
    }

    #[cold]
    fn raise(&mut self, alert: Alert, rig: &mut Rig) {
        rig.log(alert.to_string());
        if self.monitor.is_capped() {
            rig.log(format!("the monitor has reached its cap of {}, and says no more", self.monitor.pace.max_alerts));
        }
        self.alerts.push(alert);
    }
}

impl Run {
    pub fn thresholds(&self) -> &[Threshold] {
        self.watch.monitor.thresholds()
    }

    /// Takes the place of an earlier threshold on that value, which may be one that a script has yet to make.
    pub fn watch(&mut self, mut threshold: Threshold) -> Result<(), Error> {
        threshold.value = match self.rig.values.slot(&threshold.value) {
            Some(slot) => self.rig.values.names[slot].clone(),
            None => self.rig.outside_name(&threshold.value)?,
        };
        let is_new = self.thresholds().iter().all(|own| own.value != threshold.value);
        let fault = match (threshold.below, threshold.above) {
            (None, None) => "needs a limit: above, below or both".into(),
            (below, above) if below.iter().chain(&above).any(|limit| !limit.is_finite()) => {
                "needs finite limits".into()
            }
            (Some(below), Some(above)) if below > above => format!("has below = {below} over above = {above}"),
            _ if is_new && self.thresholds().len() == MAX_THRESHOLD_COUNT => {
                format!("is over the {MAX_THRESHOLD_COUNT} that a run may have")
            }
            _ => {
                self.watch.monitor.watch(threshold);
                self.watch.found_among = None;
                return Ok(());
            }
        };
        Err(Error::new(format!("the threshold on {} {fault}", threshold.value)))
    }

    /// False if that value was not watched.
    pub fn unwatch(&mut self, name: &str) -> bool {
        self.watch.found_among = None;
        self.watch.monitor.unwatch(&Values::folded(name))
    }

    pub fn monitor(&self) -> Pace {
        self.watch.monitor.pace
    }

    /// Its seconds are those of wall time: simulated time over the time scale.
    pub fn set_monitor(&mut self, pace: Pace) -> Result<(), Error> {
        if !(POLL_RANGE_S.contains(&pace.poll_s) && pace.cool_down_s >= 0.0 && pace.max_alerts <= MAX_ALERT_COUNT) {
            return Err(Error::new(format!(
                "the poll interval must be {} s, the cool-down 0 or more, and the cap at most {MAX_ALERT_COUNT}",
                span(&POLL_RANGE_S)
            )));
        }
        self.watch.monitor.pace = pace;
        Ok(())
    }

    /// The watched values that nothing has made, other than those that are watched by default.
    pub fn watched_in_vain(&self) -> impl Iterator<Item = &str> {
        let is_default = |name: &str| DEFAULT_THRESHOLDS.iter().any(|own| own.0 == name);
        let names = self.thresholds().iter().map(|own| own.value.as_str());
        names.filter(move |name| self.rig.values.slot(name).is_none() && !is_default(name))
    }

    pub fn alerts(&self) -> &[Alert] {
        &self.watch.alerts
    }
}
