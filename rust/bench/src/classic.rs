//! The classic model on the benchmark scenes, against the peer's times that are recorded beside them.

use corbel_engine::load::LoadModel;
use corbel_engine::load::classic::{Classic, ClassicOptions};
use corbel_engine::scene::Scene;

use crate::harness::{Bench, Timing, note};
use crate::inputs::{self, state_hash};

pub fn run(bench: &mut Bench) {
    let scenes = match peer_times_ms() {
        Ok(scenes) => scenes,
        Err(error) => return bench.case("classic", || Err(error)),
    };
    let mut speedups = Vec::new();
    for (name, peer_ms) in &scenes {
        bench.case(&format!("classic/{name}"), || {
            let speedup = peer_ms / measure(name)?.median_ms();
            note(format_args!("{speedup:.0} times as fast as the peer's recorded {peer_ms} ms"));
            speedups.push(speedup);
            Ok(())
        });
    }
    for name in ["building", "tower"] {
        bench.case(&format!("classic/growth/{name}"), || growth(name, measure));
    }
    if speedups.len() > 1 {
        let mean = (speedups.iter().map(|speedup| speedup.ln()).sum::<f64>() / speedups.len() as f64).exp();
        let least = speedups.iter().copied().fold(f64::INFINITY, f64::min);
        println!(
            "classic: {mean:.0} times the peer on the geometric mean of {} scenes, and at least {least:.0}",
            speedups.len()
        );
    }
}

/// Compares the scenes of a million blocks and of 100,000, under either model.
pub fn growth(name: &str, measure: impl Fn(&str) -> anyhow::Result<Timing>) -> anyhow::Result<()> {
    let [small, large] = ["100k", "1m"].map(|size| format!("{name}-{size}-solve"));
    let blocks = inputs::scene(&large)?.block_count() as f64 / inputs::scene(&small)?.block_count() as f64;
    let (small, large) = (measure(&small)?, measure(&large)?);
    let (time, memory) = (large.median_ms() / small.median_ms(), large.peak_bytes as f64 / small.peak_bytes as f64);
    note(format_args!("{blocks:.1} times the blocks take {time:.1} times the time, and {memory:.1} times the memory"));
    Ok(())
}

/// Reads the table in the scenes' README, where a scene's name is followed by its time.
fn peer_times_ms() -> anyhow::Result<Vec<(String, f64)>> {
    let text = std::fs::read_to_string(inputs::shared("scenes/README.md")?)?;
    let cells: Vec<&str> = text.split('|').map(str::trim).collect();
    let entry = |pair: &[&str]| {
        let name = pair[0].strip_prefix('`')?.strip_suffix('`')?;
        Some((name.to_owned(), pair[1].trim_start_matches("over ").replace(',', "").parse().ok()?))
    };
    let mut times: Vec<(String, f64)> = cells.windows(2).filter_map(entry).collect();
    times.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(times)
}

/// As the peer was timed: one full solve of a filled model, or the edit and its whole settle on a solved one.
fn measure(name: &str) -> anyhow::Result<Timing> {
    let scene = inputs::scene(name)?;
    let filled = || {
        let mut model = Classic::new(scene.materials.clone(), ClassicOptions::default());
        scene.fill(&mut model);
        model
    };
    let solved = || {
        let mut model = filled();
        let (_, floating) = Scene::solve(&mut model);
        (model, floating)
    };
    let timing = if name.ends_with("-solve") {
        let timing =
            Timing::repeat(filled, |model| drop(Scene::solve(model)), |model| state_hash(model))?.print("solve");
        note(format_args!("{:.0} ns a block", timing.median_ms() * 1e6 / scene.block_count() as f64));
        timing
    } else {
        Timing::repeat(solved, |(model, floating)| drop(scene.edit(model, floating)), |state| state_hash(&state.0))?
            .print("edit")
    };
    let per_block = |bytes: usize| bytes / scene.block_count();
    note(format_args!(
        "{} bytes a block at rest, {} at the peak",
        per_block(solved().0.heap_bytes()),
        per_block(timing.peak_bytes)
    ));
    Ok(timing)
}
