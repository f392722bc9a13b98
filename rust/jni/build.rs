//! Zig's linker passes over Rust's list of a DLL's exports, and would export every symbol.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=exports.def");
    if var("CARGO_CFG_WINDOWS").is_ok() && var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "gnu") {
        println!("cargo::rustc-link-arg-cdylib={}/exports.def", var("CARGO_MANIFEST_DIR").expect("Cargo sets it"));
    }
}
