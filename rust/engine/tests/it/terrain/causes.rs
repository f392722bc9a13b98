//! Every way in which blocks change is seen, and machines work as they do without Corbel.

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::config::Config;
use corbel_engine::config::terrain::{CaveIns, Trigger};
use corbel_engine::control::ControlEvent;
use corbel_engine::grid::Pos;
use corbel_engine::protocol::RequestId;
use corbel_engine::protocol::ServerEvent;
use corbel_engine::sandbox::Sandbox;

use super::*;

fn caves_in(mut world: Sandbox, block: &str, cause: Cause, actor: ActorId) -> bool {
    one_too_wide().cells().for_each(|pos| world.set(pos, state(block), cause, actor));
    settle(&mut world);
    fallen(&world).is_superset(&weak_strip())
}

#[test]
fn every_cause_starts_a_check() {
    use Cause::*;
    for cause in [Break, Explosion, Fire, Piston, Command, Mob, Other, Collapse, Storm, Impact] {
        assert!(caves_in(hall(Config::default()), "air", cause, ActorId::NOBODY), "{cause:?}");
    }
    assert!(caves_in(hall(Config::default()), "water", Other, ActorId::NOBODY));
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
    let mut world = hall(Config::default());
    let (uuid, name) = (String::new(), String::new());
    world.send(ServerEvent::Actor { id: Sandbox::PLAYER, uuid, name, creative: true });
    world.send(ControlEvent::Bypass { request: RequestId(1), actor: Sandbox::PLAYER, is_on: true });
    assert!(!caves_in(world, "air", Cause::Break, Sandbox::PLAYER));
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
    (0..2).for_each(|_| _ = world.tick());
    arrivals.into_iter().for_each(|(pos, block)| set(world, pos, block));
    (0..2).for_each(|_| _ = world.tick());
    if has_head {
        set(world, blocks[0], state("air"));
    }
    (0..4).for_each(|_| _ = world.tick());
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
            (0..3).for_each(|_| _ = world.tick());
        }
    }
    assert_quiet(&mut world);
}

#[test]
fn rubble_left_in_the_air_falls_once_more_and_no_more() {
    let (mut world, ledge) = (flat_world(Config::default()), cuboid([0, 9, 0], [0, 9, 0]));
    for _ in 0..3 {
        fill(&mut world, ledge, "stone", Cause::Rubble);
        settle(&mut world);
    }
    assert_eq!(world.removals.iter().filter(|removal| removal.pos == ledge.min).count(), 1);
}
