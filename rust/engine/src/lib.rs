//! The physics of Corbel. The engine is a state machine: a batch of events in, a batch of actions out. It does no I/O,
//! and reads no clock and no global random source. `docs/architecture.md` follows one block through it.

pub mod blocks;
pub mod budget;
pub mod grid;
pub mod hash;
pub mod load;
pub mod scene;
