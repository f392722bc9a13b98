//! Whatever the edits and their timing, the answer is that of a fresh model.

use std::collections::BTreeSet;

use corbel_engine::budget::Budget;
use corbel_engine::grid::{Face, Faces, Pos};
use corbel_engine::load::elastic::{Elastic, Options};
use corbel_engine::load::settle::{Outcome, Settle};
use corbel_engine::load::{Condition, GRAVITY_M_S2, LoadModel, Member, Solve};

use super::shapes::*;

/// A model, beside a plain record of what it should hold.
struct Edited {
    model: Elastic,
    shape: Shape,
}

impl Edited {
    fn new(shape: Shape) -> Self {
        Self { model: shape.solved(STEADY), shape }
    }

    fn set(&mut self, pos: Pos, member: Option<Member>) {
        self.model.set(pos, member);
        if let Some(member) = member {
            self.shape.members.insert(pos, member);
        } else {
            self.shape.members.remove(&pos);
            self.shape.loads_kn.remove(&pos);
        }
    }

    fn load(&mut self, pos: Pos, force_kn: [f64; 3]) {
        self.model.set_load(pos, force_kn);
        self.shape.loads_kn.insert(pos, force_kn);
    }

    fn edit_at_random(&mut self, dice: &mut Dice) {
        let members = &self.shape.members;
        let Some((&pos, &member)) = members.iter().nth(dice.below(members.len().max(1) as i32) as usize) else {
            return;
        };
        let beside = pos.offset(dice.below(3) - 1, dice.below(2), dice.below(3) - 1);
        let condition = Condition { damage: f64::from(dice.below(100)) / 100.0, ..Condition::SOUND };
        match dice.below(12) {
            0..5 => self.set(pos, None),
            5..9 => self.set(beside, Some(standing(beside, dice.material()))),
            9 => self.load(pos, dice.force_kn()),
            10 => self.set(pos, Some(Member { condition, ..member })),
            _ => {
                self.set(pos, Some(Member { ground: dice.pick(&[Faces::NONE, Faces::NONE.with(Face::Up)]), ..member }))
            }
        }
    }

    /// Checks what the model says is floating against a flood from the ground.
    fn drop_floating(&mut self) {
        let mut floating: BTreeSet<Pos> = self.shape.members.keys().copied().collect();
        let mut stack: Vec<Pos> = floating.extract_if(.., |pos| !self.shape.members[pos].ground.is_empty()).collect();
        while let Some(pos) = stack.pop() {
            stack.extend(pos.around().filter(|near| floating.remove(near)));
        }
        let taken = self.model.take_floating(&mut Budget::unlimited());
        assert!(taken.iter().map(|member| &member.0).eq(&floating));
        floating.into_iter().for_each(|pos| self.set(pos, None));
    }

    #[track_caller]
    fn assert_fresh(&mut self, what: &str) {
        self.drop_floating();
        solve(&mut self.model);
        assert_close(&ratios(&self.model), &ratios(&self.shape.solved(STEADY)), what);
    }
}

#[test]
fn a_warm_solve_equals_a_cold_one_after_any_edits() {
    let shapes =
        [house(17, 4), house(9, 14), scaffold(&mut Dice::new(3), 110), rubble(&mut Dice::new(4), [16, 9, 16], 70)];
    for (seed, shape) in (0..).zip(shapes) {
        let (mut edited, mut dice) = (Edited::new(shape), Dice::new(seed));
        for round in 0..40 {
            (0..dice.pick(&[1, 1, 1, 2, 6])).for_each(|_| edited.edit_at_random(&mut dice));
            edited.assert_fresh(&format!("shape {seed}, round {round}"));
        }
    }
}

#[test]
fn edits_and_forks_during_a_paused_solve_lose_nothing() {
    let (mut edited, mut dice) = (Edited::new(house(17, 4)), Dice::new(9));
    for round in 0..25 {
        for _ in 0..8 {
            edited.edit_at_random(&mut dice);
            edited.drop_floating();
            assert_ne!(edited.model.solve(&mut Budget::new(dice.pick(&[1, 5_000, 60_000]))), Solve::Unconverged);
        }
        let mut fork = edited.model.fork();
        edited.assert_fresh(&format!("round {round}"));
        solve(&mut *fork);
        assert_close(&ratios(&*fork), &ratios(&edited.model), &format!("fork {round}"));
    }
}

#[test]
fn what_floats_is_known_through_any_edits() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let mut edited = Edited::new(rubble(&mut dice, [9, 9, 9], 18));
        for _ in 0..30 {
            (0..dice.pick(&[1, 3, 20])).for_each(|_| edited.edit_at_random(&mut dice));
            edited.drop_floating();
        }
        edited.assert_fresh(&format!("seed {seed}"));
    }
}

#[test]
fn light_blocks_that_each_change_little_add_up_at_a_distant_neck() {
    for (height, material) in [(1, LEAVES), (2, FENCE), (3, WOOL), (2, WOOD)] {
        let plinth =
            Shape::default().with([0, 0, 0], [27, 3, 27], STONE).with([13, 4, 13], [13, 3 + height, 13], STONE);
        let mut edited = Edited::new(plinth.with([6, 4 + height, 6], [20, 4 + height, 20], WOOD));
        for z in 6..=20 {
            edited.set(Pos::new(20, 5 + height, z), Some(member(material)));
            solve(&mut edited.model);
            if z % 3 == 0 {
                edited.assert_fresh(&format!("neck {height} high, block {z}"));
            }
        }
    }
}

#[test]
fn a_neck_between_two_solid_masses_is_never_more_than_a_few_hundredths_behind() {
    // The coarse copy that judges an edit from afar takes the neck for part of a rigid lump.
    let (neck, rim) = (Pos::new(13, 5, 13), Pos::new(20, 7, 13));
    let top = Shape::default().with(neck.into(), neck.into(), STONE).with([6, 6, 6], [20, 7, 20], WOOD);
    let mut model = top.clone().with([0, 0, 0], [27, 4, 27], STONE).solved(STEADY);
    let mut alone = top.fixed(neck.into(), neck.into(), Face::Down).solved(STEADY);
    for step in 1..=14 {
        let [found, exact] = [&mut model, &mut alone].map(|model| {
            model.set_load(rim, [0.0, -0.9 * f64::from(step), 0.0]);
            solve(model);
            model.stress(neck).unwrap().ratio
        });
        assert!((found - exact).abs() < 0.03, "{found} where {exact} is exact, at step {step}");
    }
}

#[test]
fn small_loads_add_up_at_a_distant_neck_whether_they_twist_press_or_bend_it() {
    let (neck, rims) = (Pos::new(13, 8, 13), [Pos::new(6, 14, 13), Pos::new(20, 14, 13)]);
    let mut shape = Shape::default().with([0, 0, 0], [27, 3, 27], STONE).with([6, 14, 6], [20, 14, 20], WOOD);
    // Only the neck is weak enough to feel the loads.
    shape.members.values_mut().for_each(|member| member.condition.reinforcement = 100.0);
    let shape = shape.with([13, 4, 13], [13, 13, 13], STONE);
    let weight_kn = (225.0 * 0.6 + 6.0 * 2.4) * GRAVITY_M_S2;
    for (twist_kn, press_kn, bend_kn) in [(0.25, 0.0, 0.0), (0.0, 15.0, 0.0), (0.0, 0.0, 0.2)] {
        let mut model = shape.model(STEADY);
        let mut costs = Vec::new();
        for step in [100.0, 100.1].into_iter().chain((101..114).map(f64::from)) {
            for (rim, side) in rims.into_iter().zip([-1.0, 1.0]) {
                model.set_load(rim, [0.0, step * (side * bend_kn - press_kn), step * side * twist_kn]);
            }
            costs.push(solve(&mut model));
            let (thrust, flexure) = (weight_kn + 2.0 * step * press_kn, 6.0 * 14.0 * step * bend_kn);
            let by_statics = (4.8 * 14.0 * step * twist_kn / (3000.0 + 0.6 * (thrust - 2.4 * GRAVITY_M_S2)))
                .max((flexure + thrust) / 8000.0);
            let found = model.stress(neck).unwrap().ratio;
            assert!((found - by_statics).abs() < 0.01, "{found} where {by_statics} is exact, at step {step}");
        }
        assert!(costs[1] * 3 < costs[0], "a load too small to matter needs no whole solve: {costs:?}");
    }
}

#[test]
fn a_typical_edit_costs_a_small_part_of_a_whole_solve() {
    let mut model = house(41, 3).with([0, 0, -2], [40, 12, -1], STONE).model(Options::default());
    let whole = solve(&mut model);
    let mut costs: Vec<u64> = (0..9)
        .map(|i| {
            model.set(Pos::new(3 + 4 * i, 3 + i, -2), None);
            solve(&mut model)
        })
        .collect();
    costs.sort_unstable();
    assert!(costs[4] * 20 < whole, "{costs:?} against {whole}");
}

#[test]
fn damage_and_reinforcement_change_a_ratio_without_a_solve() {
    let (mut model, pos) = (house(17, 4).solved(STEADY), Pos::new(0, 0, 8));
    let sound = model.stress(pos).unwrap().ratio;
    let condition = Condition { damage: 0.5, reinforcement: 1.5, heat_factor: 0.8 };
    model.set(pos, Some(Member { condition, ..standing(pos, STONE) }));
    assert_eq!(solve(&mut model), 0);
    assert!((model.stress(pos).unwrap().ratio * 0.6 / sound - 1.0).abs() < 1e-5);
}

#[test]
fn strength_lost_during_a_paused_solve_leaves_the_ratios_within_the_tolerance() {
    // So strong that rough forces would do, until the strength goes.
    let (shape, condition) = (house(25, 5), Condition { reinforcement: 1e5, ..Condition::SOUND });
    let mut model = shape.model(STEADY);
    shape.members.iter().for_each(|(&pos, &member)| model.set(pos, Some(Member { condition, ..member })));
    assert_eq!(model.solve(&mut Budget::new(1)), Solve::Paused);
    shape.members.iter().for_each(|(&pos, &member)| model.set(pos, Some(member)));
    solve(&mut model);
    assert_close(&ratios(&model), &ratios(&shape.solved(STEADY)), "after the loss");
}

#[test]
fn edits_that_outrun_every_solve_delay_a_collapse_and_do_not_change_it() {
    let shape = house(17, 4).with([17, 8, 8], [28, 8, 8], STONE).with([-9, 12, 8], [-1, 12, 8], STONE);
    let shape = shape.with([8, 2, -3], [8, 2, -1], STONE).with([8, 1, -3], [8, 1, -3], STONE);
    let expected = Settle::default().finish(&mut shape.model(STEADY));
    assert!(expected.rounds.len() > 1);

    // A post that meets the ground and leaves it again needs a whole solve each time.
    let (mut model, foot, mut rounds) = (shape.model(STEADY), Pos::new(8, 0, -3), Vec::new());
    for tick in 0..600 {
        model.set(foot, (tick % 2 == 0).then(|| standing(foot, STONE)));
        assert_eq!(model.take_floating(&mut Budget::unlimited()), []);
        assert_eq!(model.solve(&mut Budget::new(20_000)), Solve::Paused);
        let overdue = model.take_overdue();
        if !overdue.is_empty() {
            rounds.push(Settle::default().fail(&mut model, &overdue, &mut Budget::unlimited()));
        }
    }
    assert_eq!(Outcome { rounds, is_converged: true }.overloaded(), expected.overloaded());
}
