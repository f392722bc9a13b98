//! What blocks are made of: a family by rule, the admin's overrides, and the share of the cell that a state fills.

mod overrides;
mod rules;

pub(super) use overrides::Overrides;

use super::role;
use crate::blocks::{Block, State};
use crate::config::families::Family;
use crate::load::Material;

/// What one block is made of, whatever its state.
pub(super) struct Makeup {
    pub family: &'static Family,
    /// Of a full cell.
    pub material: Material,
    pub is_exempt: bool,
}

/// The thinnest section that a block is taken to have, as a share of its cell's.
const LEAST_SECTION: f64 = 0.25;
/// A lone pane's. Commands can make a wall with neither post nor sides, and nothing may be without mass.
const LEAST_VOLUME_M3: f64 = 1.0 / 64.0;

impl Makeup {
    pub fn of_states(&self, block: &Block) -> impl Fn(&State) -> Material + use<> {
        let whole = self.material;
        let fullest = role::fullest_volume(block);
        // Working a gate or a piston must cost no solve.
        let has_one_volume = role::has_unlisted_shape(block)
            || ["open", "extended"].iter().any(|moving| block.states[0].property(moving).is_some());
        move |state| {
            let volume_m3 = f64::from(if has_one_volume { fullest } else { state.volume }).max(LEAST_VOLUME_M3);
            // The classic model knows nothing of shapes.
            let (mass, max_load) = (whole.mass * volume_m3, whole.max_load * volume_m3.max(LEAST_SECTION));
            Material { mass, max_load, volume_m3, ..whole }
        }
    }
}
