//! Tests of the program as its users run it.

mod builds;
mod check;
mod habits;
mod pictures;
mod real_builds;
mod replay;
mod run;
mod scene;
mod storm;
mod survey;
