//! Where and as what a block comes to rest.

use super::*;

#[test]
fn a_roof_with_ore_lands_drops_or_vanishes_block_for_block() {
    for (ending, expected) in [(Ending::Rubble, [10, 0, 0]), (Ending::Drops, [0, 10, 0]), (Ending::Vanish, [0, 0, 10])]
    {
        let mut config = Config::default();
        config.falling.ending = ending;
        let mut world = flat_world(config);
        let roof = cuboid([0, 6, 0], [9, 7, 9]);
        world.generate(roof, state("stone"));
        world.generate(cuboid([0, 6, 4], [9, 6, 4]), state("diamond_ore"));
        let_go(&mut world, roof.cells());
        play(&mut world, 200);
        let ore = world.tallies[&TABLE.owner(state("diamond_ore"))];
        assert_eq!((ore.removed, [ore.landed, ore.dropped, ore.destroyed]), (10, expected));
    }
}

#[test]
fn a_block_lands_in_its_own_state_and_is_wet_only_in_water() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([8, -2, -2], [12, -1, 2]), state("water"));
    drop_box(&mut world, cuboid([0, 5, 0], [0, 5, 0]), "chest[facing=east,waterlogged=true]");
    drop_box(&mut world, cuboid([10, 5, 0], [10, 5, 0]), "stone_stairs[facing=west,half=top]");
    play(&mut world, 200);
    assert_eq!(world.state(Pos::new(0, 0, 0)), state("chest[facing=east]"));
    assert_eq!(world.state(Pos::new(10, -2, 0)), state("stone_stairs[facing=west,half=top,waterlogged=true]"));
}

#[test]
fn a_stop_in_mid_fall_lands_everything_at_once() {
    let mut world = flat_world(Config::default());
    drop_box(&mut world, cuboid([0, 90, 0], [9, 94, 9]), "cobblestone");
    (0..20).for_each(|_| _ = world.tick());
    assert_eq!(world.kept_count(), 500);
    assert!(world.restart(6));
    assert_eq!(total(&world), Tally { removed: 500, landed: 500, ..Tally::default() });
    assert!(world.landings.iter().all(|pos| pos.y < 5));
}

#[test]
fn what_outlives_its_lifetime_is_put_down() {
    let ticks = [1.0, 20.0].map(|lifetime| {
        let mut config = Config::default();
        config.falling.lifetime_seconds = lifetime;
        let mut world = flat_world(config);
        drop_box(&mut world, cuboid([0, 300, 0], [2, 300, 2]), "stone");
        let ticks = world.settle(400).unwrap();
        assert_eq!(total(&world).landed, 9);
        ticks
    });
    assert!(ticks[0] < 60 && ticks[1] > 150, "{ticks:?}");
}

#[test]
fn rubble_comes_to_rest_on_anything() {
    for surface in ["stone_slab", "oak_fence", "farmland", "rail", "water", "lava", "cobweb", "snow"] {
        for block in ["stone", "oak_planks"] {
            let mut world = flat_world(Config::default());
            let bed = cuboid([-12, 0, -12], [12, 0, 12]);
            world.generate(bed, state(surface));
            drop_box(&mut world, cuboid([0, 4, 0], [2, 7, 2]), block);
            let actions = play(&mut world, 200);
            assert_eq!(total(&world), Tally { removed: 36, landed: 36, ..Tally::default() }, "{block} on {surface}");
            assert_eq!(journeys(&actions).len(), 36, "no landing was tried on a solid");
            assert!(journeys(&actions).iter().all(|(from, to)| to.y <= from.y));
            assert!(world.landings.iter().all(|pos| world.state(pos.below()) != state("air")));
            if surface == "water" {
                assert_eq!(world.landings.iter().any(|pos| pos.y == 0), block == "stone", "wood floats");
            }
            assert!((0..5).all(|_| world.tick().is_empty()));
        }
    }
}

#[test]
fn the_void_destroys_and_the_edge_of_what_is_loaded_is_a_wall() {
    let mut world = empty_world(Config::default());
    drop_box(&mut world, cuboid([0, 0, 0], [3, 1, 3]), "stone");
    drop_box(&mut world, cuboid([8, 0, 8], [8, 0, 8]), "stone");
    play(&mut world, 200);
    assert_eq!(total(&world), Tally { removed: 33, destroyed: 33, ..Tally::default() });

    let mut world = flat_world(Config::default());
    drop_box(&mut world, cuboid([45, 20, 45], [47, 29, 47]), "stone");
    play(&mut world, 400);
    assert_eq!(total(&world), Tally { removed: 90, landed: 90, ..Tally::default() });
}

#[test]
fn a_block_whose_cell_is_taken_at_the_last_moment_lands_elsewhere() {
    let mut world = flat_world(Config::default());
    drop_box(&mut world, cuboid([0, 8, 0], [0, 8, 0]), "gold_block");
    (0..10).for_each(|_| _ = world.tick());
    // The engine is not told, so its first landing is stale.
    world.generate(cuboid([0, 0, 0], [0, 0, 0]), state("bricks"));
    let actions = play(&mut world, 200);
    assert_eq!(
        actions.iter().filter(|action| matches!(action, Action::Custody(CustodyAction::Land { .. }))).count(),
        2
    );
    assert_eq!((total(&world).landed, world.state(Pos::new(0, 0, 0))), (1, state("bricks")));
}
