//! `corbel survey`.

mod land;
mod report;
mod risk;
mod rock;
mod trial;
mod walls;

use std::path::PathBuf;

use corbel_engine::grid::{Bounds, Pos};
use corbel_formats::World;
use rayon::prelude::*;

use self::land::{Census, Land};
use self::report::{Mining, Report};
use self::trial::Trial;
use self::walls::Walls;
use crate::context::{Context, Outcome, UsageError};
use crate::picture::{Exhibit, PictureArgs, Recorder};
use crate::{args, files, output};

const MAX_DUG_CELLS: u64 = 2_000_000;
/// Bad chunks past this many are counted and not named.
const MAX_NAMED: usize = 50;
/// Of rock around what is dug and what falls, in a picture.
const PICTURE_MARGIN: i32 = 5;

/// Say what digging would bring down in a saved world
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corbel survey world                                  Count its chunks and blocks
  corbel survey world --dig 10,20,10:29,23,29          Dig a 20 x 20 room
  corbel survey world --mine 2000 --seed 1             See how quiet ordinary mining is
  corbel survey world --mine 2000 --seed 1 --strict    The same under the strict rule
  corbel survey world --map roofs.png                  Draw the risky roofs

The world is only read. Every dig happens in a copy in memory.")]
pub struct Args {
    /// A save, one dimension's folder, a region folder or a region file
    world: PathBuf,
    /// Which dimension of a save [default: the overworld]
    #[arg(long, value_name = "NAME")]
    dimension: Option<String>,
    /// Dig out this box, or one block; all that are given are dug together
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = args::bounds, allow_hyphen_values = true)]
    dig: Vec<Bounds>,
    /// Mine this many single blocks out of cave walls, each in a fresh copy
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    mine: Option<u32>,
    /// Chooses the blocks to mine
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = args::seed, allow_hyphen_values = true)]
    seed: u64,
    /// Use the strict rule, whatever the settings say
    #[arg(long)]
    strict: bool,
    /// Draw the world from above, with its weakest roofs marked
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    #[command(flatten)]
    pictures: PictureArgs,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    args.check()?;
    let world = World::open_dimension(&args.world, args.dimension.as_deref())?;
    let walls = args.mine.map(|count| Walls::new(world.table(), count as usize, args.seed));
    let census = Census::take(&world, walls.as_ref(), args.map.is_some());
    let mut gaps: Vec<String> = census.bad.iter().map(ToString::to_string).collect();
    if census.bad_count > gaps.len() {
        gaps.push(format!("and {} that cannot be read", output::counted(census.bad_count - gaps.len(), "more chunk")));
    }

    let land = Land::new(world, &census, args.seed, |table| {
        let mut config = context.settings.config(table)?;
        config.cave_ins.strict |= args.strict;
        // Pictures of a dig show every piece.
        config.limits.max_pictures = if args.pictures.are_wanted() { u32::MAX } else { 0 };
        Ok(config)
    })?;
    let mut report = Report::new(&land, &census);
    if !args.dig.is_empty() {
        let _spinner = output::progress("Digging", None);
        let trial = Trial::run(&land, &args.dig)?;
        gaps.extend(trial.gaps());
        report.add_dig(&trial, &land);
        if args.pictures.are_wanted() {
            args.pictures.write(&film(args, &trial, &land)?)?;
        }
    }
    if let Some(walls) = walls {
        let (mining, unfinished_count) = mine(&land, &walls.into_chosen())?;
        if unfinished_count > 0 {
            gaps.push(format!("{} could not be followed to the end", output::counted(unfinished_count, "mined block")));
        }
        report.mining = Some(mining);
    }
    if let Some(path) = &args.map {
        report.roofs = Some(risk::draw(&land, &census.finished, path, &args.world)?);
    }

    gaps.iter().for_each(output::warn);
    context.report(&report, |out| report.write(out))?;
    Ok(if gaps.is_empty() { Outcome::Done } else { Outcome::Partial })
}

impl Args {
    fn check(&self) -> Result<(), UsageError> {
        let cell_count = self.dig.iter().fold(0, |count: u64, bounds| count.saturating_add(bounds.cell_count()));
        if cell_count > MAX_DUG_CELLS {
            let most = output::thousands(MAX_DUG_CELLS as usize);
            return Err(UsageError(format!("--dig takes at most {most} blocks in all")));
        }
        if self.pictures.are_wanted() && self.dig.is_empty() {
            let advice = "these pictures show a dig, so give --dig; for a picture of the whole world, use --map FILE";
            return Err(UsageError(advice.into()));
        }
        self.map.iter().try_for_each(|path| files::check_target(path, &self.world))?;
        self.pictures.check_paths(&self.world)
    }
}

/// With the number of trials that were cut short.
fn mine(land: &Land, cells: &[Pos]) -> anyhow::Result<(Mining, usize)> {
    let bar = output::progress("Mining", Some(cells.len() as u64));
    let try_one = |&pos: &Pos| {
        let trial = Trial::run(land, &[Bounds::between(pos, pos)])?;
        bar.inc(1);
        Ok(((trial.fallen.len(), pos), trial.is_cut_short))
    };
    let (falls, cut_short): (Vec<_>, Vec<bool>) = cells.par_iter().map(try_one).collect::<anyhow::Result<_>>()?;
    Ok((Mining::of(falls), cut_short.into_iter().filter(|&is_cut_short| is_cut_short).count()))
}

/// Plays the dig again in front of a camera. The top and the south and east walls are cut away, so that one can see in.
fn film(args: &Args, trial: &Trial, land: &Land) -> anyhow::Result<Exhibit> {
    let corners = args.dig.iter().flat_map(|bounds| [bounds.min, bounds.max]);
    let fallen = trial.fallen.iter().map(|removal| removal.pos);
    let action =
        Bounds::enclosing(corners.chain(fallen).chain(trial.landings.iter().copied())).expect("there is a dig");
    let grown = action.grown(PICTURE_MARGIN);
    let bounds = Bounds { max: action.max, ..grown };
    let caption =
        format!("{} dug, {} down", output::counted(trial.dug.len(), "block"), output::thousands(trial.fallen.len()));
    let mut sandbox = land.sandbox(&trial.chunks);
    let mut film = Recorder::of_world(Exhibit::new(files::name(&args.world), caption), &sandbox, bounds)?;
    for &pos in &trial.dug {
        film.dig(pos);
        sandbox.dig(pos);
    }
    film.settle(&mut sandbox, trial::MAX_TICKS);
    Ok(film.finish())
}
