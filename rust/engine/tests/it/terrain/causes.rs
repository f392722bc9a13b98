//! Every way in which blocks change is seen, and machines work as they do without Corbel.

use corbel_engine::config::terrain::{CaveIns, Trigger};
use corbel_engine::custody::CustodyAction;

use super::*;

fn caves_in(mut world: Sandbox, block: &str, cause: Cause, actor: ActorId) -> bool {
    one_too_wide().cells().for_each(|pos| world.set(pos, state(block), cause, actor));
    settle(&mut world);
    fallen(&world).is_superset(&weak_strip())
}

#[test]
fn every_cause_starts_a_check_under_its_own_name() {
    macro_rules! pairs {
        ($($name:ident),*) => { [$((Cause::$name, Trigger::$name)),*] };
    }
    let pairs =
        pairs!(Place, Break, Explosion, Fire, Piston, Landing, Growth, Command, Mob, Collapse, Storm, Impact, Other);
    for (cause, trigger) in pairs {
        assert!(caves_in(hall(Config::default()), "water", cause, Sandbox::PLAYER), "{cause:?}");
        let only = config(|rule| (rule.entity_disruption, rule.neighbor_disruption) = (Vec::new(), vec![trigger]));
        assert!(caves_in(hall(only), "air", cause, ActorId::NOBODY), "{cause:?} alone");
    }
}

#[test]
fn of_two_players_who_dig_in_one_tick_each_is_blamed_for_what_falls_nearer() {
    let first = Pos::new(20, 20, 20);
    for way in Pos::default().around() {
        let cuts = [(first, ActorId(1)), (first.offset(5 * way.x, 5 * way.y, 5 * way.z), ActorId(2))];
        let mut world = flat_world(Config::default());
        for (cut, _) in cuts {
            generate(&mut world, cut.below().into(), cut.below().into(), "bedrock");
            generate(&mut world, cut.into(), cut.above().into(), "stone");
        }
        cuts.into_iter().for_each(|(cut, actor)| world.set(cut, state("air"), Cause::Break, actor));
        let blamed = (0..10).flat_map(|_| world.tick().to_vec()).filter_map(|action| match action {
            Action::Custody(CustodyAction::Remove { pos, actor, .. }) => Some((pos.below(), actor)),
            _ => None,
        });
        assert_eq!(BTreeSet::from_iter(blamed), cuts.into());
    }
}

#[test]
fn the_four_lists_choose_which_causes_do() {
    type List = fn(&mut CaveIns) -> &mut Vec<Trigger>;
    let lists: [(List, bool, bool); 4] = [
        (|rule| &mut rule.disruption, false, true),
        (|rule| &mut rule.entity_disruption, true, true),
        (|rule| &mut rule.neighbor_disruption, false, false),
        (|rule| &mut rule.entity_neighbor_disruption, true, false),
    ];
    for (list, needs_player, checks_itself) in lists {
        let only_commands = config(|rule| {
            rule.neighbor_disruption.clear();
            *list(rule) = vec![Trigger::Command];
        });
        assert!(caves_in(hall(only_commands.clone()), "air", Cause::Command, Sandbox::PLAYER));
        assert_eq!(caves_in(hall(only_commands.clone()), "air", Cause::Command, ActorId::NOBODY), !needs_player);
        assert!(!caves_in(hall(only_commands.clone()), "air", Cause::Break, Sandbox::PLAYER));

        let mut world = flat_world(only_commands);
        world.set(Pos::new(0, 9, 0), state("stone"), Cause::Command, Sandbox::PLAYER);
        settle(&mut world);
        assert_eq!(fallen(&world).contains(&Pos::new(0, 9, 0)), checks_itself);
    }
}

#[test]
fn a_player_or_a_dimension_with_physics_off_brings_nothing_down() {
    for block in ["air", "water"] {
        let mut world = hall(Config::default());
        let admin = bypassing(&mut world);
        // Another player's dig has the cells around judged in the same tick.
        world.dig(Pos::new(-9, -1, 0));
        assert!(!caves_in(world, block, Cause::Break, admin), "{block}");
    }
    let mut config = Config::default();
    config.dimensions.entry("minecraft:overworld".into()).or_default().cave_ins = Some(false);
    assert!(!caves_in(hall(config), "air", Cause::Break, Sandbox::PLAYER));
}

#[test]
fn a_weaker_block_in_place_of_a_strong_one_is_a_loss() {
    let mut world = hall(Config::default());
    fill(&mut world, cuboid([0, ROOF_Y, 0], [11, ROOF_Y, 19]), "dirt", Cause::Command);
    settle(&mut world);
    assert!(fallen(&world).contains(&Pos::new(3, ROOF_Y, 10)) && !fallen(&world).contains(&Pos::new(2, ROOF_Y, 10)));
}

/// Moves the blocks one cell east, in the game's own steps. With a head, it takes the place of the first.
fn push(world: &mut Sandbox, blocks: &[Pos], has_head: bool) {
    let set = |world: &mut Sandbox, pos, block| world.set(pos, block, Cause::Piston, ActorId::NOBODY);
    let mut arrivals: Vec<_> = blocks.iter().map(|&pos| (pos.offset(1, 0, 0), world.state(pos))).collect();
    arrivals.extend(has_head.then(|| (blocks[0], state("piston_head[facing=east]"))));
    arrivals.iter().for_each(|&(pos, _)| set(world, pos, state("moving_piston[facing=east]")));
    for &pos in blocks.iter().filter(|&&pos| arrivals.iter().all(|&(to, _)| to != pos)) {
        set(world, pos, state("air"));
    }
    wait(world, 2);
    arrivals.into_iter().for_each(|(pos, block)| set(world, pos, block));
    wait(world, 2);
    if has_head {
        set(world, blocks[0], state("air"));
    }
    wait(world, 4);
}

#[test]
fn a_piston_that_pushes_a_pillar_out_brings_the_roof_down() {
    let mut world = hall(Config::default());
    world.generate(one_too_wide(), state("air"));
    world.generate(pillar(5, 10), state("stone"));
    push(&mut world, &[Pos::new(5, ROOF_Y - 3, 10)], true);
    settle(&mut world);
    assert!(fallen(&world).is_superset(&weak_strip()));
}

#[test]
fn strokes_that_follow_each_other_are_judged_as_one_soon_after_the_last() {
    let mut world = flat_world(config(|rule| rule.neighbor_disruption = vec![Trigger::Piston]));
    let (foot, top) = (cuboid([0, 0, 0], [0, 0, 0]), cuboid([0, 1, 0], [0, 3, 0]));
    world.generate(top.including(foot.min), state("stone"));
    wait(&mut world, 50);
    for block in ["moving_piston", "air"].repeat(8) {
        // A host need not know that a piston did it.
        fill(&mut world, foot, block, Cause::Other);
        world.tick();
    }
    assert_eq!(fallen(&world), BTreeSet::new());
    assert_eq!(falls_at_once(&mut world), cells(top));
}

#[test]
fn a_cobblestone_generator_pushes_its_row_out_over_nothing() {
    let mut world = flat_world(Config::default());
    generate(&mut world, [-1, 0, 0], [0, 9, 0], "stone");
    generate(&mut world, [-1, 10, 0], [-1, 10, 0], "piston[facing=east]");
    for length in 0..12 {
        fill(&mut world, cuboid([0, 10, 0], [0, 10, 0]), "lava", Cause::Other);
        world.tick();
        fill(&mut world, cuboid([0, 10, 0], [0, 10, 0]), "cobblestone", Cause::Other);
        world.tick();
        push(&mut world, &cuboid([0, 10, 0], [length, 10, 0]).cells().collect::<Vec<_>>(), true);
    }
    assert_quiet(&mut world);
    assert_eq!(world.state(Pos::new(12, 10, 0)), state("cobblestone"));
}

#[test]
fn a_flying_machine_keeps_its_cargo_and_leaves_the_ceiling_that_it_brushes() {
    let mut world = flat_world(Config::default());
    world.generate(room([-20, -15], [20, 15]), state("air"));
    let machine = |x| [0, 1, 2].map(|dx| Pos::new(x + dx, ROOF_Y - 1, 0));
    for (pos, block) in machine(-12).into_iter().zip(["observer", "slime_block", "stone"]) {
        generate(&mut world, pos.into(), pos.into(), block);
    }
    (-12..8).for_each(|x| push(&mut world, &machine(x), false));
    assert_quiet(&mut world);
}

#[test]
fn sand_and_tnt_come_and_go_unhindered() {
    let mut world = flat_world(Config::default());
    for _ in 0..5 {
        for (block, cause) in
            [("sand", Cause::Landing), ("air", Cause::Other), ("tnt", Cause::Other), ("air", Cause::Fire)]
        {
            fill(&mut world, cuboid([0, 0, 0], [0, 5, 0]), block, cause);
            wait(&mut world, 3);
        }
    }
    assert_quiet(&mut world);
}

#[test]
fn rubble_left_in_the_air_falls_once_more_and_then_not_for_a_minute() {
    let (mut world, ledge) = (flat_world(Config::default()), cuboid([0, 9, 0], [0, 9, 0]));
    for (pause_ticks, fall_count) in [(300, 1), (0, 1), (1000, 1), (1500, 2)] {
        fill(&mut world, ledge, "air", Cause::Command);
        wait(&mut world, 1 + pause_ticks);
        fill(&mut world, ledge, "stone", Cause::Rubble);
        settle(&mut world);
        assert_eq!(world.removals.iter().filter(|removal| removal.pos == ledge.min).count(), fall_count);
    }
}
