//! What was saved in a world is what is read, and a bad chunk costs only itself.

use std::path::Path;

use corbel_engine::grid::{ChunkPos, Pos};
use corbel_formats::{Chunk, Kind, RegionPos, Stored, World, recognise};
use fastnbt::Value;
use proptest::prelude::*;

use crate::write::{Grid, chunk, compound, folder, gzip, lz4, nbt, plain_chunk, region, seeded, text, with, zlib};

fn finished(world: &World, x: i32, z: i32) -> Chunk {
    match world.chunk(ChunkPos { x, z }).unwrap() {
        Stored::Finished(chunk) => chunk,
        other => panic!("chunk {x},{z} is {other:?}"),
    }
}

/// The first block of each finished chunk.
fn first_blocks(world: &World) -> Vec<String> {
    let scan = world.scan(|chunk| world.table().block_of(chunk.sections[0].get(0)).name.replace("minecraft:", ""));
    scan.finished.into_iter().map(|(_, name)| name).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_chunk_reads_back_in_every_compression_inside_its_region_or_beside_it(
        grid in Grid::any(Just([16; 3])), x in -70..70, z in -70..70, y in -3..20i8, kind in 1..=4u8, is_external: bool,
    ) {
        let only_light = compound([("Y", Value::Byte(-5))]);
        let root = with(chunk([x, z], "minecraft:full", vec![grid.section(y), only_light]), "yPos", Value::Int(-4));
        let packed = [gzip, zlib, <[u8]>::to_vec, lz4][usize::from(kind) - 1](&nbt(&root));
        let stored = if is_external { ([x, z], kind + 128, Vec::new()) } else { ([x, z], kind, packed.clone()) };
        let (mca, mcc) = (format!("region/r.{}.{}.mca", x >> 5, z >> 5), format!("region/c.{x}.{z}.mcc"));
        let save = folder(&[(&mca, &region(&[stored])), (&mcc, &packed)]);

        let world = World::open(save.path()).unwrap();
        let chunk = finished(&world, x, z);
        let corner = Pos::new(16 * x, 16 * i32::from(y), 16 * z);
        for (pos, index) in grid.cells() {
            prop_assert_eq!(&world.table().describe(chunk.state_at(corner + pos.into()).unwrap()), &grid.palette[index]);
        }
        prop_assert_eq!(chunk.block_count as usize, grid.indices.iter().filter(|&&index| index != 0).count());
        prop_assert_eq!(chunk.min_section_y, -4);
        prop_assert_eq!(chunk.state_at(corner.below()), Some(corbel_engine::blocks::StateId::AIR));
        prop_assert_eq!(chunk.state_at(corner.offset(16, 0, 0)), None);
    }
}

#[test]
fn what_lz4_java_itself_wrote_is_read() {
    // A chunk of stone, through `new LZ4BlockOutputStream(out)` of lz4-java 1.8.0, as the game does it.
    let packed = include_bytes!("stone-chunk.lz4").to_vec();
    let save = folder(&[("r.0.0.mca", &region(&[([0, 0], 4, packed)]))]);
    assert_eq!(first_blocks(&World::open(save.path()).unwrap()), ["stone"]);
}

#[test]
fn both_layouts_open_from_the_save_a_dimension_a_region_folder_or_a_file() {
    let blocks = ["stone", "netherrack", "end_stone"];
    let files = blocks.map(|block| region(&[plain_chunk([0, 0], block)]));
    let dimensions = ["minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"];
    let new = dimensions.map(|name| format!("dimensions/{}/", name.replace(':', "/")));
    for folders in [["", "DIM-1/", "DIM1/"].map(str::to_owned), new] {
        let names = folders.each_ref().map(|folder| format!("{folder}region/r.0.0.mca"));
        let save = folder(&[0, 1, 2].map(|i| (names[i].as_str(), files[i].as_slice())));
        assert_eq!(first_blocks(&World::open(save.path()).unwrap()), ["stone"]);
        for (i, short) in ["Overworld", "nether", "the_end"].into_iter().enumerate() {
            assert_eq!(first_blocks(&World::open_dimension(save.path(), Some(short)).unwrap()), [blocks[i]]);
            for path in save.path().join(&names[i]).ancestors().take(3) {
                assert_eq!(recognise(path).unwrap(), Kind::World);
                let world = World::open(path).unwrap();
                assert_eq!((world.dimension(), &*first_blocks(&world)[0]), (dimensions[i], blocks[i]));
            }
        }
        let message = World::open_dimension(save.path(), Some("moon")).err().unwrap().to_string();
        assert!(message.contains("no dimension \"moon\"") && message.contains("minecraft:the_nether"), "{message}");
    }
}

#[test]
fn a_save_with_only_a_modded_dimension_opens_in_it() {
    let save = folder(&[("dimensions/space/moons/io/region/r.0.0.mca", &region(&[plain_chunk([0, 0], "sulfur")]))]);
    assert_eq!(World::open(save.path()).unwrap().dimension(), "space:moons/io");
}

#[test]
fn a_region_that_lost_its_name_is_placed_by_its_chunks() {
    let save = folder(&[("download (1).bin", &region(&[plain_chunk([-33, 70], "stone")]))]);
    for path in [save.path(), &save.path().join("download (1).bin")] {
        let world = World::open(path).unwrap();
        assert_eq!(world.regions(), [RegionPos { x: -2, z: 2 }]);
        assert_eq!(finished(&world, -33, 70).block_count, 4096);
    }
}

#[test]
fn an_unfinished_chunk_is_neither_ground_nor_absent() {
    let unfinished = chunk([1, 0], "minecraft:carvers", vec![Grid::row(&["stone"]).section(0)]);
    let file = region(&[plain_chunk([0, 0], "stone"), ([1, 0], 3, nbt(&unfinished))]);
    let save = folder(&[("region/r.0.0.mca", &file), ("region/r.1.0.mca", &[])]);
    let world = World::open(save.path()).unwrap();
    assert!(matches!(world.chunk(ChunkPos { x: 1, z: 0 }), Ok(Stored::Unfinished)));
    for x in [2, 32, 64] {
        assert!(matches!(world.chunk(ChunkPos { x, z: 0 }), Ok(Stored::Absent)));
    }
    let scan = world.scan(|_| ());
    assert_eq!((scan.finished.len(), scan.unfinished_count, scan.bad.len()), (1, 1, 0));
}

#[test]
fn a_palette_may_name_a_block_by_a_bare_string() {
    let states = compound([("palette", Value::List(vec![text("minecraft:dirt")]))]);
    let root = chunk([0, 0], "full", vec![compound([("Y", Value::Byte(0)), ("block_states", states)])]);
    let save = folder(&[("r.0.0.mca", &region(&[([0, 0], 3, nbt(&root))]))]);
    assert_eq!(first_blocks(&World::open(save.path()).unwrap()), ["dirt"]);
}

#[test]
fn modded_blocks_read_as_look_alikes_until_they_are_learnt() {
    let chunks = [(0, "nature:fir_log"), (1, "minecraft:chain"), (2, "rocks:marble")];
    let save = folder(&[("r.0.0.mca", &region(&chunks.map(|(x, block)| plain_chunk([x, 0], block))))]);
    let mut world = World::open(save.path()).unwrap();
    assert_eq!(first_blocks(&world), ["oak_log", "iron_chain", "stone"]);
    assert_eq!(world.unknown_blocks(), ["nature:fir_log", "rocks:marble"]);
    world.learn_unknown_blocks();
    assert_eq!(first_blocks(&world), ["nature:fir_log", "iron_chain", "rocks:marble"]);
}

fn only_fault(file: &[u8], expected_good: &[&str]) -> String {
    let save = folder(&[("r.0.0.mca", file)]);
    let world = World::open(save.path()).unwrap();
    assert_eq!(first_blocks(&world), expected_good);
    let [fault] = &world.scan(|_| ()).bad[..] else { panic!("not exactly one fault") };
    fault.to_string()
}

#[test]
fn a_bad_chunk_is_named_with_its_fault_and_the_others_are_read() {
    let good = nbt(&chunk([1, 0], "full", vec![Grid::row(&["stone"]).section(0)]));
    let flipped = |mut bytes: Vec<u8>, at: fn(usize) -> usize| {
        let at = at(bytes.len());
        bytes[at] ^= 1;
        bytes
    };
    let past_palette = Grid { size: [16; 3], indices: vec![9; 4096], ..Grid::row(&["stone", "dirt"]) };
    let with_section = |grid: Grid| nbt(&chunk([1, 0], "full", vec![grid.section(3)]));
    for (kind, packed, cause) in [
        (1, flipped(gzip(&good), |length| length - 6), "checksum"),
        (2, flipped(zlib(&good), |length| length - 1), "checksum"),
        (4, flipped(lz4(&good), |_| 17), "checksum"),
        (2, zlib(&good)[..20].to_vec(), "truncated"),
        (4, lz4(&good)[..30].to_vec(), "truncated"),
        (3, good[..30].to_vec(), "truncated"),
        (2, b"not zlib at all".to_vec(), "cannot be unpacked"),
        (9, good.clone(), "9 is not a kind of compression"),
        (127, good.clone(), "custom compression"),
        (130, Vec::new(), "c.1.0.mcc"),
        (1, gzip(&vec![0; 1 << 20]).repeat(33), "limit of 32 MiB"),
        (4, [&b"LZ4Block\x20\0\0\0\0"[..], &[0x7f; 8]].concat(), "32 MiB"),
        (3, with_section(past_palette), "section 3, a block is not in the section's palette"),
        (3, with_section(Grid::row(&["stone", "dirt"])), "section 3, the blocks take 1 words"),
        (3, nbt(&chunk([5, 5], "full", Vec::new())), "holds chunk 5,5"),
        (3, nbt(&compound([("Level", compound([]))])), "before 1.18"),
        (3, nbt(&compound([("Entities", Value::List(Vec::new()))])), "no terrain"),
    ] {
        let file = region(&[plain_chunk([0, 0], "dirt"), ([1, 0], kind, packed), plain_chunk([2, 0], "sand")]);
        let message = only_fault(&file, &["dirt", "sand"]);
        assert!(message.contains("r.0.0.mca: chunk 1,0: ") && message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_region_that_was_cut_short_or_misdirects_keeps_its_good_chunks() {
    let file = region(&[plain_chunk([0, 0], "dirt"), plain_chunk([1, 0], "sand")]);
    assert!(only_fault(&file[..3 * 4096 + 20], &["dirt"]).contains("chunk 1,0: truncated"));
    assert!(only_fault(&file[..100], &[]).contains("r.0.0.mca: truncated"));
    let with_bytes = |at: usize, bytes: [u8; 4]| [&file[..at], &bytes, &file[at + 4..]].concat();
    assert!(only_fault(&with_bytes(4, [0, 0, 1, 1]), &["dirt"]).contains("inside the header"));
    assert!(only_fault(&with_bytes(3 * 4096, [0x7f; 4]), &["dirt"]).contains("declares a size of 2139062143 bytes"));
}

#[test]
fn what_is_no_world_is_refused_with_the_reason() {
    let schematic = gzip(&nbt(&Grid::row(&["stone"]).structure()));
    let save = folder(&[("a/empty.mca", &[]), ("a/r.0.0.mca", &b"text\r\n".repeat(2000)), ("b/house.mca", &schematic)]);
    for (name, cause) in [
        ("a/empty.mca", "empty"),
        ("a/r.0.0.mca", "not a region"),
        ("b/house.mca", "not a region"),
        ("b", "no region files"),
        ("missing", "cannot be read"),
    ] {
        let error = World::open(&save.path().join(name)).err().unwrap();
        assert!(error.path.ends_with(Path::new(name)) && error.fault.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_region_cut_off_before_its_first_entry_is_called_truncated() {
    let save = folder(&[("r.0.0.mca", &[0; 100])]);
    let error = World::open(&save.path().join("r.0.0.mca")).err().unwrap();
    assert!(error.to_string().contains("truncated"), "{error}");
}
