//! Snow, contents and heat go on acting, also after their chunk or the server has been away.

use corbel_engine::control::{ControlEvent, Zone, ZoneKind};
use corbel_engine::grid::ChunkPos;
use corbel_engine::protocol::WorldEvent;

use super::*;

const INTERRUPTIONS: [fn(&mut Sandbox); 2] = [
    |world| assert!(world.restart(200)),
    |world| {
        world.unload_chunk(ChunkPos { x: 0, z: 0 });
        run(world, 50);
        world.load_chunk(ChunkPos { x: 0, z: 0 });
    },
];

fn look_on(world: &mut Sandbox, round_count: u32) {
    for _ in 0..round_count {
        world.send(DamageEvent::Round { around: vec![Pos::new(8, 0, 3)], sky: Sky::Clear });
        run(world, 10);
    }
}

/// The vertical force in a block of a column, as a mass.
fn borne_kg(world: &mut Sandbox, at: [i32; 3]) -> f64 {
    run(world, 2);
    match examine(world, at) {
        Action::Damage(DamageAction::Examined { stress: Some(stress), .. }) => -stress.normal_kpa[1] / 9.81 * 1000.0,
        other => panic!("{other:?}"),
    }
}

#[test]
fn snow_and_contents_weigh_the_same_after_a_restart_an_unload_or_a_reset() {
    let reset: fn(&mut Sandbox) = |world| world.send(WorldEvent::ChangesLost {});
    for interrupt in INTERRUPTIONS.into_iter().chain([reset]) {
        let mut world =
            world_with(Config::default(), &[(cuboid([4, 0, 4], [4, 1, 4]), "stone"), (one([4, 2, 4]), "barrel")]);
        let bare_kg = borne_kg(&mut world, [4, 0, 4]);
        world.contents.insert(Pos::new(4, 2, 4), 27.0);
        set(&mut world, one([4, 3, 4]), "snow[layers=5]");
        look_on(&mut world, 2);
        assert!((borne_kg(&mut world, [4, 0, 4]) - bare_kg - 640.0).abs() < 5.0);
        interrupt(&mut world);
        assert!((borne_kg(&mut world, [4, 0, 4]) - bare_kg - 640.0).abs() < 5.0, "with nobody near");

        world.contents.clear();
        set(&mut world, one([4, 3, 4]), "air");
        look_on(&mut world, 2);
        interrupt(&mut world);
        assert!((borne_kg(&mut world, [4, 0, 4]) - bare_kg).abs() < 5.0);
    }
}

const CHESTS: Bounds = Bounds { min: Pos::new(6, 0, 0), max: Pos::new(12, 0, 0) };

#[test]
fn a_bridge_holds_empty_chests_and_fails_once_they_are_full() {
    let mut world = footbridge(19);
    let chests = CHESTS.cells().step_by(2);
    let chests: Vec<Pos> = chests.flat_map(|pos| [pos, pos.above()]).collect();
    build(&mut world, &Vec::from_iter(chests.iter().map(|&pos| (one(pos.into()), "chest"))));
    look_on(&mut world, 6);
    assert!(world.removals.is_empty());
    world.contents.extend(chests.iter().map(|&pos| (pos, 27.0)));
    look_on(&mut world, 6);
    assert_eq!(world.removals[0].state, state("oak_planks"));
}

#[test]
fn anvils_that_land_on_a_bridge_break_it() {
    let mut world = footbridge(19);
    (8..11).for_each(|x| world.set(Pos::new(x, 0, 0), state("anvil"), Cause::Landing, ActorId::NOBODY));
    world.settle(1000).unwrap();
    assert_eq!(world.removals[0].state, state("oak_planks"));
}

#[test]
fn what_an_adopted_build_bore_as_found_is_weighed_and_never_drops_it() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([0, -8, -3], [26, -1, 3]), StateId::AIR);
    world.generate(cuboid([0, -1, 0], [26, -1, 0]), state("oak_planks"));
    let (chests, snow) = (cuboid([10, 0, 0], [16, 2, 0]), cuboid([1, 0, 0], [9, 0, 0]));
    world.generate(chests, state("chest"));
    world.generate(snow, state("snow[layers=8]"));
    world.contents.extend(chests.cells().map(|pos| (pos, 100.0)));
    world.send(StructureEvent::Adopt { request: RequestId(1), bounds: cuboid([0, -1, 0], [26, 2, 0]) });
    world.settle(500).unwrap();
    look_on(&mut world, 10);
    world.dig(chests.max);
    look_on(&mut world, 10);
    assert!(world.removals.is_empty());
    let loads_kg = [[12, 0, 0], [3, -1, 0]].map(|at| match examine(&mut world, at) {
        Action::Damage(DamageAction::Examined { snow_kg, contents_kg, .. }) => (snow_kg, contents_kg),
        other => panic!("{other:?}"),
    });
    assert_eq!(loads_kg, [(0.0, 2000.0), (175.0, 0.0)]);
}

/// Whether a load drops an adopted floor, which has no margin, after a restart.
fn is_adopted_floor_dropped(break_adopted: bool, load: fn(&mut Sandbox)) -> bool {
    let mut config = Config::default();
    config.damage.live_loads.break_adopted = break_adopted;
    let mut world = flat_world(config);
    world.generate(cuboid([0, -8, -3], [26, -1, 3]), StateId::AIR);
    world.generate(cuboid([0, -1, 0], [26, -1, 0]), state("oak_planks"));
    world.generate(CHESTS, state("chest"));
    world.send(StructureEvent::Adopt { request: RequestId(1), bounds: cuboid([0, -1, 0], [26, 0, 0]) });
    world.settle(500).unwrap();
    assert!(world.restart(200));
    look_on(&mut world, 10);
    load(&mut world);
    look_on(&mut world, 10);
    !world.removals.is_empty()
}

#[test]
fn animals_snow_and_filled_chests_break_an_adopted_floor_only_if_the_setting_says_so() {
    let loads: [fn(&mut Sandbox); 3] = [
        |world| stand(world, &Vec::from_iter((0..10).map(|id| walker(id, [14.5, 0.0, 0.5], GOLEM))), 6),
        |world| world.contents.extend(CHESTS.cells().map(|pos| (pos, 100.0))),
        |world| set(world, cuboid([13, 0, 0], [24, 0, 0]), "snow[layers=8]"),
    ];
    for (index, load) in loads.into_iter().enumerate() {
        assert_eq!([false, true].map(|may| is_adopted_floor_dropped(may, load)), [false, true], "load {index}");
    }
}

#[test]
fn a_block_that_replaces_an_adopted_one_is_not_adopted() {
    let (mut world, pos) = (flat_world(Config::default()), Pos::new(0, -1, 0));
    world.send(StructureEvent::Adopt { request: RequestId(1), bounds: one(pos.into()) });
    world.settle(200).unwrap();
    assert!(world.level().world.is_adopted(pos));
    world.dig(pos);
    build(&mut world, &[(one(pos.into()), "stone")]);
    assert!(world.level().world.is_built(pos) && !world.level().world.is_adopted(pos));
}

#[test]
fn a_fire_goes_on_from_where_it_was_after_a_restart_or_an_unload() {
    let (log, temperature_k) = ([4, 0, 4], |world: &Sandbox| world.level().damage.temperature_k(Pos::new(4, 0, 4)));
    let burning = || {
        let mut world = world_with(Config::default(), &[(one(log), "oak_log")]);
        set(&mut world, one([5, 0, 4]), "fire");
        while damage(&world, log) < 0.3 {
            world.tick();
        }
        world
    };
    let ticks_left = |world: &mut Sandbox| {
        (0..1000)
            .find(|_| {
                world.tick();
                !world.removals.is_empty()
            })
            .unwrap()
    };
    let undisturbed: i32 = ticks_left(&mut burning());
    for interrupt in INTERRUPTIONS {
        let mut world = burning();
        let before_k = temperature_k(&world);
        interrupt(&mut world);
        run(&mut world, 3);
        assert!(before_k > 420.0 && (temperature_k(&world) - before_k).abs() < 25.0);
        assert!((ticks_left(&mut world) - undisturbed).abs() <= 30);
    }
}

#[test]
fn a_flame_that_went_out_unseen_heats_nothing() {
    let mut world = world_with(Config::default(), &[(one([4, 0, 4]), "oak_log")]);
    set(&mut world, one([5, 0, 4]), "fire");
    run(&mut world, 60);
    world.unload_chunk(ChunkPos { x: 0, z: 0 });
    world.generate(one([5, 0, 4]), StateId::AIR);
    run(&mut world, 1000);
    assert_eq!((damage(&world, [4, 0, 4]), world.removals.len()), (0.0, 0));
}

#[test]
fn with_hearths_on_lava_heats_a_wall_that_is_built_against_it() {
    let mut world = flat_world(with_hearths());
    world.generate(one([5, 0, 4]), state("lava"));
    build(&mut world, &[(one([4, 0, 4]), "bricks")]);
    look_on(&mut world, 40);
    assert!(world.level().world.weakening(Pos::new(4, 0, 4)) < 1.0);
}

#[test]
fn lava_whose_removal_was_lost_in_a_flood_heats_nothing() {
    let mut world = world_with(with_hearths(), &[(one([4, 0, 4]), "bricks")]);
    set(&mut world, one([5, 0, 4]), "lava");
    run(&mut world, 100);
    assert!(world.level().damage.warm_count() > 0);
    world.generate(one([5, 0, 4]), StateId::AIR);
    world.send(WorldEvent::ChangesLost {});
    run(&mut world, 12_000);
    assert_eq!(world.level().damage.warm_count(), 0);
}

#[test]
fn charring_ends_when_stone_takes_the_logs_place_or_a_safe_zone_is_drawn() {
    let rescues: [fn(&mut Sandbox); 2] = [
        |world| {
            world.dig(Pos::new(4, 0, 4));
            world.place(Pos::new(4, 0, 4), state("stone"));
        },
        |world| {
            let (name, bounds, kind) = ("home".into(), one([4, 0, 4]), ZoneKind::Never);
            let zone = Zone { name, bounds, kind, structures: true, cave_ins: true, storms: true };
            world.send(ControlEvent::SetZone { request: RequestId(1), zone });
        },
    ];
    for rescue in rescues {
        let mut world = world_with(with_hearths(), &[(one([4, 0, 4]), "oak_log")]);
        set(&mut world, one([5, 0, 4]), "fire");
        while damage(&world, [4, 0, 4]) == 0.0 {
            world.tick();
        }
        rescue(&mut world);
        world.tick();
        let before = damage(&world, [4, 0, 4]);
        run(&mut world, 600);
        assert_eq!((damage(&world, [4, 0, 4]), world.removals.len()), (before, 0));
    }
}

#[test]
fn an_anvil_that_the_game_drops_strikes_by_its_height() {
    let floor = Pos::new(4, 3, 4);
    let after_drop = |height: i32, leaving: Cause, is_on: bool| {
        let mut config = Config::default();
        config.falling.damage_blocks = is_on;
        let posts = [3, 5].map(|x| (cuboid([x, 0, 4], [x, 3, 4]), "stone"));
        let mut world = world_with(config, &[posts[0], posts[1], (one(floor.into()), "oak_planks")]);
        let from = floor.offset(0, 1 + height, 0);
        world.generate(one(from.into()), state("anvil"));
        world.set(from, StateId::AIR, leaving, ActorId::NOBODY);
        run(&mut world, 20);
        world.set(floor.above(), state("chipped_anvil"), Cause::Landing, ActorId::NOBODY);
        world.settle(1000).unwrap();
        let is_smashed = world.removals.iter().any(|removal| (removal.pos, removal.cause) == (floor, Cause::Impact));
        if is_smashed { 1.0 } else { damage(&world, floor) }
    };
    let [low, higher, high] = [1, 2, 40].map(|height| after_drop(height, Cause::Other, true));
    assert!(0.0 < low && low < higher && higher < 1.0 && high == 1.0, "{low} {higher} {high}");
    assert_eq!([after_drop(40, Cause::Break, true), after_drop(40, Cause::Other, false)], [0.0; 2]);
}
