//! Questions of the form "what if", put to a copy of a site's model. Each pauses when its budget runs out.

use std::collections::{BTreeMap, VecDeque};

use crate::blame::{Blame, Reason};
use crate::budget::Budget;
use crate::grid::Pos;
use crate::load::{LoadModel, MaterialId, Member, Solve, Stress};

/// A pin goes only if its block then holds by more than a model's tolerance.
const UNPINNING_RATIO: f64 = 0.98;

/// A block that a player has placed, and that has not been found to hold yet.
#[derive(Clone)]
pub struct Placement {
    pub pos: Pos,
    pub blame: Blame,
    /// The neighbours that changed shape to meet it, as fences do, with what they were and what they became.
    pub reshaped: Vec<(Pos, [MaterialId; 2])>,
}

pub struct Pop {
    pub pos: Pos,
    pub reason: Reason,
    pub blame: Blame,
}

pub fn fork(model: &dyn LoadModel, budget: &mut Budget) -> Box<dyn LoadModel> {
    // Not by its bytes: what a hash table holds in reserve differs between processors.
    budget.spend(8 * model.member_count() as u64);
    model.fork()
}

/// The worst overload in a solved model.
pub fn overload(model: &dyn LoadModel) -> Option<Stress> {
    model.peak().filter(|peak| peak.ratio > 1.0)
}

/// Finds which placements overload a site: takes them all out, and puts them back one at a time.
pub struct PlacementTrial {
    model: Box<dyn LoadModel>,
    placements: Vec<(Option<Member>, Placement)>,
    untried: VecDeque<usize>,
    /// The one whose solve is under way. Without one, it is the solve of the site as it was before them all.
    trying: Option<usize>,
    pops: Vec<(Pos, Reason)>,
}

impl PlacementTrial {
    pub fn new(model: &dyn LoadModel, placements: Vec<Placement>, budget: &mut Budget) -> Self {
        let placements: Vec<_> = placements.into_iter().map(|placed| (model.member(placed.pos), placed)).collect();
        let untried = (0..placements.len()).filter(|&i| placements[i].0.is_some()).collect();
        let mut trial = Self { model: fork(model, budget), placements, untried, trying: None, pops: Vec::new() };
        (0..trial.placements.len()).rev().for_each(|i| trial.put(i, false));
        trial
    }

    pub fn judged(&self) -> Vec<(Pos, Blame)> {
        self.placements.iter().map(|(_, placement)| (placement.pos, placement.blame)).collect()
    }

    /// The blocks to pop off, once they are known. None if the site was failing without them.
    pub fn step(&mut self, budget: &mut Budget) -> Option<Vec<(Pos, Reason)>> {
        if !self.model.take_floating(budget).is_empty() {
            return Some(Vec::new());
        }
        loop {
            let overload = match self.model.solve(budget) {
                Solve::Paused => return None,
                Solve::Done => overload(&*self.model),
                Solve::Unconverged => None,
            };
            match (overload, self.trying) {
                (Some(_), None) => return Some(Vec::new()),
                (Some(stress), Some(i)) => {
                    self.pops.push((self.placements[i].1.pos, Reason::Placement { stress }));
                    self.put(i, false);
                }
                (None, _) => {}
            }
            self.trying = self.put_next(budget);
            if self.trying.is_none() {
                self.pops.extend(self.untried.iter().map(|&i| (self.placements[i].1.pos, Reason::CutOff {})));
                return Some(std::mem::take(&mut self.pops));
            }
            if budget.is_exhausted() {
                return None;
            }
        }
    }

    /// Puts back the earliest placement that has something to hold on to.
    fn put_next(&mut self, budget: &mut Budget) -> Option<usize> {
        for at in 0..self.untried.len() {
            let i = self.untried[at];
            self.put(i, true);
            if self.model.take_floating(budget).is_empty() {
                return self.untried.remove(at);
            }
            self.put(i, false);
        }
        None
    }

    fn put(&mut self, i: usize, is_placed: bool) {
        let (member, placement) = &self.placements[i];
        self.model.set(placement.pos, member.filter(|_| is_placed));
        for &(pos, materials) in &placement.reshaped {
            let material = materials[usize::from(is_placed)];
            self.model.set(pos, self.model.member(pos).map(|member| Member { material, ..member }));
        }
    }
}

/// Finds the pins that a site can do without: takes them all out, and puts back those that it misses.
pub struct PinTrial {
    model: Box<dyn LoadModel>,
    /// Those still out, each as it is with its pin.
    out: BTreeMap<Pos, Member>,
}

impl PinTrial {
    pub fn new(model: &dyn LoadModel, unpinned: &BTreeMap<Pos, Member>, budget: &mut Budget) -> Self {
        let mut trial = Self { model: fork(model, budget), out: BTreeMap::new() };
        for (&pos, &member) in unpinned {
            if let Some(pinned) = model.member(pos) {
                trial.out.insert(pos, pinned);
                trial.model.set(pos, Some(member));
            }
        }
        trial
    }

    /// The pins to release, once they are known.
    pub fn step(&mut self, budget: &mut Budget) -> Option<Vec<Pos>> {
        loop {
            for (pos, member) in self.model.take_floating(budget) {
                self.model.set(pos, Some(self.out.remove(&pos).unwrap_or(member)));
            }
            if self.out.is_empty() || !self.model.take_floating(budget).is_empty() {
                return Some(Vec::new());
            }
            match self.model.solve(budget) {
                Solve::Paused => return None,
                Solve::Unconverged => return Some(Vec::new()),
                Solve::Done => {}
            }
            let strained = self.model.stresses_above(UNPINNING_RATIO);
            let needed: Vec<_> = strained.iter().filter_map(|stress| self.out.remove_entry(&stress.pos)).collect();
            if needed.is_empty() {
                let is_sound = strained.iter().all(|stress| stress.ratio <= 1.0);
                return Some(self.out.keys().copied().filter(|_| is_sound).collect());
            }
            needed.into_iter().for_each(|(pos, pinned)| self.model.set(pos, Some(pinned)));
            if budget.is_exhausted() {
                return None;
            }
        }
    }
}
