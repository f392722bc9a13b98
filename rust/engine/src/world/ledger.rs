//! What Corbel knows about a section that the game does not: which blocks are built, and what has happened to them.

use std::collections::BTreeMap;

use super::Cells;
use crate::blocks::{BlockId, BlockTable};
use crate::grid::SectionPos;
use crate::load::Condition;

const WORD_COUNT: usize = SectionPos::CELL_COUNT / 64;

record! {
    #[derive(Clone, Copy)]
    pub struct Marks {
        pub damage: f64,
        pub reinforcement: f64,
        /// Held where it is, as adoption does for a block that floats as found.
        pub anchored: bool,
        /// Its removal was refused. It stays, and holds others, until its support returns.
        pub pinned: bool,
        /// A natural block that hung unsupported until something was put near it. Losing that does not bring it down.
        pub excused: bool,
    }
}

impl Marks {
    pub const NONE: Marks = Marks { damage: 0.0, reinforcement: 1.0, anchored: false, pinned: false, excused: false };

    pub fn condition(self) -> Condition {
        Condition { damage: self.damage, reinforcement: self.reinforcement, ..Condition::SOUND }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    /// The block is kept so that an entry can be checked against a world that was changed without Corbel.
    built: Cells<Option<BlockId>>,
    built_count: usize,
    /// A bit for each cell, or nothing until a block has been adopted.
    adopted: Vec<u64>,
    marks: BTreeMap<u16, Marks>,
    pub is_saved: bool,
    pub is_verified: bool,
}

record! {
    /// A ledger with names in place of ids. Slot 0 of its palette is "natural", and the names follow.
    #[derive(Clone, Default)]
    pub struct SavedLedger {
        pub names: Vec<String>,
        pub bits: u8,
        pub words: Vec<u64>,
        pub marks: Vec<SavedMarks>,
        /// A bit for each cell, or nothing if no block is adopted.
        pub adopted: Vec<u64>,
    }
}

record! {
    #[derive(Clone)]
    pub struct SavedMarks {
        pub index: u32,
        pub marks: Marks,
    }
}

impl SavedLedger {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.marks.is_empty()
    }
}

impl Default for Ledger {
    fn default() -> Self {
        Self {
            built: Cells::uniform(None),
            built_count: 0,
            adopted: Vec::new(),
            marks: BTreeMap::new(),
            is_saved: true,
            is_verified: true,
        }
    }
}

impl Ledger {
    #[inline]
    pub fn built(&self, index: usize) -> Option<BlockId> {
        self.built.get(index)
    }

    pub fn built_count(&self) -> usize {
        self.built_count
    }

    pub fn set_built(&mut self, index: usize, block: Option<BlockId>) {
        let before = self.built(index);
        if before != block {
            self.built_count = self.built_count + usize::from(block.is_some()) - usize::from(before.is_some());
            self.built.set(index, block);
            self.is_saved = false;
            if let Some(word) = self.adopted.get_mut(index / 64).filter(|_| block.is_none()) {
                *word &= !(1 << (index % 64));
            }
        }
    }

    pub fn is_adopted(&self, index: usize) -> bool {
        self.adopted.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    pub fn set_adopted(&mut self, index: usize) {
        if self.built(index).is_some() && !self.is_adopted(index) {
            self.adopted.resize(WORD_COUNT, 0);
            self.adopted[index / 64] |= 1 << (index % 64);
            self.is_saved = false;
        }
    }

    #[inline]
    pub fn marks(&self, index: usize) -> Marks {
        self.marks.get(&(index as u16)).copied().unwrap_or(Marks::NONE)
    }

    pub fn marked(&self) -> impl Iterator<Item = (usize, Marks)> {
        self.marks.iter().map(|(&index, &marks)| (usize::from(index), marks))
    }

    pub fn set_marks(&mut self, index: usize, marks: Marks) {
        let key = index as u16;
        let before = if marks == Marks::NONE { self.marks.remove(&key) } else { self.marks.insert(key, marks) };
        self.is_saved &= before.unwrap_or(Marks::NONE) == marks;
    }

    pub fn to_saved(&self, table: &BlockTable) -> SavedLedger {
        let mut built = Cells::uniform(None);
        self.built.iter().enumerate().for_each(|(index, block)| built.set(index, block));
        let (bits, words) = built.to_packed();
        SavedLedger {
            names: built.palette().iter().flatten().map(|&block| table.block(block).name.clone()).collect(),
            bits,
            words,
            marks: self.marked().map(|(index, marks)| SavedMarks { index: index as u32, marks }).collect(),
            adopted: if self.adopted.iter().any(|&word| word != 0) { self.adopted.clone() } else { Vec::new() },
        }
    }

    /// `None` if the entry is malformed.
    pub fn from_saved(saved: &SavedLedger, table: &BlockTable) -> Option<Self> {
        // A block whose mod is gone is entered as air, which no solid matches, so it is dropped like any stale entry.
        let blocks = saved.names.iter().map(|name| Some(table.find(name).unwrap_or_default()));
        let built = Cells::from_packed([None].into_iter().chain(blocks).collect(), saved.bits, &saved.words).ok()?;
        let is_sound = |SavedMarks { index, marks }: &SavedMarks| {
            *index < 4096 && (0.0..=1.0).contains(&marks.damage) && marks.reinforcement > 0.0
        };
        (saved.marks.iter().all(is_sound) && [0, WORD_COUNT].contains(&saved.adopted.len())).then(|| Self {
            adopted: saved.adopted.clone(),
            built_count: built.count(|block| block.is_some()),
            built,
            marks: saved.marks.iter().map(|saved| (saved.index as u16, saved.marks)).collect(),
            is_saved: true,
            is_verified: false,
        })
    }
}
