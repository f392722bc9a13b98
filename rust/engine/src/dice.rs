//! Chance without a global source: SplitMix64, started from whatever names the occasion.

pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(occasion: &[u64]) -> Self {
        Self(occasion.iter().fold(0, |state, &word| Self(state ^ word).word()))
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }
}
