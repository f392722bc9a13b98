//! The files that a command is given, and those that it writes.

use std::path::Path;

use anyhow::Context as _;

use crate::context::UsageError;
use crate::output::plain;

/// The last part of a path, safe to print.
pub fn name(path: &Path) -> String {
    plain(path.file_name().unwrap_or(path.as_os_str()).display())
}

/// Refuses, before any long work, a file that has no folder to go in or would replace the input.
pub fn check_target(path: &Path, input: &Path) -> Result<(), UsageError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let fault = if same_file::is_same_file(path, input).unwrap_or(false) {
        "it is the input, which is never modified"
    } else if path.is_dir() {
        "it is a folder"
    } else if !folder.is_dir() {
        "its folder does not exist"
    } else {
        return Ok(());
    };
    Err(UsageError(format!("cannot write {}: {fault}", plain(path.display()))))
}

pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", plain(path.display())))
}
