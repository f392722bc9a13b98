//! Cave-ins: what an ordinary dig costs, and a very large one.

use std::sync::Arc;

use anyhow::{Context as _, ensure};
use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::StateId;
use corbel_engine::budget::Budget;
use corbel_engine::config::Config;
use corbel_engine::grid::{Face, Pos};
use corbel_engine::materials::{Materials, Role};
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_engine::terrain::predict;
use corbel_engine::world::World;

use crate::harness::{Bench, Timing, hash, note, time_ms};
use crate::worlds::{bare, block, cuboid, time_tick_ms};
use crate::{heap, inputs};

pub fn run(bench: &mut Bench) {
    bench.case("cave-in tunnel", tunnel);
    bench.case("cave-in walls", walls);
    bench.case("cave-in fill", fill);
}

/// Stone on bedrock up to y = 63, in a square 160 wide.
fn quarry(has_cave_ins: bool) -> Sandbox {
    let mut config = Config::default();
    config.dimensions.entry(Dimension::default().name).or_default().cave_ins = Some(has_cave_ins);
    let mut world = bare(config, cuboid([-80, -64, -80], [79, 63, 79]));
    world.generate(cuboid([-80, -64, -80], [79, -64, 79]), block("bedrock"));
    world.tick();
    world
}

fn print_microseconds(timing: Timing) {
    let [median, p90, p99] = [0.5, 0.9, 0.99].map(|share| timing.quantile_ms(share) * 1e3);
    note(format_args!("median {median:.1} µs, 9 in 10 within {p90:.1} µs, 99 in 100 within {p99:.1} µs"));
}

/// Every tick of the whole engine from a dig to its verdict, with the sections that it has to fetch.
fn tunnel() -> anyhow::Result<()> {
    let (mut world, mut times_ms) = (quarry(true), Vec::new());
    for i in 0..6000 {
        world.dig(Pos::new(i % 300 / 2 - 75, 1 - i % 2, i / 300 * 3 - 30));
        times_ms.push(time_ms(|| world.settle(100)).0);
    }
    ensure!(world.removals.is_empty(), "a tunnel caved in");
    print_microseconds(Timing::new(times_ms, 0, 0).print("one dig, whole engine"));
    Ok(())
}

/// The verdict alone, on blocks beside the air of real caves.
fn walls() -> anyhow::Result<()> {
    let (saved, config) =
        (corbel_formats::World::open(&inputs::shared("worlds/birch-caves-1.19.4")?)?, Config::default());
    let mut world = World::new(Arc::new(Materials::new(saved.table().clone(), &config)), Dimension::default().heights);
    for (pos, chunk) in saved.scan(|chunk| chunk).finished {
        world.load_chunk(pos);
        (chunk.min_section_y..).zip(chunk.sections).for_each(|(y, cells)| world.install(pos.section(y), cells));
    }
    let is = |role, pos| world.cell(pos).is_some_and(|cell| cell.traits.role == role);
    let is_wall =
        |&pos: &Pos| is(Role::Solid, pos) && Face::HORIZONTAL.iter().any(|&face| is(Role::Air, pos.step(face)));
    let under_ground = cuboid([0, -58, 0], [191, 45, 191]);
    let (switches, mut times_ms, mut counts) = (config.switches(saved.dimension()), Vec::new(), Vec::new());
    for pos in under_ground.cells().filter(is_wall).step_by(11) {
        let (ms, verdict) = time_ms(|| predict(&world, &config.cave_ins, switches, &[pos], &mut Budget::unlimited()));
        times_ms.push(ms);
        counts.push(
            verdict.ok().map(|falls| (falls.cut_loose.len() + falls.caving_in.len()) as u64).context("no verdict")?,
        );
    }
    print_microseconds(Timing::new(times_ms, 0, hash(counts)).print("one dig, verdict"));
    Ok(())
}

/// A million blocks of stone set to air in one tick, in a pit that is open to the sky.
fn fill() -> anyhow::Result<()> {
    for (label, has_cave_ins) in [("a million blocks, cave-ins off", false), ("a million blocks", true)] {
        let (mut totals_ms, mut peak_bytes, mut ticks_ms) = (Vec::new(), 0, Vec::new());
        for _ in 0..3 {
            let (mut world, peak) = (quarry(has_cave_ins), heap::watch());
            let pit = cuboid([-50, -36, -50], [49, 63, 49]);
            pit.cells().for_each(|pos| world.set(pos, StateId::AIR, Cause::Command, ActorId::NOBODY));
            ticks_ms.clear();
            while !world.is_idle() {
                ticks_ms.push(time_tick_ms(&mut world));
            }
            totals_ms.push(ticks_ms.iter().sum());
            peak_bytes = peak_bytes.max(peak());
        }
        Timing::new(totals_ms, peak_bytes, ticks_ms.len() as u64).print(label);
        let longest_ms = ticks_ms.iter().copied().fold(0.0, f64::max);
        note(format_args!("{} ticks of the engine's thread, the longest {longest_ms:.0} ms", ticks_ms.len()));
    }
    Ok(())
}
