//! The options of `corbel script`.

use std::path::{Path, PathBuf};

use corbel_engine::load::settle::ModelKind;
use corbel_lab::run::Threshold;
use corbel_lab::script::Budgets;

use crate::context::UsageError;
use crate::output::plain;
use crate::{args, files};

/// Run parts, a scene or a build under one clock, with scripts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corbel script cell.toml --duration 2h --export cell.csv --plot cell.svg
  corbel script hot-cell.toml limiter.rn --compare unlimited.json
  corbel script bridge.nbt breaking-load.rn
  corbel script sums.rn

A TIME is in seconds, or ends in ms, s, min, h, d or y.")]
pub struct Args {
    /// A TOML file of parts, a scene or a schematic, and any Rune scripts
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Add a script, whatever its file is called; may be repeated
    #[arg(long = "script", value_name = "FILE")]
    pub(super) scripts: Vec<PathBuf>,
    /// The simulated time to run for, unless a script stops it [default: the part file's, or 60s]
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub(super) duration: Option<f64>,
    /// The clock's step [default: the part file's, or 1/60 s]
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub(super) step: Option<f64>,
    /// Simulated seconds to one of wall time, which spaces the scripts' calls and the monitor's polls
    #[arg(long, value_name = "FACTOR", value_parser = positive)]
    pub(super) time_scale: Option<f64>,
    /// Write a sim value before the first step; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub(super) set: Vec<(String, f64)>,
    /// Alert when a sim value passes a limit, given as NAME>LIMIT or NAME<LIMIT; may be repeated
    #[arg(long, value_name = "RULE", value_parser = rule)]
    watch: Vec<Threshold>,

    /// The load model: classic or elastic [default: that of the settings]
    #[arg(long, help_heading = "Structures")]
    pub(super) model: Option<ModelKind>,
    /// The layer of a schematic that rests on the ground
    #[arg(long, value_name = "Y", value_parser = args::coordinate, allow_hyphen_values = true, help_heading = "Structures")]
    pub(super) ground: Option<i32>,
    /// First give the structure the anchors and reinforcement that it needs
    #[arg(long, help_heading = "Structures")]
    pub(super) adopt: bool,

    /// Write the recording to a .json or .csv file; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub(super) export: Vec<PathBuf>,
    /// Draw the values against time in an .svg file
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub(super) plot: Option<PathBuf>,
    /// Compare with a run that was exported as JSON, in the plot too
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub(super) compare: Option<PathBuf>,
    /// The sim values to report and plot [default: report all, plot the main ones]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', help_heading = "Results")]
    pub(super) values: Vec<String>,

    /// Instructions in one call
    #[arg(long, value_name = "N", default_value_t = Budgets::default().instruction_count, help_heading = BUDGETS)]
    max_instructions: u64,
    /// Memory at any one time
    #[arg(long, value_name = "MIB", default_value_t = Budgets::default().memory_mib, help_heading = BUDGETS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=4096))]
    max_memory: u32,
    /// Wall time for one call
    #[arg(long, value_name = "TIME", default_value_t = Budgets::default().call_s, help_heading = BUDGETS)]
    #[arg(value_parser = time)]
    max_call_time: f64,
}

const BUDGETS: &str = "Each script's budgets";

impl Args {
    pub(super) fn budgets(&self) -> Budgets {
        Budgets { instruction_count: self.max_instructions, memory_mib: self.max_memory, call_s: self.max_call_time }
    }

    /// One for each value, which may have been given both limits.
    pub(super) fn thresholds(&self) -> Vec<Threshold> {
        let mut merged: Vec<Threshold> = Vec::new();
        for rule in &self.watch {
            match merged.iter_mut().find(|own| own.value == rule.value) {
                Some(own) => (own.above, own.below) = (rule.above.or(own.above), rule.below.or(own.below)),
                None => merged.push(rule.clone()),
            }
        }
        merged
    }

    /// Before the run, so that a long one is not lost to a slip.
    pub(super) fn check_paths(&self) -> anyhow::Result<()> {
        let exports = self.export.iter().map(|path| (path, &["json", "csv"][..]));
        for (path, endings) in exports.chain(self.plot.iter().map(|path| (path, &["svg"][..]))) {
            if !endings.iter().any(|ending| has_ending(path, ending)) {
                return Err(
                    UsageError(format!("{} must end in .{}", plain(path.display()), endings.join(" or ."))).into()
                );
            }
            let mut inputs = self.files.iter().chain(&self.scripts).chain(&self.compare);
            inputs.try_for_each(|input| files::check_target(path, input))?;
        }
        Ok(())
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn number(text: &str) -> Result<f64, String> {
    text.trim().parse().ok().filter(|own: &f64| own.is_finite()).ok_or_else(|| format!("{text:?} is not a number"))
}

fn positive(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|&own| own > 0.0).ok_or_else(|| "it must be above 0".into())
}

fn time(text: &str) -> Result<f64, String> {
    const DAY_S: f64 = 86_400.0;
    let digits = text.trim().trim_end_matches(char::is_alphabetic);
    let unit_s = match text.trim()[digits.len()..].to_lowercase().as_str() {
        "ms" => 1e-3,
        "" | "s" => 1.0,
        "min" => 60.0,
        "h" => 3600.0,
        "d" => DAY_S,
        "y" => 365.0 * DAY_S,
        _ => return Err("expected a number of seconds, or one that ends in ms, s, min, h, d or y".into()),
    };
    Some(positive(digits)? * unit_s).filter(|own| own.is_finite()).ok_or_else(|| "it is too long".into())
}

fn setting(text: &str) -> Result<(String, f64), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name and a value, such as battery.mode=1")?;
    Ok((name.trim().to_owned(), number(value)?))
}

fn rule(text: &str) -> Result<Threshold, String> {
    let (name, limit) = text.split_once(['<', '>']).ok_or("expected a rule such as 'battery.soc<0.2', in quotes")?;
    let (limit, is_above) = (Some(number(limit)?), text[name.len()..].starts_with('>'));
    let (above, below) = if is_above { (limit, None) } else { (None, limit) };
    Ok(Threshold { value: name.trim().to_owned(), above, below })
}
