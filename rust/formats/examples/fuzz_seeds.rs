//! Writes a small valid input of each kind for the fuzz targets to start from. `scripts/fuzz` runs it.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/it/write.rs"]
mod write;

use std::path::PathBuf;
use std::{env, fs, io};

use fastnbt::Value;
use write::{Grid, bytes, chunk, compound, gzip, litematica, lz4, nbt, plain_chunk, region, text, with, zlib};

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("give the corpus folder"))?);
    let row = Grid::row(&["air", "minecraft:grass[snowy=true]", "minecraft:oak_slab[type=top]", "other:maple_stairs"]);
    let legacy = with(Grid { indices: vec![0, 16, 854, 4095], ..row.clone() }.legacy(), "AddBlocks", bytes([0, 1]));
    let schematics = [
        row.sponge(2),
        row.sponge(3),
        row.structure(),
        row.structure_with_variants(&[&row]),
        with(legacy.clone(), "SchematicaMapping", compound([("other:fir_log", Value::Short(511))])),
        with(with(legacy, "WEOffsetX", Value::Int(0)), "BlockIDs", compound([("309", text("other:slate"))])),
        litematica(vec![row.litematica_region([0; 3], [true; 3]), row.litematica_region([1; 3], [false; 3])]),
    ];
    let mut schematics: Vec<_> = schematics.iter().map(nbt).collect();
    schematics.extend([gzip(&schematics[0]), zlib(&schematics[0])]);

    let mixed = Grid { size: [16; 3], indices: (0..4096).map(|i| i % 4).collect(), ..row };
    let sections = vec![mixed.section(-1), Grid::row(&["stone"]).section(2)];
    let plain = nbt(&with(chunk([0, 0], "minecraft:full", sections), "yPos", Value::Int(-4)));
    let packed = [(1, gzip(&plain)), (2, zlib(&plain)), (4, lz4(&plain)), (3, plain)];
    let chunks = packed.iter().map(|(kind, packed)| [&[*kind], &packed[..]].concat()).collect();
    let regions = packed.map(|(kind, packed)| region(&[([0, 0], kind, packed), plain_chunk([1, 0], "dirt")])).into();

    for (target, seeds) in [("schematic", schematics), ("chunk", chunks), ("region", regions)] {
        fs::create_dir_all(corpus.join(target))?;
        for (i, seed) in seeds.iter().enumerate() {
            fs::write(corpus.join(target).join(format!("seed-{i}")), seed)?;
        }
    }
    Ok(())
}
