//! What caves are made of.

use corbel_engine::blocks::{BlockTable, StateId};

/// The parts of the Nether's trees and of giant mushrooms, none of which burn.
const FUNGUS_TAGS: [&str; 2] = ["minecraft:logs", "minecraft:wart_blocks"];
const FUNGUS_BLOCKS: [&str; 4] = ["shroomlight", "mushroom_stem", "red_mushroom_block", "brown_mushroom_block"];

/// Whole blocks that can be mined. Timber, leaves and fungi are left out, so a house or a wood is no cave.
pub fn is_rock(table: &BlockTable, state: StateId) -> bool {
    let block = table.block_of(state);
    (table.state(state).volume == 1.0 && block.hardness >= 0.0 && !block.burnable && !block.block_entity)
        && !(FUNGUS_BLOCKS.contains(&block.path()) || FUNGUS_TAGS.iter().any(|tag| block.has_tag(tag)))
}
