//! The engine's promises, tested through its public interface.

mod classic;
mod elastic;
mod flight;
mod materials;
mod storms;
mod structures;
pub mod support;
mod terrain;
