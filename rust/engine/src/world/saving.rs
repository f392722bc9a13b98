//! Keeping the ledgers in step with a world that is saved, unloaded and sometimes changed behind Corbel's back.

use super::ledger::Ledger;
use super::{Cells, Marks, SavedLedger, World};
use crate::grid::{ChunkPos, Pos, SectionPos};
use crate::protocol::{Outbox, Stored};

impl World {
    pub(crate) fn restore_ledger(&mut self, at: SectionPos, saved: &SavedLedger) {
        // After a repeated load the ledger in memory is the newer one.
        if !self.is_loaded(at.chunk()) || self.ledgers.contains_key(&at) {
            return;
        }
        match Ledger::from_saved(saved, self.materials.table()) {
            Some(ledger) => {
                self.ledgers.insert(at, ledger);
                self.rebuilt.insert(at);
            }
            None => tracing::warn!("The saved entry at {} is malformed, so its blocks count as natural", at.cell(0)),
        }
    }

    /// Drops the entries that do not match their block. What they may have held up is anchored, so nothing falls for it.
    pub(super) fn verify_ledger(&mut self, at: SectionPos, cells: &Cells) {
        let Some(ledger) = self.ledgers.get_mut(&at).filter(|ledger| !ledger.is_verified) else { return };
        ledger.is_verified = true;
        let mut stale: Vec<Pos> = Vec::new();
        for (index, state) in cells.iter().enumerate() {
            let is_solid = self.materials.traits(state).is_solid();
            let is_stale =
                ledger.built(index).is_some_and(|block| !is_solid || block != self.materials.table().owner(state));
            if is_stale {
                ledger.set_built(index, None);
                stale.push(at.cell(index));
            }
            if is_stale || !is_solid {
                ledger.set_marks(index, Marks::NONE);
            }
        }
        self.rebuilt.extend((!stale.is_empty()).then_some(at));
        for pos in stale.into_iter().flat_map(Pos::around) {
            if self.is_built(pos) {
                self.set_marks(pos, Marks { anchored: true, ..self.marks(pos) });
            }
        }
    }

    /// Hands every changed ledger to the store.
    pub(crate) fn save(&mut self, out: &mut Outbox) {
        let mut unsaved: Vec<_> = self.ledgers.iter_mut().filter(|(_, ledger)| !ledger.is_saved).collect();
        unsaved.sort_unstable_by_key(|&(&at, _)| at);
        for (&at, ledger) in unsaved {
            ledger.is_saved = true;
            out.send(Stored::Ledger { at, ledger: ledger.to_saved(self.materials.table()) });
        }
    }

    /// The game saves a chunk as it unloads it, so its ledgers are saved too. False if it was not loaded.
    pub(crate) fn unload_chunk(&mut self, chunk: ChunkPos, out: &mut Outbox) -> bool {
        for at in self.section_heights().map(|y| chunk.section(y)) {
            self.sections.remove(&at);
            self.wanted.remove(&at);
            if let Some(ledger) = self.ledgers.remove(&at).filter(|ledger| !ledger.is_saved) {
                out.send(Stored::Ledger { at, ledger: ledger.to_saved(self.materials.table()) });
            }
        }
        self.ledgers.shrink_to(2 * self.ledgers.len());
        self.loaded.remove(&chunk)
    }

    pub(crate) fn forget_section(&mut self, at: SectionPos) {
        self.sections.remove(&at);
    }

    /// After changes were missed: every section is asked for afresh, and its ledger checked.
    pub(crate) fn forget_mirror(&mut self) {
        self.sections.clear();
        self.ledgers.values_mut().for_each(|ledger| ledger.is_verified = false);
    }
}
