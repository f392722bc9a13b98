//! The config's changes to materials.

use corbel_engine::config::Config;
use corbel_engine::load::Material;
use corbel_engine::materials::{Classes, Materials};
use serde_json::{Value, json};

use super::USUAL;
use crate::support::{TABLE, state};

fn read(materials: Value) -> Result<Materials, String> {
    let file = json!({ "materials": materials }).to_string();
    let config = Config::read(file.as_bytes(), &TABLE).map_err(|problems| problems.to_string())?;
    Ok(Materials::new(TABLE.clone(), &config))
}

#[test]
fn the_more_specific_setting_wins() {
    let materials = read(json!({
        "families": { "log": { "tensionMpa": 1, "densityTPerM3": 0.9 } },
        "blocks": {
            "#minecraft:birch_logs": { "tensionMpa": 4 },
            "#logs_that_burn": { "tensionMpa": 3 },
            "#minecraft:overworld_natural_logs": { "compressionMpa": 7 },
            "#logs": { "tensionMpa": 2 },
            "Birch_Wood": { "tensionMpa": 5 },
        },
    }))
    .unwrap();
    let found = ["bamboo_block", "warped_stem", "oak_log", "birch_log", "birch_wood"]
        .map(|name| *materials.material(state(name)));
    assert_eq!(found.map(|material| material.tension_mpa), [1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(found.map(|material| material.compression_mpa), [5.0, 5.0, 7.0, 7.0, 5.0]);
    assert!(found.iter().all(|material| material.density_t_m3 == 0.9));
    assert_eq!(materials.material(state("stone")), USUAL.material(state("stone")));
}

#[test]
fn every_value_can_be_set() {
    let materials = read(json!({ "blocks": { "stone": {
        "densityTPerM3": 1, "tensionMpa": 2, "compressionMpa": 3, "modulusGpa": 4, "bucklingModulusGpa": 5,
        "mass": 6, "maxLoad": 7, "blastResistance": 8, "strength": 10,
    } } }));
    let expected = Material {
        density_t_m3: 1.0,
        tension_mpa: 20.0,
        compression_mpa: 30.0,
        modulus_gpa: 4.0,
        buckling_modulus_gpa: 5.0,
        mass: 6.0,
        max_load: 70.0,
        blast_resistance: 8.0,
        volume_m3: 1.0,
    };
    assert_eq!(*materials.unwrap().material(state("stone")), expected);
}

#[test]
fn a_tags_factor_yields_to_whatever_a_block_says() {
    let materials = read(json!({ "blocks": {
        "#planks": { "strength": 2 },
        "birch_planks": { "strength": 0.5 },
        "spruce_planks": { "tensionMpa": 9 },
        "cherry_planks": { "family": "iron" },
    } }))
    .unwrap();
    let found = ["oak", "birch", "spruce", "cherry"].map(|wood| *materials.material(state(&format!("{wood}_planks"))));
    assert_eq!(found.map(|material| material.tension_mpa), [3.2, 0.8, 9.0, 50.0]);
    assert_eq!(found[3], *USUAL.material(state("iron_block")));
    assert_eq!(materials.family(state("cherry_planks")).name, "iron");
}

#[test]
fn an_exempt_block_floats_and_a_block_can_opt_out_of_its_tag() {
    let materials =
        read(json!({ "blocks": { "#wool": { "exempt": true }, "red_wool": { "exempt": false } } })).unwrap();
    let floats = |name| materials.traits(state(name)).classes.has(Classes::FLOATING);
    assert_eq!(["white_wool", "red_wool", "stone"].map(floats), [true, false, false]);
}

#[test]
fn a_name_that_selects_nothing_is_refused_with_the_fix() {
    for (materials, fix) in [
        (json!({ "blocks": { "minecraft:oak_plank": {} } }), "\"minecraft:oak_planks\""),
        (json!({ "blocks": { "#minecraft:plnaks": {} } }), "\"#minecraft:planks\""),
        (json!({ "blocks": { "planks": {} } }), "write \"#minecraft:planks\""),
        (json!({ "blocks": { "#stone": {} } }), "leave out the #"),
        (json!({ "blocks": { "oak_slab[type=top]": {} } }), "whole block"),
        (json!({ "blocks": { "stone": {}, "minecraft:stone": {} } }), "means the same"),
        (json!({ "blocks": { "stone": { "family": "irn" } } }), "\"iron\""),
        (json!({ "blocks": { "gone:widget_casing": {} } }), "if its mod is gone"),
        (json!({ "families": { "cheese": {} } }), "there are leaves, wool"),
        (json!({ "families": { "logs": {} } }), "\"log\""),
    ] {
        let message = read(materials).err().unwrap();
        assert!(message.contains(fix), "{message}");
    }
}
