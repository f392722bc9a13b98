//! Promises of the materials code.
