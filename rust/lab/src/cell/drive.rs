//! What decides the current of the driven cell.

/// The numbers are those of `battery.mode`. Any other keeps the current as it is.
pub const REST: f64 = 0.0;
pub const CHARGE: f64 = 1.0;
pub const DISCHARGE: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Drive {
    pub mode: f64,
    /// Without one, a cell charges at 1 C and discharges at half that.
    pub target_a: Option<f64>,
    /// Turns from charge to discharge at full, and back at empty.
    pub is_cycling: bool,
    /// A script's own current, for this frame.
    pub override_a: Option<f64>,
    capacity_ah: f64,
    last_a: f64,
}

impl Drive {
    pub fn new(capacity_ah: f64) -> Self {
        let last_a = 0.5 * capacity_ah;
        Self { mode: DISCHARGE, target_a: None, is_cycling: false, override_a: None, capacity_ah, last_a }
    }

    #[inline]
    pub fn target_a(&self) -> f64 {
        self.target_a.unwrap_or(if self.mode == CHARGE { self.capacity_ah } else { 0.5 * self.capacity_ah })
    }

    /// Sets the mode and the target that give this current from now on.
    pub fn hold(&mut self, current_a: f64) {
        if current_a == 0.0 {
            self.mode = REST;
        } else {
            self.mode = if current_a < 0.0 { CHARGE } else { DISCHARGE };
            self.target_a = Some(current_a.abs());
        }
    }

    /// What is asked of a cell in that state of charge.
    #[inline]
    pub fn current_a(&mut self, soc: f64) -> f64 {
        if self.is_cycling && self.mode == CHARGE && soc >= 1.0 {
            self.mode = DISCHARGE;
        } else if self.is_cycling && self.mode == DISCHARGE && soc <= 0.0 {
            self.mode = CHARGE;
        }
        self.last_a = self.override_a.unwrap_or(match self.mode {
            REST => 0.0,
            CHARGE => -self.target_a(),
            DISCHARGE => self.target_a(),
            _ => self.last_a,
        });
        self.last_a
    }
}
