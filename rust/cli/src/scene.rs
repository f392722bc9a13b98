//! `corbel scene`.

use crate::context::{Context, Outcome};

/// Solve a scene file with a load model
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _context: &Context) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
