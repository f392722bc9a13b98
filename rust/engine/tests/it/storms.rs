//! Tornadoes in a live world.

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::config::Config;
use corbel_engine::custody::Disposal;
use corbel_engine::protocol::RequestId;
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::StormEvent;

use crate::support::{cuboid, flat_world, state};

/// Short storms that set off at once and go straight.
fn brisk() -> Config {
    let mut config = Config::default();
    (config.tornado.warning_seconds, config.tornado.lifetime_seconds, config.tornado.wander) = (0.0, 30.0, 0.0);
    config
}

/// Heading east, so that its strongest wind passes a core's radius to the south.
fn summon(world: &mut Sandbox, rating: u8, x: f64, z: f64) {
    let (request, actor) = (RequestId(1), ActorId::NOBODY);
    world.send(StormEvent::Summon { request, rating, at: [x, 0.0, z], heading_deg: 90.0, lifetime_s: 0.0, actor });
}

/// Five blocks square and four high with its flat roof.
fn hut(world: &mut Sandbox, [x, z]: [i32; 2], block: &str) {
    world.generate(cuboid([x - 2, 0, z - 2], [x + 2, 3, z + 2]), state(block));
    world.generate(cuboid([x - 1, 0, z - 1], [x + 1, 2, z + 1]), state("air"));
}

fn meadow(config: Config) -> Sandbox {
    let mut world = flat_world(config);
    world.generate(cuboid([-48, -4, -48], [47, -1, 47]), state("dirt"));
    world
}

#[test]
fn a_tornado_peels_from_the_top_within_its_budget() {
    let mut world = meadow(brisk());
    hut(&mut world, [0, 10], "oak_planks");
    summon(&mut world, 5, -25.0, 0.0);
    let mut busiest = 0;
    while !world.is_idle() {
        let before = world.removals.len();
        world.tick();
        busiest = busiest.max(world.removals[before..].iter().filter(|gone| gone.cause == Cause::Storm).count());
    }
    assert_eq!(busiest, 96);
    let planks: Vec<_> = world.removals.iter().filter(|gone| gone.state == state("oak_planks")).collect();
    assert!(planks.len() > 60, "only {} planks went", planks.len());
    assert_eq!(planks[0].pos.y, 3);
    assert!(planks.iter().any(|gone| gone.disposal == Disposal::Keep), "some fly");
    assert_eq!(world.removals.iter().map(|gone| gone.pos.y).min(), Some(-1));
    assert_eq!(world.kept_count(), 0);
}
