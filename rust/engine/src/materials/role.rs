//! Which blocks bear load at all.

use crate::blocks::{Block, PistonReaction, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Air,
    Liquid,
    /// Weighs nothing, carries nothing, and goes by the game's rules when its block does: torches, doors, plants.
    Attachment,
    Solid,
}

impl Role {
    /// Something that can be taken out of the world.
    pub fn is_block(self) -> bool {
        matches!(self, Role::Attachment | Role::Solid)
    }
}

/// Judged by the block's fullest state, so that opening a gate does not change what it is.
pub(super) fn of(block: &Block) -> impl Fn(&State) -> Role {
    let fullest = fullest_volume(block);
    // A piston breaks what is only put on or hung up, and pushes what is built in.
    let is_put_on = block.piston == PistonReaction::Destroy && block.path() != "scaffolding";
    let is_trim = block.path().ends_with("carpet") || block.has_tag("minecraft:all_signs");
    let is_attachment = fullest == 0.0 || (fullest < 1.0 && (is_put_on || is_trim));
    move |state| match state {
        State { air: true, .. } => Role::Air,
        State { liquid: true, .. } => Role::Liquid,
        _ if is_attachment => Role::Attachment,
        _ => Role::Solid,
    }
}

/// True if the shape depends on a block entity or on who stands there, so that the table shows none.
pub(super) fn has_unlisted_shape(block: &Block) -> bool {
    matches!(block.path(), "moving_piston" | "powder_snow")
}

pub(super) fn fullest_volume(block: &Block) -> f32 {
    let least = if has_unlisted_shape(block) { 1.0 } else { 0.0 };
    block.states.iter().fold(least, |fullest, state| state.volume.max(fullest))
}
