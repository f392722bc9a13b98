//! Runs the program.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// What a run that succeeded printed under `--json`.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// The program, started outside the checkout as an installed copy would be.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_corbel"));
    command.current_dir(std::env::temp_dir()).env_remove("CLICOLOR_FORCE");
    command
}

pub fn corbel(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    let output = command().args(args).output().unwrap();
    Run {
        status: output.status.code().expect("the program was killed by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs `corbel COMMAND FILE OPTIONS`, the options being split at spaces.
pub fn corbel_on(command: &str, file: impl AsRef<Path>, options: &str) -> Run {
    corbel([command.as_ref(), file.as_ref().as_os_str()].into_iter().chain(options.split_whitespace().map(OsStr::new)))
}
