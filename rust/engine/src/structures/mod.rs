//! Built blocks in a live world, judged by a load model.

use crate::blame::{ActorId, Reason};
use crate::blocks::StateId;
use crate::changes::Changes;
use crate::context::Context;
use crate::grid::{Bounds, Pos};
use crate::protocol::RequestId;

record! {
    pub enum StructureEvent {
        /// Makes every solid block in the box built, with whatever it needs to stand as it is.
        Adopt { request: RequestId, bounds: Bounds },
    }
}

record! {
    pub enum StructureAction {
        /// Tells a player why their block came back. The weak state is that of the block which the reason names.
        Popped { actor: ActorId, pos: Pos, reason: Reason, weak: StateId },
        Adopted { request: RequestId, block_count: u32, anchored_count: u32, reinforced_count: u32, is_too_large: bool },
    }
}

#[derive(Default)]
pub struct Structures {}

impl Structures {
    pub(crate) fn tick(&mut self, _changes: &Changes, _events: Vec<StructureEvent>, _cx: &mut Context) {}

    pub(crate) fn is_idle(&self) -> bool {
        true
    }

    pub(crate) fn count(&self) -> usize {
        0
    }
}
