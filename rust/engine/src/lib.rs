//! The physics of Corbel. The engine is a state machine: a batch of events in, a batch of actions out. It does no I/O,
//! and reads no clock and no global random source. `docs/architecture.md` follows one block through it.

#[macro_use]
pub mod protocol;

pub mod blame;
pub mod blocks;
pub mod budget;
pub mod changes;
pub mod config;
pub mod context;
pub mod control;
pub mod custody;
pub mod damage;
mod dice;
mod engine;
pub mod flight;
pub mod grid;
pub mod hash;
pub mod history;
mod level;
pub mod load;
pub mod materials;
pub mod monitor;
mod observer;
pub mod sandbox;
pub mod scene;
pub mod storms;
pub mod structures;
pub mod terrain;
pub mod text;
pub mod world;

pub use engine::{Engine, Fault};
pub use level::Level;
