//! The whole engine: a house must fall on time while piston clocks keep a cathedral's solve busy.

use anyhow::{Context as _, ensure};
use corbel_engine::blame::Cause;
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::sandbox::Sandbox;

use crate::harness::{Bench, Timing, hash, note};
use crate::worlds::{Plot, block, time_tick_ms};
use crate::{heap, inputs};

const CLOCK_COUNT: usize = 100;
/// Each clock moves a block to and fro, once in this many ticks.
const STROKE_TICKS: usize = 4;
const TICK_LIMIT: usize = 200;

pub fn run(bench: &mut Bench) {
    bench.case("live/piston-clocks", piston_clocks);
}

/// A block that a piston pushes between two cells on top of the cathedral's members.
struct Clock([Pos; 2]);

fn piston_clocks() -> anyhow::Result<()> {
    let (planks, peak) = (block("oak_planks"), heap::watch());
    let mut plot = Plot::new(inputs::CATHEDRAL, Config::default(), 96)?;
    let (build, materials, ground_y) = (&plot.build, plot.world.materials(), plot.standing.ground_y);
    let is_free =
        |pos: Pos| build.state_at(pos) == StateId::AIR && materials.traits(build.state_at(pos.below())).is_solid();
    let places = plot
        .standing
        .members
        .iter()
        .map(|(pos, _)| [pos.above(), pos.offset(1, 1, 0)])
        .filter(|cells| cells.iter().all(|&cell| is_free(cell)));
    let places: Vec<Clock> = places.map(Clock).collect();
    let clocks: Vec<&Clock> = places.iter().step_by(places.len() / CLOCK_COUNT).take(CLOCK_COUNT).collect();
    for Clock([pos, _]) in &clocks {
        plot.world.generate(Bounds::between(*pos, *pos), planks);
    }
    plot.adopt()?;
    let mut world = plot.world;

    let quiet = fall_ticks(&mut world, Pos::new(-80, ground_y, 0), |world| _ = world.tick())?;
    world.settle(5_000).context("the first house did not come to rest")?;
    let mut times_ms = Vec::new();
    let mut tick = |world: &mut Sandbox| {
        for (i, Clock(cells)) in clocks.iter().enumerate() {
            if (times_ms.len() + i) % STROKE_TICKS == 0 && cells.iter().any(|&cell| world.state(cell) == planks) {
                let from = usize::from(world.state(cells[1]) == planks);
                world.set(cells[from], StateId::AIR, Cause::Piston, Sandbox::PLAYER);
                world.set(cells[1 - from], planks, Cause::Piston, Sandbox::PLAYER);
            }
        }
        times_ms.push(time_tick_ms(world));
    };
    (0..40).for_each(|_| tick(&mut world));
    let busy = fall_ticks(&mut world, Pos::new(-50, ground_y, 0), &mut tick)?;
    let timing = Timing::new(times_ms, peak(), hash([world.removals.len() as u64, busy as u64]))
        .print("a tick with the clocks running");
    note(format_args!("the longest took {:.1} ms", timing.quantile_ms(1.0)));
    note(format_args!("the house fell {busy} ticks after losing its legs, and {quiet} with no clocks"));
    ensure!(busy <= quiet + 1, "it was late");
    Ok(())
}

/// Builds a roof on four legs, knocks out three, and counts the ticks until the overload brings it down.
fn fall_ticks(world: &mut Sandbox, corner: Pos, mut tick: impl FnMut(&mut Sandbox)) -> anyhow::Result<usize> {
    let stone = block("stone");
    let legs =
        [(0, 0), (8, 0), (0, 8), (8, 8)].map(|(x, z)| Bounds::between(corner.offset(x, 0, z), corner.offset(x, 2, z)));
    let roof = Bounds::between(corner.offset(0, 3, 0), corner.offset(8, 3, 8));
    legs.iter().chain([&roof]).flat_map(|part| part.cells()).for_each(|pos| world.place(pos, stone));
    (0..30).for_each(|_| tick(world));
    ensure!(roof.cells().all(|pos| world.state(pos) == stone), "the house did not stand");
    legs[1..].iter().flat_map(|leg| leg.cells()).for_each(|pos| world.dig(pos));
    let has_fallen = |_: &usize| {
        tick(world);
        roof.cells().any(|pos| world.state(pos) != stone)
    };
    (1..=TICK_LIMIT).find(has_fallen).context("the house never fell")
}
