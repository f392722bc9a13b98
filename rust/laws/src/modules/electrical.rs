use std::f64::consts::TAU;

use libm::{atan2, exp, hypot};

use crate::catalogue::laws;
use crate::math::{risen, square};

fn reactance_ohm(angular_frequency: f64, inductance_h: f64, capacitance_f: f64) -> f64 {
    inductive_reactance(angular_frequency, inductance_h) - capacitive_reactance(angular_frequency, capacitance_f)
}

laws! {
    /// Circuits of resistors, capacitors and inductors. X is the reactance in series, ωL − 1 / (ωC).
    mod electrical;

    /// Ohm's law: V / R.
    ohm_current(voltage "V", resistance "Ω") -> "A" { voltage / resistance }
    /// Ohm's law: I R.
    ohm_voltage(current "A", resistance "Ω") -> "V" { current * resistance }
    /// Ohm's law: V / I.
    ohm_resistance(voltage "V", current "A") -> "Ω" { voltage / current }
    /// Time constant of a capacitor: R C.
    rc_time_constant(resistance "Ω", capacitance "F") -> "s" { resistance * capacitance }
    /// Time constant of an inductor: L / R.
    rl_time_constant(resistance "Ω", inductance "H") -> "s" { inductance / resistance }
    /// Angular frequency of resonance: 1 / √(LC).
    rlc_natural_frequency(inductance "H", capacitance "F") -> "rad/s" { 1.0 / (inductance * capacitance).sqrt() }
    /// Frequency of resonance: 1 / (2π √(LC)).
    resonant_frequency_hz(inductance "H", capacitance "F") -> "Hz" {
        rlc_natural_frequency(inductance, capacitance) / TAU
    }
    /// Damping ratio in series: (R / 2) √(C / L).
    rlc_damping_ratio(resistance "Ω", inductance "H", capacitance "F") -> "1" {
        resistance / 2.0 * (capacitance / inductance).sqrt()
    }
    /// Quality factor in series: √(L / C) / R.
    rlc_quality_factor(resistance "Ω", inductance "H", capacitance "F") -> "1" {
        (inductance / capacitance).sqrt() / resistance
    }
    /// Voltage of a charging capacitor: V (1 − exp(−t / τ)).
    rc_charge_voltage(supply "V", time "s", time_constant "s") -> "V" { supply * risen(time / time_constant) }
    /// Rising current of an inductor: I (1 − exp(−t / τ)).
    rl_current_rise(final_current "A", time "s", time_constant "s") -> "A" {
        final_current * risen(time / time_constant)
    }
    /// Voltage of a draining capacitor: V exp(−t / τ).
    rc_discharge_voltage(initial "V", time "s", time_constant "s") -> "V" { initial * exp(-time / time_constant) }
    /// Energy in a capacitor: ½ C V².
    capacitor_energy(capacitance "F", voltage "V") -> "J" { 0.5 * capacitance * square(voltage) }
    /// Energy in an inductor: ½ L I².
    inductor_energy(inductance "H", current "A") -> "J" { 0.5 * inductance * square(current) }
    /// Reactance of a capacitor: 1 / (ωC).
    capacitive_reactance(angular_frequency "rad/s", capacitance "F") -> "Ω" { 1.0 / (angular_frequency * capacitance) }
    /// Reactance of an inductor: ωL.
    inductive_reactance(angular_frequency "rad/s", inductance "H") -> "Ω" { angular_frequency * inductance }
    /// Impedance in series: √(R² + X²).
    rlc_series_impedance(resistance "Ω", angular_frequency "rad/s", inductance "H", capacitance "F") -> "Ω" {
        hypot(resistance, reactance_ohm(angular_frequency, inductance, capacitance))
    }
    /// Angle by which the voltage leads the current: atan2(X, R).
    rlc_series_phase(resistance "Ω", angular_frequency "rad/s", inductance "H", capacitance "F") -> "rad" {
        atan2(reactance_ohm(angular_frequency, inductance, capacitance), resistance)
    }
    /// Power of a direct current: V I.
    power_dc(voltage "V", current "A") -> "W" { voltage * current }
    /// Heat of a resistor: I² R.
    power_resistive(current "A", resistance "Ω") -> "W" { square(current) * resistance }
    /// Real power from root-mean-square values: V I cos φ.
    power_ac_real(voltage "V", current "A", cos_phase "1") -> "W" { voltage * current * cos_phase }
    /// Power factor: P / S.
    power_factor(real_power "W", apparent_power "V·A") -> "1" { real_power / apparent_power }
    /// Voltage across the second of two resistors in series: V R₂ / (R₁ + R₂).
    voltage_divider(voltage "V", resistance_1 "Ω", resistance_2 "Ω") -> "V" {
        voltage * resistance_2 / (resistance_1 + resistance_2)
    }
    /// Current in one of several parallel branches: I total / branch.
    current_divider(current "A", branch_resistance "Ω", total_resistance "Ω") -> "A" {
        current * total_resistance / branch_resistance
    }
}
