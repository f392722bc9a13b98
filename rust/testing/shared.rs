//! Finds the real builds and worlds, which are not in the repository. Each crate's tests include this file by its path.

use std::io::Write;
use std::path::{Path, PathBuf};

/// A file or folder in `$CORBEL_SHARED`, or else in `shared` beside the repository. Says so if it is absent.
pub fn shared(path: &str) -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let path = std::env::var_os("CORBEL_SHARED").map_or_else(beside, PathBuf::from).join(path);
    // Straight to the stream, since the harness hides what a passing test prints.
    path.canonicalize().inspect_err(|_| _ = writeln!(std::io::stderr(), "skipped: {} is absent", path.display())).ok()
}
