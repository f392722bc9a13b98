//! Blasts, projectiles, heat, weight and weather in a live world.

mod blows;
mod claims;
mod lasting;

use std::collections::BTreeSet;

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::StateId;
use corbel_engine::config::{Config, Preset};
use corbel_engine::custody::Disposal;
use corbel_engine::damage::{DamageAction, DamageEvent, Missile, Sky, Walker};
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::protocol::{Action, RequestId, ShowAction};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::structures::StructureEvent;
use proptest::prelude::*;

use crate::support::{build, cuboid, flat_world, picture, seeded, state};

const PLAYER: [f32; 2] = [0.6, 1.8];
const GOLEM: [f32; 2] = [1.4, 2.7];

fn one(at: [i32; 3]) -> Bounds {
    cuboid(at, at)
}

fn world_with(config: Config, parts: &[(Bounds, &str)]) -> Sandbox {
    let mut world = flat_world(config);
    build(&mut world, parts);
    assert!(world.removals.is_empty(), "the build stands");
    world
}

fn run(world: &mut Sandbox, ticks: u32) -> Vec<Action> {
    (0..ticks).flat_map(|_| world.tick().to_vec()).collect()
}

fn damage(world: &Sandbox, at: impl Into<Pos>) -> f64 {
    world.level().world.marks(at.into()).damage
}

fn set(world: &mut Sandbox, bounds: Bounds, block: &str) {
    bounds.cells().for_each(|pos| world.set(pos, state(block), Cause::Other, ActorId::NOBODY));
}

/// With a crater of one block, under the charge.
fn tnt(world: &mut Sandbox, at: [i32; 3]) {
    world.set(Pos::from(at).below(), StateId::AIR, Cause::Explosion, Sandbox::PLAYER);
    world.send(DamageEvent::Blast { centre: at.into(), power: 4.0, actor: Sandbox::PLAYER });
}

fn shoot(world: &mut Sandbox, at: [i32; 3], missile: Missile, speed_m_s: f32, actor: ActorId) {
    world.send(DamageEvent::Shot { pos: at.into(), missile, speed_m_s, actor });
}

fn walker(id: i32, feet: [f64; 3], [width_m, height_m]: [f32; 2]) -> Walker {
    Walker { id, feet, fall_speed_m_s: 0.0, width_m, height_m }
}

fn stand(world: &mut Sandbox, walkers: &[Walker], round_count: u32) {
    for _ in 0..round_count {
        world.send(DamageEvent::Walkers { walkers: walkers.to_vec() });
        run(world, 10);
    }
}

fn cracks_at(actions: &[Action], at: [i32; 3]) -> Vec<u8> {
    let stage = |action: &Action| match *action {
        Action::Show(ShowAction::Crack { pos, stage }) if pos == at.into() => Some(stage),
        _ => None,
    };
    actions.iter().filter_map(stage).collect()
}

#[test]
fn a_blast_weakens_with_distance_and_cover() {
    let cells = [[2, 0, 0], [4, 0, 0], [0, 0, 4], [0, 0, -6]];
    let mut world = world_with(Config::default(), &cells.map(|at| (one(at), "stone")));
    tnt(&mut world, [0, 0, 0]);
    world.settle(200).unwrap();
    // Power 4, radius 6 and resistance 1.5; an intensity of 2 destroys.
    let open = 4.0 * (1.0 - 16.0 / 36.0) / 1.5 / 2.0;
    assert_eq!(world.state(cells[0].into()), StateId::AIR);
    assert!((damage(&world, cells[1]) - 0.75 * open).abs() < 1e-12);
    assert!((damage(&world, cells[2]) - open).abs() < 1e-12);
    assert_eq!((damage(&world, cells[3]), world.removals.len()), (0.0, 1));
}

#[test]
fn a_creeper_wrecks_the_wall_beside_it_though_the_game_has_made_no_crater() {
    for (block, least) in [("oak_planks", 1.0), ("cobblestone", 0.9)] {
        let mut world = world_with(Config::default(), &[(cuboid([1, 0, -6], [1, 0, 6]), block)]);
        world.send(DamageEvent::Blast { centre: Pos::new(0, 0, 0), power: 3.0, actor: ActorId::NOBODY });
        world.settle(200).unwrap();
        let worst = if world.state(Pos::new(1, 0, 0)) == StateId::AIR { 1.0 } else { damage(&world, [1, 0, 0]) };
        assert!(worst >= least && damage(&world, [1, 0, 6]) == 0.0, "{block}");
    }
}

#[test]
fn tnt_cracks_a_tower_and_more_drops_it() {
    let mut world = world_with(Config::default(), &[(cuboid([0, 0, 0], [2, 15, 2]), "stone_bricks")]);
    tnt(&mut world, [-3, 0, 1]);
    let actions = run(&mut world, 60);
    assert_eq!(cracks_at(&actions, [0, 0, 1]), [7]);
    assert!(world.removals.is_empty());
    for at in [[-1, 0, 1], [3, 0, 1]] {
        tnt(&mut world, at);
    }
    world.settle(2000).unwrap();
    assert_eq!(world.state(Pos::new(1, 15, 1)), StateId::AIR);
}

#[test]
fn damage_is_saved_shown_again_and_repaired() {
    let mut world = world_with(Config::default(), &[(one([0, 0, 4]), "stone")]);
    tnt(&mut world, [0, 0, 0]);
    world.settle(200).unwrap();
    assert!(world.restart(200));
    assert_eq!(cracks_at(&run(&mut world, 5), [0, 0, 4]), [7]);
    world.send(StructureEvent::Repair { request: RequestId(1), pos: Pos::new(0, 0, 4) });
    assert_eq!(cracks_at(&run(&mut world, 5), [0, 0, 4]).last(), Some(&0));
    assert_eq!(damage(&world, [0, 0, 4]), 0.0);
}

#[test]
fn a_repair_leaves_the_crack_of_a_load_and_reinforcement_closes_it() {
    let (mut world, root, request) = (flat_world(Config::default()), [0, 4, 0], RequestId(1));
    world.generate(cuboid([-3, 0, -1], [-1, 6, 1]), state("stone"));
    build(&mut world, &[(cuboid(root, [3, 4, 0]), "stone")]);
    shoot(&mut world, root, Missile::Arrow, 40.0, Sandbox::PLAYER);
    run(&mut world, 10);
    assert!(damage(&world, root) > 0.0);
    // The load grows until its crack is too deep for so small a repair to close.
    let is_deep = |step: i32| {
        let force_kn = [0.0, -0.25 * f64::from(step), 0.0];
        world.send(StructureEvent::SetLoad { pos: Pos::new(3, 4, 0), force_kn, actor: ActorId::NOBODY });
        cracks_at(&run(&mut world, 3), root).last().is_some_and(|&stage| stage >= 6)
    };
    assert!((1..1000).any(is_deep));
    world.send(StructureEvent::Repair { request, pos: root.into() });
    let stages = cracks_at(&run(&mut world, 10), root);
    assert!(damage(&world, root) == 0.0 && stages.iter().all(|&stage| stage >= 3), "{stages:?}");
    world.send(StructureEvent::Reinforce { request, pos: root.into() });
    assert_eq!(cracks_at(&run(&mut world, 10), root), [0]);
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn twenty_charges_in_a_collapse_remove_no_block_twice(charges in prop::collection::vec((-3..8, -3..8, 0..3_u32), 20)) {
        let mut config = Config::default();
        config.falling.ending = corbel_engine::config::flight::Ending::Drops;
        let tower = cuboid([0, 0, 0], [4, 13, 4]);
        let mut world = world_with(config, &[(tower, "stone_bricks")]);
        for (x, z, pause) in charges {
            tnt(&mut world, [x, 0, z]);
            run(&mut world, pause);
        }
        world.settle(3000).unwrap();
        let removed: BTreeSet<Pos> = world.removals.iter().map(|removal| removal.pos).collect();
        prop_assert_eq!(removed.len(), world.removals.len());
        for disposal in [Disposal::Drop, Disposal::Keep] {
            prop_assert!(world.removals.iter().any(|removal| removal.disposal == disposal));
        }
        prop_assert!(tower.cells().all(|pos| removed.contains(&pos) == (world.state(pos) == StateId::AIR)));
        prop_assert!(removed.iter().all(|&pos| damage(&world, pos) == 0.0));
        prop_assert!(world.tallies.values().all(|tally| tally.removed == tally.landed + tally.dropped + tally.destroyed));
    }
}

/// What a block becomes under arrows at full speed, and after how many.
fn wear(block: &str, limit: u32) -> Vec<(StateId, u32)> {
    let mut world = world_with(Config::default(), &[(one([0, 0, 0]), block)]);
    let mut stages = vec![(state(block), 0)];
    for count in 1..=limit {
        shoot(&mut world, [0, 0, 0], Missile::Arrow, 60.0, Sandbox::PLAYER);
        run(&mut world, 6);
        stages.push((world.state(Pos::new(0, 0, 0)), count));
    }
    stages.dedup_by_key(|stage| stage.0);
    stages.split_off(1)
}

#[test]
fn arrows_wear_through_glass_long_before_stone() {
    assert_eq!(wear("glass", 5), [(StateId::AIR, 3)]);
    assert_eq!(wear("stone", 40), [(state("cobblestone"), 18), (state("gravel"), 36)]);
    assert_eq!(wear("oak_planks", 40), []);
}

#[test]
fn of_shots_that_arrive_together_the_hardest_counts_in_any_order() {
    let [alone, first, last] = [&[60.0][..], &[60.0, 30.0], &[30.0, 60.0]].map(|speeds| {
        let mut world = world_with(Config::default(), &[(one([0, 0, 0]), "glass")]);
        speeds.iter().for_each(|&speed| shoot(&mut world, [0, 0, 0], Missile::Arrow, speed, Sandbox::PLAYER));
        run(&mut world, 5);
        damage(&world, [0, 0, 0])
    });
    assert!(alone > 0.3 && alone == first && alone == last);
}

#[test]
fn a_volley_breaks_no_more_than_its_budget_in_a_tick() {
    let mut world = world_with(Config::default(), &[(cuboid([0, 0, 0], [9, 0, 0]), "glass")]);
    (0..10).for_each(|x| shoot(&mut world, [x, 0, 0], Missile::Trident, 50.0, Sandbox::PLAYER));
    world.settle(100).unwrap();
    assert_eq!(world.removals.len(), 4);
}

#[test]
fn a_fire_under_a_timber_floor_drops_the_stone_on_it_before_it_has_burnt_away() {
    let walls = [0, 8].map(|x| (cuboid([x, 0, 0], [x, 2, 0]), "stone_bricks"));
    let (floor, stone) = (cuboid([0, 3, 0], [8, 3, 0]), cuboid([4, 4, 0], [4, 7, 0]));
    let mut world = world_with(Config::default(), &[walls[0], walls[1], (floor, "oak_planks"), (stone, "stone")]);
    set(&mut world, cuboid([1, 2, 0], [7, 2, 0]), "fire");
    run(&mut world, 900);
    assert_eq!(world.state(stone.max), StateId::AIR);
    let first = &world.removals[0];
    assert_eq!((first.state, first.cause), (state("oak_planks"), Cause::Collapse));
}

fn with_hearths() -> Config {
    let mut config = Config::default();
    config.damage.heat.hearths = true;
    config
}

#[test]
fn metal_conducts_and_softens_and_recovers_and_then_costs_nothing() {
    let mut world = world_with(with_hearths(), &[(cuboid([0, 0, 0], [0, 6, 0]), "iron_block")]);
    let lava = [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|[x, z]| cuboid([x, 4, z], [x, 6, z]));
    lava.iter().for_each(|&cell| set(&mut world, cell, "lava"));
    run(&mut world, 4000);
    let temperatures = [1, 2, 3, 4].map(|y| world.level().damage.temperature_k(Pos::new(0, y, 0)));
    assert!(temperatures.is_sorted() && temperatures[1] > 320.0 && temperatures[3] < 1373.15, "{temperatures:?}");
    assert!(world.level().world.weakening(Pos::new(0, 5, 0)) < 0.6, "{temperatures:?}");
    lava.iter().for_each(|&cell| set(&mut world, cell, "air"));
    run(&mut world, 40_000);
    assert_eq!((world.level().damage.warm_count(), world.level().world.weakening(Pos::new(0, 5, 0))), (0, 1.0));
    assert_eq!(damage(&world, [0, 4, 0]), 0.0);
}

#[test]
fn ice_melts_and_hot_masonry_cracks_when_quenched() {
    let mut world = world_with(with_hearths(), &[(one([-1, 0, 0]), "packed_ice"), (one([1, 0, 0]), "bricks")]);
    set(&mut world, one([0, 0, 0]), "lava");
    run(&mut world, 600);
    assert_eq!((world.state(Pos::new(-1, 0, 0)), damage(&world, [1, 0, 0])), (StateId::AIR, 0.0));
    set(&mut world, one([2, 0, 0]), "water");
    run(&mut world, 4);
    assert!(damage(&world, [1, 0, 0]) > 0.2);
}

fn footbridge(span: i32) -> Sandbox {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([0, -8, -3], [span - 1, -1, 3]), StateId::AIR);
    build(&mut world, &[(cuboid([0, -1, 0], [span - 1, -1, 0]), "oak_planks")]);
    assert!(world.removals.is_empty());
    world
}

#[test]
fn a_footbridge_holds_a_player_and_fails_at_its_end_under_ten_golems() {
    let mut world = footbridge(19);
    stand(&mut world, &[walker(0, [9.5, 0.0, 0.5], PLAYER)], 6);
    assert!(world.removals.is_empty());
    stand(&mut world, &Vec::from_iter((0..10).map(|id| walker(id, [7.5 + f64::from(id / 2), 0.0, 0.5], GOLEM))), 6);
    assert!([0, 18].contains(&world.removals[0].pos.x), "{:?}", world.removals[0].pos);
}

#[test]
fn a_landing_breaks_what_standing_does_not() {
    let (mut world, golem) = (footbridge(19), walker(0, [9.5, 0.0, 0.5], GOLEM));
    stand(&mut world, &[golem], 6);
    assert!(world.removals.is_empty());
    stand(&mut world, &[Walker { feet: [9.5, 6.0, 0.5], fall_speed_m_s: 20.0, ..golem }], 1);
    stand(&mut world, &[golem], 6);
    assert!(!world.removals.is_empty());
}

#[test]
fn entities_are_asked_for_only_where_something_is_built() {
    let mut world = world_with(Config::default(), &[(one([40, 0, 40]), "stone")]);
    for (x, is_asked) in [(-40, false), (30, true)] {
        world.send(DamageEvent::Round { around: vec![Pos::new(x, 0, x)], sky: Sky::Clear });
        assert_eq!(world.tick().iter().any(|action| matches!(action, Action::Damage(_))), is_asked);
    }
}

fn examine(world: &mut Sandbox, at: [i32; 3]) -> Action {
    let (request, pos) = (RequestId(1), at.into());
    world.send(StructureEvent::Inspect { request, pos });
    world.settle(200).unwrap();
    world.send(DamageEvent::Examine { request, pos });
    world.tick().iter().find(|action| matches!(action, Action::Damage(DamageAction::Examined { .. }))).unwrap().clone()
}

#[test]
fn a_columns_stress_is_the_weight_above_it_and_deep_snow_adds_to_that() {
    let mut world = world_with(Config::default(), &[(cuboid([0, 0, 0], [0, 3, 0]), "stone")]);
    for (block, snow_kg) in [("snow[layers=1]", 0.0), ("snow[layers=5]", 100.0), ("air", 0.0)] {
        set(&mut world, one([0, 4, 0]), block);
        let Action::Damage(DamageAction::Examined { stress: Some(stress), temperature_k, .. }) =
            examine(&mut world, [0, 1, 0])
        else {
            panic!("no stress");
        };
        let weight_kn = (2.5 * 2.4 + snow_kg / 1000.0) * 9.81;
        assert!((stress.principal_kpa[2] + weight_kn).abs() < 0.2, "{stress:?} under {block}");
        assert!((stress.von_mises_kpa - weight_kn).abs() < 0.2 && stress.safety_factor > 10.0 && temperature_k < 300.0);
    }
}

#[test]
fn weather_weakens_only_what_is_under_the_open_sky_and_only_while_it_lasts() {
    let mut world = world_with(Preset::Hardcore.config(), &[(cuboid([0, 0, 0], [0, 1, 0]), "oak_planks")]);
    for (sky, share) in [(Sky::Rain, 0.95), (Sky::Thunder, 0.88), (Sky::Clear, 1.0)] {
        for _ in 0..2 {
            world.send(DamageEvent::Round { around: vec![Pos::new(3, 0, 3)], sky });
            run(&mut world, 40);
        }
        assert_eq!([0, 1].map(|y| world.level().world.weakening(Pos::new(0, y, 0))), [1.0, share]);
    }
}

#[test]
fn rain_weakens_nothing_in_a_chunk_on_which_none_falls() {
    let roofs = [[0, 0, 0], [-1, 0, 0]];
    let mut world = world_with(Preset::Hardcore.config(), &roofs.map(|at| (one(at), "oak_planks")));
    for _ in 0..2 {
        world.send(DamageEvent::Dry { cells: vec![Pos::new(-8, 319, 8)] });
        world.send(DamageEvent::Round { around: vec![Pos::new(3, 0, 3)], sky: Sky::Rain });
        run(&mut world, 40);
    }
    assert_eq!(roofs.map(|at| world.level().world.weakening(at.into())), [0.95, 1.0]);
}

/// Whether a fireplace, a lava farm, a night of skeletons, a snowball fight, full chests and a snowstorm mark an adopted house.
fn is_home_harmed(config: Config) -> bool {
    let (mut world, house) = (flat_world(config), cuboid([0, 0, 0], [8, 4, 8]));
    for (bounds, block) in [
        (house, "oak_planks"),
        (cuboid([1, 1, 1], [7, 3, 7]), "air"),
        (cuboid([0, 2, 3], [0, 2, 5]), "glass"),
        (cuboid([5, 1, 5], [7, 3, 7]), "bricks"),
        (one([6, 2, 6]), "air"),
        (one([1, 0, 4]), "netherrack"),
        (cuboid([1, 1, 7], [4, 3, 7]), "chest"),
    ] {
        world.generate(bounds, state(block));
    }
    world.send(StructureEvent::Adopt { request: RequestId(1), bounds: house });
    world.settle(500).unwrap();
    set(&mut world, one([1, 1, 4]), "fire");
    set(&mut world, one([6, 2, 6]), "lava");
    set(&mut world, cuboid([0, 5, 0], [8, 5, 8]), "snow");
    world.contents.extend(cuboid([1, 1, 7], [4, 3, 7]).cells().map(|pos| (pos, 27.0)));
    let before = picture(&world);
    for _ in 0..100 {
        shoot(&mut world, [0, 2, 4], Missile::Arrow, 32.0, ActorId::NOBODY);
        shoot(&mut world, [0, 2, 3], Missile::Soft, 30.0, Sandbox::PLAYER);
        world.send(DamageEvent::Round { around: vec![Pos::new(3, 1, 3)], sky: Sky::Thunder });
        stand(&mut world, &[walker(0, [3.5, 1.0, 3.5], PLAYER)], 1);
    }
    let is_marked = |pos| damage(&world, pos) > 0.0 || world.level().world.weakening(pos) < 1.0;
    picture(&world) != before || house.cells().any(is_marked)
}

#[test]
fn the_defaults_leave_a_home_alone_and_hardcore_does_not() {
    assert!(!is_home_harmed(Config::default()));
    assert!(is_home_harmed(Preset::Hardcore.config()));
}
