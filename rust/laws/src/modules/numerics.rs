use libm::{exp, pow};

use crate::catalogue::laws;
use crate::distributions::{normal_below, normal_density, normal_quantile, poisson_at, poisson_up_to};
use crate::math::{cube, risen, square};

laws! {
    /// Interpolation and distributions.
    mod numerics;

    /// A share t of the way from a to b: a + (b − a) t.
    lerp(a "any", b "any", t "1") -> "any" { a + (b - a) * t }
    /// How far x is from a to b: (x − a) / (b − a). 0 if a and b agree to 12 digits.
    inv_lerp(a "any", b "any", x "any") -> "1" {
        if (b - a).abs() <= 1e-12 * a.abs() { 0.0 } else { (x - a) / (b - a) }
    }
    /// The cubic with two values p and slopes m, at t = 0 and 1: (2t³ − 3t² + 1) p₀ + (t³ − 2t² + t) m₀ +
    /// (3t² − 2t³) p₁ + (t³ − t²) m₁.
    cubic_hermite(value_0 "any", slope_0 "any", value_1 "any", slope_1 "any", t "1") -> "any" {
        let rest = 1.0 - t;
        square(rest) * ((1.0 + 2.0 * t) * value_0 + t * slope_0)
            + square(t) * ((1.0 + 2.0 * rest) * value_1 - rest * slope_1)
    }
    /// A step with no kink: 3t² − 2t³, with t held within 0 to 1.
    smoothstep(t "1") -> "1" {
        let t = t.clamp(0.0, 1.0);
        square(t) * (3.0 - 2.0 * t)
    }
    /// A step with no jump in curvature: 6t⁵ − 15t⁴ + 10t³, with t held within 0 to 1.
    smootherstep(t "1") -> "1" {
        let t = t.clamp(0.0, 1.0);
        cube(t) * (t * (6.0 * t - 15.0) + 10.0)
    }
    /// The error function.
    erf(x "1") -> "1" { libm::erf(x) }
    /// The complementary error function: 1 − erf x.
    erfc(x "1") -> "1" { libm::erfc(x) }
    /// Density of the normal distribution: exp(−(x − μ)² / (2σ²)) / (σ √(2π)).
    gaussian_pdf(x "any", mean "any", deviation "any") -> "1/any" { normal_density((x - mean) / deviation) / deviation }
    /// Chance of a normal value below x: (1 + erf((x − μ) / (σ √2))) / 2.
    gaussian_cdf(x "any", mean "any", deviation "any") -> "1" { normal_below((x - mean) / deviation) }
    /// The normal value with a chance p of one below it. −∞ if p ≤ 0; ∞ if p ≥ 1.
    gaussian_quantile(probability "1", mean "any", deviation "any") -> "any" {
        match probability {
            ..=0.0 => f64::NEG_INFINITY,
            1.0.. => f64::INFINITY,
            _ => mean + deviation * normal_quantile(probability),
        }
    }
    /// Density of the uniform distribution: 1 / (b − a) for a ≤ x ≤ b, else 0.
    uniform_pdf(x "any", a "any", b "any") -> "1/any" { if (a..=b).contains(&x) { 1.0 / (b - a) } else { 0.0 } }
    /// Density of the exponential distribution: λ exp(−λx). 0 if x < 0.
    exponential_pdf(x "any", rate "1/any") -> "1/any" { if x < 0.0 { 0.0 } else { rate * exp(-rate * x) } }
    /// Chance of an exponential value below x: 1 − exp(−λx). 0 if x < 0.
    exponential_cdf(x "any", rate "1/any") -> "1" { if x < 0.0 { 0.0 } else { risen(rate * x) } }
    /// Density of Weibull's distribution: (k / λ)(x / λ)^(k−1) exp(−(x / λ)^k). 0 if x < 0.
    weibull_pdf(x "any", shape "1", scale "any") -> "1/any" {
        if x < 0.0 { 0.0 } else { shape / scale * pow(x / scale, shape - 1.0) * exp(-pow(x / scale, shape)) }
    }
    /// Chance of a Weibull value below x: 1 − exp(−(x / λ)^k). 0 if x < 0.
    weibull_cdf(x "any", shape "1", scale "any") -> "1" { if x < 0.0 { 0.0 } else { risen(pow(x / scale, shape)) } }
    /// Chance of just k events: λ^k exp(−λ) / k!.
    poisson_pmf(count "1" as u32, mean "1") -> "1" { poisson_at(count, mean) }
    /// Chance of at most k events: the sum of λ^i exp(−λ) / i! for i from 0 to k.
    poisson_cdf(count "1" as u32, mean "1") -> "1" { poisson_up_to(count, mean) }
}
