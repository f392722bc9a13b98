//! The lab's `part` module.
