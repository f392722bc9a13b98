//! The readers, on files that the tests write and on real ones.

mod builds;
mod damage;
mod samples;
#[path = "../../../testing/shared.rs"]
mod shared;
mod standing;
mod vanilla;
mod worlds;
mod write;
