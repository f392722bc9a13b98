//! Removing what fails, round by round, until what is left stands.
