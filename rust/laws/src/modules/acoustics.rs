use std::f64::consts::PI;

use libm::{log1p, log10};

use crate::catalogue::laws;
use crate::heat::ZERO_CELSIUS_K;
use crate::math::{cube, square};

const ROOM_SOUND_SPEED_M_S: f64 = 343.0;

laws! {
    /// Sound in the open and in rooms. log is to base 10.
    mod acoustics;

    /// Speed of sound along a bar: √(E / ρ).
    sound_speed_solid(young_modulus "Pa", density "kg/m³") -> "m/s" { (young_modulus / density).sqrt() }
    /// Speed of sound in a fluid: √(K / ρ).
    sound_speed_fluid(bulk_modulus "Pa", density "kg/m³") -> "m/s" { sound_speed_solid(bulk_modulus, density) }
    /// Speed of sound in a gas: √(γ R T).
    sound_speed_ideal_gas(gamma "1", gas_constant "J/(kg·K)", temperature "K") -> "m/s" {
        (gamma * gas_constant * temperature).sqrt()
    }
    /// Speed of sound in dry air: 331.3 √(1 + T / 273.15).
    sound_speed_air(temperature "°C") -> "m/s" { 331.3 * (1.0 + temperature / ZERO_CELSIUS_K).sqrt() }
    /// Impedance of a medium: ρ c.
    acoustic_impedance(density "kg/m³", sound_speed "m/s") -> "Pa·s/m" { density * sound_speed }
    /// Wavelength: c / f.
    wavelength_acoustic(sound_speed "m/s", frequency "Hz") -> "m" { sound_speed / frequency }
    /// Mach number: v / c.
    mach_number(speed "m/s", sound_speed "m/s") -> "1" { speed / sound_speed }
    /// Intensity of a plane wave: p² / (2Z).
    sound_intensity(peak_pressure "Pa", impedance "Pa·s/m") -> "W/m²" { square(peak_pressure) / (2.0 * impedance) }
    /// Level of a root-mean-square pressure: 20 log(p / 20e-6).
    sound_pressure_level(pressure "Pa") -> "dB" { 20.0 * log10(pressure / 20e-6) }
    /// Level of an intensity: 10 log(I / 1e-12).
    sound_intensity_level(intensity "W/m²") -> "dB" { 10.0 * log10(intensity / 1e-12) }
    /// Frequency heard, with each speed positive towards the other: f (c + observer) / (c − source).
    doppler_observed_frequency(frequency "Hz", sound_speed "m/s", observer_speed "m/s", source_speed "m/s") -> "Hz" {
        frequency * (sound_speed + observer_speed) / (sound_speed - source_speed)
    }
    /// Intensity at another distance: I (r₀ / r)².
    spherical_spreading_intensity(intensity "W/m²", known_distance "m", distance "m") -> "W/m²" {
        intensity * square(known_distance / distance)
    }
    /// Level lost from one distance to another: 20 log(r / r₀).
    spherical_spreading_db_loss(known_distance "m", distance "m") -> "dB" { 20.0 * log10(distance / known_distance) }
    /// Intensity around a point source: P / (4π r²).
    inverse_square_law(power "W", distance "m") -> "W/m²" { power / (4.0 * PI * square(distance)) }
    /// Level that the air absorbs: distance × absorption.
    atmospheric_absorption_db(distance "m", absorption "dB/m") -> "dB" { distance * absorption }

    /// Time for a sound to fall by 60 dB: 0.161 V / A.
    sabine_reverberation_time(volume "m³", absorbing_area "m²") -> "s" { 0.161 * volume / absorbing_area }
    /// Time for a sound to fall by 60 dB in a dead room: 0.161 V / (−S ln(1 − α)).
    eyring_reverberation_time(volume "m³", surface "m²", absorption "1") -> "s" {
        sabine_reverberation_time(volume, -surface * log1p(-absorption))
    }
    /// Room constant: A / (1 − α).
    room_constant(absorbing_area "m²", absorption "1") -> "m²" { absorbing_area / (1.0 - absorption) }
    /// Distance at which direct and reflected sound are equal: 0.141 √R.
    critical_distance(room_constant "m²") -> "m" { 0.141 * room_constant.sqrt() }
    /// Frequency above which a room's modes merge: 2000 √(T / V).
    schroeder_frequency(reverberation_time "s", volume "m³") -> "Hz" { 2000.0 * (reverberation_time / volume).sqrt() }
    /// Frequency of a standing wave between two walls: 343 n / (2L).
    axial_mode_frequency(mode "1" as u32, length "m") -> "Hz" {
        ROOM_SOUND_SPEED_M_S * f64::from(mode) / (2.0 * length)
    }
    /// Modes of a room below a frequency: (4π/3) V (f / 343)³.
    mode_count_below(frequency "Hz", volume "m³") -> "1" {
        4.0 * PI / 3.0 * volume * cube(frequency / ROOM_SOUND_SPEED_M_S)
    }
}
