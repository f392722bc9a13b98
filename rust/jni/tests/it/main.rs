//! The memory limit, held to the library's own allocator. It counts the whole process, so this is one test, alone in
//! its program. The sandbox's blocks and books are counted with the engine's, which errs on the safe side.

#[allow(dead_code)]
#[path = "../../src/memory.rs"]
mod memory;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use corbel_engine::Engine;
use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::history::{HistoryAction, HistoryEvent, UndoVerdict};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{self, Action, Batch, Event, LevelId, RequestId, ServerEvent};
use corbel_engine::sandbox::{Dimension, Machine, Sandbox};
use corbel_engine::structures::StructureEvent;
use corbel_store::Session;

const LIMIT_MB: u64 = 64;
const REQUEST: RequestId = RequestId(1);
/// A solve of many materials takes the most memory.
const MIXED: [&str; 6] = ["stone", "oak_planks", "bricks", "stone_slab", "deepslate", "oak_log"];

static TABLE: LazyLock<Arc<BlockTable>> = LazyLock::new(corbel_formats::vanilla::table);

/// A session that gets its batches as the engine's thread does, with no help from the allocator's count.
struct Server(Session);

impl Machine for Server {
    fn engine(&self) -> &Engine {
        self.0.engine()
    }

    fn tick(&mut self, events: Batch<Event>) -> Batch<Action> {
        let mut bytes = Vec::new();
        protocol::encode(&events, &mut bytes);
        drop(events);
        let events = protocol::decode_within(&bytes, self.engine().max_change_count()).unwrap();
        drop(bytes);
        self.0.tick(events).unwrap()
    }
}

type World = Sandbox<Server>;
/// Returns its peak.
type Scene = fn(&mut World) -> u64;

fn cuboid(from: [i32; 3], to: [i32; 3]) -> Bounds {
    Bounds::between(from.into(), to.into())
}

fn state(name: &str) -> StateId {
    TABLE.parse_state(name).unwrap()
}

/// With so much work in a tick that nothing else would hold its growth back.
fn configure(limit_mb: u64) -> ServerEvent {
    let file = format!(r#"{{"limits": {{"memoryMb": {limit_mb}, "workPerTick": 1000000000}}}}"#).into();
    ServerEvent::Configure { request: REQUEST, file }
}

fn world_in(folder: &Path) -> World {
    let mut server = Server(Session::open(Some(folder)).unwrap());
    let json = serde_json::to_vec(&TABLE.blocks().map(|(_, block)| block).collect::<Vec<_>>()).unwrap();
    server.tick([ServerEvent::Table { json }, configure(LIMIT_MB)].map(|event| (LevelId(0), event.into())).into());
    let materials = Arc::new(Materials::new(TABLE.clone(), &Config::default()));
    let mut world = Sandbox::on(server, materials, Dimension::default());
    world.generate(cuboid([-16, -64, -16], [271, -1, 143]), state("bedrock"));
    world
}

/// Returns the most that was allocated at one time, in MB.
fn peak_mb(work: impl FnOnce()) -> u64 {
    let _count_afresh = memory::Allowance::open();
    work();
    memory::peak_bytes().div_ceil(1 << 20)
}

/// A post that has lost its foot must come down, whatever else goes on.
fn assert_a_post_falls(world: &mut World) {
    let post = cuboid([-8, 0, -8], [-8, 3, -8]);
    post.cells().for_each(|pos| world.place(pos, state("stone")));
    world.settle(500).unwrap();
    world.dig(post.min);
    world.settle(500).unwrap();
    assert_eq!(world.state(post.max), StateId::AIR);
}

/// Five of 27,000 blocks, of which the memory holds one at a time. All lose the foot of their chimney in one tick.
fn keeps(world: &mut World) {
    let (keeps, mixed) = ([0, 1, 2, 3, 4].map(|i| cuboid([40 * i, 0, 0], [40 * i + 29, 29, 29])), MIXED.map(state));
    for keep in keeps {
        let chimney = Bounds::between(keep.max.above(), keep.max.offset(0, 2, 0));
        for (pos, i) in keep.cells().chain(chimney.cells()).zip(0usize..) {
            world.generate(Bounds::between(pos, pos), mixed[(i * i / 7) % mixed.len()]);
        }
        world.send(StructureEvent::Adopt { request: REQUEST, bounds: keep.including(chimney.max) });
        world.settle(500).unwrap();
        assert_eq!(world.level().structures.held_count(), 0, "one alone is judged");
    }
    keeps.iter().for_each(|keep| world.dig(keep.max.above()));
    world.settle(500).unwrap();
    assert!(world.removals.len() > 1, "they take turns");
}

/// Cuts a slab of natural stone loose, that many layers of 10,000 blocks thick.
fn cut_slab(world: &mut World, layer_count: i32) {
    world.generate(cuboid([0, 0, 0], [0, 1, 0]), state("stone"));
    world.generate(cuboid([0, 2, 0], [99, 1 + layer_count, 99]), state("stone"));
    world.dig(Pos::new(0, 0, 0));
    world.settle(2000).unwrap();
}

fn a_fall_that_fits(world: &mut World) {
    cut_slab(world, 5);
    assert!(world.removals.len() > 50_000);
    assert_eq!(undo(world), UndoVerdict::Done);
}

fn a_fall_that_does_not_fit(world: &mut World) {
    cut_slab(world, 20);
    assert_eq!(world.removals.len(), 0);
}

/// A flood such as an engine finds when it has fallen behind, and several batches have become one.
fn a_flood_of_changes(world: &mut World) {
    let stone = state("stone");
    cuboid([0, 0, 0], [99, 12, 99]).cells().for_each(|pos| world.set(pos, stone, Cause::Command, ActorId::NOBODY));
    world.settle(2000).unwrap();
    assert_eq!(world.removals.len(), 0);
}

/// Each costs the cave-in rule more than it costs the load model.
fn sixty_houses(world: &mut World) {
    let stone = state("stone");
    for (x, z) in (0..60).map(|i| (i % 10 * 12, i / 10 * 12)) {
        cuboid([x, 0, z], [x + 9, 9, z + 9]).cells().for_each(|pos| world.place(pos, stone));
    }
    world.settle(2000).unwrap();
}

/// Each is a structure of its own.
fn nine_thousand_posts(world: &mut World) {
    let stone = state("stone");
    (0..9000).for_each(|i| world.place(Pos::new(i % 130 * 2, 0, i / 130 * 2), stone));
    world.settle(2000).unwrap();
}

fn undo(world: &mut World) -> UndoVerdict {
    world.send(HistoryEvent::Undo { request: REQUEST, incident: 1 });
    let verdict = |action: &Action| match *action {
        Action::History(HistoryAction::Undone { verdict, .. }) => Some(verdict),
        _ => None,
    };
    (0..2000).find_map(|_| world.tick().iter().find_map(verdict)).unwrap()
}

/// The incident is from when the limit was higher.
fn an_undo_that_does_not_fit(world: &mut World) -> u64 {
    world.send(configure(512));
    cut_slab(world, 12);
    (world.removals, world.landings) = Default::default();
    world.send(configure(LIMIT_MB));
    world.tick();
    let peak_mb = peak_mb(|| assert_eq!(undo(world), UndoVerdict::TooLarge));
    world.send(configure(128));
    assert_eq!(undo(world), UndoVerdict::Done, "the journal was kept");
    peak_mb
}

#[test]
fn heavy_work_never_takes_more_than_the_limit() {
    let scenes: [(&str, Scene); 7] = [
        ("five keeps", |world| peak_mb(|| keeps(world))),
        ("sixty houses", |world| peak_mb(|| sixty_houses(world))),
        ("nine thousand posts", |world| peak_mb(|| nine_thousand_posts(world))),
        ("a fall that fits", |world| peak_mb(|| a_fall_that_fits(world))),
        ("a fall that does not", |world| peak_mb(|| a_fall_that_does_not_fit(world))),
        ("a flood of changes", |world| peak_mb(|| a_flood_of_changes(world))),
        ("an undo that does not fit", an_undo_that_does_not_fit),
    ];
    let peaks_mb = scenes.map(|(name, scene)| {
        let folder = tempfile::tempdir().unwrap();
        let mut world = world_in(folder.path());
        let peak_mb = scene(&mut world);
        assert_a_post_falls(&mut world);
        println!("{name}: {peak_mb} MB");
        peak_mb
    });
    assert!(peaks_mb.iter().all(|&peak_mb| peak_mb < LIMIT_MB), "{peaks_mb:?}");
}
