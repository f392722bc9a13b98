//! The voltages of a cell. Each takes the thermal voltage, which a caller works out once for a temperature.

use crate::constants::{FARADAY_C_MOL, GAS_J_MOL_K};

/// RT / F.
#[inline]
pub fn thermal_voltage_v(temperature_k: f64) -> f64 {
    GAS_J_MOL_K / FARADAY_C_MOL * temperature_k
}

/// Nernst's equation.
#[inline]
pub fn nernst_v(standard_v: f64, thermal_v: f64, electron_count: f64, reaction_quotient: f64) -> f64 {
    standard_v - thermal_v / electron_count * libm::log(reaction_quotient)
}

/// The inverse of the symmetric Butler–Volmer equation.
#[inline]
pub fn activation_loss_v(thermal_v: f64, density_a_m2: f64, exchange_a_m2: f64) -> f64 {
    2.0 * thermal_v * libm::asinh(density_a_m2 / (2.0 * exchange_a_m2))
}

/// What the ions' slowness costs. It stays finite at the limiting current and beyond.
#[inline]
pub fn transport_loss_v(thermal_v: f64, electron_count: f64, density_a_m2: f64, limit_a_m2: f64) -> f64 {
    -thermal_v / electron_count * libm::log1p(-(density_a_m2 / limit_a_m2).min(0.999))
}
