//! Load and levers in one pass, by falling distance, over the members that an edit can have affected.
//!
//! Every member hangs from its first support, which makes a tree. An arm is a cantilever when it touches nothing but
//! its anchor: that is, when no other joint leaves the branches that make it up. Each joint adds a scrambled number at
//! one end and takes it away at the other, so in a sum over branches only the joints that leave them remain. The
//! chance that those cancel is about 10⁻¹². Unlike a union-find, these sums stay valid away from an edit.

use prefetch_index::prefetch_index;
use rayon::prelude::*;

use super::Classic;
use super::graph::{EMPTY, Slot, scramble};
use super::rank::Tally;
use crate::budget::Budget;
use crate::grid::Face;
use crate::load::Solve;

/// The low bits of a branch count its members; the rest sum its joints.
const COUNT_BITS: u32 = 24;

/// A level narrower than this is solved before another thread could wake.
const PARALLEL_LEVEL_SIZE: usize = 8192;
/// Members are solved in runs of this many, whose data fit the nearest cache.
const RUN_SIZE: usize = 128;
/// How many members ahead of its turn one is asked of memory.
const LEAD_COUNT: usize = 24;

/// What a member hands to its supports.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flow {
    /// The part of its load that each support takes.
    pub share: f64,
    /// The sums over the member and all that hangs from it. With bending depth, the bits of its moment instead.
    pub branch: u64,
}

/// One member's solution, from those of its farther neighbours.
#[derive(Clone, Copy, Default)]
pub struct Balance {
    pub load: f64,
    pub moment: f64,
    capacity: f64,
    branch: u64,
    tally: Tally,
    /// How many supports, or faces on the ground, share the load.
    share_count: u32,
}

impl Balance {
    #[inline(always)]
    pub fn ratio(&self) -> f64 {
        if self.capacity > 0.0 { (self.load + self.moment) / self.capacity } else { f64::INFINITY }
    }
}

impl Classic {
    /// With `stops_at_overload`, it ends after the first level that has one: no nearer member can fail in that round.
    pub(super) fn sweep(&mut self, stops_at_overload: bool, budget: &mut Budget) -> Solve {
        let (mut level, mut balances) = (Vec::new(), Vec::new());
        while self.stale.take_farthest(&mut level, &self.ranks, budget) {
            let highest = self.solve_level(&level, &mut balances);
            budget.spend(2 * level.len() as u64);
            if stops_at_overload && highest > Self::gauge(1.0) {
                break;
            }
            if budget.is_exhausted() && !self.stale.slots().is_empty() {
                return Solve::Paused;
            }
        }
        Solve::Done
    }

    /// Returns the highest gauge. Two short loops let the processor work on several members at once, where one would not.
    fn solve_level(&mut self, level: &[Slot], balances: &mut Vec<Balance>) -> u8 {
        balances.resize(balances.len().max(level.len()), Balance::default());
        level.iter().take(LEAD_COUNT).for_each(|&slot| self.prefetch(slot));
        if level.len() >= PARALLEL_LEVEL_SIZE {
            let runs = balances[..level.len()].par_chunks_mut(RUN_SIZE).enumerate();
            runs.for_each(|(run, balances)| self.gather(&level[run * RUN_SIZE..], balances));
            return self.record(level, balances);
        }
        level.chunks(RUN_SIZE).enumerate().fold(0, |highest, (run, slots)| {
            self.gather(&level[run * RUN_SIZE..], &mut balances[..slots.len()]);
            highest.max(self.record(slots, balances))
        })
    }

    /// Fills the list with the balances of the first of these members.
    fn gather(&self, slots: &[Slot], balances: &mut [Balance]) {
        for (i, (&slot, balance)) in slots.iter().zip(balances).enumerate() {
            if let Some(&later) = slots.get(i + LEAD_COUNT) {
                self.prefetch(later);
            }
            *balance = self.balance(slot);
        }
    }

    /// A level is scattered through memory, in no order that the processor could foresee.
    #[inline(always)]
    fn prefetch(&self, slot: Slot) {
        prefetch_index(&self.graph.links, slot as usize);
        prefetch_index(self.graph.links.as_flattened(), 6 * slot as usize + 5);
        prefetch_index(&self.graph.records, slot as usize);
        prefetch_index(&self.flows, slot as usize);
        prefetch_index(&self.gauges, slot as usize);
    }

    /// Stores the members' solutions, queues the supports of those that changed, and returns the highest gauge.
    fn record(&mut self, run: &[Slot], balances: &[Balance]) -> u8 {
        let count = self.ranks.len();
        let (ranks, flows, gauges) = (&mut self.ranks[..], &mut self.flows[..count], &mut self.gauges[..count]);
        let (links, mut highest) = (&self.graph.links[..count], 0);
        for (&slot, balance) in run.iter().zip(balances) {
            let (at, tally, gauge) = (slot as usize, balance.tally, Self::gauge(balance.ratio()));
            let flow = Flow { share: balance.load / f64::from(balance.share_count), branch: balance.branch };
            let (old, mut faces) = (ranks[at].unmarked(), tally.fresh_supports());
            let rank = old.hung(tally);
            if faces != 0 && (flows[at] != flow || old != rank) {
                while faces != 0 {
                    self.stale.add(links[at][faces.trailing_zeros() as usize], ranks);
                    faces &= faces - 1;
                }
            }
            (flows[at], ranks[at], gauges[at], highest) = (flow, rank, gauge, gauge.max(highest));
        }
        highest
    }

    #[inline(always)]
    pub(super) fn balance(&self, slot: Slot) -> Balance {
        let (at, count) = (slot as usize, self.ranks.len());
        let (ranks, flows, links) = (&self.ranks[..], &self.flows[..count], &self.graph.links[..count]);
        let (distance, (mut load, capacity)) = (ranks[at].distance(), self.weight_and_capacity(slot));
        let (mut branch, mut tally) = (1_u64, Tally::default());
        for (face, &other) in links[at].iter().enumerate() {
            if other != EMPTY {
                let (relation, flow) = (ranks[other as usize].relation(distance, face), flows[other as usize]);
                load += f64::from_bits(flow.share.to_bits() & relation.share_mask as u64);
                branch = branch.wrapping_add(flow.branch & relation.branch_mask as u64);
                branch = branch.wrapping_add(joint_number(slot, face, other));
                tally.add(relation.tally);
            }
        }
        let moment = if self.options.bending_depth {
            branch = flows[at].branch;
            f64::from_bits(branch)
        } else if tally.roots() >> Face::North as u8 == 0 {
            0.0
        } else {
            self.moment(slot, tally.roots())
        };
        let share_count = if distance == 1 { self.graph.records[at].ground().count() } else { tally.support_count() };
        Balance { load, moment, capacity, branch, tally, share_count }
    }

    /// An arm is a smallest set of the anchor's branches that no other joint leaves. Each of its level roots bills it.
    #[inline]
    fn moment(&self, anchor: Slot, roots: u8) -> f64 {
        let (mut moment, mut billed, mut arm) = (0.0, 0, 0_u8);
        loop {
            // The subsets in rising order, so an arm comes before any union that holds it.
            arm = arm.wrapping_sub(roots) & roots;
            if arm == 0 {
                return moment;
            }
            let (mut branch, mut weight, mut faces) = (0_u64, 0.0, arm);
            while faces != 0 {
                let face = faces.trailing_zeros() as usize;
                let root = self.graph.links[anchor as usize][face];
                let flow = self.flows[root as usize];
                branch = branch.wrapping_add(flow.branch).wrapping_add(joint_number(anchor, face, root));
                weight += flow.share;
                faces &= faces - 1;
            }
            if branch >> COUNT_BITS == 0 && arm & billed == 0 {
                billed |= arm;
                moment += weight * branch as f64 * f64::from((arm >> Face::North as u8).count_ones());
            }
        }
    }
}

/// What the joint at a face adds to a member's branch. The number is that of the end with the lesser coordinate.
#[inline(always)]
fn joint_number(slot: Slot, face: usize, other: Slot) -> u64 {
    let number = |end: Slot| scramble(end.into()) << COUNT_BITS;
    if face & 1 == 1 { number(slot) } else { number(other).wrapping_neg() }
}
