//! The shape of a sparse Cholesky factor, found before any of its numbers.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::lanes::Real;
use super::level::Level;
use crate::load::bytes_of;
use crate::load::elastic::joint::bits;
use crate::load::elastic::pace::Pace;

/// A factor with fewer blocks is applied before another thread could help.
const FORKED_FROM: usize = 6000;
const TRUNK: usize = 2;

/// An order of elimination, and where the factor has blocks.
#[derive(Default)]
pub struct Pattern {
    /// The body that each step eliminates.
    pub bodies: Vec<u32>,
    /// Where each step's column begins among the rows.
    starts: Vec<u32>,
    rows: Vec<u32>,
    /// The steps of two limbs, which touch none of each other's and so can be taken side by side, and then those of the
    /// trunk. Both limbs may be empty.
    pub parts: [Range<usize>; 3],
}

impl Pattern {
    /// Orders by minimum degree. Gives up if the factor would need more blocks or more products than the limits.
    pub async fn find<T: Real>(
        level: &Level<T>,
        block_limit: usize,
        product_limit: usize,
        pace: &Pace,
    ) -> Option<Self> {
        let count = level.body_count;
        let words = count.div_ceil(64);
        let mut touching = vec![0_u64; count * words];
        for (row, links) in touching.chunks_mut(words).zip(level.tiles.iter().flat_map(|tile| tile.links_by_row())) {
            for body in links.iter().map(|link| link.body as usize).filter(|&body| body < count) {
                row[body / 64] |= 1 << (body % 64);
            }
        }
        let degree = |row: &[u64]| row.iter().map(|word| word.count_ones()).sum::<u32>();
        // The body is in the low bits, so the least key names it.
        let mut keys: Vec<u32> = touching.chunks(words).zip(0..).map(|(row, body)| degree(row) << 16 | body).collect();
        let mut pattern = Self { bodies: Vec::with_capacity(count), starts: vec![0], ..Self::default() };
        let (mut steps, mut clique, mut product_count) = (vec![0; count], vec![0; words], 0);
        for step in 0..count {
            let body = (keys.iter().fold(u32::MAX, |least, &key| least.min(key)) & 0xffff) as usize;
            (keys[body], steps[body]) = (u32::MAX, step as u32);
            clique.copy_from_slice(&touching[body * words..][..words]);
            for (index, &word) in clique.iter().enumerate() {
                for other in bits(word).map(|bit| index * 64 + bit) {
                    let row = &mut touching[other * words..][..words];
                    row.iter_mut().zip(&clique).for_each(|(word, more)| *word |= more);
                    row[other / 64] &= !(1 << (other % 64));
                    row[body / 64] &= !(1 << (body % 64));
                    keys[other] = degree(row) << 16 | other as u32;
                    pattern.rows.push(other as u32);
                }
            }
            pattern.bodies.push(body as u32);
            pattern.starts.push(pattern.rows.len() as u32);
            let size = pattern.column(step).len();
            product_count += size * (size + 1) / 2;
            // What is left is at least as dense as this, which shows early that the limits are out of reach.
            let to_come = (count - step - 1) * size / 2;
            if pattern.rows.len() + to_come > block_limit || product_count + to_come * size / 3 > product_limit {
                return None;
            }
            pace.spend((count / 32 + size * (words + 8) / 8) as u64).await;
        }
        pattern.rows.iter_mut().for_each(|row| *row = steps[*row as usize]);
        for column in pattern.starts.windows(2) {
            pattern.rows[column[0] as usize..column[1] as usize].sort_unstable();
        }
        pattern.parts[TRUNK] = 0..count;
        Some(if pattern.rows.len() < FORKED_FROM { pattern } else { pattern.sorted_by(&pattern.part_of_each_step()) })
    }

    /// A step touches only its ancestors in the tree of first rows. So whole subtrees are dealt out to the limbs, once
    /// enough has been cut from the top that none outweighs the rest.
    fn part_of_each_step(&self) -> Vec<usize> {
        let count = self.bodies.len();
        let parent = |step: usize| self.column(step).first().map(|&row| row as usize);
        let mut weights: Vec<usize> = (0..count).map(|step| self.column(step).len() + 1).collect();
        let (mut children, mut tops) = (vec![Vec::new(); count], BinaryHeap::new());
        for step in 0..count {
            if let Some(parent) = parent(step) {
                weights[parent] += weights[step];
                children[parent].push((weights[step], step));
            } else {
                tops.push((weights[step], step));
            }
        }
        let mut total = self.rows.len() + count;
        while let Some(&(weight, step)) = tops.peek().filter(|top| top.0 * 20 > total * 11) {
            tops.pop();
            total -= weight - children[step].iter().map(|child| child.0).sum::<usize>();
            tops.extend(&children[step]);
        }
        let (mut parts, mut loads) = (vec![TRUNK; count], [0; 2]);
        while let Some((weight, step)) = tops.pop() {
            let limb = usize::from(loads[1] < loads[0]);
            (parts[step], loads[limb]) = (limb, loads[limb] + weight);
        }
        for step in (0..count).rev() {
            parts[step] = parts[step].min(parent(step).map_or(TRUNK, |parent| parts[parent]));
        }
        parts
    }

    /// Takes one part's steps after another's. Each step still comes before its ancestors, so the columns stay in order.
    fn sorted_by(&self, parts: &[usize]) -> Self {
        let mut sorted = Self { starts: vec![0], rows: Vec::with_capacity(self.rows.len()), ..Self::default() };
        let mut places = vec![0; parts.len()];
        for part in 0..=TRUNK {
            let first = sorted.bodies.len();
            for step in (0..parts.len()).filter(|&step| parts[step] == part) {
                places[step] = sorted.bodies.len() as u32;
                sorted.bodies.push(self.bodies[step]);
                sorted.rows.extend(self.column(step));
                sorted.starts.push(sorted.rows.len() as u32);
            }
            sorted.parts[part] = first..sorted.bodies.len();
        }
        sorted.rows.iter_mut().for_each(|row| *row = places[*row as usize]);
        sorted
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.bodies) + bytes_of(&self.starts) + bytes_of(&self.rows)
    }

    /// How many blocks these steps have.
    pub fn block_count(&self, steps: &Range<usize>) -> usize {
        (self.starts[steps.end] - self.starts[steps.start]) as usize
    }

    /// The later steps that this one touches, in order.
    #[inline(always)]
    pub fn column(&self, step: usize) -> &[u32] {
        &self.rows[self.starts[step] as usize..self.starts[step + 1] as usize]
    }
}
