//! Collapses, from the cut to the last block at rest. A tick's time includes the sandbox's own changes to its blocks.

use anyhow::{Context as _, ensure};
use corbel_engine::blame::{ActorId, Blame, Cause, Reason};
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::custody::{SavedBlock, SavedFall};
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::protocol::Stored;
use corbel_engine::sandbox::Sandbox;

use crate::harness::{Bench, Timing, note};
use crate::worlds::{Plot, bare, block, cuboid, hash_cells, time_tick_ms};
use crate::{heap, inputs};

/// A minute of game time.
const TICK_LIMIT: usize = 1200;

pub fn run(bench: &mut Bench) {
    bench.case("falls/airborne", airborne);
    bench.case("falls/tower", tower);
    bench.case("falls/cartographer-tower", || undercut("cartographer-tower.nbt"));
    bench.case("falls/cathedral", || undercut(inputs::CATHEDRAL));
}

/// 2,000 blocks that touch nothing, between their launch and the ground.
fn airborne() -> anyhow::Result<()> {
    let (mut world, stone) = (bare(Config::default(), cuboid([-16, -64, -16], [115, -60, 95])), block("stone"));
    let cells = (0..2000).map(|i| Pos::new(i % 50 * 2, 310, i / 50 * 2));
    cells.clone().for_each(|pos| world.generate(Bounds::between(pos, pos), stone));
    let blocks = cells.map(|pos| SavedBlock { pos, name: "minecraft:stone".into() }).collect();
    let blame = Blame { tick: 0, at: Pos::default(), cause: Cause::Break, actor: ActorId::NOBODY };
    let falls = vec![SavedFall { reason: Reason::CutOff {}, blame, blocks }];
    world.send(Stored::Underway { falls, storms: Vec::new() });
    (0..60).for_each(|_| _ = world.tick());
    let peak = heap::watch();
    let times_ms: Vec<f64> = (0..100).map(|_| time_tick_ms(&mut world)).collect();
    Timing::new(times_ms, peak(), world.kept_count() as u64).print("a tick");
    ensure!(world.kept_count() == 2000, "{} blocks were in the air", world.kept_count());
    Ok(())
}

fn tower() -> anyhow::Result<()> {
    let mut world = bare(Config::default(), cuboid([-32, -16, -32], [63, -1, 31]));
    cuboid([-1, 0, -1], [1, 29, 1]).cells().for_each(|pos| world.place(pos, block("stone")));
    world.settle(200).context("the tower was not judged")?;
    watch(world, cuboid([0, 1, -1], [1, 1, 1]))
}

/// Adopts a build and takes away its two lowest layers.
fn undercut(name: &str) -> anyhow::Result<()> {
    let mut plot = Plot::new(name, Config::default(), 48)?;
    plot.adopt()?;
    let Bounds { min, max } = plot.bounds();
    watch(plot.world, Bounds { min, max: Pos { y: min.y + 1, ..max } })
}

fn watch(mut world: Sandbox, cut: Bounds) -> anyhow::Result<()> {
    let (peak, mut times_ms) = (heap::watch(), Vec::new());
    let cut: Vec<Pos> = cut.cells().filter(|&pos| world.state(pos) != StateId::AIR).collect();
    cut.into_iter().for_each(|pos| world.dig(pos));
    while !world.is_idle() && times_ms.len() < TICK_LIMIT {
        times_ms.push(time_tick_ms(&mut world));
    }
    let (ticks, total_ms, books) = (times_ms.len(), times_ms.iter().sum::<f64>(), world.level().custody.books());
    let rubble = hash_cells(world.landings.iter().copied());
    let timing = Timing::new(times_ms, peak(), rubble).print("a tick");
    note(format_args!("{ticks} ticks in {total_ms:.0} ms; the longest took {:.1} ms", timing.quantile_ms(1.0)));
    note(format_args!("{} blocks fell: {} landed, {} dropped as items", books.removed, books.landed, books.dropped));
    note(format_args!("flight was charged {} units of work", world.level().flight.work()));
    ensure!(world.is_idle(), "it was not at rest after a minute");
    Ok(())
}
