//! What is remembered of each collapse, cave-in, blast and storm, and the records by which one is undone.

use crate::blame::{ActorId, Blame, Reason};
use crate::blocks::StateId;
use crate::custody::{Outcome, Ticket};
use crate::grid::{Bounds, Pos};
use crate::protocol::RequestId;
use crate::world::Marks;

record! {
    /// Incidents belong to the record's level.
    pub enum HistoryEvent {
        /// The newest first. With a box, only those that touch it. Answered by Listed.
        List { request: RequestId, within: Option<Bounds>, skip: u32, count: u32 },
        /// Answered by Undone, when it is over.
        Undo { request: RequestId, incident: u32 },
        /// The host has broken a block for a Remove or a Release. The receipt is in the host's own format, and lets it
        /// remake the block: its block entity's data, and the items that it dropped.
        Spilled { ticket: Ticket, receipt: Vec<u8> },
        /// The same for an attachment that the game broke because of a Remove or a Land with that ticket.
        Collateral { ticket: Ticket, pos: Pos, state: StateId, receipt: Vec<u8> },
        /// Answers Take, PutBack, Remake and Mend.
        Done { step: u64, outcome: Outcome },
        /// What one of the game's explosions has broken, in the same batch as those changes. TNT has a power of 4.
        Cratered { centre: Pos, power: f32, actor: ActorId, blocks: Vec<Blasted> },
    }
}

record! {
    #[derive(Clone)]
    pub struct Blasted {
        pub pos: Pos,
        pub state: StateId,
        /// Empty if the host cannot tell what the block dropped.
        pub receipt: Vec<u8>,
    }
}

record! {
    /// Claims do not apply to the steps of an undo, and those update no neighbour.
    pub enum HistoryAction {
        Listed { request: RequestId, incidents: Vec<Incident>, total_count: u32 },
        /// An incident has come to rest, or a trial has been worked out. It may be told again if more follows.
        Happened { incident: Incident },
        /// Removes rubble if it is still that block, and keeps it, with its data as it is now, under the step.
        Take { step: u64, pos: Pos, expected: StateId },
        /// Places a kept block if the cell is air, liquid or replaceable. If not, the host drops it there with its loot
        /// and contents, and answers Stale.
        PutBack { step: u64, pos: Pos, state: StateId },
        /// Places a block that was broken, if the cell is free (else Stale) and the receipt's loot can be taken back
        /// from the items lying about (else Refused). A container gets back those of its contents that are there too.
        Remake { step: u64, pos: Pos, state: StateId, receipt: Vec<u8> },
        Undone { request: RequestId, verdict: UndoVerdict, restored_count: u32, mended_count: u32, left: Vec<Leftover> },
        /// Turns a degraded block back into what it was, if it is still the expected block (else Stale).
        Mend { step: u64, pos: Pos, expected: StateId, state: StateId },
    }
}

record! {
    pub enum UndoVerdict {
        Done,
        Unknown,
        /// A trial, or undone already.
        NothingToUndo,
        /// It has not come to rest, another undo is running, or other work has the memory.
        Busy,
        /// For the history, or for the memory limit.
        TooLarge,
    }
}

record! {
    /// Blocks of one kind that an undo could not put back, for one reason.
    #[derive(Clone)]
    pub struct Leftover {
        pub block: String,
        pub why: Unrestored,
        pub count: u32,
        pub example: Pos,
    }
}

record! {
    pub enum Unrestored {
        /// Its rubble or its loot is gone.
        Taken,
        /// Another block stands in its place.
        Occupied,
        /// A second undo, with the chunks loaded, will get to it.
        Unloaded,
    }
}

record! {
    /// All that fell because of one change.
    #[derive(Clone)]
    pub struct Incident {
        pub id: u32,
        pub unix_s: u64,
        pub blame: Blame,
        /// Empty if no player set it off.
        pub actor_name: String,
        /// Of the first block to go.
        pub reason: Reason,
        pub first_pos: Pos,
        pub first_block: String,
        pub bounds: Bounds,
        pub block_count: u32,
        /// How many of those an undo could still try to restore.
        pub journal_count: u32,
        pub page_count: u32,
        pub is_trial: bool,
        /// It outgrew the whole history, so it is listed and cannot be undone.
        pub is_too_large: bool,
    }
}

record! {
    /// Part of an incident's journal. Its entries' states are indices into its own list of names.
    #[derive(Clone)]
    pub struct Page {
        pub states: Vec<String>,
        pub entries: Vec<Entry>,
    }
}

record! {
    /// One block, from where it stood to how it ended.
    #[derive(Clone)]
    pub struct Entry {
        pub origin: Pos,
        pub state: StateId,
        pub built: bool,
        pub marks: Marks,
        pub end: End,
    }
}

record! {
    pub enum End {
        Landed { pos: Pos, state: StateId, built: bool },
        /// Without a receipt, a block whose loot was dropped cannot be remade, for that could duplicate it.
        Broken { with_loot: bool, receipt: Option<Vec<u8>> },
        /// Harmed where it stands: left as that state, with that much more damage.
        Scarred { state: StateId, added: f64 },
    }
}
