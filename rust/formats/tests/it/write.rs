//! Writers of every format, made from the formats' descriptions and sharing no code with the readers.

use std::io::Write;

use fastnbt::{ByteArray, LongArray, Value};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn compound<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Compound(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

/// The compound with one more field, or another value for one.
pub fn with(mut value: Value, name: &str, field: Value) -> Value {
    let Value::Compound(fields) = &mut value else { panic!("not a compound") };
    fields.insert(name.to_owned(), field);
    value
}

pub fn text(text: &str) -> Value {
    Value::String(text.to_owned())
}

pub fn bytes(bytes: impl IntoIterator<Item = u8>) -> Value {
    Value::ByteArray(ByteArray::new(bytes.into_iter().map(u8::cast_signed).collect()))
}

pub fn ints(numbers: [i32; 3]) -> Value {
    Value::List(numbers.map(Value::Int).into())
}

/// Compounds are written in order of name, so that a seeded change to the bytes is the same in every run.
pub fn nbt(root: &Value) -> Vec<u8> {
    struct Sorted<'a>(&'a Value);
    impl serde::Serialize for Sorted<'_> {
        fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            match self.0 {
                Value::Compound(fields) => {
                    let sorted: std::collections::BTreeMap<_, _> = fields.iter().collect();
                    out.collect_map(sorted.into_iter().map(|(name, value)| (name, Sorted(value))))
                }
                Value::List(items) => out.collect_seq(items.iter().map(Sorted)),
                other => other.serialize(out),
            }
        }
    }
    fastnbt::to_bytes(&Sorted(root)).unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// In small blocks, of which some are stored and some compressed.
pub fn lz4(bytes: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    for block in bytes.chunks(1024).chain([&[][..]]) {
        let packed = lz4_flex::block::compress(block);
        let (method, packed) = if packed.len() < block.len() { (0x20, &packed[..]) } else { (0x10, block) };
        let checksum = if block.is_empty() { 0 } else { twox_hash::XxHash32::oneshot(0x9747_b28c, block) & 0xfff_ffff };
        out.extend(b"LZ4Block");
        out.push(method);
        out.extend([packed.len() as u32, block.len() as u32, checksum].map(u32::to_le_bytes).as_flattened());
        out.extend(packed);
    }
    out
}

/// A box of palette indices, x fastest, then z, then y.
#[derive(Clone, Debug)]
pub struct Grid {
    pub size: [i32; 3],
    pub palette: Vec<String>,
    pub indices: Vec<usize>,
}

impl Grid {
    /// A row along x with one of each.
    pub fn row(names: &[&str]) -> Grid {
        let palette = names.iter().map(|&name| name.to_owned()).collect();
        Grid { size: [names.len() as i32, 1, 1], palette, indices: (0..names.len()).collect() }
    }

    /// Air and other real states, in a palette of any width from 0 to 9 bits.
    pub fn any(size: impl Strategy<Value = [i32; 3]>) -> impl Strategy<Value = Grid> {
        (size, 0..10u32).prop_perturb(|(size, bits), mut rng| {
            let table = corbel_formats::vanilla::table();
            let length = rng.random_range((1usize << bits) / 2 + 1..=1 << bits);
            let (first, step) = (rng.random_range(1..100), rng.random_range(1..20));
            let ids = [0].into_iter().chain((first..).step_by(step)).take(length);
            let palette = ids.map(|id| table.describe(corbel_engine::blocks::StateId(id))).collect();
            let indices = (0..size.iter().product()).map(|_| rng.random_range(0..length)).collect();
            Grid { size, palette, indices }
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = ([i32; 3], usize)> {
        let [width, _, length] = self.size;
        (0..).zip(&self.indices).map(move |(i, &index)| ([i % width, i / width / length, i / width % length], index))
    }

    fn palette_list(&self) -> Value {
        let entry = |state: &String| match state.trim_end_matches(']').split_once('[') {
            None => compound([("Name", text(state))]),
            Some((name, properties)) => {
                let pairs = properties.split(',').map(|pair| pair.split_once('=').unwrap());
                let properties = Value::Compound(pairs.map(|(name, value)| (name.to_owned(), text(value))).collect());
                compound([("Name", text(name)), ("Properties", properties)])
            }
        };
        Value::List(self.palette.iter().map(entry).collect())
    }

    /// A bit at a time. `first_bit` says where an index of that width goes.
    fn packed(&self, least_bits: usize, first_bit: impl Fn(usize, usize) -> usize) -> Value {
        let bits = (least_bits..).find(|bits| 1 << bits >= self.palette.len()).unwrap();
        let mut words = vec![0i64; (first_bit(self.indices.len() - 1, bits) + bits).div_ceil(64)];
        for (cell, index) in self.indices.iter().enumerate() {
            for bit in 0..bits {
                let at = first_bit(cell, bits) + bit;
                words[at / 64] |= (*index as i64 >> bit & 1) << (at % 64);
            }
        }
        Value::LongArray(LongArray::new(words))
    }

    fn sides(&self) -> Value {
        let [width, height, length] = self.size.map(|side| Value::Short(side as i16));
        compound([("Width", width), ("Height", height), ("Length", length)])
    }

    pub fn sponge(&self, version: i32) -> Value {
        // Spread out, to need varints of several bytes.
        let number = |index: usize| index * 41;
        let palette = self.palette.iter().enumerate().map(|(i, name)| (name.clone(), Value::Int(number(i) as i32)));
        let palette = Value::Compound(palette.collect());
        let mut data = Vec::new();
        for mut rest in self.indices.iter().map(|&index| number(index)) {
            while rest >= 128 {
                data.push((rest % 128 + 128) as u8);
                rest /= 128;
            }
            data.push(rest as u8);
        }
        let head = with(self.sides(), "Version", Value::Int(version));
        match version {
            3 => {
                compound([("Schematic", with(head, "Blocks", compound([("Palette", palette), ("Data", bytes(data))])))])
            }
            _ => with(with(head, "Palette", palette), "BlockData", bytes(data)),
        }
    }

    pub fn structure(&self) -> Value {
        let block = |(pos, index)| compound([("pos", ints(pos)), ("state", Value::Int(index as i32))]);
        let blocks = Value::List(self.cells().map(block).collect());
        compound([("size", ints(self.size)), ("palette", self.palette_list()), ("blocks", blocks)])
    }

    /// A structure with these palettes in place of its own.
    pub fn structure_with_variants(&self, variants: &[&Grid]) -> Value {
        let Value::Compound(mut fields) = self.structure() else { unreachable!() };
        fields.remove("palette");
        with(
            Value::Compound(fields),
            "palettes",
            Value::List(variants.iter().map(|grid| grid.palette_list()).collect()),
        )
    }

    /// The indices are taken as id × 16 + data value.
    pub fn legacy(&self) -> Value {
        let ids = with(self.sides(), "Blocks", bytes(self.indices.iter().map(|index| (index / 16) as u8)));
        with(with(ids, "Data", bytes(self.indices.iter().map(|index| (index % 16) as u8))), "Materials", text("Alpha"))
    }

    /// With its lowest corner at `corner`, and a negative size along the axes that are flipped.
    pub fn litematica_region(&self, corner: [i32; 3], is_flipped: [bool; 3]) -> Value {
        let vector = |[x, y, z]: [i32; 3]| compound([("x", Value::Int(x)), ("y", Value::Int(y)), ("z", Value::Int(z))]);
        compound([
            ("Position", vector([0, 1, 2].map(|a| corner[a] + if is_flipped[a] { self.size[a] - 1 } else { 0 }))),
            ("Size", vector([0, 1, 2].map(|a| if is_flipped[a] { -self.size[a] } else { self.size[a] }))),
            ("BlockStatePalette", self.palette_list()),
            ("BlockStates", self.packed(2, |cell, bits| cell * bits)),
        ])
    }

    /// Of a grid that is 16 a side, unless its palette has one entry.
    pub fn section(&self, y: i8) -> Value {
        let mut states = compound([("palette", self.palette_list())]);
        if self.palette.len() > 1 {
            states =
                with(states, "data", self.packed(4, |cell, bits| cell / (64 / bits) * 64 + cell % (64 / bits) * bits));
        }
        compound([("Y", Value::Byte(y)), ("block_states", states)])
    }
}

pub fn litematica(regions: Vec<Value>) -> Value {
    let regions = regions.into_iter().enumerate().map(|(i, region)| (format!("region {i}"), region));
    compound([("Version", Value::Int(7)), ("Regions", Value::Compound(regions.collect()))])
}

pub fn chunk([x, z]: [i32; 2], status: &str, sections: Vec<Value>) -> Value {
    compound([
        ("xPos", Value::Int(x)),
        ("zPos", Value::Int(z)),
        ("Status", text(status)),
        ("sections", Value::List(sections)),
    ])
}

/// A finished chunk with one section, all of one block, packed with zlib.
pub fn plain_chunk(pos: [i32; 2], block: &str) -> ([i32; 2], u8, Vec<u8>) {
    (pos, 2, zlib(&nbt(&chunk(pos, "minecraft:full", vec![Grid::row(&[block]).section(0)]))))
}

/// From each chunk's position, kind of compression and packed bytes.
pub fn region(chunks: &[([i32; 2], u8, Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for ([x, z], kind, packed) in chunks {
        let sector = file.len() / 4096;
        file.extend((packed.len() as u32 + 1).to_be_bytes());
        file.push(*kind);
        file.extend(packed);
        file.resize(file.len().next_multiple_of(4096), 0);
        let entry = (sector * 256 + (file.len() / 4096 - sector)) as u32;
        let at = 4 * (x.rem_euclid(32) + 32 * z.rem_euclid(32)) as usize;
        file[at..at + 4].copy_from_slice(&entry.to_be_bytes());
    }
    file
}

/// A temporary folder with these files in it.
pub fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}
