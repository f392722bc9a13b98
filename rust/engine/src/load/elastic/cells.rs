//! A sparse map from cells to numbers, made for reading a cell's 26 neighbours at once.

use crate::grid::Pos;
use crate::hash::HashMap;

pub const VACANT: u32 = u32::MAX;

/// 4 × 4 × 4 cells: small, so that a thin bridge or a scattered site wastes little.
type Brick = [u32; 64];

const EMPTY: Brick = [VACANT; 64];

#[derive(Clone, Default)]
pub struct Cells {
    bricks: HashMap<Pos, Box<Brick>>,
}

/// What the 27 cells of a cube hold, by [`Direction`](super::joint::Direction).
pub struct Around {
    pub numbers: [u32; 27],
    /// A bit for each neighbour that is not vacant.
    pub present: u32,
}

const fn brick_of(pos: Pos) -> Pos {
    Pos::new(pos.x >> 2, pos.y >> 2, pos.z >> 2)
}

const fn slot_of(pos: Pos) -> usize {
    ((pos.x & 3) | (pos.y & 3) << 2 | (pos.z & 3) << 4) as usize
}

impl Cells {
    pub fn get(&self, pos: Pos) -> Option<u32> {
        self.bricks.get(&brick_of(pos)).map(|brick| brick[slot_of(pos)]).filter(|&number| number != VACANT)
    }

    pub fn insert(&mut self, pos: Pos, number: u32) {
        self.bricks.entry(brick_of(pos)).or_insert_with(|| Box::new(EMPTY))[slot_of(pos)] = number;
    }

    pub fn remove(&mut self, pos: Pos) {
        let Some(brick) = self.bricks.get_mut(&brick_of(pos)) else { return };
        brick[slot_of(pos)] = VACANT;
        if **brick == EMPTY {
            self.bricks.remove(&brick_of(pos));
        }
    }

    pub fn around(&self, pos: Pos) -> Around {
        self.reader().around(pos)
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { cells: self, middle: Pos::default(), near: [None; 27] }
    }

    pub fn heap_bytes(&self) -> usize {
        self.bricks.capacity() * (size_of::<(Pos, Box<Brick>)>() + 1) + self.bricks.len() * size_of::<Brick>()
    }
}

/// Remembers the bricks around the last cell read, since the next is usually close.
pub struct Reader<'a> {
    cells: &'a Cells,
    middle: Pos,
    near: [Option<&'a Brick>; 27],
}

impl Reader<'_> {
    pub fn around(&mut self, pos: Pos) -> Around {
        if brick_of(pos) != self.middle {
            (self.middle, self.near) = (brick_of(pos), [None; 27]);
        }
        // Along one axis, for each of the three cells: which of the three bricks, and where in it.
        let axis = |c: i32| [3, 4, 5].map(|step| ((c & 3) + step) as usize).map(|at| (at >> 2, at & 3));
        let (xs, ys, zs) = (axis(pos.x), axis(pos.y), axis(pos.z));
        let mut around = Around { numbers: [VACANT; 27], present: 0 };
        let mut i = 0;
        for (bz, z) in zs {
            for (by, y) in ys {
                for (bx, x) in xs {
                    let brick = self.near[bx + 3 * by + 9 * bz].get_or_insert_with(|| {
                        let key = self.middle.offset(bx as i32 - 1, by as i32 - 1, bz as i32 - 1);
                        self.cells.bricks.get(&key).map_or(&EMPTY, |brick| brick)
                    });
                    around.numbers[i] = brick[x | y << 2 | z << 4];
                    around.present |= u32::from(i != 13 && around.numbers[i] != VACANT) << i;
                    i += 1;
                }
            }
        }
        around
    }
}

impl Around {
    pub fn neighbours(&self) -> impl Iterator<Item = u32> {
        super::joint::bits(u64::from(self.present)).map(|i| self.numbers[i])
    }

    /// Whether the neighbours all touch each other without the middle cell, so that removing it parts nothing.
    pub fn holds_together(&self) -> bool {
        const LOW_X: u32 = 0o111_111_111;
        const LOW_Y: u32 = 0o007_007_007;
        let mut reached = self.present & self.present.wrapping_neg();
        loop {
            let mut grown = reached | (reached & !(LOW_X << 2)) << 1 | (reached & !LOW_X) >> 1;
            grown |= (grown & !(LOW_Y << 6)) << 3 | (grown & !LOW_Y) >> 3;
            grown = (grown | grown << 9 | grown >> 9) & self.present;
            if grown == reached {
                return reached == self.present;
            }
            reached = grown;
        }
    }
}
