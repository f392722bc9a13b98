//! `corbel check`.

use crate::context::{Context, Outcome};

/// Say whether a build stands, where it is weakest, and how to mend it
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _context: &Context) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
