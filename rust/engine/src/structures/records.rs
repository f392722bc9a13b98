//! What the host asks about built blocks, and the answers.

use crate::blame::{ActorId, Reason};
use crate::blocks::StateId;
use crate::grid::{Bounds, Pos};
use crate::load::Stress;
use crate::materials::Materials;
use crate::protocol::RequestId;
use crate::world::{Cell, Marks};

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
        /// Asks for the most loaded built blocks in a box of at most 128 × 128 × 128 cells.
        Stresses { request: RequestId, bounds: Bounds, max_count: u32 },
        /// Asks which blocks would fall if that state were placed there or, without one, if the block were broken.
        /// What they would strike on their way down is not foreseen.
        Predict { request: RequestId, pos: Pos, place: Option<StateId> },
        Grade { request: RequestId, pos: Pos },
        /// Adds one step of reinforcement to a built block, up to the limit.
        Reinforce { request: RequestId, pos: Pos },
        /// Clears a block's damage.
        Repair { request: RequestId, pos: Pos },
        /// Puts a force on a built block, in place of the last one set this way. Zero ends it, and so do the block's
        /// removal, its chunk's unloading and a reload of the settings. Not answered.
        SetLoad { pos: Pos, force_kn: [f64; 3], actor: ActorId },
    }
}

record! {
    pub enum StructureAction {
        /// Tells a player why their block came back. The weak state is that of the block which the reason names.
        Popped { actor: ActorId, pos: Pos, reason: Reason, weak: StateId },
        Adopted { request: RequestId, block_count: u32, anchored_count: u32, reinforced_count: u32, is_too_large: bool },
        Released { request: RequestId, block_count: u32, is_too_large: bool },
        /// Without a stress, the obstacle says why.
        Inspected { request: RequestId, block: BlockReport, stress: Option<Stress>, obstacle: Option<Obstacle> },
        /// Worst first.
        Stresses { request: RequestId, stresses: Vec<Stress> },
        /// The blocks are in canonical order. If the placement would pop off, they are that block alone. The failure
        /// is the first overload, if there would be one.
        Predicted { request: RequestId, falls: Vec<Pos>, failure: Option<Stress>, pops_off: bool },
        /// The grade is S, A, B, C or F.
        Graded { request: RequestId, grade: String, block_count: u32, peak: Stress },
        /// Answers Reinforce and Repair, with the block's marks now. Only a change is to be paid for.
        Mended { request: RequestId, is_built: bool, is_changed: bool, marks: Marks },
        /// Takes the place of any other answer.
        Unanswered { request: RequestId, obstacle: Obstacle },
    }
}

record! {
    /// Why a request about a structure has no answer.
    pub enum Obstacle {
        /// The block is natural or an attachment, or nothing joins it to the ground.
        NotLoadBearing,
        /// The structure is past the size limit and held still, or the box is too large.
        TooLarge,
        Unloaded,
        Unconverged,
        /// Too many requests are waiting, or the structure never came to rest.
        Busy,
        UnknownState,
    }
}

record! {
    /// What a block is. Its strengths are those of its material, before damage and reinforcement.
    #[derive(Clone)]
    pub struct BlockReport {
        pub state: StateId,
        pub family: String,
        pub is_solid: bool,
        pub is_built: bool,
        pub marks: Marks,
        pub mass_t: f64,
        pub tension_mpa: f64,
        pub compression_mpa: f64,
        /// The classic model's pair.
        pub classic_mass: f64,
        pub classic_max_load: f64,
    }
}

impl BlockReport {
    pub(super) fn new(cell: Cell, marks: Marks, materials: &Materials) -> Self {
        let material = materials.material(cell.state);
        Self {
            state: cell.state,
            family: materials.family(cell.state).name.to_owned(),
            is_solid: cell.traits.is_solid(),
            is_built: cell.built,
            marks,
            mass_t: material.density_t_m3 * material.volume_m3,
            tension_mpa: material.tension_mpa,
            compression_mpa: material.compression_mpa,
            classic_mass: material.mass,
            classic_max_load: material.max_load,
        }
    }
}
