//! The tables of the store. Each value is a record in the protocol's layout, deflated.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use corbel_engine::grid::{ChunkPos, SectionPos};
use corbel_engine::protocol::{self, Batch, LevelId, StoreAction, StoreEvent};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use redb::{ReadableDatabase, ReadableTable, TableDefinition, TableError};

use crate::SessionError;
use crate::file::{self, File, OpenError};

/// By dimension and chunk: a `Ledger` for each section that has one. Together they share names and deflate better.
const CHUNKS: TableDefinition<(&str, i32, i32), &[u8]> = TableDefinition::new("chunks");
/// By dimension: one `Underway`.
const LEVELS: TableDefinition<&str, &[u8]> = TableDefinition::new("levels");

const DEFLATE_LEVEL: u8 = 6;
const MAX_VALUE_BYTES: usize = 128 << 20;

pub struct Store {
    folder: PathBuf,
    /// `None` only while it is being reopened.
    file: Option<File>,
    /// Not yet committed, and newer than the file. An empty list deletes.
    chunks: BTreeMap<(String, ChunkPos), Vec<StoreEvent>>,
    levels: BTreeMap<String, StoreEvent>,
    has_warned: bool,
}

fn pack(records: &[StoreEvent]) -> Vec<u8> {
    let batch: Batch<StoreEvent> = records.iter().map(|record| (LevelId::default(), record.clone())).collect();
    let mut bytes = Vec::new();
    protocol::encode(&batch, &mut bytes);
    compress_to_vec(&bytes, DEFLATE_LEVEL)
}

fn unpack(value: &[u8]) -> Result<Vec<StoreEvent>, String> {
    let bytes = decompress_to_vec_with_limit(value, MAX_VALUE_BYTES).map_err(|error| error.to_string())?;
    Ok(protocol::decode(&bytes).map_err(|error| error.to_string())?.into_iter().map(|(_, record)| record).collect())
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, OpenError> {
        let file = File::open(folder)?;
        let unwritable = file.unwritable.clone();
        let mut store = Self {
            folder: folder.into(),
            file: Some(file),
            chunks: BTreeMap::new(),
            levels: BTreeMap::new(),
            has_warned: false,
        };
        unwritable.iter().for_each(|cause| store.warn(cause));
        Ok(store)
    }

    fn file(&self) -> &File {
        self.file.as_ref().expect("a store that could not be reopened ends its session")
    }

    fn read<'k, K: redb::Key + 'static>(
        &self,
        table: TableDefinition<K, &'static [u8]>,
        key: K::SelfType<'k>,
    ) -> Result<Vec<StoreEvent>, SessionError> {
        let value = || -> Result<Option<Vec<u8>>, redb::Error> {
            match self.file().database.begin_read()?.open_table(table) {
                Err(TableError::TableDoesNotExist(_)) => Ok(None),
                table => Ok(table?.get(key)?.map(|value| value.value().to_vec())),
            }
        };
        let records = value()
            .map_err(|error| error.to_string())
            .and_then(|value| value.map_or(Ok(Vec::new()), |value| unpack(&value)));
        records.map_err(|cause| OpenError::Damaged(file::path_in(&self.folder), cause).into())
    }

    pub fn ledgers(&self, level: &str, chunk: ChunkPos) -> Result<Vec<StoreEvent>, SessionError> {
        self.chunks
            .get(&(level.to_owned(), chunk))
            .cloned()
            .map_or_else(|| self.read(CHUNKS, (level, chunk.x, chunk.z)), Ok)
    }

    pub fn underway(&self, level: &str) -> Result<Vec<StoreEvent>, SessionError> {
        self.levels.get(level).cloned().map_or_else(|| self.read(LEVELS, level), |record| Ok(vec![record]))
    }

    pub fn put(&mut self, level: &str, action: StoreAction) -> Result<(), SessionError> {
        match action {
            StoreAction::Ledger { at, ledger } => {
                let key = (level.to_owned(), at.chunk());
                let mut ledgers = self.chunks.remove(&key).map_or_else(|| self.ledgers(level, at.chunk()), Ok)?;
                ledgers.retain(|record| section_of(record) != Some(at));
                ledgers.extend((!ledger.is_empty()).then_some(StoreEvent::Ledger { at, ledger }));
                ledgers.sort_by_key(section_of);
                self.chunks.insert(key, ledgers);
            }
            StoreAction::Underway { falls, storms } => {
                drop(self.levels.insert(level.to_owned(), StoreEvent::Underway { falls, storms }))
            }
        }
        Ok(())
    }

    pub fn is_failing(&self) -> bool {
        self.has_warned
    }

    /// Writes all that is pending in one transaction. If the disk will not take it, it stays pending.
    pub fn commit(&mut self) -> Result<(), SessionError> {
        if self.chunks.is_empty() && self.levels.is_empty() {
            return Ok(());
        }
        if self.file().unwritable.is_some() {
            self.reopen()?;
        }
        if let Some(cause) = self.file().unwritable.clone() {
            self.warn(&cause);
        } else if let Err(error) = self.write() {
            self.warn(&error.to_string());
            // After a failed write the database refuses reads too.
            self.reopen()?;
        } else {
            self.chunks.clear();
            self.levels.clear();
            if std::mem::take(&mut self.has_warned) {
                tracing::info!("Corbel can save again, and nothing was lost.");
            }
        }
        Ok(())
    }

    fn write(&self) -> Result<(), redb::Error> {
        let transaction = self.file().database.begin_write()?;
        {
            let mut chunks = transaction.open_table(CHUNKS)?;
            for ((level, chunk), ledgers) in &self.chunks {
                let key = (level.as_str(), chunk.x, chunk.z);
                drop(if ledgers.is_empty() { chunks.remove(key)? } else { chunks.insert(key, &*pack(ledgers))? });
            }
            let mut levels = transaction.open_table(LEVELS)?;
            for (level, underway) in &self.levels {
                levels.insert(level.as_str(), &*pack(std::slice::from_ref(underway)))?;
            }
        }
        Ok(transaction.commit()?)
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

fn section_of(record: &StoreEvent) -> Option<SectionPos> {
    match record {
        StoreEvent::Ledger { at, .. } => Some(*at),
        StoreEvent::Underway { .. } => None,
    }
}
