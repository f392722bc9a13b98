//! The block classes of the reach rule, which built blocks share.

use super::Role;
use crate::blocks::{Block, PistonReaction, State};
use crate::config::Config;
use crate::config::terrain::MAX_REACH;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u16);

impl Classes {
    /// Never falls, and holds what touches it.
    pub const FLOATING: Classes = Classes(1);
    /// May be held from above.
    pub const HANGING: Classes = Classes(2);
    /// Stays while it lies on a liquid.
    pub const BUOYANT: Classes = Classes(4);
    /// Leaves that live off a log. Natural ones carry and connect nothing.
    pub const LEAVES: Classes = Classes(8);
    /// Can fail the reach rule, pass support along and be part of a pillar. Other solids only hold what lies on them.
    pub const VIABLE: Classes = Classes(16);
    /// Keeps leaves up.
    pub const LOG: Classes = Classes(32);
    /// Stands in for a block that a piston is moving.
    pub const MOVING: Classes = Classes(64);
    /// Lands in its default state, so that grass loses its snow.
    pub const DEFAULT_STATE: Classes = Classes(128);
    /// An attachment that stands in water, as kelp does. What floats can lie on it.
    pub const SUBMERGED: Classes = Classes(256);

    #[inline]
    pub const fn has(self, class: Classes) -> bool {
        self.0 & class.0 != 0
    }

    const fn with(self, class: Classes, is_member: bool) -> Classes {
        if is_member { Classes(self.0 | class.0) } else { self }
    }

    /// Hanging is left out: it comes and goes with a lamp's light, and that must move nothing.
    pub(super) const fn bear_like(self, other: Classes) -> bool {
        (self.0 ^ other.0) & !(Self::HANGING.0 | Self::DEFAULT_STATE.0) == 0
    }
}

/// Obsidian's.
const FLOATING_BLAST_RESISTANCE: f32 = 1200.0;
/// Of every block but ice and slime.
const USUAL_FRICTION: f32 = 0.6;

/// A block tag that data packs can extend, with the vanilla blocks and tags that are always in it.
struct Tag {
    name: &'static str,
    blocks: &'static [&'static str],
    tags: &'static [&'static str],
}

const FLOATS: Tag = Tag {
    name: "corbel:floats",
    blocks: &[
        "slime_block",
        "honey_block",
        "scaffolding",
        "piston",
        "sticky_piston",
        "moving_piston",
        "redstone_block",
        "observer",
    ],
    tags: &[],
};
const HANGS: Tag = Tag {
    name: "corbel:hangs",
    blocks: &["end_stone", "netherrack", "basalt", "soul_sand", "soul_soil"],
    tags: &["minecraft:chains", "minecraft:bars", "minecraft:fences", "minecraft:walls"],
};
const PROTECTED: Tag = Tag {
    name: "corbel:protected",
    blocks: &["brown_mushroom_block", "red_mushroom_block", "mushroom_stem", "sandstone", "red_sandstone"],
    tags: &["minecraft:leaves", "minecraft:wart_blocks"],
};
const BUOYANT: Tag = Tag { name: "corbel:buoyant", blocks: &["magma_block"], tags: &[] };
const DEFAULT_STATE: Tag = Tag { name: "corbel:default_state", blocks: &["grass_block"], tags: &[] };

impl Tag {
    fn has(&self, block: &Block) -> bool {
        block.has_tag(self.name)
            || block.name.strip_prefix("minecraft:").is_some_and(|path| self.blocks.contains(&path))
            || self.tags.iter().any(|tag| block.has_tag(tag))
    }
}

/// A state's classes and reach.
pub(super) fn of(block: &Block, config: &Config) -> impl Fn(&State, Role) -> (Classes, u8) {
    let is_tagged_floating = FLOATS.has(block);
    // A house must not hang in the air from its anvil.
    let fills_its_cell = block.states.iter().any(|state| state.volume >= 1.0);
    // A piston's head comes and goes, so it holds what touches it and is no pillar.
    let floats = is_tagged_floating
        || (block.blast_resistance >= FLOATING_BLAST_RESISTANCE && fills_its_cell)
        || block.hardness < 0.0
        || block.name == "minecraft:piston_head";
    let is_movable = !matches!(block.piston, PistonReaction::Block | PistonReaction::Ignore);
    let is_viable = is_tagged_floating || (is_movable && (floats || block.blast_resistance > 0.0));
    let (is_glassy, is_slippery) = (block.sound == "glass", block.friction > USUAL_FRICTION);
    let classes = Classes::default()
        .with(Classes::FLOATING, floats)
        .with(Classes::HANGING, (is_glassy && !is_slippery) || HANGS.has(block))
        .with(Classes::BUOYANT, block.burnable || is_slippery || BUOYANT.has(block))
        .with(Classes::LOG, block.has_tag("minecraft:logs"))
        .with(Classes::MOVING, block.name == "minecraft:moving_piston")
        .with(Classes::DEFAULT_STATE, DEFAULT_STATE.has(block));
    let is_leaves = block.has_tag("minecraft:leaves") && !floats;
    let is_always_wet = matches!(block.path(), "kelp" | "kelp_plant" | "seagrass" | "tall_seagrass" | "bubble_column");

    let rule = &config.cave_ins;
    let is_protected = !rule.strict || is_glassy || PROTECTED.has(block);
    let strength = f64::max(
        f64::from(block.hardness) * rule.hardness_scaling,
        f64::from(block.blast_resistance) * rule.blast_resistance_scaling,
    );
    // The game's figures are 32-bit, so a product that should be whole can be a hair over.
    let reach = ((strength - 1e-4).ceil() as u8).max(if is_protected { rule.protected_reach_minimum } else { 1 });

    move |state, role| {
        let is_wet = || is_always_wet || state.property("waterlogged") == Some("true");
        let classes = classes
            .with(Classes::SUBMERGED, role == Role::Attachment && is_wet())
            .with(Classes::HANGING, state.light > 0)
            .with(Classes::VIABLE, is_viable && role == Role::Solid)
            // A hedge that somebody planted needs no log, and is a block like any other.
            .with(Classes::LEAVES, is_leaves && state.property("persistent") != Some("true"));
        (classes, reach.min(MAX_REACH))
    }
}
