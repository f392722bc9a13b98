//! What `corbel script` prints. For people the log comes as it is written, and the values follow.

use std::collections::VecDeque;
use std::fmt::{self, Write};

use corbel_lab::run::{Alert, Comparison, LogLine, Run, Series};
use corbel_lab::script::Fault;
use corbel_lab::words::figure;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::context::Outcome;
use crate::output::{self, BOLD, counted, plain};

/// Under `--json`, which keeps the last of them.
const MAX_LOG_LINE_COUNT: usize = 10_000;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    time_s: f64,
    values: Map<String, Value>,
    alerts: Vec<Alert>,
    script_faults: Vec<Fault>,
    log: VecDeque<LogLine>,
    log_left_out: usize,
    comparison: Option<Comparison>,
    #[serde(skip)]
    keeps_log: bool,
}

impl Report {
    pub fn new(keeps_log: bool) -> Self {
        Self { keeps_log, ..Self::default() }
    }

    pub fn note(&mut self, log: Vec<LogLine>, faults: impl IntoIterator<Item = Fault>) -> anyhow::Result<()> {
        for line in log {
            if self.keeps_log {
                self.log.push_back(line);
            } else {
                output::print(&(plain(line) + "\n"))?;
            }
        }
        let excess = self.log.len().saturating_sub(MAX_LOG_LINE_COUNT);
        self.log_left_out += self.log.drain(..excess).count();
        self.script_faults.extend(faults.into_iter().inspect(|fault| output::warn(format_args!("stopped {fault}"))));
        Ok(())
    }

    pub fn finish(&mut self, run: &Run, shown: &[&Series], comparison: Option<Comparison>) {
        self.time_s = run.time_s();
        self.values = shown.iter().map(|series| (series.name.clone(), json!(series.summary()))).collect();
        self.alerts = run.alerts().to_vec();
        self.comparison = comparison;
    }

    pub fn outcome(&self) -> Outcome {
        if self.script_faults.is_empty() { Outcome::Done } else { Outcome::Partial }
    }

    pub fn write(&self, out: &mut String) -> fmt::Result {
        if self.time_s > 0.0 {
            writeln!(
                out,
                "{BOLD}Ran for {} s{BOLD:#}, with {}.",
                figure(self.time_s),
                counted(self.alerts.len(), "alert")
            )?;
        }
        if !self.values.is_empty() {
            const COLUMNS: [&str; 4] = ["first", "last", "min", "max"];
            let width = self.values.keys().map(|name| plain(name).chars().count()).max().unwrap_or(0);
            let mut row = |name: &str, cells: [String; 4]| {
                writeln!(out, "  {name:width$}{}", cells.map(|cell| format!("{cell:>13}")).concat())
            };
            row("", COLUMNS.map(String::from))?;
            for (name, own) in &self.values {
                row(&plain(name), COLUMNS.map(|column| own[column].as_f64().map_or("-".into(), figure)))?;
            }
        }
        self.comparison.iter().try_for_each(|comparison| writeln!(out, "\n{}", comparison.to_string().trim_end()))
    }
}
