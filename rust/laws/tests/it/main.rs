//! The laws against values that were worked out independently.

mod catalogue;
mod equations;
mod gases;
mod heat;
mod impact;
mod manual;
mod materials;
mod stress;
mod values;

/// To the five digits that the expected values have.
#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    let is_near = |i: usize| (found[i] - expected[i]).abs() <= 6e-5 * expected[i].abs() + 1e-12;
    assert!((0..N).all(is_near), "{found:?} is not {expected:?}");
}
