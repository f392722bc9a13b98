//! `corbel check`: whether a build stands, where it is weakest, and how to mend it.

mod advice;
mod analysis;
mod edits;
mod exhibit;
mod props;
mod report;
mod text;

use std::path::PathBuf;

use corbel_engine::load::settle::ModelKind;
use corbel_formats::Kind;

use self::analysis::Analysis;
use self::edits::{EditArgs, Edits};
use self::report::Report;
use crate::context::{Context, Outcome};
use crate::output::{self, plain};
use crate::picture::PictureArgs;
use crate::{args, files};

/// Say whether a build stands, where it is weakest, and how to mend it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corbel check house.litematic
  corbel check house.schem --png house.png --html house.html
  corbel check tower.nbt --break 3,1,4 --break 3,1,5
  corbel check castle.schematic --adopt --cut-layer 6
  corbel check bridge.nbt --place 4,0,15:4,7,15=stone_bricks --reinforce 4,8,1=2

Positions count from the build's lowest corner. The file is never modified.")]
pub struct Args {
    /// A Litematica, Sponge, MCEdit or vanilla structure file
    build: PathBuf,
    /// The load model: classic or elastic [default: that of the settings]
    #[arg(long)]
    model: Option<ModelKind>,
    /// The layer that rests on the ground; all below is buried [default: the widest of the lowest four]
    #[arg(long, value_name = "Y", value_parser = args::coordinate, allow_hyphen_values = true)]
    ground: Option<i32>,
    /// First give the build the anchors and reinforcement that it needs, as adopting it in the game does
    #[arg(long)]
    adopt: bool,
    /// Follow a very large collapse round by round to its end, however long that takes
    #[arg(long)]
    exact: bool,
    /// Skip the search for props and reinforcements
    #[arg(long)]
    no_suggestions: bool,
    #[command(flatten)]
    edits: EditArgs,
    #[command(flatten)]
    pictures: PictureArgs,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    args.pictures.check_paths(&args.build)?;
    if corbel_formats::recognise(&args.build)? == Kind::World {
        let path = plain(args.build.display());
        anyhow::bail!("{path} is a folder or a region file, not a build; `corbel survey` reads worlds");
    }
    let site = context.site(&args.build, args.model, args.ground)?;
    let edits = Edits::new(&args.edits, &site)?;

    let spinner = output::progress("Solving", None);
    let analysis = Analysis::new(&site, &edits, args, &spinner);
    spinner.set_message("Looking for props");
    let advice = (!args.no_suggestions).then(|| advice::find(&site, &edits, &analysis)).flatten();
    drop(spinner);

    let report = Report::new(&site, &edits, &analysis, advice.as_ref());
    context.report(&report, |out| text::describe(out, args, &site, &report))?;
    if analysis.is_estimate {
        output::warn("the collapse is very long, so what falls is an estimate; --exact follows it to the end");
    }
    let mut outcome = Outcome::Done;
    if !analysis.is_converged {
        output::warn("a solve did not converge, so its loads are rough and nothing was broken on them");
        outcome = Outcome::Partial;
    }
    if args.pictures.are_wanted() {
        args.pictures.write(&exhibit::make(&files::name(&args.build), &site, &edits, &analysis, &report))?;
    }
    Ok(outcome)
}
