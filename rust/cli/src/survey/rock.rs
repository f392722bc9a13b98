//! What caves are made of.

use corbel_engine::blocks::{BlockTable, StateId};

/// Whole blocks that can be mined. Timber and leaves are left out, so a house or a wood is no cave.
pub fn is_rock(table: &BlockTable, state: StateId) -> bool {
    let block = table.block_of(state);
    table.state(state).volume == 1.0 && block.hardness >= 0.0 && !block.burnable && !block.block_entity
}
