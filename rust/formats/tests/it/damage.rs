//! A damaged or hostile file gets a message that names the cause, and never a panic.

use corbel_formats::{Build, Fault, World, limits};
use fastnbt::Value;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::write::{
    Grid, chunk, compound, folder, gzip, ints, litematica, nbt, plain_chunk, region, seeded, with, zlib,
};

fn row() -> Grid {
    Grid::row(&["minecraft:air", "minecraft:stone", "minecraft:oak_slab[type=top]", "other:marble"])
}

fn one_of_each_format() -> [Vec<u8>; 5] {
    let litematica = litematica(vec![row().litematica_region([0; 3], [true; 3])]);
    [row().sponge(2), row().sponge(3), row().structure(), row().legacy(), litematica].map(|root| nbt(&root))
}

#[track_caller]
fn assert_refused(file: Vec<u8>, cause: &str) {
    let message = Build::from_bytes(file).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_file_cut_off_anywhere_is_called_truncated() {
    for plain in one_of_each_format() {
        for file in [gzip(&plain), zlib(&plain), plain] {
            for length in 2..file.len() {
                let fault = Build::from_bytes(file[..length].to_vec()).unwrap_err();
                assert!(matches!(fault, Fault::Truncated), "at {length} of {}: {fault}", file.len());
            }
        }
    }
}

#[test]
fn a_bad_checksum_is_named_although_the_blocks_could_be_read() {
    let plain = nbt(&row().structure());
    for (mut file, from_end) in [(gzip(&plain), 8), (zlib(&plain), 4)] {
        let at = file.len() - from_end;
        file[at] ^= 1;
        assert_refused(file, "checksum");
    }
}

#[test]
fn what_is_no_schematic_is_refused_with_its_path_and_the_reason() {
    let files: [(&str, &[u8]); 8] = [
        ("is empty", &[]),
        ("the file is empty", &gzip(&[])),
        ("not NBT", b"\n<!DOCTYPE html>"),
        ("zip archive", b"PK\x03\x04...."),
        ("Bedrock", b"\x0a\0\0\x03\x0e\0format_version\x01\0\0\0"),
        ("level.dat", &gzip(&nbt(&compound([("Data", compound([]))])))),
        ("NBT, but not", &nbt(&compound([("Health", Value::Int(20))]))),
        ("region file", &region(&[plain_chunk([0, 0], "stone")])),
    ];
    let folder = folder(&files);
    for cause in files.map(|(cause, _)| cause) {
        let path = folder.path().join(cause);
        let error = Build::read(&path).unwrap_err();
        assert!(error.fault.to_string().contains(cause), "{error}");
        assert!(error.to_string().starts_with(path.to_str().unwrap()));
    }
    assert!(Build::read(folder.path()).unwrap_err().to_string().contains("a folder"));
}

#[test]
fn a_bomb_stops_at_the_limit() {
    // Ten gigabytes, unpacked.
    assert_refused(gzip(&vec![0; 16 << 20]).repeat(640), "limit of 128 MiB");
}

#[test]
fn an_absurd_size_is_refused_before_anything_is_made_for_it() {
    let sized = |size| Grid { size, ..row() };
    for (size, cause) in [([30_000; 3], "30000 x 30000 x 30000, is over the limit"), ([600; 3], "too few blocks")] {
        let region = sized(size).litematica_region([0; 3], [false; 3]);
        for root in [sized(size).sponge(2), sized(size).sponge(3), sized(size).legacy(), litematica(vec![region])] {
            assert_refused(nbt(&root), cause);
        }
    }
    assert_refused(nbt(&with(row().structure(), "size", ints([i32::MAX; 3]))), "over the limit");
    assert_refused(nbt(&with(row().structure(), "size", ints([4, -1, 1]))), "negative");
    assert_refused(nbt(&with(row().structure(), "size", ints([2, 1, 1]))), "2,0,0 is outside");
    let far_apart = [i32::MIN, i32::MAX].map(|x| row().litematica_region([x, 0, 0], [false; 3]));
    assert_refused(nbt(&litematica(far_apart.into())), "over the limit");
    for (tag, length) in [(&[7][..], i32::MAX), (&[12], -1), (&[9, 10], i32::MAX)] {
        let file = [&[10, 0, 0, tag[0], 0, 1, b'a'], &tag[1..], &length.to_be_bytes(), &[0]].concat();
        assert_refused(file, &format!("declares a size of {length}"));
    }
}

#[test]
fn more_blocks_or_palette_entries_than_the_limits_are_refused() {
    let size = [256, (limits::BLOCK_COUNT / 65_536 + 1) as i32, 256];
    let stone = crate::write::bytes(std::iter::repeat_n(1, size.iter().product::<i32>() as usize));
    let empty = Grid { size, palette: Vec::new(), indices: Vec::new() };
    assert_refused(nbt(&with(empty.legacy(), "Blocks", stone)), "limit of 8388608 blocks");
    let grid = Grid { palette: vec!["stone".into(); limits::PALETTE_LENGTH + 1], ..row() };
    assert_refused(nbt(&grid.structure()), "too large: a list has more than the limit of 65536");
    assert_refused(nbt(&Grid::row(&[&"a".repeat(2000)]).sponge(2)), "limit of 1024 bytes");
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let plain = nbt(&row().structure());
    let nested =
        |depth: usize| [&plain[..3], &[10, 0, 1, b'a'].repeat(depth - 1), &vec![0; depth - 1], &plain[3..]].concat();
    assert_eq!(Build::from_bytes(nested(limits::NESTING_DEPTH)).unwrap().cells.len(), 3);
    assert_refused(nested(limits::NESTING_DEPTH + 1), "nested too deeply");
    assert_refused([&[10, 0, 0, 9, 0, 0][..], &[9, 0, 0, 0, 1].repeat(100_000)].concat(), "nested too deeply");
}

#[test]
fn a_list_without_a_type_is_refused() {
    assert_refused(vec![10, 0, 0, 9, 0, 0, 0, 0, 0, 0, 1, 0, 0], "no type");
}

#[test]
fn a_block_outside_its_palette_is_named() {
    let grid = Grid { palette: vec!["air".into(), "stone".into()], ..row() };
    for root in [grid.sponge(2), grid.structure(), litematica(vec![grid.litematica_region([0; 3], [false; 3])])] {
        assert_refused(nbt(&root), "of the palette, which has none");
    }
}

#[test]
fn the_manual_states_the_limits_that_hold() {
    let manual = include_str!("../../../../docs/formats.md").split("## Limits").nth(1).unwrap().replace(',', "");
    let stated: Vec<usize> = manual.split_whitespace().filter_map(|word| word.parse().ok()).take(10).collect();
    let held = [
        limits::BUILD_BYTES >> 20,
        limits::CHUNK_BYTES >> 20,
        limits::NESTING_DEPTH,
        limits::SIDE_LENGTH as usize,
        limits::CELL_COUNT as usize,
        limits::BLOCK_COUNT,
        limits::PALETTE_LENGTH,
        limits::REGION_COUNT,
        limits::STATE_NAME_BYTES,
        limits::UNKNOWN_BLOCK_COUNT,
    ];
    assert_eq!(stated, held);
}

fn changed(mut bytes: Vec<u8>, changes: &[(Index, u8)]) -> Vec<u8> {
    for (at, byte) in changes {
        *at.get_mut(&mut bytes) = *byte;
    }
    bytes
}

fn changes() -> impl Strategy<Value = Vec<(Index, u8)>> {
    prop::collection::vec((any::<Index>(), prop_oneof![0..13u8, any::<u8>()]), 1..4)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_changed_schematic_is_refused_in_one_line_or_read_within_its_size(changes in changes()) {
        for file in one_of_each_format() {
            match Build::from_bytes(changed(file, &changes)) {
                Err(fault) => prop_assert!(!fault.to_string().contains(char::is_control)),
                Ok(build) => for (pos, state) in build.cells {
                    prop_assert!(pos.x < build.size.x && pos.y < build.size.y && pos.z < build.size.z);
                    prop_assert!(!build.table.state(state).air);
                },
            }
        }
    }

    #[test]
    fn a_changed_chunk_is_accounted_for_and_spares_its_neighbour(changes in changes()) {
        let plain = nbt(&chunk([1, 0], "full", vec![Grid::row(&["oak_slab[type=top]"]).section(0)]));
        let save = folder(&[("r.0.0.mca", &region(&[plain_chunk([0, 0], "stone"), ([1, 0], 3, changed(plain, &changes))]))]);
        let scan = World::open(save.path()).unwrap().scan(|chunk| chunk.block_count);
        prop_assert_eq!(scan.finished[0].1, 4096);
        prop_assert_eq!(scan.finished.len() + scan.unfinished_count + scan.bad.len(), 2);
    }
}
