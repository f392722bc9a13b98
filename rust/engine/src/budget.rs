//! Budgets count work and never time, so that a replay pauses at the same places as the run that it repeats.

/// The work that a task may still do in this tick. One unit is about one visit to a cell: 10 ns on a current processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    left: u64,
    spent: u64,
}

impl Budget {
    pub const fn new(units: u64) -> Self {
        Self { left: units, spent: 0 }
    }

    pub const fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Records work done. A step that cannot be divided may overdraw, so every task advances under any budget.
    pub fn spend(&mut self, units: u64) {
        self.left = self.left.saturating_sub(units);
        self.spent = self.spent.saturating_add(units);
    }

    pub const fn is_exhausted(&self) -> bool {
        self.left == 0
    }

    pub const fn left(&self) -> u64 {
        self.left
    }

    pub const fn spent(&self) -> u64 {
        self.spent
    }
}
