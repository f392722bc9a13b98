//! Promises of the structures code.
