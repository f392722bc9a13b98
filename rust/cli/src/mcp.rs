//! `corbel mcp`: the lab, `check` and `survey` as tools for agents.

use std::path::PathBuf;
use std::process::Command;

use corbel_lab::agent::{self, Host};

use crate::context::{Context, Outcome};
use crate::script;

/// Serve the laws, runs and checks to an agent, over the Model Context Protocol
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corbel mcp examples
  corbel mcp ~/schematics --config corbel.json

An MCP client starts this, and talks to it on standard input and output.")]
pub struct Args {
    /// The one folder that agents can read and write in
    #[arg(default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    let (program, settings) = (std::env::current_exe()?, context.settings.clone());
    let (worker, config) = (program.clone(), settings.path().map(PathBuf::from));
    let corbel = move || {
        let mut corbel = Command::new(&program);
        corbel.env("NO_COLOR", "1").arg(format!("--threads={}", rayon::current_num_threads()));
        if let Some(path) = &config {
            corbel.arg("--config").arg(path);
        }
        corbel
    };
    let host = Host { script_worker: Box::new(move || script::worker(&worker)), corbel: Box::new(corbel), settings };
    agent::serve(&args.folder, host).map_err(anyhow::Error::from_boxed)?;
    Ok(Outcome::Done)
}
