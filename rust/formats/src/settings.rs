//! A settings file. It may name modded blocks, so it is parsed only once the input's own table is known.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use corbel_engine::blocks::BlockTable;
use corbel_engine::config::Config;

use crate::read_head;

/// Past the parser's own limit, so a file that is cut here is refused there.
const MAX_BYTES: usize = 16 << 20;

/// Without a file, the defaults.
#[derive(Clone, Debug, Default)]
pub struct Settings(Option<(PathBuf, Vec<u8>)>);

#[derive(Debug, thiserror::Error)]
#[error("cannot use the settings in {}: {fault}", path.display())]
pub struct SettingsError {
    path: PathBuf,
    fault: String,
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self, SettingsError> {
        Ok(Self(Some((path.to_owned(), read_head(path, MAX_BYTES).map_err(|fault| refusal(path, fault))?))))
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_ref().map(|(path, _)| path.as_path())
    }

    /// Without a server's limits on memory. The tools bound their inputs themselves, and work that the engine left
    /// undone would read as a structure that stands.
    pub fn config(&self, table: &BlockTable) -> Result<Config, SettingsError> {
        let mut config = match &self.0 {
            Some((path, bytes)) => Config::read(bytes, table).map_err(|fault| refusal(path, fault))?,
            None => Config::default(),
        };
        (config.limits.memory_mb, config.limits.max_sections) = (u32::MAX, u32::MAX);
        Ok(config)
    }
}

fn refusal(path: &Path, fault: impl Display) -> SettingsError {
    SettingsError { path: path.to_owned(), fault: fault.to_string() }
}
