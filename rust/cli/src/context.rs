//! What every command gets: the global options, and the ways in which it can end.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use corbel_engine::blocks::BlockTable;
use corbel_engine::config::Config;
use serde::Serialize;

use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Globals {
    /// Print one JSON object in place of the report
    #[arg(long, global = true)]
    json: bool,
    /// Use the settings in this file, as the mod would
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Use this many threads; the results do not depend on it [default: one for each processor]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub struct Context {
    pub json: bool,
    config_file: Option<(PathBuf, Vec<u8>)>,
}

impl Context {
    pub fn new(globals: Globals) -> anyhow::Result<Self> {
        if let Some(count) = globals.threads {
            rayon::ThreadPoolBuilder::new().num_threads(count.into()).build_global().context("cannot start threads")?;
        }
        let read = |path: PathBuf| read_config(&path).with_context(|| config_fault(&path)).map(|bytes| (path, bytes));
        Ok(Self { json: globals.json, config_file: globals.config.map(read).transpose()? })
    }

    /// The settings of `--config`, or the defaults. Blocks that they name are looked up in the input's table.
    pub fn config(&self, table: &BlockTable) -> anyhow::Result<Config> {
        let Some((path, bytes)) = &self.config_file else { return Ok(Config::default()) };
        Config::read(bytes, table).with_context(|| config_fault(path))
    }

    pub fn config_path(&self) -> Option<PathBuf> {
        self.config_file.as_ref().map(|(path, _)| path.clone())
    }

    /// Prints a command's result: as JSON under `--json`, or else what `for_people` writes.
    pub fn report(
        &self,
        json: &impl Serialize,
        for_people: impl FnOnce(&mut String) -> fmt::Result,
    ) -> anyhow::Result<()> {
        let mut text = String::new();
        if self.json {
            text = serde_json::to_string(json)? + "\n";
        } else {
            for_people(&mut text)?;
        }
        output::print(&text)
    }
}

fn read_config(path: &Path) -> anyhow::Result<Vec<u8>> {
    const MAX_MIB: u64 = 16;
    let mut bytes = Vec::new();
    let length = File::open(path)?.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(length as u64 <= MAX_MIB << 20, "it is larger than {MAX_MIB} MiB");
    Ok(bytes)
}

fn config_fault(path: &Path) -> String {
    format!("cannot use the settings in {}", output::plain(path.display()))
}

/// How a command ended, if it gave a result at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// Some of the input or of the work is missing from the result, and a warning has said which.
    Partial,
}

/// Options that cannot be followed, found only once the input has been read. Any other error blames the input.
#[derive(Debug)]
pub struct UsageError(pub String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}
