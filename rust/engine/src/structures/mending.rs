//! Reinforcing and repairing one block.

use super::StructureAction;
use crate::context::Context;
use crate::grid::Pos;
use crate::protocol::RequestId;
use crate::world::Marks;

const REINFORCEMENT_STEP: f64 = 0.5;

pub fn reinforce(request: RequestId, pos: Pos, cx: &mut Context) {
    let mut marks = cx.world.marks(pos);
    let limit = cx.config.structures.max_reinforcement;
    // Adoption may have given more than the limit, and that is kept.
    if cx.world.is_built(pos) && marks.reinforcement < limit {
        marks.reinforcement = (marks.reinforcement + REINFORCEMENT_STEP).min(limit);
    }
    mend(request, pos, marks, cx);
}

pub fn repair(request: RequestId, pos: Pos, cx: &mut Context) {
    mend(request, pos, Marks { damage: 0.0, ..cx.world.marks(pos) }, cx);
}

/// A block whose fall is decided is past help.
fn mend(request: RequestId, pos: Pos, marks: Marks, cx: &mut Context) {
    let is_changed = marks != cx.world.marks(pos) && cx.custody.leaving(pos).is_none();
    if is_changed {
        cx.remark(pos, marks, None);
    }
    cx.out.send(StructureAction::Mended {
        request,
        is_built: cx.world.is_built(pos),
        is_changed,
        marks: cx.world.marks(pos),
    });
}
