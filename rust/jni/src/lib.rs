//! The native library that the mod loads.
