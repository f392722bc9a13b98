//! From a script's text to its instructions, with the line of each.

use std::collections::BTreeMap;
use std::sync::Arc;

use corbel_laws::catalogue::nearest;
use rune::ast::Spanned;
use rune::compile::{LinkerError, NoopSourceLoader};
use rune::diagnostics::{Diagnostic, FatalDiagnosticKind};
use rune::runtime::debug::DebugArgs;
use rune::{Diagnostics, Options, Source, Sources, Unit, Vm};

use super::bindings;

pub const INIT: &str = "on_init";
pub const UPDATE: &str = "on_update";

/// A fault, before it has the script's name.
pub struct Stop {
    pub line: Option<u32>,
    pub message: String,
}

impl<E: std::error::Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self { line: None, message: error.to_string() }
    }
}

pub struct Program {
    pub vm: Vm,
    /// The line of the instruction at each address, or 0.
    pub lines: Vec<u32>,
    pub has_init: bool,
    pub update_parameter_count: Option<usize>,
}

impl Program {
    pub fn compile(text: &str) -> Result<Self, Stop> {
        let text = with_public_hooks(text);
        let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_at = |offset: usize| breaks.partition_point(|&at| at < offset) as u32 + 1;

        let (context, mut sources) = (bindings::context()?, Sources::new());
        sources.insert(Source::memory(&text)?)?;
        let mut diagnostics = Diagnostics::without_warnings();
        // Given no options it would read the environment, and given no loader `mod name;` would read files.
        let built = rune::prepare(&mut sources)
            .with_context(&context)
            .with_options(&Options::default())
            .with_source_loader(&mut NoopSourceLoader::default())
            .with_diagnostics(&mut diagnostics)
            .build();
        let unit: Unit = built.map_err(|error| {
            let stops = diagnostics.diagnostics().iter().filter_map(|diagnostic| explain(diagnostic, &line_at));
            stops.min_by_key(|stop| stop.line).unwrap_or_else(|| error.into())
        })?;

        let debug = unit.debug_info().ok_or_else(no_hooks)?;
        let mut lines = vec![0; debug.instructions.keys().max().map_or(0, |last| last + 1)];
        debug.instructions.iter().for_each(|(&at, own)| lines[at] = line_at(own.span.start.into_usize()));
        let mut hooks = BTreeMap::new();
        for signature in debug.functions.values() {
            if let (name, DebugArgs::Named(parameters)) = (signature.path.to_string(), &signature.args)
                && name.starts_with("on_")
                && !name.contains("::")
            {
                hooks.insert(name, parameters.len());
            }
        }
        check_hooks(&hooks, &text)?;
        Ok(Self {
            vm: Vm::new(Arc::new(context.runtime()?), Arc::new(unit)),
            lines,
            has_init: hooks.contains_key(INIT),
            update_parameter_count: hooks.get(UPDATE).copied(),
        })
    }
}

/// Rune drops a private function that nothing calls, so a hook without `pub` would silently never run.
fn with_public_hooks(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_private_hook = |line: &str| {
        let name = line.trim_start().strip_prefix("fn ").and_then(|rest| rest.split('(').next());
        name.is_some_and(|name| is_like_a_hook(name.trim()))
    };
    text.split_inclusive('\n').flat_map(|line| [if is_private_hook(line) { "pub " } else { "" }, line]).collect()
}

fn is_like_a_hook(name: &str) -> bool {
    [INIT, UPDATE].iter().any(|hook| strsim::osa_distance(name, hook) <= 1)
}

fn check_hooks(hooks: &BTreeMap<String, usize>, text: &str) -> Result<(), Stop> {
    for (name, count) in hooks {
        let message = match (name.as_str(), count) {
            (INIT, 0) | (UPDATE, 1 | 2) => continue,
            (INIT, _) => format!("{INIT} takes no parameters"),
            (UPDATE, _) => format!("{UPDATE} takes (dt) or (dt, state)"),
            _ if is_like_a_hook(name) => {
                format!("nothing calls {name}; did you mean {}?", nearest(name, [INIT, UPDATE]).unwrap_or(UPDATE))
            }
            _ => continue,
        };
        let line = text.lines().position(|line| line.contains(&format!("fn {name}")));
        return Err(Stop { line: line.map(|index| index as u32 + 1), message });
    }
    if hooks.contains_key(INIT) || hooks.contains_key(UPDATE) {
        return Ok(());
    }
    Err(no_hooks())
}

fn no_hooks() -> Stop {
    Stop { line: None, message: format!("it has neither `pub fn {INIT}()` nor `pub fn {UPDATE}(dt)`") }
}

fn explain(diagnostic: &Diagnostic, line_at: &impl Fn(usize) -> u32) -> Option<Stop> {
    let Diagnostic::Fatal(fatal) = diagnostic else { return None };
    let span = match fatal.kind() {
        FatalDiagnosticKind::CompileError(error) => Some(error.span()),
        FatalDiagnosticKind::LinkError(LinkerError::MissingFunction { spans, .. }) => spans.first().map(|own| own.0),
        _ => None,
    };
    // The kinds of Rune's errors are private, so only their words tell them apart.
    let message = fatal.to_string();
    let missing = message.strip_prefix("Missing item ").or_else(|| message.strip_prefix("No local variable "));
    let advice = if message.contains("loading is not supported") || message.contains("Cannot load modules") {
        Some("a script cannot load files; write the module in place, as `mod name { … }`".into())
    } else {
        missing.and_then(|path| bindings::advice(path.trim_matches('`')))
    };
    let line = span.map(|span| line_at(span.start.into_usize()));
    Some(Stop { line, message: bindings::shortened(&advice.unwrap_or(message)) })
}
