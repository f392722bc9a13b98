//! From the summons to the end: steering, pausing, stopping and restarts.

use super::*;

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
    for (rating, x, heading_deg) in [(6, 0.0, 0.0), (1, 1e11, 0.0), (1, f64::NAN, 0.0), (1, 0.0, f64::INFINITY)] {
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
