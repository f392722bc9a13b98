//! `corbel survey`.

use crate::context::{Context, Outcome};

/// Say what digging would bring down in a saved world
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _context: &Context) -> anyhow::Result<Outcome> {
    anyhow::bail!("this command is not built yet")
}
