//! The elastic load model: every block is a rigid body, joined to its neighbours by springs.

mod cells;
mod equilibrium;
mod frame;
mod joint;
mod pace;
mod site;
mod solver;
mod structures;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::frame::Frame;
use self::joint::{Direction, Fabric};
use self::pace::Task;
use self::site::{Id, Site};
use self::solver::lanes::Instructions;
use self::structures::{StructureId, Structures};
use super::{LoadModel, Material, Member, Reaction, Solve, Stress};
use crate::budget::Budget;
use crate::grid::Pos;

/// A round of failure takes the members above this share of the peak ratio.
const FAILING_SHARE: f64 = 0.7;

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
    edited: BTreeSet<StructureId>,
    task: Option<(StructureId, Task<equilibrium::Outcome>)>,
}

impl Elastic {
    pub fn new(materials: Arc<[Material]>, options: Options) -> Self {
        let site = Site::new(materials.iter().map(Fabric::of).collect());
        Self { options, site, structures: Structures::default(), edited: BTreeSet::new(), task: None }
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        self.structures.all.values().flat_map(|structure| &structure.members).copied()
    }

    fn stresses(&self, ids: impl Iterator<Item = Id>) -> Vec<Stress> {
        let mut stresses: Vec<Stress> = ids.map(|id| self.site.stress(id)).collect();
        stresses.sort_unstable_by_key(|stress| stress.pos);
        stresses
    }

    fn ratio(&self, id: Id) -> f64 {
        f64::from(self.site.ratings[id as usize].ratio)
    }

    fn interrupt(&mut self) {
        self.edited.extend(self.task.take().map(|task| task.0));
    }
}

impl LoadModel for Elastic {
    fn set(&mut self, pos: Pos, member: Option<Member>) {
        self.interrupt();
        let around = self.site.cells.around(pos);
        match (self.site.cells.get(pos), member) {
            (None, None) => {}
            (None, Some(member)) => {
                let id = self.site.insert(pos, member, &around);
                self.edited.insert(self.structures.add(&self.site, id, &around, |_| {}));
            }
            (Some(id), None) => {
                self.edited.insert(self.structures.of(id));
                self.structures.remove(&self.site, id, &around);
                self.site.remove(id);
            }
            (Some(id), Some(member)) => {
                let old = std::mem::replace(&mut self.site.blocks[id as usize].member, member);
                self.structures.change_footing(id, !old.ground.is_empty(), !member.ground.is_empty());
                if (old.material, old.ground) == (member.material, member.ground) {
                    self.site.rate(id);
                } else {
                    self.edited.insert(self.structures.of(id));
                }
            }
        }
    }

    fn member(&self, pos: Pos) -> Option<Member> {
        self.site.cells.get(pos).map(|id| self.site.block(id).member)
    }

    fn member_count(&self) -> usize {
        self.site.count()
    }

    fn positions(&self) -> Vec<Pos> {
        let mut positions: Vec<Pos> = self.ids().map(|id| self.site.block(id).pos).collect();
        positions.sort_unstable();
        positions
    }

    fn set_load(&mut self, pos: Pos, force_kn: [f64; 3]) {
        let Some(id) = self.site.cells.get(pos) else { return };
        self.interrupt();
        self.site.loads_kn.insert(id, force_kn);
        self.edited.insert(self.structures.of(id));
    }

    fn take_floating(&mut self, budget: &mut Budget) -> Vec<(Pos, Member)> {
        self.edited.extend(self.structures.divide(&self.site, budget).iter().map(|part| part.0));
        let mut floating = Vec::new();
        for home in &self.edited {
            if self.structures.all.get(home).is_some_and(|structure| structure.footing_count == 0) {
                for id in self.structures.all.remove(home).unwrap_or_default().members {
                    floating.push((self.site.block(id).pos, self.site.block(id).member));
                    self.site.remove(id);
                }
            }
        }
        budget.spend(5 * floating.len() as u64);
        floating.sort_unstable_by_key(|member| member.0);
        floating
    }

    fn solve(&mut self, budget: &mut Budget) -> Solve {
        let mut verdict = Solve::Done;
        loop {
            let Some((_, task)) = &mut self.task else {
                let Some(home) = self.edited.pop_first() else { return verdict };
                let Some(structure) = self.structures.all.get(&home) else { continue };
                let (frame, instructions) =
                    (Frame::copy(&self.site, &structure.members, &[]), Instructions::choose(self.options.wide_vectors));
                budget.spend(Frame::COPY_UNITS * structure.members.len() as u64);
                self.task = Some((home, Task::new(|pace| equilibrium::solve(frame, instructions, pace))));
                continue;
            };
            let (spent, outcome) = task.advance(budget.left());
            budget.spend(spent);
            let Some(outcome) = outcome else { return Solve::Paused };
            self.task = None;
            for (part, rating) in outcome.frame.parts.iter().zip(outcome.ratings) {
                self.site.blocks[part.id as usize].motion = part.motion;
                self.site.set_rating(part.id, rating);
            }
            if outcome.error.is_none() {
                verdict = Solve::Unconverged;
            }
        }
    }

    fn stress(&self, pos: Pos) -> Option<Stress> {
        self.site.cells.get(pos).map(|id| self.site.stress(id))
    }

    fn stresses_above(&self, ratio: f64) -> Vec<Stress> {
        self.stresses(self.ids().filter(|&id| self.ratio(id) > ratio))
    }

    fn peak(&self) -> Option<Stress> {
        let peak = self.ids().map(|id| self.ratio(id)).fold(0.0, f64::max);
        self.ids().filter(|&id| self.ratio(id) == peak).map(|id| self.site.stress(id)).min_by_key(|stress| stress.pos)
    }

    fn failing(&self) -> Vec<Stress> {
        let overloaded: Vec<Id> = (0..self.site.ratings.len() as Id).filter(|&id| self.ratio(id) > 1.0).collect();
        let scope = |id| if self.options.shared_peak { 0 } else { self.structures.of(id) };
        let mut peaks = crate::hash::HashMap::<StructureId, f64>::default();
        for &id in &overloaded {
            let peak = peaks.entry(scope(id)).or_default();
            *peak = peak.max(self.ratio(id));
        }
        self.stresses(overloaded.into_iter().filter(|&id| self.ratio(id) > FAILING_SHARE * peaks[&scope(id)]))
    }

    fn reactions(&self) -> Vec<Reaction> {
        let mut reactions = Vec::new();
        for id in self.ids() {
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
        let mut edited = self.edited.clone();
        edited.extend(self.task.as_ref().map(|task| task.0));
        Box::new(Self {
            options: self.options,
            site: self.site.clone(),
            structures: self.structures.clone(),
            edited,
            task: None,
        })
    }

    fn heap_bytes(&self) -> usize {
        self.site.heap_bytes() + self.structures.heap_bytes() + self.task.as_ref().map_or(0, |task| task.1.heap_bytes())
    }
}
