//! Small builds, written as vanilla structure files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use corbel_engine::grid::{Bounds, Pos};
use tempfile::TempDir;

/// A file of `examples/`.
pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

/// A folder for one test's files.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    /// Boxes of blocks, later ones over earlier ones.
    pub fn build(&self, boxes: &[([i32; 3], [i32; 3], &str)]) -> PathBuf {
        let mut cells = BTreeMap::new();
        for (state, &(from, to, _)) in boxes.iter().enumerate() {
            cells.extend(Bounds::between(from.into(), to.into()).cells().map(|pos| (pos, state as i32)));
        }
        let size = Bounds::enclosing(cells.keys().copied()).unwrap().max.offset(1, 1, 1);
        let triple = |name, pos: Pos| list(name, INT, <[i32; 3]>::from(pos).map(|n| n.to_be_bytes().to_vec()));
        let palette = boxes.iter().map(|(_, _, name)| compound([field("Name", STRING, text(name))]));
        let blocks =
            cells.iter().map(|(&pos, state)| compound([triple("pos", pos), field("state", INT, state.to_be_bytes())]));
        let root =
            compound([triple("size", size), list("palette", COMPOUND, palette), list("blocks", COMPOUND, blocks)]);
        self.file("build.nbt", field("", COMPOUND, root))
    }

    /// A solid cube of stone, as an MCEdit schematic.
    pub fn cube(&self, side: u16) -> PathBuf {
        let count = u32::from(side).pow(3);
        let [x, y, z] = ["Width", "Height", "Length"].map(|name| field(name, SHORT, side.to_be_bytes()));
        let blocks = field("Blocks", BYTES, [count.to_be_bytes().to_vec(), vec![1; count as usize]].concat());
        self.file("cube.schematic", field("Schematic", COMPOUND, compound([x, y, z, blocks])))
    }

    /// A stout pier, with an arm at 3,4,1 that reaches east.
    pub fn overhang(&self, block: &str, length: i32) -> PathBuf {
        self.build(&[([0, 0, 0], [2, 4, 2], "stone"), ([3, 4, 1], [2 + length, 4, 1], block)])
    }
}

const SHORT: u8 = 2;
const INT: u8 = 3;
const BYTES: u8 = 7;
const STRING: u8 = 8;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;

fn text(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat()
}

fn field(name: &str, kind: u8, payload: impl AsRef<[u8]>) -> Vec<u8> {
    [&[kind], &text(name)[..], payload.as_ref()].concat()
}

fn list(name: &str, kind: u8, items: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let items: Vec<Vec<u8>> = items.into_iter().collect();
    field(name, LIST, [&[kind], &(items.len() as u32).to_be_bytes()[..], &items.concat()].concat())
}

fn compound<const N: usize>(fields: [Vec<u8>; N]) -> Vec<u8> {
    [fields.concat(), vec![0]].concat()
}
