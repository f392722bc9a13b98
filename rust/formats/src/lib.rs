//! Schematics, Anvil worlds and the vanilla block table.

pub mod vanilla;
