//! Records between the engine and the store. They never reach Java, but being in the batch they are in a recording.
//! The store itself only keeps lists of records on shelves.

use super::{Event, ServerEvent, WorldEvent};
use crate::changes::Suspect;
use crate::control::{ServerSwitches, Zone};
use crate::custody::SavedFall;
use crate::damage::Exposure;
use crate::grid::{ChunkPos, SectionPos};
use crate::history::{Incident, Page};
use crate::world::SavedLedger;

record! {
    pub enum Stored {
        /// An empty ledger deletes the entry.
        Ledger { at: SectionPos, ledger: SavedLedger },
        Underway { falls: Vec<SavedFall>, storms: Vec<u8> },
        Zones { zones: Vec<Zone> },
        Incidents { last_id: u32, incidents: Vec<Incident> },
        Page { incident: u32, number: u32, page: Page },
        Switches { switches: ServerSwitches },
        /// An empty one deletes the entry.
        Exposure { chunk: ChunkPos, exposure: Exposure },
        Suspects { suspects: Vec<Suspect> },
    }
}

record! {
    /// Every shelf but the server's belongs to a level.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Shelf {
        Server {},
        Level {},
        Chunk { chunk: ChunkPos },
        Page { incident: u32, number: u32 },
    }
}

record! {
    pub enum StoreAction {
        Put { record: Stored },
        /// What is on the shelf comes with the next batch.
        Fetch { shelf: Shelf },
        Clear { shelf: Shelf },
        /// Makes all so far durable before this tick's actions reach the game.
        Commit {},
    }
}

impl Shelf {
    /// The shelf whose records follow that event in its batch.
    pub fn following(event: &Event) -> Option<Shelf> {
        match *event {
            Event::Server(ServerEvent::Table { .. }) => Some(Shelf::Server {}),
            Event::World(WorldEvent::LevelOpened { .. }) => Some(Shelf::Level {}),
            Event::World(WorldEvent::ChunkLoaded { chunk }) => Some(Shelf::Chunk { chunk }),
            _ => None,
        }
    }
}

impl Stored {
    pub fn shelf(&self) -> Shelf {
        self.place().0
    }

    fn place(&self) -> (Shelf, i32) {
        match *self {
            Self::Ledger { at, .. } => (Shelf::Chunk { chunk: at.chunk() }, at.y),
            Self::Exposure { chunk, .. } => (Shelf::Chunk { chunk }, i32::MAX),
            Self::Underway { .. } => (Shelf::Level {}, 0),
            Self::Zones { .. } => (Shelf::Level {}, 1),
            Self::Incidents { .. } => (Shelf::Level {}, 2),
            Self::Suspects { .. } => (Shelf::Level {}, 3),
            Self::Page { incident, number, .. } => (Shelf::Page { incident, number }, 0),
            Self::Switches { .. } => (Shelf::Server {}, 0),
        }
    }

    /// Adds this to the records of its shelf, in place of the one that it outdates.
    pub fn file_into(self, shelf: &mut Vec<Stored>) {
        shelf.retain(|record| record.place() != self.place());
        let is_empty = match &self {
            Self::Ledger { ledger, .. } => ledger.is_empty(),
            Self::Exposure { exposure, .. } => exposure.is_empty(),
            _ => false,
        };
        if !is_empty {
            shelf.insert(shelf.partition_point(|record| record.place() < self.place()), self);
        }
    }
}

impl From<Stored> for super::Action {
    fn from(record: Stored) -> Self {
        StoreAction::Put { record }.into()
    }
}
