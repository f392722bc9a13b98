//! The sandbox's own blocks.

use std::sync::Arc;

use crate::blocks::StateId;
use crate::grid::{Bounds, ChunkPos, Pos, SectionPos};
use crate::hash::HashMap;
use crate::world::Cells;

/// The sections of a chunk, each with its y. Those left out are air.
pub type Column = Vec<(i32, Arc<Cells>)>;

#[derive(Clone, Default)]
pub struct Blocks {
    sections: HashMap<SectionPos, Arc<Cells>>,
}

impl Blocks {
    pub fn get(&self, pos: Pos) -> StateId {
        self.section(pos.section()).map_or(StateId::AIR, |cells| cells.get(pos.index()))
    }

    /// `None` for a section of air.
    pub fn section(&self, at: SectionPos) -> Option<&Cells> {
        self.sections.get(&at).map(Arc::as_ref)
    }

    pub(super) fn insert(&mut self, chunk: ChunkPos, column: Column) {
        self.sections.extend(column.into_iter().map(|(y, cells)| (chunk.section(y), cells)));
    }

    /// Returns what was there.
    pub(super) fn set(&mut self, pos: Pos, state: StateId) -> StateId {
        let cells = self.sections.entry(pos.section()).or_insert_with(|| Arc::new(Cells::uniform(StateId::AIR)));
        let before = cells.get(pos.index());
        Arc::make_mut(cells).set(pos.index(), state);
        before
    }

    pub(super) fn fill(&mut self, bounds: Bounds, state: StateId) {
        for at in bounds.sections() {
            let (first, last) = (at.cell(0), at.cell(SectionPos::CELL_COUNT - 1));
            if bounds.contains(first) && bounds.contains(last) {
                self.sections.insert(at, Arc::new(Cells::uniform(state)));
            } else {
                let part =
                    Bounds { min: Bounds::between(bounds.min, first).max, max: Bounds::between(bounds.max, last).min };
                for pos in part.cells() {
                    self.set(pos, state);
                }
            }
        }
    }
}
