//! A sparse Cholesky solve by 6 × 6 blocks, for small structures and for the last level of large ones.

use super::factor::{Factor, factor};
use super::lanes::{Instructions, Lanes, Portable, Real, Six, kernel};
use super::level::Level;
use super::matrix::Sum;
use super::pattern::Pattern;
use crate::load::bytes_of;
use crate::load::elastic::pace::Pace;

pub struct Direct<T> {
    pattern: Pattern,
    /// Two limbs and the trunk.
    factors: [Factor<T>; 3],
}

impl<T: Real> Direct<T> {
    pub async fn new(level: &Level<T>, pattern: Pattern, instructions: Instructions, pace: &Pace) -> Self {
        Self { factors: factor(level, &pattern, instructions, pace).await, pattern }
    }

    pub fn solve(&self, instructions: Instructions, loads: &[Six<T>], motions: &mut [Six<T>]) {
        let Self { pattern, factors: [left, right, trunk] } = self;
        let forward = |factor, x: &mut [Six<T>]| forward(instructions, pattern, factor, x);
        let backward = |factor, x: &mut [Six<T>]| backward(instructions, pattern, factor, x);
        let mut x: Vec<Six<T>> = pattern.bodies.iter().map(|&body| loads[body as usize]).collect();
        if trunk.steps.start == 0 {
            forward(trunk, &mut x);
            backward(trunk, &mut x);
        } else {
            // The right limb works on a copy, in which its pull on the trunk starts from zero.
            let mut y = x.clone();
            y[trunk.steps.clone()].fill(Six::default());
            rayon::join(|| forward(left, &mut x), || forward(right, &mut y));
            for step in trunk.steps.clone() {
                x[step] = (Portable::load(&x[step]) + Portable::load(&y[step])).store();
            }
            forward(trunk, &mut x);
            backward(trunk, &mut x);
            y[trunk.steps.clone()].copy_from_slice(&x[trunk.steps.clone()]);
            rayon::join(|| backward(left, &mut x), || backward(right, &mut y));
            x[right.steps.clone()].copy_from_slice(&y[right.steps.clone()]);
        }
        for (&body, motion) in pattern.bodies.iter().zip(x) {
            motions[body as usize] = motion;
        }
    }

    pub fn solve_units(&self) -> u64 {
        let block_count: usize = self.factors.iter().map(|factor| factor.blocks.len()).sum();
        (block_count / 2 + self.pattern.bodies.len() * 2) as u64
    }

    pub fn heap_bytes(&self) -> usize {
        let factors = self.factors.iter().map(|factor| bytes_of(&factor.blocks) + bytes_of(&factor.inverse_roots));
        factors.sum::<usize>() + self.pattern.heap_bytes()
    }
}

kernel! {
    fn forward(pattern: &Pattern, factor: &Factor<T>, x: &mut [Six<T>]) {
        let mut blocks = factor.blocks.iter();
        for (step, inverse_root) in factor.steps.clone().zip(&factor.inverse_roots) {
            let own = inverse_root.times(V::load(&x[step]));
            x[step] = own.store();
            for (&row, block) in pattern.column(step).iter().zip(&mut blocks) {
                let mut sum = Sum::from(V::load(&x[row as usize]));
                sum.add(block, own);
                x[row as usize] = sum.total().store();
            }
        }
    }
}

kernel! {
    fn backward(pattern: &Pattern, factor: &Factor<T>, x: &mut [Six<T>]) {
        let mut blocks = factor.blocks.iter().rev();
        for (step, inverse_root) in factor.steps.clone().zip(&factor.inverse_roots).rev() {
            let mut sum = V::load(&x[step]);
            for (&row, block) in pattern.column(step).iter().rev().zip(&mut blocks) {
                sum = sum + block.transposed_times(V::load(&x[row as usize]));
            }
            x[step] = inverse_root.transposed_times(sum).store();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::kernels::apply;
    use super::super::level::TileBuilder;
    use super::super::matrix::six;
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
            (Direct::new(&level, pattern, instructions, &pace).await, level)
        });
        let (direct, level) = task.advance(u64::MAX).1.unwrap();
        assert!(direct.pattern.parts[..2].iter().all(|limb| limb.len() > level.body_count / 4));

        let loads: Vec<_> = (0..level.body_count).map(|i| Six::of(&six(|lane| ((i + lane) % 7) as f64))).collect();
        let (mut motions, mut borne) = (level.vector(), level.vector());
        direct.solve(instructions, &loads, &mut motions);
        apply(instructions, &level, &level.tiles[0], &motions, &mut borne);
        let misses = loads.iter().zip(&borne).flat_map(|(load, borne)| six(|i| load.motion()[i] - borne.motion()[i]));
        assert!(misses.into_iter().all(|miss| miss.abs() < 1e-6));
    }
}
