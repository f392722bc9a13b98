//! The laws of materials, as plain functions of SI quantities: what things are made of, and how they dent, crack,
//! strain and pass heat on. Functions come from `libm`, so every processor gives the same bits.

pub mod heat;
pub mod impact;
pub mod material;
pub mod presets;
pub mod stress;
