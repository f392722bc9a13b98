//! The tests of the lab, one module for each subject.

mod apart;
mod cell;
mod part;
mod run;
