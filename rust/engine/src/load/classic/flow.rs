//! One member's load and moment, from the flows of its farther neighbours.

use super::graph::{EMPTY, Slot};
use super::lever::{has_level_face, joint_number};
use super::rank::{Rank, Tally};
use super::{Classic, ratio};
use crate::grid::Faces;

/// What a member hands to its supports.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Flow {
    /// The part of its load that each support takes.
    pub share: f64,
    /// The sums over the member and all that hangs from it, if its rank says that they have been made. With bending
    /// depth, the bits of its moment instead.
    pub branch: u64,
}

/// One member's solution.
#[derive(Clone, Copy, Default)]
pub struct Balance {
    pub load: f64,
    pub moment: f64,
    /// The faces, on the ground or on nearer members, that share the load.
    pub supports: Faces,
    pub tally: Tally,
    capacity: f64,
    branch: u64,
}

impl Balance {
    #[inline(always)]
    pub fn ratio(&self) -> f64 {
        ratio(self.load + self.moment, self.capacity)
    }

    #[inline(always)]
    pub fn flow(&self) -> Flow {
        Flow { share: share_of(self.load, self.supports), branch: self.branch }
    }

    #[inline(always)]
    pub fn rank(&self, distance: u32) -> Rank {
        let rank = Rank::hung(distance, self.supports, self.tally.is_lone());
        if self.tally.has_unsummed_child() { rank } else { rank.summed() }
    }
}

impl Classic {
    /// Every farther member must have been solved.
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
        } else if has_level_face(tally.roots()) {
            self.moment(slot, tally.roots())
        } else {
            0.0
        };
        let supports = if distance == 1 { self.graph.records[at].ground() } else { tally.supports() };
        Balance { load, moment, supports, tally, capacity, branch }
    }
}

/// The part of a load that each support takes.
#[inline(always)]
pub fn share_of(load: f64, supports: Faces) -> f64 {
    // Quicker than counting, for which not every processor has an instruction.
    const COUNTS: [f64; 64] = {
        let (mut counts, mut bits) = ([0.0; 64], 0_usize);
        while bits < counts.len() {
            counts[bits] = bits.count_ones() as f64;
            bits += 1;
        }
        counts
    };
    load / COUNTS[usize::from(supports.bits()) % COUNTS.len()]
}
