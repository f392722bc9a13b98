//! Built blocks in a live world, through the sandbox.

mod building;
mod real_builds;
mod requests;
mod scheduling;
mod unknowns;

use std::collections::BTreeSet;

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::config::Config;
use corbel_engine::config::flight::Ending;
use corbel_engine::custody::Disposal;
use corbel_engine::grid::Pos;
use corbel_engine::load::settle::ModelKind;
use corbel_engine::protocol::{Action, RequestId};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::structures::{StructureAction, StructureEvent};

use crate::support::{cuboid, flat_world, state};

const REQUEST: RequestId = RequestId(7);
const MAX_TICKS: u64 = 20_000;

/// Without cave-ins, and with fallen blocks out of the way, all that moves is the load model's doing.
fn config() -> Config {
    let mut config = Config::default();
    config.dimensions.entry("minecraft:overworld".into()).or_default().cave_ins = Some(false);
    (config.falling.ending, config.falling.damage_blocks) = (Ending::Vanish, false);
    config
}

fn config_with(change: impl FnOnce(&mut Config)) -> Config {
    let mut config = config();
    change(&mut config);
    config
}

fn collapsing() -> Config {
    config_with(|config| config.structures.pop_off = false)
}

fn both_models() -> [Config; 2] {
    [ModelKind::Elastic, ModelKind::Classic].map(|model| config_with(|config| config.structures.model = model))
}

fn pos(x: i32, y: i32, z: i32) -> Pos {
    Pos::new(x, y, z)
}

fn cells(from: [i32; 3], to: [i32; 3]) -> BTreeSet<Pos> {
    cuboid(from, to).cells().collect()
}

/// Ticks until all is still, and returns what the engine did.
fn settle(world: &mut Sandbox) -> Vec<Action> {
    let mut actions = Vec::new();
    for _ in 0..MAX_TICKS {
        actions.extend_from_slice(world.tick());
        if world.is_idle() {
            return actions;
        }
    }
    panic!("the world never came to rest");
}

/// Places a whole box in one tick, which has yet to be run.
fn place(world: &mut Sandbox, from: [i32; 3], to: [i32; 3], block: &str) {
    let state = state(block);
    cuboid(from, to).cells().for_each(|pos| world.place(pos, state));
}

fn build(world: &mut Sandbox, from: [i32; 3], to: [i32; 3], block: &str) -> Vec<Action> {
    place(world, from, to, block);
    settle(world)
}

fn dig(world: &mut Sandbox, from: [i32; 3], to: [i32; 3]) -> Vec<Action> {
    cuboid(from, to).cells().for_each(|pos| world.dig(pos));
    settle(world)
}

fn removed(world: &Sandbox, is_refund: bool) -> BTreeSet<Pos> {
    let removals = world.removals.iter().filter(|removal| removal.cause == Cause::Collapse);
    removals.filter(|removal| (removal.disposal == Disposal::Refund) == is_refund).map(|removal| removal.pos).collect()
}

fn fallen(world: &Sandbox) -> BTreeSet<Pos> {
    removed(world, false)
}

fn popped(world: &Sandbox) -> BTreeSet<Pos> {
    removed(world, true)
}

#[track_caller]
fn assert_untouched(world: &Sandbox) {
    assert_eq!(world.removals, []);
}

fn replies(actions: Vec<Action>) -> Vec<StructureAction> {
    actions
        .into_iter()
        .filter_map(|action| if let Action::Structure(reply) = action { Some(reply) } else { None })
        .collect()
}

fn ask(world: &mut Sandbox, question: StructureEvent) -> StructureAction {
    world.send(question);
    let [answer] = replies(settle(world)).try_into().unwrap();
    answer
}

/// A natural cliff, whose east face is at x = -1.
fn cliff_world(config: Config) -> Sandbox {
    let mut world = flat_world(config);
    world.generate(cuboid([-3, 0, -3], [-1, 12, 3]), state("stone"));
    world
}

/// A stone beam from the cliff to a post, 12 long. Without the post it is an overhang that cannot hold.
fn propped_beam(config: Config) -> Sandbox {
    let mut world = cliff_world(config);
    place(&mut world, [11, 0, 0], [11, 4, 0], "stone");
    build(&mut world, [0, 5, 0], [11, 5, 0], "stone");
    assert_untouched(&world);
    world
}

const POST_TOP: Pos = Pos::new(11, 4, 0);

fn command(world: &mut Sandbox, pos: Pos, block: &str) {
    world.set(pos, state(block), Cause::Command, ActorId::NOBODY);
}

fn wait(world: &mut Sandbox, tick_count: u32) {
    for _ in 0..tick_count {
        world.tick();
    }
}
