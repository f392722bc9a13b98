//! Tests of the `cell` module.
