//! The tests of the lab, one module for each subject.
