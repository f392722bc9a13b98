//! The lab's `run` module.
