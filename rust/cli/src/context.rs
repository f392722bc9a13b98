//! What every command gets: the global options, and the ways in which it can end.

use std::fmt;
use std::path::PathBuf;

use anyhow::Context as _;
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
    pub config_path: Option<PathBuf>,
}

impl Context {
    pub fn new(globals: Globals) -> anyhow::Result<Self> {
        if let Some(count) = globals.threads {
            rayon::ThreadPoolBuilder::new().num_threads(count.into()).build_global().context("cannot start threads")?;
        }
        Ok(Self { json: globals.json, config_path: globals.config })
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
