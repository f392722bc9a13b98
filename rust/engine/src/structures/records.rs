//! What the host asks about built blocks, and the answers.

use crate::blame::{ActorId, Reason};
use crate::blocks::StateId;
use crate::grid::{Bounds, Pos};
use crate::load::Stress;
use crate::protocol::RequestId;

record! {
    pub enum StructureEvent {
        /// Makes every solid block in the box built, with whatever it needs to stand as it is.
        Adopt { request: RequestId, bounds: Bounds },
        /// The same for all that is joined to this block, short of natural rock, soil and leaves.
        AdoptConnected { request: RequestId, pos: Pos },
        /// Makes every built block in the box natural again.
        Release { request: RequestId, bounds: Bounds },
        /// The same for all the built blocks that are joined to this one.
        ReleaseConnected { request: RequestId, pos: Pos },
        Inspect { request: RequestId, pos: Pos },
        /// Asks which built blocks would fall if the cell held that state, which is air for a break. Changes nothing.
        Predict { request: RequestId, pos: Pos, state: StateId },
        Grade { request: RequestId, pos: Pos },
    }
}

record! {
    pub enum StructureAction {
        /// Tells a player why their block came back. The weak state is that of the block which the reason names.
        Popped { actor: ActorId, pos: Pos, reason: Reason, weak: StateId },
        Adopted { request: RequestId, block_count: u32, anchored_count: u32, reinforced_count: u32, is_too_large: bool },
        Released { request: RequestId, block_count: u32, is_too_large: bool },
        Inspected { request: RequestId, stress: Stress },
        /// The blocks are in canonical order. If the placement would pop off, they are that block alone. The failure
        /// is the first overload, if there would be one.
        Predicted { request: RequestId, falls: Vec<Pos>, failure: Option<Stress>, pops_off: bool },
        /// The grade is S, A, B, C or F.
        Graded { request: RequestId, grade: String, block_count: u32, peak: Stress },
        /// Takes the place of any other answer.
        Unanswered { request: RequestId, obstacle: Obstacle },
    }
}

record! {
    /// Why a request about a structure has no answer.
    pub enum Obstacle {
        /// The block is natural, an anchor or an attachment, or nothing joins it to the ground.
        NotLoadBearing,
        /// The structure is past the size limit, and held still.
        TooLarge,
        Unloaded,
        Unconverged,
        /// Too many requests are waiting, or the structure never came to rest.
        Busy,
        UnknownState,
    }
}
