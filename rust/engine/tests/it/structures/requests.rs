//! Adoption, release, questions, mending and outside loads.

use corbel_engine::blocks::StateId;
use corbel_engine::structures::Obstacle;

use super::*;

/// A natural stone-brick arm, far too long, with a block afloat above it.
fn old_build(config: Config) -> Sandbox {
    let mut world = cliff_world(config);
    world.generate(cuboid([0, 5, 0], [19, 5, 0]), state("stone_bricks"));
    world.generate(cuboid([9, 9, 0], [9, 10, 0]), state("stone_bricks"));
    world
}

fn adopt(world: &mut Sandbox, from: [i32; 3], to: [i32; 3]) -> StructureAction {
    ask(world, StructureEvent::Adopt { request: REQUEST, bounds: cuboid(from, to) })
}

fn ratio(world: &mut Sandbox, pos: Pos) -> f64 {
    match ask(world, StructureEvent::Inspect { request: REQUEST, pos }) {
        StructureAction::Inspected { stress: Some(stress), .. } => stress.ratio,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_adopted_build_stands_through_edits_and_restarts_and_can_still_be_brought_down() {
    for config in both_models() {
        let mut world = old_build(config);
        let StructureAction::Adopted {
            block_count: 22,
            anchored_count: 1,
            reinforced_count: 5..,
            is_too_large: false,
            ..
        } = adopt(&mut world, [0, 0, -3], [30, 20, 3])
        else {
            panic!("all of it is adopted");
        };
        assert!(world.restart(100));
        assert!((ratio(&mut world, pos(0, 5, 0)) - 0.7).abs() < 0.02);
        world.dig(pos(9, 10, 0));
        dig(&mut world, [19, 5, 0], [19, 5, 0]);
        assert_untouched(&world);
        dig(&mut world, [4, 5, 0], [4, 5, 0]);
        assert!(fallen(&world).is_superset(&cells([5, 5, 0], [18, 5, 0])));
    }
}

#[test]
fn a_block_that_a_piston_moves_is_adopted_if_it_was_before() {
    let mut world = flat_world(config());
    world.generate(cuboid([0, 0, 0], [0, 0, 0]), state("stone"));
    adopt(&mut world, [0, 0, 0], [0, 0, 0]);
    build(&mut world, [1, 0, 0], [1, 0, 0], "stone");
    let moving = "moving_piston[facing=east]";
    for blocks in [[moving; 3], ["piston_head", "stone", "stone"]] {
        for x in (0..3).rev() {
            world.set(pos(x, 0, 0), state(blocks[x as usize]), Cause::Piston, ActorId::NOBODY);
        }
        world.tick();
    }
    let mirror = &world.level().world;
    assert_eq!([0, 1, 2].map(|x| mirror.is_built(pos(x, 0, 0))), [false, true, true]);
    assert_eq!([0, 1, 2].map(|x| mirror.is_adopted(pos(x, 0, 0))), [false, true, false]);
}

#[test]
fn a_connected_build_is_adopted_and_released_without_the_ground() {
    let mut world = old_build(config());
    let (request, tip) = (REQUEST, pos(19, 5, 0));
    let adopted = ask(&mut world, StructureEvent::AdoptConnected { request, pos: tip });
    assert!(matches!(adopted, StructureAction::Adopted { block_count: 20, anchored_count: 0, .. }), "{adopted:?}");
    let released = ask(&mut world, StructureEvent::ReleaseConnected { request, pos: tip });
    assert_eq!(released, StructureAction::Released { request, block_count: 20, is_too_large: false });
    dig(&mut world, [4, 5, 0], [4, 5, 0]);
    assert_untouched(&world);
}

#[test]
fn released_blocks_become_ground_to_the_rest() {
    let mut world = propped_beam(config());
    ask(&mut world, StructureEvent::Release { request: REQUEST, bounds: cuboid([6, 5, 0], [11, 5, 0]) });
    dig(&mut world, [0, 5, 0], [0, 5, 0]);
    assert_untouched(&world);
    assert_eq!(world.engine().census().built_blocks, 5 + 5);
}

#[test]
fn an_adoption_past_a_limit_is_refused_and_changes_nothing() {
    let mut world = old_build(config_with(|config| config.structures.max_blocks = 10));
    for (from, to) in [([0, 0, -3], [30, 20, 3]), ([-Pos::LIMIT; 3], [Pos::LIMIT; 3])] {
        assert!(matches!(
            adopt(&mut world, from, to),
            StructureAction::Adopted { block_count: 0, is_too_large: true, .. }
        ));
    }
    assert_eq!(world.engine().census().built_blocks, 0);
}

#[test]
fn a_prediction_is_what_then_happens() {
    let changes = [
        (POST_TOP, None),
        (pos(11, -1, 0), None),
        (pos(6, 5, 0), None),
        (pos(9, 5, 0), None),
        (pos(5, 6, 0), Some("glass")),
        (pos(5, 6, 0), Some("gold_block")),
        (pos(5, 9, 9), Some("stone")),
    ];
    let mut nonempty_count = 0;
    for config in both_models().into_iter().chain([collapsing()]) {
        for (pos, block) in changes {
            let mut world = propped_beam(config.clone());
            let answer = ask(&mut world, StructureEvent::Predict { request: REQUEST, pos, place: block.map(state) });
            let StructureAction::Predicted { falls, pops_off, .. } = answer else { panic!("{answer:?}") };
            assert_untouched(&world);
            world.set(
                pos,
                state(block.unwrap_or("air")),
                if block.is_some() { Cause::Place } else { Cause::Break },
                Sandbox::PLAYER,
            );
            settle(&mut world);
            nonempty_count += usize::from(!falls.is_empty());
            assert_eq!(
                (BTreeSet::from_iter(falls), removed(&world, !pops_off)),
                (removed(&world, pops_off), [].into()),
                "{pos}"
            );
        }
    }
    assert!(nonempty_count >= 12);
}

#[test]
fn a_prediction_follows_a_cave_in_to_what_was_built_on_it() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([0, 0, 0], [0, 4, 0]), state("stone"));
    build(&mut world, [0, 5, 0], [1, 5, 0], "oak_planks");
    let answer = ask(&mut world, StructureEvent::Predict { request: REQUEST, pos: pos(0, 1, 0), place: None });
    let falls = cells([0, 2, 0], [0, 5, 0]).into_iter().chain([pos(1, 5, 0)]).collect();
    assert_eq!(answer, StructureAction::Predicted { request: REQUEST, falls, failure: None, pops_off: false });
}

#[test]
fn a_prediction_follows_a_collapse_to_the_rock_that_it_held() {
    let mut world = flat_world(config_with(|config| config.dimensions.clear()));
    // Rock that floated as found would stay, so this starts as a natural column whose lower part is rebuilt.
    world.generate(cuboid([0, 0, 0], [0, 7, 0]), state("stone"));
    cuboid([0, 0, 0], [0, 5, 0]).cells().for_each(|at| world.dig(at));
    for (from, to) in
        [([0, 0, 0], [0, 5, 0]), ([11, 0, 0], [11, 4, 0]), ([1, 5, 0], [11, 5, 0]), ([0, 8, 0], [0, 8, 0])]
    {
        place(&mut world, from, to, "stone");
    }
    settle(&mut world);
    let answer = ask(&mut world, StructureEvent::Predict { request: REQUEST, pos: POST_TOP, place: None });
    let StructureAction::Predicted { falls, .. } = answer else { panic!("{answer:?}") };
    dig(&mut world, POST_TOP.into(), POST_TOP.into());
    assert!(falls.contains(&pos(0, 7, 0)) && falls.contains(&pos(0, 8, 0)), "{falls:?}");
    assert_eq!(BTreeSet::from_iter(falls), world.removals.iter().map(|removal| removal.pos).collect());
}

#[test]
fn a_structure_is_graded_by_its_worst_block_which_the_overlay_lists_first() {
    let mut world = cliff_world(config());
    build(&mut world, [0, 5, 0], [4, 5, 0], "stone");
    let graded = ask(&mut world, StructureEvent::Grade { request: REQUEST, pos: pos(4, 5, 0) });
    let StructureAction::Graded { grade, block_count: 5, peak, .. } = graded else { panic!("{graded:?}") };
    assert!(grade == "A" && peak.pos == pos(0, 5, 0) && (peak.ratio - 0.589).abs() < 0.01);
    let bounds = cuboid([-9, 0, -9], [9, 9, 9]);
    let listed = ask(&mut world, StructureEvent::Stresses { request: REQUEST, bounds, max_count: 1 });
    assert_eq!(listed, StructureAction::Stresses { request: REQUEST, stresses: vec![peak] });
}

#[test]
fn a_question_without_an_answer_says_why() {
    let (mut world, request) = (propped_beam(config()), REQUEST);
    for (question, obstacle) in [
        (StructureEvent::Grade { request, pos: pos(0, -1, 0) }, Obstacle::NotLoadBearing),
        (StructureEvent::Inspect { request, pos: pos(999, 0, 0) }, Obstacle::Unloaded),
        (
            StructureEvent::Predict { request, pos: pos(0, 0, 0), place: Some(StateId(u32::MAX)) },
            Obstacle::UnknownState,
        ),
        (StructureEvent::Stresses { request, bounds: cuboid([0; 3], [999; 3]), max_count: 1 }, Obstacle::TooLarge),
    ] {
        assert_eq!(ask(&mut world, question), StructureAction::Unanswered { request, obstacle });
    }
}

#[test]
fn reinforcement_adds_strength_up_to_its_limit_and_only_to_built_blocks() {
    let mut world = propped_beam(config_with(|config| config.structures.max_reinforcement = 2.0));
    let before = ratio(&mut world, pos(0, 5, 0));
    let changes = [pos(0, 5, 0), pos(0, 5, 0), pos(0, 5, 0), pos(0, -1, 0)].map(|pos| {
        matches!(
            ask(&mut world, StructureEvent::Reinforce { request: REQUEST, pos }),
            StructureAction::Mended { is_changed: true, .. }
        )
    });
    assert_eq!(changes, [true, true, false, false]);
    assert!((ratio(&mut world, pos(0, 5, 0)) - before / 2.0).abs() < 0.01);
}

#[test]
fn a_repair_clears_damage_once() {
    let mut world = flat_world(config_with(|config| {
        (config.structures.model, config.structures.debris_scale) = (ModelKind::Classic, 0.3)
    }));
    build(&mut world, [0, 0, 0], [0, 2, 0], "stone");
    dig(&mut world, [0, 1, 0], [0, 1, 0]);
    for is_due in [true, false] {
        let answer = ask(&mut world, StructureEvent::Repair { request: REQUEST, pos: pos(0, 0, 0) });
        assert!(
            matches!(answer, StructureAction::Mended { is_changed, marks, .. } if is_changed == is_due && marks.damage == 0.0)
        );
    }
}

#[test]
fn an_outside_load_counts_until_it_is_ended_and_can_break_a_beam_far_from_itself() {
    for config in both_models() {
        let mut world = cliff_world(config);
        build(&mut world, [0, 5, 0], [3, 5, 0], "stone");
        let mut ratio_under = |weight_kn: f64| {
            world.send(StructureEvent::SetLoad {
                pos: pos(3, 5, 0),
                force_kn: [0.0, -weight_kn, 0.0],
                actor: ActorId::NOBODY,
            });
            // Long enough for the site to be dropped, and read again.
            wait(&mut world, 700);
            fallen(&world).is_empty().then(|| ratio(&mut world, pos(0, 5, 0)))
        };
        let [bare, loaded, ended, crushed] = [0.0, 20.0, 0.0, 300.0].map(&mut ratio_under);
        assert!(loaded > bare && ended == bare && crushed.is_none());
        assert!(fallen(&world).contains(&pos(1, 5, 0)));
    }
}

#[test]
fn a_block_that_is_swapped_for_its_like_within_a_tick_is_judged_without_the_old_ones_reinforcement() {
    let mut world = cliff_world(config());
    let root = pos(0, 5, 0);
    build(&mut world, [0, 5, 0], [3, 5, 0], "stone");
    let plain = ratio(&mut world, root);
    ask(&mut world, StructureEvent::Reinforce { request: REQUEST, pos: root });
    assert!(ratio(&mut world, root) < 0.8 * plain);
    world.dig(root);
    world.place(root, state("stone"));
    assert!((ratio(&mut world, root) - plain).abs() < 0.01);
}

#[test]
fn a_trial_leaves_no_damage_and_tells_nobody_that_a_block_came_back() {
    let mut world = flat_world(config_with(|config| {
        (config.structures.model, config.structures.debris_scale) = (ModelKind::Classic, 10.0)
    }));
    let foot = pos(0, 0, 0);
    build(&mut world, [0, 0, 0], [0, 2, 0], "stone");
    world.send(corbel_engine::control::ControlEvent::Trial { request: REQUEST, is_on: true });
    dig(&mut world, [0, 1, 0], [0, 1, 0]);
    assert_eq!(world.level().world.marks(foot).damage, 0.0);
    assert!((ratio(&mut world, foot) - 3.0 / 100.0).abs() < 1e-9);
    assert_eq!(replies(build(&mut world, [9, 9, 9], [9, 9, 9], "stone")), []);
}
