//! What was written to a schematic is what is read.

use std::collections::BTreeMap;

use corbel_engine::blocks::StateId;
use corbel_engine::grid::{Bounds, Pos};
use corbel_formats::{Build, Format, Kind, recognise};
use fastnbt::Value;
use proptest::prelude::*;

use crate::write::{Grid, bytes, compound, folder, gzip, litematica, nbt, seeded, text, with, zlib};

pub fn read(root: &Value) -> Build {
    Build::from_bytes(nbt(root)).unwrap()
}

fn found(build: &Build) -> Vec<(Pos, String)> {
    build.cells.iter().map(|&(pos, state)| (pos, build.table.describe(state))).collect()
}

fn states(build: &Build) -> Vec<String> {
    found(build).into_iter().map(|(_, state)| state).collect()
}

fn names(build: &Build) -> Vec<&str> {
    build.cells.iter().map(|&(_, state)| build.table.block_of(state).name.trim_start_matches("minecraft:")).collect()
}

fn written(grid: &Grid, corner: Pos) -> BTreeMap<Pos, String> {
    let blocks = grid.cells().filter(|&(_, index)| index != 0);
    blocks.map(|(pos, index)| (corner + Pos::from(pos), grid.palette[index].clone())).collect()
}

fn small_grid() -> impl Strategy<Value = Grid> {
    Grid::any([1..9, 1..9, 1..9])
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_format_and_compression_gives_back_the_same_blocks(grid in small_grid()) {
        let expected = Vec::from_iter(written(&grid, Pos::default()));
        for (root, format) in [
            (grid.sponge(1), Format::Sponge { version: 1 }),
            (grid.sponge(2), Format::Sponge { version: 2 }),
            (grid.sponge(3), Format::Sponge { version: 3 }),
            (grid.structure(), Format::Structure),
            (litematica(vec![grid.litematica_region([5, -70, 0], [false; 3])]), Format::Litematica { version: 7 }),
        ] {
            let plain = nbt(&root);
            for file in [gzip(&plain), zlib(&plain), plain] {
                let build = Build::from_bytes(file).unwrap();
                prop_assert_eq!((build.format, build.size), (format, Pos::from(grid.size)));
                prop_assert_eq!(&found(&build), &expected);
            }
        }
    }

    #[test]
    fn litematica_regions_keep_their_places_whatever_the_signs_of_their_sizes(
        regions in prop::collection::vec((small_grid(), [-6..6, -6..6, -6..6], any::<[bool; 3]>()), 1..4),
    ) {
        let low = Pos::from([0, 1, 2].map(|a| regions.iter().map(|(_, corner, _)| corner[a]).min().unwrap()));
        let high = Pos::from([0, 1, 2].map(|a| regions.iter().map(|(grid, at, _)| at[a] + grid.size[a]).max().unwrap()));
        let mut expected = BTreeMap::new();
        regions.iter().for_each(|(grid, corner, _)| expected.extend(written(grid, Pos::from(*corner) - low)));

        let build = read(&litematica(regions.iter().map(|(grid, at, flips)| grid.litematica_region(*at, *flips)).collect()));
        prop_assert_eq!(build.size, high - low);
        prop_assert_eq!(found(&build), Vec::from_iter(expected));
    }

    #[test]
    fn single_cells_agree_with_the_list(grid in Grid::any([10..20, 1..20, 1..20])) {
        let build = read(&grid.sponge(2));
        let cells = Bounds::between(Pos::new(-1, -1, -1), build.size).cells().map(|pos| (pos, build.state_at(pos)));
        prop_assert_eq!(&cells.filter(|cell| cell.1 != StateId::AIR).collect::<Vec<_>>(), &build.cells);
    }
}

#[test]
fn content_decides_the_format_and_not_the_extension() {
    let file = gzip(&nbt(&Grid::row(&["stone"]).sponge(3)));
    for name in ["house.litematic", "HOUSE.NBT", "r.0.0.mca", "house"] {
        let folder = folder(&[(name, &file)]);
        let path = folder.path().join(name);
        assert_eq!(recognise(&path).unwrap(), Kind::Build);
        assert_eq!(Build::read(&path).unwrap().format, Format::Sponge { version: 3 });
        assert_eq!(std::fs::read(path).unwrap(), file);
    }
}

#[test]
fn a_file_that_was_packed_twice_or_in_parts_or_padded_reads_the_same() {
    let plain = nbt(&Grid::row(&["stone", "dirt"]).structure());
    let (start, end) = plain.split_at(20);
    for file in [gzip(&gzip(&plain)), [gzip(start), gzip(end)].concat(), [gzip(&plain), vec![0; 99]].concat()] {
        assert_eq!(names(&Build::from_bytes(file).unwrap()), ["stone", "dirt"]);
    }
}

#[test]
fn no_kind_of_air_counts_and_water_does() {
    let row = Grid::row(&["air", "cave_air", "void_air", "structure_void", "water", "other:thin_air"]);
    assert_eq!(names(&read(&row.structure())), ["water"]);
}

#[test]
fn a_structure_with_variants_is_read_in_the_first() {
    let (oak, birch) = (Grid::row(&["oak_planks", "oak_log"]), Grid::row(&["birch_planks", "birch_log"]));
    assert_eq!(names(&read(&oak.structure_with_variants(&[&birch, &oak]))), ["birch_planks", "birch_log"]);
}

#[test]
fn a_side_longer_than_a_signed_short_is_read() {
    let grid = Grid { size: [40_000, 1, 1], palette: vec!["stone".into()], indices: vec![0; 40_000] };
    assert_eq!(read(&grid.sponge(2)).size, Pos::new(40_000, 1, 1));
}

#[test]
fn renamed_blocks_are_known_whatever_the_data_version_claims() {
    let row = Grid::row(&["minecraft:grass", "minecraft:grass[snowy=false]", "minecraft:chain[axis=x]", "grass_path"]);
    for version in [-1, 1343, 2586, 4790, i32::MAX] {
        let build = read(&with(row.sponge(2), "DataVersion", Value::Int(version)));
        assert_eq!(names(&build), ["short_grass", "grass_block", "iron_chain", "dirt_path"]);
        assert_eq!(build.table.state(build.cells[2].1).property("axis"), Some("x"));
        assert!(build.unknown_blocks.is_empty());
    }
}

#[test]
fn a_modded_block_keeps_its_name_and_gets_the_facts_that_it_suggests() {
    for (name, sound, volume) in [
        ("nature:redwood_planks", "wood", 1.0),
        ("nature:maple_slab[type=double]", "wood", 1.0),
        ("nature:maple_slab[type=top,vertical=false]", "wood", 0.5),
        ("nature:stripped_willow_log", "wood", 1.0),
        ("nature:maple_leaves", "grass", 1.0),
        ("nature:maple_sapling", "grass", 0.0),
        ("rocks:limestone_brick_stairs", "stone", 0.75),
        ("rocks:marble", "stone", 1.0),
        ("industry:steel_block", "iron", 1.0),
        ("industry:framed_glass", "glass", 1.0),
        ("minecraft:block_of_the_future", "stone", 1.0),
    ] {
        let build = read(&Grid::row(&[name]).sponge(2));
        let (block, state) = (build.table.block_of(build.cells[0].1), build.table.state(build.cells[0].1));
        assert_eq!(
            (block.name.as_str(), &*block.sound, state.volume),
            (name.split('[').next().unwrap(), sound, volume)
        );
        assert_eq!(build.unknown_blocks, [block.name.as_str()]);
    }
}

#[test]
fn a_name_cannot_carry_escapes_or_markup_out_of_a_file() {
    let build = read(&Grid::row(&["evil:\u{1b}]0;<script>\n"]).sponge(2));
    assert_eq!(build.unknown_blocks, ["evil:__0__script_"]);
}

fn legacy_row(ids: &[(usize, usize)]) -> Value {
    let indices = ids.iter().map(|(id, data)| id * 16 + data).collect();
    Grid { size: [ids.len() as i32, 1, 1], palette: Vec::new(), indices }.legacy()
}

#[test]
fn numeric_ids_become_the_blocks_of_today() {
    let build = read(&legacy_row(&[(0, 0), (2, 0), (31, 1), (5, 1), (35, 14), (208, 0), (1, 8), (44, 13), (53, 6)]));
    assert_eq!(build.format, Format::Legacy);
    assert_eq!(names(&build)[..6], ["grass_block", "short_grass", "spruce_planks", "red_wool", "dirt_path", "stone"]);
    assert_eq!(
        states(&build)[6..],
        [
            "minecraft:stone_brick_slab[type=top,waterlogged=false]",
            "minecraft:oak_stairs[facing=south,half=top,shape=straight,waterlogged=false]"
        ]
    );
}

#[test]
fn every_numeric_id_of_vanilla_is_known_with_any_data_value() {
    let ids: Vec<_> = (1..=252).chain([255]).flat_map(|id| (0..16).map(move |data| (id, data))).collect();
    let build = read(&legacy_row(&ids));
    assert_eq!(build.unknown_blocks, [""; 0]);
    assert_eq!(build.cells.len(), ids.len() - 16, "all but structure void");
}

#[test]
fn the_high_bits_of_ids_follow_the_program_that_wrote_them() {
    let file = with(legacy_row(&[(1, 0), (1, 0), (0, 0)]), "AddBlocks", bytes([0x20, 0x11]));
    assert_eq!(names(&read(&file)), ["unknown:id_513", "stone", "unknown:id_256"]);
    let from_world_edit = with(file.clone(), "WEOffsetX", Value::Int(0));
    assert_eq!(names(&read(&from_world_edit)), ["stone", "unknown:id_513", "unknown:id_256"]);
    let from_schematica = with(file.clone(), "SchematicaMapping", compound([("nature:fir_log", Value::Short(513))]));
    assert_eq!(names(&read(&from_schematica))[0], "nature:fir_log");
    let from_mcedit = with(file, "BlockIDs", compound([("256", text("rocks:slate"))]));
    assert_eq!(names(&read(&from_mcedit))[2], "rocks:slate");
}
