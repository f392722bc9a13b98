//! Chooses benchmarks, times them and prints one line for each measurement.

use std::fmt::{self, Display};
use std::time::Instant;

use anyhow::{bail, ensure};
use corbel_lab::timing::Times;
pub use corbel_lab::timing::{hash, time_ms};

use crate::heap;

/// Runs are repeated until they have taken this long, within the counts below.
const PATIENCE_MS: f64 = 1500.0;
const LEAST_RUN_COUNT: usize = 3;
const MOST_RUN_COUNT: usize = 31;

#[derive(Default)]
pub struct Bench {
    words: Vec<String>,
    only_lists: bool,
    chosen_count: usize,
    failed: Vec<String>,
}

pub struct Timing {
    times: Times,
    /// The most that the heap grew by in a run, with its set-up.
    pub peak_bytes: usize,
    /// Of the state that a run left.
    pub hash: u64,
}

impl Bench {
    pub fn from_args(args: impl Iterator<Item = String>) -> anyhow::Result<Self> {
        let mut bench = Self::default();
        for arg in args {
            match arg.as_str() {
                "--list" => bench.only_lists = true,
                _ if arg.starts_with('-') => bail!("usage: scripts/bench [--list] [WORD]..."),
                _ => bench.words.push(arg),
            }
        }
        if !bench.only_lists {
            println!("{} threads; the spread is the middle half of the runs", rayon::current_num_threads());
            println!("{:<40}{:>11}{:>8}{:>6}{:>10}  state", "", "median ms", "spread", "runs", "peak MB");
        }
        Ok(bench)
    }

    /// Runs a benchmark if its name was asked for. One that fails is reported, and the rest go on.
    pub fn case(&mut self, name: &str, run: impl FnOnce() -> anyhow::Result<()>) {
        if !self.words.is_empty() && !self.words.iter().any(|word| name.contains(word)) {
            return;
        }
        self.chosen_count += 1;
        println!("{name}");
        if !self.only_lists
            && let Err(error) = run()
        {
            if error.is::<crate::inputs::Absent>() {
                return note(format_args!("skipped: {error}"));
            }
            note(format_args!("FAILED: {error:#}"));
            self.failed.push(name.to_owned());
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        ensure!(self.chosen_count > 0, "no benchmark has such a name; --list shows them");
        ensure!(self.failed.is_empty(), "failed: {}", self.failed.join(", "));
        Ok(())
    }
}

pub fn note(text: impl Display) {
    println!("    {text}");
}

impl Timing {
    pub fn new(times_ms: Vec<f64>, peak_bytes: usize, hash: u64) -> Self {
        Self { times: Times::new(times_ms), peak_bytes, hash }
    }

    /// Times `work` on fresh states from `prepare`. Every run must leave a state with the same hash.
    pub fn repeat<S>(
        mut prepare: impl FnMut() -> S,
        mut work: impl FnMut(&mut S),
        hash: impl Fn(&S) -> u64,
    ) -> anyhow::Result<Self> {
        let (start, mut times_ms, mut hashes, mut peak_bytes) = (Instant::now(), Vec::new(), Vec::new(), 0);
        loop {
            let peak = heap::watch();
            let mut state = prepare();
            times_ms.push(time_ms(|| work(&mut state)).0);
            peak_bytes = peak_bytes.max(peak());
            hashes.push(hash(&state));
            let patience_ms = if times_ms.len() < LEAST_RUN_COUNT { 6.0 * PATIENCE_MS } else { PATIENCE_MS };
            if times_ms.len() == MOST_RUN_COUNT || start.elapsed().as_secs_f64() * 1e3 > patience_ms {
                ensure!(hashes.iter().all(|&hash| hash == hashes[0]), "runs left different states");
                return Ok(Self::new(times_ms, peak_bytes, hashes[0]));
            }
        }
    }

    /// The time that this share of the runs kept within.
    pub fn quantile_ms(&self, share: f64) -> f64 {
        self.times.quantile_ms(share)
    }

    pub fn median_ms(&self) -> f64 {
        self.times.median_ms()
    }

    pub fn print(self, label: &str) -> Self {
        println!("  {label:<38}{self}");
        self
    }
}

impl Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (median, megabytes) = (self.median_ms(), self.peak_bytes as f64 / 1e6);
        let spread = 100.0 * self.times.spread();
        write!(f, "{median:>11.3}{spread:>7.0}%{:>6}{megabytes:>10.1}  {:08x}", self.times.count(), self.hash >> 32)
    }
}
