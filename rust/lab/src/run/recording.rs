//! What a run leaves behind, as a file and in figures.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::load::read_file;
use super::values::{Values, unknown};
use super::{Alert, Clock, Error, Threshold};

const MAX_FILE_BYTES: usize = 128 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    pub(super) format: String,
    pub(super) version: u32,
    /// Of the files that were run.
    pub name: String,
    /// As it was at the end.
    pub clock: Clock,
    pub thresholds: Vec<Threshold>,
    pub alerts: Vec<Alert>,
    /// Of each row, rising. There is at least one.
    pub(super) times_s: Vec<f64>,
    pub(super) values: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Series {
    pub name: String,
    /// Over time, from every frame.
    pub mean: f64,
    /// The lists begin at this row, which is later than 0 for a value that was made during the run.
    pub first_row: usize,
    pub samples: Vec<f64>,
    /// The extremes of all frames since the row before.
    pub lows: Vec<f64>,
    pub highs: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub first: f64,
    pub last: f64,
    pub min: f64,
    pub max: f64,
    pub mean: f64,
}

impl Series {
    pub fn summary(&self) -> Summary {
        Summary {
            first: self.samples[0],
            last: self.samples[self.samples.len() - 1],
            min: self.lows.iter().copied().fold(f64::INFINITY, f64::min),
            max: self.highs.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            mean: self.mean,
        }
    }
}

impl Recording {
    pub(super) const FORMAT: &str = "corbel-run";
    pub(super) const VERSION: u32 = 1;

    pub fn times_s(&self) -> &[f64] {
        &self.times_s
    }

    pub fn duration_s(&self) -> f64 {
        self.times_s[self.times_s.len() - 1]
    }

    pub fn values(&self) -> &[Series] {
        &self.values
    }

    pub fn find(&self, name: &str) -> Result<&Series, Error> {
        let lower = Values::folded(name);
        let found = self.values.iter().find(|series| series.name == lower);
        found.ok_or_else(|| unknown(name, self.values.iter().map(|series| series.name.as_str())))
    }

    /// Each sample, after its time.
    pub fn series(&self, name: &str) -> Result<Vec<(f64, f64)>, Error> {
        let series = self.find(name)?;
        Ok(self.times_s[series.first_row..].iter().copied().zip(series.samples.iter().copied()).collect())
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a recording is plain data") + "\n"
    }

    /// A column for the time and one for each value's samples. No name or number needs quotes.
    pub fn to_csv(&self) -> String {
        let names = self.values.iter().map(|series| series.name.as_str());
        let mut text = std::iter::once("time_s").chain(names).collect::<Vec<_>>().join(",") + "\n";
        for (row, time_s) in self.times_s.iter().enumerate() {
            text += &format!("{time_s:?}");
            for series in &self.values {
                text.push(',');
                text.extend(row.checked_sub(series.first_row).map(|own| format!("{:?}", series.samples[own])));
            }
            text.push('\n');
        }
        text
    }

    /// The text for a file of that name: JSON or CSV, by its extension.
    pub fn export(&self, path: &Path) -> Result<String, Error> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "json" => Ok(self.to_json()),
            "csv" => Ok(self.to_csv()),
            _ => Err(Error::new("the name of a recording must end in .json or .csv").in_file(path)),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        read_file(path, MAX_FILE_BYTES).and_then(|bytes| Self::parse(&bytes)).map_err(|fault| fault.in_file(path))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Head {
            format: String,
            version: u32,
        }
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::new(format!("a recording may be at most {} MB", MAX_FILE_BYTES >> 20)));
        }
        let text = corbel_engine::text::decode(bytes);
        let damaged = |fault: &dyn std::fmt::Display| Error::new(format!("the recording is damaged: {fault}"));
        match serde_json::from_str::<Head>(&text) {
            Ok(Head { format, version }) if format == Self::FORMAT && version != Self::VERSION => Err(Error::new(
                format!("the recording has version {version}, and this program reads {}", Self::VERSION),
            )),
            Ok(Head { format, .. }) if format == Self::FORMAT => {
                let recording: Self = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
                recording.fault().map_or(Ok(recording), |fault| Err(damaged(&fault)))
            }
            Err(error) if text.contains(Self::FORMAT) => Err(damaged(&error)),
            _ => Err(Error::new("this is not the recording of a run, as it is exported in JSON")),
        }
    }

    fn fault(&self) -> Option<String> {
        if self.times_s.first().is_none_or(|&first| first < 0.0) || !self.times_s.is_sorted_by(|a, b| a < b) {
            return Some("its times do not rise from 0".into());
        }
        self.values.iter().find_map(|Series { name, first_row, samples, lows, highs, .. }| {
            let count = self.times_s.len().saturating_sub(*first_row);
            let is_whole = count > 0 && [samples, lows, highs].iter().all(|list| list.len() == count);
            let fault = Values::checked(name).err().map(|fault| fault.to_string());
            fault.or_else(|| (!is_whole).then(|| format!("{name} does not have one sample for each time")))
        })
    }
}
