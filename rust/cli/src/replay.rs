//! `corbel replay`: a recording from a server, run again and checked tick by tick.

use std::fmt::Write;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use anyhow::Context as _;
use corbel_store::{Replay, ReplayError};
use serde::Serialize;

use crate::context::{Context, Outcome};
use crate::files;
use crate::output::{self, BAD, BOLD, GOOD, counted, plain, thousands};
use crate::picture::{Exhibit, Footage, PictureArgs};

/// Run a server's recording again, and say whether it gives the same result
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corbel replay collapse.corbelrec
  corbel replay collapse.corbelrec --html collapse.html

A recording holds its own settings, so --config has no effect on it.")]
pub struct Args {
    /// A file from the recordings folder of a world's Corbel data
    file: PathBuf,
    #[command(flatten)]
    pictures: PictureArgs,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    ticks: u64,
    /// Of every action, in hexadecimal, since JSON's numbers are too short.
    hash: String,
    identical: bool,
    first_difference: Option<u64>,
    complete: bool,
    removed: u64,
    landed: u64,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    args.pictures.check_paths(&args.file)?;
    let fault = || format!("cannot replay {}", plain(args.file.display()));
    let mut replay = Replay::open(BufReader::new(File::open(&args.file).with_context(fault)?)).with_context(fault)?;
    let mut footage = args.pictures.are_wanted().then(Footage::default);
    let spinner = output::progress("Replaying", None);
    let ending = loop {
        match replay.step() {
            Ok(Some((events, actions))) => {
                if let Some(footage) = &mut footage {
                    footage.add(replay.engine(), events, actions);
                }
            }
            Err(error) if replay.tick_count() == 0 => return Err(error).with_context(fault),
            ending => break ending.map(drop),
        }
    };
    drop(spinner);

    let (verdict, census) = (replay.verdict(), replay.engine().census());
    let report = Report {
        ticks: replay.tick_count(),
        hash: format!("{:016x}", replay.hash()),
        identical: verdict.is_ok(),
        first_difference: if let Err(ReplayError::Differs { tick, .. }) = verdict { Some(tick) } else { None },
        complete: ending.is_ok(),
        removed: census.removed,
        landed: census.landed,
    };
    let name = files::name(&args.file);
    let (ticks, removed) = (counted(report.ticks as usize, "tick"), counted(report.removed as usize, "block"));
    let summary = format!("{ticks}, {removed} removed, {} landed.", thousands(report.landed as usize));
    context.report(&report, |out| {
        writeln!(out, "{BOLD}{name}{BOLD:#}: {summary}")?;
        match report.first_difference {
            None => writeln!(out, "{GOOD}Every tick is as recorded.{GOOD:#} The hash is {}.", report.hash),
            Some(tick) => writeln!(out, "{BAD}Tick {tick} differs from the recording.{BAD:#}"),
        }
    })?;
    let faults: Vec<ReplayError> = [verdict, ending].into_iter().filter_map(Result::err).collect();
    faults.iter().for_each(|fault| output::warn(format_args!("{name}: {fault}")));
    if let Some(footage) = footage {
        args.pictures.write(&footage.develop(Exhibit::new(&name, &summary)))?;
    }
    Ok(if faults.is_empty() { Outcome::Done } else { Outcome::Partial })
}
