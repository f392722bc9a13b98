//! An admin's switches do what they say.

use corbel_engine::config::Config;
use corbel_engine::control::{ControlEvent, Zone, ZoneKind};
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::protocol::{RequestId, ServerEvent};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::StormEvent;

use crate::support::{LEG, cuboid, flat_world, picture, state, table};

const REQUEST: RequestId = RequestId(1);

fn with_table() -> Sandbox {
    let mut world = flat_world(Config::default());
    introduce(&mut world);
    table(&mut world);
    world
}

fn introduce(world: &mut Sandbox) {
    world.send(ServerEvent::Actor { id: Sandbox::PLAYER, uuid: "1".into(), name: "digger".into(), creative: false });
}

/// How many blocks go when the leg is dug out.
fn falls(world: &mut Sandbox) -> usize {
    world.dig(LEG);
    world.settle(2000).unwrap();
    world.removals.len()
}

fn zone(kind: ZoneKind, bounds: Bounds) -> ControlEvent {
    let zone = Zone { name: format!("{kind:?}"), bounds, kind, structures: true, cave_ins: true, storms: true };
    ControlEvent::SetZone { request: REQUEST, zone }
}

fn summon(world: &mut Sandbox) {
    world.generate(cuboid([-40, 0, 8], [40, 3, 40]), state("oak_planks"));
    let (at, actor) = ([0.0, 4.0, 24.0], Sandbox::PLAYER);
    world.send(StormEvent::Summon { request: REQUEST, rating: 5, at, heading_deg: 90.0, lifetime_s: 10.0, actor });
}

#[test]
fn each_switch_holds_a_table_up_also_after_a_restart() {
    let (near, far) = (cuboid([-8, -8, -8], [8, 8, 8]), cuboid([30, 0, 30], [40, 9, 40]));
    let cases = [
        (ControlEvent::Ask { request: REQUEST }, true),
        (ControlEvent::Pause { request: REQUEST }, false),
        (ControlEvent::Stop { request: REQUEST }, false),
        (ControlEvent::Trial { request: REQUEST, is_on: true }, false),
        (ControlEvent::Bypass { request: REQUEST, actor: Sandbox::PLAYER, is_on: true }, false),
        (zone(ZoneKind::Never, near), false),
        (zone(ZoneKind::Never, far), true),
        (zone(ZoneKind::Only, near), true),
        (zone(ZoneKind::Only, far), false),
    ];
    for (event, does_fall) in cases {
        let mut world = with_table();
        world.send(event.clone());
        assert!(world.restart(100));
        introduce(&mut world);
        assert_eq!(falls(&mut world) > 0, does_fall, "{event:?}");
    }
}

#[test]
fn physics_comes_back_after_each_switch() {
    let mut world = with_table();
    for is_on in [true, false] {
        world.send(if is_on {
            ControlEvent::Stop { request: REQUEST }
        } else {
            ControlEvent::Resume { request: REQUEST }
        });
        world.send(ControlEvent::Trial { request: REQUEST, is_on });
        world.send(ControlEvent::Bypass { request: REQUEST, actor: Sandbox::PLAYER, is_on });
        world.send(zone(ZoneKind::Never, cuboid([-8, -8, -8], [8, 8, 8])));
        world.tick();
    }
    world.send(ControlEvent::RemoveZone { request: REQUEST, name: "Never".into() });
    assert!(falls(&mut world) >= 29);
}

#[test]
fn a_trial_reports_what_would_have_fallen_and_changes_nothing() {
    let mut world = with_table();
    world.send(ControlEvent::Trial { request: REQUEST, is_on: true });
    world.dig(LEG);
    let before = picture(&world);
    world.settle(2000).unwrap();
    let [incident] = world.level().history.incidents() else { panic!("one dig is one incident") };
    assert_eq!((incident.is_trial, incident.block_count, incident.journal_count), (true, 29, 0));

    world.send(ControlEvent::Trial { request: REQUEST, is_on: false });
    assert!(world.restart(100));
    world.settle(2000).unwrap();
    assert_eq!(picture(&world), before);
}

#[test]
fn after_stop_no_block_is_torn_out_or_starts_to_fall() {
    let mut world = with_table();
    summon(&mut world);
    while world.removals.len() < 500 {
        world.tick();
    }
    world.dig(LEG);
    world.tick();
    world.send(ControlEvent::Stop { request: REQUEST });
    let count = world.removals.len();
    world.settle(2000).unwrap();
    world.send(ControlEvent::Resume { request: REQUEST });
    world.settle(2000).unwrap();
    assert_eq!((world.removals.len(), world.kept_count()), (count, 0));
}

#[test]
fn a_storm_changes_nothing_in_a_zone() {
    let mut world = with_table();
    let spared = cuboid([0, -8, 10], [47, 60, 30]);
    world.send(zone(ZoneKind::Never, spared));
    summon(&mut world);
    world.settle(4000).unwrap();
    assert!(world.removals.len() > 500);
    let changed: Vec<Pos> =
        world.removals.iter().map(|removal| removal.pos).chain(world.landings.iter().copied()).collect();
    assert!(!changed.iter().any(|&pos| spared.contains(pos)));
}
