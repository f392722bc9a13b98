//! Real gases and the phases of water, for code alone: the catalogue has only functions of numbers.

use crate::heat::ZERO_CELSIUS_K;
use crate::modules::thermodynamics::entropy_change_isothermal;

const ATMOSPHERE_PA: f64 = 101_325.0;

/// Each gas with its van der Waals constants: a in Pa·m⁶/mol², and b in m³/mol.
pub const VAN_DER_WAALS: &[(&str, f64, f64)] = &[
    ("helium", 0.003_46, 2.38e-5),
    ("hydrogen", 0.024_76, 2.661e-5),
    ("nitrogen", 0.137_0, 3.87e-5),
    ("oxygen", 0.138_2, 3.186e-5),
    ("argon", 0.135_5, 3.201e-5),
    ("methane", 0.228_3, 4.278e-5),
    ("carbon dioxide", 0.364_0, 4.267e-5),
    ("water", 0.553_6, 3.049e-5),
];

/// Of an ideal gas, from the first temperature and volume to the second.
pub fn entropy_change_j_k(moles: f64, cv_j_mol_k: f64, temperatures_k: [f64; 2], volumes_m3: [f64; 2]) -> f64 {
    moles * cv_j_mol_k * libm::log(temperatures_k[1] / temperatures_k[0])
        + entropy_change_isothermal(moles, volumes_m3[0], volumes_m3[1])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Solid,
    Liquid,
    Gas,
    Supercritical,
}

/// Rough: the boiling point is right only near one atmosphere.
pub fn phase_of_water(temperature_k: f64, pressure_pa: f64) -> Phase {
    let (celsius, atmospheres) = (temperature_k - ZERO_CELSIUS_K, pressure_pa / ATMOSPHERE_PA);
    if celsius > 374.0 && atmospheres > 218.0 {
        Phase::Supercritical
    } else if celsius < 0.0 {
        Phase::Solid
    } else if celsius < 100.0 * libm::pow(atmospheres, 0.1) {
        Phase::Liquid
    } else {
        Phase::Gas
    }
}
