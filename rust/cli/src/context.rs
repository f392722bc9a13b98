//! What every command gets: the global options, and the ways in which it can end.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use corbel_engine::load::settle::ModelKind;
use corbel_formats::{Build, Settings, Site, SiteError};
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
    pub settings: Settings,
}

impl Context {
    pub fn new(globals: Globals) -> anyhow::Result<Self> {
        if let Some(count) = globals.threads {
            rayon::ThreadPoolBuilder::new().num_threads(count.into()).build_global().context("cannot start threads")?;
        }
        let settings = globals.config.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
        Ok(Self { json: globals.json, settings })
    }

    /// Reads a build and stands it on the ground, given `--model` and `--ground`.
    pub fn site(&self, path: &Path, model: Option<ModelKind>, ground_y: Option<i32>) -> anyhow::Result<Site> {
        let build = Build::read(path)?;
        let mut config = self.settings.config(&build.table)?;
        config.structures.model = model.unwrap_or(config.structures.model);
        if let Some(first) = build.unknown_blocks.first() {
            let count = output::counted(build.unknown_blocks.len(), "kind");
            output::warn(format_args!("the material of {count} of block is guessed from the name, such as {first}"));
        }
        Site::new(build, config, ground_y).map_err(|fault| match fault {
            SiteError::GroundOutside { .. } => UsageError(format!("--ground: {fault}")).into(),
            SiteError::TooLarge { .. } => anyhow::anyhow!("{}: {fault}", output::plain(path.display())),
        })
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
