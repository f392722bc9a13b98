//! The physics of Corbel. The engine is a state machine: a batch of events in, a batch of actions out. It does no I/O,
//! and reads no clock and no global random source. `docs/architecture.md` follows one block through it.
//!
//! | Layer | Modules |
//! |---|---|
//! | The tick | `engine` takes a batch, and `level` runs the parts of one dimension in order, each with a `context` |
//! | The parts | `history`, `damage`, `terrain`, `structures`, `storms`, `flight` |
//! | What they share | `world` is the mirror, `observer` turns the game's changes into `changes`, `custody` owns each falling block, `control` has the switches and zones |
//! | What they may spend | `budget` of work, `memory` |
//! | Physics without a world | `load` models, `materials` |
//! | Plain data | `grid` positions, the game's `blocks`, `blame`, `config`, and the `protocol` that gathers every part's records |
//! | For hosts | `sandbox`, `scene`, `monitor` |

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
pub mod memory;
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
