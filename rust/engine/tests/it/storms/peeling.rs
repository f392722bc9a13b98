//! What the wind and its debris tear out, and what bounds that.

use super::*;

/// An EF5 over a meadow with a plank hut in its way.
fn ravage(change: impl FnOnce(&mut Tornado)) -> (Sandbox, Vec<Action>) {
    let mut world = meadow(brisk(change));
    hut(&mut world, [0, 12], "oak_planks");
    summon(&mut world, 5);
    let actions = play(&mut world, 1500);
    (world, actions)
}

#[test]
fn a_tornado_peels_from_the_top_and_puts_nothing_back() {
    let (world, actions) = ravage(|_| {});
    let planks = lost(&world, "oak_planks");
    assert!(planks.len() > 60, "only {} planks went", planks.len());
    assert_eq!(planks[0].pos.y, 3);
    assert!([Disposal::Keep, Disposal::Vanish].iter().all(|&way| planks.iter().any(|gone| gone.disposal == way)));
    assert!(world.landings.len() <= world.removals.iter().filter(|gone| gone.cause != Cause::Storm).count());
    assert!((100..=600).contains(&most_drawn(&actions)));
}

#[test]
fn each_budget_bounds_the_blocks_of_a_tick() {
    type Change = fn(&mut Tornado);
    let cases: [(Change, u32, usize); 5] = [
        (|_| {}, 1, 96),
        (|t| t.blocks_per_tick = 20, 1, 20),
        (|t| t.visits_per_tick = 7, 1, 7),
        (|t| (t.blocks_per_tick, t.server_blocks_per_tick) = (20, 50), 3, 50),
        (|t| (t.blocks_per_tick, t.max_storms) = (10, 2), 5, 20),
    ];
    for (change, storm_count, expected) in cases {
        let mut world = meadow(brisk(|tornado| {
            (tornado.scour_depth, tornado.debris_damage) = (4, false);
            change(tornado);
        }));
        (0..storm_count).for_each(|_| summon(&mut world, 5));
        assert_eq!(busiest_tick(&mut world, 140), expected);
    }
}

#[test]
fn the_ground_is_scoured_only_to_the_set_depth() {
    for depth in [0, 1, 3] {
        let (world, _) = ravage(|tornado| tornado.scour_depth = depth);
        assert_eq!(world.removals.iter().map(|gone| gone.pos.y).min(), Some(-i32::from(depth)));
    }
    // Ground that no tag names, as a mod's may be.
    let mut world = flat_world(brisk(|tornado| tornado.travel_speed = 0.0));
    world.generate(cuboid([-48, -16, -48], [47, -1, 47]), state("white_wool"));
    summon(&mut world, 3);
    play(&mut world, 1500);
    assert_eq!(world.removals.iter().map(|gone| gone.pos.y).min(), Some(-2));
}

#[test]
fn what_hung_from_scoured_ground_falls() {
    let mut world = meadow(brisk(|_| {}));
    // A ledge of stone, which an EF2 cannot take, held over a pit by one block of soil.
    world.generate(cuboid([-2, -12, 4], [4, -1, 12]), state("air"));
    world.generate(cuboid([-3, -1, 4], [-3, -1, 12]), state("air"));
    world.generate(cuboid([-3, -1, 8], [-3, -1, 8]), state("dirt"));
    world.generate(cuboid([-2, 0, 8], [0, 0, 8]), state("stone"));
    summon(&mut world, 2);
    play(&mut world, 1500);
    assert_eq!(lost(&world, "stone").len(), 3);
}

#[test]
fn with_breaking_off_a_storm_blows_and_changes_no_block() {
    let mut world = meadow(brisk(|tornado| tornado.break_blocks = false));
    hut(&mut world, [0, 12], "glass");
    lay(&mut world, cuboid([6, 0, 12], [6, 29, 12]).cells(), "stone");
    summon(&mut world, 5);
    let actions = play(&mut world, 1500);
    assert!(world.removals.is_empty() && world.landings.is_empty());
    assert!(actions.iter().any(|action| matches!(action, Action::Storm(StormAction::WantEntities { .. }))));
}

#[test]
fn the_levers_change_what_goes_and_what_it_leaves() {
    let (gentle, _) = ravage(|tornado| tornado.resistance_scale = 0.1);
    assert!(lost(&gentle, "oak_planks").is_empty() && !gentle.removals.is_empty());
    for drop_items in [false, true] {
        let (world, _) = ravage(|tornado| tornado.drop_items = drop_items);
        let books = world.level().custody.books();
        assert_eq!(if drop_items { books.destroyed } else { books.dropped }, 0);
    }
    let (bare, _) = ravage(|tornado| tornado.max_debris = 0);
    assert!(bare.removals.iter().all(|gone| gone.cause != Cause::Storm || gone.disposal == Disposal::Vanish));
    let (narrow, _) = ravage(|tornado| tornado.size_scale = 0.25);
    assert!(
        narrow.removals.iter().all(|gone| gone.pos.z.abs() < 15) && bare.removals.iter().any(|gone| gone.pos.z > 30)
    );
}

#[test]
fn a_storm_that_leaves_the_loaded_area_asks_for_nothing_beyond_it() {
    let mut world = meadow(brisk(|tornado| tornado.travel_speed = 15.0));
    summon(&mut world, 4);
    let loaded = cuboid([-48, -64, -48], [47, 319, 47]);
    for action in play(&mut world, 1500) {
        assert!(!matches!(action, Action::World(WorldAction::WantSection { at }) if !loaded.contains(at.cell(0))));
    }
    assert_eq!(world.removals.iter().map(|gone| gone.pos.x).max(), Some(47));
}

#[test]
fn an_ef3_unroofs_a_plank_hut_and_leaves_one_of_stone() {
    let mut world = meadow(brisk(|_| {}));
    hut(&mut world, [-4, 9], "oak_planks");
    hut(&mut world, [6, 9], "stone_bricks");
    summon(&mut world, 3);
    play(&mut world, 1500);
    let planks = lost(&world, "oak_planks");
    assert!(planks.len() >= 20);
    for (index, gone) in planks.iter().enumerate() {
        assert!(
            planks[..index].iter().any(|earlier| earlier.pos == gone.pos.above()) || gone.pos.y == 3,
            "{} went early",
            gone.pos
        );
    }
    assert!(lost(&world, "stone_bricks").is_empty());
    assert!(world.removals.iter().all(|gone| gone.pos.y >= -1));
}

#[test]
fn debris_breaks_the_windows_that_the_wind_cannot_reach() {
    let pane = "glass_pane[north=true,south=true]";
    for (window, debris_damage) in [("glass", true), (pane, true), (pane, false)] {
        let mut world = meadow(brisk(|tornado| (tornado.debris_damage, tornado.scour_depth) = (debris_damage, 4)));
        world.generate(cuboid([0, 0, 4], [0, 7, 24]), state(window));
        world.generate(cuboid([0, 8, 4], [0, 8, 24]), state("obsidian"));
        summon(&mut world, 4);
        play(&mut world, 1500);
        assert_eq!(lost(&world, window).is_empty(), !debris_damage, "{window}");
    }
}

#[test]
fn whatever_is_put_high_over_a_column_is_its_top_at_once() {
    for (block, is_taken) in [("torch", true), ("water", false), ("glass", true)] {
        let mut world = meadow(brisk(|tornado| {
            (tornado.travel_speed, tornado.scour_depth, tornado.debris_damage) = (0.0, 0, false);
        }));
        summon(&mut world, 3);
        // By now the wind has tried every column near the core.
        busiest_tick(&mut world, 120);
        let (low, high) = (Pos::new(-20, 0, 10), Pos::new(-20, 40, 10));
        world.set(low, state("poppy"), Cause::Command, ActorId::NOBODY);
        world.set(high, state(block), Cause::Command, ActorId::NOBODY);
        busiest_tick(&mut world, 100);
        let torn = Vec::from_iter(world.removals.iter().map(|gone| gone.pos));
        assert_eq!(torn, if is_taken { vec![high, low] } else { vec![] }, "under {block}");
    }
}
