//! Load and levers in one pass, by falling distance, over the members that an edit can have affected.
//!
//! Every member hangs from its first support, which makes a tree. An arm is a cantilever when it touches nothing but
//! its anchor: that is, when no joint leaves the branches that make it up. Each joint outside the tree adds a scrambled
//! number at one end and takes it away at the other, so a sum over branches cancels when no joint leaves them. The
//! chance that it cancels otherwise is about 10⁻¹². Unlike a union-find, these sums stay valid away from an edit.

use rayon::prelude::*;

use super::Classic;
use super::distance::Rank;
use super::graph::{EMPTY, Slot, scramble};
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
#[derive(Clone, Copy)]
pub struct Balance {
    pub load: f64,
    pub moment: f64,
    flow: Flow,
    rank: Rank,
    /// The faces with a supporting member, as bits.
    supports: u8,
}

impl Classic {
    /// With `stops_at_overload`, it ends after the first level that has one: no nearer member can fail in that round.
    pub(super) fn sweep(&mut self, stops_at_overload: bool, budget: &mut Budget) -> Solve {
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
            if stops_at_overload && level.iter().any(|&slot| self.gauges[slot as usize] > Self::gauge(1.0)) {
                return Solve::Done;
            }
            if budget.is_exhausted() && !self.stale.is_empty() {
                return Solve::Paused;
            }
        }
        self.stale = Vec::new();
        Solve::Done
    }

    /// A counting sort.
    fn sort_stale(&mut self, budget: &mut Budget) {
        let mut keyed: Vec<(u32, Slot)> = self.stale.iter().map(|&slot| (self.distance(slot), slot)).collect();
        keyed.retain(|&(distance, _)| distance != Rank::FAR);
        let (low, high) = keyed.iter().fold((u32::MAX, 0), |(low, high), key| (low.min(key.0), high.max(key.0)));
        let mut starts = vec![0_u32; high.saturating_sub(low) as usize + 2];
        keyed.iter().for_each(|&(distance, _)| starts[(distance - low) as usize + 1] += 1);
        (1..starts.len()).for_each(|level| starts[level] += starts[level - 1]);
        budget.spend((keyed.len() + starts.len()) as u64 / 2);
        self.stale.truncate(keyed.len());
        for (distance, slot) in keyed {
            let start = &mut starts[(distance - low) as usize];
            self.stale[*start as usize] = slot;
            *start += 1;
        }
        self.is_stale_sorted = true;
    }

    #[inline(always)]
    fn judge(&self, slot: Slot) -> (Balance, u8) {
        let balance = self.balance(slot);
        (balance, Self::gauge(self.ratio(slot, &balance)))
    }

    #[inline(always)]
    fn record(&mut self, slot: Slot, (Balance { flow, rank, supports, .. }, gauge): (Balance, u8)) {
        let at = slot as usize;
        let is_changed = (self.flows[at] != flow) | (self.ranks[at].unmarked() != rank);
        (self.flows[at], self.ranks[at], self.gauges[at]) = (flow, rank, gauge);
        let mut supports = if is_changed { supports } else { 0 };
        while supports != 0 {
            self.mark_stale(self.graph.links[at][supports.trailing_zeros() as usize]);
            supports &= supports - 1;
        }
    }

    #[inline(always)]
    pub(super) fn balance(&self, slot: Slot) -> Balance {
        let (ranks, flows) = (&self.ranks[..], &self.flows[..self.ranks.len()]);
        let distance = ranks[slot as usize].distance();
        let label = |slot: Slot| scramble(u64::from(slot)) & !COUNT_MASK;
        let own_label = label(slot);
        let mut load = self.weight(slot);
        let (mut branch, mut supports, mut support_count, mut level_count, mut roots) = (1_u64, 0_u8, 0, 0, 0_u8);
        for (face, &other) in self.graph.links[slot as usize].iter().enumerate() {
            if other == EMPTY {
                continue;
            }
            let rank = ranks[other as usize];
            if rank.distance() > distance {
                let flow = flows[other as usize];
                load += flow.share;
                if rank.parent_face() == face ^ 1 {
                    roots |= u8::from(rank.is_lone()) << face;
                    branch = branch.wrapping_add(flow.branch);
                    continue;
                }
            } else if rank.distance() < distance {
                supports |= 1 << face;
                support_count += 1;
                if support_count == 1 {
                    continue;
                }
            } else {
                level_count += 1;
            }
            branch = branch.wrapping_add(own_label).wrapping_sub(label(other));
        }
        let rank = Rank::solved(distance, (supports | 64).trailing_zeros(), support_count + level_count == 1);
        if distance == 1 {
            support_count = self.graph.records[slot as usize].ground().count();
        }
        let moment = if self.options.bending_depth {
            branch = flows[slot as usize].branch;
            f64::from_bits(branch)
        } else if roots >> Face::North as u8 == 0 {
            0.0
        } else {
            self.moment(slot, roots)
        };
        let share = if support_count > 1 { load / f64::from(support_count) } else { load };
        Balance { load, moment, flow: Flow { share, branch }, rank, supports }
    }

    /// An arm is a smallest set of the anchor's branches that no joint leaves. Each of its level roots bills it.
    #[inline]
    fn moment(&self, slot: Slot, candidates: u8) -> f64 {
        let flow = |face: u32| self.flows[self.graph.links[slot as usize][face as usize] as usize];
        let (mut moment, mut billed, mut arm) = (0.0, 0, 0_u8);
        loop {
            // The subsets in rising order, so an arm comes before any union that holds it.
            arm = arm.wrapping_sub(candidates) & candidates;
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
