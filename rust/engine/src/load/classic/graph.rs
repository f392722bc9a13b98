//! The members and their face neighbours, in flat arrays indexed by slot.

use std::num::NonZero;

use crate::grid::{Face, Faces, Pos};
use crate::hash::HashMap;
use crate::load::{MaterialId, bytes_of};

/// A member's index in every array. It takes 24 bits.
pub type Slot = u32;

/// The slot of every empty cell. It holds a neighbour that carries nothing, so that loops need no test for it.
pub const EMPTY: Slot = 0;

/// A search for a few among all the members passes over this many at a time, with vector instructions.
pub const SCAN_SIZE: usize = 128;

/// A level is scattered through memory, in no order that the processor could foresee, so each member is asked for this
/// many turns ahead.
pub const LEAD_COUNT: usize = 24;

const SLOT_MASK: u32 = (1 << 24) - 1;

/// A member's tile (23 bits), its cell in that tile of 64³ (18), whether it has an entry among the extras
/// (1), its ground (6) and its material (16).
#[derive(Clone, Copy, Default)]
pub struct Record(u64);

impl Record {
    const KEY_SHIFT: u32 = 23;
    const EXTRA: u64 = 1 << 22;

    fn key(self) -> u64 {
        self.0 >> Self::KEY_SHIFT
    }

    pub fn with(self, material: MaterialId, ground: Faces) -> Self {
        Self(self.0 & !(Self::EXTRA - 1) | u64::from(ground.bits()) << 16 | u64::from(material.0))
    }

    pub fn with_extra(self, has_extra: bool) -> Self {
        Self(self.0 & !Self::EXTRA | (u64::from(has_extra) * Self::EXTRA))
    }

    pub fn material(self) -> MaterialId {
        MaterialId(self.0 as u16)
    }

    pub fn ground(self) -> Faces {
        Faces::from_bits((self.0 >> 16) as u8)
    }

    pub fn is_grounded(self) -> bool {
        !self.ground().is_empty()
    }

    pub fn has_extra(self) -> bool {
        self.0 & Self::EXTRA != 0
    }
}

#[derive(Clone)]
pub struct Graph {
    /// In the order of [`Face::ALL`].
    pub links: Vec<[Slot; 6]>,
    pub records: Vec<Record>,
    /// Open addressing. An entry is a slot under 8 bits of its key's hash; the key itself is in the slot's record,
    /// which makes this a third of the size of a map.
    index: Vec<u32>,
    tiles: Vec<Pos>,
    tile_ids: HashMap<Pos, u32>,
    /// The head of the list of vacant slots, which runs through their first links.
    vacant: Slot,
    count: usize,
}

impl Graph {
    pub fn new() -> Self {
        Self {
            links: vec![[EMPTY; 6]],
            records: vec![Record::default()],
            index: vec![0; 8],
            // Tile 0 is never given out, so no member's key is 0, which is that of a vacant slot.
            tiles: vec![Pos::default()],
            tile_ids: HashMap::default(),
            vacant: EMPTY,
            count: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn is_member(&self, slot: Slot) -> bool {
        self.records[slot as usize].key() != 0
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        (1..self.records.len() as Slot).filter(|&slot| self.is_member(slot))
    }

    /// The members that stand on the ground, with the faces at which they do.
    pub fn footings(&self) -> impl Iterator<Item = (Slot, Faces)> {
        let runs = (0..).step_by(SCAN_SIZE).zip(self.records.chunks(SCAN_SIZE));
        let runs = runs.filter(|(_, run)| Record(run.iter().fold(0, |all, record| all | record.0)).is_grounded());
        runs.flat_map(|(first, run)| (first..).zip(run.iter().map(|record| record.ground())))
            .filter(|(_, ground)| !ground.is_empty())
    }

    pub fn neighbour(&self, slot: Slot, face: Face) -> Slot {
        self.links[slot as usize][face as usize]
    }

    pub fn pos(&self, slot: Slot) -> Pos {
        let key = self.records[slot as usize].key();
        let (tile, cell) = (self.tiles[(key >> 18) as usize], key as i32);
        Pos::new(tile.x << 6 | cell >> 6 & 63, tile.y << 6 | cell >> 12 & 63, tile.z << 6 | cell & 63)
    }

    pub fn find(&self, pos: Pos) -> Option<Slot> {
        self.find_key(key(*self.tile_ids.get(&tile_of(pos))?, pos))
    }

    /// Adds a member at an empty cell, joined to its neighbours.
    pub fn insert(&mut self, pos: Pos) -> Slot {
        let tile = *self.tile_ids.entry(tile_of(pos)).or_insert_with(|| {
            self.tiles.push(tile_of(pos));
            self.tiles.len() as u32 - 1
        });
        assert!(tile < 1 << 23 && self.count < SLOT_MASK as usize, "callers limit the size of a structure");
        if (self.count + 1) * 20 > self.index.len() * 17 {
            self.grow_index();
        }
        let slot = if self.vacant == EMPTY {
            push_tightly(&mut self.links, [EMPTY; 6]);
            push_tightly(&mut self.records, Record::default());
            self.records.len() as Slot - 1
        } else {
            let next = self.links[self.vacant as usize][0];
            std::mem::replace(&mut self.vacant, next)
        };
        self.records[slot as usize] = Record(key(tile, pos) << Record::KEY_SHIFT);
        self.enter(slot);
        self.count += 1;
        for face in Face::ALL {
            let at = pos.step(face);
            let other = if tile_of(at) == tile_of(pos) { self.find_key(key(tile, at)) } else { self.find(at) };
            self.links[slot as usize][face as usize] = other.unwrap_or(EMPTY);
            if let Some(other) = other {
                self.links[other as usize][face.opposite() as usize] = slot;
            }
        }
        slot
    }

    pub fn remove(&mut self, slot: Slot) {
        for (face, other) in self.links[slot as usize].into_iter().enumerate() {
            self.links[other as usize][face ^ 1] = EMPTY;
        }
        let (mut hole, _) = self.home(self.records[slot as usize].key());
        while self.index[hole] & SLOT_MASK != slot {
            hole = self.after(hole);
        }
        // Later entries move back over the hole, unless that would put them before their home.
        let mut at = self.after(hole);
        while self.index[at] != 0 {
            let (home, _) = self.home(self.records[(self.index[at] & SLOT_MASK) as usize].key());
            if at.wrapping_sub(home) >= at.wrapping_sub(hole) {
                self.index[hole] = self.index[at];
                hole = at;
            }
            at = self.after(at);
        }
        self.index[hole] = 0;
        self.records[slot as usize] = Record::default();
        self.links[slot as usize] = [self.vacant, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY];
        self.vacant = slot;
        self.count -= 1;
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.links)
            + bytes_of(&self.records)
            + bytes_of(&self.index)
            + bytes_of(&self.tiles)
            + super::bytes_of_map(&self.tile_ids)
    }

    /// Where a key's search begins, and the tag of its entry.
    fn home(&self, key: u64) -> (usize, u32) {
        let hash = scramble(key);
        ((((hash >> 32) * self.index.len() as u64) >> 32) as usize, hash as u32 & !SLOT_MASK)
    }

    fn after(&self, at: usize) -> usize {
        if at + 1 == self.index.len() { 0 } else { at + 1 }
    }

    fn find_key(&self, key: u64) -> Option<Slot> {
        let (mut at, tag) = self.home(key);
        loop {
            match self.index[at] {
                0 => return None,
                entry if entry & !SLOT_MASK == tag && self.records[(entry & SLOT_MASK) as usize].key() == key => {
                    return Some(entry & SLOT_MASK);
                }
                _ => at = self.after(at),
            }
        }
    }

    fn enter(&mut self, slot: Slot) {
        let (mut at, tag) = self.home(self.records[slot as usize].key());
        while self.index[at] != 0 {
            at = self.after(at);
        }
        self.index[at] = tag | slot;
    }

    fn grow_index(&mut self) {
        self.index = vec![0; self.index.len() + self.index.len() / 4];
        for slot in 1..self.records.len() as Slot {
            if self.is_member(slot) {
                self.enter(slot);
            }
        }
    }
}

/// Those of a member's links that are at these faces.
#[inline(always)]
pub fn beyond(around: &[Slot; 6], faces: Faces) -> impl Iterator<Item = Slot> {
    let mut left = u32::from(faces.bits());
    std::iter::from_fn(move || {
        let face = NonZero::new(left)?.trailing_zeros();
        left &= left - 1;
        Some(around[face as usize])
    })
}

fn tile_of(pos: Pos) -> Pos {
    Pos::new(pos.x >> 6, pos.y >> 6, pos.z >> 6)
}

fn key(tile: u32, pos: Pos) -> u64 {
    u64::from(tile) << 18 | ((pos.y & 63) << 12 | (pos.x & 63) << 6 | pos.z & 63) as u64
}

/// Spreads a small number over 64 bits, with no linear relation between the results.
#[inline(always)]
pub fn scramble(value: u64) -> u64 {
    let spread = u128::from(value.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let square = spread * spread;
    square as u64 ^ (square >> 64) as u64
}

/// Grows by a sixty-fourth, where doubling would leave up to half of the model's memory unused.
pub fn push_tightly<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        items.reserve_exact(items.len() / 64 + 8);
    }
    items.push(item);
}
