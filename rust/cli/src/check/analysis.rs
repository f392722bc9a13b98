//! The build solved as found, adopted, edited and left to settle, in that order.

use std::time::Instant;

use corbel_engine::budget::Budget;
use corbel_engine::grid::Pos;
use corbel_engine::load::settle::{Adoption, Outcome, Settle, Step};
use corbel_engine::load::{LoadModel, Member, Solve, Stress};
use indicatif::ProgressBar;

use super::edits::Edits;
use super::site::Site;
use crate::output::counted;

/// A model that has been solved, with the members that it had to give up for that.
pub struct Solved {
    pub model: Box<dyn LoadModel>,
    /// In canonical order.
    pub floating: Vec<(Pos, Member)>,
    pub is_converged: bool,
}

impl Solved {
    pub fn new(mut model: Box<dyn LoadModel>, budget: &mut Budget) -> Self {
        let floating = model.take_floating(budget);
        let is_converged = model.solve(budget) == Solve::Done;
        Self { model, floating, is_converged }
    }

    /// A copy that has the floating members back, since the next edit may give them a hold.
    pub fn reopen(&self) -> Box<dyn LoadModel> {
        let mut model = self.model.fork();
        self.floating.iter().for_each(|&(pos, member)| model.set(pos, Some(member)));
        model
    }

    pub fn is_floating(&self, pos: Pos) -> bool {
        self.floating.binary_search_by_key(&pos, |&(pos, _)| pos).is_ok()
    }

    pub fn peak(&self) -> f64 {
        // JSON has no infinity, which is the ratio of a block without strength.
        self.model.peak().map_or(0.0, |stress| stress.ratio.min(f64::MAX))
    }

    /// The members above a ratio, the worst first.
    pub fn ranked_above(&self, ratio: f64) -> Vec<Stress> {
        let mut stresses = self.model.stresses_above(ratio);
        stresses.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
        stresses
    }
}

pub struct Analysis {
    /// These four are as found.
    pub floating: Vec<Pos>,
    pub overloaded_count: usize,
    pub found_peak: f64,
    pub solve_ms: f64,
    pub adoption: Option<Adoption>,
    /// After any adoption, and before the edits.
    pub peak: f64,
    /// In the moment after the edits, before anything gives way.
    pub edited: Solved,
    pub collapse: Outcome,
    pub is_converged: bool,
}

impl Analysis {
    pub fn new(site: &Site, edits: &Edits, adopts: bool, progress: &ProgressBar) -> Self {
        let budget = &mut Budget::unlimited();
        let model = site.model();
        let start = Instant::now();
        let mut solved = Solved::new(model, budget);
        let solve_ms = start.elapsed().as_secs_f64() * 1e3;
        let floating = solved.floating.iter().map(|&(pos, _)| pos).collect();
        let (overloaded_count, found_peak) = (solved.model.stresses_above(1.0).len(), solved.peak());
        let mut is_converged = solved.is_converged;

        let adoption = adopts.then(|| {
            let mut model = solved.reopen();
            let adoption = Adoption::finish(&mut *model);
            solved = Solved::new(model, budget);
            adoption
        });
        let peak = solved.peak();
        if edits.are_asked {
            let mut model = solved.reopen();
            edits.apply(site, &mut *model);
            solved = Solved::new(model, budget);
        }
        let collapse = settle(solved.reopen(), progress);
        is_converged &= solved.is_converged && collapse.is_converged;
        Self {
            floating,
            overloaded_count,
            found_peak,
            solve_ms,
            adoption,
            peak,
            edited: solved,
            collapse,
            is_converged,
        }
    }

    /// What comes down, leaving out what was floating as found. In canonical order.
    pub fn fallen(&self) -> Vec<Pos> {
        self.collapse.fallen().into_iter().filter(|pos| self.floating.binary_search(pos).is_err()).collect()
    }
}

/// A large build can fail in hundreds of rounds, each with a solve of its own, so this shows how far it has got.
fn settle(mut model: Box<dyn LoadModel>, progress: &ProgressBar) -> Outcome {
    let member_count = model.member_count();
    let mut rounds = Vec::new();
    loop {
        match Settle::default().step(&mut *model, &mut Budget::unlimited()) {
            Step::Fell(round) => rounds.push(round),
            Step::Paused => {}
            last => return Outcome { rounds, is_converged: last == Step::Settled },
        }
        let down = counted(member_count - model.member_count(), "block");
        progress.set_message(format!("Following the collapse: {down} down in {}", counted(rounds.len(), "round")));
    }
}
