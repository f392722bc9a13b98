//! Opening the database without ever harming one that is damaged, newer or in use.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io, panic};

use redb::backends::InMemoryBackend;
use redb::{CompactionMode, Database, DatabaseError, StorageBackend};

/// The format's version is in the file's name, so a newer store is recognised without being opened.
pub const FORMAT_VERSION: u32 = 1;
const CACHE_BYTES: usize = 2 << 20;
const PIECE_BYTES: usize = 1 << 16;
/// The file is checked in memory. At about a byte for each built block, no server comes near this.
const MAX_FILE_BYTES: u64 = 2 << 30;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{0} was written by a newer Corbel, and has not been touched. Install that version again")]
    Newer(PathBuf),
    #[error(
        "{0} is damaged ({1}), and has not been touched. Restore it from a backup, or move it away to start afresh: \
         every block then counts as natural, and nothing falls because of it"
    )]
    Damaged(PathBuf, String),
    #[error("{0} cannot be read: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0} is in use by another server")]
    InUse(PathBuf),
}

pub struct File {
    pub database: Database,
    /// Why the database is only a copy in memory, if it is.
    pub unwritable: Option<String>,
}

pub fn path_in(folder: &Path) -> PathBuf {
    folder.join(format!("store-{FORMAT_VERSION}.redb"))
}

fn builder() -> redb::Builder {
    let mut builder = Database::builder();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

impl File {
    pub fn open(folder: &Path) -> Result<Self, OpenError> {
        refuse_newer(folder)?;
        let path = path_in(folder);
        let copy = checked_copy(&path)?;
        match open_for_writing(folder, &path) {
            Ok(database) => Ok(Self { database, unwritable: None }),
            Err(DatabaseError::DatabaseAlreadyOpen) => Err(OpenError::InUse(path)),
            Err(error) => Ok(Self { database: copy, unwritable: Some(error.to_string()) }),
        }
    }

    /// Gives the room of old entries back to the disk. A failure loses nothing.
    pub fn close(mut self) {
        drop(self.database.compact(CompactionMode::Maximum));
    }
}

/// A new store gets its name only when it is whole, so that a kill or a full disk cannot leave a damaged one.
fn open_for_writing(folder: &Path, path: &Path) -> Result<Database, DatabaseError> {
    if fs::metadata(path).map_or(true, |file| file.len() == 0) {
        let fresh = path.with_extension("new");
        fs::create_dir_all(folder)?;
        fs::File::create(&fresh)?;
        builder().create(&fresh)?.close()?;
        fs::rename(&fresh, path)?;
    }
    builder().open(path)
}

fn refuse_newer(folder: &Path) -> Result<(), OpenError> {
    let version =
        |path: &Path| path.file_name()?.to_str()?.strip_prefix("store-")?.strip_suffix(".redb")?.parse::<u32>().ok();
    let mut paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.find(|path| version(path) > Some(FORMAT_VERSION)).map_or(Ok(()), |path| Err(OpenError::Newer(path)))
}

/// Opening a database repairs it in place, so it is tried on a copy first.
fn checked_copy(path: &Path) -> Result<Database, OpenError> {
    let memory = match read_into_memory(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            InMemoryBackend::new()
        }
        read => read.map_err(|error| OpenError::Unreadable(path.into(), error))?,
    };
    let check = move || builder().set_check_integrity_on_open(true).create_with_backend(memory);
    // The database asserts on some kinds of damage.
    let checked = panic::catch_unwind(check).map_err(|_| "its pages make no sense".to_owned());
    checked
        .and_then(|opened| opened.map_err(|error| error.to_string()))
        .map_err(|cause| OpenError::Damaged(path.into(), cause))
}

/// Piece by piece, so that the file is in memory only once.
fn read_into_memory(path: &Path) -> io::Result<InMemoryBackend> {
    let (mut file, memory) = (fs::File::open(path)?, InMemoryBackend::new());
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than {} GB", MAX_FILE_BYTES >> 30)));
    }
    memory.set_len(length)?;
    let mut piece = vec![0; PIECE_BYTES];
    for offset in (0..length).step_by(PIECE_BYTES) {
        let piece = &mut piece[..PIECE_BYTES.min((length - offset) as usize)];
        file.read_exact(piece)?;
        memory.write(offset, piece)?;
    }
    Ok(memory)
}
