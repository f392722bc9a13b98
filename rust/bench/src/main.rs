//! The benchmarks of Corbel.

fn main() {}
