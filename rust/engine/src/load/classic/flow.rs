//! Load and levers in one pass, by falling distance, over the members that an edit can have affected.
//!
//! Every member hangs from its first support, which makes a tree. An arm is a cantilever when it touches nothing but
//! its anchor: that is, when no joint leaves the branches that make it up. Each joint outside the tree adds a scrambled
//! number at one end and takes it away at the other, so a sum over branches cancels when no joint leaves them. The
//! chance that it cancels otherwise is about 10⁻¹². Unlike a union-find, these sums stay valid away from an edit.

use rayon::prelude::*;

use super::Classic;
use super::graph::{Slot, scramble};
use crate::budget::Budget;
use crate::grid::Face;
use crate::load::Solve;

/// The low bits of a branch count its members; the rest sum its joints.
const COUNT_MASK: u64 = (1 << 24) - 1;

/// A level narrower than this is solved before another thread could wake.
const PARALLEL_LEVEL_SIZE: usize = 8192;

/// What a member hands to its supports.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flow {
    /// The part of its load that each support takes.
    pub share: f64,
    /// The sums over the member and all that hangs from it. With bending depth, the bits of its moment instead.
    pub branch: u64,
}

/// One member's solution, from those of its farther neighbours.
pub struct Balance {
    pub load: f64,
    pub moment: f64,
    pub flow: Flow,
    /// The faces with a supporting member, as bits.
    supports: u8,
}

impl Classic {
    pub(super) fn sweep(&mut self, budget: &mut Budget) -> Solve {
        if !self.is_stale_sorted {
            self.sort_stale(budget);
        }
        let mut level = Vec::new();
        while let Some(&last) = self.stale.last() {
            let distance = self.distance(last);
            let farthest = self.stale.iter().rev().take_while(|&&slot| self.distance(slot) == distance).count();
            level.clear();
            level.extend(self.stale.drain(self.stale.len() - farthest..));
            if level.len() < PARALLEL_LEVEL_SIZE {
                level.iter().for_each(|&slot| self.record(slot, self.judge(slot)));
            } else {
                let solved: Vec<_> = level.par_iter().with_min_len(1024).map(|&slot| self.judge(slot)).collect();
                level.iter().zip(solved).for_each(|(&slot, solved)| self.record(slot, solved));
            }
            budget.spend(2 * level.len() as u64);
            if budget.is_exhausted() && !self.stale.is_empty() {
                return Solve::Paused;
            }
        }
        self.stale = Vec::new();
        Solve::Done
    }

    fn sort_stale(&mut self, budget: &mut Budget) {
        let mut keyed: Vec<u64> = (self.stale.iter().filter(|&&slot| self.graph.is_member(slot)))
            .map(|&slot| u64::from(self.distance(slot)) << 32 | u64::from(slot))
            .collect();
        keyed.sort_unstable();
        budget.spend(keyed.len() as u64);
        self.stale.clear();
        self.stale.extend(keyed.into_iter().map(|key| key as Slot));
        self.is_stale_sorted = true;
    }

    #[inline(always)]
    fn judge(&self, slot: Slot) -> (Flow, u8, u8) {
        let balance = self.balance(slot);
        (balance.flow, balance.supports, Self::gauge(self.ratio(slot, &balance)))
    }

    #[inline(always)]
    fn record(&mut self, slot: Slot, (flow, supports, gauge): (Flow, u8, u8)) {
        let at = slot as usize;
        let parent_face = (supports | 64).trailing_zeros() as u8;
        let is_changed = self.flows[at] != flow || self.ranks[at].parent_face() != usize::from(parent_face);
        self.flows[at] = flow;
        self.gauges[at] = gauge;
        self.ranks[at] = self.ranks[at].solved(parent_face);
        let mut supports = if is_changed { supports } else { 0 };
        while supports != 0 {
            self.mark_stale(self.graph.links[at][supports.trailing_zeros() as usize]);
            supports &= supports - 1;
        }
    }

    #[inline(always)]
    pub(super) fn balance(&self, slot: Slot) -> Balance {
        let distance = self.distance(slot);
        let label = |slot: Slot| scramble(u64::from(slot)) & !COUNT_MASK;
        let own_label = label(slot);
        let mut load = self.weight(slot);
        let (mut branch, mut supports, mut support_count, mut children) = (1_u64, 0_u8, 0, 0_u8);
        for (face, other) in self.graph.links[slot as usize].into_iter().enumerate() {
            let rank = self.ranks[other as usize];
            if rank.distance() == distance + 1 {
                let flow = self.flows[other as usize];
                load += flow.share;
                if rank.parent_face() == face ^ 1 {
                    children |= 1 << face;
                    branch = branch.wrapping_add(flow.branch);
                    continue;
                }
            } else if rank.distance() < distance {
                supports |= 1 << face;
                support_count += 1;
                if support_count == 1 {
                    continue;
                }
            } else if rank.distance() != distance {
                continue;
            }
            branch = branch.wrapping_add(own_label).wrapping_sub(label(other));
        }
        if distance == 1 {
            support_count = self.graph.records[slot as usize].ground().count();
        }
        let share = if support_count > 1 { load / f64::from(support_count) } else { load };
        let moment = if self.options.bending_depth {
            branch = self.flows[slot as usize].branch;
            f64::from_bits(branch)
        } else if children >> Face::North as u8 == 0 {
            0.0
        } else {
            self.moment(slot, children)
        };
        Balance { load, moment, flow: Flow { share, branch }, supports }
    }

    /// An arm is a smallest set of the anchor's branches that no joint leaves. Each of its level roots bills it.
    #[inline]
    fn moment(&self, slot: Slot, children: u8) -> f64 {
        let flow = |face: u32| self.flows[self.graph.links[slot as usize][face as usize] as usize];
        let (mut moment, mut billed, mut arm) = (0.0, 0, 0_u8);
        loop {
            // The subsets in rising order, so an arm comes before any union that holds it.
            arm = arm.wrapping_sub(children) & children;
            if arm == 0 {
                return moment;
            }
            let (mut branch, mut weight, mut rest) = (0_u64, 0.0, arm);
            while rest != 0 {
                let flow = flow(rest.trailing_zeros());
                branch = branch.wrapping_add(flow.branch);
                weight += flow.share;
                rest &= rest - 1;
            }
            if branch <= COUNT_MASK && arm & billed == 0 {
                billed |= arm;
                moment += weight * branch as f64 * f64::from((arm >> Face::North as u8).count_ones());
            }
        }
    }
}
