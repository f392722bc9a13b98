//! The mirror of one level: the sections that the engine needs now, and the ledgers of every loaded chunk.
//!
//! The mirror shows the world as it is about to be: a block is air here from the moment that its fall is decided. So
//! what falls next never depends on how fast the host removes blocks. The ledgers follow the world as it really is.

mod cells;
mod ledger;
mod saving;
mod view;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use cells::{Cells, PackingError};
use ledger::Ledger;
pub use ledger::{Marks, SavedLedger, SavedMarks};
pub use view::{Cell, Gaps, View};

use crate::blocks::{BlockId, StateId};
use crate::grid::{ChunkPos, Pos, SectionPos};
use crate::hash::{HashMap, HashSet};
use crate::materials::Materials;
use crate::memory::{NOTE_BYTES, SECTION_BYTES};
use crate::protocol::{Outbox, WorldAction};

/// A section that nothing has read for this long is dropped.
const IDLE_TICKS: u64 = 1200;
/// Copying a section costs the server thread a few microseconds.
const MAX_REQUESTS_PER_TICK: usize = 128;
/// A request that got no section is repeated after this long, if the section is still wanted.
const RETRY_TICKS: u64 = 40;

struct Section {
    cells: Cells,
    /// Every reader in a tick stores the same value, so threads cannot change the result.
    last_read: AtomicU64,
}

/// What takes strength from a block only while it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakening {
    Heat,
    Rain,
}

pub struct World {
    materials: Arc<Materials>,
    heights: RangeInclusive<i32>,
    tick: u64,
    loaded: HashSet<ChunkPos>,
    sections: HashMap<SectionPos, Section>,
    ledgers: HashMap<SectionPos, Ledger>,
    /// With the tick at which the host was asked, once it has been.
    wanted: BTreeMap<SectionPos, Option<u64>>,
    /// The sections in which a block has become or ceased to be built or pinned, since they were last taken.
    rebuilt: HashSet<SectionPos>,
    void: Cells,
    /// The share of its strength that each cause leaves a block. It is not saved.
    weakened: HashMap<Pos, [f64; 2]>,
}

impl World {
    pub fn new(materials: Arc<Materials>, heights: RangeInclusive<i32>) -> Self {
        Self {
            materials,
            heights,
            tick: 0,
            loaded: HashSet::default(),
            sections: HashMap::default(),
            ledgers: HashMap::default(),
            wanted: BTreeMap::new(),
            rebuilt: HashSet::default(),
            void: Cells::uniform(StateId::AIR),
            weakened: HashMap::default(),
        }
    }

    pub fn materials(&self) -> &Arc<Materials> {
        &self.materials
    }

    pub fn heights(&self) -> RangeInclusive<i32> {
        self.heights.clone()
    }

    /// The y of each section in a chunk.
    pub fn section_heights(&self) -> RangeInclusive<i32> {
        self.heights.start() >> 4..=self.heights.end() >> 4
    }

    pub fn view(&self) -> View<'_> {
        View::new(self)
    }

    /// One cell, or `None` if it is unknown. For more than a few, a [`View`] is faster.
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        let state = self.section(pos.section())?.get(pos.index());
        let traits = self.materials.traits(state);
        Some(Cell { state, traits, built: traits.is_solid() && self.is_built(pos) })
    }

    pub fn air(&self) -> Cell {
        Cell { state: StateId::AIR, traits: self.materials.traits(StateId::AIR), built: false }
    }

    /// Reading a section keeps it in the mirror.
    pub fn section(&self, at: SectionPos) -> Option<&Cells> {
        let Some(section) = self.sections.get(&at) else {
            return (!self.section_heights().contains(&at.y)).then_some(&self.void);
        };
        section.last_read.store(self.tick, Ordering::Relaxed);
        Some(&section.cells)
    }

    pub fn is_loaded(&self, chunk: ChunkPos) -> bool {
        self.loaded.contains(&chunk)
    }

    /// Known for every loaded chunk, mirrored or not. Still true of a block that is waiting to fall.
    pub fn is_built(&self, pos: Pos) -> bool {
        self.ledgers.get(&pos.section()).is_some_and(|ledger| ledger.built(pos.index()).is_some())
    }

    pub(crate) fn ledger(&self, at: SectionPos) -> Option<&Ledger> {
        self.ledgers.get(&at)
    }

    pub fn has_built(&self, at: SectionPos) -> bool {
        self.ledgers.get(&at).is_some_and(|ledger| ledger.built_count() > 0)
    }

    /// In no order.
    pub(crate) fn built_sections(&self) -> impl Iterator<Item = SectionPos> {
        self.ledgers.keys().copied().filter(|&at| self.has_built(at))
    }

    /// Each with its cell's index.
    pub(crate) fn built_blocks(&self, at: SectionPos) -> impl Iterator<Item = (usize, BlockId)> {
        let ledger = self.ledgers.get(&at).into_iter();
        ledger.flat_map(|ledger| (0..SectionPos::CELL_COUNT).filter_map(|index| Some((index, ledger.built(index)?))))
    }

    pub(crate) fn take_rebuilt(&mut self) -> HashSet<SectionPos> {
        std::mem::take(&mut self.rebuilt)
    }

    pub fn marks(&self, pos: Pos) -> Marks {
        self.ledgers.get(&pos.section()).map_or(Marks::NONE, |ledger| ledger.marks(pos.index()))
    }

    /// The share of its strength that a block has for now.
    pub fn weakening(&self, pos: Pos) -> f64 {
        self.weakened.get(&pos).map_or(1.0, |shares| shares.iter().product())
    }

    /// Returns that cause's earlier share.
    pub(crate) fn set_weakening(&mut self, pos: Pos, cause: Weakening, share: f64) -> f64 {
        let mut shares = self.weakened.remove(&pos).unwrap_or([1.0; 2]);
        let before = std::mem::replace(&mut shares[cause as usize], share);
        self.weakened.extend((shares != [1.0; 2]).then_some((pos, shares)));
        before
    }

    /// The cells of a section that have any marks.
    pub fn marked(&self, at: SectionPos) -> impl Iterator<Item = (Pos, Marks)> {
        self.ledgers.get(&at).into_iter().flat_map(Ledger::marked).map(move |(index, marks)| (at.cell(index), marks))
    }

    /// Enters the block as built, or with `None` as natural.
    pub fn set_built(&mut self, pos: Pos, state: Option<StateId>) {
        let block = state.map(|state| self.materials.table().owner(state));
        if let Some(ledger) = self.ledger_mut(pos, block.is_some()).filter(|ledger| ledger.built(pos.index()) != block)
        {
            ledger.set_built(pos.index(), block);
            self.rebuilt.insert(pos.section());
        }
    }

    /// True for a built block that an adoption or an undo has vouched for, until it is replaced or released.
    pub fn is_adopted(&self, pos: Pos) -> bool {
        self.ledgers.get(&pos.section()).is_some_and(|ledger| ledger.is_adopted(pos.index()))
    }

    /// Only a built block takes it.
    pub(crate) fn set_adopted(&mut self, pos: Pos) {
        if let Some(ledger) = self.ledger_mut(pos, false) {
            ledger.set_adopted(pos.index());
        }
    }

    pub fn set_marks(&mut self, pos: Pos, marks: Marks) {
        if let Some(ledger) = self.ledger_mut(pos, marks != Marks::NONE) {
            let was_pinned = ledger.marks(pos.index()).pinned;
            ledger.set_marks(pos.index(), marks);
            self.rebuilt.extend((was_pinned != marks.pinned).then_some(pos.section()));
        }
    }

    /// An unloaded chunk gets no new ledger, which would later be saved over the one in the store.
    fn ledger_mut(&mut self, pos: Pos, is_needed: bool) -> Option<&mut Ledger> {
        if is_needed && self.is_loaded(pos.chunk()) {
            Some(self.ledgers.entry(pos.section()).or_default())
        } else {
            self.ledgers.get_mut(&pos.section())
        }
    }

    /// Asks the host for a section, unless it is here already or its chunk is not loaded. True if it is on its way.
    pub fn want(&mut self, at: SectionPos) -> bool {
        let is_awaited = self.section(at).is_none() && self.is_loaded(at.chunk());
        if is_awaited {
            self.wanted.entry(at).or_default();
        }
        is_awaited
    }

    /// True if any is on its way.
    pub fn want_all(&mut self, sections: impl IntoIterator<Item = SectionPos>) -> bool {
        sections.into_iter().filter(|&at| self.want(at)).count() > 0
    }

    pub fn is_waiting(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub fn section_count(&self) -> usize {
        self.sections.len()
    }

    pub(crate) fn counted_bytes(&self) -> u64 {
        (self.sections.len() + self.ledgers.len()) as u64 * SECTION_BYTES + self.weakened.len() as u64 * NOTE_BYTES
    }

    pub fn built_count(&self) -> usize {
        self.ledgers.values().map(Ledger::built_count).sum()
    }

    /// False if the chunk was loaded already.
    pub fn load_chunk(&mut self, chunk: ChunkPos) -> bool {
        self.loaded.insert(chunk)
    }

    /// Takes a section into the mirror.
    pub fn install(&mut self, at: SectionPos, cells: Cells) {
        self.wanted.remove(&at);
        if self.is_loaded(at.chunk()) {
            self.verify_ledger(at, &cells);
            self.sections.insert(at, Section { cells, last_read: AtomicU64::new(self.tick) });
        }
    }

    /// Changes the mirror alone, if it has that section.
    pub fn set_state(&mut self, pos: Pos, state: StateId) {
        if let Some(section) = self.sections.get_mut(&pos.section()) {
            section.cells.set(pos.index(), state);
        }
    }

    pub(crate) fn set_materials(&mut self, materials: Arc<Materials>) {
        self.materials = materials;
    }

    pub(crate) fn begin_tick(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// Drops idle sections, and those least lately read past the limit; then asks for what is wanted.
    pub(crate) fn end_tick(&mut self, max_section_count: usize, out: &mut Outbox) {
        let tick = self.tick;
        if tick.is_multiple_of(64) || self.sections.len() > max_section_count {
            let mut last_reads: Vec<u64> =
                self.sections.values().map(|s| s.last_read.load(Ordering::Relaxed)).collect();
            let mut oldest_kept = tick.saturating_sub(IDLE_TICKS);
            if let Some(excess) = last_reads.len().checked_sub(max_section_count + 1) {
                oldest_kept = oldest_kept.max(*last_reads.select_nth_unstable(excess).1 + 1);
            }
            self.sections.retain(|_, section| *section.last_read.get_mut() >= oldest_kept);
            self.sections.shrink_to(2 * self.sections.len());
        }
        self.wanted.retain(|_, asked| asked.is_none_or(|asked| tick < asked + RETRY_TICKS));
        for (&at, asked) in self.wanted.iter_mut().filter(|(_, asked)| asked.is_none()).take(MAX_REQUESTS_PER_TICK) {
            *asked = Some(tick);
            out.send(WorldAction::WantSection { at });
        }
    }
}
