//! Records between the engine and the store. They never reach Java, but being in the batch they are in a recording.

use crate::custody::SavedFall;
use crate::grid::SectionPos;
use crate::world::SavedLedger;

record! {
    pub enum StoreEvent {
        /// Follows ChunkLoaded, for each of the chunk's sections that has a ledger.
        Ledger { at: SectionPos, ledger: SavedLedger },
        /// Follows LevelOpened, with what was under way at the last save.
        Underway { falls: Vec<SavedFall>, storms: Vec<u8> },
    }
}

record! {
    pub enum StoreAction {
        /// An empty ledger deletes the entry.
        Ledger { at: SectionPos, ledger: SavedLedger },
        Underway { falls: Vec<SavedFall>, storms: Vec<u8> },
    }
}
