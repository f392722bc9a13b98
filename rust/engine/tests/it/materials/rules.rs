//! Families by rule.

use std::sync::Arc;

use corbel_engine::blocks::{Block, BlockTable};
use corbel_engine::config::Config;
use corbel_engine::load::Material;
use corbel_engine::materials::{FAMILIES, Materials, Role};

use super::USUAL;
use crate::support::{TABLE, state};

fn family(name: &str) -> &'static str {
    USUAL.family(state(name)).name
}

fn material(name: &str) -> Material {
    *USUAL.material(state(name))
}

#[test]
fn plain_stone_is_the_stone_of_the_recorded_scenes() {
    let Material { density_t_m3, tension_mpa, compression_mpa, modulus_gpa, buckling_modulus_gpa, .. } =
        material("stone");
    assert_eq!(
        [density_t_m3, tension_mpa, compression_mpa, modulus_gpa, buckling_modulus_gpa],
        [2.4, 3.0, 8.0, 10.0, 10.0]
    );
    assert_eq!((material("stone").mass, material("stone").max_load), (3.0, 100.0));
}

#[test]
fn blocks_are_in_the_family_that_a_builder_would_expect() {
    let expected = [
        ("leaves", "oak_leaves cherry_leaves flowering_azalea_leaves"),
        ("wool", "red_wool"),
        (
            "plant",
            "hay_block moss_block mushroom_stem melon nether_wart_block sponge shroomlight honeycomb_block sculk",
        ),
        ("planks", "oak_planks crimson_planks bamboo_mosaic cherry_fence bookshelf barrel oak_trapdoor shulker_box"),
        ("log", "oak_log stripped_cherry_wood warped_stem crimson_hyphae bamboo_block"),
        ("snow", "snow_block powder_snow"),
        ("ice", "ice packed_ice blue_ice"),
        ("glass", "glass red_stained_glass_pane tinted_glass glowstone sea_lantern"),
        ("sand", "sand red_sand white_concrete_powder suspicious_sand"),
        ("gravel", "gravel suspicious_gravel"),
        ("soil", "dirt grass_block mycelium podzol clay mud soul_sand farmland rooted_dirt muddy_mangrove_roots"),
        ("adobe", "packed_mud mud_bricks resin_bricks"),
        ("porous_stone", "netherrack warped_nylium magma_block nether_quartz_ore nether_gold_ore tube_coral_block"),
        ("soft_stone", "sandstone smooth_red_sandstone calcite tuff dripstone_block bone_block"),
        ("cobblestone", "cobblestone mossy_cobblestone"),
        ("stone", "stone granite iron_ore gold_ore lapis_ore furnace"),
        ("brick", "bricks red_nether_bricks terracotta blue_glazed_terracotta"),
        ("dressed_stone", "stone_bricks polished_andesite quartz_block smooth_stone dark_prismarine purpur_block"),
        ("concrete", "white_concrete"),
        ("hard_stone", "deepslate cobbled_deepslate deepslate_iron_ore basalt blackstone end_stone"),
        ("hard_masonry", "deepslate_tiles polished_blackstone_bricks end_stone_bricks"),
        ("crystal", "amethyst_block emerald_block lapis_block redstone_block"),
        ("obsidian", "obsidian crying_obsidian bedrock reinforced_deepslate end_portal_frame"),
        ("diamond", "diamond_block"),
        ("gold", "gold_block"),
        ("copper_sheet", "cut_copper waxed_oxidized_cut_copper_stairs copper_grate"),
        ("copper", "copper_block oxidized_copper copper_bars copper_chain lightning_rod"),
        ("iron", "iron_block iron_bars iron_chain anvil cauldron hopper"),
        ("netherite", "netherite_block ancient_debris"),
    ];
    assert!(FAMILIES.iter().map(|family| family.name).eq(expected.map(|(name, _)| name)));
    let blocks = expected.iter().flat_map(|&(name, blocks)| blocks.split(' ').map(move |block| (block, name)));
    let misplaced: Vec<_> =
        blocks.filter(|&(block, name)| family(block) != name).map(|(b, _)| (b, family(b))).collect();
    assert_eq!(misplaced, []);
}

#[test]
fn the_better_material_is_the_stronger() {
    for ranking in [
        &["dirt", "mud_bricks", "sandstone", "cobblestone", "stone", "stone_bricks", "deepslate_bricks", "obsidian"][..],
        &["oak_leaves", "white_wool", "oak_planks", "oak_log"],
        &["cobblestone", "bricks"],
        &["stone", "deepslate", "gold_block", "copper_block", "iron_block", "netherite_block"],
    ] {
        for pair in ranking.windows(2) {
            let [weak, strong] = [pair[0], pair[1]].map(material);
            assert!(weak.tension_mpa < strong.tension_mpa && weak.compression_mpa < strong.compression_mpa, "{pair:?}");
        }
    }
}

#[test]
fn shaping_weathering_or_stripping_a_block_keeps_its_family() {
    let mut compared_count = 0;
    for (_, block) in TABLE.blocks() {
        let name = block.path();
        let shaped = ["_slab", "_stairs", "_wall", "_fence"].iter().filter_map(|shape| name.strip_suffix(shape));
        let shaped = shaped.flat_map(|stem| ["_planks", "s", "_block", ""].map(|end| format!("{stem}{end}")));
        let changed = ["waxed_", "exposed_", "oxidized_", "stripped_", "mossy_", "cracked_", "infested_", "dead_"];
        let mut bases = shaped.chain(changed.iter().filter_map(|start| Some(name.strip_prefix(start)?.to_owned())));
        let is_solid = |name: &str| TABLE.parse_state(name).is_some_and(|state| USUAL.traits(state).is_solid());
        if let Some(base) = bases.find(|base| is_solid(base)) {
            assert_eq!(family(name), family(&base), "{name} and {base}");
            compared_count += 1;
        }
    }
    assert!(compared_count > 200);
}

#[test]
fn a_part_block_counts_by_its_volume() {
    assert_eq!(material("stone_slab[type=double]"), material("stone"));
    assert_eq!(material("stone_slab"), Material { volume_m3: 0.5, mass: 1.5, max_load: 50.0, ..material("stone") });
    assert_eq!((material("oak_fence").volume_m3, material("oak_fence").max_load), (0.0625, 7.0));
}

#[test]
fn working_a_block_changes_nothing_for_the_physics() {
    for (id, block) in TABLE.blocks() {
        for (state, facts) in TABLE.states_of(id) {
            for switch in ["open", "extended", "powered", "lit", "waterlogged", "snowy"] {
                if facts.property(switch) == Some("true") {
                    let off = facts.properties.replace(&format!("{switch}=true"), &format!("{switch}=false"));
                    let (other, _) = TABLE.states_of(id).find(|(_, other)| *other.properties == off).unwrap();
                    assert!(USUAL.traits(state).bears_like(USUAL.traits(other)), "{} {switch}", block.name);
                }
            }
        }
    }
    assert!(USUAL.traits(state("dirt")).material == USUAL.traits(state("grass_block")).material);
}

#[test]
fn trim_is_attached_and_everything_solid_has_weight() {
    for (role, names) in [
        (
            Role::Attachment,
            "torch red_carpet oak_door oak_sign oak_wall_hanging_sign rail poppy ladder lantern red_bed",
        ),
        (
            Role::Solid,
            "oak_fence_gate[open=true] glass_pane iron_chain oak_leaves scaffolding powder_snow moving_piston",
        ),
    ] {
        names.split(' ').for_each(|name| assert_eq!(USUAL.traits(state(name)).role, role, "{name}"));
    }
    for (state, _) in TABLE.blocks().flat_map(|(id, _)| TABLE.states_of(id)) {
        assert!(!USUAL.traits(state).is_solid() || USUAL.material(state).volume_m3 > 0.0, "{}", TABLE.describe(state));
    }
}

#[test]
fn a_modded_block_gets_a_family_from_its_own_facts() {
    for (name, sound, hardness, tag, expected) in [
        ("fir_log", "wood", 2.0, "", "log"),
        ("fir_trunk", "nature:creak", 2.0, "minecraft:logs", "log"),
        ("crate", "wood", 2.5, "", "planks"),
        ("steel_block", "stone", 5.0, "", "iron"),
        ("tin_block", "metal", 3.0, "", "iron"),
        ("brass_block", "metal", 3.0, "", "copper"),
        ("peat", "gravel", 0.5, "", "soil"),
        ("straw_bundle", "grass", 0.5, "", "plant"),
        ("marble", "stone", 1.5, "", "stone"),
        ("marble_bricks", "stone", 1.5, "", "dressed_stone"),
        ("gabbro", "stone", 4.0, "", "hard_stone"),
        ("marl", "stone", 0.7, "minecraft:mineable/pickaxe", "soft_stone"),
        ("warded_casing", "stone", -1.0, "", "obsidian"),
    ] {
        let stone = TABLE.block_of(state("stone")).clone();
        let block =
            Block { name: format!("mod:{name}"), sound: sound.into(), hardness, tags: vec![tag.into()], ..stone };
        let table = Arc::new(BlockTable::new(vec![TABLE.block_of(state("air")).clone(), block]).unwrap());
        let state = table.parse_state(&format!("mod:{name}")).unwrap();
        assert_eq!(Materials::new(table, &Config::default()).family(state).name, expected, "{name}");
    }
}
