//! A sparse Cholesky solve by 6 × 6 blocks, for small structures and for the last level of large ones.

use super::lanes::{Instructions, Lanes, Portable, Real, Six, kernel};
use super::level::{Level, reach};
use super::matrix::{Matrix, Packed, Sum, six};
use super::pattern::Pattern;
use crate::load::bytes_of;
use crate::load::elastic::pace::Pace;

pub struct Direct<T> {
    pattern: Pattern,
    inverse_roots: Vec<Packed<T>>,
    blocks: Vec<Packed<T>>,
}

/// A block by columns.
type Columns<T> = [Six<T>; 6];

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
        let Pattern { bodies, limbs: [left, right], trunk, .. } = &self.pattern;
        let mut x: Vec<Six<T>> = bodies.iter().map(|&body| loads[body as usize]).collect();
        if right.is_empty() && left.is_empty() {
            forward(instructions, self, trunk, &mut x);
            backward(instructions, self, trunk, &mut x);
        } else {
            // The right limb works on a copy, in which its pull on the trunk starts from zero.
            let mut y = x.clone();
            trunk.iter().for_each(|&step| y[step as usize] = Six::default());
            rayon::join(|| forward(instructions, self, left, &mut x), || forward(instructions, self, right, &mut y));
            for step in trunk.iter().map(|&step| step as usize) {
                x[step] = (Portable::load(&x[step]) + Portable::load(&y[step])).store();
            }
            forward(instructions, self, trunk, &mut x);
            backward(instructions, self, trunk, &mut x);
            trunk.iter().for_each(|&step| y[step as usize] = x[step as usize]);
            rayon::join(|| backward(instructions, self, left, &mut x), || backward(instructions, self, right, &mut y));
            right.iter().for_each(|&step| x[step as usize] = y[step as usize]);
        }
        for (&body, motion) in bodies.iter().zip(x) {
            motions[body as usize] = motion;
        }
    }

    pub fn solve_units(&self) -> u64 {
        (self.blocks.len() / 2 + self.inverse_roots.len() * 2) as u64
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.blocks) + bytes_of(&self.inverse_roots) + self.pattern.heap_bytes()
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
    fn forward(direct: &Direct<T>, steps: &[u32], x: &mut [Six<T>]) {
        let Direct { pattern, inverse_roots, blocks } = direct;
        for step in steps.iter().map(|&step| step as usize) {
            let own = inverse_roots[step].times(V::load(&x[step]));
            x[step] = own.store();
            for (&row, block) in pattern.rows[pattern.column(step)].iter().zip(&blocks[pattern.column(step)]) {
                let mut sum = Sum::from(V::load(&x[row as usize]));
                sum.add(block, own);
                x[row as usize] = sum.total().store();
            }
        }
    }
}

kernel! {
    fn backward(direct: &Direct<T>, steps: &[u32], x: &mut [Six<T>]) {
        let Direct { pattern, inverse_roots, blocks } = direct;
        for step in steps.iter().rev().map(|&step| step as usize) {
            let mut sum = V::load(&x[step]);
            for (&row, block) in pattern.rows[pattern.column(step)].iter().zip(&blocks[pattern.column(step)]).rev() {
                sum = sum + block.transposed_times(V::load(&x[row as usize]));
            }
            x[step] = inverse_roots[step].transposed_times(sum).store();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::kernels::apply;
    use super::super::level::TileBuilder;
    use super::*;
    use crate::grid::Pos;
    use crate::load::elastic::frame::resistance;
    use crate::load::elastic::joint::Direction;
    use crate::load::elastic::pace::Task;

    /// A square plate, held all round its edge.
    fn plate(side: i32) -> Level<f64> {
        let mut builder = TileBuilder::new(0..(side * side) as usize, 1.0);
        for cell in (0..side * side).map(|i| Pos::new(i / side, 0, i % side)) {
            for by in [[-1, 0, 0], [1, 0, 0], [0, 0, -1], [0, 0, 1]].map(Pos::from) {
                let (Pos { x, z, .. }, direction) = (cell + by, Direction::of(by));
                let other = if (0..side).contains(&x) && (0..side).contains(&z) { x * side + z } else { side * side };
                builder.link(other as usize, direction, 1 << direction.0, || (1e6, resistance(direction, 1e6)));
            }
            builder.finish_body(cell);
        }
        Level::new(vec![builder.finish()], 0, 1.0)
    }

    #[test]
    fn a_factor_applied_in_two_limbs_balances_the_loads() {
        let (level, instructions) = (plate(30), Instructions::choose(true));
        let mut task = Task::new(false, |pace| async move {
            let pattern = Pattern::find(&level, usize::MAX, usize::MAX, &pace).await.unwrap();
            (Direct::factor(&level, pattern, instructions, &pace).await, level)
        });
        let (direct, level) = task.advance(u64::MAX).1.unwrap();
        assert!(direct.pattern.limbs.iter().all(|limb| limb.len() > level.body_count / 4));

        let loads: Vec<_> = (0..level.body_count).map(|i| Six::of(&six(|lane| ((i + lane) % 7) as f64))).collect();
        let (mut motions, mut borne) = (level.vector(), level.vector());
        direct.solve(instructions, &loads, &mut motions);
        apply(instructions, &level, &level.tiles[0], &motions, &mut borne);
        let misses = loads.iter().zip(&borne).flat_map(|(load, borne)| six(|i| load.motion()[i] - borne.motion()[i]));
        assert!(misses.into_iter().all(|miss| miss.abs() < 1e-6));
    }
}
