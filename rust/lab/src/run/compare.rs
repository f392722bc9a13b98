//! One run beside another.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Recording, Series, Summary};
use crate::words::figure;

/// Each pair holds the first run's figure and then the second's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub durations_s: [f64; 2],
    pub alert_counts: [usize; 2],
    /// Those that both runs have.
    pub values: Vec<Difference>,
    pub only_in_first: Vec<String>,
    pub only_in_second: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Difference {
    pub name: String,
    pub first: Summary,
    pub second: Summary,
    /// The second less the first, where they are furthest apart within the time that both cover.
    pub greatest_gap: f64,
    pub greatest_gap_time_s: f64,
}

struct Curve<'a> {
    times_s: &'a [f64],
    samples: &'a [f64],
}

impl<'a> Curve<'a> {
    fn new(recording: &'a Recording, series: &'a Series) -> Self {
        Self { times_s: &recording.times_s[series.first_row..], samples: &series.samples }
    }

    /// On the straight line between two samples.
    fn at(&self, time_s: f64) -> Option<f64> {
        let after = self.times_s.partition_point(|&own| own < time_s);
        let (&end_s, end) = (self.times_s.get(after)?, self.samples[after]);
        if end_s == time_s {
            return Some(end);
        }
        let (start_s, start) = (self.times_s[after.checked_sub(1)?], self.samples[after - 1]);
        Some(start + (end - start) * (time_s - start_s) / (end_s - start_s))
    }

    fn spacing_s(&self) -> f64 {
        (self.times_s[self.times_s.len() - 1] - self.times_s[0]) / self.times_s.len() as f64
    }
}

impl Recording {
    pub fn compare(&self, other: &Recording) -> Comparison {
        let mut unmatched: BTreeMap<&str, &Series> = other.values.iter().map(|own| (own.name.as_str(), own)).collect();
        let (mut values, mut only_in_first) = (Vec::new(), Vec::new());
        for first in &self.values {
            let Some(second) = unmatched.remove(first.name.as_str()) else {
                only_in_first.push(first.name.clone());
                continue;
            };
            let (a, b) = (Curve::new(self, first), Curve::new(other, second));
            // Between the rows of the coarser recording nothing is known of it, so a gap there would be made up.
            let times_s = if a.spacing_s() >= b.spacing_s() { a.times_s } else { b.times_s };
            let gaps = times_s.iter().filter_map(|&time_s| Some((b.at(time_s)? - a.at(time_s)?, time_s)));
            let (greatest_gap, greatest_gap_time_s) =
                gaps.fold((0.0_f64, 0.0), |best, gap| if gap.0.abs() > best.0.abs() { gap } else { best });
            let (name, first, second) = (first.name.clone(), first.summary(), second.summary());
            values.push(Difference { name, first, second, greatest_gap, greatest_gap_time_s });
        }
        Comparison {
            durations_s: [self.duration_s(), other.duration_s()],
            alert_counts: [self.alerts.len(), other.alerts.len()],
            values,
            only_in_first,
            only_in_second: unmatched.into_keys().map(str::to_owned).collect(),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ([first_s, second_s], [first_count, second_count]) = (self.durations_s.map(figure), self.alert_counts);
        writeln!(f, "This run | the other: {first_s} | {second_s} s long, {first_count} | {second_count} alerts.")?;
        let mut rows = vec![["Value", "Last", "Least", "Most", "Other − this, at most"].map(str::to_owned)];
        for Difference { name, first, second, greatest_gap, greatest_gap_time_s } in &self.values {
            let [own, others] = [first, second].map(|summary| [summary.last, summary.min, summary.max]);
            if own != others || *greatest_gap != 0.0 {
                let [last, min, max] = [0, 1, 2].map(|i| format!("{} | {}", figure(own[i]), figure(others[i])));
                let gap = format!("{} at {} s", figure(*greatest_gap), figure(*greatest_gap_time_s));
                rows.push([name.clone(), last, min, max, if *greatest_gap == 0.0 { "0".into() } else { gap }]);
            }
        }
        let widths = [0, 1, 2, 3, 4].map(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
        for row in rows.iter().filter(|_| rows.len() > 1) {
            let cells: Vec<String> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
            writeln!(f, "{}", cells.join("  ").trim_end())?;
        }
        writeln!(
            f,
            "Values that are the same in both: {} of {}.",
            self.values.len() + 1 - rows.len(),
            self.values.len()
        )?;
        for (which, names) in [("this run", &self.only_in_first), ("the other", &self.only_in_second)] {
            if !names.is_empty() {
                writeln!(f, "Only in {which}: {}", names.join(", "))?;
            }
        }
        Ok(())
    }
}
