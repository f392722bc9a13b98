//! Budgets, bulk edits and chunks that are not loaded.

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::config::Config;
use corbel_engine::config::terrain::Trigger;
use corbel_engine::control::ControlEvent;
use corbel_engine::grid::{ChunkPos, Pos};
use corbel_engine::protocol::RequestId;
use corbel_engine::protocol::{Action, ServerEvent, ShowAction, WorldAction};
use corbel_engine::sandbox::Sandbox;

use super::*;

/// What cave-ins took from the roof, whatever then became of the rubble.
fn roof_fallen(world: &Sandbox) -> BTreeSet<Pos> {
    fallen(world).into_iter().filter(|pos| pos.y >= ROOF_Y).collect()
}

#[test]
fn the_order_of_edits_within_a_tick_decides_nothing() {
    let face = cuboid([12, ROOF_Y - 3, 9], [12, ROOF_Y - 1, 11]);
    let outcome = |stride: usize| {
        let mut world = hall(Config::default());
        world.generate(one_too_wide(), state("air"));
        world.generate(room([12, 9], [12, 11]), state("stone"));
        let face: Vec<Pos> = face.cells().collect();
        (0..9).for_each(|i| world.dig(face[i * stride % 9]));
        settle(&mut world);
        (world.removals, world.landings)
    };
    assert!(!outcome(1).0.is_empty());
    assert!([2, 4, 8].into_iter().all(|stride| outcome(stride) == outcome(1)));
}

#[test]
fn a_small_budget_or_allowance_makes_a_cave_in_later_and_never_different() {
    let run = |work_per_tick, max_block_updates| {
        let mut config = config(|rule| rule.max_block_updates = max_block_updates);
        config.limits.work_per_tick = work_per_tick;
        let mut world = flat_world(config);
        world.generate(room([-12, -12], [12, 12]), state("air"));
        [pillar(0, 0), pillar(1, 0)].into_iter().for_each(|pillar| world.generate(pillar, state("stone")));
        // The second dig comes while the first is still being judged.
        for x in [0, 1] {
            world.dig(Pos::new(x, ROOF_Y - 1, 0));
            world.tick();
        }
        (settle(&mut world), roof_fallen(&world))
    };
    let (ticks, fallen) = run(3_000_000, 1_000_000);
    assert!(fallen.len() > 100);
    for (slow_ticks, slow_fallen) in [run(100, 1_000_000), run(3_000_000, 1)] {
        assert!(slow_ticks > ticks + 100);
        assert_eq!(slow_fallen, fallen);
    }
}

#[test]
fn a_slow_verdict_holds_up_none_that_is_far_away() {
    let mut world = flat_world(config(|rule| rule.max_block_updates = 1));
    world.generate(room([-12, -12], [12, 12]), state("air"));
    world.generate(pillar(0, 0), state("stone"));
    generate(&mut world, [500, 0, 0], [500, 0, 0], "bedrock");
    generate(&mut world, [500, 1, 0], [500, 2, 0], "stone");
    world.load(cuboid([480, 0, -16], [520, 0, 16]));
    world.dig(Pos::new(0, ROOF_Y - 1, 0));
    world.tick();
    world.dig(Pos::new(500, 1, 0));
    (0..10).for_each(|_| _ = world.tick());
    assert_eq!(fallen(&world), BTreeSet::from([Pos::new(500, 2, 0)]));
}

#[test]
fn a_prop_cancels_a_warning_that_a_slow_verdict_elsewhere_is_still_weighing() {
    let mut world = flat_world(config(|rule| rule.max_block_updates = 1));
    let (admin, far) = (ActorId(7), Pos::new(70, 0, 0));
    world.send(ServerEvent::Actor { id: admin, uuid: "7".into(), name: "admin".into(), creative: false });
    world.send(ControlEvent::Bypass { request: RequestId(1), actor: admin, is_on: true });
    world.load(cuboid([48, 0, -16], [90, 0, 16]));
    world.generate(Bounds::between(far, far), state("stone"));
    world.generate(room([-6, 0], [5, 19]), state("air"));
    dig(&mut world, room([6, 0], [6, 19]));
    let is_crack = |action: &Action| matches!(action, Action::Show(ShowAction::Crack { stage: 1.., .. }));
    assert!((0..400).any(|_| world.tick().iter().any(is_crack)));

    // The warning is at x = 0, so this edit and the prop are both near it, and not near each other.
    world.set(far, state("air"), Cause::Break, admin);
    world.tick();
    build(&mut world, pillar(-1, 10), "stone");
    // Each of these adds to the prop's allowance, so that its verdict comes first.
    build(&mut world, cuboid([-6, ROOF_Y - 4, 0], [-2, ROOF_Y - 3, 19]), "stone");
    assert_quiet(&mut world);
}

#[test]
fn edits_after_a_large_fill_are_judged_by_what_it_left() {
    let mut world = hall(Config::default());
    world.dig(Pos::new(-1, ROOF_Y - 1, 0));
    settle(&mut world);
    fill(&mut world, cuboid([-40, -40, -40], [39, -1, 39]), "air", Cause::Command);
    fill(&mut world, cuboid([0, -40, 0], [0, -10, 0]), "stone", Cause::Command);
    assert!(settle(&mut world) < 40 && world.removals.is_empty());
    world.dig(Pos::new(0, -20, 0));
    settle(&mut world);
    assert!(fallen(&world).is_superset(&cells(cuboid([0, -19, 0], [0, -10, 0]))));
}

#[test]
fn a_bridge_is_held_by_its_unloaded_end_and_judged_again_when_that_loads() {
    for has_far_pier in [true, false] {
        let mut world = flat_world(Config::default());
        generate(&mut world, [10, 0, 8], [10, 9, 8], "stone");
        generate(&mut world, [10, 10, 8], [20, 10, 8], "stone");
        generate(&mut world, [16, 0, 8], [16, 9, 8], if has_far_pier { "stone" } else { "air" });
        let far = ChunkPos { x: 1, z: 0 };
        world.unload_chunk(far);
        world.dig(Pos::new(11, 10, 8));
        let asks_for_it =
            |action: &Action| matches!(action, Action::World(WorldAction::WantSection { at }) if at.chunk() == far);
        assert!((0..100).all(|_| !world.tick().iter().any(asks_for_it)));
        assert_quiet(&mut world);

        world.load_chunk(far);
        settle(&mut world);
        let span = cells(cuboid([12, 10, 8], [20, 10, 8]));
        assert_eq!(fallen(&world).intersection(&span).count(), if has_far_pier { 0 } else { span.len() });
    }
}

#[test]
fn a_chunk_that_returns_in_the_middle_of_a_verdict_is_not_waited_for() {
    for delay_ticks in (0..60).step_by(4) {
        let mut config = Config::default();
        config.limits.work_per_tick = 40;
        let mut world = flat_world(config);
        generate(&mut world, [10, 0, 8], [10, 9, 8], "stone");
        generate(&mut world, [10, 10, 8], [20, 10, 8], "stone");
        let far = ChunkPos { x: 1, z: 0 };
        world.unload_chunk(far);
        world.dig(Pos::new(11, 10, 8));
        (0..delay_ticks).for_each(|_| _ = world.tick());
        world.load_chunk(far);
        settle(&mut world);
        assert!(fallen(&world).is_superset(&cells(cuboid([12, 10, 8], [20, 10, 8]))), "after {delay_ticks} ticks");
    }
}

#[test]
fn a_block_that_was_propped_in_time_is_no_longer_suspect_when_a_chunk_nearby_loads() {
    let mut world = flat_world(config(|rule| rule.neighbor_disruption = vec![Trigger::Break]));
    generate(&mut world, [-12, 0, 8], [-12, 9, 8], "stone");
    generate(&mut world, [-12, 10, 8], [0, 10, 8], "stone");
    generate(&mut world, [0, 0, 8], [0, 9, 8], "stone");
    let (far, prop) = (ChunkPos { x: 1, z: 0 }, Pos::new(0, 9, 8));
    world.unload_chunk(far);
    world.dig(prop);
    (0..10).for_each(|_| _ = world.tick());
    assert!(!world.is_idle());
    // The dig at the border makes this a verdict that cannot see everything.
    world.set(prop, state("stone"), Cause::Command, ActorId::NOBODY);
    world.dig(Pos::new(15, -1, 8));
    assert_quiet(&mut world);
    world.set(prop, state("air"), Cause::Command, ActorId::NOBODY);
    assert_quiet(&mut world);
    world.load_chunk(far);
    assert_quiet(&mut world);
}

#[test]
fn a_warning_whose_chunk_unloads_is_given_again_when_it_returns() {
    let mut world = hall(Config::default());
    dig(&mut world, one_too_wide());
    (0..20).for_each(|_| _ = world.tick());
    world.unload_chunk(ChunkPos { x: 0, z: 0 });
    assert_quiet(&mut world);
    world.load_chunk(ChunkPos { x: 0, z: 0 });
    assert!(settle(&mut world) > 60);
    assert_eq!(roof_fallen(&world), weak_strip());
}

#[test]
fn an_ordinary_dig_is_settled_in_one_tick_of_a_small_budget() {
    // At 10 ns a unit, this is 20 microseconds.
    let mut config = Config::default();
    config.limits.work_per_tick = 2000;
    let mut world = flat_world(config);
    generate(&mut world, [0, -10, 8], [6, -9, 8], "air");
    world.dig(Pos::new(7, -9, 8));
    settle(&mut world);
    for at in [[7, -10, 8], [8, -9, 8], [8, -10, 8], [4, -8, 8], [4, -11, 8], [4, -9, 9]] {
        world.dig(at.into());
        assert_eq!(settle(&mut world), 1, "{at:?}");
    }
}

#[test]
fn nothing_is_kept_of_land_that_has_unloaded() {
    let mut world = flat_world(Config::default());
    build(&mut world, cuboid([-20, 0, -20], [20, 0, 20]), "cobblestone");
    dig(&mut world, room([0, 0], [19, 19]));
    settle(&mut world);
    assert!(world.engine().census().sections > 0);
    (0..36).for_each(|i| world.unload_chunk(ChunkPos { x: i / 6 - 3, z: i % 6 - 3 }));
    let census = world.engine().census();
    assert_eq!((census.sections, census.built_blocks, world.level().terrain.held_count()), (0, 0, 0));
}
