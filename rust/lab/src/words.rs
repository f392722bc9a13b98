//! Numbers in messages, tables and plots.

use std::ops::RangeInclusive;

/// A number as people write it: plain where that is short, and else with an exponent.
pub fn figure(number: f64) -> String {
    let rounded: f64 = format!("{number:.5e}").parse().unwrap_or(number);
    if rounded == 0.0 || (1e-3..1e6).contains(&rounded.abs()) {
        (rounded + 0.0).to_string()
    } else {
        format!("{rounded:e}")
    }
}

/// Completes "must be …".
pub fn span(range: &RangeInclusive<f64>) -> String {
    format!("from {} to {}", figure(*range.start()), figure(*range.end()))
}
