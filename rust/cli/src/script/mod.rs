//! `corbel script`: a run of parts, a structure and scripts, as fast as it can go.

mod options;
mod report;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context as _;
use corbel_lab::run::{Clock, Options, Recording, Run, State};
use corbel_lab::script::{Script, Scripts, Source};

pub use self::options::Args;
use self::report::Report;
use crate::context::{Context, Outcome, UsageError};
use crate::output::{self, plain};

/// The hidden command that runs one script.
pub const WORKER: &str = "script-worker";
const DEFAULT_DURATION_S: f64 = 60.0;
/// Between two looks at the log.
const FRAME_COUNT: f64 = 32.0;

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
        Options { settings: context.config_path(), model: args.model, ground_y: args.ground, adopt: args.adopt };
    let mut run = Run::load(&subjects, &options)?;
    prepare(&mut run, args).map_err(UsageError)?;

    let (mut scripts, mut report) = (Scripts::default(), Report::new(context.json));
    for script in compiled {
        let fault = scripts.attach(script, run.rig_mut()).err();
        report.note(run.take_log(), fault)?;
    }
    let has_work = !subjects.is_empty() || scripts.has_updates();
    let end_s = args.duration.or(run.duration_s()).unwrap_or(if has_work { DEFAULT_DURATION_S } else { 0.0 });
    let (piece_s, mut left_s) = (FRAME_COUNT * run.frame_s(), end_s);
    while left_s > 0.0 && run.state() != State::Stopped {
        // The last piece takes in what rounding has left over.
        let is_last = left_s < piece_s * 1.001;
        run.advance(if is_last { left_s } else { piece_s }, |rig, dt_s| scripts.update(rig, dt_s))?;
        left_s = if is_last { 0.0 } else { end_s - run.time_s() };
        report.note(run.take_log(), scripts.take_faults())?;
    }
    run.stop();
    report.note(run.take_log(), None)?;

    let recording = run.recording();
    args.export.iter().try_for_each(|path| recording.save(path))?;
    let names: Vec<&str> = args.values.iter().map(|name| name.trim()).collect();
    if let Some(error) = names.iter().find_map(|name| recording.series(name).err()) {
        return Err(UsageError(format!("--values: {error}")).into());
    }
    if let Some(path) = &args.plot {
        let picture = recording.plot(&names, other.as_ref())?;
        std::fs::write(path, picture).with_context(|| format!("cannot write {}", plain(path.display())))?;
    }
    report.finish(&run, &recording, &names, other.as_ref());
    context.report(&report, |out| report.write(out))?;
    if !scripts.has_updates() || args.duration.or(run.duration_s()).is_some() || left_s > 0.0 {
        return Ok(report.outcome());
    }
    output::warn(format_args!("no script stopped the run, so it ended after {end_s} s; --duration sets its length"));
    Ok(report.outcome())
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
