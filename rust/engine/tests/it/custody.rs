//! Which blocks are built, and who owns a block on its way down.

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::control::ControlEvent;
use corbel_engine::grid::{ChunkPos, Pos};
use corbel_engine::protocol::{RequestId, WorldEvent};
use corbel_engine::sandbox::Sandbox;

use crate::support::{LEG, build, cuboid, flat_world, picture, state, table};

fn change(world: &mut Sandbox, steps: &[(Pos, &str, Cause)]) {
    steps.iter().for_each(|&(pos, block, cause)| world.set(pos, state(block), cause, ActorId::NOBODY));
    world.tick();
}

fn is_built(world: &Sandbox, pos: Pos) -> bool {
    world.level().world.is_built(pos)
}

#[test]
fn a_built_block_stays_built_through_conversions_and_commands() {
    let mut world = flat_world(Config::default());
    build(&mut world, &[(cuboid([0, 0, 0], [0, 0, 0]), "copper_block")]);
    for (block, cause) in
        [("exposed_copper", Cause::Other), ("oak_log", Cause::Command), ("stripped_oak_log", Cause::Place)]
    {
        change(&mut world, &[(LEG, block, cause)]);
        assert!(is_built(&world, LEG), "{block}");
    }
    change(&mut world, &[(LEG, "air", Cause::Command), (LEG, "stone", Cause::Command)]);
    assert!(!is_built(&world, LEG));
}

#[test]
fn a_block_that_is_converted_while_it_waits_to_fall_stays_built_and_falls() {
    let mut world = flat_world(Config::default());
    build(&mut world, &[(cuboid([0, 0, 0], [0, 1, 0]), "oak_log")]);
    // A trial holds a fall back for a tick.
    world.send(ControlEvent::Trial { request: RequestId(1), is_on: true });
    world.dig(LEG);
    assert!((0..10).any(|_| {
        world.tick();
        world.level().custody.leaving(LEG.above()).is_some()
    }));
    change(&mut world, &[(LEG.above(), "stripped_oak_log", Cause::Other)]);
    assert!(is_built(&world, LEG.above()));
    world.settle(2000).unwrap();
    let incidents = world.level().history.incidents();
    assert!(incidents.iter().any(|incident| incident.first_block == "minecraft:stripped_oak_log"));
}

#[test]
fn what_forms_or_lands_is_built_only_on_a_built_block() {
    let mut world = flat_world(Config::default());
    build(&mut world, &[(cuboid([0, 0, 0], [1, 0, 0]), "stone")]);
    for (x, y) in [(0, 1), (5, 0)] {
        let (formed, landed) = (Pos::new(x, y, 0), Pos::new(x + 1, y, 0));
        change(
            &mut world,
            &[(formed, "lava", Cause::Other), (formed, "cobblestone", Cause::Other), (landed, "sand", Cause::Landing)],
        );
        assert_eq!([formed, landed].map(|pos| is_built(&world, pos)), [y == 1; 2]);
    }
}

#[test]
fn the_status_follows_each_block_of_a_row_that_a_piston_pushes() {
    for pattern in 0..8 {
        let mut world = flat_world(Config::default());
        let at = |x| Pos::new(x, 0, 0);
        let was_built = [0, 1, 2].map(|x| pattern >> x & 1 == 1);
        for x in 0..3 {
            world.set(
                at(x),
                state("stone"),
                if was_built[x as usize] { Cause::Place } else { Cause::Command },
                ActorId::NOBODY,
            );
        }
        world.settle(200).unwrap();
        change(&mut world, &[3, 2, 1, 0].map(|x| (at(x), "moving_piston[facing=east]", Cause::Piston)));
        world.tick();
        change(&mut world, &[3, 2, 1, 0].map(|x| (at(x), if x == 0 { "piston_head" } else { "stone" }, Cause::Piston)));
        assert_eq!([1, 2, 3].map(|x| is_built(&world, at(x))), was_built);
    }
}

#[test]
fn a_pulled_block_stays_built() {
    let mut world = flat_world(Config::default());
    let (from, to) = (Pos::new(2, 0, 0), Pos::new(1, 0, 0));
    build(&mut world, &[(cuboid([2, 0, 0], [2, 0, 0]), "stone")]);
    change(&mut world, &[(to, "moving_piston[facing=east]", Cause::Piston), (from, "air", Cause::Piston)]);
    change(&mut world, &[(to, "stone", Cause::Piston)]);
    assert_eq!([from, to].map(|pos| is_built(&world, pos)), [false, true]);
}

#[test]
fn a_cause_that_is_told_afterwards_makes_the_block_built() {
    let mut world = flat_world(Config::default());
    world.set(LEG, state("stone"), Cause::Other, ActorId::NOBODY);
    world.send(WorldEvent::Attributed { pos: LEG, cause: Cause::Place, actor: Sandbox::PLAYER });
    world.tick();
    assert!(is_built(&world, LEG));
}

#[test]
fn doors_furnaces_and_torches_ask_for_nothing() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([0, 0, 0], [0, 0, 0]), state("furnace"));
    world.generate(cuboid([1, 0, 0], [1, 0, 0]), state("oak_door"));
    let changes = [(0, "furnace[lit=true]"), (1, "oak_door[open=true]"), (2, "torch"), (3, "water")];
    change(&mut world, &changes.map(|(x, block)| (Pos::new(x, 0, 0), block, Cause::Place)));
    assert!(world.is_idle());
    assert_eq!(world.engine().census().sections, 0);
}

#[test]
fn a_claim_keeps_its_blocks_and_its_owner_can_go_on_building() {
    let mut world = flat_world(Config::default());
    table(&mut world);
    world.claims.push(cuboid([-8, 0, -8], [8, 30, 8]));
    world.set(LEG.below(), StateId::AIR, Cause::Break, ActorId(9));
    world.settle(2000).unwrap();
    let before = picture(&world);
    world.claims.clear();
    build(&mut world, &[(cuboid([-1, 5, -1], [-1, 5, -1]), "oak_planks")]);
    world.dig(Pos::new(-1, 5, -1));
    world.settle(2000).unwrap();
    assert_eq!((picture(&world), world.removals.len()), (before, 0));
}

#[test]
fn a_collapse_goes_on_after_an_unload_or_a_restart_at_any_moment() {
    for (delay, is_restart) in (1..12).flat_map(|delay| [(delay, false), (delay, true)]) {
        let mut world = flat_world(Config::default());
        table(&mut world);
        world.dig(LEG);
        (0..delay).for_each(|_| _ = world.tick());
        if is_restart {
            assert!(world.restart(200));
        } else {
            world.unload_chunk(ChunkPos { x: -1, z: 0 });
            (0..100).for_each(|_| _ = world.tick());
            world.load_chunk(ChunkPos { x: -1, z: 0 });
        }
        world.settle(2000).unwrap();
        assert!(world.removals.len() >= 29 && world.kept_count() == 0, "{delay} {is_restart}");
        assert!(world.tallies.values().all(|tally| tally.removed == tally.landed + tally.dropped + tally.destroyed));
    }
}

#[test]
fn memory_is_given_back_when_chunks_idle_and_unload() {
    let mut world = flat_world(Config::default());
    table(&mut world);
    assert!(world.engine().census().sections > 0);
    (0..4000).for_each(|_| _ = world.tick());
    let census = world.engine().census();
    assert_eq!((census.sections, census.structures, census.built_blocks), (0, 0, 30));
    [(-1, -1), (-1, 0), (0, -1), (0, 0)].into_iter().for_each(|(x, z)| world.unload_chunk(ChunkPos { x, z }));
    assert_eq!(world.engine().census().built_blocks, 0);
}
