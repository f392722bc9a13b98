//! What holds for any structure.

use std::collections::BTreeMap;

use corbel_engine::budget::Budget;
use corbel_engine::grid::{Face, Pos};
use corbel_engine::load::elastic::Options;
use corbel_engine::load::{GRAVITY_M_S2, LoadModel, Member, Reaction, Solve, Stress};

use super::shapes::*;

#[test]
fn reactions_balance_weight_and_outside_loads() {
    for seed in 0..6 {
        let shape = rubble(&mut Dice::new(seed), [3 + 3 * i32::from(seed), 12, 9], 50);
        let (mut sum, mut weight) = ([0.0; 3], 0.0);
        for member in shape.members.values() {
            let material = materials()[usize::from(member.material.0)];
            weight += material.density_t_m3 * material.volume_m3 * GRAVITY_M_S2;
        }
        for reaction in shape.solved(STEADY).reactions() {
            sum = [0, 1, 2].map(|axis| sum[axis] + reaction.force_kn[axis]);
        }
        for (axis, gravity) in [0.0, -weight, 0.0].into_iter().enumerate() {
            let applied = gravity + shape.loads_kn.values().map(|force| force[axis]).sum::<f64>();
            assert!((sum[axis] - applied).abs() < 1e-3 * weight, "seed {seed}: {sum:?} under {weight}");
        }
    }
}

#[test]
fn a_mirrored_turned_or_moved_structure_has_the_same_ratios() {
    let moves: [fn(Pos) -> Pos; 3] =
        [|p| Pos::new(-p.x, p.y, p.z), |p| Pos::new(-p.z, p.y, p.x), |p| p.offset(29_999_001, -63, -12_345_678)];
    for (shape, name) in [(house(13, 3), "house"), (scaffold(&mut Dice::new(1), 60), "scaffold")] {
        let before = ratios(&shape.solved(STEADY));
        for change in moves {
            let members = shape.members.iter().map(|(&pos, &member)| (change(pos), member)).collect();
            let expected = before.iter().map(|(&pos, &ratio)| (change(pos), ratio)).collect();
            assert_close(&ratios(&Shape { members, ..Shape::default() }.solved(STEADY)), &expected, name);
        }
    }
}

/// Everything that a model says along a fixed series of edits, on a site with structures of every size.
fn history(options: Options, units: u64) -> Vec<(Vec<Stress>, Vec<Reaction>)> {
    let site = house(21, 5).with([40, 0, 0], [40, 59, 0], STONE).with([50, 0, 0], [58, 8, 8], WOOD);
    let (mut model, mut dice, mut history) = (site.model(options), Dice::new(7), Vec::new());
    for _ in 0..5 {
        model.take_floating(&mut Budget::unlimited());
        while model.solve(&mut Budget::new(units)) == Solve::Paused {}
        history.push((model.stresses_above(-1.0), model.reactions()));
        model.set(dice.pick(&model.positions()), None);
    }
    history
}

#[test]
fn threads_vector_width_and_pauses_change_no_bit() {
    let on_threads = |count, options, units| {
        rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(|| history(options, units))
    };
    let usual = Options::default();
    let expected = on_threads(1, usual, u64::MAX);
    assert!(on_threads(5, usual, u64::MAX) == expected, "threads");
    assert!(on_threads(2, Options { wide_vectors: false, ..usual }, u64::MAX) == expected, "vector width");
    assert!(on_threads(2, usual, 1) == expected, "pauses");
}

#[test]
fn a_large_solve_keeps_close_to_its_budget_from_the_start() {
    let (mut model, mut call_count) = (house(45, 6).model(Options::default()), 0);
    loop {
        let mut budget = Budget::new(50_000);
        let verdict = model.solve(&mut budget);
        assert!(budget.spent() < 350_000, "{} units in call {call_count}", budget.spent());
        assert!(model.heap_bytes() < 700 * model.member_count(), "{} bytes", model.heap_bytes());
        call_count += 1;
        if verdict == Solve::Done {
            break assert!(call_count > 20);
        }
    }
}

#[test]
fn a_small_structure_does_not_wait_for_a_large_one() {
    let mut model = house(45, 6).model(STEADY);
    assert_eq!(model.solve(&mut Budget::new(50_000)), Solve::Paused);
    let post = Pos::new(-20, 0, 0);
    model.set(post, Some(standing(post, STONE)));
    for _ in 0..2 {
        assert_eq!(model.solve(&mut Budget::new(50_000)), Solve::Paused);
    }
    assert!(model.stress(post).unwrap().ratio > 0.0);
}

#[test]
fn a_round_of_failure_takes_its_peak_over_each_structure_unless_told_to_share_it() {
    let arms = Shape::default().with([0, 1, 0], [6, 1, 0], STONE).with([0, 1, 5], [19, 1, 5], STONE);
    let arms = arms.fixed([0, 1, 0], [0, 1, 5], Face::West);
    let fails_short_arm = |options| arms.solved(options).failing().iter().any(|stress| stress.pos.z == 0);
    assert!(fails_short_arm(STEADY));
    assert!(!fails_short_arm(Options::SCENE));
}

#[test]
fn the_joints_of_an_inspected_block_balance_its_weight_and_give_its_ratio() {
    let model = Shape::default().with([0, 0, 0], [0, 9, 0], STONE).with([1, 10, 0], [3, 10, 0], STONE).solved(STEADY);
    let weight = 2.4 * GRAVITY_M_S2;
    for pos in model.positions() {
        let inspection = model.inspect(pos).unwrap();
        assert!((inspection.joints.iter().map(|joint| joint.force_kn[1]).sum::<f64>() - weight).abs() < 1e-3);
        assert_eq!(inspection.joints.iter().map(|joint| joint.ratio).fold(0.0, f64::max), inspection.stress.ratio);
        assert_eq!(inspection.joints.iter().any(|joint| joint.is_ground), pos.y == 0);
    }
    assert!((model.inspect(Pos::new(0, 0, 0)).unwrap().tensor_kpa[1][1] + 12.5 * weight).abs() < 1e-3);
}

#[test]
fn absurd_loads_and_strengths_give_finite_ratios() {
    let mut shape = house(11, 2);
    let cells: Vec<Pos> = shape.members.keys().copied().collect();
    shape.loads_kn = BTreeMap::from([(cells[300], [f64::NAN, f64::INFINITY, 0.0]), (cells[500], [1e300, 0.0, 0.0])]);
    shape.members.entry(cells[100]).and_modify(|Member { condition, .. }| condition.damage = 1.0);
    assert!(ratios(&shape.solved(Options::default())).values().all(|ratio| ratio.is_finite()));
}
