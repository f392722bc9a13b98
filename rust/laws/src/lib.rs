//! Laws as plain functions of SI quantities: what things are made of, how they dent, crack, strain and pass heat on,
//! and the [`modules`] that the [`catalogue`] offers by name. Functions come from `libm`, so every processor gives the
//! same bits.

pub mod appearance;
pub mod catalogue;
pub mod constants;
mod distributions;
pub mod electrochemistry;
pub mod equations;
pub mod gases;
pub mod heat;
pub mod impact;
pub mod material;
mod math;
pub mod modules;
pub mod presets;
pub mod stress;
