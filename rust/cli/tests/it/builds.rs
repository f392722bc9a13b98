//! Small builds, written as vanilla structure files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use corbel_engine::grid::Bounds;
use fastnbt::{ByteArray, nbt};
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
        let palette: Vec<_> = boxes.iter().map(|&(_, _, name)| nbt!({ "Name": name })).collect();
        let blocks: Vec<_> =
            cells.iter().map(|(pos, state)| nbt!({ "pos": [pos.x, pos.y, pos.z], "state": state })).collect();
        let root = nbt!({ "size": [size.x, size.y, size.z], "palette": palette, "blocks": blocks });
        self.file("build.nbt", fastnbt::to_bytes(&root).unwrap())
    }

    /// A solid cube of stone, as an MCEdit schematic.
    pub fn cube(&self, side: i16) -> PathBuf {
        let blocks = ByteArray::new(vec![1; (side as usize).pow(3)]);
        let root = nbt!({ "Width": side, "Height": side, "Length": side, "Blocks": blocks });
        self.file("cube.schematic", fastnbt::to_bytes(&root).unwrap())
    }

    /// A stout pier, with an arm at 3,4,1 that reaches east.
    pub fn overhang(&self, block: &str, length: i32) -> PathBuf {
        self.build(&[([0, 0, 0], [2, 4, 2], "stone"), ([3, 4, 1], [2 + length, 4, 1], block)])
    }
}
