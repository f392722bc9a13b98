//! Conduction, convection, radiation and melting. Temperatures are in K.

use crate::math::fourth;

pub const STEFAN_BOLTZMANN_W_M2_K4: f64 = 5.670_374_419e-8;
pub const ZERO_CELSIUS_K: f64 = 273.15;
pub const ICE_LATENT_HEAT_J_KG: f64 = 334e3;

/// Infinite across no length.
pub fn conduction_w(conductivity: f64, area_m2: f64, difference_k: f64, length_m: f64) -> f64 {
    if length_m > 0.0 { conductivity * area_m2 * difference_k / length_m } else { f64::INFINITY }
}

/// What a surface loses to a fluid.
pub fn convection_w(coefficient_w_m2_k: f64, area_m2: f64, surface_k: f64, fluid_k: f64) -> f64 {
    coefficient_w_m2_k * area_m2 * (surface_k - fluid_k)
}

/// What a surface loses to its surroundings.
pub fn radiation_w(emissivity: f64, area_m2: f64, surface_k: f64, surroundings_k: f64) -> f64 {
    emissivity * STEFAN_BOLTZMANN_W_M2_K4 * area_m2 * (fourth(surface_k) - fourth(surroundings_k))
}

pub fn phase_change_j(mass_kg: f64, latent_heat_j_kg: f64) -> f64 {
    mass_kg * latent_heat_j_kg
}

/// Of two equal lengths in series.
pub fn contact_conductivity(a: f64, b: f64) -> f64 {
    if a + b > 0.0 { 2.0 * (a * b) / (a + b) } else { 0.0 }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub temperature_k: f64,
    pub capacity_j_k: f64,
}

/// The heat that passes from one body to another in a step. Swapping the two gives exactly the opposite, so heat is
/// conserved. If every contact is worked out from the temperatures before the step, their order does not matter, and
/// bodies with at most `contact_count` contacts never overshoot, however long the step.
pub fn exchange_j(from: Body, to: Body, conductance_w_k: f64, step_s: f64, contact_count: u32) -> f64 {
    let least_j_k = from.capacity_j_k.min(to.capacity_j_k);
    if !(least_j_k > 0.0 && conductance_w_k > 0.0 && step_s > 0.0) {
        return 0.0;
    }
    (conductance_w_k * step_s).min(least_j_k / f64::from(contact_count + 1)) * (from.temperature_k - to.temperature_k)
}
