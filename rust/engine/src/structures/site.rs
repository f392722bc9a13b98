//! A site: built blocks that touch, in a load model of their own, and how far their judgement has come.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::grant::Grant;
use super::trials::{PinTrial, Placement, PlacementTrial, Pop};
use crate::blame::{ActorId, Blame, Cause, Reason};
use crate::budget::Budget;
use crate::changes::Footings;
use crate::grid::{ChunkPos, Pos, SectionPos};
use crate::hash::HashSet;
use crate::load::settle::{Adoption, Round, Settle};
use crate::load::{LoadModel, Member, Solve, Stress};

/// More placements than this before one verdict are an editor's work, and none pops off.
const MAX_PLACEMENT_COUNT: usize = 64;

/// From this ratio on, a block shows cracks.
pub const CRACKING_RATIO: f64 = 0.9;

/// What a change may lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Disturbance {
    /// Nothing: the model only keeps up.
    Quiet,
    Judged(Blame),
    /// What it leaves floating or overloaded is adopted.
    Excused,
    /// The same, for a command that wants to know what that took.
    Adopted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Failing,
    Warning { until: u64 },
    Calm,
}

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

pub struct Site {
    pub model: Box<dyn LoadModel>,
    /// The cells to read from the world, again or for the first time.
    pub pending: VecDeque<Pos>,
    /// Those whose reading waits for a section.
    pub blocked: Vec<Pos>,
    pub awaited: Vec<SectionPos>,
    pub is_waiting: bool,
    /// Members, and cells that are pending or blocked.
    pub cell_count: usize,
    pub sections: HashSet<SectionPos>,
    /// The members that chunks which are not loaded hold up.
    pub borders: BTreeMap<ChunkPos, BTreeSet<Pos>>,
    /// Each pinned member as it would be without its pin.
    pub pins: BTreeMap<Pos, Member>,
    /// The last that was not quiet. It is taken up again when a border becomes known.
    pub last_disturbance: Disturbance,
    /// Present until the change that it names has been judged to the end.
    pub blame: Option<Blame>,
    pub phase: Phase,
    /// The last solve's end, until the model changes.
    pub solved: Option<Solve>,
    /// A site past the size limit has no model, and all its cells stay pending.
    pub held_until: Option<u64>,
    pub last_used: u64,
    pub last_turn: u64,
    /// The blocks that show cracks, worst first.
    pub strained: Vec<Stress>,
    pub grant: Grant,
    placements: Vec<Placement>,
    placement_count: usize,
    adoption: Option<Adoption>,
    has_adoption_begun: bool,
    /// A break or a blast is among what is being judged.
    has_loss: bool,
    is_commanded: bool,
    placement_trial: Option<PlacementTrial>,
    pin_trial: Option<PinTrial>,
}

impl Site {
    pub fn new(model: Box<dyn LoadModel>, tick: u64) -> Self {
        Self {
            model,
            pending: VecDeque::new(),
            blocked: Vec::new(),
            awaited: Vec::new(),
            is_waiting: false,
            cell_count: 0,
            sections: HashSet::default(),
            borders: BTreeMap::new(),
            pins: BTreeMap::new(),
            last_disturbance: Disturbance::Quiet,
            blame: None,
            phase: Phase::Calm,
            solved: None,
            held_until: None,
            last_used: tick,
            last_turn: 0,
            strained: Vec::new(),
            grant: Grant::default(),
            placements: Vec::new(),
            placement_count: 0,
            adoption: None,
            has_adoption_begun: false,
            has_loss: false,
            is_commanded: false,
            placement_trial: None,
            pin_trial: None,
        }
    }

    /// Some may be listed twice.
    pub fn cells(&self) -> Vec<Pos> {
        let mut cells = self.model.positions();
        cells.extend(self.pending.iter().chain(&self.blocked));
        cells
    }

    /// Whether the model is level with the mirror.
    pub fn is_read(&self) -> bool {
        self.pending.is_empty() && self.blocked.is_empty()
    }

    pub fn is_at_rest(&self) -> bool {
        self.held_until.is_some()
            || self.is_read() && self.solved.is_some() && self.unfinished().is_none() && self.pin_trial.is_none()
    }

    pub fn has_copy(&self) -> bool {
        self.placement_trial.is_some() || self.pin_trial.is_some()
    }

    pub fn may_need_copy(&self) -> bool {
        !self.placements.is_empty() || !self.pins.is_empty()
    }

    /// Whether a turn would get anywhere.
    pub fn has_work(&self, tick: u64, warning_ticks: u64) -> bool {
        let is_biding = self.is_warning(tick, warning_ticks) && self.is_read() && self.solved.is_some();
        !self.is_at_rest() && !self.is_waiting && !is_biding
    }

    fn is_warning(&self, tick: u64, warning_ticks: u64) -> bool {
        matches!(self.phase, Phase::Warning { until } if tick < until && warning_ticks > 0)
    }

    pub fn unfinished(&self) -> Option<Disturbance> {
        match self.adoption {
            Some(_) if self.is_commanded => Some(Disturbance::Adopted),
            Some(_) => Some(Disturbance::Excused),
            None => self.blame.map(Disturbance::Judged),
        }
    }

    pub fn disturb(&mut self, disturbance: Disturbance) {
        match disturbance {
            Disturbance::Quiet => return,
            // A change that is merely exempt calls off no collapse, and excuses nobody else's break.
            Disturbance::Excused if self.phase != Phase::Calm || self.has_loss && self.adoption.is_none() => return,
            Disturbance::Excused | Disturbance::Adopted => {
                self.adoption = Some(Adoption::default());
                self.is_commanded |= disturbance == Disturbance::Adopted;
            }
            // A player's edit explains a fall better than the machinery that runs meanwhile.
            Disturbance::Judged(blame) => {
                self.has_loss |= matches!(blame.cause, Cause::Break | Cause::Explosion);
                if self.has_loss && !self.has_adoption_begun && !self.is_commanded {
                    self.adoption = None;
                }
                if self.blame.is_none() || self.phase == Phase::Calm && blame.actor != ActorId::NOBODY {
                    self.blame = Some(blame);
                }
            }
        }
        self.last_disturbance = disturbance;
        self.unsolve();
    }

    pub fn unsolve(&mut self) {
        (self.solved, self.pin_trial) = (None, None);
    }

    pub fn note_placement(&mut self, placement: Placement) {
        self.placement_count += 1;
        self.placements.push(placement);
        if self.placement_count > MAX_PLACEMENT_COUNT {
            self.placements.clear();
        }
    }

    pub fn forget_placement(&mut self, pos: Pos) {
        self.placements.retain(|placement| placement.pos != pos);
    }

    /// Takes over the judgement of a site whose cells this one has been given.
    pub fn absorb(&mut self, other: Site) {
        // What is held still is not judged, and must not be later, when an unload cuts it down to size.
        if self.held_until.is_some() {
            return self.strained.extend(other.strained);
        }
        if self.last_disturbance == Disturbance::Quiet {
            self.last_disturbance = other.last_disturbance;
        }
        other.unfinished().into_iter().chain(other.blame.map(Disturbance::Judged)).for_each(|d| self.disturb(d));
        if other.phase < self.phase {
            (self.phase, self.blame) = (other.phase, other.blame);
        }
        self.placement_count += other.placement_count - other.placements.len();
        other.placements.into_iter().for_each(|placement| self.note_placement(placement));
        self.placements.sort_by_key(|placement| placement.blame);
        self.strained.extend(other.strained);
        self.last_used = self.last_used.max(other.last_used);
    }

    /// Ends the judgement.
    pub fn calm(&mut self) {
        (self.blame, self.phase, self.placement_trial, self.placement_count) = (None, Phase::Calm, None, 0);
        self.has_loss = false;
        self.placements.clear();
    }

    /// The blame of a judgement that a new site can take over. One of placements cannot: they could no longer pop off.
    pub fn open_blame(&self) -> Option<Blame> {
        self.blame.filter(|_| self.adoption.is_none() && (self.phase != Phase::Calm || self.placements.is_empty()))
    }

    /// Frees the model of a site that is past the size limit.
    pub fn hold(&mut self, empty: Box<dyn LoadModel>, until: u64) {
        let held = Site { pending: self.cells().into(), held_until: Some(until), ..Site::new(empty, self.last_used) };
        *self = Site { cell_count: self.cell_count, sections: std::mem::take(&mut self.sections), ..held };
    }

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
            let (judged, _) = (trial.judged(), self.placement_trial.take());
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
