//! The records by which a block changes owner.

use super::Ticket;
use crate::blame::{ActorId, Blame, Cause, Reason};
use crate::blocks::StateId;
use crate::grid::Pos;

record! {
    pub enum CustodyAction {
        /// Removes the block if it is of the expected state's block (its properties may have changed with its
        /// neighbours) and the actor may break it. A waterlogged block leaves its water. Answered by Removed.
        Remove { ticket: Ticket, pos: Pos, expected: StateId, disposal: Disposal, cause: Cause, actor: ActorId },
        /// Places a kept block, with its data, if the cell is air, liquid or replaceable and the actor may build there.
        /// If it holds the attachment that is named as crushed, that is first broken with its drops. Answered by
        /// Landed; the host keeps the block unless that says Applied.
        Land { ticket: Ticket, pos: Pos, state: StateId, crushed: StateId, actor: ActorId },
        /// Ends a kept block without placing it. Its contents are always dropped, and its loot if asked for. If that
        /// cell's chunk is not loaded, the host drops them where it can. Not answered.
        Release { ticket: Ticket, pos: Pos, with_loot: bool },
    }
}

record! {
    /// What the host does with a block that it removes.
    pub enum Disposal {
        /// Holds it, and its block entity's data, under the ticket until a Land or a Release. A block that cannot
        /// travel, such as half of a door, is broken with its drops instead, and the outcome is Broken.
        Keep,
        /// Breaks it, with its loot and its contents.
        Drop,
        /// Breaks it with its contents and no loot.
        Vanish,
        /// Gives back the item that has just placed it, unless that cost the actor nothing.
        Refund,
    }
}

record! {
    pub enum CustodyEvent {
        /// The state is the one that the host found there.
        Removed { ticket: Ticket, outcome: Outcome, state: StateId },
        Landed { ticket: Ticket, outcome: Outcome },
    }
}

record! {
    pub enum Outcome {
        Applied,
        Broken,
        /// The world has moved on.
        Stale,
        /// A claim, spawn protection or the world border forbids it.
        Refused,
        Unloaded,
    }
}

record! {
    /// A fall that was decided and has not yet happened, because its chunk went away or the server stopped.
    #[derive(Clone)]
    pub struct SavedFall {
        pub reason: Reason,
        pub blame: Blame,
        pub blocks: Vec<SavedBlock>,
    }
}

record! {
    #[derive(Clone)]
    pub struct SavedBlock {
        pub pos: Pos,
        pub name: String,
    }
}
