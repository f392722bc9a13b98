//! Tests of the program as its users run it.

mod check;
mod habits;
mod run;
mod scene;
mod storm;
mod survey;
