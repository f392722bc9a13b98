//! No cause marks a block that it could not have built, however small the claim.

use corbel_engine::Engine;
use corbel_engine::protocol::{Batch, Event};
use corbel_engine::sandbox::{Dimension, InMemory, Machine};
use corbel_engine::storms::StormEvent;
use corbel_engine::world::Marks;

use super::*;
use crate::flight::let_go;

/// Runs the attack on a build with and without a claim. Without it, something in that box must be harmed; with it,
/// nothing there is marked, weakened or changed in any tick.
fn check(config: &Config, parts: &[(Bounds, &str)], claim: Bounds, ticks: u32, attack: impl Fn(&mut Sandbox)) {
    for is_claimed in [false, true] {
        let mut world = world_with(config.clone(), parts);
        world.claims.extend(is_claimed.then_some(claim));
        let before: Vec<(Pos, StateId)> = claim.cells().map(|pos| (pos, world.state(pos))).collect();
        attack(&mut world);
        let mut is_marked = false;
        for _ in 0..ticks {
            world.tick();
            let mirror = &world.level().world;
            is_marked |= claim.cells().any(|pos| mirror.marks(pos).damage > 0.0 || mirror.weakening(pos) < 1.0);
        }
        assert_eq!(is_marked, !is_claimed);
        if is_claimed {
            assert!(before.iter().all(|&(pos, state)| world.state(pos) == state));
            assert!(claim.cells().all(|pos| world.level().world.marks(pos) == Marks::NONE));
        }
    }
}

#[test]
fn a_blast_spares_a_claim_of_one_column_and_cracks_what_is_beside_it() {
    let (wall, claim) = ([(cuboid([3, 0, -3], [3, 2, 3]), "stone_bricks")], cuboid([3, 0, 1], [3, 2, 1]));
    check(&Config::default(), &wall, claim, 20, |world| tnt(world, [0, 0, 0]));
    let mut world = world_with(Config::default(), &wall);
    world.claims.push(claim);
    tnt(&mut world, [0, 0, 0]);
    world.settle(200).unwrap();
    assert!(damage(&world, [3, 0, 0]) > 0.5 && damage(&world, [3, 0, 2]) > 0.3);
}

#[test]
fn a_projectile_marks_nothing_in_a_claim() {
    let blocks = [(one([0, 0, 0]), "stone"), (one([1, 0, 0]), "glass")];
    check(&Config::default(), &blocks, cuboid([0, 0, 0], [1, 0, 0]), 20, |world| {
        (0..2).for_each(|x| shoot(world, [x, 0, 0], Missile::Trident, 50.0, Sandbox::PLAYER));
    });
}

#[test]
fn fire_lava_and_rain_from_outside_weaken_nothing_in_a_claim() {
    for (block, source) in [("oak_planks", "fire"), ("bricks", "lava"), ("packed_ice", "lava")] {
        let claim = one([0, 0, 0]);
        check(&with_hearths(), &[(claim, block)], claim, 800, |world| set(world, one([1, 0, 0]), source));
    }
    check(&Preset::Hardcore.config(), &[(one([0, 0, 0]), "stone")], one([0, 0, 0]), 20, |world| {
        for _ in 0..2 {
            world.send(DamageEvent::Round { around: vec![Pos::new(3, 0, 3)], sky: Sky::Rain });
            run(world, 40);
        }
    });
}

#[test]
fn a_falling_block_marks_nothing_in_a_claim_wherever_its_rubble_ends() {
    for (block, height) in [("stone", 8), ("oak_planks", 8), ("bricks", 30)] {
        let post = cuboid([0, 0, 0], [0, 2, 0]);
        check(&Config::default(), &[(post, block)], post, 120, |world| {
            world.set(Pos::new(0, height, 0), state("stone"), Cause::Command, ActorId::NOBODY);
            let_go(world, [Pos::new(0, height, 0)]);
        });
    }
}

#[test]
fn a_tower_that_is_felled_towards_a_claim_changes_nothing_in_it() {
    let (tower, house) = (cuboid([-1, 0, -1], [1, 29, 1]), cuboid([10, 0, -2], [14, 2, 2]));
    let claim = cuboid([6, -4, -12], [40, 12, 12]);
    for is_claimed in [false, true] {
        let mut world = world_with(Config::default(), &[(tower, "stone_bricks"), (house, "oak_planks")]);
        world.claims.extend(is_claimed.then_some(claim));
        let look = |world: &Sandbox| {
            Vec::from_iter(claim.cells().map(|pos| (world.state(pos), world.level().world.marks(pos))))
        };
        let before = look(&world);
        cuboid([0, 1, -1], [1, 1, 1]).cells().for_each(|pos| world.dig(pos));
        world.settle(2000).unwrap();
        assert_eq!((world.state(tower.max), look(&world) == before), (StateId::AIR, is_claimed));
    }
}

/// As on a server, where the engine's next tick begins before its last has been answered.
struct Late(InMemory, Batch<Event>);

impl Machine for Late {
    fn engine(&self) -> &Engine {
        self.0.engine()
    }

    fn tick(&mut self, events: Batch<Event>) -> Batch<Action> {
        self.0.tick(std::mem::replace(&mut self.1, events))
    }
}

#[test]
fn a_smash_that_a_claim_refuses_late_leaves_no_pin_on_what_the_block_held() {
    let (arm, striker) = (cuboid([0, 4, 0], [4, 4, 0]), Pos::new(2, 44, 0));
    let materials = flat_world(Config::default()).materials().clone();
    let machine = Late(InMemory::new(materials.clone(), Config::default()), Vec::new());
    let mut world = Sandbox::on(machine, materials, Dimension::default());
    world.generate(cuboid([-16, -4, -16], [15, -1, 15]), state("stone"));
    world.generate(cuboid([-1, 0, 0], [-1, 4, 0]), state("stone"));
    world.generate(cuboid([2, 45, 0], [2, 45, 0]), state("obsidian"));
    for pos in arm.cells().chain([striker]) {
        world.place(pos, state(if pos == striker { "stone" } else { "oak_planks" }));
    }
    (0..20).for_each(|_| _ = world.tick());
    world.claims.push(arm);
    world.dig(striker.above());
    let mut was_pinned = false;
    for _ in 0..200 {
        world.tick();
        was_pinned |= world.level().world.marks(arm.max).pinned;
    }
    assert!(was_pinned && arm.cells().all(|pos| world.level().world.marks(pos) == Marks::NONE));
}

#[test]
fn the_classic_models_debris_marks_nothing_in_a_claim() {
    let mut config = Preset::Classic.config();
    (config.structures.debris_scale, config.falling.damage_blocks) = (1.0, false);
    let parts = [cuboid([0, 0, 0], [0, 6, 0]), cuboid([1, 6, 0], [2, 6, 0]), cuboid([1, 0, 0], [2, 0, 0])];
    check(&config, &parts.map(|bounds| (bounds, "stone")), one([2, 0, 0]), 120, |world| world.dig(Pos::new(1, 6, 0)));
}

#[test]
fn a_storms_debris_marks_nothing_in_a_claim_that_the_wind_has_not_tried() {
    let mut config = Config::default();
    (config.tornado.warning_seconds, config.tornado.lifetime_seconds, config.tornado.wander) = (0.0, 24.0, 0.0);
    let wall = cuboid([0, 0, 4], [0, 7, 24]);
    let parts = [(wall, "stone"), (cuboid([0, 8, 4], [0, 8, 24]), "obsidian")];
    check(&config, &parts, wall, 200, |world| {
        set(world, cuboid([-24, 0, -8], [-3, 1, 24]), "oak_planks");
        let (request, at, actor) = (RequestId(1), [-20.0, 2.0, 0.0], ActorId::NOBODY);
        world.send(StormEvent::Summon { request, rating: 5, at, heading_deg: 90.0, lifetime_s: 0.0, actor });
    });
}
