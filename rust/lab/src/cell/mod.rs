//! The lab's `cell` module.
