//! What can be wrong with a config file.

use std::fmt;

/// Enough to show the pattern without flooding a chat.
const MAX_SHOWN: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Counted from 1, if the problem has a place.
    pub line: Option<usize>,
    /// The keys that lead to the setting.
    pub path: Vec<String>,
    pub fault: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place: Vec<String> = self
            .line
            .map(|line| format!("line {line}"))
            .into_iter()
            .chain((!self.path.is_empty()).then(|| self.path.join(".")))
            .collect();
        let text = if place.is_empty() { self.fault.clone() } else { format!("{}: {}", place.join(", "), self.fault) };
        // The file's own text is quoted, and must not restyle a chat or forge a line in a log.
        text.chars().try_for_each(|c| {
            if c.is_control() || c == '§' { write!(f, "{}", c.escape_unicode()) } else { write!(f, "{c}") }
        })
    }
}

/// Everything that is wrong with one file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn new(mut problems: Vec<Problem>) -> Self {
        if let Some(left_out @ 1..) = problems.len().checked_sub(MAX_SHOWN) {
            problems.truncate(MAX_SHOWN);
            problems.push(Problem { line: None, path: Vec::new(), fault: format!("and {left_out} more") });
        }
        Self(problems)
    }

    pub fn of_file(line: Option<usize>, fault: impl Into<String>) -> Self {
        Self(vec![Problem { line, path: Vec::new(), fault: fault.into() }])
    }
}

/// The name that was most likely meant, if any is close.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    let scored = names.into_iter().map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    scored.min().filter(|&(distance, _)| distance <= 1 + typed.len() / 4).map(|(_, name)| name)
}
