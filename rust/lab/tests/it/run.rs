//! Tests of the `run` module.
