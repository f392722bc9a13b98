//! `corbel law`: any law of the catalogue, worked out or described.

use std::fmt::Write;

use clap::{Arg, ArgMatches, Command};
use corbel_lab::json;
use corbel_laws::catalogue::{self, Error, Kind, Law, MODULES, Module, Value};
use serde_json::json;

use crate::context::{Context, Outcome, UsageError};
use crate::output::{BOLD, DIM, counted};

/// Work out a law of physics, or list the laws
#[derive(clap::Args)]
#[command(
    override_usage = "corbel law [OPTIONS] [MODULE[.FUNCTION] [ARG]...]",
    after_help = "\
Examples:
  corbel law                                          List the modules
  corbel law structures                               List a module's laws
  corbel law structures.euler_critical_load           Describe a law
  corbel law structures.euler_critical_load 200e9 5.2e-7 2 1

Under --json, a result that is not finite is the string \"Infinity\", \"-Infinity\" or \"NaN\"."
)]
pub struct Args {
    /// A module, or one of its laws followed by its arguments, such as 2, -0.5 or 1e-3
    #[arg(value_name = "MODULE[.FUNCTION]")]
    name: Option<String>,
    #[command(flatten)]
    numbers: Numbers,
}

/// As one list that allows hyphens, the numbers would swallow a `--json` after them, and as one that allows negative
/// numbers they would refuse `-1e-3`. So each has a place of its own, and only the last place is a list.
struct Numbers(Vec<String>);

/// More than any law takes, so that a few too many are still counted rightly.
const PLACES: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "rest"];

impl clap::Args for Numbers {
    fn augment_args(command: Command) -> Command {
        let place = |id| Arg::new(id).value_name("ARG").allow_hyphen_values(true).hide(true);
        let [singles @ .., rest] = PLACES;
        command.args(singles.map(place)).arg(place(rest).num_args(1..))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Numbers {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(PLACES.iter().filter_map(|id| matches.get_many::<String>(id)).flatten().cloned().collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|numbers| *self = numbers)
    }
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Outcome> {
    let usage = |error: Error| UsageError(error.to_string());
    let texts = &args.numbers.0;
    if let Some(option) = texts.iter().find(|text| text.starts_with("--")) {
        return Err(UsageError(format!("there is no option {option}; `corbel law --help` lists the options")).into());
    }
    match args.name.as_deref() {
        None => list_modules(context)?,
        Some(name) if texts.is_empty() && !name.contains(['.', ':']) => {
            list_laws(catalogue::module(name).map_err(usage)?, context)?;
        }
        Some(name) if catalogue::module(name).is_ok() => {
            let hint = format!("`corbel law {name}` lists its laws");
            return Err(UsageError(format!("{name} is a module: name a law as {name}.FUNCTION; {hint}")).into());
        }
        Some(path) => {
            let law = catalogue::find(path).map_err(usage)?;
            if texts.is_empty() && !law.parameters.is_empty() {
                describe(law, context)?;
            } else {
                print_result(law, work_out(law, texts).map_err(usage)?, context)?;
            }
        }
    }
    Ok(Outcome::Done)
}

fn work_out(law: &Law, texts: &[String]) -> Result<Value, Error> {
    law.check_count(texts.len())?;
    let read = |(index, text): (usize, &String)| number(text).ok_or_else(|| law.wrong_argument(index, text));
    law.call(&texts.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?)
}

/// Infinity must be spelt out: digits that overflow are a slip.
fn number(text: &str) -> Option<f64> {
    let has_digits = text.contains(|letter: char| letter.is_ascii_digit());
    text.trim().parse().ok().filter(|value: &f64| value.is_finite() || (value.is_infinite() && !has_digits))
}

fn print_result(law: &Law, value: Value, context: &Context) -> anyhow::Result<()> {
    context.report(&json::result(law, value), |out| match law.result_unit {
        unit if unit == "1" || unit.contains("any") => writeln!(out, "{value}"),
        unit => writeln!(out, "{value} {unit}"),
    })
}

fn list_modules(context: &Context) -> anyhow::Result<()> {
    context.report(&json::modules(), |out| {
        for module in MODULES {
            let (count, subject) = (counted(module.laws.len(), "law"), first_sentence(module.doc));
            writeln!(out, "{BOLD}{:<15}{BOLD:#}{count:>8}  {subject}", module.name)?;
        }
        writeln!(out, "\n{DIM}`corbel law MODULE` lists a module's laws.{DIM:#}")
    })
}

fn first_sentence(text: &str) -> &str {
    text.split_inclusive(". ").next().unwrap_or(text).trim_end()
}

fn list_laws(module: &Module, context: &Context) -> anyhow::Result<()> {
    let laws: Vec<_> = module.laws.iter().map(description).collect();
    context.report(&json!({ "module": module.name, "doc": module.doc, "laws": laws }), |out| {
        writeln!(out, "{}\n", module.doc)?;
        for law in module.laws {
            let parameters: Vec<_> = law.parameters.iter().map(ToString::to_string).collect();
            writeln!(out, "{BOLD}{}{BOLD:#}({}) → {}", law.name, parameters.join(", "), law.result())?;
            writeln!(out, "    {DIM}{}{DIM:#}", law.doc)?;
        }
        Ok(())
    })
}

fn describe(law: &Law, context: &Context) -> anyhow::Result<()> {
    context.report(&description(law), |out| {
        writeln!(out, "{BOLD}{}{BOLD:#}\n{}\n", law.path(), law.doc)?;
        for (index, parameter) in law.parameters.iter().enumerate() {
            writeln!(out, "  {}. {parameter}", index + 1)?;
        }
        writeln!(out, "  → {}", law.result())?;
        let module = catalogue::module(law.module).map_or("", |module| module.doc);
        writeln!(out, "\n{DIM}{module}{DIM:#}")
    })
}

fn description(law: &Law) -> serde_json::Value {
    let quantity = |unit: &str, kind: Kind| match kind {
        Kind::Float => json!({ "unit": unit, "kind": "float" }),
        Kind::Integer { least, most } => json!({ "unit": unit, "kind": "integer", "least": least, "most": most }),
        Kind::Bool => json!({ "unit": unit, "kind": "bool" }),
    };
    let parameters = law.parameters.iter().map(|parameter| {
        let mut entry = quantity(parameter.unit, parameter.kind);
        entry["name"] = parameter.name.into();
        entry
    });
    json!({
        "law": law.path(),
        "doc": law.doc,
        "parameters": parameters.collect::<Vec<_>>(),
        "gives": quantity(law.result_unit, law.result_kind),
    })
}
