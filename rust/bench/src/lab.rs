//! A year of cycling one cell at one-second steps, through a whole run: drive, readouts, recording and monitor.

use anyhow::ensure;
use corbel_lab::part::PartFile;
use corbel_lab::run::{Clock, Run};

use crate::harness::{Bench, Timing, hash, note};

const CYCLING: &[u8] = include_bytes!("../../../examples/lab/cycling.toml");
const YEAR_S: f64 = 365.0 * 86_400.0;
/// Keys that switch on every term which the example leaves out.
const EVERY_TERM: &str = "[electrochemical]\nionic_conductivity = 1\nseparator_thickness_um = 20\n\
    calendar_activation_ev = 0.5\ncreep_activation_ev = 0.4\nplated_thickness_um = 50\nlayer_count = 40\n";

pub fn run(bench: &mut Bench) {
    bench.case("lab/cell-year", || {
        year("published at every step", CYCLING, 1.0)?;
        year("published once a minute", CYCLING, 3600.0)
    });
    bench.case("lab/cell-year-every-term", || {
        let file = String::from_utf8_lossy(CYCLING).replace("[electrochemical]\n", EVERY_TERM);
        year("published at every step", file.as_bytes(), 1.0)
    });
}

fn year(label: &str, file: &[u8], time_scale: f64) -> anyhow::Result<()> {
    let file = PartFile::parse(file)?;
    let prepare = || -> anyhow::Result<Run> {
        let mut run = Run::new("", &file, None)?;
        run.set_clock(Clock { step_s: 1.0, time_scale })?;
        Ok(run)
    };
    prepare()?;
    let mut cycle_count = 0.0;
    let work = |run: &mut Run| {
        run.advance(YEAR_S, |_, _| {}).expect("the run is new");
        cycle_count = run.rig().get("battery.cycle_count").expect("the file has a cell");
    };
    let state = |run: &Run| hash(run.rig().values().map(|(_, number)| number.to_bits()));
    let timing = Timing::repeat(|| prepare().expect("it worked before"), work, state)?.print(label);
    ensure!(cycle_count > YEAR_S / (3.0 * 3600.0) - 1.0, "the cell did not cycle all year");
    note(format_args!("{:.0} ns a step, {cycle_count} cycles", timing.median_ms() * 1e6 / YEAR_S));
    Ok(())
}
