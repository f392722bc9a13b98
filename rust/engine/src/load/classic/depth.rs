//! Levers with bending depth: an arm keeps to its anchor's layer, and the layers above stiffen it.

use super::Classic;
use super::graph::{EMPTY, Slot};
use crate::budget::Budget;
use crate::grid::Face;
use crate::hash::HashMap;

/// A set in a union-find over one layer, grown by falling distance.
#[derive(Clone, Copy)]
struct Arm {
    parent: u32,
    count: u32,
    weight: f64,
    /// The least distance in the arm, and how many supports its members at that distance have between them.
    nearest: u32,
    support_count: u32,
}

impl Classic {
    /// Queues the members beneath a cell that was filled or emptied, whose depth has changed.
    pub(super) fn touch_beneath(&mut self, mut slot: Slot) {
        while !self.is_all_touched && slot != EMPTY {
            self.touch(slot);
            slot = self.graph.neighbour(slot, Face::Down);
        }
    }

    /// Finds the moments in every level slab that holds a stale member, and queues those that changed.
    pub(super) fn bend_layers(&mut self, budget: &mut Budget) {
        // A plan knows nothing of these moments. A scoped solve never sums a branch late, which would overwrite one.
        self.drop_plan();
        let mut places: HashMap<Slot, u32> = HashMap::default();
        let mut slab = Vec::new();
        for seed in 0..self.stale.slots().len() {
            let seed = self.stale.slots()[seed];
            if !self.graph.is_member(seed) || places.insert(seed, 0).is_some() {
                continue;
            }
            slab.clear();
            slab.push(seed);
            let mut head = 0;
            while let Some(&slot) = slab.get(head) {
                head += 1;
                slab.extend(self.level_neighbours(slot).filter(|&other| places.insert(other, 0).is_none()));
            }
            slab.sort_by_cached_key(|&slot| (std::cmp::Reverse(self.distance(slot)), self.graph.pos(slot)));
            places.extend(slab.iter().copied().zip(0..));
            self.bend_slab(&slab, &places);
            budget.spend(16 * slab.len() as u64);
        }
    }

    fn bend_slab(&mut self, slab: &[Slot], places: &HashMap<Slot, u32>) {
        let mut arms: Vec<Arm> = Vec::with_capacity(slab.len());
        while let Some(&first) = slab.get(arms.len()) {
            let distance = self.distance(first);
            let level = &slab[arms.len()..];
            let level = &level[..level.partition_point(|&slot| self.distance(slot) == distance)];
            for &anchor in level {
                let roots = Face::HORIZONTAL.map(|face| {
                    let root = self.graph.neighbour(anchor, face);
                    (self.distance(root) == distance + 1).then(|| (root, find(&mut arms, places[&root])))
                });
                let mut moment = 0.0;
                for &(root, id) in roots.iter().flatten() {
                    let arm = arms[id];
                    if arm.support_count as usize == roots.iter().flatten().filter(|other| other.1 == id).count() {
                        let depth = f64::from(self.depth(anchor, root));
                        moment += arm.weight * f64::from(arm.count) / (depth * depth);
                    }
                }
                if std::mem::replace(&mut self.flows[anchor as usize].branch, moment.to_bits()) != moment.to_bits() {
                    self.stale.disorder(distance);
                    self.stale.add(anchor, &mut self.ranks);
                }
            }
            for &slot in level {
                let own = arms.len();
                let supports = self.graph.links[slot as usize].into_iter().filter(|&s| self.distance(s) < distance);
                let (weight, support_count) = (self.weight_and_capacity(slot).0, supports.count() as u32);
                arms.push(Arm { parent: own as u32, count: 1, weight, nearest: distance, support_count });
                for other in self.level_neighbours(slot).map(|other| places[&other]).filter(|&at| at < own as u32) {
                    let id = find(&mut arms, other);
                    if id != own {
                        let arm = arms[id];
                        arms[id].parent = own as u32;
                        arms[own].count += arm.count;
                        arms[own].weight += arm.weight;
                        arms[own].support_count += if arm.nearest == distance { arm.support_count } else { 0 };
                    }
                }
            }
        }
    }

    fn level_neighbours(&self, slot: Slot) -> impl Iterator<Item = Slot> + use<> {
        Face::HORIZONTAL.map(|face| self.graph.neighbour(slot, face)).into_iter().filter(|&other| other != EMPTY)
    }

    /// One more than the layers in which members stand on both.
    fn depth(&self, anchor: Slot, root: Slot) -> u32 {
        let column = |from: Slot| {
            std::iter::successors(Some(from), |&slot| {
                Some(self.graph.neighbour(slot, Face::Up)).filter(|&s| s != EMPTY)
            })
        };
        column(anchor).zip(column(root)).count() as u32
    }
}

fn find(arms: &mut [Arm], mut id: u32) -> usize {
    while arms[id as usize].parent != id {
        let grandparent = arms[arms[id as usize].parent as usize].parent;
        arms[id as usize].parent = grandparent;
        id = grandparent;
    }
    id as usize
}
