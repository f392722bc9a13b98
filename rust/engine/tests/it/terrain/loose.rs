//! What is cut loose comes down whole, and what floats by nature stays.

use corbel_engine::blame::Cause;
use corbel_engine::config::Config;
use corbel_engine::grid::Pos;
use corbel_engine::sandbox::Sandbox;

use super::*;
use crate::support::empty_world;

/// With a limb that touches the trunk by corners only, and a log that only leaves hold. Returns all its cells.
fn tree(world: &mut Sandbox, x: i32) -> BTreeSet<Pos> {
    generate(world, [x - 2, 5, -2], [x + 2, 7, 2], "oak_leaves");
    generate(world, [x, 0, 0], [x, 6, 0], "oak_log");
    for at in [[x + 1, 3, 1], [x + 2, 4, 2], [x - 2, 6, -1]] {
        generate(world, at, at, "oak_log");
    }
    cuboid([x - 2, 0, -2], [x + 2, 7, 2]).cells().filter(|&pos| world.state(pos) != state("air")).collect()
}

/// Those that the engine takes at once, before anything has landed.
fn falls_at_once(world: &mut Sandbox) -> BTreeSet<Pos> {
    (0..40).find(|_| {
        world.tick();
        !world.removals.is_empty()
    });
    fallen(world)
}

#[test]
fn a_cut_tree_falls_whole_and_without_warning() {
    let mut world = flat_world(Config::default());
    let mut tree = tree(&mut world, 0);
    world.dig(tree.pop_first().unwrap());
    assert_eq!(falls_at_once(&mut world), tree);
}

#[test]
fn a_neighbouring_tree_neither_holds_a_cut_one_nor_goes_with_it() {
    let mut world = flat_world(Config::default());
    let (mut cut, other) = (tree(&mut world, 0), tree(&mut world, 5));
    world.dig(cut.pop_first().unwrap());
    let fallen = falls_at_once(&mut world);
    assert!(cut.difference(&fallen).all(|&pos| world.state(pos) == state("oak_leaves") && pos.x > 0));
    // The other loses only the leaves that were nearest to the falling limb.
    assert!(fallen.intersection(&other).all(|pos| pos.x == 3 && pos.z > 0));
}

#[test]
fn a_tree_that_has_grown_into_another_falls_without_it() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-1, 7, -1], [6, 7, 1], "oak_leaves");
    for (from, to) in [([0, 0, 0], [0, 6, 0]), ([5, 0, 0], [5, 6, 0]), ([1, 6, 0], [4, 6, 0])] {
        generate(&mut world, from, to, "oak_log");
    }
    world.dig(Pos::new(0, 0, 0));
    let fallen = falls_at_once(&mut world);
    assert!(fallen.is_superset(&cells(cuboid([0, 1, 0], [0, 6, 0]))) && fallen.contains(&Pos::new(2, 6, 0)));
    assert!(fallen.iter().all(|pos| pos.x < 4));
}

#[test]
fn a_thick_trunk_stands_until_it_is_cut_through() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-1, 7, -1], [2, 7, 2], "dark_oak_leaves");
    generate(&mut world, [0, 0, 0], [1, 6, 1], "dark_oak_log");
    for pos in cuboid([0, 1, 0], [1, 1, 1]).cells() {
        assert_quiet(&mut world);
        world.dig(pos);
    }
    assert_eq!(falls_at_once(&mut world).len(), 4 * 5 + 16);
}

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
fn pruning_a_tree_drops_nothing() {
    let mut world = flat_world(Config::default());
    tree(&mut world, 0);
    for at in [[0, 6, 0], [-2, 5, -1], [2, 4, 2]] {
        world.dig(at.into());
        assert_quiet(&mut world);
    }
}

#[test]
fn a_planted_hedge_needs_no_log() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [1, 0, 0], [9, 1, 0], "oak_leaves[persistent=true]");
    generate(&mut world, [0, 0, 0], [0, 0, 0], "oak_log");
    world.dig(Pos::new(0, 0, 0));
    assert_quiet(&mut world);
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
