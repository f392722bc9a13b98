//! The classic load model and the settle, against recorded scenes and a plain solver written from the rules alone.

mod costs;
mod forces;
mod plain;
mod scenes;
mod settles;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use corbel_engine::budget::Budget;
use corbel_engine::grid::{Bounds, Face, Faces, Pos};
use corbel_engine::load::classic::{Classic, ClassicOptions};
use corbel_engine::load::{Condition, GRAVITY_M_S2, LoadModel, Material, MaterialId, Member, Mode, Solve};
use proptest::prelude::*;

use crate::support::seeded;

type Members = BTreeMap<Pos, Member>;

const STONE: u16 = 0;

/// Apart from stone's, the capacities are not round, so that no ratio is 1 to within a rounding error.
fn materials() -> Arc<[Material]> {
    [(3.0, 100.0), (3.0, 400.137), (1.0, 40.071), (0.5, 15.013), (7.0, 3000.71)]
        .map(|(mass, max_load)| Material {
            mass,
            max_load,
            blast_resistance: 1.5,
            density_t_m3: 2.4,
            tension_mpa: 3.0,
            compression_mpa: 8.0,
            modulus_gpa: 10.0,
            buckling_modulus_gpa: 10.0,
            volume_m3: 1.0,
        })
        .into()
}

/// The ground is the layer at y = 0.
fn is_ground(pos: Pos) -> bool {
    pos.y == 0
}

fn member(pos: Pos, material: u16) -> Member {
    let ground = Face::ALL.into_iter().filter(|&face| is_ground(pos.step(face))).collect();
    Member { material: MaterialId(material), ground, condition: Condition::SOUND }
}

fn stone(boxes: &[([i32; 3], [i32; 3])]) -> Members {
    let cells = boxes.iter().flat_map(|&(from, to)| Bounds::between(from.into(), to.into()).cells());
    cells.map(|pos| (pos, member(pos, STONE))).collect()
}

fn filled(members: &Members, bending_depth: bool) -> Classic {
    let mut model = Classic::new(materials(), ClassicOptions { bending_depth });
    members.iter().for_each(|(&pos, &member)| model.set(pos, Some(member)));
    model
}

/// Returns what floated.
fn solve(model: &mut Classic) -> Vec<Pos> {
    let floating = model.take_floating(&mut Budget::unlimited());
    assert_eq!(model.solve(&mut Budget::unlimited()), Solve::Done);
    floating.into_iter().map(|(pos, _)| pos).collect()
}

fn solved(members: &Members, bending_depth: bool) -> Classic {
    let mut model = filled(members, bending_depth);
    solve(&mut model);
    model
}

fn members_of(model: &dyn LoadModel) -> Members {
    model.positions().into_iter().map(|pos| (pos, model.member(pos).unwrap())).collect()
}

fn stresses(model: &Classic) -> Vec<(Pos, (f64, f64))> {
    model.positions().into_iter().map(|pos| (pos, model.load_and_moment(pos).unwrap())).collect()
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * b.abs().max(1.0)
}

/// Cells around the origin, where four of the model's tiles meet.
fn cell() -> impl Strategy<Value = Pos> {
    (-4..4, 1..8, -4..4).prop_map(|(x, y, z)| Pos::new(x, y, z))
}

/// Beams, posts and slabs thrown together, which gives arms, rings, bridges and floating parts.
fn build() -> impl Strategy<Value = Members> {
    let length = || prop_oneof![3 => Just(0), 2 => -5..6];
    prop::collection::vec((cell(), length(), length(), length(), 1..5_u16), 8..70).prop_map(|boxes| {
        let boxes = boxes.into_iter().flat_map(|(from, x, y, z, material)| {
            let cells = Bounds::between(from, from.offset(x, y, if x * y == 0 { z } else { 0 })).cells();
            cells.filter(|pos| pos.y > 0).map(move |pos| (pos, member(pos, material)))
        });
        boxes.collect()
    })
}

fn edit() -> impl Strategy<Value = (Pos, Option<Member>)> {
    (cell(), 0..10, 1..5_u16).prop_map(|(pos, kind, material)| {
        let sound = member(pos, material);
        let changed = match kind {
            0..4 => None,
            4 => Some(Member { ground: Faces::NONE.with(Face::East).with(Face::Up), ..sound }),
            5 => Some(Member { ground: Faces::NONE, ..sound }),
            6 => Some(Member { condition: Condition { damage: 0.4, reinforcement: 1.5, heat_factor: 0.9 }, ..sound }),
            _ => Some(sound),
        };
        (pos, changed)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn stresses_equal_the_plain_solvers(mut members in build(), bending_depth: bool) {
        let mut model = filled(&members, bending_depth);
        prop_assert_eq!(solve(&mut model), plain::floating(&members));
        members.retain(|&pos, _| model.member(pos).is_some());
        for (pos, (load, moment)) in plain::stresses(&members, bending_depth) {
            let fast = model.load_and_moment(pos).unwrap();
            prop_assert!(is_close(fast.0, load) && is_close(fast.1, moment), "{pos}: {fast:?} for {load}, {moment}");
        }
    }

    #[test]
    fn a_scoped_solve_gives_the_bits_of_a_whole_one(
        members in build(),
        bending_depth: bool,
        first_units in prop_oneof![Just(u64::MAX), 0..300_u64],
        batches in prop::collection::vec((prop::collection::vec(edit(), 1..4), any::<bool>()), 30),
    ) {
        let mut model = filled(&members, bending_depth);
        model.take_floating(&mut Budget::unlimited());
        _ = model.solve(&mut Budget::new(first_units));
        for (edits, is_cut_short) in batches {
            edits.into_iter().for_each(|(pos, member)| model.set(pos, member));
            let mut whole = filled(&members_of(&model), bending_depth);
            let floating = model.take_floating(&mut Budget::unlimited());
            prop_assert_eq!(floating.into_iter().map(|(pos, _)| pos).collect::<Vec<_>>(), solve(&mut whole));
            if model.solve(&mut Budget::new(if is_cut_short { 6 } else { u64::MAX })) == Solve::Done {
                prop_assert_eq!(stresses(&model), stresses(&whole));
                prop_assert_eq!(model.failing(), whole.failing());
                prop_assert_eq!(model.stresses_above(0.3), whole.stresses_above(0.3));
            }
        }
    }

    #[test]
    fn the_ground_takes_all_the_weight_and_the_outside_loads(members in build(), loaded in cell()) {
        let mut model = solved(&members, false);
        model.set_load(loaded, [0.0, -50.0, 0.0]);
        solve(&mut model);
        let load_kn = if model.member(loaded).is_some() { 50.0 } else { 0.0 };
        let mass: f64 = members_of(&model).values().map(|m| materials()[usize::from(m.material.0)].mass).sum();
        let footings = members_of(&model).into_iter().filter(|(_, member)| !member.ground.is_empty());
        let carried = footings.map(|(pos, _)| model.load_and_moment(pos).unwrap().0).sum();
        prop_assert!(is_close(carried, mass + load_kn / GRAVITY_M_S2));
        let weight = 2.4 * GRAVITY_M_S2 * model.member_count() as f64 + load_kn;
        prop_assert!(is_close(model.reactions().iter().map(|reaction| -reaction.force_kn[1]).sum(), weight));
    }

    #[test]
    fn searches_by_ratio_miss_nothing(members in build(), threshold in -0.1..2.5) {
        let model = solved(&members, false);
        let mut all: Vec<_> = model.positions().into_iter().filter_map(|pos| model.stress(pos)).collect();
        prop_assert_eq!(model.peak(), all.iter().copied().reduce(|a, b| if b.ratio > a.ratio { b } else { a }));
        all.retain(|stress| stress.ratio > threshold);
        prop_assert_eq!(model.stresses_above(threshold), all);
    }
}

#[test]
fn a_stack_of_n_puts_n_less_one_on_the_bottom_block() {
    for height in [1, 2, 33, 300] {
        let model = solved(&stone(&[([0, 1, 0], [0, height, 0])]), false);
        let (load, moment) = model.load_and_moment(Pos::new(0, 1, 0)).unwrap();
        assert_eq!((load - 3.0, moment), (3.0 * f64::from(height - 1), 0.0));
    }
}

#[test]
fn a_cantilevers_moment_grows_as_the_square_of_its_length() {
    for length in [1, 2, 5, 40, 20_000] {
        let model = solved(&stone(&[([0, 1, 0], [0, 2, 0]), ([0, 2, 0], [length, 2, 0])]), false);
        assert_eq!(model.load_and_moment(Pos::new(0, 2, 0)).unwrap().1, 3.0 * f64::from(length * length));
    }
}

#[test]
fn a_deeper_arm_is_weaker_unless_bending_depth_is_on() {
    let arm = stone(&[([0, 1, 0], [0, 4, 0]), ([0, 3, 0], [5, 4, 0])]);
    let peak = |bending_depth| solved(&arm, bending_depth).stress(Pos::new(0, 3, 0)).unwrap();
    assert!(is_close(peak(true).ratio, (36.0 + 75.0 / 4.0) / 100.0), "{:?}", peak(true));
    assert!(peak(false).ratio > peak(true).ratio);
}

#[test]
fn a_ratio_of_exactly_one_holds_and_no_capacity_never_does() {
    let pos = Pos::new(0, 1, 0);
    let is_failing = |reinforcement: f64, damage| {
        let condition = Condition { damage, reinforcement, heat_factor: 1.0 };
        !solved(&Members::from([(pos, Member { condition, ..member(pos, STONE) })]), false).failing().is_empty()
    };
    assert!(!is_failing(0.03, 0.0));
    assert!(is_failing(0.029_999_999, 0.0));
    assert!(is_failing(4.0, 1.0));
}

#[test]
fn an_outside_force_counts_by_the_size_of_its_sum_with_the_weight() {
    let (pos, mut model) = (Pos::new(0, 1, 0), solved(&stone(&[([0, 1, 0], [0, 1, 0])]), false));
    for (force_t, load) in [([4.0, 0.0, 0.0], 5.0), ([3.0, -9.0, -4.0], 13.0), ([0.0, 10.0, 0.0], 7.0), ([0.0; 3], 3.0)]
    {
        model.set_load(pos, force_t.map(|force| force * GRAVITY_M_S2));
        solve(&mut model);
        assert!(is_close(model.load_and_moment(pos).unwrap().0, load), "{force_t:?}");
    }
}

#[test]
fn a_search_for_failure_stops_at_the_farthest_overload() {
    let tower = stone(&[([0, 1, 0], [2, 400, 2])]);
    let search = |model: &mut Classic| {
        model.take_floating(&mut Budget::unlimited());
        let budget = &mut Budget::unlimited();
        assert_eq!(model.solve_for_failure(budget), Solve::Done);
        assert!(budget.spent() < tower.len() as u64 / 4, "{}", budget.spent());
        model.failing().first().map(|stress| stress.pos)
    };
    // Stone bears 33 of itself.
    assert_eq!(search(&mut filled(&tower, false)), Some(Pos::new(0, 367, 0)));
    let mut model = solved(&tower, false);
    model.set(Pos::new(0, 400, 0), None);
    assert_eq!(search(&mut model), Some(Pos::new(0, 367, 1)));
}

#[test]
fn a_stress_says_how_its_block_is_loaded() {
    let gallows = stone(&[([0, 1, 0], [0, 6, 0]), ([0, 6, 0], [3, 6, 0]), ([3, 4, 0], [3, 6, 0])]);
    let model = solved(&gallows, false);
    let modes = [[0, 1, 0], [1, 6, 0], [3, 6, 0], [3, 4, 0]].map(|pos| model.stress(pos.into()).unwrap().mode);
    assert_eq!(modes, [Mode::Compression, Mode::Bending, Mode::Shear, Mode::Tension]);
}

#[test]
fn an_edit_under_a_wide_roof_gives_the_bits_of_a_whole_solve() {
    // Its levels are longer than a run of the scoped solve, and it is pitted so that loads differ.
    let mut members = stone(&[([0, 1, 0], [39, 9, 39])]);
    members.retain(|pos, _| (pos.x * 7 + pos.y * 13 + pos.z * pos.x) % 5 != 0);
    let mut model = solved(&members, false);
    Bounds::between(Pos::new(8, 2, 8), Pos::new(24, 2, 24)).cells().for_each(|pos| model.set(pos, None));
    solve(&mut model);
    assert!(stresses(&model) == stresses(&solved(&members_of(&model), false)));
}

#[test]
fn a_balcony_becomes_a_lever_when_one_block_is_left_to_hold_it() {
    let mut model = solved(&stone(&[([0, 1, 0], [0, 3, 1]), ([0, 3, 0], [20, 3, 1])]), false);
    let moment = |model: &Classic| model.load_and_moment(Pos::new(0, 3, 0)).unwrap().1;
    assert_eq!(moment(&model), 0.0);
    model.set(Pos::new(1, 3, 1), None);
    solve(&mut model);
    assert_eq!(moment(&model), 3.0 * 39.0 * 39.0);
}

#[test]
fn an_edit_costs_a_small_part_of_a_solve() {
    let mut model = filled(&stone(&[([0, 1, 0], [29, 30, 29])]), false);
    let work = |model: &mut Classic| {
        let budget = &mut Budget::unlimited();
        model.take_floating(budget);
        assert_eq!(model.solve(budget), Solve::Done);
        budget.spent()
    };
    let whole = work(&mut model);
    model.set(Pos::new(9, 2, 9), None);
    assert!(work(&mut model) * 50 < whole);
}

#[test]
fn a_block_takes_at_most_64_bytes_in_any_shape() {
    let stair = (1..20_000).map(|i| Pos::new(i / 3, 1 + (i + 1) / 3, (i + 2) / 3));
    let stair: Members = stair.chain([Pos::new(0, 1, 0)]).map(|pos| (pos, member(pos, STONE))).collect();
    let line = stone(&[([0, 1, 0], [0, 2, 0]), ([0, 2, 0], [20_000, 2, 0])]);
    for members in [stair, line, stone(&[([0, 1, 0], [19, 50, 19])])] {
        let model = solved(&members, false);
        assert_eq!(model.member_count(), members.len());
        assert!(model.heap_bytes() <= 64 * members.len(), "{} for {}", model.heap_bytes(), members.len());
    }
}

#[test]
fn the_corners_of_the_world_are_like_anywhere_else() {
    let mut model = filled(&Members::new(), false);
    let corners = [-Pos::LIMIT, Pos::LIMIT - 1].map(|c| Pos::new(c, c, c));
    for corner in corners {
        model.set(corner, Some(member(Pos::new(0, 1, 0), STONE)));
        model.set(corner.offset(1, 0, 0), Some(member(Pos::new(0, 2, 0), STONE)));
    }
    assert_eq!(solve(&mut model), []);
    assert_eq!(corners.map(|corner| model.load_and_moment(corner)), [Some((6.0, 3.0)); 2]);
    assert!(BTreeSet::from_iter(model.positions()).is_superset(&corners.into()));
}
