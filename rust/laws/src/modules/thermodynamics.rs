use libm::log;

use crate::catalogue::laws;
use crate::constants::GAS_J_MOL_K as R;
use crate::heat;
use crate::math::{over_or_infinite, square};

laws! {
    /// Gases, work, heat and entropy. R is 8.314462618 J/(mol·K).
    mod thermodynamics;

    /// Pressure of an ideal gas: nRT / V. Infinite if V ≤ 0.
    ideal_gas_pressure(moles "mol", temperature "K", volume "m³") -> "Pa" {
        over_or_infinite(moles * R * temperature, volume)
    }
    /// Volume of an ideal gas: nRT / P. Infinite if P ≤ 0.
    ideal_gas_volume(moles "mol", temperature "K", pressure "Pa") -> "m³" {
        over_or_infinite(moles * R * temperature, pressure)
    }
    /// Temperature of an ideal gas: PV / (nR). Infinite if n ≤ 0.
    ideal_gas_temperature(pressure "Pa", volume "m³", moles "mol") -> "K" {
        over_or_infinite(pressure * volume, moles * R)
    }
    /// Amount of an ideal gas: PV / (RT). Infinite if T ≤ 0.
    ideal_gas_moles(pressure "Pa", volume "m³", temperature "K") -> "mol" {
        over_or_infinite(pressure * volume, R * temperature)
    }
    /// Pressure of a real gas: nRT / (V − nb) − a (n/V)². Infinite if V ≤ nb.
    van_der_waals_pressure(moles "mol", temperature "K", volume "m³", a "Pa·m⁶/mol²", b "m³/mol") -> "Pa" {
        if volume <= moles * b {
            return f64::INFINITY;
        }
        ideal_gas_pressure(moles, temperature, volume - moles * b) - a * square(moles / volume)
    }
    /// The first law: Q − W, for heat taken in and work given out.
    internal_energy_change(heat "J", work "J") -> "J" { heat - work }
    /// Work of a gas at constant pressure: P ΔV.
    work_isobaric(pressure "Pa", volume_change "m³") -> "J" { pressure * volume_change }
    /// Work of a gas at constant temperature: nRT ln(V₂/V₁). 0 if a volume ≤ 0.
    work_isothermal(moles "mol", temperature "K", volume_1 "m³", volume_2 "m³") -> "J" {
        temperature * entropy_change_isothermal(moles, volume_1, volume_2)
    }
    /// Entropy gained at constant temperature: nR ln(V₂/V₁). 0 if a volume ≤ 0.
    entropy_change_isothermal(moles "mol", volume_1 "m³", volume_2 "m³") -> "J/K" {
        if volume_1 <= 0.0 || volume_2 <= 0.0 { 0.0 } else { moles * R * log(volume_2 / volume_1) }
    }
    /// Work of a gas that exchanges no heat: (P₁V₁ − P₂V₂) / (γ − 1). 0 if γ is within 1e-6 of 1.
    work_adiabatic(pressure_1 "Pa", volume_1 "m³", pressure_2 "Pa", volume_2 "m³", gamma "1") -> "J" {
        if (gamma - 1.0).abs() < 1e-6 { 0.0 } else { (pressure_1 * volume_1 - pressure_2 * volume_2) / (gamma - 1.0) }
    }
    /// Heat capacity of a monatomic gas at constant volume: 1.5 nR.
    heat_capacity_monatomic_cv(moles "mol") -> "J/K" { 1.5 * moles * R }
    /// Heat capacity of a monatomic gas at constant pressure: 2.5 nR.
    heat_capacity_monatomic_cp(moles "mol") -> "J/K" { 2.5 * moles * R }
    /// Heat capacity of a diatomic gas at constant volume: 2.5 nR.
    heat_capacity_diatomic_cv(moles "mol") -> "J/K" { 2.5 * moles * R }
    /// Heat capacity of a diatomic gas at constant pressure: 3.5 nR.
    heat_capacity_diatomic_cp(moles "mol") -> "J/K" { 3.5 * moles * R }
    /// Heat that warms a body: m c ΔT.
    heat_required(mass "kg", specific_heat "J/(kg·K)", warming "K") -> "J" { mass * specific_heat * warming }
    /// Warming of a body: Q / (m c). 0 if m or c ≤ 0.
    temperature_change(heat "J", mass "kg", specific_heat "J/(kg·K)") -> "K" {
        if mass <= 0.0 || specific_heat <= 0.0 { 0.0 } else { heat / (mass * specific_heat) }
    }
    /// Entropy gained with reversible heat: Q / T. Infinite if T ≤ 0.
    entropy_change_reversible(heat "J", temperature "K") -> "J/K" { over_or_infinite(heat, temperature) }
    /// Best efficiency of a heat engine: 1 − cold / hot. 0 if hot ≤ 0 or cold ≥ hot.
    carnot_efficiency(cold "K", hot "K") -> "1" { if hot <= 0.0 || cold >= hot { 0.0 } else { 1.0 - cold / hot } }
    /// Best performance of a refrigerator: cold / (hot − cold). Infinite if hot ≤ cold.
    cop_refrigerator(cold "K", hot "K") -> "1" { over_or_infinite(cold, hot - cold) }
    /// Best performance of a heat pump: hot / (hot − cold). Infinite if hot ≤ cold.
    cop_heat_pump(cold "K", hot "K") -> "1" { over_or_infinite(hot, hot - cold) }
    /// Heat flow through a slab: k A ΔT / L. Infinite if L ≤ 0.
    heat_conduction_rate(conductivity "W/(m·K)", area "m²", difference "K", length "m") -> "W" {
        heat::conduction_w(conductivity, area, difference, length)
    }
    /// Heat that a surface loses to a fluid: h A (surface − fluid).
    heat_convection_rate(coefficient "W/(m²·K)", area "m²", surface "K", fluid "K") -> "W" {
        heat::convection_w(coefficient, area, surface, fluid)
    }
    /// Heat that a surface radiates on balance: ε σ A (surface⁴ − surroundings⁴).
    heat_radiation_rate(emissivity "1", area "m²", surface "K", surroundings "K") -> "W" {
        heat::radiation_w(emissivity, area, surface, surroundings)
    }
    /// Heat that melts or boils a mass: m L.
    heat_phase_change(mass "kg", latent_heat "J/kg") -> "J" { heat::phase_change_j(mass, latent_heat) }
    /// Enthalpy: U + PV.
    enthalpy(internal_energy "J", pressure "Pa", volume "m³") -> "J" { internal_energy + pressure * volume }
    /// Enthalpy gained at constant pressure: the heat itself.
    enthalpy_change_isobaric(heat "J") -> "J" { heat }
    /// Free energy at constant pressure: H − TS.
    gibbs_free_energy(enthalpy "J", temperature "K", entropy "J/K") -> "J" { enthalpy - temperature * entropy }
    /// Free energy at constant volume: U − TS.
    helmholtz_free_energy(internal_energy "J", temperature "K", entropy "J/K") -> "J" {
        internal_energy - temperature * entropy
    }
}
