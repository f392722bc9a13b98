//! Times and state hashes, for `corbel bench` and for the project's own benchmarks.

use std::time::Instant;

use corbel_engine::load::LoadModel;

/// The times of one or more runs, in order of length.
pub struct Times(Vec<f64>);

impl Times {
    pub fn new(mut times_ms: Vec<f64>) -> Self {
        assert!(!times_ms.is_empty(), "nothing was timed");
        times_ms.sort_by(f64::total_cmp);
        Self(times_ms)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The time that this share of the runs kept within.
    pub fn quantile_ms(&self, share: f64) -> f64 {
        self.0[((self.0.len() - 1) as f64 * share).round() as usize]
    }

    pub fn median_ms(&self) -> f64 {
        self.quantile_ms(0.5)
    }

    /// The range of the middle half of the runs, as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.quantile_ms(0.75) - self.quantile_ms(0.25)) / self.median_ms().max(f64::MIN_POSITIVE)
    }
}

pub fn time_ms<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64() * 1e3, result)
}

/// FNV-1a. Unlike the standard library's hash, it is the same on every machine and with every compiler.
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    words.into_iter().flat_map(u64::to_le_bytes).fold(0xcbf2_9ce4_8422_2325, add)
}

pub fn state_hash(model: &dyn LoadModel) -> u64 {
    hash(model.stresses_above(-1.0).iter().map(|stress| stress.ratio.to_bits()))
}
