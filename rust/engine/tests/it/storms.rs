//! Tornadoes in a live world.

mod claims;
mod entities;
mod life;
mod loads;
mod peeling;
mod weather;

use std::collections::BTreeSet;

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::config::storms::Tornado;
use corbel_engine::config::{Config, DimensionSwitches};
use corbel_engine::control::{ControlEvent, Zone, ZoneKind};
use corbel_engine::custody::Disposal;
use corbel_engine::flight::FlightAction;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::protocol::{Action, Particle, RequestId, ShowAction, Sound, WorldAction};
use corbel_engine::sandbox::{Dimension, InMemory, Machine, Removal, Sandbox};
use corbel_engine::storms::{EntityKind, StormAction, StormEvent};
use corbel_engine::structures::StructureEvent;
use corbel_engine::world::Marks;

use crate::flight::{hurt_at, lay, most_drawn, play};
use crate::support::{cuboid, empty_world, flat_world, state};

const REQUEST: RequestId = RequestId(1);

/// Short storms that set off at once and go straight, with whatever else is changed.
fn brisk(change: impl FnOnce(&mut Tornado)) -> Config {
    let mut config = Config::default();
    (config.tornado.warning_seconds, config.tornado.lifetime_seconds, config.tornado.wander) = (0.0, 24.0, 0.0);
    change(&mut config.tornado);
    config
}

/// It heads east, so its strongest wind passes a core's radius to the south, and is mature from x = -15 to 17.
fn summon<M: Machine>(world: &mut Sandbox<M>, rating: u8) {
    let (at, actor) = ([-20.0, 0.0, 0.0], ActorId::NOBODY);
    world.send(StormEvent::Summon { request: REQUEST, rating, at, heading_deg: 90.0, lifetime_s: 0.0, actor });
}

/// Five blocks square and four high with its flat roof. Returns its inside.
fn hut(world: &mut Sandbox, [x, z]: [i32; 2], block: &str) -> Bounds {
    let inside = cuboid([x - 1, 0, z - 1], [x + 1, 2, z + 1]);
    world.generate(cuboid([x - 2, 0, z - 2], [x + 2, 3, z + 2]), state(block));
    world.generate(inside, state("air"));
    inside
}

fn meadow(config: Config) -> Sandbox {
    let mut world = flat_world(config);
    world.generate(cuboid([-48, -4, -48], [47, -1, 47]), state("dirt"));
    world
}

fn lost<'a>(world: &'a Sandbox, block: &str) -> Vec<&'a Removal> {
    let block = state(block);
    world.removals.iter().filter(|gone| gone.state == block).collect()
}

/// The most blocks torn out in one of the next ticks.
fn busiest_tick(world: &mut Sandbox, ticks: u32) -> usize {
    let torn = |_| {
        let before = world.removals.len();
        world.tick();
        world.removals[before..].iter().filter(|gone| gone.cause == Cause::Storm).count()
    };
    (0..ticks).map(torn).max().unwrap()
}

/// Runs an EF5 past entities that stand still, and returns the ids of those that it would lift, and all its actions.
fn buffet(world: &mut Sandbox, entities: &[(EntityKind, Pos, f32)]) -> (BTreeSet<i32>, Vec<Action>) {
    summon(world, 5);
    let mut actions = Vec::new();
    for _ in 0..300 {
        actions.extend_from_slice(world.tick());
        for (id, &(kind, feet, width_m)) in (0..).zip(entities) {
            let [x, y, z] = feet.centre();
            world.send(StormEvent::Entity {
                id,
                kind,
                at: [x, y - 0.5, z],
                velocity_m_s: [0.0; 3],
                height_m: 1.8,
                width_m,
            });
        }
    }
    let lifted = |action: &Action| match *action {
        // Gravity takes 1.6 m/s in a tick.
        Action::Storm(StormAction::Push { id, change_m_s }) if change_m_s[1] > 1.6 => Some(id),
        _ => None,
    };
    (actions.iter().filter_map(lifted).collect(), actions)
}

fn is_pushed(actions: &[Action], entity: i32) -> bool {
    actions.iter().any(|action| matches!(*action, Action::Storm(StormAction::Push { id, .. }) if id == entity))
}
