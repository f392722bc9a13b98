//! What a falling block does to whoever is under it.

use crate::config::terrain::CaveIns;

/// Half-hearts for each metre, per unit of hardness. With the next figure it gives an iron block an anvil's damage.
const DAMAGE_PER_HARDNESS: f64 = 0.4;
/// A longer fall does no more damage.
const MAX_FALL_M: f64 = 20.0;
/// Hardness is 32-bit, so a product that should be whole can be a hair off.
const ROUNDING: f64 = 1e-5;

/// In half-hearts. The first metre is free.
pub fn fall_damage(hardness: f32, fallen_m: f64, config: &CaveIns) -> u32 {
    let per_m = f64::from(hardness.max(0.0)) * DAMAGE_PER_HARDNESS * config.damage_scaling;
    let most = (MAX_FALL_M * per_m - ROUNDING).ceil();
    ((fallen_m - 1.0).ceil() * per_m + ROUNDING).floor().min(most) as u32
}
