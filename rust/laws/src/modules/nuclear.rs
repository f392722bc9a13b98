use std::f64::consts::{LN_2, LN_10, PI};

use libm::{exp, log, log2};

use crate::catalogue::laws;
use crate::constants::AVOGADRO_PER_MOL;
use crate::math::{risen, square};

laws! {
    /// Decay, shielding and reactors. λ is a decay constant, μ an attenuation coefficient and B² a buckling.
    mod nuclear;

    /// Decay constant: ln 2 / half-life.
    decay_constant_from_half_life(half_life "s") -> "1/s" { LN_2 / half_life }
    /// Half-life: ln 2 / λ.
    half_life_from_decay_constant(decay_constant "1/s") -> "s" { LN_2 / decay_constant }
    /// Mean life of a nucleus: 1 / λ.
    mean_lifetime(decay_constant "1/s") -> "s" { 1.0 / decay_constant }
    /// Nuclei that are left: N exp(−λt).
    remaining_nuclei(nuclei "1", decay_constant "1/s", time "s") -> "1" { nuclei * exp(-decay_constant * time) }
    /// Share that has decayed: 1 − exp(−λt).
    decayed_fraction(decay_constant "1/s", time "s") -> "1" { risen(decay_constant * time) }
    /// Activity: N λ.
    activity(nuclei "1", decay_constant "1/s") -> "Bq" { nuclei * decay_constant }
    /// Activity of a pure sample: λ Nₐ m / M.
    activity_from_mass(mass "g", molar_mass "g/mol", decay_constant "1/s") -> "Bq" {
        mass * specific_activity(decay_constant, molar_mass)
    }
    /// Activity of a gram: λ Nₐ / M.
    specific_activity(decay_constant "1/s", molar_mass "g/mol") -> "Bq/g" {
        decay_constant * AVOGADRO_PER_MOL / molar_mass
    }
    /// Activity that a short-lived daughter reaches: its parent's.
    secular_equilibrium_activity(parent_activity "Bq") -> "Bq" { parent_activity }
    /// Age from the carbon-14 that is left: −5730 log₂(fraction).
    carbon14_age(fraction "1") -> "years" { -5730.0 * log2(fraction) }

    /// Thickness that halves a beam: ln 2 / μ.
    half_value_layer(coefficient "1/m") -> "m" { LN_2 / coefficient }
    /// Thickness that leaves a tenth of a beam: ln 10 / μ.
    tenth_value_layer(coefficient "1/m") -> "m" { LN_10 / coefficient }
    /// What passes a shield: I exp(−μx).
    attenuation(intensity "any", coefficient "1/m", thickness "m") -> "any" {
        intensity * exp(-coefficient * thickness)
    }
    /// What passes a shield, scattered rays included: B I exp(−μx).
    attenuation_with_buildup(intensity "any", coefficient "1/m", thickness "m", buildup "1") -> "any" {
        buildup * attenuation(intensity, coefficient, thickness)
    }
    /// Thickness in mean free paths: (μ/ρ) ρ x.
    mass_attenuation_thickness(mass_coefficient "m²/kg", density "kg/m³", thickness "m") -> "1" {
        mass_coefficient * density * thickness
    }
    /// Thickness that lets a share pass: −ln(share) / μ.
    thickness_for_attenuation(coefficient "1/m", share_passed "1") -> "m" { -log(share_passed) / coefficient }
    /// Thickness that brings a dose rate down to a target: layer × log₂(unshielded / target).
    shielding_layers_needed(unshielded "Sv/s", target "Sv/s", half_value_layer "m") -> "m" {
        half_value_layer * log2(unshielded / target)
    }
    /// Dose weighted by its harm: D Q.
    dose_equivalent(absorbed_dose "Gy", quality_factor "Sv/Gy") -> "Sv" { absorbed_dose * quality_factor }
    /// Dose rate near a point source: Γ A / r².
    dose_rate_point_source(activity "Bq", gamma_constant "Sv·m²/(Bq·s)", distance "m") -> "Sv/s" {
        gamma_constant * activity / square(distance)
    }
    /// Dose rate at another distance: D (r₁ / r₂)².
    inverse_square_dose(dose_rate "Sv/s", distance_1 "m", distance_2 "m") -> "Sv/s" {
        dose_rate * square(distance_1 / distance_2)
    }

    /// Multiplication in an endless core: η ε p f.
    four_factor_k_infinity(reproduction "1", fast_fission "1", resonance_escape "1", utilization "1") -> "1" {
        reproduction * fast_fission * resonance_escape * utilization
    }
    /// Multiplication in a core that leaks: the product of the three.
    six_factor_k_effective(k_infinity "1", fast_nonleakage "1", thermal_nonleakage "1") -> "1" {
        k_infinity * fast_nonleakage * thermal_nonleakage
    }
    /// Reactivity: (k − 1) / k.
    reactivity(multiplication "1") -> "1" { (multiplication - 1.0) / multiplication }
    /// Reactivity in dollars, prompt critical at 1: ρ / β.
    reactivity_dollars(reactivity "1", delayed_fraction "1") -> "1" { reactivity / delayed_fraction }
    /// Migration area: L² + τ.
    migration_area(diffusion_area "m²", fermi_age "m²") -> "m²" { diffusion_area + fermi_age }
    /// Buckling of a sphere: (π / r)².
    geometric_buckling_sphere(radius "m") -> "1/m²" { square(PI / radius) }
    /// Buckling of a cylinder: (2.405 / r)² + (π / h)².
    geometric_buckling_cylinder(radius "m", height "m") -> "1/m²" { square(2.405 / radius) + square(PI / height) }
    /// Buckling of a cube: 3 (π / a)².
    geometric_buckling_cube(side "m") -> "1/m²" { 3.0 * square(PI / side) }
    /// Radius of a sphere with a buckling: π / √B².
    critical_radius_sphere(buckling "1/m²") -> "m" { PI / buckling.sqrt() }
    /// Share of the slow neutrons that stay: 1 / (1 + L² B²).
    thermal_nonleakage(diffusion_area "m²", buckling "1/m²") -> "1" { 1.0 / (1.0 + diffusion_area * buckling) }
    /// Share of the fast neutrons that stay: exp(−τ B²).
    fast_nonleakage(fermi_age "m²", buckling "1/m²") -> "1" { exp(-fermi_age * buckling) }
    /// Time for the power to grow by a factor e, below prompt critical: (β − ρ) / (λρ). The lifetime has no effect.
    /// The largest 32-bit float, 3.4e38, if ρ is within 1e-12 of 0.
    reactor_period(reactivity "1", delayed_fraction "1", lifetime "s", decay_constant "1/s") -> "s" {
        let _ = lifetime;
        if reactivity.abs() < 1e-12 {
            return f32::MAX.into();
        }
        (delayed_fraction - reactivity) / (decay_constant * reactivity)
    }
    /// Time for the power to double: period × ln 2.
    doubling_time(period "s") -> "s" { period * LN_2 }
}
