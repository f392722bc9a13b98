//! The lab: runs of parts, cells and structures under one clock, with scripts and tools for agents.

pub mod cell;
pub mod part;
pub mod run;
