//! Promises of the storms code.
