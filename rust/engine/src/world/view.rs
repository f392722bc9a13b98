//! Reading the world cell by cell.

use super::ledger::Ledger;
use super::{Cells, Marks, World};
use crate::blocks::StateId;
use crate::grid::{Pos, SectionPos};
use crate::materials::Traits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub state: StateId,
    pub traits: Traits,
    /// Only a solid is ever built.
    pub built: bool,
}

/// The sections that a reader needed and did not find.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaps {
    /// In loaded chunks. Pass them to [`World::want`], and they arrive in a few ticks.
    pub awaited: Vec<SectionPos>,
    /// In chunks that are not loaded. Their cells hold things up until the game loads them.
    pub unloaded: Vec<SectionPos>,
}

#[derive(Clone, Copy)]
struct Slot<'a> {
    at: SectionPos,
    cells: Option<&'a Cells>,
    ledger: Option<&'a Ledger>,
}

/// A reader that remembers the sections around its last reads, and notes those that are missing.
pub struct View<'a> {
    world: &'a World,
    /// By the low bit of each coordinate, so that neighbouring sections never evict each other.
    slots: [Slot<'a>; 8],
    gaps: Gaps,
}

impl<'a> View<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        let nowhere = SectionPos { x: i32::MAX, y: i32::MAX, z: i32::MAX };
        Self { world, slots: [Slot { at: nowhere, cells: None, ledger: None }; 8], gaps: Gaps::default() }
    }

    #[inline(always)]
    fn slot(&mut self, pos: Pos) -> Slot<'a> {
        let at = pos.section();
        let way = ((at.x & 1) | (at.y & 1) << 1 | (at.z & 1) << 2) as usize;
        if self.slots[way].at != at {
            self.slots[way] = self.look_up(at);
        }
        self.slots[way]
    }

    #[cold]
    fn look_up(&mut self, at: SectionPos) -> Slot<'a> {
        let cells = self.world.section(at);
        if cells.is_none() {
            let list = if self.world.is_loaded(at.chunk()) { &mut self.gaps.awaited } else { &mut self.gaps.unloaded };
            if let Err(place) = list.binary_search(&at) {
                list.insert(place, at);
            }
        }
        Slot { at, cells, ledger: self.world.ledgers.get(&at) }
    }

    /// `None` if the cell is unknown. Above and below the world is air.
    #[inline(always)]
    pub fn cell(&mut self, pos: Pos) -> Option<Cell> {
        let (slot, index) = (self.slot(pos), pos.index());
        let state = slot.cells?.get(index);
        let traits = self.world.materials.traits(state);
        let built = traits.is_solid() && slot.ledger.is_some_and(|ledger| ledger.built(index).is_some());
        Some(Cell { state, traits, built })
    }

    #[inline]
    pub fn traits(&mut self, pos: Pos) -> Option<Traits> {
        self.slot(pos).cells.map(|cells| self.world.materials.traits(cells.get(pos.index())))
    }

    #[inline]
    pub fn marks(&mut self, pos: Pos) -> Marks {
        self.slot(pos).ledger.map_or(Marks::NONE, |ledger| ledger.marks(pos.index()))
    }

    /// What has been missing so far, sorted.
    pub fn gaps(&self) -> &Gaps {
        &self.gaps
    }

    pub fn into_gaps(self) -> Gaps {
        self.gaps
    }
}
