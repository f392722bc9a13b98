//! Schematics, Anvil worlds and the vanilla block table. Files are recognised by content and never written.

mod compression;
mod error;
pub mod limits;
mod names;
mod nbt;
mod schematic;
pub mod standing;
pub mod vanilla;
mod world;

use std::path::Path;

pub use error::{Fault, ReadError};
pub use schematic::{Build, Format};
pub use world::{Chunk, RegionPos, Scan, Stored, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Build,
    World,
}

/// Tells which of [`Build::read`] and [`World::open`] is meant for a path. They say what is wrong with it, if anything is.
pub fn recognise(path: &Path) -> Result<Kind, ReadError> {
    let is_world = path.is_dir() || world::is_region_file(path).map_err(|fault| fault.in_file(path))?;
    Ok(if is_world { Kind::World } else { Kind::Build })
}
