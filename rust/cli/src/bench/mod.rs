//! `corbel bench`: how fast this machine runs the engine, on scenes that the program makes itself.

mod cases;

use std::fmt::Write;

use anyhow::ensure;
use corbel_lab::timing::{Times, hash};
use serde::Serialize;

use self::cases::{Case, Trial};
use crate::context::{Context, Outcome};
use crate::output::{self, BOLD, DIM, counted, thousands};

/// Time the load models and cave-ins on this machine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corbel bench --threads 2
  corbel bench --runs 21 --json

It uses the default settings, so that machines can be compared; --config has no effect on it.")]
pub struct Args {
    /// How many times to run each case
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..=1000))]
    runs: u16,
}

#[derive(Serialize)]
struct Report {
    version: &'static str,
    threads: usize,
    runs: u16,
    cases: Vec<Row>,
    hash: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    name: &'static str,
    blocks: usize,
    fallen: usize,
    median_ms: f64,
    spread: f64,
    /// In hexadecimal, since JSON's numbers are too short.
    hash: String,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    let bar = output::progress("Timing", Some(cases::ALL.len() as u64 * u64::from(args.runs)));
    let (mut rows, mut hashes) = (Vec::new(), Vec::new());
    for Case { name, run } in cases::ALL {
        let trials = (0..args.runs).map(|_| run().inspect(|_| bar.inc(1))).collect::<anyhow::Result<Vec<_>>>()?;
        let Trial { blocks, fallen, hash, .. } = trials[0];
        ensure!(trials.iter().all(|own| own.hash == hash), "{name}: the runs left different states, which is a fault");
        let times = Times::new(trials.iter().map(|own| own.ms).collect());
        let (median_ms, spread) = (times.median_ms(), times.spread());
        rows.push(Row { name, blocks, fallen, median_ms, spread, hash: format!("{hash:016x}") });
        hashes.push(hash);
    }
    drop(bar);
    let report = Report {
        version: env!("CARGO_PKG_VERSION"),
        threads: rayon::current_num_threads(),
        runs: args.runs,
        cases: rows,
        hash: format!("{:016x}", hash(hashes)),
    };
    context.report(&report, |out| {
        let (threads, runs) = (counted(report.threads, "thread"), counted(report.runs.into(), "run"));
        writeln!(out, "{BOLD}Corbel {}{BOLD:#} on {threads}, {runs} of each case", report.version)?;
        writeln!(out, "{:18}{:>8}{:>8}{:>11}{:>8}  state", "", "blocks", "fallen", "median ms", "spread")?;
        for Row { name, blocks, fallen, median_ms, spread, hash } in &report.cases {
            let (blocks, fallen, spread) = (thousands(*blocks), thousands(*fallen), spread * 100.0);
            writeln!(out, "{name:18}{blocks:>8}{fallen:>8}{median_ms:>11.2}{spread:>7.0}%  {hash}")?;
        }
        writeln!(out, "State hash {}, which should be the same on every machine.", report.hash)?;
        writeln!(
            out,
            "{DIM}The spread is the middle half of the runs. A server does this work off its own thread.{DIM:#}"
        )
    })?;
    Ok(Outcome::Done)
}
