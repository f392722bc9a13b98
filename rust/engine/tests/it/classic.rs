//! Promises of the classic code.
