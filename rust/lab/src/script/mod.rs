//! Rune scripts. Each runs in a process of its own, because Rune's budgets do not reach into its standard library: a
//! closure that an iterator calls, or the drop of a deeply nested value, could otherwise hang or abort the whole run.

mod bindings;
mod compile;
mod functions;
mod link;
mod machine;
mod wire;
mod worker;

use std::fmt;
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

pub use self::bindings::signatures;
use self::link::Link;
pub use self::worker::serve;
use crate::run::Rig;

const MAX_SOURCE_BYTES: usize = 256 << 10;
const MAX_SCRIPT_COUNT: usize = 16;

/// What one script may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budgets {
    /// In one call of `on_init` or `on_update`.
    pub instruction_count: u64,
    /// At any one time, with all that it keeps between calls.
    pub memory_mib: u32,
    /// Wall time for one call. It stops what the count of instructions cannot see.
    pub call_s: f64,
}

impl Default for Budgets {
    fn default() -> Self {
        Self { instruction_count: 1_000_000, memory_mib: 32, call_s: 10.0 }
    }
}

/// Why a script was refused or stopped.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub script: String,
    /// Counted from 1. A fault of the whole file has none.
    pub line: Option<u32>,
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "{}, line {line}: {}", self.script, self.message),
            None => write!(out, "{}: {}", self.script, self.message),
        }
    }
}

impl std::error::Error for Fault {}

pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        // Room for UTF-16 and its byte order mark.
        match corbel_formats::read_head(path, 2 * MAX_SOURCE_BYTES + 3) {
            Ok(bytes) => Ok(Self { name, text: corbel_engine::text::decode(&bytes) }),
            Err(error) => Err(Fault { script: path.display().to_string(), line: None, message: error.to_string() }),
        }
    }

    /// Whether a file is a script, by its name or else by its hooks.
    pub fn is_in(path: &Path) -> bool {
        let is_hook = |line: &str| line.trim_start().trim_start_matches("pub ").starts_with("fn on_");
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("rn"))
            || path.is_file() && Self::read(path).is_ok_and(|source| source.text.lines().any(is_hook))
    }

    fn fault(&self, message: String) -> Fault {
        Fault { script: self.name.clone(), line: None, message }
    }
}

/// A script that has compiled, and has not yet touched a run.
pub struct Script(Link);

impl Script {
    /// `worker` must start a program that calls [`serve`].
    pub fn compile(source: &Source, budgets: Budgets, worker: Command) -> Result<Self, Fault> {
        if source.text.len() > MAX_SOURCE_BYTES {
            return Err(source.fault(format!("a script may have at most {} KiB", MAX_SOURCE_BYTES >> 10)));
        }
        Link::start(source, budgets, worker).map(Self)
    }
}

/// The scripts of one run, which are called in the order of their attachment.
#[derive(Default)]
pub struct Scripts {
    running: Vec<Link>,
    faults: Vec<Fault>,
}

impl Scripts {
    /// Calls its `on_init`. It replaces a running script of the same name, unless it fails.
    pub fn attach(&mut self, Script(mut link): Script, rig: &mut Rig) -> Result<(), Fault> {
        let slot = self.running.iter().position(|own| own.name == link.name);
        if slot.is_none() && self.running.len() == MAX_SCRIPT_COUNT {
            return Err(link.fault(None, format!("a run may have at most {MAX_SCRIPT_COUNT} scripts")));
        }
        link.init(rig)?;
        match slot {
            Some(slot) => self.running[slot] = link,
            None => self.running.push(link),
        }
        Ok(())
    }

    pub fn detach(&mut self, name: &str) -> bool {
        self.running.extract_if(.., |link| link.name == name).count() > 0
    }

    pub fn detach_all(&mut self) {
        self.running.clear();
    }

    /// Calls every `on_update`. A script that fails is ended, and the others go on.
    pub fn update(&mut self, rig: &mut Rig, dt_s: f64) {
        self.running.retain_mut(|link| link.update(rig, dt_s).map_err(|fault| self.faults.push(fault)).is_ok());
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.running.iter().map(|link| link.name.as_str())
    }

    /// Whether any script is waiting for the next frame.
    pub fn has_updates(&self) -> bool {
        self.running.iter().any(|link| link.has_update)
    }

    /// Of the scripts that [`Self::update`] has ended since this was last asked.
    pub fn take_faults(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.faults)
    }
}
