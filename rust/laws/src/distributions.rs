//! The normal and Poisson distributions, in a bounded number of steps for any argument.

use std::f64::consts::{SQRT_2, TAU};

use libm::{erfc, exp, lgamma, log, log1p};

/// From this count on, series in 1 / count are better than sums, and far quicker.
const LARGE_COUNT: u32 = 10_000;
/// Ten standard deviations at the largest count that is summed.
const TAIL_TERM_COUNT: u32 = 1_000;
/// Newton's method needs the most steps at the median, where six give every digit.
const NEWTON_STEP_COUNT: usize = 8;

pub fn normal_density(z: f64) -> f64 {
    exp(-0.5 * z * z) / TAU.sqrt()
}

pub fn normal_below(z: f64) -> f64 {
    0.5 * erfc(-z / SQRT_2)
}

/// The logarithm of the distribution is concave and the start lies below the root, so no step overshoots.
pub fn normal_quantile(probability: f64) -> f64 {
    if probability == 0.5 {
        return 0.0;
    }
    let log_tail = log(probability.min(1.0 - probability).clamp(f64::MIN_POSITIVE, 0.5));
    let mut z = -(-2.0 * log_tail).sqrt();
    for _ in 0..NEWTON_STEP_COUNT {
        let below = normal_below(z);
        z += (log_tail - log(below)) * below / normal_density(z);
    }
    z.copysign(probability - 0.5)
}

pub fn poisson_at(count: u32, mean: f64) -> f64 {
    let k = f64::from(count);
    if count == 0 && mean >= 0.0 {
        exp(-mean)
    } else if count < LARGE_COUNT {
        exp(k * log(mean) - mean - lgamma(k + 1.0))
    } else {
        // By Stirling's series.
        exp(-k * deviance(k, mean) - 1.0 / (12.0 * k)) / (TAU * k).sqrt()
    }
}

pub fn poisson_up_to(count: u32, mean: f64) -> f64 {
    if count >= LARGE_COUNT {
        return upper_gamma_share(f64::from(count) + 1.0, mean);
    }
    // The sum runs away from the peak, so that it starts from a term that has not underflowed.
    let at = poisson_at(count, mean);
    if f64::from(count) < mean {
        at + tail(at, (1..=count).rev().map(|k| f64::from(k) / mean))
    } else {
        1.0 - tail(at, (count + 1..count + TAIL_TERM_COUNT).map(|k| mean / f64::from(k)))
    }
}

/// The sum of the shrinking terms after a first, each being the one before it times a ratio.
fn tail(first: f64, ratios: impl Iterator<Item = f64>) -> f64 {
    let (mut term, mut sum) = (first, 0.0);
    for ratio in ratios {
        term *= ratio;
        sum += term;
        if term <= sum * 1e-18 {
            break;
        }
    }
    sum
}

fn deviance(count: f64, mean: f64) -> f64 {
    let excess = (mean - count) / count;
    excess - log1p(excess)
}

/// The regularised upper incomplete gamma function for a large `a`, by Temme's uniform expansion.
fn upper_gamma_share(a: f64, x: f64) -> f64 {
    // Beyond 1 the result is 0 or 1 to the last digit.
    let eta = (2.0 * deviance(a, x)).abs().sqrt().copysign(x - a).clamp(-1.0, 1.0);
    let series = |coefficients: &[f64]| coefficients.iter().rfold(0.0, |sum, coefficient| sum * eta + coefficient);
    let first =
        series(&[-1.0 / 3.0, 1.0 / 12.0, -2.0 / 135.0, 1.0 / 864.0, 1.0 / 2835.0, -139.0 / 777_600.0, 1.0 / 25_515.0]);
    let second = series(&[-1.0 / 540.0, -1.0 / 288.0, 1.0 / 378.0]);
    let z = eta * a.sqrt();
    normal_below(-z) + normal_density(z) / a.sqrt() * (first + second / a)
}
