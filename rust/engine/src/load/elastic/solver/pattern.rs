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

/// An order of elimination, and where the factor has blocks.
#[derive(Default)]
pub struct Pattern {
    /// The body that each step eliminates.
    pub bodies: Vec<u32>,
    starts: Vec<u32>,
    /// For each step, the later steps that it touches, in order.
    pub rows: Vec<u32>,
    /// Two lists of steps that touch none of each other's, and so can be taken side by side. Both may be empty.
    pub limbs: [Vec<u32>; 2],
    /// The other steps, which come after those.
    pub trunk: Vec<u32>,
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
        for step in 0..count {
            let column = pattern.column(step);
            pattern.rows[column].sort_unstable();
        }
        pattern.fork();
        Some(pattern)
    }

    /// A step touches only its ancestors in the tree of first rows. So whole subtrees are dealt out to the limbs, once
    /// enough has been cut from the top that none outweighs the rest.
    fn fork(&mut self) {
        let count = self.bodies.len();
        if self.rows.len() < FORKED_FROM {
            return self.trunk.extend(0..count as u32);
        }
        let parent = |step: usize| self.rows[self.column(step)].first().map(|&row| row as usize);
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
        let (mut sides, mut loads) = (vec![None; count], [0; 2]);
        while let Some((weight, step)) = tops.pop() {
            let side = usize::from(loads[1] < loads[0]);
            (sides[step], loads[side]) = (Some(side), loads[side] + weight);
        }
        for step in (0..count).rev() {
            sides[step] = sides[step].or_else(|| sides[parent(step)?]);
        }
        for (step, side) in (0..).zip(sides) {
            side.map_or(&mut self.trunk, |side| &mut self.limbs[side]).push(step);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        [&self.bodies, &self.starts, &self.rows, &self.trunk].into_iter().chain(&self.limbs).map(bytes_of).sum()
    }

    #[inline(always)]
    pub fn column(&self, step: usize) -> Range<usize> {
        self.starts[step] as usize..self.starts[step + 1] as usize
    }
}
