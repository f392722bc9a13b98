//! Levers without bending depth.
//!
//! Every member hangs from its first support, which makes a tree. An arm is a cantilever when it touches nothing but
//! its anchor: that is, when no other joint leaves the branches that make it up. Each joint adds a scrambled number at
//! one end and takes it away at the other, so in a sum over branches only the joints that leave them remain. The
//! chance that those cancel is about 10⁻¹². Unlike a union-find, these sums stay valid away from an edit.
//!
//! Only a lone member can be the root of a cantilever, so sums are made only for lone members and for what hangs
//! from them. Walls and solid work have none.

use prefetch_index::prefetch_index;

use super::Classic;
use super::graph::{EMPTY, Slot, beyond, scramble};
use crate::grid::{Face, Faces};

/// The low bits of a branch count its members; the rest sum its joints.
const COUNT_BITS: u32 = 24;

/// A member of a branch, and the one from which it hangs.
pub type Twig = (Slot, Slot);

impl Classic {
    /// An arm is a smallest set of the anchor's branches that no other joint leaves. Each of its level roots bills it.
    pub(super) fn moment(&self, anchor: Slot, roots: Faces) -> f64 {
        let around = &self.graph.links[anchor as usize];
        // For each subset of the roots, by the bits of its faces.
        let mut sums = [0_u64; 64];
        for face in roots.iter() {
            let root = around[face as usize];
            sums[1 << face as u8] =
                self.flows[root as usize].branch.wrapping_add(joint_number(anchor, face as usize, root));
        }
        let (mut moment, mut billed, mut arm) = (0.0, 0, 0_u8);
        loop {
            // The subsets in rising order, so an arm comes before any union that holds it.
            arm = arm.wrapping_sub(roots.bits()) & roots.bits();
            if arm == 0 {
                return moment;
            }
            let rest = arm & (arm - 1);
            let sum = sums[usize::from(rest)].wrapping_add(sums[usize::from(arm ^ rest)]);
            sums[usize::from(arm)] = sum;
            if sum >> COUNT_BITS == 0 && arm & billed == 0 {
                billed |= arm;
                let weight: f64 =
                    beyond(around, Faces::from_bits(arm)).map(|root| self.flows[root as usize].share).sum();
                moment += weight * sum as f64 * f64::from(level_bits(arm).count_ones());
            }
        }
    }

    /// Sums a solved member's branch, and each part of it that is unsummed. `twigs` is room to work in.
    #[inline(never)]
    pub(super) fn sum_branch(&mut self, top: Slot, twigs: &mut Vec<Twig>) {
        let count = self.ranks.len();
        let (links, ranks, flows) = (&self.graph.links[..count], &mut self.ranks[..], &mut self.flows[..count]);
        twigs.push((top, EMPTY));
        let mut head = 0;
        while let Some(&(slot, _)) = twigs.get(head) {
            head += 1;
            let (at, rank) = (slot as usize, ranks[slot as usize]);
            if !rank.is_summed() {
                let mut sum = 1_u64;
                for (face, &other) in links[at].iter().enumerate() {
                    if other != EMPTY {
                        sum = sum.wrapping_add(joint_number(slot, face, other));
                        if ranks[other as usize].relation(rank.distance(), face).branch_mask != 0 {
                            twigs.push((other, slot));
                            prefetch_index(links, other as usize);
                        }
                    }
                }
                (flows[at].branch, ranks[at]) = (sum, rank.summed());
            }
        }
        // Each twig comes after its support, so it is complete by the time that it is added.
        for (slot, support) in twigs.drain(..).skip(1).rev() {
            flows[support as usize].branch = flows[support as usize].branch.wrapping_add(flows[slot as usize].branch);
        }
    }
}

/// Only a root that is level with its anchor bills it.
#[inline(always)]
pub fn has_level_face(faces: Faces) -> bool {
    level_bits(faces.bits()) != 0
}

#[inline(always)]
fn level_bits(faces: u8) -> u8 {
    faces >> Face::North as u8
}

/// What the joint at a face adds to a member's branch. The number is that of the end with the lesser coordinate.
#[inline(always)]
pub fn joint_number(slot: Slot, face: usize, other: Slot) -> u64 {
    let number = |end: Slot| scramble(end.into()) << COUNT_BITS;
    if face & 1 == 1 { number(slot) } else { number(other).wrapping_neg() }
}
