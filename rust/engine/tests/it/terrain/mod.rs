//! Cave-ins.

mod buildings;
mod causes;
mod loose;
mod mining;
mod plain_rule;
mod strict;
mod work;
mod worlds;

use std::collections::BTreeSet;
use std::sync::Arc;

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::world::{Cells, World};

use crate::support::{cuboid, flat_world, state};

const MAX_TICKS: u64 = 200_000;

fn config(change: impl FnOnce(&mut corbel_engine::config::terrain::CaveIns)) -> Config {
    let mut config = Config::default();
    change(&mut config.cave_ins);
    config
}

fn settle(world: &mut Sandbox) -> u64 {
    world.settle(MAX_TICKS).expect("everything comes to rest")
}

/// Where the engine has taken blocks out.
fn fallen(world: &Sandbox) -> BTreeSet<Pos> {
    world.removals.iter().map(|removal| removal.pos).collect()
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
