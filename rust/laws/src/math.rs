//! Arithmetic that many laws share.

pub fn square(value: f64) -> f64 {
    value * value
}
