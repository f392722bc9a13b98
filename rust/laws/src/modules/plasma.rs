use std::f64::consts::{PI, TAU};

use libm::{hypot, log, pow};

use crate::catalogue::laws;
use crate::constants::{BOLTZMANN_J_K, ELECTRON_MASS_KG, ELEMENTARY_CHARGE_C};
use crate::math::{cube, over_or_infinite, square};

const PERMITTIVITY_F_M: f64 = 8.854_188e-12;
const PERMEABILITY_H_M: f64 = 1.256_637e-6;
const COULOMB_N_M2_C2: f64 = 8.9875e9;
const ELECTRONVOLT_K: f64 = 11_604.5;

laws! {
    /// Plasmas, their magnetism, and fusion. ε₀ is 8.854188e-12 F/m and μ₀ 1.256637e-6 H/m. A divisor of 0 or less
    /// gives infinity.
    mod plasma;

    /// Distance over which a charge is screened: √(ε₀ k T / (n e²)).
    debye_length(density "1/m³", temperature "K") -> "m" {
        over_or_infinite(PERMITTIVITY_F_M * BOLTZMANN_J_K * temperature, density * square(ELEMENTARY_CHARGE_C)).sqrt()
    }
    /// Electrons within the Debye length λ: (4π/3) n λ³.
    plasma_parameter(density "1/m³", temperature "K") -> "1" {
        if density <= 0.0 { f64::INFINITY } else { 4.0 * PI / 3.0 * density * cube(debye_length(density, temperature)) }
    }
    /// Angular frequency at which the electrons swing: √(n e² / (ε₀ mₑ)).
    plasma_frequency(density "1/m³") -> "rad/s" {
        (density * square(ELEMENTARY_CHARGE_C) / (PERMITTIVITY_F_M * ELECTRON_MASS_KG)).sqrt()
    }
    /// Frequency at which the electrons swing: √(n e² / (ε₀ mₑ)) / (2π).
    plasma_frequency_hz(density "1/m³") -> "Hz" { plasma_frequency(density) / TAU }
    /// Radius of a charge's circle in a field: m v / abs(qB).
    larmor_radius(mass "kg", speed "m/s", charge "C", field "T") -> "m" {
        over_or_infinite(mass * speed, (charge * field).abs())
    }
    /// Angular frequency of a charge in a field: abs(qB) / m.
    cyclotron_frequency(charge "C", field "T", mass "kg") -> "rad/s" { over_or_infinite((charge * field).abs(), mass) }
    /// Likeliest speed of a particle: √(2kT / m).
    thermal_velocity(temperature "K", mass "kg") -> "m/s" {
        over_or_infinite(2.0 * BOLTZMANN_J_K * temperature, mass).sqrt()
    }
    /// Coulomb logarithm of electrons and ions: max(1, 23 − ln(√(n / 1e6) / (T / 11604.5)^1.5)). 1 if n or T ≤ 0.
    coulomb_logarithm(density "1/m³", temperature "K") -> "1" {
        if density <= 0.0 || temperature <= 0.0 {
            return 1.0;
        }
        // The fit is in cubic centimetres and electronvolts.
        (23.0 - log((density / 1e6).sqrt() / pow(temperature / ELECTRONVOLT_K, 1.5))).max(1.0)
    }
    /// Whether a gas acts as a plasma: the Debye length is less than its size, and the plasma parameter above 1.
    is_plasma(debye_length "m", size "m", plasma_parameter "1") -> "1" as bool {
        debye_length < size && plasma_parameter > 1.0
    }

    /// Speed of a wave along the field: B / √(μ₀ρ).
    alfven_speed(field "T", density "kg/m³") -> "m/s" {
        if density <= 0.0 { f64::INFINITY } else { field / (PERMEABILITY_H_M * density).sqrt() }
    }
    /// Speed of a wave across the field: √(sound² + Alfvén²).
    magnetosonic_speed(sound_speed "m/s", alfven_speed "m/s") -> "m/s" { hypot(sound_speed, alfven_speed) }
    /// Pressure of a field: B² / (2μ₀).
    magnetic_pressure(field "T") -> "Pa" { square(field) / (2.0 * PERMEABILITY_H_M) }
    /// Energy of a field: B² / (2μ₀).
    magnetic_energy_density(field "T") -> "J/m³" { magnetic_pressure(field) }
    /// The gas's pressure over the field's: 2μ₀ P / B².
    plasma_beta(pressure "Pa", field "T") -> "1" { over_or_infinite(pressure, magnetic_pressure(field)) }
    /// Force that straightens a bent field: B² / (μ₀ r).
    magnetic_tension(field "T", radius "m") -> "N/m³" { over_or_infinite(square(field), PERMEABILITY_H_M * radius) }
    /// Diffusivity of a field: resistivity / μ₀.
    magnetic_diffusivity(resistivity "Ω·m") -> "m²/s" { resistivity / PERMEABILITY_H_M }
    /// Magnetic Reynolds number: v L / η.
    magnetic_reynolds_number(speed "m/s", length "m", diffusivity "m²/s") -> "1" {
        over_or_infinite(speed * length, diffusivity)
    }
    /// Whether the field moves with the plasma: Rm > 1.
    frozen_in_condition(magnetic_reynolds "1") -> "1" as bool { magnetic_reynolds > 1.0 }

    /// Lawson's triple product: n T τ.
    lawson_triple_product(density "1/m³", temperature "keV", confinement "s") -> "keV·s/m³" {
        density * temperature * confinement
    }
    /// Whether deuterium and tritium ignite: the triple product ≥ 3e21.
    lawson_criterion_met(triple_product "keV·s/m³") -> "1" as bool { triple_product >= 3e21 }
    /// Power of fusion: the product of the four.
    fusion_power_density(deuterium "1/m³", tritium "1/m³", reactivity "m³/s", energy "J") -> "W/m³" {
        deuterium * tritium * reactivity * energy
    }
    /// Gain of a reactor: fusion / heating.
    fusion_gain_q(fusion_power "W", heating_power "W") -> "1" { over_or_infinite(fusion_power, heating_power) }
    /// Whether a reactor breaks even: Q ≥ 1.
    ignition_condition(gain "1") -> "1" as bool { gain >= 1.0 }
    /// Reactivity of deuterium and tritium, best from 10 to 20 keV: 1.1e-24 T², with T held within 1 to 100.
    dt_reactivity(temperature "keV") -> "m³/s" { 1.1e-24 * square(temperature.clamp(1.0, 100.0)) }
    /// Energy of one fusion of deuterium and tritium: 17.6 MeV.
    dt_energy_per_reaction() -> "J" { 17.6e6 * ELEMENTARY_CHARGE_C }
    /// Temperature at which their fusion outruns bremsstrahlung: 4.3 keV.
    ideal_ignition_temperature_kev() -> "keV" { 4.3 }
    /// Energy that brings two nuclei to a distance: 8.9875e9 Z₁ Z₂ e² / r.
    coulomb_barrier_energy(protons_1 "1", protons_2 "1", distance "m") -> "J" {
        over_or_infinite(COULOMB_N_M2_C2 * protons_1 * protons_2 * square(ELEMENTARY_CHARGE_C), distance)
    }
}
