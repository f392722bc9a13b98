//! Every law by name, with its units: what scripts, the command line, agents and the manual know of them.
//!
//! The engine calls the plain functions and nothing here, so the linker leaves all of this out of the native library.

mod declare;
mod nearest;

use std::fmt::{self, Display};

pub(crate) use self::declare::{Scalar, laws, scalar};
pub use self::nearest::nearest;
use self::nearest::remoteness;
pub use crate::modules::MODULES;

/// A message quotes no more than this of what it was given.
const MOST_QUOTED_LETTERS: usize = 80;

#[derive(Debug)]
pub struct Module {
    pub name: &'static str,
    pub doc: &'static str,
    pub laws: &'static [Law],
}

/// It displays as its signature, with units.
#[derive(Debug)]
pub struct Law {
    pub module: &'static str,
    pub name: &'static str,
    /// What it gives, its formula and its guards, on one line.
    pub doc: &'static str,
    pub parameters: &'static [Parameter],
    pub result_unit: &'static str,
    pub result_kind: Kind,
    /// Gives nothing for the wrong number of arguments.
    pub(crate) run: fn(&[f64]) -> Option<Value>,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    /// "1" for a pure number, and "any" where the caller chooses.
    pub unit: &'static str,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Float,
    /// Only parameters are of this kind.
    Integer {
        least: i64,
        most: i64,
    },
    /// Only results are of this kind.
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// It may be infinite, or not a number.
    Float(f64),
    Bool(bool),
}

/// A wrong name or argument. It displays as a message for whoever gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

pub fn all() -> impl Iterator<Item = &'static Law> {
    MODULES.iter().flat_map(|module| module.laws)
}

pub fn module(name: &str) -> Result<&'static Module, Error> {
    MODULES.iter().find(|module| module.name == name).ok_or_else(|| unknown("module", name))
}

/// The law called `module.function`, or `module::function`.
pub fn find(path: &str) -> Result<&'static Law, Error> {
    let names = split(path);
    all().find(|law| names == (Some(law.module), law.name)).ok_or_else(|| unknown("law", path))
}

fn split(path: &str) -> (Option<&str>, &str) {
    path.split_once("::").or_else(|| path.split_once('.')).map_or((None, path), |(module, name)| (Some(module), name))
}

fn unknown(what: &str, path: &str) -> Error {
    let (module, name) = split(path);
    let modules = MODULES.iter().filter(|_| module.is_none());
    let modules = modules.map(|own| ((remoteness(name, own.name), (0, 0)), own.name.to_owned()));
    let laws = all().map(|law| {
        let of_module = module.map_or((0, 0), |module| remoteness(module, law.module));
        let (class, slips) = remoteness(name, law.name);
        // A name that is like none is better guessed within its module.
        let class = class + u8::from(class == 2 && of_module.0 > 0);
        (((class, slips), of_module), law.path())
    });
    let meant = modules.chain(laws).min_by_key(|(rank, _)| *rank).map(|(_, path)| path).unwrap_or_default();
    Error(format!("there is no {what} {}; did you mean {meant}?", quoted(path)))
}

pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MOST_QUOTED_LETTERS).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}

impl Law {
    pub fn path(&self) -> String {
        format!("{}.{}", self.module, self.name)
    }

    /// The result's unit, as a signature shows it.
    pub fn result(&self) -> String {
        format!("[{}]", if self.result_kind == Kind::Bool { "true or false" } else { self.result_unit })
    }

    /// Whole numbers are passed as floats too. Only an error allocates.
    pub fn call(&self, arguments: &[f64]) -> Result<Value, Error> {
        self.check_count(arguments.len())?;
        let mut pairs = self.parameters.iter().zip(arguments);
        if let Some(index) = pairs.position(|(parameter, &value)| !parameter.kind.admits(value)) {
            return Err(self.wrong_argument(index, &Value::Float(arguments[index]).to_string()));
        }
        (self.run)(arguments).ok_or_else(|| self.wrong_count(arguments.len()))
    }

    pub fn check_count(&self, count: usize) -> Result<(), Error> {
        if count == self.parameters.len() { Ok(()) } else { Err(self.wrong_count(count)) }
    }

    /// Arguments given by name, in the order that [`Self::call`] takes. Each is a number, or the text of whatever was
    /// given instead. None may be missing, unknown or repeated.
    pub fn arrange<'a>(
        &self,
        named: impl IntoIterator<Item = (&'a str, Result<f64, String>)>,
    ) -> Result<Vec<f64>, Error> {
        let names = || self.parameters.iter().map(|parameter| parameter.name);
        let mut arguments = vec![None; self.parameters.len()];
        for (name, value) in named {
            let Some(index) = names().position(|own| own == name) else {
                let hint = nearest(name, names()).map(|meant| format!("; did you mean {meant}?")).unwrap_or_default();
                return Err(Error(format!("{self} has no parameter {}{hint}", quoted(name))));
            };
            if arguments[index].replace(value.map_err(|found| self.wrong_argument(index, &found))?).is_some() {
                return Err(Error(format!("{}: {name} is given twice", self.path())));
            }
        }
        let missing: Vec<_> = names().zip(&arguments).filter(|pair| pair.1.is_none()).map(|pair| pair.0).collect();
        if !missing.is_empty() {
            return Err(Error(format!("{self} is missing {}", missing.join(", "))));
        }
        Ok(arguments.into_iter().flatten().collect())
    }

    /// For an argument, counted from 0, that is not of its parameter's kind.
    pub fn wrong_argument(&self, index: usize, found: &str) -> Error {
        let Some(Parameter { name, unit, kind }) = self.parameters.get(index) else {
            return self.wrong_count(index + 1);
        };
        let unit = if matches!(*unit, "1" | "any") { String::new() } else { format!(" in {unit}") };
        let (path, place) = (self.path(), index + 1);
        Error(format!("{path}: argument {place}, {name}, must be {kind}{unit}, not {}", quoted(found)))
    }

    fn wrong_count(&self, count: usize) -> Error {
        let expected = self.parameters.len();
        Error(format!("{self} takes {expected} argument{}, not {count}", if expected == 1 { "" } else { "s" }))
    }
}

impl Kind {
    fn admits(self, value: f64) -> bool {
        match self {
            Self::Float => true,
            Self::Integer { least, most } => value.fract() == 0.0 && (least as f64..=most as f64).contains(&value),
            Self::Bool => false,
        }
    }
}

impl Display for Law {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = self.parameters.iter().map(Parameter::to_string).collect();
        write!(out, "{}({})", self.path(), parameters.join(", "))
    }
}

impl Display for Parameter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} [{}]", self.name, if self.kind == Kind::Float { self.unit } else { "integer" })
    }
}

impl Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Float => out.write_str("a number"),
            Self::Integer { least, most } => write!(out, "a whole number from {least} to {most}"),
            Self::Bool => out.write_str("true or false"),
        }
    }
}

/// The fewest digits that read back as the same value. What JSON has no number for is `Infinity`, `-Infinity` or
/// `NaN`, which Rust, Java, JavaScript and Python all parse.
impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bool(value) => write!(out, "{value}"),
            Self::Float(f64::INFINITY) => out.write_str("Infinity"),
            Self::Float(f64::NEG_INFINITY) => out.write_str("-Infinity"),
            Self::Float(value) if value == 0.0 || (1e-4..1e12).contains(&value.abs()) => write!(out, "{}", value + 0.0),
            Self::Float(value) => write!(out, "{value:e}"),
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
