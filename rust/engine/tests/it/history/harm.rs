//! An undo refills a blast's crater, and mends what an incident did to the blocks that it left standing.

use corbel_engine::blame::ActorId;
use corbel_engine::control::{Zone, ZoneKind};
use corbel_engine::damage::{DamageEvent, Missile};
use corbel_engine::grid::Bounds;

use super::*;

const CENTRE: Pos = Pos::new(0, 0, 1);

fn wall() -> Bounds {
    cuboid([-6, 0, 0], [6, 5, 0])
}

fn walled(config: Config) -> Sandbox {
    let mut world = flat_world(config);
    build(&mut world, &[(wall(), "oak_planks")]);
    world
}

fn tnt(world: &mut Sandbox, centre: Pos) {
    world.explode(centre, 4.0, Bounds::between(centre, centre).grown(1).cells(), ActorId::NOBODY);
}

fn damages(world: &Sandbox) -> Vec<f64> {
    wall().cells().map(|pos| world.level().world.marks(pos).damage).collect()
}

#[test]
fn one_undo_puts_back_a_whole_salvo_with_its_craters_and_its_cracks() {
    for is_restarted in [false, true] {
        let mut world = walled(Config::default());
        let before = picture(&world);
        for centre in [CENTRE, CENTRE.offset(3, 0, 0)] {
            tnt(&mut world, centre);
            (0..30).for_each(|_| _ = world.tick());
        }
        world.settle(2000).unwrap();
        assert!(world.state(CENTRE.below()) != state("stone") && !world.removals.is_empty());
        assert!(damages(&world).iter().any(|&damage| damage > 0.0));
        assert_eq!(world.level().history.incidents().len(), 1);

        assert!(!is_restarted || world.restart(100));
        assert_eq!(undo(&mut world, 1).2, []);
        assert_eq!((picture(&world), world.items.len()), (before, 0));
        assert!(damages(&world).iter().all(|&damage| damage == 0.0));
        assert!(wall().cells().all(|pos| world.level().world.is_built(pos)));
        assert!(!world.level().world.is_built(CENTRE.below()));
    }
}

#[test]
fn an_undo_leaves_the_damage_that_other_incidents_did() {
    let mut world = walled(Config::default());
    let states = [3, 4].map(|z| {
        tnt(&mut world, Pos::new(0, 0, z));
        (0..200).for_each(|_| _ = world.tick());
        damages(&world)
    });
    assert!(states[0].iter().any(|&damage| damage > 0.0) && states[0] != states[1]);
    undo(&mut world, 2);
    assert_eq!(damages(&world), states[0]);
}

#[test]
fn a_crater_is_not_refilled_with_what_was_carried_off() {
    let mut world = walled(Config::default());
    tnt(&mut world, CENTRE);
    world.settle(2000).unwrap();
    world.items.drain(..4);
    let had = stock(&world);
    let (_, _, left) = undo(&mut world, 1);
    assert_eq!(stock(&world), had);
    let left: Vec<_> = left.iter().map(|leftover| (&*leftover.block, leftover.why, leftover.count)).collect();
    assert_eq!(left, [("minecraft:stone", Unrestored::Taken, 4)]);
}

#[test]
fn built_blocks_stay_out_of_a_crater_only_where_the_blast_model_will_decide_them() {
    let (request, bounds) = (RequestId(1), wall());
    let zone = Zone { name: "a".into(), bounds, kind: ZoneKind::Never, structures: true, cave_ins: true, storms: true };
    let blasts_off = br#"{"damage": {"blasts": {"enabled": false}}}"#.to_vec();
    let cases: [(Event, bool); 5] = [
        (ControlEvent::Ask { request }.into(), true),
        (ControlEvent::Pause { request }.into(), false),
        (ControlEvent::Trial { request, is_on: true }.into(), false),
        (ControlEvent::SetZone { request, zone }.into(), false),
        (ServerEvent::Configure { request, file: blasts_off }.into(), false),
    ];
    for (event, is_sheltered) in cases {
        let mut world = walled(Config::default());
        let (planks, charge) = (Pos::new(0, 0, 0), Pos::new(1, 0, 1));
        build(&mut world, &[(Bounds::between(charge, charge), "tnt")]);
        world.send(event.clone());
        world.settle(2000).unwrap();
        tnt(&mut world, CENTRE);
        let stands = [planks, charge, CENTRE.below()].map(|pos| world.state(pos) != StateId::AIR);
        assert_eq!(stands, [is_sheltered, false, false], "{event:?}");
    }
}

#[test]
fn an_undo_turns_cobblestone_back_into_the_stone_that_it_was() {
    let mut world = flat_world(Config::default());
    let pos = Pos::new(0, 0, 0);
    build(&mut world, &[(Bounds::between(pos, pos), "stone")]);
    assert!((0..2000).any(|_| {
        world.send(DamageEvent::Shot { pos, missile: Missile::Trident, speed_m_s: 100.0, actor: Sandbox::PLAYER });
        (0..20).for_each(|_| _ = world.tick());
        world.state(pos) == state("cobblestone")
    }));
    world.settle(2000).unwrap();
    assert_eq!(undo(&mut world, 1).2, []);
    assert!(world.state(pos) == state("stone") && world.level().world.is_built(pos));
}
