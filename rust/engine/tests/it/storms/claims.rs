//! Claims and zones, which a storm passes over.

use std::collections::VecDeque;

use corbel_engine::Engine;
use corbel_engine::custody::CustodyAction;
use corbel_engine::protocol::{Batch, Event};

use super::*;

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

/// A busy server, whose answers reach the engine two ticks late.
struct Slow(InMemory, VecDeque<Batch<Event>>);

impl Machine for Slow {
    fn engine(&self) -> &Engine {
        self.0.engine()
    }

    fn tick(&mut self, events: Batch<Event>) -> Batch<Action> {
        self.1.push_back(events);
        self.0.tick(self.1.pop_front().unwrap())
    }
}

/// An EF3 over a post with claimed planks on it, and an arm of stone that only the planks hold. Nothing may go, and no
/// mark may be left. True if the arm was to fall, and so was pinned.
fn refuse_late(cause: Cause, ground: &str, is_arm_claimed: bool) -> bool {
    let config = brisk(|tornado| (tornado.wind_loads, tornado.debris_damage) = (false, false));
    let materials = empty_world(config.clone()).materials().clone();
    let machine = Slow(InMemory::new(materials.clone(), config), vec![Vec::new(); 2].into());
    let mut world = Sandbox::on(machine, materials, Dimension::default());
    world.generate(cuboid([-48, -64, -48], [47, -1, 47]), state(ground));
    let (planks, arm) = (cuboid([0, 4, 10], [1, 4, 10]), cuboid([2, 4, 10], [3, 4, 10]));
    for (bounds, block) in [(cuboid([0, 0, 10], [0, 3, 10]), "stone"), (planks, "oak_planks"), (arm, "stone")] {
        bounds.cells().for_each(|pos| world.set(pos, state(block), cause, Sandbox::PLAYER));
    }
    world.claims.extend([planks].into_iter().chain(is_arm_claimed.then_some(arm)));
    (0..20).for_each(|_| _ = world.tick());
    summon(&mut world, 3);
    let mut asked = Vec::new();
    for _ in 0..520 {
        asked.extend(world.tick().iter().filter_map(|action| match *action {
            Action::Custody(CustodyAction::Remove { pos, .. }) => Some(pos),
            _ => None,
        }));
    }
    assert!(asked.contains(&planks.max) && world.removals.is_empty());
    assert!(cuboid([0, 0, 10], [3, 4, 10]).cells().all(|pos| world.level().world.marks(pos) == Marks::NONE));
    asked.contains(&arm.max)
}

#[test]
fn a_peel_that_a_claim_refuses_late_leaves_no_pin_on_what_the_block_held() {
    assert!(refuse_late(Cause::Place, "stone", true));
    // On bedrock the search for an anchor needs no deep section, so it is over before the refusal arrives.
    assert!(refuse_late(Cause::Command, "bedrock", true));
}

#[test]
fn nothing_falls_for_a_peel_that_is_refused_while_its_verdict_waits_for_the_ground() {
    assert!(!refuse_late(Cause::Command, "stone", false));
}
