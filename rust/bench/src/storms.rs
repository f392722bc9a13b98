//! Eight EF5 tornadoes at once.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::ensure;
use corbel_engine::Engine;
use corbel_engine::blame::ActorId;
use corbel_engine::config::Config;
use corbel_engine::grid::{ChunkPos, Pos};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{Action, Batch, Event, Stored};
use corbel_engine::sandbox::{Dimension, InMemory, Machine, Sandbox};
use corbel_engine::storms::{Summons, saved_as_mature};
use corbel_engine::world::Cells;

use crate::harness::{Bench, Timing, note, time_ms};
use crate::heap;
use crate::worlds::{block, cuboid, hash_cells};

const STORM_COUNT: i32 = 8;
const SPACING: i32 = 160;
const WARM_UP_TICKS: usize = 100;
const TICKS: usize = 600;

pub fn run(bench: &mut Bench) {
    bench.case("storms/eight-ef5", || eight(Config::default()));
    let mut uncapped = Config::default();
    uncapped.tornado.server_blocks_per_tick = STORM_COUNT as u32 * uncapped.tornado.blocks_per_tick;
    bench.case("storms/eight-ef5-uncapped", || eight(uncapped));
}

/// Leaves the sandbox's own work on its blocks out of a tick's time.
struct Timed {
    machine: InMemory,
    last_tick_ms: Rc<Cell<f64>>,
}

impl Machine for Timed {
    fn engine(&self) -> &Engine {
        self.machine.engine()
    }

    fn tick(&mut self, events: Batch<Event>) -> Batch<Action> {
        let (ms, actions) = time_ms(|| self.machine.tick(events));
        self.last_tick_ms.set(ms);
        actions
    }
}

/// Over deep soil with a plank hut in every chunk, so that each storm always has something to take.
fn eight(mut config: Config) -> anyhow::Result<()> {
    // The cap is above the 2,000 that must be in the air, since some pieces end in every tick.
    (config.tornado.scour_depth, config.tornado.max_debris) = (4, 2400);
    let peak = heap::watch();
    let [air, stone, dirt, planks] = ["air", "stone", "dirt", "oak_planks"].map(block);
    let (walls, room) = (cuboid([4, 8, 4], [10, 12, 10]), cuboid([5, 8, 5], [9, 11, 9]));
    let surface = Arc::new(Cells::from_fn(|index| match Pos::default().section().cell(index) {
        Pos { y: ..4, .. } => stone,
        Pos { y: ..8, .. } => dirt,
        pos if walls.contains(pos) && !room.contains(pos) => planks,
        _ => air,
    }));
    let rock = Arc::new(Cells::uniform(stone));
    let (materials, last_tick_ms) =
        (Arc::new(Materials::new(corbel_formats::vanilla::table(), &config)), Rc::default());
    let machine = Timed { machine: InMemory::new(materials.clone(), config), last_tick_ms: Rc::clone(&last_tick_ms) };
    let mut world = Sandbox::on(machine, materials, Dimension::default());
    for (x, z) in (-8..16).flat_map(|x| (-8..STORM_COUNT * SPACING / 16).map(move |z| (x, z))) {
        world.add_chunk(ChunkPos { x, z }, (-4..0).map(|y| (y, rock.clone())).chain([(0, surface.clone())]).collect());
    }
    let summons = |index: i32| {
        let at = [0.0, 8.0, f64::from(index * SPACING)];
        Summons { rating: 5, at, heading_deg: 90.0, lifetime_s: 120.0, actor: ActorId::NOBODY }
    };
    let storms = saved_as_mature(&(0..STORM_COUNT).map(summons).collect::<Vec<_>>(), 1);
    world.send(Stored::Underway { falls: Vec::new(), storms });
    (0..WARM_UP_TICKS).for_each(|_| _ = world.tick());

    let (removed, mut debris_count, mut times_ms) = (world.removals.len(), 0, Vec::new());
    for _ in 0..TICKS {
        world.tick();
        times_ms.push(last_tick_ms.get());
        debris_count += world.level().storms.debris_count();
    }
    let mean_ms = times_ms.iter().sum::<f64>() / TICKS as f64;
    let torn = hash_cells(world.removals.iter().map(|gone| gone.pos));
    let timing = Timing::new(times_ms, peak(), torn).print("a tick");
    note(format_args!("mean {mean_ms:.2} ms, 99th percentile {:.2} ms", timing.quantile_ms(0.99)));
    note(format_args!(
        "{} pieces of debris in the air, {} blocks a tick",
        debris_count / TICKS,
        (world.removals.len() - removed) / TICKS
    ));
    ensure!(debris_count / TICKS >= 1900, "there was too little debris for the figure to count");
    Ok(())
}
