//! Tornadoes in a live world.

use std::collections::BTreeSet;

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::config::storms::Tornado;
use corbel_engine::config::{Config, DimensionSwitches};
use corbel_engine::control::{ControlEvent, Zone, ZoneKind};
use corbel_engine::custody::Disposal;
use corbel_engine::flight::FlightAction;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::protocol::{Action, Particle, RequestId, ShowAction, Sound, WorldAction};
use corbel_engine::sandbox::{Removal, Sandbox};
use corbel_engine::storms::{EntityKind, StormAction, StormEvent};
use corbel_engine::structures::StructureEvent;
use corbel_engine::world::Marks;

use crate::flight::{hurt_at, lay, most_drawn, play};
use crate::support::{cuboid, empty_world, flat_world, state};

const REQUEST: RequestId = RequestId(1);

/// Short storms that set off at once and go straight, with whatever else is changed.
fn brisk(change: impl FnOnce(&mut Tornado)) -> Config {
    let mut config = Config::default();
    (config.tornado.warning_seconds, config.tornado.lifetime_seconds, config.tornado.wander) = (0.0, 24.0, 0.0);
    change(&mut config.tornado);
    config
}

/// It heads east, so its strongest wind passes a core's radius to the south, and is mature from x = -15 to 17.
fn summon(world: &mut Sandbox, rating: u8) {
    let (at, actor) = ([-20.0, 0.0, 0.0], ActorId::NOBODY);
    world.send(StormEvent::Summon { request: REQUEST, rating, at, heading_deg: 90.0, lifetime_s: 0.0, actor });
}

/// Five blocks square and four high with its flat roof. Returns its inside.
fn hut(world: &mut Sandbox, [x, z]: [i32; 2], block: &str) -> Bounds {
    let inside = cuboid([x - 1, 0, z - 1], [x + 1, 2, z + 1]);
    world.generate(cuboid([x - 2, 0, z - 2], [x + 2, 3, z + 2]), state(block));
    world.generate(inside, state("air"));
    inside
}

fn meadow(config: Config) -> Sandbox {
    let mut world = flat_world(config);
    world.generate(cuboid([-48, -4, -48], [47, -1, 47]), state("dirt"));
    world
}

/// An EF5 over a meadow with a plank hut in its way.
fn ravage(change: impl FnOnce(&mut Tornado)) -> (Sandbox, Vec<Action>) {
    let mut world = meadow(brisk(change));
    hut(&mut world, [0, 12], "oak_planks");
    summon(&mut world, 5);
    let actions = play(&mut world, 1500);
    (world, actions)
}

fn lost<'a>(world: &'a Sandbox, block: &str) -> Vec<&'a Removal> {
    let block = state(block);
    world.removals.iter().filter(|gone| gone.state == block).collect()
}

/// The most blocks torn out in one of the next ticks.
fn busiest_tick(world: &mut Sandbox, ticks: u32) -> usize {
    let torn = |_| {
        let before = world.removals.len();
        world.tick();
        world.removals[before..].iter().filter(|gone| gone.cause == Cause::Storm).count()
    };
    (0..ticks).map(torn).max().unwrap()
}

#[test]
fn a_tornado_peels_from_the_top_and_puts_nothing_back() {
    let (world, actions) = ravage(|_| {});
    let planks = lost(&world, "oak_planks");
    assert!(planks.len() > 60, "only {} planks went", planks.len());
    assert_eq!(planks[0].pos.y, 3);
    assert!([Disposal::Keep, Disposal::Vanish].iter().all(|&way| planks.iter().any(|gone| gone.disposal == way)));
    assert!(world.landings.len() <= world.removals.iter().filter(|gone| gone.cause != Cause::Storm).count());
    assert!((100..=600).contains(&most_drawn(&actions)));
}

#[test]
fn each_budget_bounds_the_blocks_of_a_tick() {
    type Change = fn(&mut Tornado);
    let cases: [(Change, u32, usize); 5] = [
        (|_| {}, 1, 96),
        (|t| t.blocks_per_tick = 20, 1, 20),
        (|t| t.visits_per_tick = 7, 1, 7),
        (|t| (t.blocks_per_tick, t.server_blocks_per_tick) = (20, 50), 3, 50),
        (|t| (t.blocks_per_tick, t.max_storms) = (10, 2), 5, 20),
    ];
    for (change, storm_count, expected) in cases {
        let mut world = meadow(brisk(|tornado| {
            (tornado.scour_depth, tornado.debris_damage) = (4, false);
            change(tornado);
        }));
        (0..storm_count).for_each(|_| summon(&mut world, 5));
        assert_eq!(busiest_tick(&mut world, 140), expected);
    }
}

#[test]
fn the_ground_is_scoured_only_to_the_set_depth() {
    for depth in [0, 1, 3] {
        let (world, _) = ravage(|tornado| tornado.scour_depth = depth);
        assert_eq!(world.removals.iter().map(|gone| gone.pos.y).min(), Some(-i32::from(depth)));
    }
    // Ground that no tag names, as a mod's may be.
    let mut world = flat_world(brisk(|tornado| tornado.travel_speed = 0.0));
    world.generate(cuboid([-48, -16, -48], [47, -1, 47]), state("white_wool"));
    summon(&mut world, 3);
    play(&mut world, 1500);
    assert_eq!(world.removals.iter().map(|gone| gone.pos.y).min(), Some(-2));
}

#[test]
fn what_hung_from_scoured_ground_falls() {
    let mut world = meadow(brisk(|_| {}));
    // A ledge of stone, which an EF2 cannot take, held over a pit by one block of soil.
    world.generate(cuboid([-2, -12, 4], [4, -1, 12]), state("air"));
    world.generate(cuboid([-3, -1, 4], [-3, -1, 12]), state("air"));
    world.generate(cuboid([-3, -1, 8], [-3, -1, 8]), state("dirt"));
    world.generate(cuboid([-2, 0, 8], [0, 0, 8]), state("stone"));
    summon(&mut world, 2);
    play(&mut world, 1500);
    assert_eq!(lost(&world, "stone").len(), 3);
}

#[test]
fn with_breaking_off_a_storm_blows_and_changes_no_block() {
    let mut world = meadow(brisk(|tornado| tornado.break_blocks = false));
    hut(&mut world, [0, 12], "glass");
    lay(&mut world, cuboid([6, 0, 12], [6, 29, 12]).cells(), "stone");
    summon(&mut world, 5);
    let actions = play(&mut world, 1500);
    assert!(world.removals.is_empty() && world.landings.is_empty());
    assert!(actions.iter().any(|action| matches!(action, Action::Storm(StormAction::WantEntities { .. }))));
}

#[test]
fn the_levers_change_what_goes_and_what_it_leaves() {
    let (gentle, _) = ravage(|tornado| tornado.resistance_scale = 0.1);
    assert!(lost(&gentle, "oak_planks").is_empty() && !gentle.removals.is_empty());
    for drop_items in [false, true] {
        let (world, _) = ravage(|tornado| tornado.drop_items = drop_items);
        let books = world.level().custody.books();
        assert_eq!(if drop_items { books.destroyed } else { books.dropped }, 0);
    }
    let (bare, _) = ravage(|tornado| tornado.max_debris = 0);
    assert!(bare.removals.iter().all(|gone| gone.cause != Cause::Storm || gone.disposal == Disposal::Vanish));
    let (narrow, _) = ravage(|tornado| tornado.size_scale = 0.25);
    assert!(
        narrow.removals.iter().all(|gone| gone.pos.z.abs() < 15) && bare.removals.iter().any(|gone| gone.pos.z > 30)
    );
}

#[test]
fn a_stop_ends_the_tearing_at_once_and_the_debris_flies_on() {
    let mut world = meadow(brisk(|tornado| tornado.scour_depth = 4));
    summon(&mut world, 5);
    assert!(busiest_tick(&mut world, 120) > 0);
    let removed = world.removals.len();
    world.send(StormEvent::Stop { request: REQUEST, storm: 0 });
    assert!(world.tick().contains(&StormAction::Obeyed { request: REQUEST, count: 1 }.into()));
    assert!(world.level().storms.debris_count() > 100);
    play(&mut world, 500);
    assert_eq!(world.removals.len(), removed);
}

#[test]
fn a_paused_storm_holds_still_and_takes_nothing_until_it_is_resumed() {
    let mut world = meadow(brisk(|_| {}));
    summon(&mut world, 5);
    assert!(busiest_tick(&mut world, 120) > 0);
    let before = world.level().storms.reports();
    world.send(ControlEvent::Pause { request: REQUEST });
    assert_eq!(busiest_tick(&mut world, 60), 0);
    assert_eq!(world.level().storms.reports(), before);
    world.send(ControlEvent::Resume { request: REQUEST });
    assert!(busiest_tick(&mut world, 20) > 0);
}

#[test]
fn a_storm_that_leaves_the_loaded_area_asks_for_nothing_beyond_it() {
    let mut world = meadow(brisk(|tornado| tornado.travel_speed = 15.0));
    summon(&mut world, 4);
    let loaded = cuboid([-48, -64, -48], [47, 319, 47]);
    for action in play(&mut world, 1500) {
        assert!(!matches!(action, Action::World(WorldAction::WantSection { at }) if !loaded.contains(at.cell(0))));
    }
    assert_eq!(world.removals.iter().map(|gone| gone.pos.x).max(), Some(47));
}

#[test]
fn a_claim_loses_nothing_and_keeps_no_trace() {
    let mut world = meadow(brisk(|_| {}));
    hut(&mut world, [0, 12], "oak_planks");
    let claim = cuboid([-6, -64, 6], [200, 319, 200]);
    world.claims.push(claim);
    summon(&mut world, 5);
    play(&mut world, 1500);
    assert!(world.removals.len() > 1000 && !world.removals.iter().any(|gone| claim.contains(gone.pos)));
    assert!(!world.landings.iter().any(|&pos| claim.contains(pos)));
    assert!(cuboid([-6, -2, 6], [20, 4, 30]).cells().all(|pos| world.level().world.marks(pos) == Marks::NONE));
}

#[test]
fn an_ef3_unroofs_a_plank_hut_and_leaves_one_of_stone() {
    let mut world = meadow(brisk(|_| {}));
    hut(&mut world, [-4, 9], "oak_planks");
    hut(&mut world, [6, 9], "stone_bricks");
    summon(&mut world, 3);
    play(&mut world, 1500);
    let planks = lost(&world, "oak_planks");
    assert!(planks.len() >= 20);
    for (index, gone) in planks.iter().enumerate() {
        assert!(
            planks[..index].iter().any(|earlier| earlier.pos == gone.pos.above()) || gone.pos.y == 3,
            "{} went early",
            gone.pos
        );
    }
    assert!(lost(&world, "stone_bricks").is_empty());
    assert!(world.removals.iter().all(|gone| gone.pos.y >= -1));
}

#[test]
fn an_ef3_blows_a_slender_tower_over_and_not_a_broad_one() {
    for (half_width, wind_loads, falls) in [(0, true, true), (0, false, false), (2, true, false)] {
        let mut world = flat_world(brisk(|tornado| tornado.wind_loads = wind_loads));
        let tower = cuboid([-half_width, 0, 10 - half_width], [half_width, 29, 10 + half_width]);
        let is_wall = |pos: &Pos| pos.x.abs().max((pos.z - 10).abs()) == half_width;
        lay(&mut world, tower.cells().filter(is_wall), "stone");
        assert!(world.removals.is_empty());
        summon(&mut world, 3);
        play(&mut world, 1500);
        assert!(world.removals.iter().all(|gone| gone.cause != Cause::Storm));
        assert_eq!(world.removals.len() >= 15, falls, "{} fell of a tower {half_width} out", world.removals.len());
        assert_eq!(world.removals.is_empty(), !falls);
    }
}

#[test]
fn a_mast_that_the_wind_would_snap_stands_if_it_is_braced_or_reinforced() {
    for (is_braced, steps, falls) in [(false, 0, true), (true, 0, false), (false, 4, false)] {
        let mut world = flat_world(brisk(|_| {}));
        let mast = cuboid([0, 0, 10], [0, 23, 10]);
        let is_buttress = |pos: &Pos| is_braced && pos.x.abs() + (pos.z - 10).abs() == 1;
        lay(&mut world, mast.cells().chain(cuboid([-1, 0, 9], [1, 13, 11]).cells().filter(is_buttress)), "stone");
        for pos in mast.cells().flat_map(|pos| std::iter::repeat_n(pos, steps)) {
            world.send(StructureEvent::Reinforce { request: REQUEST, pos });
            world.tick();
        }
        summon(&mut world, 3);
        play(&mut world, 1500);
        assert_eq!(!world.removals.is_empty(), falls, "braced: {is_braced}, reinforced {steps} times");
    }
}

#[test]
fn a_zone_without_storms_keeps_out_the_winds_push_and_its_debris() {
    let mut world = meadow(brisk(|tornado| tornado.scour_depth = 4));
    let (wall, bounds) = (cuboid([4, 0, 6], [4, 5, 20]), cuboid([-4, -64, 4], [8, 319, 22]));
    world.generate(wall, state("oak_planks"));
    lay(&mut world, cuboid([0, 0, 10], [0, 29, 10]).cells(), "stone");
    let zone = Zone {
        name: "shelter".into(),
        bounds,
        kind: ZoneKind::Never,
        structures: false,
        cave_ins: false,
        storms: true,
    };
    world.send(ControlEvent::SetZone { request: REQUEST, zone });
    let (lifted, actions) = buffet(
        &mut world,
        &[(EntityKind::Animal, Pos::new(-2, 0, 14), 0.6), (EntityKind::Animal, Pos::new(-2, 0, -14), 0.6)],
    );
    assert!(lifted.contains(&1) && !is_pushed(&actions, 0));
    play(&mut world, 1500);
    assert!(!world.removals.is_empty() && !world.removals.iter().any(|gone| bounds.contains(gone.pos)));
    assert!(wall.cells().all(|pos| world.level().world.marks(pos).damage == 0.0));
}

#[test]
fn debris_breaks_the_windows_that_the_wind_cannot_reach() {
    let pane = "glass_pane[north=true,south=true]";
    for (window, debris_damage) in [("glass", true), (pane, true), (pane, false)] {
        let mut world = meadow(brisk(|tornado| (tornado.debris_damage, tornado.scour_depth) = (debris_damage, 4)));
        world.generate(cuboid([0, 0, 4], [0, 7, 24]), state(window));
        world.generate(cuboid([0, 8, 4], [0, 8, 24]), state("obsidian"));
        summon(&mut world, 4);
        play(&mut world, 1500);
        assert_eq!(lost(&world, window).is_empty(), !debris_damage, "{window}");
    }
}

/// Runs an EF5 past entities that stand still, and returns the ids of those that it would lift, and all its actions.
fn buffet(world: &mut Sandbox, entities: &[(EntityKind, Pos, f32)]) -> (BTreeSet<i32>, Vec<Action>) {
    summon(world, 5);
    let mut actions = Vec::new();
    for _ in 0..300 {
        actions.extend_from_slice(world.tick());
        for (id, &(kind, feet, width_m)) in (0..).zip(entities) {
            let [x, y, z] = feet.centre();
            world.send(StormEvent::Entity {
                id,
                kind,
                at: [x, y - 0.5, z],
                velocity_m_s: [0.0; 3],
                height_m: 1.8,
                width_m,
            });
        }
    }
    let lifted = |action: &Action| match *action {
        // Gravity takes 1.6 m/s in a tick.
        Action::Storm(StormAction::Push { id, change_m_s }) if change_m_s[1] > 1.6 => Some(id),
        _ => None,
    };
    (actions.iter().filter_map(lifted).collect(), actions)
}

fn is_pushed(actions: &[Action], entity: i32) -> bool {
    actions.iter().any(|action| matches!(*action, Action::Storm(StormAction::Push { id, .. }) if id == entity))
}

#[test]
fn a_player_is_lifted_and_struck_in_the_open_and_safe_in_a_cellar() {
    let mut world = meadow(brisk(|_| {}));
    let cellar = cuboid([-1, -8, 11], [1, -6, 13]);
    world.generate(cellar, state("air"));
    let shed = hut(&mut world, [6, 12], "obsidian");
    world.generate(cuboid([4, 0, 12], [4, 1, 12]), state("oak_door"));
    let mut people = vec![(EntityKind::Player, cellar.min, 0.6), (EntityKind::Player, shed.min.offset(0, 0, 1), 0.6)];
    people.extend((0..12).map(|i| (EntityKind::Player, Pos::new(-12 + 2 * i, i % 3, -13), 0.6)));
    let (lifted, actions) = buffet(&mut world, &people);
    assert_eq!(lifted, (2..14).collect());
    assert!(!is_pushed(&actions, 0) && !is_pushed(&actions, 1));
    assert!(people[..2].iter().all(|&(_, feet, _)| hurt_at(&actions, feet) == 0.0));
    assert!(people[2..].iter().any(|&(_, feet, _)| hurt_at(&actions, feet) > 0.0));
    let is_inside = |at: [f64; 3]| [cellar, shed].iter().any(|room| room.contains(at.map(|c| c.floor() as i32).into()));
    assert!(
        !actions
            .iter()
            .any(|action| matches!(action, Action::Flight(FlightAction::Move { pose, .. }) if is_inside(pose.at)))
    );
}

#[test]
fn each_kind_of_entity_has_its_switch_and_the_heavy_stay_down() {
    use EntityKind::*;
    let kinds = [Player, Animal, Villager, Monster, Item, Other];
    let mut entities = kinds.map(|kind| (kind, Pos::new(0, 0, 14), 0.6)).to_vec();
    entities.push((Monster, Pos::new(0, 0, 20), 1.4));
    entities.push((Monster, Pos::new(0, 0, 20), 0.6));
    for (off, exempt) in kinds.into_iter().enumerate() {
        let mut world = flat_world(brisk(|tornado| {
            let e = &mut tornado.entities;
            let switches =
                [&mut e.players, &mut e.animals, &mut e.villagers, &mut e.monsters, &mut e.items, &mut e.others];
            switches.into_iter().enumerate().for_each(|(index, switch)| *switch = index != off);
            tornado.break_blocks = false;
        }));
        let (lifted, actions) = buffet(&mut world, &entities);
        assert!((0..6).all(|id| lifted.contains(&id) == (id != off as i32)) && !is_pushed(&actions, off as i32));
        assert!(!lifted.contains(&6) && lifted.contains(&7) == (exempt != Monster));
    }
}

fn report_player(world: &mut Sandbox, actor: u32, at: [f64; 3], biome: &str, is_thundering: bool) {
    world.send(StormEvent::Player { actor: ActorId(actor), at, biome: biome.into(), is_thundering });
}

/// The rating, place and heading of each storm that forms in so many reports of one player at the origin.
fn brew(config: Config, reports: u32, biome: &str, is_thundering: bool) -> Vec<(u8, [f64; 3], f64)> {
    let mut world = empty_world(config);
    let mut storms = Vec::new();
    for _ in 0..reports {
        world.send(StormEvent::Stop { request: REQUEST, storm: 0 });
        report_player(&mut world, 1, [0.0; 3], biome, is_thundering);
        world.tick();
        storms.extend(world.level().storms.reports().iter().map(|storm| (storm.rating, storm.at, storm.heading_deg)));
    }
    storms
}

fn stormy(change: impl FnOnce(&mut Tornado)) -> Config {
    brisk(|tornado| {
        (tornado.natural.enabled, tornado.natural.mean_minutes) = (true, 1.0 / 30.0);
        change(tornado);
    })
}

#[test]
fn natural_storms_keep_under_their_cap_and_aim_at_nobody() {
    let storms = brew(stormy(|tornado| tornado.natural.max_rating = 2), 2200, "minecraft:plains", true);
    assert!((1000..1200).contains(&storms.len()), "{} formed", storms.len());
    let share = |count: usize| count as f64 / storms.len() as f64;
    assert_eq!(storms.iter().map(|storm| storm.0).max(), Some(2));
    assert!((0.76..0.86).contains(&share(storms.iter().filter(|storm| storm.0 < 2).count())));
    assert!(storms.iter().all(|(_, at, _)| at[0] * at[0] + at[2] * at[2] >= 95.0 * 95.0));
    let is_aimed = |(_, at, heading): &&(u8, [f64; 3], f64)| {
        (corbel_engine::storms::bearing_deg([-at[0], -at[2]]) - heading + 45.0).rem_euclid(360.0) < 90.0
    };
    assert!((0.2..0.3).contains(&share(storms.iter().filter(is_aimed).count())));
    let uncapped = brew(stormy(|tornado| tornado.natural.max_rating = 5), 2200, "minecraft:plains", true);
    assert!((1..25).contains(&uncapped.iter().filter(|storm| storm.0 >= 4).count()));
}

#[test]
fn natural_storms_need_their_switch_a_thunderstorm_and_a_fit_biome() {
    assert!(brew(stormy(|tornado| tornado.natural.enabled = false), 200, "minecraft:plains", true).is_empty());
    assert!(brew(stormy(|_| {}), 200, "minecraft:plains", false).is_empty());
    assert!(brew(stormy(|_| {}), 200, "minecraft:mushroom_fields", true).is_empty());
    assert!((8..35).contains(&brew(stormy(|_| {}), 200, "mod:steppe", true).len()));
    assert!(brew(stormy(|tornado| tornado.natural.other_biomes = 0.0), 200, "mod:steppe", true).is_empty());
    assert!(
        brew(stormy(|tornado| _ = tornado.natural.biomes.insert("mod:steppe".into(), 2.0)), 200, "mod:steppe", true)
            .len()
            > 190
    );
    let mut config = stormy(|_| {});
    config
        .dimensions
        .insert("minecraft:overworld".into(), DimensionSwitches { tornado: Some(false), ..Default::default() });
    assert!(brew(config, 200, "minecraft:plains", true).is_empty());
}

#[test]
fn players_in_the_path_are_warned_before_any_block_goes() {
    let mut world = meadow(brisk(|tornado| (tornado.warning_seconds, tornado.lifetime_seconds) = (4.0, 60.0)));
    for (actor, at) in [
        (1, [-20.0, 0.0, 10.0]),
        (2, [78.0, 0.0, 0.0]),
        (3, [-200.0, 0.0, 0.0]),
        (4, [0.0, 0.0, 150.0]),
        (5, [900.0, 0.0, 0.0]),
    ] {
        report_player(&mut world, actor, at, "minecraft:plains", false);
    }
    summon(&mut world, 5);
    let warning = |action: &Action| match *action {
        Action::Storm(StormAction::Warn { actor, bearing_deg, distance_m, arrival_s, .. }) => {
            Some((actor.0, [bearing_deg, distance_m, arrival_s].map(|figure| figure.round() as i32)))
        }
        _ => None,
    };
    // 42 blocks to go: 4 s of warning, 12 blocks in 12 s of growth, and 30 at full speed.
    assert_eq!(world.tick().iter().filter_map(warning).collect::<Vec<_>>(), [(1, [0, 10, 4]), (2, [270, 98, 26])]);
    assert_eq!(busiest_tick(&mut world, 79), 0);
    assert!(busiest_tick(&mut world, 60) > 0);
}

#[test]
fn a_storm_wanders_follows_the_ground_and_can_be_steered() {
    let mut world = flat_world(brisk(|tornado| {
        (tornado.wander, tornado.break_blocks, tornado.lifetime_seconds) = (8.0, false, 60.0)
    }));
    world.generate(cuboid([0, 0, -48], [47, 11, 47]), state("stone"));
    summon(&mut world, 1);
    let mut fly = |ticks, event: Option<StormEvent>| {
        event.into_iter().for_each(|event| world.send(event));
        (0..ticks).map(|_| (world.tick().len(), world.level().storms.reports()[0].at).1).collect::<Vec<_>>()
    };
    let path = fly(500, None);
    let strayed = path.iter().map(|at| at[2].abs()).fold(0.0, f64::max);
    assert!((1.0..=8.0).contains(&strayed), "{strayed}");
    assert!(path[100][1] == 0.0 && path[499][1] == 12.0 && (path[499][0] - 31.0).abs() < 0.5, "{:?}", path[499]);
    let turned = fly(200, Some(StormEvent::Steer { request: REQUEST, storm: 1, heading_deg: 180.0 }));
    assert!((turned[199][2] - path[499][2] - 30.0).abs() < 0.01);
}

#[test]
fn a_storm_goes_on_after_a_restart_and_digs_no_deeper_for_it() {
    let mut world = meadow(brisk(|_| {}));
    summon(&mut world, 5);
    busiest_tick(&mut world, 150);
    let before = world.level().storms.reports().remove(0);
    assert!(world.restart(10));
    world.tick();
    let after = world.level().storms.reports().remove(0);
    assert_eq!((after.storm, after.rating, after.torn_count), (before.storm, 5, before.torn_count));
    assert!((after.at[0] - before.at[0] - 0.15).abs() < 1e-9 && after.remaining_s < before.remaining_s);
    play(&mut world, 1500);
    assert!(world.removals.len() as u64 > before.torn_count && world.removals.iter().all(|gone| gone.pos.y == -1));
}

#[test]
fn a_summons_that_makes_no_sense_is_refused() {
    let mut world = empty_world(Config::default());
    for (rating, x, heading_deg) in [(6, 0.0, 0.0), (1, 1e11, 0.0), (1, 0.0, f64::INFINITY)] {
        world.send(StormEvent::Summon {
            request: REQUEST,
            rating,
            at: [x; 3],
            heading_deg,
            lifetime_s: 0.0,
            actor: ActorId::NOBODY,
        });
        let answers = Vec::from_iter(world.tick().iter().filter(|action| matches!(action, Action::Storm(_))));
        assert_eq!(answers, [&StormAction::Summoned { request: REQUEST, storm: 0 }.into()]);
    }
}

#[test]
fn the_funnel_flares_takes_the_colour_of_its_debris_and_keeps_to_its_packets() {
    for (storm_count, funnel_packets, expected) in [(1, 24, 24), (1, 8, 8), (4, 24, 36), (1, 0, 0)] {
        let mut world = meadow(brisk(|tornado| (tornado.funnel_packets, tornado.travel_speed) = (funnel_packets, 0.0)));
        (0..storm_count).for_each(|_| summon(&mut world, 4));
        let (mut smoke, mut colours, mut roars) = (Vec::new(), BTreeSet::new(), 0);
        for tick in 0..200 {
            let mut packets = 0;
            for action in world.tick() {
                match *action {
                    Action::Show(ShowAction::Particles { kind, state, at, far, .. }) => {
                        assert!(far);
                        packets += 1;
                        colours.extend((kind == Particle::Dust).then_some(state));
                        smoke.extend((kind == Particle::Smoke && tick >= 100).then_some(at));
                    }
                    Action::Show(ShowAction::Play { sound: Sound::Roar, .. }) => roars += 1,
                    _ => {}
                }
            }
            assert_eq!(packets, expected);
        }
        if expected > 0 {
            let width = |band: i32| {
                let xs = smoke.iter().filter(|at| (at[1] / 8.0) as i32 == band).map(|at| at[0]);
                xs.clone().fold(f64::MIN, f64::max) - xs.fold(f64::MAX, f64::min)
            };
            assert!((0..9).all(|band| width(band) > 3.0) && width(8) > 3.0 * width(0));
            assert!(roars >= 3 && colours == BTreeSet::from([state("dirt")]));
        }
    }
}
