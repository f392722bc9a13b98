//! `corbel script`: a run of parts, a structure and scripts, as fast as it can go.

mod options;
mod report;

use std::path::{Path, PathBuf};
use std::process::Command;

use corbel_lab::run::{Clock, Options, Recording, Run, Series, State};
use corbel_lab::script::{Script, Scripts, Source};

pub use self::options::Args;
use self::report::Report;
use crate::context::{Context, Outcome, UsageError};
use crate::files::save;
use crate::output;

/// The hidden command that runs one script.
pub const WORKER: &str = "script-worker";
const DEFAULT_DURATION_S: f64 = 60.0;
/// Between two looks at the log.
const FRAME_COUNT: u64 = 32;

pub fn worker(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg(WORKER);
    command
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    args.check_paths()?;
    let (mut sources, subjects): (Vec<_>, Vec<_>) = args.files.iter().partition(|path| Source::is_in(path));
    sources.extend(&args.scripts);
    let compiled = compile(&sources, args)?;
    let other = args.compare.as_deref().map(Recording::read).transpose()?;
    let options =
        Options { settings: context.settings.clone(), model: args.model, ground_y: args.ground, adopt: args.adopt };
    let mut run = Run::load(&subjects, &options).map_err(|error| {
        if error.is_misuse { UsageError(error.to_string()).into() } else { anyhow::Error::new(error) }
    })?;
    prepare(&mut run, args).map_err(UsageError)?;

    let names: Vec<&str> = args.values.iter().map(|name| name.trim()).collect();
    // Only a script can make a value later, so without one a slip need not wait for the end of a long run.
    if compiled.is_empty() {
        shown(&run.recording(), &names)?;
    }

    let (mut scripts, mut report) = (Scripts::default(), Report::new(context.json));
    for script in compiled {
        let fault = scripts.attach(script, run.rig_mut()).err();
        report.note(run.take_log(), fault)?;
    }
    let has_work = !subjects.is_empty() || scripts.has_updates();
    let end_s = args.duration.or(run.duration_s()).unwrap_or(if has_work { DEFAULT_DURATION_S } else { 0.0 });
    let is_stopped = advance(&mut run, &mut scripts, end_s, &mut report)?;
    if scripts.has_updates() && args.duration.or(run.duration_s()).is_none() && !is_stopped {
        output::warn(format_args!(
            "no script stopped the run, so it ended after {end_s} s; --duration sets its length"
        ));
    }
    for name in run.watched_in_vain() {
        output::warn(format_args!("{name} was to be watched, but nothing made a sim value of that name"));
    }

    let recording = run.recording();
    for path in &args.export {
        save(path, recording.export(path)?)?;
    }
    let shown = shown(&recording, &names)?;
    if let Some(path) = &args.plot {
        save(path, recording.plot(&names, other.as_ref())?)?;
    }
    report.finish(&run, &shown, other.map(|other| recording.compare(&other)));
    context.report(&report, |out| report.write(out))?;
    Ok(report.outcome())
}

/// True if a script stopped the run.
fn advance(run: &mut Run, scripts: &mut Scripts, end_s: f64, report: &mut Report) -> anyhow::Result<bool> {
    let mut is_there = end_s == 0.0;
    let progress = output::progress("Simulated seconds", Some(end_s as u64));
    loop {
        let (log, faults) = (run.take_log(), scripts.take_faults());
        if !(log.is_empty() && faults.is_empty()) {
            progress.suspend(|| report.note(log, faults))?;
        }
        if is_there || run.state() == State::Stopped {
            return Ok(run.state() == State::Stopped);
        }
        is_there = run.advance_towards(end_s, FRAME_COUNT, |rig, dt_s| scripts.update(rig, dt_s))?;
        progress.set_position(run.time_s() as u64);
    }
}

/// Without names, all of them.
fn shown<'a>(recording: &'a Recording, names: &[&str]) -> Result<Vec<&'a Series>, UsageError> {
    if names.is_empty() {
        return Ok(recording.values().iter().collect());
    }
    names.iter().map(|name| recording.find(name).map_err(|error| UsageError(format!("--values: {error}")))).collect()
}

/// All of them, before any runs. Two files of one name are told apart by their paths.
fn compile(paths: &[&PathBuf], args: &Args) -> anyhow::Result<Vec<Script>> {
    let program = std::env::current_exe()?;
    let compile = |path: &&PathBuf| {
        let mut source = Source::read(path)?;
        if paths.iter().filter(|own| own.file_name() == path.file_name()).count() > 1 {
            source.name = path.display().to_string();
        }
        Ok(Script::compile(&source, args.budgets(), worker(&program))?)
    };
    paths.iter().map(compile).collect()
}

fn prepare(run: &mut Run, args: &Args) -> Result<(), String> {
    let own = run.clock();
    let clock =
        Clock { step_s: args.step.unwrap_or(own.step_s), time_scale: args.time_scale.unwrap_or(own.time_scale) };
    run.set_clock(clock).map_err(|error| error.to_string())?;
    for (name, value) in &args.set {
        run.set(name, *value).map_err(|error| format!("--set: {error}"))?;
    }
    args.thresholds().into_iter().try_for_each(|own| run.watch(own)).map_err(|error| format!("--watch: {error}"))
}
