//! Arithmetic that many laws share.

pub fn square(value: f64) -> f64 {
    value * value
}

pub fn cube(value: f64) -> f64 {
    value * value * value
}

pub fn fourth(value: f64) -> f64 {
    square(square(value))
}

/// 0 for a divisor of 0.
pub fn over_or_zero(dividend: f64, divisor: f64) -> f64 {
    if divisor == 0.0 { 0.0 } else { dividend / divisor }
}

/// Infinite for a divisor of 0 or less.
pub fn over_or_infinite(dividend: f64, divisor: f64) -> f64 {
    if divisor <= 0.0 { f64::INFINITY } else { dividend / divisor }
}

/// 1 − exp(−x), which keeps its digits for a small x.
pub fn risen(x: f64) -> f64 {
    -libm::expm1(-x)
}

/// The greater root of x² + bx = c, in the form that subtracts no two numbers of like size.
pub fn greater_root(b: f64, c: f64) -> f64 {
    let root = (b * b + 4.0 * c).sqrt();
    if b > 0.0 { 2.0 * c / (root + b) } else { (root - b) / 2.0 }
}
