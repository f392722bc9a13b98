//! A recording as an SVG picture: a panel for each value, over one axis of time.

use std::fmt::{self, Write};

use super::{Error, Recording, Series};
use crate::words::figure;

const MAX_PANEL_COUNT: usize = 12;
const MAIN_VALUES: [&str; 10] = [
    "battery.voltage",
    "battery.current",
    "battery.soc",
    "battery.temperature_c",
    "battery.capacity_retention",
    "structure.peak_ratio",
    "structure.load_kn",
    "structure.blocks_fallen",
    "wind.speed",
    "wind.tornado_speed",
];
const COLOURS: [&str; 2] = ["#0072b2", "#e69f00"];
const ALERT_COLOUR: &str = "#c1272d";
const WIDTH: f64 = 900.0;
const LEFT: f64 = 84.0;
const RIGHT: f64 = WIDTH - 28.0;
const HEADING_HEIGHT: f64 = 44.0;
const PANEL_HEIGHT: f64 = 110.0;
/// Above each panel, for its name.
const GAP: f64 = 34.0;
const TIME_UNITS: [(f64, &str); 4] = [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (1.0, "seconds")];

/// Maps a range of numbers to one of pixels.
struct Axis {
    numbers: [f64; 2],
    pixels: [f64; 2],
}

impl Axis {
    fn at(&self, number: f64) -> f64 {
        let Self { numbers: [low, high], pixels: [from, to] } = *self;
        from + (to - from) * ((number - low) / (high - low))
    }

    /// About that many round numbers.
    fn ticks(&self, count: u32) -> impl Iterator<Item = f64> {
        let [low, high] = self.numbers;
        let rough = (high - low) / f64::from(count);
        let decade = libm::exp10(libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0].map(|m| m * decade).into_iter().find(|&step| step >= rough).unwrap_or(10.0 * decade);
        let first = (low / step).ceil();
        (0..=count).map(move |i| (first + f64::from(i)) * step).take_while(move |&tick| tick <= high + 1e-9 * step)
    }
}

fn escaped(text: &str) -> String {
    let short: String =
        text.chars().take(48).filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    short.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Recording {
    /// Without names, the main values are drawn. Another run is drawn over this one in a second colour.
    pub fn plot(&self, names: &[&str], other: Option<&Recording>) -> Result<String, Error> {
        let found: Result<Vec<_>, _> = names.iter().map(|name| self.find(name)).collect();
        let panels = if names.is_empty() { self.main_values(other) } else { found? };
        if panels.is_empty() {
            return Err(Error::new("the run has no sim value to plot"));
        } else if panels.len() > MAX_PANEL_COUNT {
            return Err(Error::new(format!("a plot shows at most {MAX_PANEL_COUNT} values")));
        }
        let runs: Vec<&Recording> = std::iter::once(self).chain(other).collect();
        let mut svg = String::new();
        draw(&mut svg, &runs, &panels).expect("a string takes any text");
        Ok(svg)
    }

    /// The models' headline values, the temperatures of several parts and the user's own: those that change, if any do.
    fn main_values(&self, other: Option<&Recording>) -> Vec<&Series> {
        let is_thermometer = |name: &str| name.starts_with("part.") && name.ends_with(".temperature_c");
        let thermometer_count = self.values.iter().filter(|series| is_thermometer(&series.name)).count();
        let shows_parts = thermometer_count > 1 || self.find("battery.temperature_c").is_err();
        let is_main = |name: &str| match name.split_once('.') {
            Some(("battery" | "structure" | "wind", _)) => MAIN_VALUES.contains(&name),
            Some(("part", _)) => shows_parts && is_thermometer(name),
            _ => true,
        };
        let main = || self.values.iter().filter(|series| is_main(&series.name));
        let changes = |series: &&Series| {
            let (own, others) =
                (series.summary(), other.and_then(|run| run.find(&series.name).ok()).map(Series::summary));
            own.min < own.max || others.is_some_and(|others| (others.min, others.max) != (own.min, own.max))
        };
        let has_change = main().any(|series| changes(&series));
        main().filter(|series| !has_change || changes(series)).take(MAX_PANEL_COUNT).collect()
    }
}

fn draw(svg: &mut String, runs: &[&Recording], panels: &[&Series]) -> fmt::Result {
    let bottom = HEADING_HEIGHT + panels.len() as f64 * (GAP + PANEL_HEIGHT);
    let height = bottom + 52.0;
    writeln!(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' viewBox='0 0 {WIDTH} {height}' \
         font-family='sans-serif' font-size='12' fill='#333'>\n<rect width='{WIDTH}' height='{height}' fill='white'/>"
    )?;
    for ((run, colour), x) in runs.iter().zip(COLOURS).zip([LEFT, 0.5 * (LEFT + RIGHT)]) {
        writeln!(svg, "<rect x='{x}' y='23' width='18' height='4' fill='{colour}'/>")?;
        let mark = if x > LEFT && run.name == runs[0].name { ", the other run" } else { "" };
        writeln!(svg, "<text x='{}' y='30' font-size='15'>{}{mark}</text>", x + 26.0, escaped(&run.name))?;
    }
    let duration_s = runs.iter().map(|run| run.duration_s()).fold(1e-6, f64::max);
    let (unit_s, unit) = TIME_UNITS.into_iter().find(|unit| duration_s >= 3.0 * unit.0).unwrap_or(TIME_UNITS[3]);
    let in_units = Axis { numbers: [0.0, duration_s / unit_s], pixels: [LEFT, RIGHT] };
    for (index, series) in panels.iter().enumerate() {
        let top = HEADING_HEIGHT + GAP + index as f64 * (GAP + PANEL_HEIGHT);
        for x in in_units.ticks(10).map(|tick| in_units.at(tick)) {
            writeln!(svg, "<path d='M{x:.1} {top}v{PANEL_HEIGHT}' stroke='#eee'/>")?;
        }
        draw_panel(svg, runs, &series.name, &Axis { numbers: [0.0, duration_s], ..in_units }, top)?;
    }
    for tick in in_units.ticks(10) {
        let (x, y) = (in_units.at(tick), bottom + 18.0);
        writeln!(svg, "<text x='{x:.1}' y='{y}' text-anchor='middle'>{}</text>", figure(tick))?;
    }
    let (x, y) = (0.5 * (LEFT + RIGHT), bottom + 38.0);
    writeln!(svg, "<text x='{x}' y='{y}' text-anchor='middle'>Simulated {unit}</text>\n</svg>")
}

fn draw_panel(svg: &mut String, runs: &[&Recording], name: &str, time: &Axis, top: f64) -> fmt::Result {
    let curves = || runs.iter().zip(COLOURS).filter_map(|(run, colour)| Some((run, run.find(name).ok()?, colour)));
    let extremes = curves().map(|(_, series, _)| series.summary());
    let (low, high) = extremes.fold((f64::MAX, f64::MIN), |(low, high), own| (low.min(own.min), high.max(own.max)));
    // A range too narrow for the labels' six digits is widened, and so is none at all.
    let margin = (0.06 * (high - low)).max(1e-4 * low.abs());
    let margin = if margin > 0.0 { margin } else { 1.0 };
    let axis = Axis { numbers: [low - margin, high + margin], pixels: [top + PANEL_HEIGHT, top] };
    let width = RIGHT - LEFT;
    writeln!(svg, "<text x='{LEFT}' y='{}' font-weight='bold'>{name}</text>", top - 8.0)?;
    for tick in axis.ticks(5) {
        let y = axis.at(tick);
        writeln!(svg, "<path d='M{LEFT} {y:.1}h{width}' stroke='#eee'/>")?;
        writeln!(svg, "<text x='{}' y='{:.1}' text-anchor='end'>{}</text>", LEFT - 7.0, y + 4.0, figure(tick))?;
    }
    writeln!(svg, "<path d='M{LEFT} {top}v{PANEL_HEIGHT}h{width}' fill='none' stroke='#999'/>")?;
    let limits = runs[0].thresholds.iter().filter(|own| own.value == name).flat_map(|own| [own.above, own.below]);
    for y in limits.flatten().filter(|&limit| low < limit && limit < high).map(|limit| axis.at(limit)) {
        writeln!(svg, "<path d='M{LEFT} {y:.1}h{width}' stroke='{ALERT_COLOUR}' stroke-dasharray='5 4'/>")?;
    }
    for (run, series, colour) in curves() {
        let points = |numbers: &[f64]| -> Vec<String> {
            let point = |(&time_s, &number)| format!("{:.1},{:.1}", time.at(time_s), axis.at(number));
            run.times_s[series.first_row..].iter().zip(numbers).map(point).collect()
        };
        // What swings faster than the rows shows as a band, where a line would show a beat that is not there.
        let outline: Vec<String> =
            points(&series.highs).into_iter().chain(points(&series.lows).into_iter().rev()).collect();
        writeln!(svg, "<polygon points='{}' fill='{colour}' stroke='{colour}' opacity='0.3'/>", outline.join(" "))?;
        if !swings_within_rows(series, high - low) {
            let line = points(&series.samples).join(" ");
            writeln!(
                svg,
                "<polyline points='{line}' fill='none' stroke='{colour}' stroke-width='1.6' stroke-linejoin='round'/>"
            )?;
        }
        for alert in &run.alerts {
            for breach in alert.breaches.iter().filter(|breach| breach.value == name) {
                let (x, y) = (time.at(alert.time_s), axis.at(breach.reading));
                writeln!(svg, "<circle cx='{x:.1}' cy='{y:.1}' r='3.5' fill='{ALERT_COLOUR}'/>")?;
            }
        }
    }
    Ok(())
}

/// True if most rows span more of the whole range than a smooth curve would.
fn swings_within_rows(series: &Series, range: f64) -> bool {
    let wide = series.lows.iter().zip(&series.highs).filter(|&(low, high)| high - low > 0.05 * range);
    series.samples.len() > 100 && 2 * wide.count() > series.samples.len()
}
