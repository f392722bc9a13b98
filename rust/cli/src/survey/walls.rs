//! Chooses blocks of cave wall at random, evenly over a world of any size, while it streams past.

use std::collections::BinaryHeap;
use std::sync::Mutex;

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::grid::Pos;
use corbel_formats::Chunk;

use super::rock::is_rock;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Air,
    Rock,
    Other,
}

/// Every wall block draws a number from its position and the seed, and the lowest numbers win.
pub struct Walls {
    kinds: Vec<Kind>,
    count: usize,
    seed: u64,
    chosen: Mutex<BinaryHeap<(u64, Pos)>>,
}

impl Walls {
    pub fn new(table: &BlockTable, count: usize, seed: u64) -> Self {
        let kind = |state| match table.state(state).air {
            true => Kind::Air,
            false if is_rock(table, state) => Kind::Rock,
            false => Kind::Other,
        };
        let kinds = (0..table.state_count() as u32).map(StateId).map(kind).collect();
        Self { kinds, count, seed, chosen: Mutex::default() }
    }

    /// A wall is rock beside air of the same chunk that has rock somewhere above it.
    pub fn offer(&self, chunk: &Chunk) {
        let (mut drawn, mut is_roofed) = (Vec::new(), [false; 256]);
        for (index, cells) in chunk.sections.iter().enumerate().rev() {
            let at = chunk.pos.section(chunk.min_section_y + index as i32);
            let kinds: Vec<Kind> = cells.palette().iter().map(|state| self.kinds[state.0 as usize]).collect();
            for first in (0..16).rev().map(|y| y * 256).filter(|_| kinds != [Kind::Air]) {
                let layer: [Kind; 256] = std::array::from_fn(|column| kinds[cells.slot(first + column)]);
                let is_cave = |column: usize| layer[column] == Kind::Air && is_roofed[column];
                for column in (0..256).filter(|&column| layer[column] == Kind::Rock) {
                    let (x, z) = (column % 16, column / 16);
                    if (x > 0 && is_cave(column - 1))
                        || (x < 15 && is_cave(column + 1))
                        || (z > 0 && is_cave(column - 16))
                        || (z < 15 && is_cave(column + 16))
                    {
                        let pos = at.cell(first + column);
                        drawn.push((self.draw(pos), pos));
                    }
                }
                is_roofed.iter_mut().zip(layer).for_each(|(is_roofed, kind)| *is_roofed |= kind == Kind::Rock);
            }
        }
        let mut chosen = self.chosen.lock().expect("nothing that holds the heap can panic");
        for entry in drawn {
            if chosen.len() < self.count {
                chosen.push(entry);
            } else if let Some(mut highest) = chosen.peek_mut().filter(|highest| entry < **highest) {
                *highest = entry;
            }
        }
    }

    /// SplitMix64, which is fixed for ever, so a seed names the same blocks in every version.
    fn draw(&self, pos: Pos) -> u64 {
        [0, pos.x, pos.y, pos.z].into_iter().fold(self.seed, |state, coordinate| {
            let z = (state ^ coordinate as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
            let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ (z >> 31)
        })
    }

    /// In squares of 4 × 4 chunks, so that trials which follow each other need the same chunks.
    pub fn into_chosen(self) -> Vec<Pos> {
        let chosen = self.chosen.into_inner().expect("nothing that holds the heap can panic");
        let mut cells: Vec<Pos> = chosen.into_iter().map(|(_, pos)| pos).collect();
        cells.sort_unstable_by_key(|&pos| (pos.x >> 6, pos.z >> 6, pos.chunk(), pos));
        cells
    }
}
