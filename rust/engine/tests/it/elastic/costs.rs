//! What a solve costs. The solver checks its own answer, so most faults in it would show only here.
//! Work and bytes are counted, and are the same on every machine.

use corbel_engine::budget::Budget;
use corbel_engine::grid::Pos;
use corbel_engine::load::elastic::{Elastic, Options};
use corbel_engine::load::{LoadModel, Solve};

use super::shapes::*;
use crate::support::assert_cost;

/// The units of work that a solve takes, and the most bytes that the model owns up to meanwhile.
fn cost(model: &mut Elastic) -> [u64; 2] {
    let (mut units, mut bytes) = (0, 0);
    model.take_floating(&mut Budget::unlimited());
    loop {
        let mut budget = Budget::new(1);
        let verdict = model.solve(&mut budget);
        (units, bytes) = (units + budget.spent(), bytes.max(model.heap_bytes() as u64));
        if verdict != Solve::Paused {
            assert_eq!(verdict, Solve::Done);
            return [units, bytes];
        }
    }
}

#[test]
fn a_hut_is_solved_directly_at_its_recorded_cost() {
    assert_cost(cost(&mut house(6, 1).model(STEADY)), [45_700, 667_000]);
}

#[test]
fn a_wide_floor_is_solved_at_its_recorded_cost() {
    let floor = Shape::default().with([0, 0, 0], [47, 1, 47], METAL).without([1, 0, 1], [46, 0, 46]);
    assert_cost(cost(&mut floor.model(STEADY)), [544_000, 1_640_000]);
}

#[test]
fn a_solid_keep_is_solved_on_many_levels_at_its_recorded_cost() {
    assert_cost(
        cost(&mut Shape::default().with([0, 0, 0], [27, 39, 27], STONE).model(STEADY)),
        [6_810_000, 19_300_000],
    );
}

#[test]
fn stiff_and_soft_rubble_is_solved_at_its_recorded_cost() {
    assert_cost(cost(&mut rubble(&mut Dice::new(2), [14, 20, 14], 60).model(STEADY)), [679_000, 3_150_000]);
}

#[test]
fn a_house_is_found_far_from_buckling_at_its_recorded_cost() {
    let mut shape = house(15, 4).with([0, 0, -1], [14, 3, -1], GRANITE);
    shape.loads_kn.insert(Pos::new(7, 16, 7), [40.0, 0.0, 0.0]);
    assert_cost(cost(&mut shape.model(Options::default())), [562_000, 1_400_000]);
}

#[test]
fn a_slender_wall_is_found_near_buckling_at_its_recorded_cost() {
    let wall = Shape::default().with([0, 0, 0], [0, 59, 23], STONE).without([0, 5, 4], [0, 30, 9]);
    assert_cost(cost(&mut wall.model(Options::default())), [326_000, 847_000]);
}

#[test]
fn piers_that_are_all_about_as_near_to_buckling_are_told_apart_at_the_recorded_cost() {
    let beam = Shape::default().with([0, 0, 0], [24, 0, 0], STONE);
    let piers = (0..9).fold(beam, |shape, i| shape.with([3 * i, 0, 0], [3 * i, 44 + 2 * i, 0], STONE));
    assert_cost(cost(&mut piers.model(Options::default())), [117_000, 464_000]);
}

#[test]
fn a_ruin_that_is_far_overloaded_is_solved_no_more_finely_than_it_must_be() {
    let mut ruin = house(15, 4);
    ruin.members.values_mut().for_each(|member| member.condition.damage = 0.999);
    assert_cost(cost(&mut ruin.model(STEADY)), [569_000, 1_370_000]);
}

#[test]
fn a_course_of_blocks_is_laid_and_a_doorway_cut_at_the_recorded_cost() {
    let mut model = house(25, 3).with([0, 0, -2], [24, 8, -1], STONE).solved(STEADY);
    let laid = (4..12).map(|x| (Pos::new(x, 9, -2), Some(member(WOOD))));
    let cut = (0..3).map(|y| (Pos::new(18, y, -2), None));
    let total = laid.chain(cut).fold([0, 0], |[units, bytes], (pos, member)| {
        model.set(pos, member);
        let [more_units, more_bytes] = cost(&mut model);
        [units + more_units, bytes.max(more_bytes)]
    });
    assert_cost(total, [423_000, 1_720_000]);
}
