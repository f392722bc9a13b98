//! A block's family, from the facts that every mod gives its blocks. The sound and the tags tell the substance; the
//! name, and failing that the hardness, tell the grade. A slab's hardness is often not its full block's, so the name goes first.

use crate::blocks::Block;
use crate::config::families::*;

pub(super) fn family_of(block: &Block) -> &'static Family {
    let facts = Facts { block, words: block.path().split(['_', '/']).collect() };
    (facts.organic())
        .or_else(|| facts.metal())
        .or_else(|| facts.brittle())
        .or_else(|| facts.earth())
        .unwrap_or_else(|| if facts.is_soft() { &PLANT } else { facts.rock() })
}

struct Facts<'a> {
    block: &'a Block,
    words: Vec<&'a str>,
}

impl Facts<'_> {
    /// Whether a word of the name is one of these.
    fn named(&self, list: &str) -> bool {
        list.split(' ').any(|word| self.words.contains(&word))
    }

    fn ends_in(&self, list: &str) -> bool {
        list.split(' ').any(|word| self.words.last() == Some(&word))
    }

    /// Whether a word of the sound is one of these: `wood` matches `cherry_wood`.
    fn sounds(&self, list: &str) -> bool {
        self.block.sound.split(['_', '.', ':']).any(|own| list.split(' ').any(|word| word == own))
    }

    /// Whether it has one of these vanilla tags.
    fn tagged(&self, list: &str) -> bool {
        let mut own = self.block.tags.iter().filter_map(|tag| tag.strip_prefix("minecraft:"));
        own.any(|own| list.split(' ').any(|tag| tag == own))
    }

    fn organic(&self) -> Option<&'static Family> {
        if self.tagged("leaves") || self.ends_in("leaves") {
            Some(&LEAVES)
        } else if self.tagged("wool") || self.sounds("wool") {
            Some(&WOOL)
        } else if self.tagged("logs bamboo_blocks") {
            Some(&LOG)
        } else if self.tagged("planks shulker_boxes") {
            Some(&PLANKS)
        } else if self.named("mushroom pumpkin jack melon honeycomb thatch") {
            Some(&PLANT)
        } else if self.sounds("wood stem bamboo ladder scaffolding shelf bookshelf sign creaking") {
            Some(if self.ends_in("log wood stem hyphae beam") { &LOG } else { &PLANKS })
        } else {
            None
        }
    }

    fn metal(&self) -> Option<&'static Family> {
        let is_metal = self.sounds("metal iron copper chain anvil lantern netherite debris core spawner vault")
            || self.named("cauldron iron steel");
        if !is_metal || self.named("ore raw egg") {
            return None;
        }
        Some(if self.named("netherite debris") {
            &NETHERITE
        } else if self.named("gold golden") {
            &GOLD
        } else if self.named("diamond") {
            &DIAMOND
        } else if self.named("emerald redstone ruby sapphire") {
            &CRYSTAL
        } else if self.sounds("copper") || self.named("copper brass bronze") {
            if self.named("cut chiseled grate bulb chest shingles tiles") { &COPPER_SHEET } else { &COPPER }
        } else {
            &IRON
        })
    }

    fn brittle(&self) -> Option<&'static Family> {
        if self.tagged("ice") || self.ends_in("ice") || (self.sounds("glass") && self.block.friction > 0.9) {
            Some(&ICE)
        } else if self.sounds("glass") && !self.is_unyielding() {
            Some(&GLASS)
        } else {
            self.sounds("snow").then_some(&SNOW)
        }
    }

    fn earth(&self) -> Option<&'static Family> {
        let is_dug = self.tagged("mineable/shovel") || self.sounds("sand gravel dirt soil mud");
        if self.sounds("resin") || (self.sounds("mud") && self.named("packed brick bricks")) {
            Some(&ADOBE)
        } else if !is_dug {
            None
        } else if self.named("gravel") {
            Some(&GRAVEL)
        } else if self.tagged("sand") || (self.sounds("sand") && !self.named("soul")) {
            Some(&SAND)
        } else {
            Some(&SOIL)
        }
    }

    /// Of what is left, the things that take no pickaxe: hay, moss, sponge, slime.
    fn is_soft(&self) -> bool {
        !self.tagged("mineable/pickaxe")
            && (self.tagged("mineable/hoe mineable/axe") || (self.block.hardness < 1.0 && !self.sounds("stone")))
            && !self.is_unyielding()
    }

    fn is_unyielding(&self) -> bool {
        !(0.0..20.0).contains(&self.block.hardness) || self.block.blast_resistance >= 600.0
    }

    fn rock(&self) -> &'static Family {
        let is_brick = self.named("brick bricks");
        let is_dressed = is_brick || self.named("polished chiseled tile tiles pillar quartz purpur prismarine smooth");
        let is_ore = self.named("ore");
        // The game halves the hardness of a block that hides a silverfish.
        let hardness = self.block.hardness * if self.named("infested") { 2.0 } else { 1.0 };
        // An ore or a machine is slow to mine for the sake of the game, and no stronger for it.
        let is_hard = self.named("deepslate basalt blackstone end")
            || (hardness >= 3.0 && !is_ore && !self.block.block_entity && !self.named("observer"));
        if self.is_unyielding() {
            &OBSIDIAN
        } else if self.named("concrete") {
            &CONCRETE
        } else if self.named("terracotta") || (is_brick && (self.words[0].starts_with("brick") || self.named("nether")))
        {
            &BRICK
        } else if self.sounds("amethyst") || (self.named("lapis") && !is_ore) {
            &CRYSTAL
        } else if self.named("netherrack nylium magma coral pumice scoria") || (is_ore && self.named("nether")) {
            &POROUS_STONE
        } else if self.named("sandstone") || (self.named("coal") && !is_ore) {
            &SOFT_STONE
        } else if is_dressed && !is_ore {
            if is_hard { &HARD_MASONRY } else { &DRESSED_STONE }
        } else if is_hard {
            &HARD_STONE
        } else if self.named("cobblestone cobbled") {
            &COBBLESTONE
        } else if self.named("calcite tuff dripstone bone sulfur limestone chalk") || (0.6..1.0).contains(&hardness) {
            &SOFT_STONE
        } else if hardness < 0.6 {
            &POROUS_STONE
        } else {
            &STONE
        }
    }
}
