//! The one clock of a run. Time passes in frames: scripts run once in each, and then the models take its steps.

use serde::{Deserialize, Serialize};

use super::Error;
use crate::part::{Section, Timing, figure, span};

const FRAMES_PER_WALL_S: f64 = 60.0;
pub const MAX_STEPS_PER_FRAME: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Clock {
    pub step_s: f64,
    /// Simulated seconds in one second of wall time.
    pub time_scale: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub step_count: u32,
    pub step_s: f64,
}

impl Frame {
    #[inline]
    pub fn length_s(self) -> f64 {
        f64::from(self.step_count) * self.step_s
    }

    /// In equal steps of at most that length.
    pub fn cut(length_s: f64, step_s: f64) -> Self {
        let count = (length_s / step_s - 1e-9).ceil().clamp(1.0, MAX_STEPS_PER_FRAME.into());
        Self { step_count: count as u32, step_s: length_s / count }
    }
}

impl Clock {
    pub(super) fn check(self) -> Result<(), Error> {
        for (name, number) in [("step_s", self.step_s), ("time_scale", self.time_scale)] {
            if let Some(key) = Timing::KEYS.iter().find(|key| key.name == name && !key.range.contains(&number)) {
                return Err(Error::new(format!(
                    "{name} must be {}, and cannot be {}",
                    span(&key.range),
                    figure(number)
                )));
            }
        }
        Ok(())
    }

    /// A sixtieth of a second of wall time, in whole steps. Frames never follow the real clock, so a run repeats.
    pub(super) fn frame(self) -> Frame {
        let length_s = self.time_scale / FRAMES_PER_WALL_S;
        match (length_s / self.step_s).round().max(1.0) {
            count if count > MAX_STEPS_PER_FRAME.into() => Frame::cut(length_s, self.step_s),
            count => Frame { step_count: count as u32, step_s: self.step_s },
        }
    }
}
