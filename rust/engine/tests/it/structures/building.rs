//! What a builder meets: limits, pop-offs, warnings, anchors and exemptions.

use std::sync::Arc;

use corbel_engine::blame::Reason;
use corbel_engine::control::ControlEvent;
use corbel_engine::custody::CustodyAction;
use corbel_engine::grid::Face;
use corbel_engine::load::settle::Settle;
use corbel_engine::load::{Condition, Member, Mode};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{Particle, ServerEvent, ShowAction, Sound};
use corbel_engine::sandbox::Dimension;

use super::*;
use crate::support::{TABLE, empty_world};

fn overhang(config: Config, length: i32) -> (Sandbox, Vec<Action>) {
    let mut world = cliff_world(config);
    let actions = (0..length).flat_map(|x| build(&mut world, [x, 5, 0], [x, 5, 0], "stone")).collect();
    (world, actions)
}

#[test]
fn a_stone_overhang_holds_at_six_and_the_seventh_block_pops_off_with_its_reason() {
    assert_untouched(&overhang(config(), 6).0);
    let (world, actions) = overhang(config(), 7);
    assert_eq!((popped(&world), fallen(&world)), ([pos(6, 5, 0)].into(), [].into()));
    let [StructureAction::Popped { actor, reason: Reason::Placement { stress }, weak, .. }] = replies(actions)[..]
    else {
        panic!("one reason is given");
    };
    assert_eq!((actor, weak, stress.pos, stress.mode), (Sandbox::PLAYER, state("stone"), pos(0, 5, 0), Mode::Bending));
    assert!((stress.ratio - 3.0 * 2.4 * 9.81 * 49.0 / 3000.0).abs() < 0.02, "{stress:?}");
}

#[test]
fn with_pop_off_switched_off_the_seventh_block_snaps_the_overhang() {
    let (world, _) = overhang(collapsing(), 7);
    assert_eq!((popped(&world), fallen(&world)), ([].into(), cells([0, 5, 0], [6, 5, 0])));
}

#[test]
fn of_blocks_placed_together_only_those_that_are_too_many_pop_off() {
    for from_the_tip in [false, true] {
        let mut world = cliff_world(config());
        let (from, to, extra) = if from_the_tip { (-4, -12, (-10, -12)) } else { (0, 8, (6, 8)) };
        build(&mut world, [from, 5, 0], [to, 5, 0], "stone");
        assert_eq!((popped(&world), fallen(&world)), (cells([extra.0, 5, 0], [extra.1, 5, 0]), [].into()));
    }
}

#[test]
fn a_block_on_nothing_or_on_natural_leaves_comes_back() {
    for config in both_models() {
        let mut world = flat_world(config);
        world.generate(cuboid([0, 0, 0], [0, 3, 0]), state("oak_leaves[persistent=false]"));
        place(&mut world, [9, 9, 9], [9, 9, 9], "stone");
        build(&mut world, [0, 4, 0], [0, 4, 0], "stone");
        assert_eq!(popped(&world), [pos(0, 4, 0), pos(9, 9, 9)].into());
    }
}

#[test]
fn a_torch_holds_nothing_up() {
    let mut world = flat_world(config());
    build(&mut world, [0, 0, 0], [0, 3, 0], "stone");
    world.place(pos(0, 1, 0), state("torch"));
    settle(&mut world);
    assert_eq!(fallen(&world), cells([0, 2, 0], [0, 3, 0]));
}

#[test]
fn a_player_can_pillar_up_on_dirt_and_the_pillar_drops_when_its_foot_is_dug() {
    let mut world = flat_world(config());
    for y in 0..25 {
        build(&mut world, [0, y, 0], [0, y, 0], "dirt");
    }
    assert_untouched(&world);
    dig(&mut world, [0, -1, 0], [0, -1, 0]);
    assert!(fallen(&world).is_superset(&cells([0, 0, 0], [0, 24, 0])));
}

#[test]
fn a_bridge_of_sixty_holds_in_the_end_and_nowhere_else() {
    for (name, length) in [("minecraft:the_end", 60), ("minecraft:overworld", 6)] {
        let (materials, dimension) =
            (Materials::new(TABLE.clone(), &config()), Dimension { name: name.into(), ..Dimension::default() });
        let mut world = Sandbox::new(Arc::new(materials), config(), dimension);
        world.generate(cuboid([-9, 0, -9], [-1, 9, 9]), state("end_stone"));
        world.load(cuboid([-20, 0, -20], [80, 0, 20]));
        for x in 0..60 {
            build(&mut world, [x, 9, 0], [x, 9, 0], "stone");
        }
        assert_eq!((0..60).filter(|&x| world.state(pos(x, 9, 0)) == state("stone")).count(), length, "{name}");
    }
}

#[test]
fn a_sky_farm_hangs_on_obsidian_until_that_is_mined() {
    let mut world = flat_world(config());
    place(&mut world, [0, 100, 0], [0, 100, 0], "obsidian");
    place(&mut world, [-2, 101, -2], [2, 101, 2], "oak_planks");
    build(&mut world, [-1, 102, -1], [1, 102, 1], "farmland");
    assert_untouched(&world);
    dig(&mut world, [0, 100, 0], [0, 100, 0]);
    assert_eq!(fallen(&world).iter().filter(|pos| pos.y > 100).count(), 25 + 9);
}

#[test]
fn a_raft_floats_until_its_water_is_gone_and_stone_never_does() {
    for config in both_models() {
        let mut world = flat_world(config);
        world.generate(cuboid([-20, 0, -20], [20, 3, 20]), state("water"));
        build(&mut world, [-9, 3, -1], [9, 3, 1], "oak_planks");
        assert_untouched(&world);
        build(&mut world, [0, 3, 9], [0, 3, 9], "stone");
        assert_eq!(popped(&world), [pos(0, 3, 9)].into());
        cuboid([-9, 2, -1], [9, 2, 1]).cells().for_each(|pos| command(&mut world, pos, "air"));
        settle(&mut world);
        assert!(fallen(&world).is_superset(&cells([-9, 3, -1], [9, 3, 1])));
    }
}

#[test]
fn a_stone_span_holds_at_fifteen_and_falls_at_eighteen() {
    for (length, stands) in [(15, true), (18, false)] {
        let mut world = cliff_world(collapsing());
        world.generate(cuboid([length, 0, -3], [length + 2, 12, 3]), state("stone"));
        build(&mut world, [0, 9, 0], [length - 1, 9, 0], "stone");
        assert_eq!(fallen(&world).len(), if stands { 0 } else { length as usize });
    }
}

/// Builds a recorded scene from natural stone and the blocks that its materials are named for.
fn scene_stands(name: &str) -> bool {
    let path = format!("{}/tests/scenes/elastic/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let scene = corbel_engine::scene::Scene::parse(&std::fs::read(path).unwrap()).unwrap();
    let mut world = empty_world(collapsing());
    let around = cuboid([-16, -8, -16], [47, 40, 16]);
    world.load(around);
    for pos in around.cells().filter(|&pos| scene.is_ground(pos)) {
        world.generate(cuboid(pos.into(), pos.into()), state("stone"));
    }
    for (pos, member) in scene.members() {
        let block = match scene.material_names[usize::from(member.material.0)].as_str() {
            "wood" => "oak_planks",
            "metal" => "iron_block",
            name => name,
        };
        world.place(pos, state(block));
    }
    settle(&mut world);
    world.removals.is_empty()
}

#[test]
fn an_arch_spans_what_a_flat_bridge_cannot_and_a_brace_saves_a_post() {
    let scenes = ["span-30-flat", "span-30-arch", "post-unbraced", "post-side-brace"];
    assert_eq!(scenes.map(scene_stands), [false, true, false, true]);
}

#[test]
fn a_notched_tower_fails_at_the_notch_and_breaks_off_whole_about_its_hinge() {
    let mut world = flat_world(config());
    build(&mut world, [0, 0, 0], [2, 29, 2], "stone");
    cuboid([1, 2, 0], [2, 2, 2]).cells().for_each(|pos| world.dig(pos));
    let first_tick = (0..100).find_map(|_| {
        world.tick();
        (!world.removals.is_empty()).then(|| fallen(&world))
    });
    assert!(first_tick.unwrap().is_superset(&cells([0, 4, 0], [2, 29, 2])));
    assert!(world.removals[0].pos.x == 0 && (1..=3).contains(&world.removals[0].pos.y));

    let mut model = config().structures.new_model(world.materials().list().clone());
    for at in cuboid([0, 0, 0], [2, 29, 2]).cells().filter(|at| at.y != 2 || at.x == 0) {
        let ground = (at.y == 0).then_some(Face::Down).into_iter().collect();
        let material = world.materials().traits(state("stone")).material;
        model.set(at, Some(Member { material, ground, condition: Condition::SOUND }));
    }
    let [piece] = &Settle::default().finish(&mut *model).rounds[0].pieces()[..] else { panic!("one piece") };
    assert!(
        piece.cells.len() >= 26 * 9 && !piece.hinge.is_empty() && piece.hinge.iter().all(|at| at.x == 0 && at.y <= 3)
    );
}

#[test]
fn an_anchor_on_a_roof_does_not_take_the_weight_of_the_building() {
    let mut world = flat_world(collapsing());
    build(&mut world, [0, 0, 0], [6, 59, 6], "stone");
    build(&mut world, [3, 60, 3], [3, 60, 3], "anvil");
    world.set(pos(1, 60, 1), state("piston_head"), Cause::Piston, ActorId::NOBODY);
    settle(&mut world);
    assert_untouched(&world);
}

fn is_removal(action: &Action) -> bool {
    matches!(action, Action::Custody(CustodyAction::Remove { .. }))
}

#[test]
fn what_is_cut_loose_drops_at_once() {
    for config in both_models() {
        let mut world = flat_world(config);
        build(&mut world, [0, 0, 0], [0, 9, 0], "stone");
        world.dig(pos(0, 4, 0));
        world.tick();
        assert_eq!(fallen(&world), cells([0, 5, 0], [0, 9, 0]));
    }
}

#[test]
fn an_overload_creaks_and_cracks_for_the_length_of_the_warning() {
    for (config, warning_ticks) in both_models().into_iter().zip([20, 45]) {
        let structures = corbel_engine::config::structures::Structures { warning_ticks, ..config.structures };
        let mut world = propped_beam(Config { structures, ..config });
        world.dig(POST_TOP);
        let warning: Vec<Action> = (0..warning_ticks).flat_map(|_| world.tick().to_vec()).collect();
        let shows =
            |is_it: fn(&ShowAction) -> bool| warning.iter().any(|a| matches!(a, Action::Show(show) if is_it(show)));
        assert!(shows(|show| matches!(show, ShowAction::Play { sound: Sound::Creak, .. })));
        assert!(shows(|show| matches!(show, ShowAction::Particles { kind: Particle::Dust, .. })));
        assert!(shows(|show| *show == ShowAction::Crack { pos: pos(0, 5, 0), stage: 10 }));
        assert!(!warning.iter().any(is_removal) && world.tick().iter().any(is_removal));
    }
}

#[test]
fn a_prop_placed_in_time_calls_the_fall_off_and_clears_the_cracks() {
    for config in both_models() {
        let mut world = propped_beam(config);
        world.dig(POST_TOP);
        wait(&mut world, 15);
        let actions = build(&mut world, POST_TOP.into(), POST_TOP.into(), "oak_log");
        assert!(actions.contains(&ShowAction::Crack { pos: pos(0, 5, 0), stage: 0 }.into()));
        assert_untouched(&world);
    }
}

fn second_player(world: &mut Sandbox, creative: bool, bypasses: bool) -> ActorId {
    let id = ActorId(2);
    world.send(ServerEvent::Actor { id, uuid: String::new(), name: String::new(), creative });
    world.send(ControlEvent::Bypass { request: REQUEST, actor: id, is_on: bypasses });
    id
}

#[test]
fn a_creative_player_brings_things_down_only_if_the_setting_says_so() {
    for (creative_physics, bypass, falls) in [(true, false, true), (false, false, false), (true, true, false)] {
        let mut world = propped_beam(config_with(|config| config.creative_physics = creative_physics));
        build(&mut world, [20, 0, 0], [20, 5, 0], "stone");
        let id = second_player(&mut world, true, bypass);
        for at in [POST_TOP, pos(20, 1, 0)] {
            world.set(at, state("air"), Cause::Break, id);
        }
        settle(&mut world);
        // What was spared is not left to fall on the next player who touches it.
        world.dig(pos(20, 5, 0));
        dig(&mut world, [11, 5, 0], [11, 5, 0]);
        assert_eq!([pos(0, 5, 0), pos(20, 3, 0)].map(|at| fallen(&world).contains(&at)), [falls; 2]);
    }
}

#[test]
fn what_an_exempt_break_left_hanging_can_fall_again_once_its_support_has_been_back() {
    let mut world = flat_world(config());
    build(&mut world, [0, 0, 0], [0, 5, 0], "stone");
    let id = second_player(&mut world, false, true);
    for (block, cause) in [("air", Cause::Break), ("stone", Cause::Place)] {
        world.set(pos(0, 0, 0), state(block), cause, id);
        settle(&mut world);
    }
    assert_untouched(&world);
    dig(&mut world, [0, 0, 0], [0, 0, 0]);
    assert_eq!(fallen(&world), cells([0, 1, 0], [0, 5, 0]));
}

#[test]
fn an_exempt_edit_in_the_same_tick_does_not_excuse_another_players_break() {
    // Edits are taken in the order of their cells.
    for (edited, cause) in [(pos(9, 4, 0), Cause::Break), (pos(9, 6, 0), Cause::Break), (pos(11, 0, 1), Cause::Place)] {
        let mut world = propped_beam(config());
        if cause == Cause::Break {
            build(&mut world, edited.into(), edited.into(), "stone");
        }
        let id = second_player(&mut world, false, true);
        world.set(edited, state(if cause == Cause::Break { "air" } else { "stone" }), cause, id);
        dig(&mut world, POST_TOP.into(), POST_TOP.into());
        assert!(fallen(&world).contains(&pos(11, 5, 0)), "{edited}");
    }
}

#[test]
fn an_unload_does_not_judge_what_is_left_of_a_structure_that_is_held_still() {
    let mut world =
        flat_world(config_with(|config| (config.structures.max_blocks, config.structures.pop_off) = (150, false)));
    place(&mut world, [0, 0, 0], [0, 5, 31], "stone");
    build(&mut world, [1, 5, 0], [11, 5, 0], "stone");
    build(&mut world, [11, 5, -2], [11, 5, -1], "stone");
    world.unload_chunk(pos(0, 0, 31).chunk());
    settle(&mut world);
    assert_untouched(&world);
}

#[test]
fn every_setting_of_a_model_changes_what_stands() {
    let stands = |change: &dyn Fn(&mut Config), boxes: &[([i32; 3], [i32; 3])]| {
        let mut config = collapsing();
        change(&mut config);
        let mut world = flat_world(config);
        boxes.iter().for_each(|&(from, to)| place(&mut world, from, to, "stone"));
        settle(&mut world);
        world.removals.is_empty()
    };
    let column = [([0, 0, 0], [0, 99, 0])];
    assert_eq!([false, true].map(|on| stands(&|config| config.structures.buckling = on, &column)), [true, false]);
    let deep_arm = [([0, 0, 0], [0, 3, 0]), ([1, 2, 0], [5, 3, 0])];
    let classic =
        |config: &mut Config, on| (config.structures.model, config.structures.bending_depth) = (ModelKind::Classic, on);
    assert_eq!([false, true].map(|on| stands(&|config| classic(config, on), &deep_arm)), [false, true]);
}

#[test]
fn classic_debris_leaves_damage_on_what_it_hits() {
    for (debris_scale, damage) in [(0.0, 0.0), (0.3, 3.0 * 2.0 * 0.3 / 100.0)] {
        let mut world = flat_world(config_with(|config| {
            (config.structures.model, config.structures.debris_scale) = (ModelKind::Classic, debris_scale)
        }));
        build(&mut world, [0, 0, 0], [0, 2, 0], "stone");
        world.dig(pos(0, 1, 0));
        // The second tick brings the host's leave.
        (0..2).for_each(|_| _ = world.tick());
        assert!((world.level().world.marks(pos(0, 0, 0)).damage - damage).abs() < 1e-12);
    }
}
