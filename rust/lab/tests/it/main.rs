//! The tests of the lab, one module for each subject.

mod cell;
mod part;
mod run;
