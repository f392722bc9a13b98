//! Schematics, Anvil worlds, settings files and the vanilla block table. Files are recognised by content and never written.

mod compression;
mod error;
pub mod limits;
mod names;
mod nbt;
mod schematic;
mod settings;
mod site;
pub mod standing;
pub mod vanilla;
mod world;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use error::{Fault, ReadError};
pub use schematic::{Build, Format};
pub use settings::{Settings, SettingsError};
pub use site::{Site, SiteError, chunks_of};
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

/// Reads up to one byte past the limit, so that the caller can tell a file that is too large.
pub fn read_head(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
