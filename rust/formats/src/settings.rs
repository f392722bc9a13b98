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

    pub fn config(&self, table: &BlockTable) -> Result<Config, SettingsError> {
        let Some((path, bytes)) = &self.0 else { return Ok(Config::default()) };
        Config::read(bytes, table).map_err(|fault| refusal(path, fault))
    }
}

fn refusal(path: &Path, fault: impl Display) -> SettingsError {
    SettingsError { path: path.to_owned(), fault: fault.to_string() }
}
