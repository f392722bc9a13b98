//! An inquiry's own copy of the cells that it has looked at, as they were before a change and as they are now. A cell
//! is copied when it is first read, so the inquiry can pause while the world moves on.

use super::facts::Facts;
use crate::grid::{ChunkPos, Pos, SectionPos};
use crate::hash::HashMap;
use crate::world::{Marks, View, World};

const BRICK_CELLS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Era {
    Before,
    Now,
}

/// A section that the host can send. The step that met it changes nothing, and is taken again once it is here.
#[derive(Clone, Copy, Debug)]
pub(super) struct Missing(pub SectionPos);
pub(super) type Read<T> = Result<T, Missing>;

/// What an inquiry has noted about a cell.
pub(super) mod note {
    pub const COPIED: u16 = 1;
    /// Does not fall, and keeps the body that it is part of up.
    pub const KEPT: u16 = 1 << 1;
    pub const EXCUSED: u16 = 1 << 2;
    /// Falls if it fails, whatever it was before.
    pub const SUSPECT: u16 = 1 << 3;
    pub const WAS_SUPPORTED: u16 = 1 << 4;
    pub const WAS_UNSUPPORTED: u16 = 1 << 5;
    /// Has failed, and will be spared or has been doomed for it.
    pub const JUDGED: u16 = 1 << 6;
    pub const LOST_DOWN: u16 = 1 << 7;
    pub const LOST_UP: u16 = 1 << 8;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub facts: [Facts; 2],
    pub notes: u16,
    /// Answers of the pillar tests, and the wave in which the present ones were given.
    pub pillars: u8,
    pub wave: u8,
    /// Of a search that takes many steps.
    pub label: u32,
    /// Of a search that runs inside one of those.
    pub visit: u32,
}

impl Slot {
    #[inline]
    pub fn now(&self) -> Facts {
        self.facts[Era::Now as usize]
    }

    #[inline]
    pub fn before(&self) -> Facts {
        self.facts[Era::Before as usize]
    }

    #[inline]
    pub fn has(&self, note: u16) -> bool {
        self.notes & note != 0
    }
}

pub(super) struct Site {
    pub is_strict: bool,
    /// Whether a pinned block is held by its pin.
    pub heeds_pins: bool,
    /// Treats a section that the host has not sent as it does one that is not loaded.
    pub is_impatient: bool,
    /// The chunks whose cells were taken to hold, for want of seeing them.
    pub unseen: Vec<ChunkPos>,
    /// Counts removals, modulo 256. Each one puts the pillars that have been found in doubt.
    pub wave: u8,
    /// The queue of whichever small search is running.
    pub scratch: Vec<(Pos, u8, u8)>,
    /// In bricks of 4 × 4 × 4.
    slots: Vec<Slot>,
    bricks: HashMap<Pos, u32>,
    recent: [(Pos, u32); 64],
    last_label: u32,
    last_visit: u32,
}

impl Site {
    pub fn new(is_strict: bool) -> Self {
        const USUAL_BRICK_COUNT: usize = 24;
        Self {
            is_strict,
            heeds_pins: true,
            is_impatient: false,
            unseen: Vec::new(),
            wave: 0,
            scratch: Vec::new(),
            slots: Vec::with_capacity(USUAL_BRICK_COUNT * BRICK_CELLS),
            bricks: HashMap::with_capacity_and_hasher(USUAL_BRICK_COUNT, Default::default()),
            recent: [(Pos::new(i32::MAX, 0, 0), 0); 64],
            last_label: 0,
            last_visit: 0,
        }
    }

    #[inline]
    fn index(&mut self, pos: Pos) -> usize {
        let low_bits = |pos: Pos| ((pos.y & 3) << 4 | (pos.z & 3) << 2 | (pos.x & 3)) as usize;
        let brick = Pos::new(pos.x >> 2, pos.y >> 2, pos.z >> 2);
        let way = low_bits(brick);
        if self.recent[way].0 != brick {
            self.recent[way] = (brick, self.find(brick));
        }
        self.recent[way].1 as usize * BRICK_CELLS + low_bits(pos)
    }

    #[cold]
    fn find(&mut self, brick: Pos) -> u32 {
        *self.bricks.entry(brick).or_insert_with(|| {
            self.slots.resize(self.slots.len() + BRICK_CELLS, Slot::default());
            (self.slots.len() / BRICK_CELLS - 1) as u32
        })
    }

    /// Of a cell that has been read.
    #[inline]
    pub fn slot(&mut self, pos: Pos) -> &mut Slot {
        let index = self.index(pos);
        &mut self.slots[index]
    }

    /// Takes blocks out of the present.
    pub fn remove(&mut self, cells: &[Pos]) {
        for &pos in cells {
            self.slot(pos).facts[Era::Now as usize] = Facts::EMPTY;
        }
        self.wave = self.wave.wrapping_add(1);
        if self.wave == 0 {
            self.wave = 1;
            self.slots.iter_mut().for_each(|slot| slot.wave = 0);
        }
    }

    /// Greater than any so far.
    pub fn new_label(&mut self) -> u32 {
        self.last_label += 1;
        self.last_label
    }

    /// Greater than any so far, with its low six bits free for the search's own use.
    pub fn new_visit(&mut self) -> u32 {
        self.last_visit = self.last_visit.wrapping_add(64);
        if self.last_visit == 0 {
            self.last_visit = 64;
            self.slots.iter_mut().for_each(|slot| slot.visit = 0);
        }
        self.last_visit
    }
}

/// A site together with the world that it is copied from.
pub(super) struct Reader<'a> {
    pub site: &'a mut Site,
    /// Cell visits since this was last reset.
    pub work: u64,
    world: &'a World,
    view: View<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(site: &'a mut Site, world: &'a World) -> Self {
        Self { site, work: 0, world, view: world.view() }
    }

    #[inline]
    pub fn slot(&mut self, pos: Pos) -> Read<&mut Slot> {
        self.work += 1;
        let index = self.site.index(pos);
        if !self.site.slots[index].has(note::COPIED) {
            self.site.slots[index] = self.copy(pos)?;
        }
        Ok(&mut self.site.slots[index])
    }

    #[inline]
    pub fn facts(&mut self, era: Era, pos: Pos) -> Read<Facts> {
        Ok(self.slot(pos)?.facts[era as usize])
    }

    #[inline]
    pub fn now(&mut self, pos: Pos) -> Read<Facts> {
        self.facts(Era::Now, pos)
    }

    fn copy(&mut self, pos: Pos) -> Read<Slot> {
        if let Some(cell) = self.view.cell(pos) {
            let facts = Facts::of(cell, self.site.is_strict);
            return Ok(self.marked(pos, facts, facts));
        }
        if self.world.is_loaded(pos.chunk()) && !self.site.is_impatient {
            return Err(Missing(pos.section()));
        }
        if let Err(place) = self.site.unseen.binary_search(&pos.chunk()) {
            self.site.unseen.insert(place, pos.chunk());
        }
        // Nothing may fall for the loss of a support that was never seen either.
        Ok(Slot { facts: [Facts::EMPTY, Facts::UNSEEN], notes: note::COPIED, ..Slot::default() })
    }

    #[inline]
    fn marked(&mut self, pos: Pos, before: Facts, now: Facts) -> Slot {
        let marks = if now.is(Facts::SOLID) { self.view.marks(pos) } else { Marks::NONE };
        let is_kept = marks.anchored || (marks.pinned && self.site.heeds_pins);
        // A natural block that is held in place is no pillar: that would lend support to terrain which never had any.
        let facts = [before, now].map(|facts| facts.with(Facts::FLOATING, is_kept && facts.is(Facts::BUILT)));
        let notes = note::COPIED | (note::KEPT * u16::from(is_kept)) | (note::EXCUSED * u16::from(marks.excused));
        Slot { facts, notes, ..Slot::default() }
    }

    /// Says what a cell was and is, whatever the world has there.
    pub fn enter(&mut self, pos: Pos, before: Facts, now: Facts) -> &mut Slot {
        self.work += 1;
        let entered = self.marked(pos, before, now);
        let slot = self.site.slot(pos);
        *slot = entered;
        slot
    }

    /// Hides a change that came after the one in question.
    pub fn rewind(&mut self, pos: Pos, facts: Facts) {
        if !self.site.slot(pos).has(note::COPIED) {
            self.enter(pos, facts, facts);
        }
    }
}
