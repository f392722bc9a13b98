//! What has happened in a level since its last tick: the input of every part of the physics.

use crate::blame::{Blame, Cause};
use crate::grid::{ChunkPos, Pos};
use crate::load::Reaction;
use crate::world::Cell;

/// A change that can move something. The mirror has it already, if it has that section: an edit asks for nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edit {
    pub pos: Pos,
    pub before: Cell,
    pub after: Cell,
    pub cause: Cause,
    pub blame: Blame,
    /// False if it must bring nothing down: its actor has physics off, or it only puts the record straight.
    pub is_judged: bool,
}

impl Edit {
    fn can_move_anything(&self) -> bool {
        // A refused block must come back to those who took it out of their reckoning, whatever it was before.
        self.cause == Cause::Refusal
            || self.before.built != self.after.built
            || !self.before.traits.bears_like(self.after.traits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LoadSource {
    Wind,
    Entities,
    Snow,
    Contents,
}

/// A force on a built block, in place of the last one from that source. Zero ends it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutsideLoad {
    pub pos: Pos,
    pub source: LoadSource,
    pub force_kn: [f64; 3],
    pub blame: Blame,
}

/// A force that was there already, so that nothing may fall for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StandingLoad {
    pub pos: Pos,
    pub source: LoadSource,
    pub force_kn: [f64; 3],
    /// No judgement has had it yet, so what it overloads is adopted.
    pub is_news: bool,
}

/// All that one structure does to the ground, after a solve that a judged change led to.
#[derive(Clone, Debug, PartialEq)]
pub struct Footings {
    pub reactions: Vec<Reaction>,
    pub blame: Blame,
}

record! {
    /// A block whose verdict was still to come when the engine had to forget its work. It is judged afresh.
    #[derive(Clone, Copy, Eq, PartialOrd, Ord)]
    pub struct Suspect {
        pub pos: Pos,
        /// Then it stands for its whole structure.
        pub is_built: bool,
        pub blame: Blame,
    }
}

#[derive(Debug, Default)]
pub struct Changes {
    /// One for each cell, in canonical order, so the order within a tick decides nothing.
    pub edits: Vec<Edit>,
    /// Cells in which the game has put anything but air. Most torches, plants and liquids make no edit.
    pub filled: Vec<Pos>,
    /// Blocks that the host would not let the wind have.
    pub withheld: Vec<Pos>,
    /// Cells whose marks have changed. With a blame, the change is judged.
    pub remarked: Vec<(Pos, Option<Blame>)>,
    pub loads: Vec<OutsideLoad>,
    pub standing_loads: Vec<StandingLoad>,
    pub footings: Vec<Footings>,
    pub suspects: Vec<Suspect>,
    pub loaded: Vec<ChunkPos>,
    pub unloaded: Vec<ChunkPos>,
    /// The settings or materials have changed, or changes were missed. Drop every cache and unfinished judgement;
    /// those that are to go on are among the suspects.
    pub is_reset: bool,
}

impl Changes {
    /// Makes one edit of all those at a cell, and leaves out what can move nothing.
    pub(crate) fn merge_edits(&mut self) {
        self.edits.sort_by_key(|edit| edit.pos);
        self.edits.dedup_by(|later, first| {
            let is_same_cell = later.pos == first.pos;
            // A fence that is placed and then joins its neighbour was still placed.
            if is_same_cell && later.cause == Cause::Other && later.before.traits.role == later.after.traits.role {
                first.after = later.after;
            } else if is_same_cell {
                let merged = Edit { before: first.before, ..*later };
                // Whoever decided a fall has taken that block out of their reckoning, and must hear of its like.
                let has_fallen = matches!(first.cause, Cause::Collapse | Cause::CaveIn | Cause::Storm | Cause::Impact);
                *first = if has_fallen && !merged.can_move_anything() { *later } else { merged };
            }
            is_same_cell
        });
        self.edits.retain(Edit::can_move_anything);
    }
}
