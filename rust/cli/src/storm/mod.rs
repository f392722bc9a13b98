//! `corbel storm`.

use crate::context::{Context, Outcome};

/// Send a tornado across a world or a build
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _context: &Context) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
