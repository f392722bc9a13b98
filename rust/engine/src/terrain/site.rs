//! An inquiry's own copy of the cells that it has looked at, as they were before a change and as they are now. A brick
//! of cells is copied when the first of them is read, so the inquiry can pause while the world moves on.

use super::facts::Facts;
use crate::grid::{ChunkPos, Pos, SectionPos};
use crate::hash::HashMap;
use crate::world::{Cell, Marks, World};

const BRICK_CELLS: usize = 64;
const RECENT_COUNT: usize = 128;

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
    /// The inquiry has been told what this cell is, so the world is not asked.
    pub const ENTERED: u16 = 1;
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

/// 4 × 4 × 4 cells.
type Brick = [Slot; BRICK_CELLS];

#[inline(always)]
fn brick_of(pos: Pos) -> Pos {
    Pos::new(pos.x >> 2, pos.y >> 2, pos.z >> 2)
}

#[inline(always)]
fn index_in_brick(pos: Pos) -> usize {
    ((pos.y & 3) << 4 | (pos.z & 3) << 2 | (pos.x & 3)) as usize
}

#[inline(always)]
fn way_of(brick: Pos) -> usize {
    (brick.x + 5 * brick.z + 27 * brick.y) as usize % RECENT_COUNT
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
    bricks: Vec<Brick>,
    /// Each brick's index, and whether it has been copied.
    places: HashMap<Pos, (u32, bool)>,
    /// Of bricks that have been copied.
    recent: [(Pos, u32); RECENT_COUNT],
    last_label: u32,
    last_visit: u32,
}

impl Site {
    pub fn new(is_strict: bool) -> Self {
        const USUAL_BRICK_COUNT: usize = 56;
        Self {
            is_strict,
            heeds_pins: true,
            is_impatient: false,
            unseen: Vec::new(),
            wave: 0,
            scratch: Vec::new(),
            bricks: Vec::with_capacity(USUAL_BRICK_COUNT),
            places: HashMap::with_capacity_and_hasher(USUAL_BRICK_COUNT, Default::default()),
            recent: [(Pos::new(i32::MAX, 0, 0), 0); RECENT_COUNT],
            last_label: 0,
            last_visit: 0,
        }
    }

    /// Growing step by step would copy the bricks of a large case several times over.
    pub fn reserve(&mut self, change_count: usize) {
        const MOST_RESERVED: usize = 1024;
        let brick_count = (2 * change_count).min(MOST_RESERVED);
        self.bricks.reserve(brick_count);
        self.places.reserve(brick_count);
    }

    #[inline(always)]
    fn recall(&self, pos: Pos) -> Option<usize> {
        let brick = brick_of(pos);
        let (known, index) = self.recent[way_of(brick)];
        ((known.x ^ brick.x) | (known.y ^ brick.y) | (known.z ^ brick.z) == 0).then_some(index as usize)
    }

    #[cold]
    fn find(&mut self, pos: Pos) -> usize {
        let brick = brick_of(pos);
        let (index, is_copied) = *self.places.entry(brick).or_insert_with(|| {
            self.bricks.push([Slot::default(); BRICK_CELLS]);
            (self.bricks.len() as u32 - 1, false)
        });
        if is_copied {
            self.recent[way_of(brick)] = (brick, index);
        }
        index as usize
    }

    /// Of a cell that has been read.
    #[inline(always)]
    pub fn slot(&mut self, pos: Pos) -> &mut Slot {
        let index = self.recall(pos).unwrap_or_else(|| self.find(pos));
        &mut self.bricks[index][index_in_brick(pos)]
    }

    /// Takes blocks out of the present.
    pub fn remove(&mut self, cells: &[Pos]) {
        for &pos in cells {
            self.slot(pos).facts[Era::Now as usize] = Facts::EMPTY;
        }
        self.wave = self.wave.wrapping_add(1);
        if self.wave == 0 {
            self.wave = 1;
            self.bricks.iter_mut().flatten().for_each(|slot| slot.wave = 0);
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
            self.bricks.iter_mut().flatten().for_each(|slot| slot.visit = 0);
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
    /// The facts of each entry in the palette of the section that was last copied from.
    palette: (Option<SectionPos>, Vec<Facts>),
}

impl<'a> Reader<'a> {
    pub fn new(site: &'a mut Site, world: &'a World) -> Self {
        Self { site, work: 0, world, palette: (None, Vec::new()) }
    }

    #[inline(always)]
    pub fn slot(&mut self, pos: Pos) -> Read<&mut Slot> {
        self.work += 1;
        let index = match self.site.recall(pos) {
            Some(index) => index,
            None => self.fetch(pos)?,
        };
        Ok(&mut self.site.bricks[index][index_in_brick(pos)])
    }

    #[inline(always)]
    pub fn facts(&mut self, era: Era, pos: Pos) -> Read<Facts> {
        Ok(self.slot(pos)?.facts[era as usize])
    }

    #[inline(always)]
    pub fn now(&mut self, pos: Pos) -> Read<Facts> {
        self.facts(Era::Now, pos)
    }

    /// The index of the cell's brick, which is copied if it has not been.
    #[cold]
    fn fetch(&mut self, pos: Pos) -> Read<usize> {
        let index = self.site.find(pos);
        if self.site.recall(pos).is_none() {
            let brick = brick_of(pos);
            self.copy(Pos::new(brick.x << 2, brick.y << 2, brick.z << 2), index)?;
            self.site.places.insert(brick, (index as u32, true));
            self.site.recent[way_of(brick)] = (brick, index as u32);
        }
        Ok(index)
    }

    fn copy(&mut self, corner: Pos, index: usize) -> Read<()> {
        let (world, at, is_strict) = (self.world, corner.section(), self.site.is_strict);
        let Some(cells) = world.section(at) else { return self.copy_unseen(at, index) };
        let cell = |state| Cell { state, traits: world.materials().traits(state), built: false };
        if self.palette.0.replace(at) != Some(at) {
            self.palette.1.clear();
            self.palette.1.extend(cells.palette().iter().map(|&state| Facts::of(cell(state), is_strict)));
        }
        let (palette, brick, heeds_pins) = (&self.palette.1[..], &mut self.site.bricks[index], self.site.heeds_pins);
        let row_start = |row: usize| corner.index() + (row >> 2 << 8 | (row & 3) << 4);
        for (row, slots) in brick.chunks_exact_mut(4).enumerate() {
            for (slot, entry) in slots.iter_mut().zip(cells.slots::<4>(row_start(row))) {
                if !slot.has(note::ENTERED) {
                    slot.facts = [palette[entry]; 2];
                }
            }
        }
        if let Some(ledger) = world.ledger(at) {
            let is_copied_solid =
                |(_, slot): &(usize, &mut Slot)| !slot.has(note::ENTERED) && slot.now().is(Facts::SOLID);
            for (i, slot) in brick.iter_mut().enumerate().filter(is_copied_solid) {
                let index = row_start(i >> 2) + (i & 3);
                let facts =
                    Facts::of(Cell { built: ledger.built(index).is_some(), ..cell(cells.get(index)) }, is_strict);
                *slot = marked(facts, facts, ledger.marks(index), heeds_pins);
            }
        }
        Ok(())
    }

    fn copy_unseen(&mut self, at: SectionPos, index: usize) -> Read<()> {
        if self.world.is_loaded(at.chunk()) && !self.site.is_impatient {
            return Err(Missing(at));
        }
        if let Err(place) = self.site.unseen.binary_search(&at.chunk()) {
            self.site.unseen.insert(place, at.chunk());
        }
        // Nothing may fall for the loss of a support that was never seen either.
        let copied = self.site.bricks[index].iter_mut().filter(|slot| !slot.has(note::ENTERED));
        copied.for_each(|slot| slot.facts = [Facts::EMPTY, Facts::UNSEEN]);
        Ok(())
    }

    /// Says what a cell was and is, whatever the world has there.
    pub fn enter(&mut self, pos: Pos, before: Facts, now: Facts) -> &mut Slot {
        self.work += 1;
        let marks = if now.is(Facts::SOLID) { self.world.marks(pos) } else { Marks::NONE };
        let entered = marked(before, now, marks, self.site.heeds_pins);
        let slot = self.site.slot(pos);
        *slot = Slot { notes: entered.notes | note::ENTERED, ..entered };
        slot
    }

    /// Hides a change that came after the one in question.
    pub fn rewind(&mut self, pos: Pos, facts: Facts) {
        if !self.site.slot(pos).has(note::ENTERED) && self.site.recall(pos).is_none() {
            self.enter(pos, facts, facts);
        }
    }
}

#[inline]
fn marked(before: Facts, now: Facts, marks: Marks, heeds_pins: bool) -> Slot {
    let is_kept = marks.anchored || (marks.pinned && heeds_pins);
    // A natural block that is held in place is no pillar: that would lend support to terrain which never had any.
    let facts = [before, now].map(|facts| facts.with(Facts::FLOATING, is_kept && facts.is(Facts::BUILT)));
    let notes = (note::KEPT * u16::from(is_kept)) | (note::EXCUSED * u16::from(marks.excused));
    Slot { facts, notes, ..Slot::default() }
}
