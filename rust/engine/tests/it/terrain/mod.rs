//! Cave-ins.

mod buildings;
mod causes;
mod loose;
mod mining;
mod plain_rule;
mod strict;
mod supports;
mod thin_roofs;
mod trees;
mod unseen;
mod warnings;
mod work;
mod worlds;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::budget::Budget;
use corbel_engine::config::Config;
use corbel_engine::config::flight::Ending;
use corbel_engine::control::ControlEvent;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::protocol::{Action, RequestId, ServerEvent, ShowAction};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::terrain::{Prediction, predict};
use corbel_engine::world::{Cells, World};

use crate::support::{cuboid, flat_world, state};

const MAX_TICKS: u64 = 200_000;

fn config(change: impl FnOnce(&mut corbel_engine::config::terrain::CaveIns)) -> Config {
    let mut config = Config::default();
    change(&mut config.cave_ins);
    config
}

fn without_impacts() -> Config {
    let mut config = Config::default();
    (config.falling.ending, config.falling.damage_blocks) = (Ending::Vanish, false);
    config
}

fn settle(world: &mut Sandbox) -> u64 {
    world.settle(MAX_TICKS).expect("everything comes to rest")
}

/// Where the engine has taken blocks out.
fn fallen(world: &Sandbox) -> BTreeSet<Pos> {
    world.removals.iter().map(|removal| removal.pos).collect()
}

/// Those that the engine takes at once, before anything has landed.
fn falls_at_once(world: &mut Sandbox) -> BTreeSet<Pos> {
    (0..40).find(|_| {
        world.tick();
        !world.removals.is_empty()
    });
    fallen(world)
}

fn wait(world: &mut Sandbox, tick_count: u64) {
    (0..tick_count).for_each(|_| _ = world.tick());
}

/// The stage of every crack that is showing after these actions, and how many were dust and sound.
fn watch(actions: &[Action], cracks: &mut BTreeMap<Pos, u8>, dust_and_sound: &mut [usize; 2]) {
    for action in actions {
        match *action {
            Action::Show(ShowAction::Crack { pos, stage: 0 }) => _ = cracks.remove(&pos),
            Action::Show(ShowAction::Crack { pos, stage }) => _ = cracks.insert(pos, stage),
            Action::Show(ShowAction::Particles { .. }) => dust_and_sound[0] += 1,
            Action::Show(ShowAction::Play { .. }) => dust_and_sound[1] += 1,
            _ => {}
        }
    }
}

/// A player who has switched physics off for their own edits.
fn bypassing(world: &mut Sandbox) -> ActorId {
    let id = ActorId(7);
    world.send(ServerEvent::Actor { id, uuid: "7".into(), name: "admin".into(), creative: true });
    world.send(ControlEvent::Bypass { request: RequestId(1), actor: id, is_on: true });
    id
}

fn cells(bounds: Bounds) -> BTreeSet<Pos> {
    bounds.cells().collect()
}

fn generate(world: &mut Sandbox, from: [i32; 3], to: [i32; 3], block: &str) {
    world.generate(cuboid(from, to), state(block));
}

fn dig(world: &mut Sandbox, bounds: Bounds) {
    bounds.cells().for_each(|pos| world.dig(pos));
}

fn build(world: &mut Sandbox, bounds: Bounds, block: &str) {
    let block = state(block);
    bounds.cells().for_each(|pos| world.place(pos, block));
}

fn fill(world: &mut Sandbox, bounds: Bounds, block: &str, cause: Cause) {
    let block = state(block);
    bounds.cells().for_each(|pos| world.set(pos, block, cause, ActorId::NOBODY));
}

/// The height of the roof of every room here. Its floor is five below.
const ROOF_Y: i32 = -16;

/// A room in the stone of a flat world.
fn room(from: [i32; 2], to: [i32; 2]) -> Bounds {
    cuboid([from[0], ROOF_Y - 4, from[1]], [to[0], ROOF_Y - 1, to[1]])
}

/// A 12 × 12 room, which is the widest that stands in stone, and 20 long.
fn hall(config: Config) -> Sandbox {
    let mut world = flat_world(config);
    world.generate(room([0, 0], [11, 19]), state("air"));
    world
}

/// Digging this slice off the hall's side makes it one too wide.
fn one_too_wide() -> Bounds {
    room([12, 0], [12, 19])
}

/// What then fails: the middle of the roof.
fn weak_strip() -> BTreeSet<Pos> {
    cells(cuboid([6, ROOF_Y, 6], [6, ROOF_Y, 13]))
}

/// The middle of its roof has no pillar in reach, as in many generated caves.
fn wide_cave() -> Sandbox {
    let mut world = flat_world(Config::default());
    world.generate(room([-15, -15], [15, 15]), state("cave_air"));
    world
}

/// What cave-ins took from the roof, whatever then became of the rubble.
fn roof_fallen(world: &Sandbox) -> BTreeSet<Pos> {
    fallen(world).into_iter().filter(|pos| pos.y >= ROOF_Y).collect()
}

/// A pillar from the floor of a room to its roof.
fn pillar(x: i32, z: i32) -> Bounds {
    room([x, z], [x, z])
}

#[track_caller]
fn assert_quiet(world: &mut Sandbox) {
    settle(world);
    assert_eq!(fallen(world), BTreeSet::new());
}

/// A mirror of every section of the sandbox in the box, for asking questions.
fn mirror(sandbox: &Sandbox, bounds: Bounds) -> World {
    let mut world = World::new(Arc::clone(sandbox.materials()), -64..=319);
    for at in bounds.sections() {
        world.load_chunk(at.chunk());
        world.install(at, sandbox.blocks().section(at).cloned().unwrap_or_else(|| Cells::uniform(state("air"))));
    }
    world
}

/// Of a dig near the origin.
fn prediction(world: &Sandbox, dug: &[Pos]) -> Prediction {
    let (config, mirror) = (world.engine().config(), mirror(world, cuboid([-48, -64, -48], [47, 31, 47])));
    predict(&mirror, &config.cave_ins, config.switches("minecraft:overworld"), dug, &mut Budget::unlimited()).unwrap()
}
