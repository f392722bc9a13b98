//! The damage meter that every cause shares.

use crate::blame::Blame;
use crate::context::Context;
use crate::grid::Pos;
use crate::materials::Classes;
use crate::world::{Cell, Marks, Weakening};

/// Natural blocks are left to the game, and anchors, protected blocks and safe zones to themselves.
pub fn is_exposed(pos: Pos, cell: Cell, cx: &Context) -> bool {
    cell.built
        && !cell.traits.classes.has(Classes::FLOATING)
        && !cx.world.marks(pos).pinned
        && cx.custody.zones.allows_falls(pos)
}

/// Adds to a block's damage. False if that would use the block up: it is then unchanged, and the caller ends it.
#[must_use]
pub fn add(pos: Pos, damage: f64, blame: Blame, cx: &mut Context) -> bool {
    let marks = cx.world.marks(pos);
    let damage = marks.damage + damage;
    if damage < 1.0 {
        cx.remark(pos, Marks { damage, ..marks }, Some(blame));
    }
    damage < 1.0
}

/// Sets the share of its strength that a block keeps while the cause lasts. Only a loss is judged.
pub fn weaken(pos: Pos, cause: Weakening, share: f64, blame: Blame, cx: &mut Context) {
    let before = cx.world.set_weakening(pos, cause, share);
    if share != before {
        cx.next.remarked.push((pos, (share < before).then_some(blame)));
    }
}
