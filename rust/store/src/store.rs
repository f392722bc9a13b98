//! The shelves of the store. Each value is a shelf's records in the protocol's layout, deflated.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use corbel_engine::protocol::{Shelf, Stored, Wire};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use redb::{ReadableDatabase, ReadableTable, TableDefinition, TableError};

use crate::file::{self, File, OpenError};

/// The key is the dimension's id, empty for the server's own shelf, and the shelf in the protocol's layout.
const SHELVES: TableDefinition<(&str, &[u8]), &[u8]> = TableDefinition::new("shelves");
const MAX_VALUE_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct Store {
    folder: PathBuf,
    /// `None` for a store that lives only in memory.
    file: Option<File>,
    /// Not yet committed, and newer than the file. An empty list deletes.
    pending: BTreeMap<(String, Shelf), Vec<Stored>>,
    has_warned: bool,
}

fn pack(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::default());
    deflater.write_all(bytes)?;
    deflater.finish()
}

fn key(level: &str, shelf: Shelf) -> (String, Shelf) {
    (if shelf == (Shelf::Server {}) { String::new() } else { level.to_owned() }, shelf)
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, OpenError> {
        let file = File::open(folder)?;
        let unwritable = file.unwritable.clone();
        let mut store = Self { folder: folder.into(), file: Some(file), ..Self::default() };
        unwritable.iter().for_each(|cause| store.warn(cause));
        Ok(store)
    }

    pub fn get(&self, level: &str, shelf: Shelf) -> Result<Vec<Stored>, OpenError> {
        let key = key(level, shelf);
        match (self.pending.get(&key), &self.file) {
            (Some(records), _) => Ok(records.clone()),
            (None, None) => Ok(Vec::new()),
            (None, Some(file)) => {
                read(file, &key).map_err(|error| OpenError::Damaged(file::path_in(&self.folder), error.to_string()))
            }
        }
    }

    pub fn put(&mut self, level: &str, record: Stored) -> Result<(), OpenError> {
        let key = key(level, record.shelf());
        let mut records = self.pending.remove(&key).map_or_else(|| self.get(level, key.1), Ok)?;
        record.file_into(&mut records);
        self.pending.insert(key, records);
        Ok(())
    }

    pub fn clear(&mut self, level: &str, shelf: Shelf) {
        self.pending.insert(key(level, shelf), Vec::new());
    }

    pub fn is_failing(&self) -> bool {
        self.has_warned
    }

    /// Writes all that is pending in one transaction. If the disk will not take it, it stays pending.
    pub fn commit(&mut self) -> Result<(), OpenError> {
        if !self.pending.is_empty() && self.file.as_ref().is_some_and(|file| file.unwritable.is_some()) {
            self.reopen()?;
        }
        let Some(file) = self.file.as_ref().filter(|_| !self.pending.is_empty()) else { return Ok(()) };
        if let Some(cause) = file.unwritable.clone() {
            self.warn(&cause);
        } else if let Err(error) = write(file, &self.pending) {
            self.warn(&error.to_string());
            // After a failed write the database refuses reads too.
            self.reopen()?;
        } else {
            self.pending.clear();
            if std::mem::take(&mut self.has_warned) {
                tracing::info!("Corbel can save again, and nothing was lost.");
            }
        }
        Ok(())
    }

    fn reopen(&mut self) -> Result<(), OpenError> {
        self.file = None;
        self.file = Some(File::open(&self.folder)?);
        Ok(())
    }

    fn warn(&mut self, cause: &str) {
        if !std::mem::replace(&mut self.has_warned, true) {
            tracing::error!(
                "Corbel cannot write {} ({cause}). What was saved before is safe. It keeps the rest in memory and tries again \
                 at each save: free some space, or make the folder writable.",
                file::path_in(&self.folder).display()
            );
        }
    }

    pub fn close(mut self) {
        if self.commit().is_ok() {
            self.file.into_iter().for_each(File::close);
        }
    }
}

fn read(file: &File, (level, shelf): &(String, Shelf)) -> Result<Vec<Stored>, Box<dyn std::error::Error>> {
    let table = match file.database.begin_read()?.open_table(SHELVES) {
        Err(TableError::TableDoesNotExist(_)) => return Ok(Vec::new()),
        table => table?,
    };
    let Some(value) = table.get((level.as_str(), &*shelf.to_bytes()))? else { return Ok(Vec::new()) };
    let mut bytes = Vec::new();
    DeflateDecoder::new(value.value()).take(MAX_VALUE_BYTES).read_to_end(&mut bytes)?;
    Ok(Wire::from_bytes(&bytes)?)
}

fn write(file: &File, shelves: &BTreeMap<(String, Shelf), Vec<Stored>>) -> Result<(), redb::Error> {
    let transaction = file.database.begin_write()?;
    let mut table = transaction.open_table(SHELVES)?;
    for ((level, shelf), records) in shelves {
        let key = (level.as_str(), &*shelf.to_bytes());
        drop(if records.is_empty() { table.remove(key)? } else { table.insert(key, &*pack(&records.to_bytes())?)? });
    }
    drop(table);
    Ok(transaction.commit()?)
}
