//! Promises of the terrain code.
