//! Natural storms, and what players are told and shown of any.

use super::*;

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
