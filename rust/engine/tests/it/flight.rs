//! Promises of the flight code.
