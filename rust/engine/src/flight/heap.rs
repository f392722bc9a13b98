//! Blocks that have come to rest and that the host has not placed yet. Their cells count as taken from the first
//! moment, so the shape of a heap does not depend on how fast the host is.

use std::collections::VecDeque;

use super::space::{Mask, Tile};
use crate::blocks::StateId;
use crate::context::Context;
use crate::custody::Carried;
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::materials::Classes;

/// The most landings that the host may have unanswered, which bounds its own queue.
const MAX_UNANSWERED: usize = 4096;
/// For a server on which something is always falling.
const MAX_FILLED_TILES: usize = 1 << 16;
/// How long the line waits for the host to take the old block out of a cell.
const MAX_WAIT_TICKS: u64 = 100;

pub(super) struct Landing {
    pub block: Carried,
    pub pos: Pos,
    pub state: StateId,
    /// When the block set off.
    pub start: u64,
}

#[derive(Default)]
pub(super) struct Heap {
    taken: HashMap<Tile, Mask>,
    /// Every cell that rubble has taken since things were last at rest. It was open then, so it is no part of a wall.
    filled: HashMap<Tile, Mask>,
    /// Each lies on what is before it.
    line: VecDeque<Landing>,
    sent: Vec<Pos>,
    waiting_since: Option<u64>,
    /// Since the colliders were last brought up to date.
    pub changed: Vec<Tile>,
    variants: HashMap<(StateId, &'static str), StateId>,
}

impl Heap {
    pub fn has(&self, pos: Pos) -> bool {
        self.taken.get(&Tile::of(pos)).is_some_and(|mask| mask.has(pos))
    }

    pub fn has_filled(&self, pos: Pos) -> bool {
        self.filled.get(&Tile::of(pos)).is_some_and(|mask| mask.has(pos))
    }

    pub fn mask(&self, tile: Tile) -> Mask {
        self.taken.get(&tile).copied().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.line.is_empty() && self.sent.is_empty()
    }

    pub fn add(&mut self, landing: Landing) {
        let tile = Tile::of(landing.pos);
        self.taken.entry(tile).or_default().set(landing.pos, true);
        if self.filled.len() >= MAX_FILLED_TILES {
            self.filled.clear();
        }
        self.filled.entry(tile).or_default().set(landing.pos, true);
        self.touch(tile);
        self.line.push_back(landing);
    }

    pub fn vacate(&mut self, pos: Pos) {
        let tile = Tile::of(pos);
        if let Some(mask) = self.taken.get_mut(&tile) {
            mask.set(pos, false);
            if mask.is_empty() {
                self.taken.remove(&tile);
            }
        }
        self.touch(tile);
    }

    pub fn touch(&mut self, tile: Tile) {
        if self.changed.last() != Some(&tile) {
            self.changed.push(tile);
        }
    }

    /// Frees the cells that the host has answered for. The mirror shows what is in them now.
    pub fn follow(&mut self, cx: &Context) {
        let answered: Vec<Pos> = self.sent.extract_if(.., |pos| cx.custody.landing(*pos).is_none()).collect();
        answered.into_iter().for_each(|pos| self.vacate(pos));
    }

    /// The next landing that the host has room for.
    pub fn next(&mut self, clock: u64, cx: &Context) -> Option<Landing> {
        let first = self.line.front().filter(|_| cx.custody.landing_count() < MAX_UNANSWERED)?;
        if cx.custody.leaving(first.pos).is_none() {
            self.waiting_since = None;
        } else if clock < *self.waiting_since.get_or_insert(clock) + MAX_WAIT_TICKS && !cx.is_stopping {
            return None;
        }
        self.line.pop_front()
    }

    pub fn send(&mut self, block: Carried, pos: Pos, state: StateId, cx: &mut Context) {
        let materials = cx.world.materials().clone();
        let table = materials.table();
        let is_reset = materials.traits(state).classes.has(Classes::DEFAULT_STATE);
        let state = if is_reset { table.default_state(table.owner(state)) } else { state };
        // Water that is still flowing would become a new source inside the block.
        let is_source = |state| {
            table.block_of(state).name == "minecraft:water" && table.state(state).property("level") == Some("0")
        };
        let is_wet = cx.world.cell(pos).is_some_and(|cell| is_source(cell.state));
        let state = self.variant(state, "waterlogged", if is_wet { "true" } else { "false" }, cx);
        cx.budget.spend(20);
        cx.land(block, pos, state);
        self.sent.push(pos);
    }

    /// The same state with one property changed, if it has that property.
    pub fn variant(&mut self, state: StateId, name: &str, value: &'static str, cx: &Context) -> StateId {
        *self.variants.entry((state, value)).or_insert_with(|| {
            let table = cx.world.materials().table();
            if table.state(state).property(name).is_none_or(|own| own == value) {
                return state;
            }
            let others = table.state(state).properties.split(',').filter_map(|pair| pair.split_once('='));
            table.state_with(table.owner(state), others.chain([(name, value)]))
        })
    }
}
