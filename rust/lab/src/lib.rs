//! The lab: runs of parts, cells and structures under one clock, with scripts and tools for agents.

#[cfg(feature = "mcp")]
pub mod agent;
pub mod cell;
pub mod json;
pub mod part;
pub mod run;
#[cfg(feature = "scripts")]
pub mod script;
pub mod timing;
pub mod words;
