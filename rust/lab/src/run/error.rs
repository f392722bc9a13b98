//! Why a run refuses something.

use std::fmt::Display;
use std::path::Path;

/// Says what is wrong and where, for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    text: String,
    /// The files are sound, and the options do not fit them.
    pub is_misuse: bool,
}

impl Error {
    pub(super) fn new(fault: impl Display) -> Self {
        Self { text: fault.to_string(), is_misuse: false }
    }

    pub(super) fn misuse(fault: impl Display) -> Self {
        Self { is_misuse: true, ..Self::new(fault) }
    }

    /// Names the file on each line of the fault.
    pub(super) fn in_file(self, path: &Path) -> Self {
        let name = path.display().to_string().replace(char::is_control, "?");
        Self { text: self.text.lines().map(|line| format!("{name}: {line}")).collect::<Vec<_>>().join("\n"), ..self }
    }
}
