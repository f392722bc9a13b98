//! The cells of a scene, in bricks of 8³.

use crate::grid::{Bounds, Face, Faces, Pos};
use crate::hash::HashMap;
use crate::load::MaterialId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Air,
    Ground,
    Block(MaterialId),
}

impl Cell {
    pub const MAX_MATERIAL_COUNT: usize = u16::MAX as usize - 1;

    fn encode(self) -> u16 {
        match self {
            Cell::Air => 0,
            Cell::Ground => 1,
            Cell::Block(material) => material.0 + 2,
        }
    }

    fn decode(code: u16) -> Self {
        match code {
            0 => Cell::Air,
            1 => Cell::Ground,
            _ => Cell::Block(MaterialId(code - 2)),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    bricks: HashMap<Pos, Box<[u16; 512]>>,
}

impl Layout {
    pub fn brick_count(&self) -> usize {
        self.bricks.len()
    }

    pub fn bricks_of(bounds: Bounds) -> Bounds {
        Bounds { min: brick_of(bounds.min), max: brick_of(bounds.max) }
    }

    pub fn fill(&mut self, bounds: Bounds, cell: Cell) {
        for brick in Self::bricks_of(bounds).cells() {
            if cell == Cell::Air && !self.bricks.contains_key(&brick) {
                continue;
            }
            let codes = self.bricks.entry(brick).or_insert_with(|| Box::new([0; 512]));
            let Bounds { min, max } = cells_of(brick).overlap(bounds).expect("the box reaches this brick");
            for row in (Bounds { min, max: Pos { z: min.z, ..max } }).cells() {
                codes[index(row)..=index(Pos { z: max.z, ..row })].fill(cell.encode());
            }
        }
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        self.bricks.get(&brick_of(pos)).map_or(Cell::Air, |codes| Cell::decode(codes[index(pos)]))
    }

    pub fn ground_faces(&self, pos: Pos) -> Faces {
        Face::ALL.into_iter().filter(|&face| self.cell(pos.step(face)) == Cell::Ground).collect()
    }

    pub fn block_count(&self) -> usize {
        self.bricks.values().map(|codes| codes.iter().filter(|&&code| code > 1).count()).sum()
    }

    /// Brick by brick, so that neighbours are near each other in the list.
    pub fn blocks(&self) -> impl Iterator<Item = (Pos, MaterialId)> {
        let mut bricks: Vec<_> = self.bricks.iter().collect();
        bricks.sort_unstable_by_key(|&(&brick, _)| brick);
        bricks.into_iter().flat_map(|(&brick, codes)| {
            cells_of(brick).cells().zip(**codes).filter_map(|(pos, code)| match Cell::decode(code) {
                Cell::Block(material) => Some((pos, material)),
                _ => None,
            })
        })
    }
}

fn brick_of(pos: Pos) -> Pos {
    Pos::new(pos.x >> 3, pos.y >> 3, pos.z >> 3)
}

fn cells_of(brick: Pos) -> Bounds {
    let min = Pos::new(brick.x << 3, brick.y << 3, brick.z << 3);
    Bounds { min, max: min.offset(7, 7, 7) }
}

fn index(pos: Pos) -> usize {
    ((pos.y & 7) << 6 | (pos.x & 7) << 3 | pos.z & 7) as usize
}
