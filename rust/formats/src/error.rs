//! Why a file could not be read.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use corbel_engine::grid::ChunkPos;

use crate::limits;

/// A fault, and where it is.
#[derive(Debug)]
pub struct ReadError {
    pub path: PathBuf,
    /// Set if the fault is confined to one chunk of the file.
    pub chunk: Option<ChunkPos>,
    pub fault: Fault,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.path.display())?;
        if let Some(ChunkPos { x, z }) = self.chunk {
            write!(f, "chunk {x},{z}: ")?;
        }
        self.fault.fmt(f)
    }
}

impl std::error::Error for ReadError {}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot be read: {0}")]
    Io(io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("truncated: the data ends too soon")]
    Truncated,
    #[error("damaged: the checksum does not match the data")]
    Checksum,
    #[error("damaged: {0}")]
    Damaged(String),
    #[error("too large: the data unpacks to more than the limit of {} MiB", .0 >> 20)]
    TooManyBytes(usize),
    #[error("too large: {0}")]
    TooLarge(String),
    #[error("nested too deeply: the limit is {} levels", limits::NESTING_DEPTH)]
    TooDeep,
    #[error("not a schematic: {0}")]
    NotBuild(&'static str),
    #[error("not a world: {0}")]
    NotWorld(&'static str),
    #[error("the world has no dimension {wanted:?}; it has {}", .present.join(", "))]
    NoDimension { wanted: String, present: Vec<String> },
    #[error("not supported: {0}")]
    Unsupported(String),
}

impl Fault {
    pub(crate) fn damaged(cause: impl fmt::Display) -> Fault {
        // A parser may quote the file, which can hold anything.
        let cause = cause.to_string();
        Fault::Damaged(cause.chars().take(200).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect())
    }

    pub(crate) fn in_file(self, path: &Path) -> ReadError {
        ReadError { path: path.to_owned(), chunk: None, fault: self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Fault::Truncated } else { Fault::Io(error) }
    }
}
