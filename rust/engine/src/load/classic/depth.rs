//! Levers with bending depth: an arm keeps to its anchor's layer, and the layers above stiffen it.

use super::Classic;
use super::graph::{EMPTY, Slot};
use crate::budget::Budget;
use crate::grid::{Face, Pos};

const UNSEEN: u32 = u32::MAX;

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
        // Each member's index in its slab.
        let (mut places, mut slab) = (vec![UNSEEN; self.ranks.len()], Vec::new());
        for seed in 0..self.stale.slots().len() {
            let seed = self.stale.slots()[seed];
            if self.graph.is_member(seed) && places[seed as usize] == UNSEEN {
                self.find_slab(seed, &mut slab, &mut places);
                self.bend_slab(&slab, &places);
                budget.spend(16 * slab.len() as u64);
            }
        }
    }

    /// Lists the members that are joined to this one within its layer, farthest first. Their order fixes that in which
    /// weights are added, so it must not depend on their slots.
    fn find_slab(&self, seed: Slot, slab: &mut Vec<Slot>, places: &mut [u32]) {
        slab.clear();
        slab.push(seed);
        places[seed as usize] = 0;
        let mut head = 0;
        while let Some(&slot) = slab.get(head) {
            head += 1;
            let others = self.level_neighbours(slot);
            slab.extend(others.filter(|&other| std::mem::replace(&mut places[other as usize], 0) == UNSEEN));
        }
        slab.sort_by_cached_key(|&slot| {
            // As one number, which sorts faster than a tuple.
            let Pos { x, z, .. } = self.graph.pos(slot);
            -i128::from(self.distance(slot)) * (1 << 64) + i128::from(x) * (1 << 32) + i128::from(z)
        });
        (0..).zip(&*slab).for_each(|(place, &slot)| places[slot as usize] = place);
    }

    fn bend_slab(&mut self, slab: &[Slot], places: &[u32]) {
        let mut arms: Vec<Arm> = Vec::with_capacity(slab.len());
        while let Some(&first) = slab.get(arms.len()) {
            let distance = self.distance(first);
            let level = &slab[arms.len()..];
            let level = &level[..level.partition_point(|&slot| self.distance(slot) == distance)];
            for &anchor in level {
                let roots = Face::HORIZONTAL.map(|face| {
                    let root = self.graph.neighbour(anchor, face);
                    (self.distance(root) == distance + 1).then(|| (root, find(&mut arms, places[root as usize])))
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
                for other in
                    self.level_neighbours(slot).map(|other| places[other as usize]).filter(|&at| at < own as u32)
                {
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

    fn level_neighbours(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self.graph.links[slot as usize][Face::North as usize..].iter().copied().filter(|&other| other != EMPTY)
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
