//! The engine's promises, tested through its public interface.

mod classic;
mod config;
mod control;
mod custody;
mod damage;
mod elastic;
mod flight;
mod history;
mod materials;
mod memory;
mod monitor;
mod protocol;
mod settings;
mod storms;
mod structures;
pub mod support;
mod terrain;
