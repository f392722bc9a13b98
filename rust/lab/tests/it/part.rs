//! Tests of the `part` module.
