//! How long the engine's ticks have lately taken.

use std::collections::VecDeque;
use std::time::Duration;

const KEPT_TICKS: usize = 1200;

#[derive(Default)]
pub struct Times(VecDeque<u32>);

impl Times {
    pub fn add(&mut self, time: Duration) {
        if self.0.len() == KEPT_TICKS {
            self.0.pop_front();
        }
        self.0.push_back(time.as_micros().try_into().unwrap_or(u32::MAX));
    }

    /// The median, the 99th percentile and the worst.
    pub fn summary_us(&self) -> [u32; 3] {
        let mut sorted: Vec<u32> = self.0.iter().copied().collect();
        sorted.sort_unstable();
        [50, 99, 100]
            .map(|percent| sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0))
    }
}
