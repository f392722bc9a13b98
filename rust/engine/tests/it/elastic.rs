//! Promises of the elastic code.
