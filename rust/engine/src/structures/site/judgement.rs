//! The steps by which a site that has been read comes to stand, pop a placement off, or warn and fail.

use std::collections::BTreeMap;

use super::{CRACKING_RATIO, Phase, Site};
use crate::blame::{Blame, Reason};
use crate::budget::Budget;
use crate::changes::Footings;
use crate::grid::Pos;
use crate::load::settle::{Round, Settle};
use crate::load::{Solve, Stress};
use crate::structures::trials::{PinTrial, Placement, PlacementTrial, Pop};

/// What a turn found. The model has it already; the world does not yet.
pub enum Finding {
    Fell(Round, Blame),
    /// Floating as found, with nobody to blame. They stay in the world and leave the model.
    Forgotten(Vec<Pos>),
    Popped(Pop),
    Helped {
        anchors: Vec<Pos>,
        reinforced: BTreeMap<Pos, f64>,
        is_commanded: bool,
    },
    Strained(Vec<Stress>),
    Stands(Footings),
    Unpinned(Vec<Pos>),
    Unconverged(Blame),
}

pub struct Rules<'a> {
    pub settle: Settle<'a>,
    pub tick: u64,
    pub warning_ticks: u64,
}

impl Site {
    /// Advances the judgement of a site that has been read, by one step or until the budget runs out.
    pub fn judge(&mut self, rules: &Rules, budget: &mut Budget) -> Vec<Finding> {
        let mut findings = Vec::new();
        while self.step(rules, budget, &mut findings) && !budget.is_exhausted() {}
        findings
    }

    /// Returns whether another step can follow at once.
    fn step(&mut self, rules: &Rules, budget: &mut Budget, findings: &mut Vec<Finding>) -> bool {
        if self.adoption.is_some() {
            return self.adopt(budget, findings);
        }
        if let Some(trial) = &mut self.pin_trial {
            if let Some(released) = trial.step(budget) {
                findings.push(Finding::Unpinned(released));
                self.pin_trial = None;
            }
            return false;
        }
        self.drop_loose(rules, budget, findings);
        if let Some(trial) = &mut self.placement_trial {
            let Some(pops) = trial.step(budget) else { return false };
            let judged = trial.judged();
            self.placement_trial = None;
            pops.into_iter().for_each(|pop| self.pop(pop, findings));
            self.placements.retain(|placement| !judged.contains(&(placement.pos, placement.blame)));
            return true;
        }
        let is_failing = self.phase == Phase::Failing;
        let solve = if is_failing { self.model.solve_for_failure(budget) } else { self.model.solve(budget) };
        self.solved = (solve != Solve::Paused).then_some(solve);
        let Some(blame) = self.blame else { return false };
        if solve == Solve::Paused {
            let overdue = self.model.take_overdue();
            return !overdue.is_empty() && self.overload(&overdue, blame, rules, budget, findings);
        }
        if solve == Solve::Unconverged {
            findings.push(Finding::Unconverged(blame));
            self.calm();
            return false;
        }
        budget.spend(self.cell_count as u64 / 16);
        match self.model.failing() {
            failing if failing.is_empty() => self.stand(blame, budget, findings),
            failing => return self.overload(&failing, blame, rules, budget, findings),
        }
        false
    }

    fn adopt(&mut self, budget: &mut Budget, findings: &mut Vec<Finding>) -> bool {
        let Some(adoption) = &mut self.adoption else { return true };
        let solve = adoption.step(&mut *self.model, budget);
        self.has_adoption_begun = solve == Solve::Paused;
        // The marks are saved after every step, since a cell that is read again takes its condition from them.
        let (anchors, reinforced) = (std::mem::take(&mut adoption.anchors), std::mem::take(&mut adoption.reinforced));
        findings.push(Finding::Helped { anchors, reinforced, is_commanded: self.is_commanded });
        if solve != Solve::Paused {
            (self.adoption, self.is_commanded, self.solved) = (None, false, Some(solve));
            findings.push(Finding::Strained(Vec::new()));
            self.calm();
            self.try_pins(budget);
        }
        false
    }

    fn drop_loose(&mut self, rules: &Rules, budget: &mut Budget, findings: &mut Vec<Finding>) {
        let Some(blame) = self.blame else {
            let floating = self.model.take_floating(budget).into_iter().map(|(pos, _)| pos).collect();
            return findings.push(Finding::Forgotten(floating));
        };
        let Some(mut round) = rules.settle.drop_floating(&mut *self.model, budget) else { return };
        // Blocks that were placed on nothing that holds come back, unless they are part of something larger.
        if !self.placements.is_empty() {
            let is_placed = |pos: &Pos| self.placements.iter().any(|placement| placement.pos == *pos);
            let pieces = round.pieces().into_iter().filter(|piece| piece.cells.iter().all(is_placed));
            let popped: Vec<Pos> = pieces.flat_map(|piece| piece.cells).collect();
            round.loose.retain(|(pos, _)| !popped.contains(pos));
            popped.into_iter().for_each(|pos| self.pop((pos, Reason::CutOff {}), findings));
        }
        findings.push(Finding::Fell(round, blame));
    }

    fn pop(&mut self, (pos, reason): (Pos, Reason), findings: &mut Vec<Finding>) {
        let Some(&Placement { blame, .. }) = self.placements.iter().find(|placement| placement.pos == pos) else {
            return;
        };
        self.forget_placement(pos);
        self.model.set(pos, None);
        self.solved = None;
        findings.push(Finding::Popped(Pop { pos, reason, blame }));
    }

    fn stand(&mut self, blame: Blame, budget: &mut Budget, findings: &mut Vec<Finding>) {
        self.calm();
        let reactions = self.model.reactions();
        budget.spend(4 * reactions.len() as u64);
        findings.push(Finding::Stands(Footings { reactions, blame }));
        findings.push(Finding::Strained(self.model.stresses_above(CRACKING_RATIO)));
        self.try_pins(budget);
    }

    fn try_pins(&mut self, budget: &mut Budget) {
        if !self.pins.is_empty() && self.grant.covers_copy {
            self.pin_trial = Some(PinTrial::new(&*self.model, &self.pins, budget));
        }
    }

    fn overload(
        &mut self,
        failing: &[Stress],
        blame: Blame,
        rules: &Rules,
        budget: &mut Budget,
        findings: &mut Vec<Finding>,
    ) -> bool {
        if self.phase == Phase::Calm && !self.placements.is_empty() {
            if self.grant.covers_copy {
                self.placement_trial = Some(PlacementTrial::new(&*self.model, self.placements.clone(), budget));
            } else {
                while let Some(placement) = self.placements.last() {
                    self.pop((placement.pos, Reason::Placement { stress: failing[0] }), findings);
                }
            }
            return true;
        }
        if self.phase == Phase::Calm {
            self.phase = Phase::Warning { until: rules.tick + rules.warning_ticks };
        }
        if self.is_warning(rules.tick, rules.warning_ticks) {
            findings.push(Finding::Strained(self.model.stresses_above(CRACKING_RATIO)));
            return false;
        }
        (self.phase, self.solved) = (Phase::Failing, None);
        self.placements.clear();
        findings.push(Finding::Fell(rules.settle.fail(&mut *self.model, failing, budget), blame));
        true
    }
}
