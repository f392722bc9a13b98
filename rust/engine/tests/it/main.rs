//! The engine's promises, tested through its public interface.

mod classic;
mod config;
mod custody;
mod elastic;
mod flight;
mod materials;
mod protocol;
mod storms;
mod structures;
pub mod support;
mod terrain;
