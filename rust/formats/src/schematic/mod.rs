//! Schematics: a box of blocks in one file.

mod draft;
mod legacy;
mod litematica;
mod sponge;
mod structure;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::grid::Pos;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::compression::{self, Compression};
use crate::nbt::Document;
use crate::{Fault, Kind, ReadError, limits};

#[derive(Clone, Debug)]
pub struct Build {
    pub format: Format,
    pub size: Pos,
    /// Every block but air and structure void, in canonical order, counted from the lowest corner.
    pub cells: Vec<(Pos, StateId)>,
    /// Vanilla's, followed by the unknown blocks.
    pub table: Arc<BlockTable>,
    /// The blocks that vanilla lacks, in order of name. Their facts are guessed from their names.
    pub unknown_blocks: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Litematica { version: i32 },
    Sponge { version: i32 },
    Legacy,
    Structure,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Format::Litematica { version } => write!(f, "Litematica v{version}"),
            Format::Sponge { version } => write!(f, "Sponge v{version}"),
            Format::Legacy => f.write_str("legacy MCEdit"),
            Format::Structure => f.write_str("vanilla structure"),
        }
    }
}

impl Build {
    pub fn read(path: &Path) -> Result<Build, ReadError> {
        let build = match crate::recognise(path)? {
            Kind::Build => compression::read_file(path, limits::BUILD_BYTES).and_then(Build::from_bytes),
            Kind::World if path.is_dir() => Err(Fault::NotBuild("this is a folder")),
            Kind::World => Err(Fault::NotBuild("this is a region file of a world")),
        };
        build.map_err(|fault| fault.in_file(path))
    }

    /// Reads the contents of a file.
    pub fn from_bytes(mut bytes: Vec<u8>) -> Result<Build, Fault> {
        // Some download sites compress what is compressed already.
        for _ in 0..2 {
            bytes = Compression::of(&bytes).unpack(bytes, limits::BUILD_BYTES)?;
        }
        match bytes.as_slice() {
            [] => Err(Fault::Empty),
            [b'P', b'K', 3, 4, ..] => Err(Fault::NotBuild("this is a zip archive; unpack it first")),
            bytes if bytes.starts_with(b"\x0a\0\0\x03\x0e\0format_version") => {
                Err(Fault::Unsupported("this is a Bedrock Edition structure".into()))
            }
            // A root compound with a short name. Its tag alone is also a line feed.
            [0x0a] | [0x0a, 0, ..] => Self::from_document(Document::check(&bytes)?),
            _ => Err(Fault::NotBuild("the file is not NBT, which Litematica, Sponge, MCEdit and structure files are")),
        }
    }

    fn from_document(document: Document) -> Result<Build, Fault> {
        #[derive(Deserialize)]
        #[serde(rename_all = "PascalCase")]
        struct Keys {
            regions: Option<IgnoredAny>,
            schematic: Option<IgnoredAny>,
            block_data: Option<IgnoredAny>,
            palette: Option<IgnoredAny>,
            width: Option<IgnoredAny>,
            version: Option<IgnoredAny>,
            materials: Option<IgnoredAny>,
            data: Option<IgnoredAny>,
            #[serde(rename = "size")]
            size: Option<IgnoredAny>,
        }
        match document.parse()? {
            Keys { regions: Some(_), .. } => litematica::read(document),
            Keys { schematic: Some(_), .. } => sponge::read_wrapped(document),
            Keys { block_data: Some(_), .. }
            | Keys { palette: Some(_), .. }
            | Keys { width: Some(_), version: Some(_), materials: None, data: None, .. } => sponge::read(document),
            Keys { width: Some(_), .. } => legacy::read(document),
            Keys { size: Some(_), .. } => structure::read(document),
            Keys { data: Some(_), .. } => {
                Err(Fault::NotBuild("this looks like level.dat; a world is given by its folder"))
            }
            _ => Err(Fault::NotBuild("the file is NBT, but not a Litematica, Sponge, MCEdit or structure file")),
        }
    }

    /// Air, outside the build too.
    pub fn state_at(&self, pos: Pos) -> StateId {
        self.cells.binary_search_by_key(&pos, |&(pos, _)| pos).map_or(StateId::AIR, |i| self.cells[i].1)
    }
}
