//! The one clock of a run. Time passes in frames: scripts run once in each, and then the models take its steps.

use serde::{Deserialize, Serialize};

use super::Error;
use crate::part::{Section, Timing};
use crate::words::{figure, span};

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

/// The time that has passed. It counts frames of one length, since a sum of millions would drift.
#[derive(Clone, Copy, Debug, Default)]
pub struct Elapsed {
    start_s: f64,
    frame_s: f64,
    frame_count: u64,
}

impl Elapsed {
    #[inline]
    pub fn add(&mut self, frame_s: f64) {
        if frame_s != self.frame_s {
            *self = Self { start_s: self.exact_s(), frame_s, frame_count: 0 };
        }
        self.frame_count += 1;
    }

    #[inline]
    pub fn exact_s(self) -> f64 {
        self.start_s + self.frame_count as f64 * self.frame_s
    }

    /// To the nanosecond, so that three frames of 0.1 s read as 0.3.
    #[inline]
    pub fn shown_s(self) -> f64 {
        (self.exact_s() * 1e9 + 0.5).floor() / 1e9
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
