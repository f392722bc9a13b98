//! What the classic model costs. Work and bytes are counted, and are the same on every machine.

use corbel_engine::budget::Budget;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::classic::Classic;
use corbel_engine::load::{LoadModel, Solve};

use super::{Members, filled, solved, stone};
use crate::support::assert_cost;

/// A pitted block with a balcony, which is overloaded where it leaves the wall.
fn keep() -> Members {
    let mut members = stone(&[([0, 1, 0], [19, 20, 19])]);
    members.retain(|pos, _| (pos.x * 7 + pos.y * 13 + pos.z * pos.x) % 9 != 0);
    members.extend(stone(&[([19, 18, 9], [22, 18, 9]), ([22, 18, 5], [27, 18, 13])]));
    members
}

/// The units of work, and the bytes that the model owns up to before and after the solve.
fn cost(model: &mut Classic, solve: fn(&mut Classic, &mut Budget) -> Solve) -> [u64; 3] {
    let budget = &mut Budget::unlimited();
    model.take_floating(budget);
    let bytes = model.heap_bytes() as u64;
    assert_eq!(solve(model, budget), Solve::Done);
    [budget.spent(), bytes, model.heap_bytes() as u64]
}

#[test]
fn a_whole_solve_has_its_recorded_cost() {
    assert_cost(cost(&mut filled(&keep(), false), Classic::solve), [21_600, 476_000, 425_000]);
}

#[test]
fn a_solve_with_bending_depth_in_a_wind_has_its_recorded_cost() {
    let mut model = filled(&keep(), true);
    keep().into_keys().filter(|pos| pos.x < 10).for_each(|pos| model.set_load(pos, [5.0, 0.0, 0.0]));
    assert_cost(cost(&mut model, Classic::solve), [137_000, 688_000, 659_000]);
}

#[test]
fn a_cut_and_a_fall_have_their_recorded_cost() {
    let mut model = solved(&keep(), false);
    Bounds::between(Pos::new(5, 9, 5), Pos::new(9, 9, 9)).cells().for_each(|pos| model.set(pos, None));
    assert_cost(cost(&mut model, Classic::solve), [2850, 427_000, 425_000]);
    model.set(Pos::new(21, 18, 9), None);
    assert_cost(cost(&mut model, Classic::solve), [607, 425_000, 425_000]);
}

#[test]
fn a_search_for_what_fails_goes_no_nearer_to_the_ground_than_it_must() {
    let mut model = filled(&keep(), false);
    assert_cost(cost(&mut model, Classic::solve_for_failure), [7930, 476_000, 476_000]);
    cost(&mut model, Classic::solve);
    model.set_load(Pos::new(9, 19, 9), [0.0, -5000.0, 0.0]);
    assert_cost(cost(&mut model, Classic::solve_for_failure), [7, 426_000, 426_000]);
}

#[test]
fn a_solve_pauses_within_a_level_of_its_budget() {
    let mut model = filled(&stone(&[([0, 1, 0], [9, 100, 9])]), false);
    model.take_floating(&mut Budget::unlimited());
    let paused_count = (0..1000).take_while(|_| model.solve(&mut Budget::new(1000)) == Solve::Paused).count();
    assert_eq!(paused_count, 19);
}
