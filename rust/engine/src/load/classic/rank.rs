//! What a member's neighbours need to know of it, in one word.

use std::ops::BitOrAssign;

use crate::grid::Faces;

/// The distance of what has no path to the ground, and of an empty cell.
pub const FAR: u32 = (1 << 24) - 1;

/// A member's distance to the ground (24 bits), two marks, and how it hangs in the tree of first supports (5).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u32);

/// Says which list a member is in, so that it is not entered twice.
#[derive(Clone, Copy)]
pub enum Mark {
    /// Those to solve again.
    Stale = 32,
    /// Those whose distance is in doubt.
    Touched = 64,
}

impl Rank {
    pub const UNREACHED: Rank = Rank::at(FAR);
    const FLAG_BITS: u32 = 7;
    const FACE: u32 = 7;
    const LONE: u32 = 8;
    const SUMMED: u32 = 16;

    pub const fn at(distance: u32) -> Self {
        Self(distance << Self::FLAG_BITS)
    }

    /// Hung from the first of its supports, with no marks, and not summed.
    #[inline(always)]
    pub fn hung(distance: u32, supports: Faces, is_lone: bool) -> Self {
        let face = (supports.bits() | 64).trailing_zeros();
        Self(Self::at(distance).0 | face | (u32::from(is_lone) * Self::LONE))
    }

    pub const fn distance(self) -> u32 {
        self.0 >> Self::FLAG_BITS
    }

    pub fn moved_to(self, distance: u32) -> Self {
        Self(self.0 & ((1 << Self::FLAG_BITS) - 1) | distance << Self::FLAG_BITS)
    }

    /// The index of the face from which it hangs.
    pub const fn first_support(self) -> usize {
        (self.0 & Self::FACE) as usize
    }

    /// Whether all its neighbours but one are farther, as at the root of a cantilever.
    pub const fn is_lone(self) -> bool {
        self.0 & Self::LONE != 0
    }

    /// Whether the sums over its branch have been made.
    pub const fn is_summed(self) -> bool {
        self.0 & Self::SUMMED != 0
    }

    pub fn summed(self) -> Self {
        Self(self.0 | Self::SUMMED)
    }

    pub const fn has(self, mark: Mark) -> bool {
        self.0 & mark as u32 != 0
    }

    pub fn with(self, mark: Mark) -> Self {
        Self(self.0 | mark as u32)
    }

    pub fn without(self, mark: Mark) -> Self {
        Self(self.0 & !(mark as u32))
    }

    pub fn unmarked(self) -> Self {
        self.without(Mark::Stale).without(Mark::Touched)
    }

    /// While a member waits in the search of a whole solve, its flags gather the faces through which it was reached.
    pub fn reached_through(self, faces: Faces) -> Self {
        Self(self.0 | u32::from(faces.bits()))
    }

    pub fn reached_faces(self) -> Faces {
        Faces::from_bits(self.0 as u8)
    }

    /// What this member is to one at that distance, which has it at that face.
    #[inline(always)]
    pub fn relation(self, distance: u32, face: usize) -> &'static Relation {
        &RELATIONS[face][self.0.wrapping_sub(Self::at(distance).0) as usize % KIND_COUNT]
    }
}

impl BitOrAssign for Rank {
    fn bitor_assign(&mut self, other: Rank) {
        self.0 |= other.0;
    }
}

/// How a neighbour counts for a member. It is too irregular to branch on, so it comes as masks and terms of a sum.
#[derive(Clone, Copy)]
pub struct Relation {
    /// All ones if the neighbour is farther, and so hands on a share.
    pub share_mask: i8,
    /// All ones if the neighbour is a child: the member is its first support.
    pub branch_mask: i8,
    pub tally: Tally,
}

/// Adds up over a member's neighbours: three sets of faces, a byte each, and two counts in the last byte.
#[derive(Clone, Copy, Default)]
pub struct Tally(u32);

impl Tally {
    pub fn add(&mut self, other: Tally) {
        self.0 += other.0;
    }

    pub fn supports(self) -> Faces {
        Faces::from_bits(self.0 as u8)
    }

    /// The supports that are not stale.
    pub fn fresh_supports(self) -> Faces {
        Faces::from_bits((self.0 >> 8) as u8)
    }

    /// The lone children.
    pub fn roots(self) -> Faces {
        Faces::from_bits((self.0 >> 16) as u8)
    }

    pub fn has_unsummed_child(self) -> bool {
        self.0 >> 24 & 7 != 0
    }

    /// Whether just one neighbour is no farther than the member.
    pub fn is_lone(self) -> bool {
        self.0 >> 28 == 1
    }
}

/// Neighbours' distances differ by one at most, so the flags and two bits of the difference tell all.
const KIND_COUNT: usize = 4 << Rank::FLAG_BITS;

static RELATIONS: [[Relation; KIND_COUNT]; 6] = {
    let mut table = [[Relation { share_mask: 0, branch_mask: 0, tally: Tally(0) }; KIND_COUNT]; 6];
    let mut entry = 0;
    while entry < 6 * KIND_COUNT {
        let (face, kind) = (entry / KIND_COUNT, Rank((entry % KIND_COUNT) as u32));
        let (is_farther, is_support) = (kind.distance() == 1, kind.distance() == 3);
        let is_fresh = is_support && !kind.has(Mark::Stale);
        let is_child = is_farther && kind.first_support() == face ^ 1;
        let (is_root, is_unsummed) = (is_child && kind.is_lone(), is_child && !kind.is_summed());
        let faces = (is_support as u32 | (is_fresh as u32) << 8 | (is_root as u32) << 16) << face;
        table[face][kind.0 as usize] = Relation {
            share_mask: -(is_farther as i8),
            branch_mask: -(is_child as i8),
            tally: Tally(faces | (is_unsummed as u32) << 24 | (!is_farther as u32) << 28),
        };
        entry += 1;
    }
    table
};
