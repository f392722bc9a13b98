//! What happens between a block's removal and its rest.

use std::collections::{BTreeMap, BTreeSet};

use corbel_engine::blame::{ActorId, Blame, Cause, Reason};
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::config::flight::Ending;
use corbel_engine::custody::{CustodyAction, SavedBlock, SavedFall};
use corbel_engine::flight::FlightAction;
use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::protocol::{Action, Stored};
use corbel_engine::sandbox::{Sandbox, Tally};
use corbel_engine::world::Marks;
use proptest::prelude::*;

use crate::support::{TABLE, cuboid, empty_world, flat_world, seeded, state};

/// Lets blocks fall that nothing has judged, as a fall left over from the last run of the server does.
pub fn let_go(world: &mut Sandbox, cells: impl IntoIterator<Item = Pos>) {
    let name = |pos| TABLE.block_of(world.state(pos)).name.clone();
    let blocks = cells.into_iter().map(|pos| SavedBlock { pos, name: name(pos) }).collect();
    let blame = Blame { tick: 0, at: Pos::default(), cause: Cause::Break, actor: ActorId::NOBODY };
    let falls = vec![SavedFall { reason: Reason::CutOff {}, blame, blocks }];
    world.send(Stored::Underway { falls, storms: Vec::new() });
}

fn drop_box(world: &mut Sandbox, bounds: Bounds, block: &str) {
    world.generate(bounds, state(block));
    let_go(world, bounds.cells());
}

/// Placed by a player, all in one tick.
pub fn lay(world: &mut Sandbox, cells: impl IntoIterator<Item = Pos>, block: &str) {
    cells.into_iter().for_each(|pos| world.place(pos, state(block)));
    world.settle(400).expect("the build is judged");
}

/// Every action until the world is at rest.
pub fn play(world: &mut Sandbox, max_ticks: u32) -> Vec<Action> {
    let mut actions = Vec::new();
    for _ in 0..max_ticks {
        actions.extend_from_slice(world.tick());
        if world.is_idle() {
            assert_eq!(world.kept_count(), 0);
            return actions;
        }
    }
    panic!("still moving after {max_ticks} ticks, with {} blocks in the air", world.kept_count());
}

fn total(world: &Sandbox) -> Tally {
    world.tallies.values().fold(Tally::default(), |sum, own| Tally {
        removed: sum.removed + own.removed,
        landed: sum.landed + own.landed,
        dropped: sum.dropped + own.dropped,
        destroyed: sum.destroyed + own.destroyed,
    })
}

/// Where each landed block came from and went.
fn journeys(actions: &[Action]) -> Vec<(Pos, Pos)> {
    let mut origins = BTreeMap::new();
    let journey = |action: &Action| match *action {
        Action::Custody(CustodyAction::Remove { ticket, pos, .. }) => origins.insert(ticket, pos).and(None),
        Action::Custody(CustodyAction::Land { ticket, pos, .. }) => Some((origins[&ticket], pos)),
        _ => None,
    };
    actions.iter().filter_map(journey).collect()
}

/// The furthest that any picture turns, in degrees.
fn greatest_turn(actions: &[Action]) -> f64 {
    let turn = |action: &Action| match action {
        Action::Flight(FlightAction::Move { pose, .. }) => {
            2.0 * libm::acos(f64::from(pose.w.abs().min(1.0))).to_degrees()
        }
        _ => 0.0,
    };
    actions.iter().map(turn).fold(0.0, f64::max)
}

/// The worst hurt dealt to a player who stands in that cell.
pub fn hurt_at(actions: &[Action], feet: Pos) -> f32 {
    let [x, y, z] = feet.centre();
    let (low, high) = ([x - 0.3, y - 0.5, z - 0.3], [x + 0.3, y + 1.3, z + 0.3]);
    let hurt = |action: &Action| match *action {
        Action::Flight(FlightAction::Hurt { min, max, half_hearts, .. })
            if (0..3).all(|i| min[i] <= high[i] && low[i] <= max[i]) =>
        {
            half_hearts
        }
        _ => 0.0,
    };
    actions.iter().map(hurt).fold(0.0, f32::max)
}

/// The most blocks drawn at one time. Every picture must be shown once, moved only while shown, and hidden in the end.
pub fn most_drawn(actions: &[Action]) -> usize {
    let (mut shown, mut count, mut most) = (BTreeMap::new(), 0, 0);
    for action in actions {
        match action {
            Action::Flight(FlightAction::Show { picture, parts, .. }) => {
                assert!(shown.insert(picture, parts.len()).is_none());
                count += parts.len();
                most = most.max(count);
            }
            Action::Flight(FlightAction::Move { picture, .. }) => assert!(shown.contains_key(picture)),
            Action::Flight(FlightAction::Hide { picture }) => count -= shown.remove(picture).unwrap(),
            _ => {}
        }
    }
    assert!(shown.is_empty(), "pictures are left over");
    most
}

/// A tower of 3 × 3 × 30 with its middle at `foot`, notched two deep on its east side.
fn fell_tower(config: Config, foot: Pos, notch_height: i32) -> (Sandbox, Vec<Action>) {
    let around = |from: [i32; 3], to: [i32; 3]| Bounds::between(foot + from.into(), foot + to.into());
    let mut world = empty_world(config);
    world.generate(around([-48, -16, -32], [63, -1, 31]), state("stone"));
    lay(&mut world, around([-1, 0, -1], [1, 29, 1]).cells(), "stone_bricks");
    around([0, 1, -1], [1, notch_height, 1]).cells().for_each(|pos| world.dig(pos));
    let actions = play(&mut world, 600);
    (world, actions)
}

#[test]
fn a_notched_tower_topples_towards_its_notch_anywhere_in_the_world() {
    for (foot, notch_height) in [(Pos::default(), 1), (Pos::default(), 7), (Pos::new(29_999_872, 0, -29_999_872), 2)] {
        let (world, actions) = fell_tower(Config::default(), foot, notch_height);
        let east: Vec<i32> = world.landings.iter().map(|pos| pos.x - foot.x).filter(|&x| x > 1).collect();
        assert!(4 * east.len() > 3 * world.removals.len(), "{} of {:?} lie to the east", east.len(), total(&world));
        assert!(east.iter().collect::<BTreeSet<_>>().len() >= 15);
        assert!(greatest_turn(&actions) > 60.0);
        assert!(journeys(&actions).iter().all(|(from, to)| to.y <= from.y));
    }
}

#[test]
fn a_span_that_fails_at_both_ends_is_not_left_hanging_on_a_hinge() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-20, 0, -2], [-14, 9, 2]), state("stone"));
    world.generate(cuboid([14, 0, -2], [20, 9, 2]), state("stone"));
    let prop = cuboid([0, 0, 0], [0, 8, 0]);
    lay(&mut world, prop.cells().chain(cuboid([-13, 9, 0], [13, 9, 0]).cells()), "stone_bricks");
    assert!(world.removals.is_empty());
    prop.cells().for_each(|pos| world.dig(pos));
    play(&mut world, 160);
    assert!(world.landings.len() > 20 && world.landings.iter().all(|pos| pos.y < 3));
}

#[test]
fn with_no_pieces_allowed_a_tower_comes_straight_down() {
    let changes: [fn(&mut Config); 2] = [|c| c.falling.max_pieces = 0, |c| c.falling.max_piece_blocks = 100];
    for change in changes {
        let mut config = Config::default();
        change(&mut config);
        let (world, actions) = fell_tower(config, Pos::default(), 1);
        assert_eq!(greatest_turn(&actions), 0.0);
        assert!(world.landings.len() > 200 && world.landings.iter().all(|pos| pos.x.abs() < 10 && pos.y < 10));
    }
}

#[test]
fn a_felled_tree_falls_over_and_its_logs_lie_down() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-2, 6, -2], [2, 9, 2]), state("oak_leaves[distance=1]"));
    world.generate(cuboid([0, 0, 0], [0, 8, 0]), state("oak_log"));
    world.dig(Pos::new(0, 0, 0));
    play(&mut world, 400);
    assert_eq!(world.landings.len(), 8);
    assert!(world.landings.iter().any(|pos| pos.x.abs().max(pos.z.abs()) >= 5), "{:?}", world.landings);
    assert!(world.landings.iter().filter(|&&pos| world.state(pos) != state("oak_log[axis=y]")).count() >= 5);
}

#[test]
fn a_balcony_swings_down_about_its_last_fixing() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-4, 0, -4], [-1, 16, 4]), state("stone"));
    let prop = cuboid([11, 0, 0], [11, 13, 0]);
    lay(&mut world, prop.cells().chain(cuboid([0, 14, -1], [11, 14, 1]).cells()), "stone_bricks");
    assert!(world.removals.is_empty());
    prop.cells().for_each(|pos| world.dig(pos));
    let actions = play(&mut world, 400);
    assert!(greatest_turn(&actions) > 30.0);
    assert!(world.landings.len() >= 30 && world.landings.iter().all(|pos| pos.y < 4));
}

#[test]
fn the_same_collapse_gives_the_same_bits_on_any_number_of_threads() {
    let run = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut world = empty_world(Config::default());
            for x in [0, 1000, 2000] {
                world.generate(cuboid([x - 32, -8, -32], [x + 31, -1, 31]), state("stone"));
                world.generate(cuboid([x, 0, -2], [x + 1, 5, 2]), state("stone"));
                drop_box(&mut world, cuboid([x - 1, 7, -1], [x + 9, 9, 1]), "iron_block");
            }
            play(&mut world, 600)
        })
    };
    let alone = run(1);
    assert!(greatest_turn(&alone) > 20.0);
    assert_eq!(alone, run(4));
}

#[test]
fn the_cap_on_pictures_changes_the_show_and_never_the_outcome() {
    let outcomes = [0, 40, 600].map(|cap| {
        let mut config = Config::default();
        config.limits.max_pictures = cap;
        let (_, actions) = fell_tower(config, Pos::default(), 1);
        let most = most_drawn(&actions);
        assert!(most <= cap as usize && most >= (cap as usize).min(200));
        let is_outcome =
            |action: &Action| matches!(action, Action::Custody(_) | Action::Flight(FlightAction::Hurt { .. }));
        actions.into_iter().filter(is_outcome).collect::<Vec<_>>()
    });
    assert!(outcomes[0] == outcomes[1] && outcomes[1] == outcomes[2]);
}

#[test]
fn a_roof_with_ore_lands_drops_or_vanishes_block_for_block() {
    for (ending, expected) in [(Ending::Rubble, [10, 0, 0]), (Ending::Drops, [0, 10, 0]), (Ending::Vanish, [0, 0, 10])]
    {
        let mut config = Config::default();
        config.falling.ending = ending;
        let mut world = flat_world(config);
        let roof = cuboid([0, 6, 0], [9, 7, 9]);
        world.generate(roof, state("stone"));
        world.generate(cuboid([0, 6, 4], [9, 6, 4]), state("diamond_ore"));
        let_go(&mut world, roof.cells());
        play(&mut world, 200);
        let ore = world.tallies[&TABLE.owner(state("diamond_ore"))];
        assert_eq!((ore.removed, [ore.landed, ore.dropped, ore.destroyed]), (10, expected));
    }
}

#[test]
fn a_block_lands_in_its_own_state_and_is_wet_only_in_water() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([8, -2, -2], [12, -1, 2]), state("water"));
    drop_box(&mut world, cuboid([0, 5, 0], [0, 5, 0]), "chest[facing=east,waterlogged=true]");
    drop_box(&mut world, cuboid([10, 5, 0], [10, 5, 0]), "stone_stairs[facing=west,half=top]");
    play(&mut world, 200);
    assert_eq!(world.state(Pos::new(0, 0, 0)), state("chest[facing=east]"));
    assert_eq!(world.state(Pos::new(10, -2, 0)), state("stone_stairs[facing=west,half=top,waterlogged=true]"));
}

#[test]
fn a_stop_in_mid_fall_lands_everything_at_once() {
    let mut world = flat_world(Config::default());
    drop_box(&mut world, cuboid([0, 90, 0], [9, 94, 9]), "cobblestone");
    (0..20).for_each(|_| _ = world.tick());
    assert_eq!(world.kept_count(), 500);
    assert!(world.restart(6));
    assert_eq!(total(&world), Tally { removed: 500, landed: 500, ..Tally::default() });
    assert!(world.landings.iter().all(|pos| pos.y < 5));
}

#[test]
fn what_outlives_its_lifetime_is_put_down() {
    let ticks = [1.0, 20.0].map(|lifetime| {
        let mut config = Config::default();
        config.falling.lifetime_seconds = lifetime;
        let mut world = flat_world(config);
        drop_box(&mut world, cuboid([0, 300, 0], [2, 300, 2]), "stone");
        let ticks = world.settle(400).unwrap();
        assert_eq!(total(&world).landed, 9);
        ticks
    });
    assert!(ticks[0] < 60 && ticks[1] > 150, "{ticks:?}");
}

#[test]
fn a_falling_block_hurts_by_the_formula_where_it_lands() {
    for (is_on, expected) in [(true, 6.0), (false, 0.0)] {
        let mut config = Config::default();
        config.falling.hurt_entities = is_on;
        let mut world = flat_world(config);
        drop_box(&mut world, cuboid([0, 11, 0], [2, 11, 2]), "stone");
        drop_box(&mut world, cuboid([8, 11, 0], [8, 11, 0]), "stone");
        let actions = play(&mut world, 200);
        assert_eq!([1, 8, 5].map(|x| hurt_at(&actions, Pos::new(x, 0, 0))), [expected, expected, 0.0]);
    }
}

/// A closed room whose floor is from 1 to 5 along x and z, with its roof at y = 3.
fn shelter(config: Config, block: &str) -> (Sandbox, Bounds) {
    let (mut world, inside) = (flat_world(config), cuboid([1, 0, 1], [5, 2, 5]));
    lay(&mut world, cuboid([0, 0, 0], [6, 3, 6]).cells().filter(|&pos| !inside.contains(pos)), block);
    (world, inside)
}

fn drop_on_shelter(world: &mut Sandbox, rock: Bounds) -> Vec<Action> {
    rock.cells().for_each(|pos| world.set(pos, state("stone"), Cause::Command, ActorId::NOBODY));
    let_go(world, rock.cells());
    play(world, 600)
}

#[test]
fn a_sound_roof_keeps_out_the_rock_that_falls_on_it() {
    for (block, height) in [("oak_planks", 9), ("stone_bricks", 24)] {
        let (mut world, inside) = shelter(Config::default(), block);
        let actions = drop_on_shelter(&mut world, cuboid([2, height, 2], [4, height, 4]));
        assert_eq!(total(&world), Tally { removed: 9, landed: 9, ..Tally::default() }, "on {block}");
        assert!(inside.cells().all(|pos| world.state(pos) == state("air")));
        assert_eq!(hurt_at(&actions, Pos::new(3, 0, 3)), 0.0);
        let middle = Pos::new(3, 3, 3);
        assert!(world.level().world.marks(middle).damage > 0.1 || world.state(middle) != state(block), "it is cracked");
    }
}

#[test]
fn a_heavy_fall_smashes_through_a_floor_unless_that_is_switched_off() {
    for is_on in [true, false] {
        let mut config = Config::default();
        config.falling.damage_blocks = is_on;
        let (mut world, inside) = shelter(config, "oak_planks");
        let actions = drop_on_shelter(&mut world, cuboid([2, 34, 2], [4, 35, 4]));
        assert_eq!(world.removals.iter().any(|gone| gone.cause == Cause::Impact), is_on);
        assert_eq!(world.landings.iter().any(|&pos| inside.contains(pos)), is_on);
        assert_eq!(hurt_at(&actions, Pos::new(3, 0, 3)) > 0.0, is_on);
    }
}

#[test]
fn nothing_jumps_a_thin_roof_at_full_speed() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-20, 5, -20], [20, 5, 20]), state("obsidian"));
    drop_box(&mut world, cuboid([0, 250, 0], [4, 262, 3]), "iron_block");
    play(&mut world, 600);
    assert_eq!(world.landings.len(), 260);
    assert!(world.landings.iter().all(|pos| pos.y > 5));
}

#[test]
fn natural_ground_is_neither_dug_nor_marked() {
    let mut world = flat_world(Config::default());
    let soil = cuboid([-16, -3, -16], [15, -1, 15]);
    world.generate(soil, state("dirt"));
    drop_box(&mut world, cuboid([0, 60, 0], [3, 65, 3]), "iron_block");
    play(&mut world, 400);
    assert!(soil.cells().all(|pos| world.state(pos) == state("dirt") && world.level().world.marks(pos) == Marks::NONE));
}

#[test]
fn a_claim_takes_neither_rubble_nor_damage() {
    for height in [12, 40] {
        let (mut world, _) = shelter(Config::default(), "oak_planks");
        let claim = cuboid([-8, -64, -8], [14, 8, 14]);
        world.claims.push(claim);
        drop_on_shelter(&mut world, cuboid([2, height, 2], [4, height, 4]));
        assert_eq!(total(&world), Tally { removed: 9, dropped: 9, ..Tally::default() });
        assert!(cuboid([0, 0, 0], [6, 3, 6]).cells().all(|pos| world.level().world.marks(pos).damage == 0.0));
    }
}

#[test]
fn rubble_comes_to_rest_on_anything() {
    for surface in ["stone_slab", "oak_fence", "farmland", "rail", "water", "lava", "cobweb", "snow"] {
        for block in ["stone", "oak_planks"] {
            let mut world = flat_world(Config::default());
            let bed = cuboid([-12, 0, -12], [12, 0, 12]);
            world.generate(bed, state(surface));
            drop_box(&mut world, cuboid([0, 4, 0], [2, 7, 2]), block);
            let actions = play(&mut world, 200);
            assert_eq!(total(&world), Tally { removed: 36, landed: 36, ..Tally::default() }, "{block} on {surface}");
            assert_eq!(journeys(&actions).len(), 36, "no landing was tried on a solid");
            assert!(journeys(&actions).iter().all(|(from, to)| to.y <= from.y));
            assert!(world.landings.iter().all(|pos| world.state(pos.below()) != state("air")));
            if surface == "water" {
                assert_eq!(world.landings.iter().any(|pos| pos.y == 0), block == "stone", "wood floats");
            }
            assert!((0..5).all(|_| world.tick().is_empty()));
        }
    }
}

#[test]
fn the_void_destroys_and_the_edge_of_what_is_loaded_is_a_wall() {
    let mut world = empty_world(Config::default());
    drop_box(&mut world, cuboid([0, 0, 0], [3, 1, 3]), "stone");
    drop_box(&mut world, cuboid([8, 0, 8], [8, 0, 8]), "stone");
    play(&mut world, 200);
    assert_eq!(total(&world), Tally { removed: 33, destroyed: 33, ..Tally::default() });

    let mut world = flat_world(Config::default());
    drop_box(&mut world, cuboid([45, 20, 45], [47, 29, 47]), "stone");
    play(&mut world, 400);
    assert_eq!(total(&world), Tally { removed: 90, landed: 90, ..Tally::default() });
}

#[test]
fn a_block_whose_cell_is_taken_at_the_last_moment_lands_elsewhere() {
    let mut world = flat_world(Config::default());
    drop_box(&mut world, cuboid([0, 8, 0], [0, 8, 0]), "gold_block");
    (0..10).for_each(|_| _ = world.tick());
    // The engine is not told, so its first landing is stale.
    world.generate(cuboid([0, 0, 0], [0, 0, 0]), state("bricks"));
    let actions = play(&mut world, 200);
    assert_eq!(
        actions.iter().filter(|action| matches!(action, Action::Custody(CustodyAction::Land { .. }))).count(),
        2
    );
    assert_eq!((total(&world).landed, world.state(Pos::new(0, 0, 0))), (1, state("bricks")));
}

const KINDS: [&str; 6] = ["stone", "diamond_ore", "oak_planks", "chest", "glass", "iron_block"];

#[derive(Clone, Debug)]
enum Upset {
    Claim([i32; 2]),
    Unload([i32; 2]),
    Restart,
    Obstruct([i32; 2]),
}

fn upsets() -> impl Strategy<Value = Vec<(u32, Upset)>> {
    let column = || [-10..10, -10..10];
    let upset = prop_oneof![
        column().prop_map(Upset::Claim),
        column().prop_map(Upset::Unload),
        Just(Upset::Restart),
        column().prop_map(Upset::Obstruct)
    ];
    prop::collection::vec((0..14u32, upset), 0..6)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_books_balance_for_each_block_through_refusals_unloads_and_restarts(
        boxes in prop::collection::vec(([-8..4, 2..24, -8..4], [0..6, 0..4, 0..6], 0..KINDS.len()), 1..6),
        upsets in upsets(),
    ) {
        let mut world = flat_world(Config::default());
        world.generate(cuboid([-1, 0, -1], [0, 1, 3]), state("obsidian"));
        let mut cells = BTreeSet::new();
        for (corner, size, kind) in boxes {
            let bounds = Bounds::between(corner.into(), Pos::from(corner) + size.into());
            world.generate(bounds, state(KINDS[kind]));
            cells.extend(bounds.cells());
        }
        let census = |world: &Sandbox| {
            let mut counts = BTreeMap::new();
            for pos in cuboid([-40, 0, -40], [40, 30, 40]).cells().filter(|&pos| world.state(pos) != StateId::AIR) {
                *counts.entry(TABLE.owner(world.state(pos))).or_insert(0) += 1;
            }
            counts
        };
        let before = census(&world);
        let_go(&mut world, cells);
        for (wait, upset) in upsets {
            (0..wait).for_each(|_| _ = world.tick());
            match upset {
                Upset::Claim([x, z]) => world.claims.push(cuboid([x, -64, z], [x + 4, 319, z + 4])),
                Upset::Unload([x, z]) => world.unload_chunk(ChunkPos { x: x >> 4, z: z >> 4 }),
                Upset::Restart => prop_assert!(world.restart(40)),
                Upset::Obstruct([x, z]) => {
                    for pos in cuboid([x, 0, z], [x + 2, 1, z + 2]).cells() {
                        if world.state(pos) == StateId::AIR {
                            world.set(pos, state("bedrock"), Cause::Command, ActorId::NOBODY);
                        }
                    }
                }
            }
        }
        world.load(cuboid([-48, 0, -48], [47, 0, 47]));
        play(&mut world, 800);
        let after = census(&world);
        for (block, count) in before {
            let tally = world.tallies.get(&block).copied().unwrap_or_default();
            prop_assert_eq!(tally.removed, tally.landed + tally.dropped + tally.destroyed);
            prop_assert_eq!(count, after.get(&block).unwrap_or(&0) + tally.dropped + tally.destroyed);
        }
    }
}
