//! Records that keep the mirror level with the game's world.

use crate::blame::{ActorId, Cause};
use crate::blocks::StateId;
use crate::grid::{ChunkPos, Pos, SectionPos};
use crate::world::Cells;

record! {
    pub enum WorldEvent {
        /// The name is the dimension's id. Both heights are inside the world.
        LevelOpened { name: String, min_y: i32, max_y: i32, seed: u64 },
        LevelClosed {},
        /// A repeated load and an unmatched unload do no harm.
        ChunkLoaded { chunk: ChunkPos },
        ChunkUnloaded { chunk: ChunkPos },
        /// Answers WantSection with the blocks as they are at this point in the batch.
        Section { at: SectionPos, cells: Cells },
        /// Answers WantSection if the chunk cannot be read just now. The engine asks again later.
        SectionUnavailable { at: SectionPos },
        /// Every change is reported, in order, Corbel's own included.
        BlockChanged { pos: Pos, before: StateId, after: StateId, cause: Cause, actor: ActorId },
        /// The cause of this batch's last change at that cell, for a game that only tells it afterwards.
        Attributed { pos: Pos, cause: Cause, actor: ActorId },
        /// Changes were left out because the buffer was full. The engine forgets the mirror, and nothing falls for it.
        ChangesLost {},
    }
}

record! {
    pub enum WorldAction {
        /// The host answers from a chunk that is already loaded, and never loads one.
        WantSection { at: SectionPos },
        /// The cells that the host must leave out of the game's craters, since the blast model decides them: one bit
        /// each, by index. It stands until the next for that section, a Sheltering, or the chunk's unloading.
        Sheltered { at: SectionPos, words: Vec<u64> },
        /// Ends all shelter in the level, and says which craters are left to the game all the same: those of stronger
        /// blasts than the model takes, and those of players who have physics off, by UUID.
        Sheltering { max_power: f64, is_creative_exempt: bool, exempt: Vec<String> },
    }
}
