//! Each member's ratio, coarsely, so that a search for high ones reads one byte a member.

use super::graph::{SCAN_SIZE, Slot};

/// Never falls as the ratio rises.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gauge(u8);

impl Gauge {
    /// The least gauge of a ratio above 1, and more than that of any other.
    pub const OVERLOADED: Gauge = Gauge(129);

    /// In 128ths, up to 2. The ratio must not be negative.
    #[inline(always)]
    pub fn of(ratio: f64) -> Self {
        // The last bit of this is worth a 128th, so adding it rounds a ratio, in a fifth of the time of a cast.
        const ROUNDER: f64 = (1_u64 << (f64::MANTISSA_DIGITS - 8)) as f64;
        if ratio > 1.0 {
            std::hint::cold_path();
            return Self((ratio * 128.0 + 1.0) as u8);
        }
        Self((ratio + ROUNDER).to_bits() as u8)
    }

    /// The slots whose gauge is this or more.
    pub fn reached_in(self, gauges: &[Gauge]) -> impl Iterator<Item = Slot> {
        let runs = (0..).step_by(SCAN_SIZE).zip(gauges.chunks(SCAN_SIZE));
        runs.filter(move |(_, run)| run.iter().fold(0, |highest, gauge| gauge.0.max(highest)) >= self.0)
            .flat_map(|(first, run)| (first..).zip(run))
            .filter_map(move |(slot, &gauge)| (gauge >= self).then_some(slot))
    }
}
