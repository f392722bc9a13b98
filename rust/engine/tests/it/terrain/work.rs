//! Budgets and bulk edits change when a verdict comes, and never what it is.

use super::*;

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
    wait(&mut world, 10);
    assert_eq!(fallen(&world), BTreeSet::from([Pos::new(500, 2, 0)]));
    settle(&mut world);
    assert!(fallen(&world).contains(&Pos::new(3, ROOF_Y, 3)));
}

#[test]
fn a_slow_verdict_sees_the_world_as_its_own_tick_left_it() {
    // The engine keeps changes in order by squares of the map, and four of them meet at the origin.
    let corners = [[-1, -1], [-1, 1], [1, -1], [1, 1]];
    for ([x, z], [prop_x, prop_z]) in corners.into_iter().flat_map(|a| corners.map(|b| (a, b))) {
        let mut config = without_impacts();
        config.limits.work_per_tick = 400;
        let mut world = flat_world(config);
        let (natural, prop) =
            (cuboid([x, 0, z], [x, 2, z]), cuboid([2 * prop_x, 0, 2 * prop_z], [2 * prop_x, 2, 2 * prop_z]));
        let roof = cuboid([-3, 3, -3], [3, 3, 3]);
        [natural, roof].into_iter().for_each(|bounds| world.generate(bounds, state("stone")));
        // The pillar held the roof when the prop came, so the prop is not one that may be taken away again.
        fill(&mut world, prop, "stone", Cause::Command);
        world.tick();
        dig(&mut world, natural);
        assert_quiet(&mut world);
        dig(&mut world, prop);
        settle(&mut world);
        assert_eq!(fallen(&world), cells(roof), "{natural:?}, {prop:?}");
    }
}

#[test]
fn a_quick_verdict_waits_for_a_slow_one_before_it() {
    let mut world = flat_world(config(|rule| rule.max_block_updates = 1));
    world.generate(room([-15, -15], [15, 15]), state("air"));
    // Until the pillar has been judged, nobody knows that the roof hung there without it.
    fill(&mut world, pillar(0, 0), "stone", Cause::Command);
    world.tick();
    dig(&mut world, pillar(0, 0));
    dig(&mut world, cuboid([-9, ROOF_Y - 5, -9], [9, ROOF_Y - 5, 9]));
    assert_quiet(&mut world);
}

#[test]
fn a_change_that_comes_while_4096_others_wait_for_their_verdicts_brings_nothing_down() {
    for (waiting_count, falls) in [(4095, true), (4096, false)] {
        let mut world = flat_world(Config::default());
        generate(&mut world, [0, 0, 0], [0, 3, 0], "stone");
        // Each is far from the others, and has to wait for its section.
        for pos in (0..waiting_count).map(|i| Pos::new(136 + 128 * (i / 64), 8, 8 + 128 * (i % 64))) {
            world.set(pos, state("obsidian"), Cause::Command, ActorId::NOBODY);
        }
        world.tick();
        world.dig(Pos::new(0, 0, 0));
        settle(&mut world);
        assert_eq!(!fallen(&world).is_empty(), falls, "{waiting_count}");
    }
}

#[test]
fn thousands_of_changes_that_come_while_thousands_wait_are_still_judged() {
    let mut world = flat_world(without_impacts());
    generate(&mut world, [0, 0, 0], [0, 3, 0], "stone");
    // The first pit has to wait for its sections.
    dig(&mut world, cuboid([-40, -10, -40], [-25, -1, -25]));
    world.tick();
    dig(&mut world, cuboid([25, -10, 25], [40, -1, 40]));
    world.dig(Pos::new(0, 0, 0));
    settle(&mut world);
    assert_eq!(fallen(&world), cells(cuboid([0, 1, 0], [0, 3, 0])));
}

#[test]
fn a_prop_cancels_a_warning_that_a_slow_verdict_elsewhere_is_still_weighing() {
    let mut world = flat_world(config(|rule| rule.max_block_updates = 1));
    let (admin, far) = (bypassing(&mut world), Pos::new(70, 0, 0));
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
