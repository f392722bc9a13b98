//! Edits, and the work that each leaves for the next solve.

use super::Elastic;
use super::site::Id;
use super::structures::StructureId;
use super::upkeep::Upkeep;
use crate::budget::Budget;
use crate::grid::Pos;
use crate::load::Member;

/// A piece of up to this many members that is cut loose cannot have been a path for much.
const CRUMB_COUNT: usize = 8;

impl Elastic {
    /// Queues a structure for solving.
    fn disturb(&mut self, home: StructureId) -> &mut Upkeep {
        let upkeep = self.upkeeps.entry(home).or_default();
        if !upkeep.has_work() {
            self.queue.push_back(home);
        }
        upkeep
    }

    pub(super) fn add(&mut self, pos: Pos, member: Member) {
        let (around, mut is_merged) = (self.site.cells.around(pos), false);
        let id = self.site.insert(pos, member, &around);
        let home = self.structures.add(&self.site, id, &around, |absorbed| {
            self.upkeeps.remove(&absorbed);
            is_merged = true;
        });
        if is_merged || self.is_lone_footing(pos, member) {
            self.disturb(home).note_upheaval();
        } else {
            self.disturb(home).note_edit(pos);
        }
    }

    pub(super) fn remove(&mut self, id: Id) {
        let (pos, member, home) = (self.site.block(id).pos, self.site.block(id).member, self.structures.of(id));
        self.structures.remove(&self.site, id, &self.site.cells.around(pos));
        self.site.remove(id);
        if !self.structures.all.contains_key(&home) {
            self.upkeeps.remove(&home);
        } else if self.is_lone_footing(pos, member) {
            self.disturb(home).note_upheaval();
        } else {
            let upkeep = self.disturb(home);
            upkeep.forget(id);
            upkeep.note_edit(pos);
        }
    }

    pub(super) fn change(&mut self, id: Id, member: Member) {
        let (block, home) = (&mut self.site.blocks[id as usize], self.structures.of(id));
        let (pos, old) = (block.pos, std::mem::replace(&mut block.member, member));
        self.structures.change_footing(id, !old.ground.is_empty(), !member.ground.is_empty());
        if let Some(upkeep) = self.upkeeps.get_mut(&home) {
            upkeep.note_strength(self.site.block(id).region, member.condition.strength_factor());
        }
        if old.ground != member.ground && (self.is_lone_footing(pos, old) || self.is_lone_footing(pos, member)) {
            self.disturb(home).note_upheaval();
        } else if (old.material, old.ground) != (member.material, member.ground) {
            self.disturb(home).note_edit(pos);
        } else if old.condition != member.condition {
            self.site.rate(id);
            if self.upkeeps.get(&home).is_some_and(|upkeep| upkeep.is_too_coarse_for(&self.site, id)) {
                self.disturb(home).note_upheaval();
            }
        }
    }

    pub(super) fn load(&mut self, id: Id, force_kn: [f64; 3]) {
        let force_kn = force_kn.map(|force| if force.is_nan() { 0.0 } else { force.clamp(-1e12, 1e12) });
        let loads = &mut self.site.loads_kn;
        let old = if force_kn == [0.0; 3] { loads.remove(&id) } else { loads.insert(id, force_kn) };
        if old.unwrap_or_default() != force_kn {
            let pos = self.site.block(id).pos;
            self.disturb(self.structures.of(id)).note_edit(pos);
        }
    }

    /// Whether the member stands on ground where no neighbour does, which makes it a path for loads of its own.
    fn is_lone_footing(&self, pos: Pos, member: Member) -> bool {
        !member.ground.is_empty()
            && self.site.cells.around(pos).neighbours().all(|id| self.site.block(id).member.ground.is_empty())
    }

    /// Gives the parts that removals have cut off structures of their own.
    pub(super) fn divide(&mut self, budget: &mut Budget) {
        for (part, old_home) in self.structures.divide(&self.site, budget) {
            self.disturb(part).note_upheaval();
            let structure = &self.structures.all[&part];
            let Some(upkeep) = self.upkeeps.get_mut(&old_home) else { continue };
            if structure.footing_count > 0 || structure.members.len() > CRUMB_COUNT {
                upkeep.note_upheaval();
            } else {
                structure.members.iter().for_each(|&id| upkeep.forget(id));
            }
        }
    }

    pub(super) fn remove_floating(&mut self, budget: &mut Budget) -> Vec<(Pos, Member)> {
        self.divide(budget);
        let mut floating = Vec::new();
        for home in &self.queue {
            if self.structures.all.get(home).is_some_and(|structure| structure.footing_count == 0) {
                self.upkeeps.remove(home);
                for id in self.structures.all.remove(home).unwrap_or_default().members {
                    floating.push((self.site.block(id).pos, self.site.block(id).member));
                    self.site.remove(id);
                }
            }
        }
        budget.spend((8 * floating.len() + self.queue.len()) as u64);
        self.queue.retain(|home| self.upkeeps.contains_key(home));
        floating.sort_unstable_by_key(|member| member.0);
        floating
    }
}
