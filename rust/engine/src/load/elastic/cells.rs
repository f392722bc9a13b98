//! A sparse map from cells to numbers, made for reading a cell's 26 neighbours at once.

use super::joint::Direction;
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

/// What the 27 cells of a cube hold, by [`Direction`].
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

    /// Quickest for cells that come brick by brick.
    pub fn extend(&mut self, cells: impl IntoIterator<Item = (Pos, u32)>) {
        let mut cells = cells.into_iter().peekable();
        while let Some(at) = cells.peek().map(|&(pos, _)| brick_of(pos)) {
            let brick = self.bricks.entry(at).or_insert_with(|| Box::new(EMPTY));
            while let Some((pos, number)) = cells.next_if(|&(pos, _)| brick_of(pos) == at) {
                brick[slot_of(pos)] = number;
            }
        }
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
        // The cube spans at most two bricks along each axis: the middle one, and one beside it.
        let side = |c: i32| [-1, 0, 0, 1][(c & 3) as usize];
        let mut bricks = [&EMPTY; 8];
        for (corner, brick) in (0..).zip(&mut bricks) {
            let by = Pos::new(side(pos.x) * (corner & 1), side(pos.y) * (corner >> 1 & 1), side(pos.z) * (corner >> 2));
            *brick = self.near[usize::from(Direction::of(by).0)]
                .get_or_insert_with(|| self.cells.bricks.get(&(self.middle + by)).map_or(&EMPTY, |brick| brick));
        }
        // Along one axis, for each of the three cells: its place in its brick, and above that which brick.
        let axis = |c: i32, axis: i32| {
            let code = |at: i32| ((at & 3) << (2 * axis) | i32::from(at >> 2 != c >> 2) << (6 + axis)) as usize;
            [code(c - 1), code(c), code(c + 1)]
        };
        let (xs, ys, zs) = (axis(pos.x, 0), axis(pos.y, 1), axis(pos.z, 2));
        let mut around = Around { numbers: [VACANT; 27], present: 0 };
        for (row, numbers) in around.numbers.chunks_exact_mut(3).enumerate() {
            for (x, number) in numbers.iter_mut().enumerate() {
                let code = xs[x] | ys[row % 3] | zs[row / 3];
                *number = bricks[code >> 6 & 7][code & 63];
                around.present |= u32::from(*number != VACANT) << (3 * row + x);
            }
        }
        around.present &= !(1 << Direction::HERE.0);
        around
    }
}

impl Around {
    pub fn neighbours(&self) -> impl Iterator<Item = u32> {
        Direction::each(self.present).map(|direction| self.numbers[usize::from(direction.0)])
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
