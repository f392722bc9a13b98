//! From the names in a file to block states. A file's DataVersion is often wrong, so only the names themselves decide.

mod look_alike;

use std::collections::BTreeSet;
use std::sync::Arc;

use corbel_engine::blocks::{Block, BlockTable, StateId};

use crate::{Fault, limits};

/// Names that the game has dropped. Those from before 1.13 are here only if their look-alike would be wrong or they are common.
const RENAMED: &[(&str, &str)] = &[
    ("grass", "short_grass"),
    ("chain", "iron_chain"),
    ("grass_path", "dirt_path"),
    ("sign", "oak_sign"),
    ("wall_sign", "oak_wall_sign"),
    ("standing_sign", "oak_sign"),
    ("planks", "oak_planks"),
    ("log", "oak_log"),
    ("log2", "acacia_log"),
    ("leaves", "oak_leaves"),
    ("leaves2", "acacia_leaves"),
    ("fence", "oak_fence"),
    ("wooden_slab", "oak_slab"),
    ("double_wooden_slab", "oak_planks"),
    ("double_stone_slab", "smooth_stone"),
    ("stone_slab2", "red_sandstone_slab"),
    ("double_stone_slab2", "red_sandstone"),
    ("stonebrick", "stone_bricks"),
    ("brick_block", "bricks"),
    ("nether_brick", "nether_bricks"),
    ("hardened_clay", "terracotta"),
    ("stained_hardened_clay", "white_terracotta"),
    ("wool", "white_wool"),
    ("concrete", "white_concrete"),
    ("snow_layer", "snow"),
    ("tallgrass", "short_grass"),
    ("double_plant", "tall_grass"),
    ("deadbush", "dead_bush"),
    ("waterlily", "lily_pad"),
    ("reeds", "sugar_cane"),
    ("web", "cobweb"),
    ("flowing_water", "water"),
    ("flowing_lava", "lava"),
];

pub struct Resolved {
    pub state: StateId,
    /// The block's name, if the table lacks it and the state is that of a look-alike.
    pub unknown: Option<String>,
}

pub fn resolve(table: &BlockTable, text: &str) -> Result<Resolved, Fault> {
    if text.len() > limits::STATE_NAME_BYTES {
        return Err(Fault::TooLarge(format!("a block's name is over the limit of {} bytes", limits::STATE_NAME_BYTES)));
    }
    let text = text.to_ascii_lowercase();
    let (name, properties) = text.split_once('[').unwrap_or((&text, ""));
    let (namespace, path) = name.trim().split_once(':').unwrap_or(("minecraft", name.trim()));
    let properties = properties.split(']').next().unwrap_or_default();
    let path = match (namespace, path) {
        // Before 1.13 this name was the grass block's, and only that can be snowy.
        ("minecraft", "grass") if properties.contains("snowy") => "grass_block",
        ("minecraft", _) => RENAMED.iter().find(|(old, _)| *old == path).map_or(path, |(_, new)| new),
        _ => path,
    };
    // The game allows few characters in a name. Others could only be trouble for a terminal or a page.
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-./:".contains(c);
    let name = format!("{namespace}:{path}").replace(|c| !is_allowed(c), "_");
    let (block, unknown) = match table.find(&name) {
        Some(block) => (block, None),
        None => (look_alike::of(table, &name), Some(name)),
    };
    let properties = properties.split(',').filter_map(|pair| pair.split_once('='));
    let state = table.state_with(block, properties.map(|(name, value)| (name.trim(), value.trim())));
    Ok(Resolved { state, unknown })
}

/// A table that also has these blocks, each with the facts of its vanilla look-alike.
pub fn extended(table: &Arc<BlockTable>, unknown: &BTreeSet<String>) -> Arc<BlockTable> {
    let mut table = Arc::clone(table);
    for name in unknown.iter().take(limits::UNKNOWN_BLOCK_COUNT) {
        if table.find(name).is_none() {
            let block = Block { name: name.clone(), ..table.block(look_alike::of(&table, name)).clone() };
            // If the table is full, the block goes on being read as its look-alike.
            let _ = Arc::make_mut(&mut table).push(block);
        }
    }
    table
}
