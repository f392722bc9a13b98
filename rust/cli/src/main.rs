//! The `corbel` program.

fn main() {}
