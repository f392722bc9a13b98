//! `check_build` and `survey_world`. Each runs the command of that name in a process of its own, which can be ended when
//! it takes too long.

use std::io::Read;
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Lab, Reply, Tool};

const TIME_LIMIT: Duration = Duration::from_secs(300);
const MAX_OUTPUT_BYTES: u64 = 16 << 20;
const MAX_EDIT_COUNT: usize = 256;
const MAX_LIST_LENGTH: usize = 200;

pub fn tools() -> Vec<Tool> {
    let tools = [
        Tool::new("check_build", check, "Says whether a schematic stands, where it is weakest, and how to mend it."),
        Tool::new("survey_world", survey, "Counts a saved world's blocks, and says what digging would bring down."),
    ];
    tools.map(Tool::read_only).into()
}

/// The one command that is running.
#[derive(Default)]
pub struct Jobs {
    turn: Mutex<()>,
    process: Mutex<Option<Child>>,
}

impl Jobs {
    pub fn end(&self) {
        if let Some(mut process) = self.process().take() {
            // Either fails only if the process has gone already.
            let _ = process.kill();
            let _ = process.wait();
        }
    }

    fn process(&self) -> MutexGuard<'_, Option<Child>> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self) -> Reply<ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < TIME_LIMIT {
            if let Some(status) = self.process().as_mut().ok_or("the server is closing")?.try_wait()? {
                return Ok(status);
            }
            thread::sleep(Duration::from_millis(5));
        }
        Err(format!("it took longer than {} s; the `corbel` program has no such limit", TIME_LIMIT.as_secs()).into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Check {
    /// A Litematica, Sponge, MCEdit or vanilla structure file.
    path: String,
    /// classic or elastic.
    model: Option<String>,
    /// The layer that rests on the ground. The default is the widest of the lowest four.
    ground: Option<i32>,
    /// First give the build the anchors and reinforcement that it needs.
    #[serde(default)]
    adopt: bool,
    /// Blocks to take out, each "x,y,z" or a box "x,y,z:x,y,z", counted from the lowest corner.
    #[serde(default, rename = "break")]
    breaks: Vec<String>,
    /// A layer to take out.
    cut_layer: Option<i32>,
    /// Blocks to put in, such as "4,0,2:4,5,2=oak_log".
    #[serde(default)]
    place: Vec<String>,
    /// Strengths to multiply, such as "4,8,1=2".
    #[serde(default)]
    reinforce: Vec<String>,
    /// Charges to set off, such as "4,8,1" or, with a power, "4,8,1=6".
    #[serde(default)]
    blast: Vec<String>,
}

fn check(lab: &Lab, given: Check) -> Reply {
    let options = named("model", given.model)
        .chain(named("ground", given.ground))
        .chain(given.adopt.then(|| "--adopt".into()))
        .chain(named("break", given.breaks))
        .chain(named("cut-layer", given.cut_layer))
        .chain(named("place", given.place))
        .chain(named("reinforce", given.reinforce))
        .chain(named("blast", given.blast));
    run(lab, "check", &lab.folder.file(&given.path)?, options.collect())
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Survey {
    /// A save, one dimension's folder, a region folder or a region file.
    path: String,
    /// The default is the overworld.
    dimension: Option<String>,
    /// Boxes to dig out together, in a copy in memory, each "x,y,z:x,y,z".
    #[serde(default)]
    dig: Vec<String>,
    /// How many single blocks to mine out of cave walls, each in a fresh copy.
    mine: Option<u32>,
    /// Chooses the blocks to mine.
    seed: Option<i64>,
    /// Use the strict rule for cave-ins.
    #[serde(default)]
    strict: bool,
}

fn survey(lab: &Lab, given: Survey) -> Reply {
    let options = named("dimension", given.dimension)
        .chain(named("dig", given.dig))
        .chain(named("mine", given.mine))
        .chain(named("seed", given.seed))
        .chain(given.strict.then(|| "--strict".into()));
    run(lab, "survey", &lab.folder.world(&given.path)?, options.collect())
}

/// Joined to its option, a value cannot be taken for another option.
fn named(option: &str, values: impl IntoIterator<Item = impl ToString>) -> impl Iterator<Item = String> {
    values.into_iter().map(move |value| format!("--{option}={}", value.to_string()))
}

fn run(lab: &Lab, command: &str, input: &Path, options: Vec<String>) -> Reply {
    if options.len() > MAX_EDIT_COUNT {
        return Err(format!("at most {MAX_EDIT_COUNT} edits can be made at once; a box counts as one").into());
    }
    let _turn = lab.builds.turn.lock().unwrap_or_else(PoisonError::into_inner);
    let mut corbel = (lab.host.corbel)();
    corbel.args([command, "--json"]).args(options).arg("--").arg(input);
    let mut process = corbel.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (out, err) = (process.stdout.take().expect("it is piped"), process.stderr.take().expect("it is piped"));
    *lab.builds.process() = Some(process);
    let (out, err) = (thread::spawn(|| text(out)), thread::spawn(|| text(err)));
    let status = lab.builds.wait();
    lab.builds.end();
    let (status, out, err) = (status?, out.join().unwrap_or_default(), err.join().unwrap_or_default());
    if !matches!(status.code(), Some(0 | 3)) {
        let reason = err.split("\n\n").next().unwrap_or_default().trim().trim_start_matches("error: ");
        return Err(if reason.is_empty() { format!("{command} ended with {status}") } else { reason.into() }.into());
    }
    let mut report: Value = serde_json::from_str(&out)?;
    let mut warnings: Vec<String> = err.lines().map(|line| line.trim_start_matches("warning: ").into()).collect();
    shorten("", &mut report, &mut warnings);
    report["partial"] = (!status.success()).into();
    report["warnings"] = warnings.into();
    Ok(report)
}

fn text(from: impl Read) -> String {
    let mut bytes = Vec::new();
    // What was read before an error is all that there is to show.
    let _ = from.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

fn shorten(name: &str, value: &mut Value, warnings: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| shorten(name, value, warnings)),
        Value::Array(rows) if rows.len() > MAX_LIST_LENGTH => {
            warnings.push(format!("{name} shows {MAX_LIST_LENGTH} of its {} rows", rows.len()));
            rows.truncate(MAX_LIST_LENGTH);
        }
        _ => {}
    }
}
