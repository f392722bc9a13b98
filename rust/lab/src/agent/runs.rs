//! The tools that start and steer a run.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use corbel_mcp::Object;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::session::Session;
use super::{Lab, Nothing, Reply, Tool, recordings};
use crate::json::number;
use crate::run::{Clock, Options, Pace, Run, State, Threshold, Values};
use crate::script::{self, Budgets, Script, Source};

/// Clients commonly give up on a call after a minute.
const MAX_STEP_TIME: Duration = Duration::from_secs(20);
const MAX_FILE_COUNT: usize = 18;
const MAX_VALUE_COUNT: usize = 1000;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("start_run", start, "Starts a run of parts, a structure, scripts or all three."),
        Tool::new("step_run", step, "Pauses the run, and takes it forward as fast as it can go."),
        Tool::new("pause_run", pause, "Holds the run's clock."),
        Tool::new("resume_run", resume, "Lets the run follow the wall clock, times its time scale."),
        Tool::new("stop_run", stop, "Ends the run. Its values and recording stay until the next one starts."),
        Tool::new("run_status", status, "Gives the run's clock, scripts, thresholds and news.").read_only(),
        Tool::new("list_sim_values", list, "Gives the sim values, with their present readings.").read_only(),
        Tool::new("get_sim_value", get, "Reads one sim value.").read_only(),
        Tool::new(
            "set_sim_value",
            set,
            "Writes one sim value. For a cell, battery.mode is 0 (rest), 1 (charge) or 2 (discharge) at \
             battery.target_current amperes; writing battery.current sets both, and is negative to charge.",
        ),
        Tool::new("watch_sim_value", watch, "Sets the monitor's limits on a sim value, or with neither removes them."),
        Tool::new(
            "attach_script",
            attach,
            "Adds a Rune script with `pub fn on_init()`, `pub fn on_update(dt)` or both. What on_init returns is passed \
             to `on_update(dt, state)`. Floats need a point: 55.0.",
        ),
        Tool::new("detach_script", detach, "Ends a script."),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Start {
    /// A TOML file of parts, a scene or a schematic, and any Rune scripts.
    files: Vec<String>,
    /// Simulated seconds for each second of wall time.
    time_scale: Option<f64>,
    /// The clock's step, in simulated seconds.
    step_s: Option<f64>,
    /// Sim values to write before the first step.
    #[serde(default)]
    set: BTreeMap<String, f64>,
    /// Wait for step_run or resume_run.
    #[serde(default)]
    paused: bool,
    /// A structure's load model: classic or elastic.
    model: Option<String>,
    /// The layer of a schematic that rests on the ground.
    ground: Option<i32>,
    /// First give the structure the anchors and reinforcement that it needs.
    #[serde(default)]
    adopt: bool,
    /// Seconds of wall time between the monitor's polls.
    poll_s: Option<f64>,
    /// Seconds of wall time before the same value alerts again.
    cool_down_s: Option<f64>,
    /// Alerts in the whole run.
    max_alerts: Option<u32>,
}

fn start(lab: &Lab, given: Start) -> Reply {
    if given.files.len() > MAX_FILE_COUNT {
        return Err(format!("a run takes at most {MAX_FILE_COUNT} files").into());
    }
    let mut open = lab.run.lock();
    if open.as_ref().is_some_and(|session| session.run.state() != State::Stopped) {
        return Err("a run is open; end it with stop_run first".into());
    }
    let paths = given.files.iter().map(|path| lab.folder.file(path)).collect::<Result<Vec<_>, _>>()?;
    let (scripts, subjects): (Vec<_>, Vec<_>) = paths.iter().partition(|path| Source::is_in(path));
    let model = given.model.map(|name| name.parse()).transpose().map_err(|error| format!("model: {error}"))?;
    let options = Options { settings: lab.host.settings.clone(), model, ground_y: given.ground, adopt: given.adopt };
    let mut run = Run::load(&subjects, &options)?;
    let (clock, pace) = (run.clock(), run.monitor());
    run.set_clock(Clock {
        step_s: given.step_s.unwrap_or(clock.step_s),
        time_scale: given.time_scale.unwrap_or(clock.time_scale),
    })?;
    run.set_monitor(Pace {
        poll_s: given.poll_s.unwrap_or(pace.poll_s),
        cool_down_s: given.cool_down_s.unwrap_or(pace.cool_down_s),
        max_alerts: given.max_alerts.unwrap_or(pace.max_alerts),
    })?;
    given.set.iter().try_for_each(|(name, &value)| run.set(name, value))?;
    run.start()?;
    if given.paused {
        run.pause();
    }
    let mut session = Session::new(run, lab.notifier.clone());
    for path in scripts {
        session.scripts.attach(compile(lab, &Source::read(path)?)?, session.run.rig_mut())?;
    }
    let result = values(&session.run, "");
    Ok(open.insert(session).report(result))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Step {
    /// Simulated time. The default is one frame. `complete` is false if the run stopped, or 20 s of wall time passed, first.
    seconds: Option<f64>,
}

fn step(lab: &Lab, Step { seconds }: Step) -> Reply {
    if seconds.is_some_and(|seconds| seconds <= 0.0) {
        return Err("seconds must be above 0".into());
    }
    lab.run.with(|session| {
        session.run.pause();
        let (start, end_s) = (Instant::now(), session.run.time_s() + seconds.unwrap_or(session.run.frame_s()));
        let is_complete = loop {
            let is_there = session.run.advance_towards(end_s, 1, |rig, dt_s| session.scripts.update(rig, dt_s))?;
            session.gather();
            if is_there || session.run.state() == State::Stopped || start.elapsed() >= MAX_STEP_TIME {
                break is_there;
            }
        };
        let mut result = values(&session.run, "");
        result["complete"] = is_complete.into();
        Ok(result)
    })
}

fn pause(lab: &Lab, _: Nothing) -> Reply {
    lab.run.with(|session| {
        session.run.pause();
        Ok(json!({}))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Resume {
    /// A new time scale.
    time_scale: Option<f64>,
}

fn resume(lab: &Lab, Resume { time_scale }: Resume) -> Reply {
    lab.run.with(|Session { run, .. }| {
        if let Some(time_scale) = time_scale {
            run.set_clock(Clock { time_scale, ..run.clock() })?;
        }
        run.start()?;
        Ok(json!({}))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Stop {
    /// A new .json or .csv file for the recording.
    export: Option<String>,
}

fn stop(lab: &Lab, Stop { export }: Stop) -> Reply {
    lab.run.with(|Session { run, scripts, .. }| {
        run.stop();
        scripts.detach_all();
        export.map_or(Ok(json!({})), |path| recordings::write(lab, &run.recording(), &path, false))
    })
}

fn status(lab: &Lab, _: Nothing) -> Reply {
    lab.run.with(|Session { run, scripts, .. }| {
        Ok(json!({
            "stepS": run.clock().step_s,
            "timeScale": run.clock().time_scale,
            "scripts": scripts.names().collect::<Vec<_>>(),
            "thresholds": run.thresholds(),
            "alertCount": run.alerts().len(),
        }))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct List {
    /// Only the values whose names start so, such as "battery.".
    #[serde(default)]
    prefix: String,
}

fn list(lab: &Lab, List { prefix }: List) -> Reply {
    lab.run.with(|session| Ok(values(&session.run, &prefix)))
}

fn values(run: &Run, prefix: &str) -> serde_json::Value {
    let prefix = Values::folded(prefix);
    let mut chosen = run.rig().values().filter(|(name, _)| name.starts_with(&prefix));
    let shown: Object = chosen.by_ref().take(MAX_VALUE_COUNT).map(|(name, own)| (name.into(), number(own))).collect();
    match chosen.count() {
        0 => json!({ "values": shown }),
        count => json!({"values": shown, "valuesLeftOut": count}),
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Named {
    name: String,
}

fn get(lab: &Lab, Named { name }: Named) -> Reply {
    lab.run.with(|session| Ok(json!({"value": number(session.run.rig().get(&name)?), "name": name})))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Set {
    name: String,
    value: f64,
}

fn set(lab: &Lab, Set { name, value }: Set) -> Reply {
    lab.run.with(|session| {
        session.run.set(&name, value)?;
        Ok(json!({"name": name, "value": value}))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Watch {
    name: String,
    /// Alert when the value is greater.
    above: Option<f64>,
    /// Alert when the value is less.
    below: Option<f64>,
}

fn watch(lab: &Lab, Watch { name, above, below }: Watch) -> Reply {
    lab.run.with(|Session { run, .. }| {
        if above.is_some() || below.is_some() {
            run.watch(Threshold { value: name.clone(), above, below })?;
        } else if !run.unwatch(&name) {
            return Err(format!("{name:?} is not watched; give above or below to watch it").into());
        }
        Ok(json!({"name": name, "above": above, "below": below}))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Attach {
    /// A file that holds the script.
    path: Option<String>,
    #[schemars(description = source_description())]
    source: Option<String>,
    /// The default is the file's name, or "script". A running script of the same name is replaced.
    name: Option<String>,
}

fn source_description() -> String {
    let functions = script::signatures().collect::<Vec<_>>().join(", ");
    format!("The script itself, in place of a path. It can call println!, realism::MODULE::LAW(…), {functions}.")
}

fn attach(lab: &Lab, Attach { path, source, name }: Attach) -> Reply {
    let mut source = match (path, source) {
        (Some(path), None) => Source::read(&lab.folder.file(&path)?)?,
        (None, Some(text)) => Source { name: "script".into(), text },
        _ => return Err("give either path or source".into()),
    };
    source.name = name.unwrap_or(source.name).chars().take(255).collect();
    let script = compile(lab, &source)?;
    lab.run.with(|Session { run, scripts, .. }| {
        if run.state() == State::Stopped {
            return Err("the run has stopped; start another with start_run".into());
        }
        scripts.attach(script, run.rig_mut())?;
        Ok(json!({ "scripts": scripts.names().collect::<Vec<_>>() }))
    })
}

fn detach(lab: &Lab, Named { name }: Named) -> Reply {
    lab.run.with(|Session { scripts, .. }| {
        let was_running = scripts.detach(&name);
        let names: Vec<_> = scripts.names().collect();
        if was_running {
            Ok(json!({ "scripts": names }))
        } else {
            Err(format!("the scripts that run are {names:?}").into())
        }
    })
}

fn compile(lab: &Lab, source: &Source) -> Reply<Script> {
    Ok(Script::compile(source, Budgets::default(), (lab.host.script_worker)())?)
}
