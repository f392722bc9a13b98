//! `corbel storm`.

mod film;
mod hanging;
mod path;
mod stage;

use std::fmt::Write as _;
use std::path::PathBuf;

use corbel_engine::blame::Cause;
use corbel_engine::custody::Disposal;
use corbel_engine::protocol::{RequestId, Stored};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::{self, StormEvent};
use serde::Serialize;

use self::film::Film;
use self::path::Path;
use self::stage::Stage;
use crate::context::{Context, Outcome, UsageError};
use crate::output::{self, BOLD, WARN, counted, thousands};
use crate::picture::{Exhibit, Look, PictureArgs};
use crate::{args, files};

/// How long what the storm leaves behind may take to come to rest.
const MAX_SETTLING_TICKS: u64 = 12_000;

/// Send a tornado across a world or a build
///
/// The tornado has its full strength all the way. It blows hardest to the right of its track, from 5 blocks out (EF0)
/// to 14 (EF5). A build is adopted and stood on unbreakable ground; a world's blocks are natural. No file is changed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  corbel storm saves/world --rating EF3 --from 100,240 --to 220,240
  corbel storm house.schem --rating EF4 --from -40,-5 --to 60,-5 --seed 7 --html storm.html")]
pub struct Args {
    /// A saved world, a region file or a schematic
    #[arg(value_name = "WORLD_OR_BUILD")]
    input: PathBuf,
    /// The strength, from EF0 to EF5
    #[arg(long, value_parser = rating)]
    rating: u8,
    /// Where it starts
    #[arg(long, value_name = "X,Z", value_parser = args::column, allow_hyphen_values = true)]
    from: [i32; 2],
    /// Where it ends
    #[arg(long, value_name = "X,Z", value_parser = args::column, allow_hyphen_values = true)]
    to: [i32; 2],
    /// Decides how it wanders about the straight line
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = args::seed, allow_hyphen_values = true)]
    seed: u64,
    /// The dimension of a world [default: the overworld, or else the only one]
    #[arg(long, value_name = "NAME")]
    dimension: Option<String>,
    /// The layer of a build that rests on the ground [default: inferred]
    #[arg(long, value_name = "Y", value_parser = args::coordinate, allow_hyphen_values = true)]
    ground: Option<i32>,
    #[command(flatten)]
    pictures: PictureArgs,
}

fn rating(text: &str) -> Result<u8, String> {
    let text = text.trim().to_ascii_uppercase();
    let digit = text.strip_prefix("EF").map_or(&*text, |rest| rest.strip_prefix('-').unwrap_or(rest));
    digit.parse().ok().filter(|&rating| rating <= 5).ok_or_else(|| "expected EF0, EF1, EF2, EF3, EF4 or EF5".into())
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    ticks: u64,
    /// Every block that the wind took; `debris` and `scoured` are among them.
    destroyed: usize,
    debris: usize,
    scoured: usize,
    fallen: usize,
    above_ground: usize,
    max_per_tick: usize,
    hanging: usize,
    loose_leaves: usize,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    args.pictures.check_paths(&args.input)?;
    let Stage { mut sandbox, path, view, ground, mut is_partial } = Stage::set(args, context)?;
    let before = sandbox.blocks().clone();
    let name = files::name(&args.input);
    let mut exhibit = Exhibit::new(format!("An EF{} tornado across {name}", args.rating), "");
    if let Some(state) = ground {
        exhibit.show_state_as(state, Look::ground());
    }
    let mut film = args.pictures.are_wanted().then(|| Film::new(exhibit, &sandbox, view)).transpose()?;

    let mut report = Report::default();
    if !blow(args, &path, &mut sandbox, film.as_mut(), &mut report)? {
        output::warn(format!("blocks were still falling {MAX_SETTLING_TICKS} ticks after the storm"));
        is_partial = true;
    }
    let taken = sandbox.removals.iter().filter(|gone| gone.cause == Cause::Storm);
    report.destroyed = taken.clone().count();
    report.debris = taken.filter(|gone| gone.disposal == Disposal::Keep).count();
    report.scoured = sandbox.level().storms.scoured_count() as usize;
    report.fallen = sandbox.removals.len() - report.destroyed;
    report.above_ground = report.destroyed.saturating_sub(report.scoured) + report.fallen;
    let (left_hanging, loose_leaves) = hanging::find(&before, &sandbox);
    (report.hanging, report.loose_leaves) = (left_hanging.len(), loose_leaves.len());

    let result = format!("{} torn out, {} fallen", counted(report.destroyed, "block"), thousands(report.fallen));
    if let Some(film) = film {
        let mut exhibit = film.finish();
        exhibit.caption.clone_from(&result);
        args.pictures.write(&exhibit)?;
    }
    context.report(&report, |out| {
        let Report { ticks, debris, scoured, max_per_tick, hanging, loose_leaves, .. } = report;
        writeln!(out, "{BOLD}EF{} across {name}: {result}{BOLD:#}", args.rating)?;
        writeln!(
            out,
            "  Of those torn out, {} flew as debris and {} were ground.",
            thousands(debris),
            thousands(scoured)
        )?;
        writeln!(
            out,
            "  At most {max_per_tick} went in one tick, and all was at rest after {} s.",
            ticks.div_ceil(20)
        )?;
        if loose_leaves > 0 {
            writeln!(out, "  Leaves left without their tree, for the game to decay: {}.", thousands(loose_leaves))?;
        }
        if let Some(lowest) = left_hanging.iter().min() {
            writeln!(
                out,
                "  {WARN}{} left hanging in the air{WARN:#}, the lowest at {lowest}.",
                counted(hanging, "block")
            )?;
        }
        Ok(())
    })?;
    Ok(if is_partial { Outcome::Partial } else { Outcome::Done })
}

/// Runs the storm and what follows it. False if that does not come to rest.
fn blow(
    args: &Args,
    path: &Path,
    sandbox: &mut Sandbox,
    mut film: Option<&mut Film>,
    report: &mut Report,
) -> anyhow::Result<bool> {
    let progress = output::progress("Blowing", Some(path.ticks));
    sandbox.send(Stored::Underway {
        falls: Vec::new(),
        storms: storms::saved_as_mature(&[path.summons(args.rating)], args.seed),
    });
    while report.ticks < path.ticks + MAX_SETTLING_TICKS {
        if report.ticks == path.ticks {
            sandbox.send(StormEvent::Stop { request: RequestId::default(), storm: 0 });
        }
        let removal_count = sandbox.removals.len();
        match &mut film {
            Some(film) => film.tick(sandbox),
            None => _ = sandbox.tick(),
        }
        if report.ticks == 0 && sandbox.level().storms.reports().is_empty() {
            return Err(UsageError("the settings switch tornadoes off in this dimension".into()).into());
        }
        report.ticks += 1;
        let torn = sandbox.removals[removal_count..].iter().filter(|gone| gone.cause == Cause::Storm);
        report.max_per_tick = report.max_per_tick.max(torn.count());
        progress.set_position(report.ticks.min(path.ticks));
        if sandbox.is_idle() {
            return Ok(true);
        }
    }
    Ok(false)
}
