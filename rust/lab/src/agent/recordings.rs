//! The tools that read a run's recording.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Lab, Reply, Tool};
use crate::json::number;
use crate::run::Recording;

const MAX_POINT_COUNT: usize = 500;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("get_trend", trend, "Gives a sim value's recent course, and how fast it is changing.").read_only(),
        Tool::new("export_recording", export, "Writes the run's recording so far, as JSON or CSV."),
        Tool::new("plot_recording", plot, "Draws the run's values against time, in an SVG file."),
        Tool::new("compare_runs", compare, "Compares the run, or a recording, with an exported one.").read_only(),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Trend {
    name: String,
    /// Only the last so many simulated seconds. The default is the whole run.
    window_s: Option<f64>,
    /// How many rows of time and value to give, from 2 to 500. The default is 20.
    points: Option<usize>,
}

fn trend(lab: &Lab, Trend { name, window_s, points }: Trend) -> Reply {
    let count = points.unwrap_or(20);
    if !(2..=MAX_POINT_COUNT).contains(&count) || window_s.is_some_and(|window_s| window_s <= 0.0) {
        return Err(format!("points must be from 2 to {MAX_POINT_COUNT}, and windowS above 0").into());
    }
    lab.run.with(|session| {
        let series = session.run.recording().series(&name)?;
        let from_s = session.run.time_s() - window_s.unwrap_or(f64::INFINITY);
        // A window shorter than the recording's interval still spans two samples.
        let rows = &series[series.partition_point(|row| row.0 < from_s).min(series.len().saturating_sub(2))..];
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            return Err("nothing has been recorded yet".into());
        };
        let count = count.min(rows.len());
        let shown = (0..count).map(|index| rows[index * (rows.len() - 1) / (count - 1).max(1)]);
        Ok(json!({
            "name": name,
            "first": number(first.1),
            "last": number(last.1),
            "min": number(rows.iter().map(|row| row.1).fold(f64::INFINITY, f64::min)),
            "max": number(rows.iter().map(|row| row.1).fold(f64::NEG_INFINITY, f64::max)),
            "changePerS": (last.0 > first.0).then(|| number((last.1 - first.1) / (last.0 - first.0))),
            "points": shown.map(|(time_s, value)| json!([time_s, number(value)])).collect::<Value>(),
        }))
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Export {
    /// It must end in .json or .csv.
    path: String,
    /// Replace a file of that name.
    #[serde(default)]
    overwrite: bool,
}

fn export(lab: &Lab, Export { path, overwrite }: Export) -> Reply {
    lab.run.with(|session| write(lab, &session.run.recording(), &path, overwrite))
}

pub fn write(lab: &Lab, recording: &Recording, path: &str, overwrites: bool) -> Reply {
    save(lab, path, &recording.export(Path::new(path))?, overwrites)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Plot {
    /// It must end in .svg.
    path: String,
    /// The sim values to draw. The default is the main ones.
    #[serde(default)]
    names: Vec<String>,
    /// An exported JSON recording to draw beside the run.
    other: Option<String>,
    /// Replace a file of that name.
    #[serde(default)]
    overwrite: bool,
}

fn plot(lab: &Lab, Plot { path, names, other, overwrite }: Plot) -> Reply {
    if !Path::new(&path).extension().is_some_and(|end| end.eq_ignore_ascii_case("svg")) {
        return Err(format!("{path:?} must end in .svg").into());
    }
    let other = other.map(|path| read(lab, &path)).transpose()?;
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    lab.run.with(|session| save(lab, &path, &session.run.recording().plot(&names, other.as_ref())?, overwrite))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Compare {
    /// An exported JSON recording.
    other: String,
    /// Another, to stand in for the open run.
    recording: Option<String>,
}

fn compare(lab: &Lab, Compare { other, recording }: Compare) -> Reply {
    let other = read(lab, &other)?;
    let comparison = |own: Recording| json!({ "comparison": own.compare(&other) });
    match recording {
        Some(path) => Ok(comparison(read(lab, &path)?)),
        None => lab.run.with(|session| Ok(comparison(session.run.recording()))),
    }
}

fn read(lab: &Lab, path: &str) -> Reply<Recording> {
    Ok(Recording::read(&lab.folder.file(path)?)?)
}

fn save(lab: &Lab, path: &str, text: &str, overwrites: bool) -> Reply {
    Ok(json!({"path": lab.folder.write(path, text, overwrites)?, "bytes": text.len()}))
}
