//! Between points, cells and the boxes that cells add up to.

use crate::grid::{Bounds, Pos};
use crate::hash::HashSet;

/// The cell that a point is in.
pub(crate) fn cell_at(point: [f64; 3]) -> Pos {
    // Without SSE 4.1, `floor` is a call into the C library.
    let floor = |c: f64| (c as i32).saturating_sub(i32::from(c < f64::from(c as i32)));
    Pos::new(floor(point[0]), floor(point[1]), floor(point[2]))
}

pub(super) fn along(axis: usize, by: i32) -> Pos {
    std::array::from_fn(|i| if i == axis { by } else { 0 }).into()
}

/// A cube of 8 × 8 × 8 cells, counted in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tile(Pos);

impl Tile {
    pub fn of(pos: Pos) -> Self {
        Self(Pos::new(pos.x >> 3, pos.y >> 3, pos.z >> 3))
    }

    pub fn covering(bounds: Bounds) -> impl Iterator<Item = Tile> {
        Bounds { min: Self::of(bounds.min).0, max: Self::of(bounds.max).0 }.cells().map(Self)
    }

    pub fn bounds(self) -> Bounds {
        let min = Pos::new(self.0.x << 3, self.0.y << 3, self.0.z << 3);
        Bounds { min, max: min.offset(7, 7, 7) }
    }
}

/// A set of the cells of one tile, as a word for each layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mask([u64; 8]);

impl Mask {
    pub const FULL: Mask = Mask([u64::MAX; 8]);

    fn place(pos: Pos) -> (usize, u64) {
        ((pos.y & 7) as usize, 1 << ((pos.x & 7) << 3 | pos.z & 7))
    }

    pub fn has(&self, pos: Pos) -> bool {
        let (layer, bit) = Self::place(pos);
        self.0[layer] & bit != 0
    }

    pub fn set(&mut self, pos: Pos, is_in: bool) {
        let (layer, bit) = Self::place(pos);
        self.0[layer] = if is_in { self.0[layer] | bit } else { self.0[layer] & !bit };
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Few boxes that make up the set exactly, counted from the tile's corner.
    pub fn boxes(mut self) -> Vec<Bounds> {
        let mut boxes = Vec::new();
        for y in 0..8 {
            while self.0[y] != 0 {
                let first = self.0[y].trailing_zeros();
                let (x, z) = (first >> 3, first & 7);
                let depth = (self.0[y] >> first).trailing_ones().min(8 - z);
                let row = ((1 << depth) - 1) << first;
                let width = (0..8 - x).take_while(|dx| !self.0[y] & row << (8 * dx) == 0).count();
                let sheet = (0..width).fold(0, |sheet, dx| sheet | row << (8 * dx));
                let height = self.0[y..].iter().take_while(|&&layer| !layer & sheet == 0).count();
                self.0[y..y + height].iter_mut().for_each(|layer| *layer &= !sheet);
                let min = Pos::new(x as i32, y as i32, z as i32);
                boxes.push(Bounds { min, max: min.offset(width as i32 - 1, height as i32 - 1, depth as i32 - 1) });
            }
        }
        boxes
    }
}

/// Few boxes that make up exactly these cells, which are in canonical order.
pub(super) fn boxes(cells: &[Pos]) -> Vec<Bounds> {
    let mut left: HashSet<Pos> = cells.iter().copied().collect();
    let mut boxes = Vec::new();
    for &min in cells {
        if !left.remove(&min) {
            continue;
        }
        let mut max = min;
        for axis in [2, 0, 1] {
            let mut face = Bounds { min: min + along(axis, 1), max: max + along(axis, 1) };
            while face.cells().all(|pos| left.contains(&pos)) {
                face.cells().for_each(|pos| _ = left.remove(&pos));
                max = face.max;
                face = Bounds { min: face.min + along(axis, 1), max: face.max + along(axis, 1) };
            }
        }
        boxes.push(Bounds { min, max });
    }
    boxes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn boxes_cover_each_cell_once_and_nothing_else() {
        let tile = Tile::of(Pos::default()).bounds();
        for fill in [0, 10, 50, 90, 99, 100] {
            let mut dice = Dice::new(&[fill]);
            let cells: Vec<Pos> = tile.cells().filter(|_| dice.word() % 100 < fill).collect();
            let mut mask = Mask::default();
            cells.iter().for_each(|&pos| mask.set(pos, true));
            for found in [boxes(&cells), mask.boxes()] {
                let mut covered: Vec<Pos> = found.iter().flat_map(|bounds| bounds.cells()).collect();
                covered.sort_unstable();
                assert_eq!(covered, cells);
                assert!(fill < 100 || found.len() == 1);
            }
        }
    }
}
