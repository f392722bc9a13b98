//! The build solved as found, adopted, edited and left to settle, in that order.

use corbel_engine::budget::Budget;
use corbel_engine::grid::Pos;
use corbel_engine::hash::HashMap;
use corbel_engine::load::settle::{Adoption, Outcome};
use corbel_engine::load::{LoadModel, Member, Solve, Stress};
use corbel_formats::Site;
use corbel_lab::timing::time_ms;
use indicatif::ProgressBar;

use super::Args;
use super::edits::Edits;
use crate::output::counted;

/// Some seconds. A very large build that is weak all over can fail in hundreds of rounds, each with a solve of its own.
const COLLAPSE_WORK: u64 = 250_000_000;

/// The side of the cubes in which a hurried collapse first seeks the worst places.
const HURRIED_SIDE: i32 = 16;
/// The side halves each time that this much more is spent: about a round of a build of 100,000 blocks.
const HURRIED_WORK: u64 = 30_000_000;
/// A block fails with the worst in its cube if its ratio is above this share of that one's, as in the elastic model.
const PEAK_SHARE: f64 = 0.7;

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
    pub is_estimate: bool,
    pub is_converged: bool,
}

impl Analysis {
    pub fn new(site: &Site, edits: &Edits, args: &Args, progress: &ProgressBar) -> Self {
        let budget = &mut Budget::unlimited();
        let model = site.model();
        let (solve_ms, mut solved) = time_ms(|| Solved::new(model, budget));
        let floating = solved.floating.iter().map(|&(pos, _)| pos).collect();
        let (overloaded_count, found_peak) = (solved.model.stresses_above(1.0).len(), solved.peak());
        let mut is_converged = solved.is_converged;

        let adoption = args.adopt.then(|| {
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
        let patience = if args.exact { u64::MAX } else { COLLAPSE_WORK };
        let (collapse, is_estimate) = settle(site, solved.reopen(), patience, progress);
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
            is_estimate,
            is_converged,
        }
    }

    /// What comes down, leaving out what was floating as found. In canonical order.
    pub fn fallen(&self) -> Vec<Pos> {
        self.collapse.fallen().into_iter().filter(|pos| self.floating.binary_search(pos).is_err()).collect()
    }
}

/// Lets the build fall, and says whether that had to be hurried. Once the patience is spent, the worst places are
/// sought in ever smaller parts of the build, so more fail in one round, until at last all that is overloaded does.
fn settle(site: &Site, mut model: Box<dyn LoadModel>, patience: u64, progress: &ProgressBar) -> (Outcome, bool) {
    let is_ground = |pos| site.is_ground(pos);
    let rules = site.config.structures.settle(site.materials.list(), &is_ground);
    let member_count = model.member_count();
    let mut rounds = Vec::from_iter(rules.drop_floating(&mut *model, &mut Budget::unlimited()));
    let mut spent = 0;
    let mut is_hurried = false;
    loop {
        let mut work = Budget::unlimited();
        let is_converged = model.solve(&mut work) == Solve::Done;
        let mut failing = model.failing();
        if failing.is_empty() || !is_converged {
            return (Outcome { rounds, is_converged }, is_hurried);
        } else if spent >= patience {
            let worst = locally_worst(&*model, hurried_side(spent - patience));
            is_hurried |= worst != failing;
            failing = worst;
        }
        rounds.push(rules.fail(&mut *model, &failing, &mut work));
        spent += work.spent();
        let down = counted(member_count - model.member_count(), "block");
        progress.set_message(format!("Following the collapse: {down} down in {}", counted(rounds.len(), "round")));
    }
}

fn hurried_side(overspent: u64) -> i32 {
    HURRIED_SIDE >> (overspent / HURRIED_WORK).min(HURRIED_SIDE.ilog2().into())
}

fn locally_worst(model: &dyn LoadModel, side: i32) -> Vec<Stress> {
    let cube = |stress: &Stress| <[i32; 3]>::from(stress.pos).map(|part| part.div_euclid(side));
    let mut overloaded = model.stresses_above(1.0);
    let mut peaks: HashMap<[i32; 3], f64> = HashMap::default();
    for stress in &overloaded {
        let peak = peaks.entry(cube(stress)).or_default();
        *peak = peak.max(stress.ratio);
    }
    overloaded.retain(|stress| stress.ratio >= PEAK_SHARE * peaks[&cube(stress)]);
    overloaded
}

#[cfg(test)]
mod tests {
    use super::{COLLAPSE_WORK, HURRIED_SIDE, hurried_side};

    #[test]
    fn hurrying_reaches_single_blocks_in_half_the_work_that_came_before() {
        assert_eq!([0, COLLAPSE_WORK / 2, u64::MAX].map(hurried_side), [HURRIED_SIDE, 1, 1]);
    }
}
