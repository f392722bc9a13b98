//! The fast solver against a plain one: a single matrix, factored within its envelope.

use std::collections::BTreeMap;

use corbel_engine::grid::{Face, Pos};
use corbel_engine::load::{Condition, GRAVITY_M_S2, LoadModel};

use super::shapes::*;
use super::system::System;

/// Each row runs from its first entry to the diagonal.
pub fn solve_envelope(mut rows: Vec<Vec<f64>>, mut x: Vec<f64>) -> Vec<f64> {
    let shared = |a: &[f64], b: &[f64]| a.iter().rev().zip(b.iter().rev()).map(|(a, b)| a * b).sum::<f64>();
    for i in 0..rows.len() {
        let (done, rest) = rows.split_at_mut(i);
        let row = &mut rest[0];
        let width = row.len() - 1;
        for at in 0..width {
            let (diagonal, other) = done[i - width + at].split_last().unwrap();
            row[at] = (row[at] - shared(&row[..at], other)) / diagonal;
        }
        row[width] = (row[width] - shared(&row[..width], &row[..width])).sqrt();
        x[i] = (x[i] - shared(&row[..width], &x[..i])) / row[width];
    }
    for (i, row) in rows.iter().enumerate().rev() {
        let (diagonal, row) = row.split_last().unwrap();
        x[i] /= diagonal;
        for (back, value) in row.iter().rev().enumerate() {
            x[i - 1 - back] -= value * x[i];
        }
    }
    x
}

pub fn envelope(system: &System) -> Vec<Vec<f64>> {
    // Each row is kept backwards from its diagonal while it grows.
    let mut rows = vec![Vec::new(); system.loads.len()];
    for (row, column, value) in system.entries() {
        let width = rows[row].len().max(row - column + 1);
        rows[row].resize(width, 0.0);
        rows[row][row - column] += value;
    }
    rows.iter_mut().for_each(|row| row.reverse());
    rows
}

pub fn exact_ratios(shape: &Shape) -> BTreeMap<Pos, f64> {
    let system = System::new(&materials(), &shape.members, &shape.loads_kn);
    system.ratios(&solve_envelope(envelope(&system), system.loads.clone()))
}

#[track_caller]
fn assert_exact(shape: &Shape, what: &str) {
    assert_close(&ratios(&shape.solved(STEADY)), &exact_ratios(shape), what);
}

#[test]
fn mixed_rubble_matches_a_plain_solve() {
    for seed in 0..12 {
        let size = [[4, 6, 4], [9, 30, 9], [7, 70, 7]][usize::from(seed % 3)];
        assert_exact(&rubble(&mut Dice::new(seed), size, 22 + 5 * i32::from(seed)), &format!("seed {seed}"));
    }
}

#[test]
fn small_structures_in_any_condition_match_a_plain_solve_to_five_digits() {
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let mut shape = rubble(&mut dice, [3, 4, 3], 45);
        for (&pos, member) in &mut shape.members {
            member.condition = Condition { damage: f64::from(dice.below(90)) / 100.0, ..Condition::SOUND };
            shape.loads_kn.insert(pos, dice.force_kn());
        }
        for ((pos, found), exact) in ratios(&shape.solved(STEADY)).into_iter().zip(exact_ratios(&shape).into_values()) {
            assert!((found / exact - 1.0).abs() < 1e-5, "seed {seed}: {found} at {pos} where {exact} is exact");
        }
    }
}

#[test]
fn mixed_scaffolds_match_a_plain_solve() {
    for seed in 0..12 {
        assert_exact(&scaffold(&mut Dice::new(seed), 10 + 8 * usize::from(seed)), &format!("seed {seed}"));
    }
}

#[test]
fn a_house_matches_a_plain_solve() {
    assert_exact(&house(11, 6), "house");
}

#[test]
fn a_house_with_little_strength_left_matches_a_plain_solve() {
    let mut ruin = house(9, 5);
    ruin.members.values_mut().for_each(|member| member.condition.damage = 0.999);
    assert_exact(&ruin, "ruin");
}

#[test]
fn a_slender_tower_of_stiff_and_soft_storeys_matches_a_plain_solve() {
    let storey = |shape: Shape, y: i32| shape.with([0, y, 0], [2, y + 2, 2], if y % 2 == 0 { METAL } else { WOOL });
    let tower = (0..300).step_by(3).fold(Shape::default(), storey);
    assert_exact(&tower.with([3, 299, 1], [9, 299, 1], WOOD), "tower");
}

#[test]
fn a_bridge_3000_long_is_exact_and_costs_no_more_than_its_blocks() {
    let beam = Shape::default().with([0, 9, 0], [2999, 9, 0], STONE).fixed([0, 9, 0], [0, 9, 0], Face::West);
    let mut model = beam.clone().with([-900_000, 0, 900_000], [-900_000, 0, 900_000], STONE).solved(STEADY);
    assert!(model.heap_bytes() < 600 * 3000, "{} bytes", model.heap_bytes());
    model.set(Pos::new(-900_000, 0, 900_000), None);
    let by_statics = |pos: &Pos| (*pos, 3.0 * 2.4 * GRAVITY_M_S2 * f64::from((3000 - pos.x).pow(2)) / 3000.0);
    assert_close(&ratios(&model), &beam.members.keys().map(by_statics).collect(), "bridge");
}
