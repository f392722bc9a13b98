use std::f64::consts::{FRAC_PI_2, PI, TAU};

use libm::pow;

use crate::catalogue::laws;
use crate::math::{cube, fourth, over_or_infinite, over_or_zero, square};

/// The first root of cos x cosh x = −1.
const CANTILEVER_MODE: f64 = 1.875_104_1;

fn beam_frequency_hz(factor: f64, rigidity_n_m2: f64, mass_kg_m: f64, length_m: f64) -> f64 {
    if mass_kg_m <= 0.0 { 0.0 } else { over_or_zero(factor * (rigidity_n_m2 / mass_kg_m).sqrt(), square(length_m)) }
}

fn mixed(fibre: f64, matrix: f64, fraction: f64) -> f64 {
    fraction * fibre + (1.0 - fraction) * matrix
}

laws! {
    /// Beams, columns, fatigue, cracks and composites. I is the second moment of area, λ the slenderness and f the
    /// fibres' share of the volume. A division by zero gives 0 unless a law says otherwise.
    mod structures;

    /// Stress at a distance from the neutral axis: M y / I.
    bending_stress(moment "N·m", distance "m", second_moment "m⁴") -> "Pa" {
        over_or_zero(moment * distance, second_moment)
    }
    /// Shear stress in a beam: V Q / (I b).
    shear_stress(shear_force "N", first_moment "m³", second_moment "m⁴", width "m") -> "Pa" {
        over_or_zero(shear_force * first_moment, second_moment * width)
    }
    /// Section modulus: I / c.
    section_modulus(second_moment "m⁴", outermost "m") -> "m³" { over_or_zero(second_moment, outermost) }
    /// Sag at x from the root of a cantilever loaded at its end: P x² (3L − x) / (6EI).
    beam_deflection_cantilever_end_load(load "N", length "m", modulus "Pa", second_moment "m⁴", x "m") -> "m" {
        over_or_zero(load * square(x) * (3.0 * length - x), 6.0 * modulus * second_moment)
    }
    /// Sag at the loaded end of a cantilever: P L³ / (3EI).
    beam_deflection_cantilever_max(load "N", length "m", modulus "Pa", second_moment "m⁴") -> "m" {
        over_or_zero(load * cube(length), 3.0 * modulus * second_moment)
    }
    /// Sag of a simply supported beam loaded at its middle: P L³ / (48EI).
    beam_deflection_simply_supported_center(load "N", length "m", modulus "Pa", second_moment "m⁴") -> "m" {
        over_or_zero(load * cube(length), 48.0 * modulus * second_moment)
    }
    /// Sag of a simply supported beam under an even load: 5 w L⁴ / (384EI).
    beam_deflection_udl_simply_supported(load "N/m", length "m", modulus "Pa", second_moment "m⁴") -> "m" {
        over_or_zero(5.0 * load * fourth(length), 384.0 * modulus * second_moment)
    }
    /// Moment at the root of a cantilever loaded at its end: P L.
    max_moment_cantilever_end(load "N", length "m") -> "N·m" { load * length }
    /// Moment in a simply supported beam loaded at its middle: P L / 4.
    max_moment_simply_supported_center(load "N", length "m") -> "N·m" { load * length / 4.0 }
    /// Moment in a simply supported beam under an even load: w L² / 8.
    max_moment_udl(load "N/m", length "m") -> "N·m" { load * square(length) / 8.0 }
    /// Second moment of a rectangle: b h³ / 12.
    moment_of_area_rectangle(width "m", height "m") -> "m⁴" { width * cube(height) / 12.0 }
    /// Second moment of a disc: π r⁴ / 4.
    moment_of_area_circle(radius "m") -> "m⁴" { PI * fourth(radius) / 4.0 }
    /// Second moment of a tube: π (outer⁴ − inner⁴) / 4.
    moment_of_area_hollow_circle(outer_radius "m", inner_radius "m") -> "m⁴" {
        PI * (fourth(outer_radius) - fourth(inner_radius)) / 4.0
    }
    /// Second moment of an I: (b h³ − (b − web)(h − 2 flange)³) / 12. The second term counts only if both of its
    /// brackets are positive.
    moment_of_area_i_beam(width "m", height "m", web "m", flange "m") -> "m⁴" {
        let gaps = moment_of_area_rectangle((width - web).max(0.0), (height - 2.0 * flange).max(0.0));
        moment_of_area_rectangle(width, height) - gaps
    }
    /// Lowest frequency of a cantilever: 1.8751041² / (2π) × √(EI / m) / L². 0 if m ≤ 0.
    natural_frequency_cantilever(modulus "Pa", second_moment "m⁴", mass "kg/m", length "m") -> "Hz" {
        beam_frequency_hz(square(CANTILEVER_MODE) / TAU, modulus * second_moment, mass, length)
    }
    /// Lowest frequency of a simply supported beam: π/2 × √(EI / m) / L². 0 if m ≤ 0.
    natural_frequency_simply_supported(modulus "Pa", second_moment "m⁴", mass "kg/m", length "m") -> "Hz" {
        beam_frequency_hz(FRAC_PI_2, modulus * second_moment, mass, length)
    }

    /// Load that buckles a column: π² EI / (KL)². K is 1 for pinned ends.
    euler_critical_load(modulus "Pa", second_moment "m⁴", length "m", length_factor "1") -> "N" {
        over_or_zero(square(PI) * modulus * second_moment, square(length_factor * length))
    }
    /// Stress that buckles a slender column: π² E / λ².
    euler_critical_stress(modulus "Pa", slenderness "1") -> "Pa" {
        over_or_zero(square(PI) * modulus, square(slenderness))
    }
    /// Slenderness: K L / r.
    slenderness_ratio(length_factor "1", length "m", gyration_radius "m") -> "1" {
        over_or_zero(length_factor * length, gyration_radius)
    }
    /// Radius of gyration: √(I / A). 0 if A ≤ 0.
    radius_of_gyration(second_moment "m⁴", area "m²") -> "m" {
        if area <= 0.0 { 0.0 } else { (second_moment / area).sqrt() }
    }
    /// Slenderness at which Johnson's curve meets Euler's: √(2π² E / σ).
    critical_slenderness(modulus "Pa", yield_strength "Pa") -> "1" {
        over_or_zero(2.0 * square(PI) * modulus, yield_strength).sqrt()
    }
    /// Stress that buckles a stocky column: max(0, σ − σ² λ² / (4π² E)). max(0, σ) if E ≤ 0.
    johnson_buckling_stress(yield_strength "Pa", modulus "Pa", slenderness "1") -> "Pa" {
        let loss = if modulus <= 0.0 { 0.0 } else { square(yield_strength * slenderness / TAU) / modulus };
        (yield_strength - loss).max(0.0)
    }
    /// Stress that buckles any column: Euler's above the critical slenderness, else Johnson's.
    column_strength(modulus "Pa", yield_strength "Pa", slenderness "1") -> "Pa" {
        if slenderness > critical_slenderness(modulus, yield_strength) {
            euler_critical_stress(modulus, slenderness)
        } else {
            johnson_buckling_stress(yield_strength, modulus, slenderness)
        }
    }
    /// Margin against buckling: critical / load. Infinite if load ≤ 0.
    buckling_safety_factor(critical_load "N", load "N") -> "1" { over_or_infinite(critical_load, load) }

    /// Stress that steel bears for ever: half its ultimate strength, and at most 700 MPa.
    endurance_limit_steel(ultimate_strength "Pa") -> "Pa" { (ultimate_strength / 2.0).min(700e6) }
    /// Reversals until failure: (amplitude / coefficient)^(1/b). Infinite if a stress ≤ 0 or b = 0.
    basquin_stress_life(amplitude "Pa", fatigue_coefficient "Pa", exponent "1") -> "1" {
        if amplitude <= 0.0 || fatigue_coefficient <= 0.0 || exponent == 0.0 {
            return f64::INFINITY;
        }
        pow(amplitude / fatigue_coefficient, 1.0 / exponent)
    }
    /// Fatigue usage, which fails at 1: amplitude / endurance + mean / ultimate. Infinite if a divisor is 0.
    goodman_factor(amplitude "Pa", mean "Pa", ultimate_strength "Pa", endurance_limit "Pa") -> "1" {
        if ultimate_strength == 0.0 || endurance_limit == 0.0 {
            return f64::INFINITY;
        }
        amplitude / endurance_limit + mean / ultimate_strength
    }
    /// Cautious fatigue usage: amplitude / endurance + mean / yield. Infinite if a divisor is 0.
    soderberg_factor(amplitude "Pa", mean "Pa", yield_strength "Pa", endurance_limit "Pa") -> "1" {
        goodman_factor(amplitude, mean, yield_strength, endurance_limit)
    }
    /// Stress intensity at a crack's tip: Y σ √(πa). 0 if a ≤ 0.
    stress_intensity_factor(stress "Pa", crack_length "m", geometry_factor "1") -> "Pa·√m" {
        if crack_length <= 0.0 { 0.0 } else { geometry_factor * stress * (PI * crack_length).sqrt() }
    }
    /// Whether a crack runs: intensity ≥ toughness.
    fracture_occurs(intensity "Pa·√m", toughness "Pa·√m") -> "1" as bool { intensity >= toughness }
    /// Length from which a crack runs: (K / (Yσ))² / π. Infinite if Yσ = 0.
    critical_crack_length(toughness "Pa·√m", stress "Pa", geometry_factor "1") -> "m" {
        square(over_or_infinite(toughness, (geometry_factor * stress).abs())) / PI
    }
    /// Growth of a crack in one cycle: C ΔK^m, with C for the unit of ΔK. 0 if ΔK ≤ 0.
    paris_crack_growth_rate(coefficient "m/(Pa·√m)ᵐ", exponent "1", intensity_range "Pa·√m") -> "m" {
        if intensity_range <= 0.0 { 0.0 } else { coefficient * pow(intensity_range, exponent) }
    }

    /// Modulus along the fibres: f fibre + (1 − f) matrix.
    rule_of_mixtures_modulus(fibre "Pa", matrix "Pa", fraction "1") -> "Pa" { mixed(fibre, matrix, fraction) }
    /// Density of a composite: f fibre + (1 − f) matrix.
    rule_of_mixtures_density(fibre "kg/m³", matrix "kg/m³", fraction "1") -> "kg/m³" { mixed(fibre, matrix, fraction) }
    /// Strength along the fibres: f fibre + (1 − f) matrix.
    rule_of_mixtures_strength(fibre "Pa", matrix "Pa", fraction "1") -> "Pa" { mixed(fibre, matrix, fraction) }
    /// Poisson's ratio of a composite: f fibre + (1 − f) matrix.
    composite_poisson_ratio(fibre "1", matrix "1", fraction "1") -> "1" { mixed(fibre, matrix, fraction) }
    /// Modulus across the fibres: 1 / (f / fibre + (1 − f) / matrix). 0 if a modulus ≤ 0.
    inverse_rule_of_mixtures_transverse(fibre "Pa", matrix "Pa", fraction "1") -> "Pa" {
        if fibre <= 0.0 || matrix <= 0.0 { 0.0 } else { over_or_zero(1.0, mixed(1.0 / fibre, 1.0 / matrix, fraction)) }
    }
    /// Shear modulus of a composite: 1 / (f / fibre + (1 − f) / matrix). 0 if a modulus ≤ 0.
    shear_modulus_composite(fibre "Pa", matrix "Pa", fraction "1") -> "Pa" {
        inverse_rule_of_mixtures_transverse(fibre, matrix, fraction)
    }
    /// Modulus with fibres of shape ξ: matrix × (1 + ξηf) / (1 − ηf), η = (r − 1) / (r + ξ), r = fibre / matrix. 0 if
    /// matrix ≤ 0; the matrix's if r + ξ = 0.
    halpin_tsai_modulus(fibre "Pa", matrix "Pa", fraction "1", shape "1") -> "Pa" {
        if matrix <= 0.0 {
            return 0.0;
        }
        let eta = over_or_zero(fibre / matrix - 1.0, fibre / matrix + shape);
        over_or_zero(matrix * (1.0 + shape * eta * fraction), 1.0 - eta * fraction)
    }
    /// Stiffness for its weight: E / ρ. 0 if ρ ≤ 0.
    specific_modulus(modulus "Pa", density "kg/m³") -> "N·m/kg" { if density <= 0.0 { 0.0 } else { modulus / density } }
    /// Strength for its weight: σ / ρ. 0 if ρ ≤ 0.
    specific_strength(strength "Pa", density "kg/m³") -> "N·m/kg" { specific_modulus(strength, density) }
}
