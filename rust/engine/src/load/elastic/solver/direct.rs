//! A sparse Cholesky solve by 6 × 6 blocks, for small structures and for the last level of large ones.

use std::ops::Range;

use super::lanes::{Instructions, Lanes, Real, Six, kernel};
use super::level::{Level, reach};
use super::matrix::{Matrix, Packed, Sum, six};
use crate::load::elastic::joint::bits;
use crate::load::elastic::pace::{Pace, bytes_of};

/// An order of elimination, and where the factor has blocks.
pub struct Pattern {
    /// The body that each step eliminates.
    bodies: Vec<u32>,
    starts: Vec<u32>,
    /// For each step, the later steps that it touches, in order.
    rows: Vec<u32>,
}

pub struct Direct<T> {
    pattern: Pattern,
    inverse_roots: Vec<Packed<T>>,
    blocks: Vec<Packed<T>>,
}

/// A block by columns.
type Columns<T> = [Six<T>; 6];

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
        let mut pattern = Self { bodies: Vec::with_capacity(count), starts: vec![0], rows: Vec::new() };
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
        Some(pattern)
    }

    #[inline(always)]
    fn column(&self, step: usize) -> Range<usize> {
        self.starts[step] as usize..self.starts[step + 1] as usize
    }
}

fn columns_of(matrix: &Matrix) -> Columns<f64> {
    six(|column| Six::of(&six(|row| matrix.0[row][column])))
}

fn matrix_of(columns: &Columns<f64>) -> Matrix {
    Matrix(six(|column| columns[column].motion())).transposed()
}

impl<T: Real> Direct<T> {
    /// Always factors in double precision: rounding the finished factor does far less harm than rounding the matrix.
    pub async fn factor(level: &Level<T>, pattern: Pattern, instructions: Instructions, pace: &Pace) -> Self {
        let count = level.body_count;
        let mut steps = vec![usize::MAX; level.slot_count];
        for (step, &body) in pattern.bodies.iter().enumerate() {
            steps[body as usize] = step;
        }
        let mut diagonal = vec![Matrix::default(); count];
        // A column has memory only from its first update until it is eliminated.
        let mut columns = vec![Vec::<Columns<f64>>::new(); count];
        let rows: Vec<_> =
            level.tiles.iter().flat_map(|tile| tile.links_by_row().map(move |links| (tile, links))).collect();
        let (mut inverse_roots, mut blocks) = (Vec::with_capacity(count), Vec::with_capacity(pattern.rows.len()));
        let mut updates = vec![Columns::<f64>::default(); count];
        for step in 0..count {
            let later = &pattern.rows[pattern.column(step)];
            let mut column = std::mem::take(&mut columns[step]);
            column.resize(later.len(), Columns::default());
            let (tile, links) = rows[pattern.bodies[step] as usize];
            // Both ends of a spring are assembled from one copy of it, so that rigid motions stay exactly free.
            for link in links.iter().filter(|link| steps[link.body as usize] > step) {
                let mut resistance = tile.resistance(link.kind, level.spacing_m).scaled(0.5);
                resistance.add(&resistance.transposed());
                diagonal[step].add(&resistance);
                let other = steps[link.body as usize];
                if let Some(at) = later.iter().position(|&row| row as usize == other) {
                    let back = reach(tile.kinds[link.kind as usize].direction, -level.spacing_m);
                    let felt = resistance.felt_from(back);
                    diagonal[other].add(&felt.driven_from(back));
                    let mut block = felt.scaled(-1.0);
                    block.add(&matrix_of(&column[at]));
                    column[at] = columns_of(&block);
                }
            }
            let mut pivot = matrix_of(&updates[step]);
            pivot.add(&diagonal[step]);
            let inverse_root = pivot.inverse_root(&diagonal[step].diagonal());
            eliminate(
                instructions,
                &pattern,
                later,
                &columns_of(&inverse_root),
                &mut column,
                &mut columns,
                &mut updates,
            );
            inverse_roots.push(Packed::of(&inverse_root));
            blocks.extend(column.iter().map(|block| Packed::of(&matrix_of(block))));
            pace.spend((60 + later.len() * (later.len() + 8)) as u64).await;
        }
        Self { pattern, inverse_roots, blocks }
    }

    pub fn solve(&self, instructions: Instructions, loads: &[Six<T>], motions: &mut [Six<T>]) {
        let mut ordered: Vec<Six<T>> = self.pattern.bodies.iter().map(|&body| loads[body as usize]).collect();
        substitute(instructions, self, &mut ordered);
        for (&body, motion) in self.pattern.bodies.iter().zip(ordered) {
            motions[body as usize] = motion;
        }
    }

    pub fn solve_units(&self) -> u64 {
        (self.blocks.len() / 2 + self.inverse_roots.len() * 2) as u64
    }

    pub fn heap_bytes(&self) -> usize {
        let Pattern { bodies, starts, rows } = &self.pattern;
        bytes_of(&self.blocks) + bytes_of(&self.inverse_roots) + bytes_of(bodies) + bytes_of(starts) + bytes_of(rows)
    }
}

/// `target -= a × bᵀ`.
#[inline(always)]
fn subtract_product<T: Real, V: Lanes<T>>(target: &mut Columns<T>, a: &Columns<T>, b: &Columns<T>) {
    let [a0, a1, a2, a3, a4, a5] =
        [V::load(&a[0]), V::load(&a[1]), V::load(&a[2]), V::load(&a[3]), V::load(&a[4]), V::load(&a[5])];
    for (c, column) in target.iter_mut().enumerate() {
        let lane = c + c / 3;
        let low = a0 * V::splat(b[0].0[lane]) + a1 * V::splat(b[1].0[lane]) + a2 * V::splat(b[2].0[lane]);
        let high = a3 * V::splat(b[3].0[lane]) + a4 * V::splat(b[4].0[lane]) + a5 * V::splat(b[5].0[lane]);
        *column = (V::load(column) - (low + high)).store();
    }
}

kernel! {
    /// Scales one column, which leaves it negated, and takes its products from the later ones.
    fn eliminate(
        pattern: &Pattern,
        later: &[u32],
        inverse_root: &Columns<T>,
        column: &mut [Columns<T>],
        columns: &mut [Vec<Columns<T>>],
        diagonal: &mut [Columns<T>],
    ) {
        for block in column.iter_mut() {
            let unscaled = std::mem::take(block);
            subtract_product::<T, V>(block, &unscaled, inverse_root);
        }
        for (j, (&step, by)) in later.iter().zip(column.iter()).enumerate() {
            let (rows, target) = (&pattern.rows[pattern.column(step as usize)], &mut columns[step as usize]);
            subtract_product::<T, V>(&mut diagonal[step as usize], by, by);
            target.resize(rows.len(), Columns::default());
            let mut at = 0;
            for (&row, block) in later.iter().zip(column.iter()).skip(j + 1) {
                while rows[at] != row {
                    at += 1;
                }
                subtract_product::<T, V>(&mut target[at], block, by);
            }
        }
    }
}

kernel! {
    fn substitute(direct: &Direct<T>, x: &mut [Six<T>]) {
        let Direct { pattern, inverse_roots, blocks } = direct;
        for (step, inverse_root) in inverse_roots.iter().enumerate() {
            let own = inverse_root.times(V::load(&x[step]));
            x[step] = own.store();
            for (&row, block) in pattern.rows[pattern.column(step)].iter().zip(&blocks[pattern.column(step)]) {
                let mut sum = Sum::from(V::load(&x[row as usize]));
                sum.add(block, own);
                x[row as usize] = sum.total().store();
            }
        }
        for (step, inverse_root) in inverse_roots.iter().enumerate().rev() {
            let mut sum = V::load(&x[step]);
            for (&row, block) in pattern.rows[pattern.column(step)].iter().zip(&blocks[pattern.column(step)]).rev() {
                sum = sum + block.transposed_times(V::load(&x[row as usize]));
            }
            x[step] = inverse_root.transposed_times(sum).store();
        }
    }
}
