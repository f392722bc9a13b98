//! Finds a short list of props and reinforcements after which a build stands. Nothing is offered that a solve has not
//! shown to work, and the search counts work and not time, so its answer is the same on any machine.

use corbel_engine::budget::Budget;
use corbel_engine::grid::Pos;
use corbel_engine::load::settle::{Adoption, Contact, pieces};
use corbel_formats::Site;

use super::analysis::{Analysis, Solved};
use super::edits::{Edits, REINFORCEMENT_STEP, reinforce};
use super::props::{Prop, Prospector};

const MAX_ITEM_COUNT: usize = 24;
/// More pieces than this afloat as found are decoration, and props for them would crowd the list.
const MAX_FLOATING_PIECE_COUNT: usize = 10;
/// A few seconds.
const SEARCH_WORK: u64 = 300_000_000;
/// Past this many overloaded blocks no short list is worth looking for.
const HOPELESS_COUNT: usize = 2000;
/// Short of 1 by more than a solve's tolerance, so that advice which holds here holds in the game.
const SAFE_RATIO: f64 = 0.98;

pub enum Advice {
    Plan(Plan),
    /// No short list was found, but with this much help from adoption it stands.
    Adopt(Adoption),
}

pub struct Plan {
    pub props: Vec<Prop>,
    pub reinforcements: Vec<(Pos, f64)>,
    /// The greatest ratio afterwards.
    pub peak: f64,
    /// Blocks that floated as found, and still do.
    pub floating_count: usize,
}

impl Plan {
    fn item_count(&self) -> usize {
        self.props.len() + self.reinforcements.len()
    }
}

/// Nothing if the build stands as it is, or if nothing was found that holds it.
pub fn find(site: &Site, edits: &Edits, analysis: &Analysis) -> Option<Advice> {
    let solved = &analysis.edited;
    if !solved.is_converged || solved.floating.is_empty() && solved.peak() <= 1.0 {
        return None;
    }
    let is_scattered = pieces(&analysis.floating, &[], Contact::Any).len() > MAX_FLOATING_PIECE_COUNT;
    let search = Search { site, edits, may_float: if is_scattered { &analysis.floating } else { &[] } };
    search.shortest_plan(solved).filter(|plan| plan.item_count() > 0).map(Advice::Plan).or_else(|| {
        let mut model = solved.reopen();
        let adoption = Adoption::finish(&mut *model);
        let adopted = Solved::new(model, &mut Budget::unlimited());
        (adopted.floating.is_empty() && search.is_safe(&adopted)).then_some(Advice::Adopt(adoption))
    })
}

struct Search<'a> {
    site: &'a Site,
    edits: &'a Edits,
    /// In canonical order.
    may_float: &'a [Pos],
}

impl Search<'_> {
    fn adrift(&self, solved: &Solved) -> Vec<Pos> {
        solved.floating.iter().map(|&(pos, _)| pos).filter(|pos| self.may_float.binary_search(pos).is_err()).collect()
    }

    fn is_safe(&self, solved: &Solved) -> bool {
        solved.is_converged && self.adrift(solved).is_empty() && solved.peak() <= SAFE_RATIO
    }

    /// How much is wrong, in order of importance: blocks adrift, the sum of the overloads, and the peak.
    fn trouble(&self, solved: &Solved) -> (usize, f64, f64) {
        let excess = solved.model.stresses_above(SAFE_RATIO).iter().map(|stress| stress.ratio - SAFE_RATIO).sum();
        (self.adrift(solved).len(), excess, solved.peak())
    }

    /// Adds the most helpful props again and again, each time seeing whether reinforcement can do the rest.
    fn shortest_plan(&self, start: &Solved) -> Option<Plan> {
        let budget = &mut Budget::new(SEARCH_WORK);
        let mut best: Option<Plan> = None;
        let mut props = Vec::new();
        let mut propped = None;
        let room = |best: &Option<Plan>| best.as_ref().map_or(MAX_ITEM_COUNT, Plan::item_count);
        loop {
            let solved = propped.as_ref().unwrap_or(start);
            // Among plans of one length the later wins: it has more props, and those need only ordinary blocks.
            best = self.with_reinforcement(solved, &props, room(&best)).or(best);
            let is_hopeless = solved.model.stresses_above(1.0).len() > HOPELESS_COUNT;
            if self.is_safe(solved) || is_hopeless || props.len() >= room(&best) || budget.is_exhausted() {
                return best;
            }
            let Some((more, better)) = self.best_props(solved, budget) else { return best };
            props.extend(more);
            propped = Some(better);
        }
    }

    fn best_props(&self, solved: &Solved, budget: &mut Budget) -> Option<(Vec<Prop>, Solved)> {
        let prospector = Prospector { site: self.site, edits: self.edits, solved };
        let ways = match &self.adrift(solved)[..] {
            [] => prospector.for_overload(solved.model.peak()?, budget),
            adrift => prospector.for_floating(adrift),
        };
        let mut least = self.trouble(solved);
        let mut best = None;
        for props in ways.into_iter().filter(|props| props.len() <= MAX_ITEM_COUNT) {
            if budget.is_exhausted() {
                break;
            }
            let mut model = solved.reopen();
            budget.spend(20 * model.member_count() as u64);
            for (pos, state) in props.iter().flat_map(|prop| prop.bounds.cells().map(|pos| (pos, prop.state))) {
                model.set(pos, Some(self.site.member(pos, state)));
            }
            let trial = Solved::new(model, budget);
            let left = self.trouble(&trial);
            if trial.is_converged && left < least {
                (least, best) = (left, Some((props, trial)));
            }
        }
        best
    }

    /// These props and what reinforcement is still needed, if that is at most so many items and the build then stands.
    fn with_reinforcement(&self, solved: &Solved, props: &[Prop], max_item_count: usize) -> Option<Plan> {
        let strained = solved.ranked_above(SAFE_RATIO);
        if !self.adrift(solved).is_empty() || props.len() + strained.len() > max_item_count {
            return None;
        }
        let mut reinforcements = Vec::new();
        for stress in &strained {
            let needed = solved.model.member(stress.pos)?.condition.reinforcement * stress.ratio / SAFE_RATIO;
            reinforcements.push((stress.pos, (needed / REINFORCEMENT_STEP).ceil() * REINFORCEMENT_STEP));
        }
        // Strength in shear is partly friction, which reinforcement does not add to, so a first guess can fall short.
        while reinforcements.iter().all(|&(_, factor)| factor <= self.site.config.structures.max_reinforcement) {
            let mut model = solved.model.fork();
            reinforcements.iter().for_each(|&(pos, factor)| reinforce(&mut *model, pos, factor));
            let trial = Solved::new(model, &mut Budget::unlimited());
            let still_strained = trial.model.stresses_above(SAFE_RATIO);
            if still_strained.is_empty() {
                let (props, floating_count) = (props.to_vec(), solved.floating.len());
                return trial.is_converged.then(|| Plan { props, reinforcements, peak: trial.peak(), floating_count });
            }
            for stress in still_strained {
                reinforcements.iter_mut().find(|(pos, _)| *pos == stress.pos)?.1 += REINFORCEMENT_STEP;
            }
        }
        None
    }
}
