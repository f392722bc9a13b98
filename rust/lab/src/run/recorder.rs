//! Keeps a run of any length in bounded memory. When its rows run out, it doubles the time that each stands for.

use super::Series;
use super::values::Values;

const MAX_ROW_COUNT: usize = 2048;
/// Rows × values, at 24 bytes each.
const MAX_READING_COUNT: usize = 1 << 20;
/// As a share of a row's time.
const SLACK: f64 = 1e-6;

/// The values at the end of a stretch of time, and their extremes within it. Those made later are missing at the end.
#[derive(Clone, Default)]
struct Row {
    time_s: f64,
    last: Vec<f64>,
    low: Vec<f64>,
    high: Vec<f64>,
}

impl Row {
    fn absorb(&mut self, earlier: &Row) {
        self.low.iter_mut().zip(&earlier.low).for_each(|(own, &other)| *own = own.min(other));
        self.high.iter_mut().zip(&earlier.high).for_each(|(own, &other)| *own = own.max(other));
    }
}

#[derive(Clone)]
pub struct Recorder {
    rows: Vec<Row>,
    sample_s: f64,
    next_row_s: f64,
    /// The extremes since the last row. These four are by value.
    low: Vec<f64>,
    high: Vec<f64>,
    /// Over time, since the value was made.
    integrals: Vec<f64>,
    births_s: Vec<f64>,
}

impl Recorder {
    pub fn new(sample_s: f64) -> Self {
        let (low, high, integrals, births_s) = Default::default();
        Self { rows: Vec::new(), sample_s, next_row_s: 0.0, low, high, integrals, births_s }
    }

    /// Takes the values at the end of a frame of that length.
    #[inline]
    pub fn record(&mut self, time_s: f64, length_s: f64, numbers: &[f64]) {
        if numbers.len() > self.low.len() {
            self.low.resize(numbers.len(), f64::INFINITY);
            self.high.resize(numbers.len(), f64::NEG_INFINITY);
            self.integrals.resize(numbers.len(), 0.0);
            self.births_s.resize(numbers.len(), time_s - length_s);
        }
        take_in(numbers, length_s, &mut self.low, &mut self.high, &mut self.integrals);
        if time_s >= self.next_row_s {
            self.close_row(time_s, numbers);
            while self.rows.len() > MAX_ROW_COUNT.min(MAX_READING_COUNT / numbers.len().max(1)) {
                self.thin();
            }
            self.next_row_s = (self.period(time_s) + 1.0 - SLACK) * self.sample_s;
        }
    }

    /// How many whole rows' times have passed.
    fn period(&self, time_s: f64) -> f64 {
        (time_s / self.sample_s + 2.0 * SLACK).floor()
    }

    fn close_row(&mut self, time_s: f64, numbers: &[f64]) {
        self.rows.push(Row { time_s, last: numbers.to_vec(), low: self.low.clone(), high: self.high.clone() });
        self.low.fill(f64::INFINITY);
        self.high.fill(f64::NEG_INFINITY);
    }

    /// Keeps the rows that a recorder with twice the interval would have made. The others pass their extremes on.
    fn thin(&mut self) {
        self.sample_s *= 2.0;
        let mut dropped: Option<Row> = None;
        for mut row in std::mem::take(&mut self.rows) {
            dropped.take().inspect(|earlier| row.absorb(earlier));
            match self.rows.last() {
                Some(kept) if self.period(kept.time_s) == self.period(row.time_s) => dropped = Some(row),
                _ => self.rows.push(row),
            }
        }
        if let Some(row) = dropped {
            let mut open =
                Row { low: std::mem::take(&mut self.low), high: std::mem::take(&mut self.high), ..Row::default() };
            open.absorb(&row);
            (self.low, self.high) = (open.low, open.high);
        }
    }

    /// The times and the series, with a last row for the present.
    pub fn read(&self, now_s: f64, values: &Values) -> (Vec<f64>, Vec<Series>) {
        let mut own = self.clone();
        own.next_row_s = f64::INFINITY;
        own.record(now_s, 0.0, &values.numbers);
        let replaced = own.rows.pop_if(|row| row.time_s == now_s);
        own.close_row(now_s, &values.numbers);
        own.rows.last_mut().zip(replaced).into_iter().for_each(|(row, earlier)| row.absorb(&earlier));
        let series = |(slot, name): (usize, &String)| {
            let column =
                |of: fn(&Row) -> &Vec<f64>| own.rows.iter().filter_map(|row| of(row).get(slot).copied()).collect();
            let (samples, age_s): (Vec<f64>, _) = (column(|row| &row.last), now_s - own.births_s[slot]);
            let mean = if age_s > 0.0 { own.integrals[slot] / age_s } else { values.numbers[slot] };
            Series {
                name: name.clone(),
                mean: mean.clamp(f64::MIN, f64::MAX),
                first_row: own.rows.len() - samples.len(),
                samples,
                lows: column(|row| &row.low),
                highs: column(|row| &row.high),
            }
        };
        (own.rows.iter().map(|row| row.time_s).collect(), values.names.iter().enumerate().map(series).collect())
    }
}

/// Plain comparisons on slices that cannot overlap become vector instructions, which `f64::min` does not.
fn take_in(numbers: &[f64], length_s: f64, lows: &mut [f64], highs: &mut [f64], integrals: &mut [f64]) {
    let count = numbers.len();
    let (lows, highs, integrals) = (&mut lows[..count], &mut highs[..count], &mut integrals[..count]);
    for slot in 0..count {
        let number = numbers[slot];
        lows[slot] = if lows[slot] < number { lows[slot] } else { number };
        highs[slot] = if highs[slot] > number { highs[slot] } else { number };
        integrals[slot] += number * length_s;
    }
}
