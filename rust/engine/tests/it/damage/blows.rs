//! Falling blocks strike by the laws that projectiles do, and under the same guards.

use corbel_engine::config::flight::Ending;
use corbel_engine::damage::Agent;

use super::*;
use crate::flight::let_go;

const TARGET: [i32; 3] = [0, 4, 0];

/// Each block is held from the side, with air under it. What falls leaves no rubble.
fn range(targets: &[(i32, &str)]) -> Sandbox {
    let mut config = Config::default();
    config.falling.ending = Ending::Drops;
    let mut world = flat_world(config);
    for &(y, _) in targets {
        world.generate(one([1, y, 0]), state("obsidian"));
        world.generate(one([-1, y, 0]), state("obsidian"));
    }
    build(&mut world, &Vec::from_iter(targets.iter().map(|&(y, block)| (one([0, y, 0]), block))));
    world
}

fn drop_from(world: &mut Sandbox, heights: &[i32], block: &str) {
    let cells: Vec<Pos> = heights.iter().map(|&y| Pos::new(0, y, 0)).collect();
    cells.iter().for_each(|&pos| world.set(pos, state(block), Cause::Command, ActorId::NOBODY));
    let_go(world, cells);
    world.settle(1000).unwrap();
}

fn after_a_fall(striker: &str, drop_m: i32, target: &str) -> (StateId, f64) {
    let mut world = range(&[(TARGET[1], target)]);
    drop_from(&mut world, &[TARGET[1] + 1 + drop_m], striker);
    (world.state(TARGET.into()), damage(&world, TARGET))
}

#[test]
fn an_elastic_fall_leaves_nothing_and_a_dent_goes_with_mass_and_height() {
    assert_eq!(after_a_fall("white_wool", 6, "stone"), (state("stone"), 0.0));
    // Of two like blocks the target takes three quarters, and a radius of 0.5 m sends 0.015% of that to a crack.
    let per_metre = 2400.0 * 16.0 * 0.75 * 1.5e-4 / (1.7e6 * 1.7e6 / 50e9);
    for drop_m in [4, 10] {
        let (found, damage) = after_a_fall("stone", drop_m, "stone");
        assert_eq!(found, state("stone"));
        assert!((damage / (per_metre * f64::from(drop_m)) - 1.0).abs() < 0.25, "{damage} from {drop_m} m");
    }
    assert!(after_a_fall("oak_planks", 10, "stone").1 < after_a_fall("stone", 4, "stone").1 / 2.0);
}

#[test]
fn a_crack_degrades_stone_shatters_glass_and_leaves_brick_for_the_next_blow() {
    let mut world = range(&[(TARGET[1], "stone")]);
    for poorer in ["cobblestone", "gravel"] {
        drop_from(&mut world, &[25], "stone");
        assert_eq!((world.state(TARGET.into()), damage(&world, TARGET)), (state(poorer), 0.0));
    }
    assert_eq!(after_a_fall("stone", 3, "glass").0, StateId::AIR);
    let mut world = range(&[(TARGET[1], "bricks")]);
    drop_from(&mut world, &[20], "stone");
    assert_eq!(damage(&world, TARGET), 0.75);
    drop_from(&mut world, &[20], "stone");
    assert_eq!(world.state(TARGET.into()), StateId::AIR);
}

#[test]
fn what_has_just_cracked_does_not_crack_again() {
    let mut world = range(&[(TARGET[1], "stone")]);
    drop_from(&mut world, &[25, 27, 29], "stone");
    assert_eq!(world.state(TARGET.into()), state("cobblestone"));
}

#[test]
fn what_is_too_small_to_fly_drops_when_it_is_smashed() {
    for (block, disposal) in [("glass_pane", Disposal::Drop), ("glass", Disposal::Keep)] {
        let mut world = range(&[(TARGET[1], block)]);
        drop_from(&mut world, &[12], "stone");
        let smashed = world.removals.iter().find(|removal| removal.cause == Cause::Impact);
        assert_eq!(smashed.map(|removal| removal.disposal), Some(disposal));
    }
}

#[test]
fn the_second_generation_of_smashed_blocks_smashes_nothing() {
    let (ice, glass, planks) = ((240, "packed_ice"), (120, "glass"), (4, "oak_planks"));
    let mut world = range(&[glass, planks]);
    drop_from(&mut world, &[ice.0], ice.1);
    assert_eq!(world.state(TARGET.into()), StateId::AIR, "ice and the glass that it smashes go through");

    let mut world = range(&[ice, glass, planks]);
    drop_from(&mut world, &[262], "white_wool");
    assert_eq!([ice.0, glass.0].map(|y| world.state(Pos::new(0, y, 0))), [StateId::AIR; 2]);
    assert_eq!(world.state(TARGET.into()), state(planks.1));
}

#[test]
fn a_block_remembers_what_damaged_it_until_it_is_repaired() {
    let damaged_by = |world: &mut Sandbox| match examine(world, TARGET) {
        Action::Damage(DamageAction::Examined { damaged_by, .. }) => damaged_by,
        other => panic!("{other:?}"),
    };
    let mut world = range(&[(TARGET[1], "stone")]);
    drop_from(&mut world, &[8], "stone");
    shoot(&mut world, TARGET, Missile::Arrow, 60.0, Sandbox::PLAYER);
    world.settle(100).unwrap();
    assert!(world.restart(200));
    assert_eq!(damaged_by(&mut world), [Agent::Projectile, Agent::Fall]);
    world.send(StructureEvent::Repair { request: RequestId(1), pos: TARGET.into() });
    assert_eq!(damaged_by(&mut world), []);
    shoot(&mut world, TARGET, Missile::Arrow, 60.0, Sandbox::PLAYER);
    assert_eq!(damaged_by(&mut world), [Agent::Projectile]);
}

#[test]
fn what_falls_because_a_block_was_degraded_is_put_down_to_the_blow() {
    let (foot, column) = ([0, 0, 0], cuboid([0, 1, 0], [0, 22, 0]));
    let mut world = world_with(Config::default(), &[(one(foot), "cobblestone"), (column, "iron_block")]);
    shoot(&mut world, foot, Missile::Trident, 100.0, Sandbox::PLAYER);
    world.settle(2000).unwrap();
    assert_eq!(world.removals[0].state, state("gravel"));
    let causes = Vec::from_iter(world.level().history.incidents().iter().map(|incident| incident.blame.cause));
    assert_eq!(causes, [Cause::Projectile]);
}
