//! The monitor on a server. It runs beside the engine and never in it, since time must not reach a recording.

use super::{Breach, Monitor, Pace, Threshold};
use crate::config;
use crate::protocol::Census;

const HOUR_S: f64 = 3600.0;
/// The median of fewer ticks says little: a server that stands still runs only those that load or save something.
const MIN_TIMED_TICKS: usize = 3;
const MAX_TIMED_TICKS: usize = 4096;

#[derive(Default)]
pub struct ServerMonitor {
    monitor: Monitor,
    now_s: f64,
    hour_start_s: f64,
    /// As of the last poll.
    removed_count: u64,
    tick_times_ms: Vec<f64>,
}

impl ServerMonitor {
    /// To be called after each tick of the engine, with the time since the last call and what the tick took.
    pub fn tick(
        &mut self,
        settings: &config::monitor::Monitor,
        elapsed_s: f64,
        tick_ms: f64,
        census: impl FnOnce() -> Census,
    ) -> Vec<Breach> {
        self.now_s += elapsed_s;
        if self.tick_times_ms.len() < MAX_TIMED_TICKS {
            self.tick_times_ms.push(tick_ms);
        }
        self.monitor.pace = Pace::from(settings);
        if !self.monitor.is_due(self.now_s) {
            return Vec::new();
        }
        if self.now_s >= self.hour_start_s + HOUR_S {
            self.hour_start_s = self.now_s;
            self.monitor.lift_cap();
        }
        let Census { removed, waiting_to_fall, .. } = census();
        // A recording starts a new engine, whose books begin at 0.
        let fallen = removed.checked_sub(std::mem::replace(&mut self.removed_count, removed)).unwrap_or(removed);
        let times_ms = &mut self.tick_times_ms;
        times_ms.sort_unstable_by(f64::total_cmp);
        let median_ms = (times_ms.len() >= MIN_TIMED_TICKS).then(|| times_ms[(times_ms.len() - 1) / 2]);
        times_ms.clear();
        let values = [
            ("blocksFallen", settings.blocks_fallen.into(), Some(fallen as f64)),
            ("backlog", settings.backlog.into(), Some(waiting_to_fall as f64)),
            ("engineMs", settings.engine_ms, median_ms),
        ];
        for (name, limit, _) in values {
            self.monitor.watch(Threshold { value: name.into(), above: Some(limit), below: None });
        }
        self.monitor.poll(self.now_s, |index| values[index].2.filter(|_| settings.enabled))
    }

    /// True if nothing more will be told this hour.
    pub fn is_capped(&self) -> bool {
        self.monitor.is_capped()
    }
}
