//! The elastic load model: every block is a rigid body, joined to its neighbours by springs.
//!
//! An edit changes the `site` and its `structures` at once. A solve then gives each disturbed structure's `upkeep` a
//! turn, which copies all or a `window` of it into a `frame` and brings that to `equilibrium`, at the `pace` that the
//! budget allows. The physics is in `joint` and `buckling`, and the linear algebra in `solver`.

mod buckling;
mod cells;
mod editing;
mod equilibrium;
mod frame;
mod inspect;
mod joint;
mod outline;
mod pace;
mod site;
mod solver;
mod stiffness;
mod structures;
mod upkeep;
mod window;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rayon::prelude::*;

pub use self::inspect::{Inspection, JointLoad};
use self::joint::{Direction, Fabric};
use self::site::{Id, Site};
pub use self::stiffness::Stiffness;
use self::structures::{StructureId, Structures};
use self::upkeep::Upkeep;
use super::{LoadModel, Material, Member, Reaction, Solve, Stress};
use crate::budget::Budget;
use crate::grid::Pos;
use crate::hash::HashMap;

/// A round of failure takes the members above this share of the peak ratio.
const FAILING_SHARE: f64 = 0.7;
/// Structures are solved side by side until they come to this many members.
const BATCH_MEMBER_COUNT: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether slender columns and walls buckle.
    pub buckling: bool,
    /// Whether a round of failure takes its peak over all members, as recorded scenes do, and not over each structure.
    pub shared_peak: bool,
    /// Whether to use the widest vector instructions that the processor has. The bits are the same either way.
    pub wide_vectors: bool,
}

impl Options {
    /// The rules that scenes are recorded under.
    pub const SCENE: Options = Options { buckling: false, shared_peak: true, wide_vectors: true };
}

impl Default for Options {
    fn default() -> Self {
        Self { buckling: true, shared_peak: false, wide_vectors: true }
    }
}

pub struct Elastic {
    options: Options,
    site: Site,
    structures: Structures,
    upkeeps: BTreeMap<StructureId, Upkeep>,
    /// The structures that have work to do, in the order of their turns.
    queue: VecDeque<StructureId>,
}

impl Elastic {
    pub fn new(materials: Arc<[Material]>, options: Options) -> Self {
        let site = Site::new(materials.iter().map(Fabric::of).collect());
        Self { options, site, structures: Structures::default(), upkeeps: BTreeMap::new(), queue: VecDeque::new() }
    }

    fn stresses(&self, ids: impl Iterator<Item = Id>) -> Vec<Stress> {
        let mut stresses: Vec<Stress> = ids.map(|id| self.site.stress(id)).collect();
        stresses.sort_unstable_by_key(|stress| stress.pos);
        stresses
    }

    /// Keeps those near enough to the peak to fail in one round.
    fn worst_of(&self, mut overloaded: Vec<Stress>) -> Vec<Stress> {
        let home = |stress: &Stress| self.site.cells.get(stress.pos).map(|id| self.structures.of(id));
        let scope = |stress: &Stress| home(stress).filter(|_| !self.options.shared_peak);
        let mut peaks = HashMap::<Option<StructureId>, f64>::default();
        for stress in &overloaded {
            let peak = peaks.entry(scope(stress)).or_default();
            *peak = peak.max(stress.ratio);
        }
        overloaded.retain(|stress| stress.ratio > FAILING_SHARE * peaks[&scope(stress)]);
        overloaded
    }

    fn ids_above(&self, ratio: f64) -> impl Iterator<Item = Id> {
        let ids = (0..).zip(&self.site.ratings).filter(move |(_, rating)| f64::from(rating.ratio) > ratio.max(-0.5));
        ids.map(|(id, _)| id)
    }

    /// Gives the next few structures in the queue a turn, side by side, each with an equal share of the budget.
    fn take_turns(&mut self, budget: &mut Budget) {
        let (mut batch, mut member_count) = (Vec::new(), 0);
        while member_count < BATCH_MEMBER_COUNT
            && (batch.is_empty() || (member_count as u64) < budget.left() / 100)
            && let Some(home) = self.queue.pop_front()
        {
            let (Some(upkeep), Some(structure)) = (self.upkeeps.get_mut(&home), self.structures.all.get(&home)) else {
                continue;
            };
            if upkeep.task.is_none() {
                upkeep.begin(home, &self.site, &self.structures, self.options, budget);
            }
            member_count += structure.members.len();
            batch.extend(upkeep.task.take().map(|task| (home, task)));
        }
        let share = budget.left() / batch.len().max(1) as u64;
        let results: Vec<_> = match batch.as_mut_slice() {
            // From inside the pool, each parallel pass starts without waking a thread and waiting for it.
            [(_, task)] if task.is_parallel => rayon::scope(|_| vec![task.advance(share)]),
            [(_, task)] => vec![task.advance(share)],
            tasks => tasks.par_iter_mut().map(|(_, task)| task.advance(share)).collect(),
        };
        for ((home, task), (spent, outcome)) in batch.into_iter().zip(results) {
            budget.spend(spent);
            let upkeep = self.upkeeps.entry(home).or_default();
            match outcome {
                Some(outcome) => upkeep.conclude(outcome, home, &mut self.site, &self.structures, self.options, budget),
                None => upkeep.task = Some(task),
            }
            if upkeep.has_work() {
                self.queue.push_back(home);
            }
        }
    }
}

impl LoadModel for Elastic {
    fn set(&mut self, pos: Pos, member: Option<Member>) {
        match (self.site.cells.get(pos), member) {
            (None, None) => {}
            (None, Some(member)) => self.add(pos, member),
            (Some(id), None) => self.remove(id),
            (Some(id), Some(member)) => self.change(id, member),
        }
    }

    fn member(&self, pos: Pos) -> Option<Member> {
        self.site.cells.get(pos).map(|id| self.site.block(id).member)
    }

    fn member_count(&self) -> usize {
        self.site.count()
    }

    fn positions(&self) -> Vec<Pos> {
        let mut positions: Vec<Pos> = self.ids_above(-1.0).map(|id| self.site.block(id).pos).collect();
        positions.sort_unstable();
        positions
    }

    fn set_load(&mut self, pos: Pos, force_kn: [f64; 3]) {
        if let Some(id) = self.site.cells.get(pos) {
            self.load(id, force_kn);
        }
    }

    fn take_floating(&mut self, budget: &mut Budget) -> Vec<(Pos, Member)> {
        self.remove_floating(budget)
    }

    fn solve(&mut self, budget: &mut Budget) -> Solve {
        while !self.queue.is_empty() {
            self.take_turns(budget);
            if budget.is_exhausted() && !self.queue.is_empty() {
                return Solve::Paused;
            }
        }
        if self.upkeeps.values().any(|upkeep| upkeep.is_unconverged) { Solve::Unconverged } else { Solve::Done }
    }

    fn stress(&self, pos: Pos) -> Option<Stress> {
        self.site.cells.get(pos).map(|id| self.site.stress(id))
    }

    fn tensor_kpa(&self, pos: Pos) -> Option<[[f64; 3]; 3]> {
        self.inspect(pos).map(|inspection| inspection.tensor_kpa)
    }

    fn stresses_above(&self, ratio: f64) -> Vec<Stress> {
        self.stresses(self.ids_above(ratio))
    }

    fn peak(&self) -> Option<Stress> {
        let peak = self.site.ratings.iter().map(|rating| rating.ratio).fold(0.0, f32::max);
        self.ids_above(peak.next_down().into()).map(|id| self.site.stress(id)).min_by_key(|stress| stress.pos)
    }

    fn failing(&self) -> Vec<Stress> {
        self.worst_of(self.stresses(self.ids_above(1.0)))
    }

    fn take_overdue(&mut self) -> Vec<Stress> {
        let overdue = self.upkeeps.values_mut().filter_map(Upkeep::take_overdue);
        let Some(mut overloaded) = overdue.reduce(|a, b| [a, b].concat()) else { return Vec::new() };
        // A structure that has been solved need not wait for the others either.
        let is_solved = |&id: &Id| {
            self.upkeeps.get(&self.structures.of(id)).is_some_and(|upkeep| !upkeep.has_work() && !upkeep.is_unconverged)
        };
        overloaded.extend(self.stresses(self.ids_above(1.0).filter(is_solved)));
        overloaded.retain(|stress| self.site.cells.get(stress.pos).is_some());
        overloaded.sort_unstable_by_key(|stress| stress.pos);
        self.worst_of(overloaded)
    }

    fn reactions(&self) -> Vec<Reaction> {
        let mut reactions = Vec::new();
        for id in self.ids_above(-1.0) {
            let block = self.site.block(id);
            reactions.extend(block.member.ground.iter().map(|face| {
                let force_kn = self.site.ground_action(id, Direction::through(face)).force_kn.map(|force| -force);
                Reaction { pos: block.pos, face, force_kn }
            }));
        }
        reactions.sort_unstable_by_key(|reaction| (reaction.pos, reaction.face));
        reactions
    }

    fn fork(&self) -> Box<dyn LoadModel> {
        Box::new(Self {
            options: self.options,
            site: self.site.clone(),
            structures: self.structures.clone(),
            upkeeps: self.upkeeps.iter().map(|(&home, upkeep)| (home, upkeep.fork())).collect(),
            queue: self.queue.clone(),
        })
    }

    fn heap_bytes(&self) -> usize {
        let upkeeps: usize = self.upkeeps.values().map(Upkeep::heap_bytes).sum();
        self.site.heap_bytes() + self.structures.heap_bytes() + upkeeps
    }
}
