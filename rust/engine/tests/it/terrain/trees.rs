//! Trees fall whole, with their own leaves and limbs and none of their neighbours'.

use super::*;

/// With a limb that touches the trunk by corners only, and a log that only leaves hold. Returns all its cells.
fn tree(world: &mut Sandbox, x: i32) -> BTreeSet<Pos> {
    generate(world, [x - 2, 5, -2], [x + 2, 7, 2], "oak_leaves");
    generate(world, [x, 0, 0], [x, 6, 0], "oak_log");
    for at in [[x + 1, 3, 1], [x + 2, 4, 2], [x - 2, 6, -1]] {
        generate(world, at, at, "oak_log");
    }
    cuboid([x - 2, 0, -2], [x + 2, 7, 2]).cells().filter(|&pos| world.state(pos) != state("air")).collect()
}

#[test]
fn a_cut_tree_falls_whole_and_without_warning() {
    let mut world = flat_world(Config::default());
    let mut tree = tree(&mut world, 0);
    let cut = tree.pop_first().unwrap();
    assert!(prediction(&world, &[cut]).cut_loose.iter().eq(&tree));
    world.dig(cut);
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
fn a_tree_that_has_grown_into_another_takes_the_logs_that_are_nearer_to_its_cut() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-1, 7, -1], [6, 7, 1], "oak_leaves");
    for (from, to) in [([0, 0, 0], [0, 6, 0]), ([5, 0, 0], [5, 6, 0]), ([1, 6, 0], [4, 6, 0])] {
        generate(&mut world, from, to, "oak_log");
    }
    world.dig(Pos::new(0, 0, 0));
    let (logs, leaves): (BTreeSet<Pos>, _) = falls_at_once(&mut world).into_iter().partition(|pos| pos.y < 7);
    assert_eq!(logs, &cells(cuboid([0, 1, 0], [0, 6, 0])) | &cells(cuboid([1, 6, 0], [2, 6, 0])));
    assert_eq!(leaves, cells(cuboid([-1, 7, -1], [2, 7, 1])));
}

#[test]
fn a_thick_trunk_stands_until_it_is_cut_through() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [19, 7, -31], [22, 7, -28], "dark_oak_leaves");
    generate(&mut world, [20, 0, -30], [21, 6, -29], "dark_oak_log");
    for pos in cuboid([20, 1, -30], [21, 1, -29]).cells() {
        assert_quiet(&mut world);
        world.dig(pos);
    }
    assert_eq!(falls_at_once(&mut world).len(), 4 * 5 + 16);
}

/// A trunk of seven with one leaf on top, in a world that has not begun.
fn sapling() -> Sandbox {
    let mut world = flat_world(Config::default());
    generate(&mut world, [0, 0, 0], [0, 6, 0], "oak_log");
    generate(&mut world, [0, 7, 0], [0, 7, 0], "oak_leaves");
    world
}

fn is_felled(mut world: Sandbox) -> bool {
    world.dig(Pos::new(0, 0, 0));
    falls_at_once(&mut world).contains(&Pos::new(0, 1, 0))
}

#[test]
fn a_cut_tree_is_held_by_a_prop_a_house_or_an_anchor_and_not_by_a_hillside() {
    for (block, is_built, holds) in
        [("stone", false, false), ("stone", true, true), ("oak_planks", false, true), ("obsidian", false, true)]
    {
        let (mut world, beside) = (sapling(), cuboid([1, 0, 0], [1, 3, 0]));
        if is_built {
            build(&mut world, beside, block)
        } else {
            world.generate(beside, state(block))
        }
        settle(&mut world);
        assert_eq!(is_felled(world), !holds, "{block}, built: {is_built}");
    }
}

#[test]
fn a_dead_trunk_or_one_in_a_great_thicket_is_not_felled() {
    for (top, thicket_height, falls) in [("oak_leaves", 4, true), ("air", 4, false), ("oak_leaves", 7, false)] {
        let mut world = sapling();
        generate(&mut world, [0, 7, 0], [0, 7, 0], top);
        generate(&mut world, [1, 3, 0], [3, 3, 0], "oak_log");
        generate(&mut world, [4, 0, -4], [12, thicket_height - 1, 4], "oak_log");
        assert_eq!(is_felled(world), falls, "{top}, {thicket_height}");
    }
}

#[test]
fn a_limb_that_only_leaves_join_goes_with_its_tree_unless_it_is_far_out() {
    for (leaf_count, goes) in [(1, true), (3, true), (5, false)] {
        let (mut world, limb) = (sapling(), [leaf_count + 1, 6, 0]);
        generate(&mut world, [1, 6, 0], [leaf_count, 6, 0], "oak_leaves");
        generate(&mut world, limb, limb, "oak_log");
        world.dig(Pos::new(0, 0, 0));
        assert_eq!(falls_at_once(&mut world).contains(&limb.into()), goes, "{leaf_count}");
    }
}

#[test]
fn the_last_log_takes_the_leaves_within_six_and_no_others() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [0, 3, 0], [0, 3, 0], "oak_log");
    generate(&mut world, [1, 3, 0], [9, 3, 0], "oak_leaves");
    world.dig(Pos::new(0, 3, 0));
    assert_eq!(falls_at_once(&mut world), cells(cuboid([1, 3, 0], [6, 3, 0])));
}

#[test]
fn a_cave_in_takes_a_tree_and_then_what_lay_on_its_leaves() {
    let mut world = flat_world(without_impacts());
    let (ledge_tip, prop) = (Pos::new(8, 10, 2), cuboid([10, 0, 0], [10, 4, 0]));
    for (from, to) in [([0, 0, 0], [0, 10, 2]), ([1, 5, 0], [10, 5, 0]), ([1, 10, 2], ledge_tip.into())] {
        generate(&mut world, from, to, "stone");
    }
    world.generate(prop, state("stone"));
    generate(&mut world, [8, 6, 0], [8, 8, 0], "oak_log");
    generate(&mut world, [8, 9, 0], [8, 9, 2], "oak_leaves");
    dig(&mut world, prop);
    settle(&mut world);
    let from_above_the_trunk = fallen(&world).into_iter().filter(|pos| pos.y > 8);
    assert!(from_above_the_trunk.eq(cuboid([8, 9, 0], [8, 9, 2]).cells().chain([ledge_tip])));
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
