//! What a member's neighbours need to know of it, in one word.

/// The distance of what has no path to the ground, and of an empty cell.
pub const FAR: u32 = (1 << 24) - 1;

/// A member's distance to the ground (24 bits), two marks, and how it hangs in the tree of first supports (4).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u32);

/// Says which list a member is in, so that it is not entered twice.
#[derive(Clone, Copy)]
pub enum Mark {
    /// Those to solve again.
    Stale = 16,
    /// Those whose distance is in doubt.
    Touched = 32,
}

impl Rank {
    pub const UNREACHED: Rank = Rank::at(FAR);
    const FLAG_BITS: u32 = 6;
    const FACE: u32 = 7;
    const LONE: u32 = 8;
    const MARKS: u32 = Mark::Stale as u32 | Mark::Touched as u32;

    pub const fn at(distance: u32) -> Self {
        Self(distance << Self::FLAG_BITS)
    }

    /// With no marks, and hung from its first support. A member is lone when all its other neighbours are farther, as
    /// at the root of a cantilever.
    #[inline(always)]
    pub fn hung(self, tally: Tally) -> Self {
        let face = (tally.supports() | 64).trailing_zeros();
        Self(Self::at(self.distance()).0 | face | (u32::from(tally.hold_count() == 1) * Self::LONE))
    }

    pub fn distance(self) -> u32 {
        self.0 >> Self::FLAG_BITS
    }

    pub fn moved_to(self, distance: u32) -> Self {
        Self(self.0 & ((1 << Self::FLAG_BITS) - 1) | distance << Self::FLAG_BITS)
    }

    pub fn has(self, mark: Mark) -> bool {
        self.0 & mark as u32 != 0
    }

    pub fn with(self, mark: Mark) -> Self {
        Self(self.0 | mark as u32)
    }

    pub fn without(self, mark: Mark) -> Self {
        Self(self.0 & !(mark as u32))
    }

    pub fn unmarked(self) -> Self {
        Self(self.0 & !Self::MARKS)
    }

    /// What this member is to one at that distance, which has it at that face.
    #[inline(always)]
    pub fn relation(self, distance: u32, face: usize) -> &'static Relation {
        // Neighbours' distances differ by one at most, so the low byte tells all.
        &RELATIONS[face][usize::from(self.0.wrapping_sub(distance << Self::FLAG_BITS) as u8)]
    }
}

/// How a neighbour counts for a member. It is too irregular to branch on, so it comes as masks and terms of a sum.
#[derive(Clone, Copy)]
pub struct Relation {
    /// All ones if the neighbour is farther, and so hands on a share.
    pub share_mask: i8,
    /// All ones if the member is its first support.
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

    pub fn supports(self) -> u8 {
        self.0 as u8
    }

    /// The supports that are not stale.
    pub fn fresh_supports(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The lone members that hang from this one.
    pub fn roots(self) -> u8 {
        (self.0 >> 16) as u8
    }

    pub fn support_count(self) -> u32 {
        self.0 >> 24 & 7
    }

    /// The supports, and the neighbours at the same distance.
    fn hold_count(self) -> u32 {
        self.0 >> 28
    }
}

static RELATIONS: [[Relation; 256]; 6] = {
    let mut table = [[Relation { share_mask: 0, branch_mask: 0, tally: Tally(0) }; 256]; 6];
    let mut entry = 0;
    while entry < 6 * 256 {
        let (face, byte) = (entry / 256, entry % 256);
        let further_by = byte as i8 >> Rank::FLAG_BITS;
        let (is_support, is_farther) = (further_by < 0, further_by > 0);
        let is_fresh = is_support && byte & Mark::Stale as u32 == 0;
        let is_child = is_farther && byte & Rank::FACE == face ^ 1;
        let is_root = is_child && byte & Rank::LONE != 0;
        let faces = (is_support as u32 | (is_fresh as u32) << 8 | (is_root as u32) << 16) << face;
        table[face as usize][byte as usize] = Relation {
            share_mask: -(is_farther as i8),
            branch_mask: -(is_child as i8),
            tally: Tally(faces | (is_support as u32) << 24 | (!is_farther as u32) << 28),
        };
        entry += 1;
    }
    table
};
