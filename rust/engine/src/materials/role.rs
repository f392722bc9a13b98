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
    let fullest = block.states.iter().fold(0.0, |fullest: f32, state| fullest.max(state.volume));
    // Their shapes depend on a block entity or on who stands there, so the table shows none.
    let is_solid_without_shape = matches!(block.path(), "moving_piston" | "scaffolding" | "powder_snow");
    let is_attachment = fullest == 0.0
        || (block.piston == PistonReaction::Destroy && fullest < 1.0)
        || block.path().ends_with("carpet");
    move |state| match state {
        State { air: true, .. } => Role::Air,
        State { liquid: true, .. } => Role::Liquid,
        _ if is_attachment && !is_solid_without_shape => Role::Attachment,
        _ => Role::Solid,
    }
}
