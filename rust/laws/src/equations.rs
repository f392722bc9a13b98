//! The nine equations of the agent tool `calculate_physics`. They have rounded constants, and raise a divisor that is
//! too small where the modules would give infinity.

use crate::catalogue::{Error, Law, Value, laws, nearest, quoted};
use crate::constants::{GAS_ROUNDED_J_MOL_K, STANDARD_GRAVITY_M_S2};
use crate::math::square;
use crate::modules::mechanics;
use crate::{electrochemistry, heat};

const FARADAY_C_MOL: f64 = 96_485.0;
const GRAVITATION_N_M2_KG2: f64 = 6.674e-11;

pub const ALL: &[Law] = MODULE.laws;

pub fn find(name: &str) -> Result<&'static Law, Error> {
    ALL.iter().find(|law| law.name == name).ok_or_else(|| {
        let names: Vec<_> = ALL.iter().map(|law| law.name).collect();
        let (meant, names) = (nearest(name, names.iter().copied()).unwrap_or_default(), names.join(", "));
        Error(format!("there is no equation {}; did you mean {meant}? The equations are {names}", quoted(name)))
    })
}

/// An equation's formula with the arguments in place of their names.
pub fn filled(equation: &Law, arguments: &[f64]) -> String {
    let formula = equation.doc.split('`').nth(1).unwrap_or_default();
    let ends_word = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
    let fill = |piece: &str| {
        let word = piece.trim_end_matches(ends_word);
        match equation.parameters.iter().zip(arguments).find(|(parameter, _)| parameter.name == word) {
            Some((_, &value)) if value < 0.0 => format!("({}){}", Value::Float(value), &piece[word.len()..]),
            Some((_, &value)) => format!("{}{}", Value::Float(value), &piece[word.len()..]),
            None => piece.to_owned(),
        }
    };
    formula.split_inclusive(ends_word).map(fill).collect()
}

laws! {
    /// Everyday equations.
    mod equations;

    /// Pressure of an ideal gas: `moles × 8.314 × temperature_k / max(volume_m3, 0.001)`.
    ideal_gas_pressure(moles "mol", temperature_k "K", volume_m3 "m³") -> "Pa" {
        moles * GAS_ROUNDED_J_MOL_K * temperature_k / volume_m3.max(1e-3)
    }
    /// Energy of motion: `0.5 × mass × (velocity)²`.
    kinetic_energy(mass "kg", velocity "m/s") -> "J" { mechanics::kinetic_energy_scalar(mass, velocity) }
    /// Attraction of two masses: `6.674e-11 × mass1 × mass2 / max(distance, 0.001)²`.
    gravitational_force(mass1 "kg", mass2 "kg", distance "m") -> "N" {
        GRAVITATION_N_M2_KG2 * mass1 * mass2 / square(distance.max(1e-3))
    }
    /// Heat flow through a slab: `conductivity × area_m2 × temperature_diff_k / max(thickness_m, 0.001)`.
    heat_transfer_conduction(conductivity "W/(m·K)", area_m2 "m²", temperature_diff_k "K", thickness_m "m") -> "W" {
        heat::conduction_w(conductivity, area_m2, temperature_diff_k, thickness_m.max(1e-3))
    }
    /// Voltage of a cell: `standard_potential − 8.314 × max(temperature_k, 1) / (max(electron_count, 1) × 96485) ×
    /// ln(max(reaction_quotient, 1e-30))`.
    nernst_potential(standard_potential "V", temperature_k "K", electron_count "1", reaction_quotient "1") -> "V" {
        let thermal_v = GAS_ROUNDED_J_MOL_K * temperature_k.max(1.0) / FARADAY_C_MOL;
        electrochemistry::nernst_v(standard_potential, thermal_v, electron_count.max(1.0), reaction_quotient.max(1e-30))
    }
    /// Speed that leaves a body for good: `√(2 × 6.674e-11 × body_mass / max(radius, 0.001))`.
    escape_velocity(body_mass "kg", radius "m") -> "m/s" {
        (2.0 * GRAVITATION_N_M2_KG2 * body_mass / radius.max(1e-3)).sqrt()
    }
    /// Hooke's law: `−spring_constant × displacement`.
    spring_force(spring_constant "N/m", displacement "m") -> "N" {
        mechanics::spring_force(spring_constant, displacement)
    }
    /// Drag in a fluid: `0.5 × drag_coefficient × fluid_density × cross_section_area × (velocity)²`.
    drag_force(drag_coefficient "1", fluid_density "kg/m³", cross_section_area "m²", velocity "m/s") -> "N" {
        0.5 * drag_coefficient * fluid_density * cross_section_area * square(velocity)
    }
    /// Archimedes' lift: `fluid_density × 9.80665 × displaced_volume`.
    buoyancy_force(fluid_density "kg/m³", displaced_volume "m³") -> "N" {
        fluid_density * STANDARD_GRAVITY_M_S2 * displaced_volume
    }
}
