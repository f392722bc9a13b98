//! What is cut loose comes down whole, and what floats by nature stays.

use super::*;
use crate::support::empty_world;

#[test]
fn furniture_is_no_anchor() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [0, 0, 0], [0, 3, 0], "stone");
    generate(&mut world, [0, 4, 0], [0, 4, 0], "anvil");
    generate(&mut world, [0, 5, 0], [0, 5, 0], "enchanting_table");
    world.dig(Pos::new(0, 0, 0));
    assert_eq!(falls_at_once(&mut world), cells(cuboid([0, 1, 0], [0, 5, 0])));
}

#[test]
fn a_cave_roof_that_is_trenched_round_falls_however_it_hangs() {
    let mut world = flat_world(Config::default());
    let slab = cuboid([-20, -15, -20], [20, -1, 20]);
    generate(&mut world, [-21, -19, -21], [21, -1, 21], "air");
    world.generate(slab, state("netherrack"));
    generate(&mut world, [21, -1, 0], [21, -1, 0], "stone");
    world.dig(Pos::new(21, -1, 0));
    falls_at_once(&mut world);
    assert!(slab.cells().all(|pos| world.level().world.cell(pos).is_some_and(|cell| !cell.traits.is_solid())));
}

/// An island of 9 × 3 × 9 in the sky, with a tail of three under its middle.
fn sky_island() -> Sandbox {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-4, 10, -4], [4, 12, 4], "stone");
    generate(&mut world, [0, 7, 0], [0, 9, 0], "stone");
    world
}

#[test]
fn a_floating_island_loses_only_what_is_cut_off_it() {
    let mut world = sky_island();
    world.dig(Pos::new(0, 9, 0));
    assert_eq!(falls_at_once(&mut world), cells(cuboid([0, 7, 0], [0, 8, 0])));
    settle(&mut world);
    assert!(fallen(&world).iter().all(|pos| pos.y < 9));
}

#[test]
fn a_floating_island_survives_a_visit() {
    for (block, height) in [("cobblestone", 0), ("scaffolding", 0), ("obsidian", 9)] {
        let mut world = sky_island();
        let ladder = cuboid([4, height, 4], [4, 9, 4]);
        build(&mut world, ladder, block);
        settle(&mut world);
        assert!(world.restart(100));
        dig(&mut world, ladder);
        assert_quiet(&mut world);
    }
}

#[test]
fn cutting_a_bridge_in_the_end_drops_neither_it_nor_an_island() {
    let mut config = Config::default();
    config.dimensions.entry("minecraft:overworld".into()).or_default().structures = Some(false);
    let mut world = empty_world(config);
    world.load(cuboid([-32, 0, -32], [63, 0, 31]));
    generate(&mut world, [-8, 0, -8], [0, 4, 8], "end_stone");
    generate(&mut world, [31, 0, -2], [35, 4, 2], "end_stone");
    for x in 1..=30 {
        world.place(Pos::new(x, 4, 0), state("cobblestone"));
        settle(&mut world);
    }
    for x in [30, 1, 10, 20] {
        world.dig(Pos::new(x, 4, 0));
        assert_quiet(&mut world);
    }
}

#[test]
fn ice_stays_on_water_and_falls_when_it_drains() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-9, 0, -9], [9, 3, 9], "water");
    generate(&mut world, [-2, 4, -2], [2, 4, 2], "ice");
    dig(&mut world, cuboid([0, 4, -2], [0, 4, 2]));
    settle(&mut world);
    fill(&mut world, cuboid([-2, 3, -2], [-1, 3, 2]), "kelp", Cause::Growth);
    assert_quiet(&mut world);
    fill(&mut world, cuboid([1, 0, -9], [9, 3, 9]), "air", Cause::Other);
    assert_eq!(falls_at_once(&mut world), cells(cuboid([1, 4, -2], [2, 4, 2])));
}

#[test]
fn a_body_falls_when_its_only_anchor_is_mined() {
    let mut world = sky_island();
    generate(&mut world, [0, 13, 0], [0, 13, 0], "obsidian");
    world.dig(Pos::new(0, 13, 0));
    assert_eq!(falls_at_once(&mut world).len(), 9 * 3 * 9 + 3);
}

#[test]
fn a_floating_island_stays_when_one_of_its_blocks_turns_into_another() {
    let mut world = sky_island();
    fill(&mut world, cuboid([0, 12, 0], [0, 12, 0]), "dirt", Cause::Other);
    assert_quiet(&mut world);
}

#[test]
fn ice_that_hung_in_the_air_stays_when_a_flood_has_come_and_gone() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-2, 4, -2], [2, 4, 2], "ice");
    // Flowing water is heeded only where something has been going on.
    world.dig(Pos::new(2, 4, 2));
    settle(&mut world);
    for block in ["water", "air"] {
        fill(&mut world, cuboid([-2, 3, -2], [2, 3, 2]), block, Cause::Other);
        assert_quiet(&mut world);
    }
}

#[test]
fn a_refused_body_falls_once_it_has_been_propped_and_cut_off_again() {
    let (mut world, foot, top) = (flat_world(without_impacts()), Pos::new(0, 0, 0), cuboid([0, 1, 0], [0, 5, 0]));
    world.generate(top.including(foot), state("stone"));
    world.claims.push(top);
    world.dig(foot);
    assert_quiet(&mut world);
    world.claims.clear();
    world.place(foot, state("cobblestone"));
    assert_quiet(&mut world);
    world.dig(foot);
    assert_eq!(falls_at_once(&mut world), cells(top));
}

#[test]
fn a_body_tips_over_a_single_cut_and_drops_from_a_wide_one() {
    for cut_count in [1, 2] {
        let mut world = flat_world(Config::default());
        generate(&mut world, [0, 0, 0], [0, 9, 0], "stone");
        dig(&mut world, cuboid([0, 0, 0], [0, cut_count - 1, 0]));
        settle(&mut world);
        let reach = world.landings.iter().map(|pos| pos.x.abs().max(pos.z.abs())).max().unwrap();
        assert_eq!(reach > 5, cut_count == 1, "{reach}");
    }
}
