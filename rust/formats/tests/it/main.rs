//! The readers, on files that the tests write and on real ones.

mod builds;
mod damage;
mod samples;
mod standing;
mod vanilla;
mod worlds;
mod write;
