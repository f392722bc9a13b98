use std::f64::consts::PI;

use libm::{exp10, hypot, log, log10, tan};

use crate::catalogue::laws;
use crate::math::{risen, square};

laws! {
    /// The responses of first- and second-order systems. ω is the natural frequency and ζ the damping ratio.
    mod control;

    /// A gain in decibels: 20 log₁₀ x.
    mag_to_db(magnitude "1") -> "dB" { 20.0 * log10(magnitude) }
    /// Decibels as a gain: 10^(x / 20).
    db_to_mag(level "dB") -> "1" { exp10(level / 20.0) }
    /// Response to a unit step: K (1 − exp(−t / τ)). K if τ = 0.
    first_order_step(gain "any", time_constant "s", time "s") -> "any" {
        if time_constant == 0.0 { gain } else { gain * risen(time / time_constant) }
    }
    /// Time constant: the time that a step takes to reach 63%.
    time_constant_from_63pct(time "s") -> "s" { time }
    /// Damping ratio: −L / √(π² + L²), L = ln(overshoot / 100). 1 if overshoot ≤ 0.
    damping_from_overshoot(overshoot "%") -> "1" {
        if overshoot <= 0.0 {
            return 1.0;
        }
        let decrement = -log(overshoot / 100.0);
        decrement / hypot(PI, decrement)
    }
    /// Time of the first peak: π / (ω √(1 − ζ²)). Infinite if ζ² ≥ 1.
    peak_time(natural_frequency "rad/s", damping "1") -> "s" {
        if square(damping) >= 1.0 { f64::INFINITY } else { PI / (natural_frequency * (1.0 - square(damping)).sqrt()) }
    }
    /// Time to stay within 2%: 4 / (ζω). Infinite if either ≤ 0.
    settling_time_2pct(natural_frequency "rad/s", damping "1") -> "s" {
        if natural_frequency <= 0.0 || damping <= 0.0 { f64::INFINITY } else { 4.0 / (damping * natural_frequency) }
    }
    /// Frequency to design for before a bilinear transform: (2 / T) tan(ωT / 2).
    prewarp_frequency(frequency "rad/s", sample_period "s") -> "rad/s" {
        2.0 / sample_period * tan(frequency * sample_period / 2.0)
    }
}
