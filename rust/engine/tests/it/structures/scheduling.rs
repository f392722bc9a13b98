//! Budgets, caps, threads and the order of edits change when blocks fall, and never which.

use corbel_engine::blame::Cause;
use proptest::prelude::*;

use super::*;
use crate::support::seeded;

/// Three halls that lose most of their footings in one tick.
fn collapse(config: Config, shuffle: impl Fn(&mut Vec<Pos>)) -> (BTreeSet<Pos>, Vec<Action>) {
    let mut world = flat_world(config);
    let mut footings = Vec::new();
    for x in [-30, -5, 20] {
        place(&mut world, [x, 0, 0], [x + 8, 4, 8], "stone");
        cuboid([x + 1, 0, 1], [x + 7, 3, 7]).cells().for_each(|pos| world.dig(pos));
        footings.extend(cuboid([x, 0, 0], [x + 8, 0, 8]).cells().filter(|pos| pos.x > x || pos.z > 1 + x.abs() / 10));
    }
    settle(&mut world);
    assert_untouched(&world);
    shuffle(&mut footings);
    footings.into_iter().for_each(|pos| world.dig(pos));
    let actions = settle(&mut world);
    (fallen(&world), actions)
}

#[test]
fn the_same_blocks_fall_under_any_cap_or_budget() {
    for config in both_models() {
        let (expected, _) = collapse(config.clone(), |_| {});
        assert!(expected.len() > 100);
        for (overloads_per_tick, work_per_tick) in [(1, 3_000_000), (100_000, 1_000_000_000), (50, 20_000), (3, 500)] {
            let mut config = config.clone();
            (config.limits.overloads_per_tick, config.limits.work_per_tick) = (overloads_per_tick, work_per_tick);
            assert!(collapse(config, |_| {}).0 == expected, "cap {overloads_per_tick}, budget {work_per_tick}");
        }
    }
}

#[test]
fn neither_threads_nor_the_order_of_a_ticks_edits_change_one_action() {
    for config in both_models() {
        let run = |thread_count, shuffle: fn(&mut Vec<Pos>)| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
            pool.install(|| collapse(config.clone(), shuffle).1)
        };
        let expected = run(1, |_| {});
        assert!(run(4, |_| {}) == expected);
        assert!(run(1, |edits| edits.reverse()) == expected);
        assert!(run(2, |edits| edits.sort_by_key(|pos| (pos.x * 7 + pos.z * 13) % 11)) == expected);
    }
}

#[test]
fn a_hundred_piston_clocks_do_not_make_a_house_elsewhere_late() {
    let ticks_to_fall = |clock_count: usize| {
        let mut world = propped_beam(config_with(|config| config.limits.work_per_tick = 200_000));
        build(&mut world, [20, 0, 20], [39, 7, 39], "stone");
        let clocks: Vec<Pos> = cuboid([20, 8, 20], [39, 8, 39]).cells().step_by(4).take(clock_count).collect();
        (0..200).find(|&tick| {
            for &at in &clocks {
                world.set(at, state(["piston_head", "air"][tick % 2]), Cause::Piston, ActorId::NOBODY);
            }
            if tick == 10 {
                world.dig(POST_TOP);
            }
            world.tick();
            !world.removals.is_empty()
        })
    };
    assert_eq!([0, 100].map(ticks_to_fall), [Some(30); 2]);
}

#[test]
fn a_piston_clock_that_outruns_every_solve_does_not_hold_a_structure_up() {
    let fallen_beside = |has_clock: bool| {
        let mut world = propped_beam(config_with(|config| config.limits.work_per_tick = 500));
        world.dig(POST_TOP);
        for tick in 0..1000 {
            if has_clock {
                world.set(pos(0, 6, 0), state(["piston_head", "air"][tick % 2]), Cause::Piston, ActorId::NOBODY);
            }
            world.tick();
        }
        fallen(&world)
    };
    let overhang = cells([7, 5, 0], [11, 5, 0]);
    assert!(fallen_beside(false).is_superset(&overhang));
    assert!(fallen_beside(true).is_superset(&overhang));
}

#[test]
fn a_large_fill_leaves_no_block_in_the_model_that_is_gone() {
    let mut world = flat_world(config());
    build(&mut world, [0, 0, 0], [11, 11, 11], "stone");
    for at in cuboid([-20, 0, -20], [20, 20, 20]).cells().filter(|at| (at.x, at.z) != (5, 5)) {
        command(&mut world, at, "air");
    }
    settle(&mut world);
    assert_untouched(&world);
    dig(&mut world, [5, 3, 5], [5, 3, 5]);
    assert!(fallen(&world).is_superset(&cells([5, 4, 5], [5, 11, 5])));
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Sites that have been merged, cut and edited are checked against a fresh reading of the same world.
    #[test]
    fn after_any_play_nothing_built_floats_or_is_overloaded(
        is_classic: bool,
        pop_off: bool,
        edits in prop::collection::vec((-5..5, 0..6, -2..2, 0..9_usize, 0..5, 0..3_u32), 20..90),
    ) {
        let mut config = both_models()[usize::from(is_classic)].clone();
        config.falling = Default::default();
        (config.structures.pop_off, config.limits.work_per_tick) = (pop_off, 30_000);
        let mut world = flat_world(config);
        for (x, y, z, kind, length, tick_count) in edits {
            let blocks = ["stone", "stone", "oak_planks", "glass", "dirt", "iron_block", "obsidian", "air", "air"];
            cuboid([x, y, z], [x + length, y, z]).cells().for_each(|at| world.dig(at));
            place(&mut world, [x, y, z], [x + length, y, z], blocks[kind]);
            wait(&mut world, tick_count);
        }
        settle(&mut world);
        prop_assert!(world.restart(100));
        let bounds = cuboid([-20, 0, -20], [20, 20, 20]);
        let StructureAction::Stresses { stresses, .. } =
            ask(&mut world, StructureEvent::Stresses { request: REQUEST, bounds, max_count: u32::MAX })
        else {
            panic!("the stresses are given");
        };
        let is_member = |&at: &Pos| world.level().world.is_built(at);
        prop_assert_eq!(stresses.len(), bounds.cells().filter(is_member).count());
        prop_assert!(stresses.iter().all(|stress| stress.ratio <= 1.02), "{:?}", stresses[0]);
    }
}
