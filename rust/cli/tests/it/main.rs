//! Tests of the program as its users run it.

mod agent;
mod bench;
mod builds;
mod check;
mod habits;
mod law;
mod pictures;
mod real_builds;
mod released;
mod replay;
mod run;
mod scene;
mod script;
mod script_limits;
#[path = "../../../testing/shared.rs"]
mod shared;
mod storm;
mod survey;
