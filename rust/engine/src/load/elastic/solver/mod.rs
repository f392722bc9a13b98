//! Linear algebra for rigid bodies joined by springs: flexible conjugate gradients, preconditioned by aggregation
//! multigrid with a K-cycle (Notay and Vassilevski, 2008) and a direct solve on the last level. It knows no materials.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod coarsen;
mod direct;
mod factor;
pub mod kernels;
pub mod lanes;
pub mod level;
pub mod matrix;
mod pattern;
pub mod stencil;

use std::ops::Range;

use self::coarsen::coarsen;
pub use self::direct::Direct;
use self::lanes::{Instructions, Real, Six};
use self::level::Level;
use self::pattern::Pattern;
use super::pace::{Pace, Resumable};
use crate::load::bytes_of;

/// No level with more bodies is tried for a direct solve.
const DIRECT_BODY_LIMIT: usize = 4096;
/// Up to this many bodies, a direct solve is quicker than iterating unless they are a solid lump.
pub const SMALL_BODY_COUNT: usize = 256;

pub struct Hierarchy<T> {
    pub levels: Vec<Level<T>>,
    /// Solves the last level.
    pub direct: Direct<T>,
    pub instructions: Instructions,
}

/// The state of conjugate gradients on one level.
pub struct Descent<T> {
    pub motions: Vec<Six<T>>,
    pub unbalanced: Vec<Six<T>>,
    /// The preconditioner's answer to `unbalanced`.
    pub suggestion: Vec<Six<T>>,
    pub heading: Vec<Six<T>>,
    /// The loads that would cause `heading`.
    pub heading_loads: Vec<Six<T>>,
    smoothed: Vec<Six<T>>,
    /// `heading · heading_loads`, or zero before the first step.
    curvature: f64,
    /// `suggestion · heading_loads`, taken while the suggestion is still in the cache.
    overlap: f64,
    /// Whether the next step adds to the motions, or replaces them.
    pub is_adding: bool,
}

impl<T: Real> Descent<T> {
    pub fn restart(&mut self) {
        (self.curvature, self.is_adding) = (0.0, false);
    }

    fn heap_bytes(&self) -> usize {
        6 * bytes_of(&self.motions)
    }
}

impl<T: Real> Hierarchy<T> {
    /// With `prefers_exact`, a small first level is solved directly even where iterating would be somewhat quicker.
    pub async fn build(first: Level<T>, prefers_exact: bool, instructions: Instructions, pace: &Pace) -> Self {
        let count = first.body_count;
        // The direct level's memory and time stay in proportion to the rest.
        let (block_limit, product_limit) = (count / 2 + 600, 30 * count + 4000);
        let (mut levels, mut level) = (Vec::new(), first);
        loop {
            let size = level.body_count;
            let limits = if size <= 16 || level.spacing_m > 1e7 {
                Some((usize::MAX, usize::MAX))
            } else if prefers_exact && levels.is_empty() && size <= SMALL_BODY_COUNT {
                Some((usize::MAX, size * 100))
            } else {
                (size <= DIRECT_BODY_LIMIT && level.link_count as usize / 2 <= block_limit)
                    .then_some((block_limit, product_limit))
            };
            if let Some((blocks, products)) = limits
                && let Some(pattern) = Pattern::find(&level, blocks, products, pace).await
            {
                let direct = Direct::new(&level, pattern, instructions, pace).await;
                levels.push(level);
                return Self { levels, direct, instructions };
            }
            let next = coarsen(&mut level, pace).await;
            levels.push(std::mem::replace(&mut level, next));
        }
    }

    /// Room to work in, for each level.
    pub async fn descents(&self, pace: &Pace) -> Vec<Descent<T>> {
        let mut descents = Vec::new();
        for level in &self.levels {
            let mut vectors = pace.each(vec![level; 6], 8 * level.vector_units(), Level::vector).await;
            let mut vector = || vectors.pop().unwrap_or_default();
            descents.push(Descent {
                motions: vector(),
                unbalanced: vector(),
                suggestion: vector(),
                heading: vector(),
                heading_loads: vector(),
                smoothed: vector(),
                curvature: 0.0,
                overlap: 0.0,
                is_adding: false,
            });
        }
        descents
    }

    /// Turns `unbalanced` into `suggestion`, on the level of the first of the descents.
    pub async fn precondition(&self, descents: &mut [Descent<T>], pace: &Pace) {
        let depth = self.levels.len() - descents.len();
        let (level, instructions) = (&self.levels[depth], self.instructions);
        let Some((descent, deeper)) = descents.split_first_mut() else { return };
        let Descent { unbalanced, suggestion, smoothed, heading_loads, curvature, overlap, .. } = descent;
        let overlap_in = |bodies: Range<usize>, suggestion: &[Six<T>]| {
            if *curvature == 0.0 { 0.0 } else { kernels::dot(instructions, suggestion, &heading_loads[bodies]) }
        };
        if deeper.is_empty() {
            self.direct.solve(instructions, unbalanced, suggestion);
            *overlap = overlap_in(0..level.body_count, suggestion);
            return pace.spend(self.direct.solve_units()).await;
        }
        let (units, loads) = (level.pass_units(), &**unbalanced);
        pace.each(level.split(smoothed), units * 2 / 3, |(tile, part)| {
            kernels::sweep_forward(instructions, tile, loads, part)
        })
        .await;

        let mut rest = deeper[0].unbalanced.as_mut_slice();
        let parts = level
            .tiles
            .iter()
            .map(|tile| (tile, rest.split_off_mut(..tile.parents.len()).unwrap_or_default()))
            .collect();
        pace.each(parts, units * 2 / 3, |(tile, part)| kernels::restrict(instructions, level, tile, smoothed, part))
            .await;

        let correction = if deeper.len() == 1 {
            self.precondition_deeper(deeper, pace).await;
            &deeper[0].suggestion
        } else {
            // A second step pays only where the next level is much smaller.
            let step_count = if self.levels[depth + 1].body_count * 5 <= level.body_count * 3 { 2 } else { 1 };
            deeper[0].restart();
            for _ in 0..step_count {
                self.precondition_deeper(deeper, pace).await;
                self.advance(depth + 1, &mut deeper[0], pace).await;
            }
            &deeper[0].motions
        };
        let prolong = |(tile, part)| kernels::prolong(instructions, level, tile, correction, part);
        pace.each(level.split(smoothed), level.vector_units(), prolong).await;
        let overlaps = pace.each(level.split(suggestion), units, |(tile, part)| {
            kernels::sweep_backward(instructions, tile, loads, smoothed, part);
            overlap_in(tile.bodies(), part)
        });
        *overlap = overlaps.await.iter().sum();
    }

    fn precondition_deeper<'a>(&'a self, descents: &'a mut [Descent<T>], pace: &'a Pace) -> Resumable<'a, ()> {
        Box::pin(self.precondition(descents, pace))
    }

    /// Makes the suggestion conjugate to the last heading, and goes to the lowest energy along it. Returns by
    /// how much the square of the error's energy norm fell.
    pub async fn advance(&self, depth: usize, descent: &mut Descent<T>, pace: &Pace) -> f64 {
        let (level, instructions) = (&self.levels[depth], self.instructions);
        let Descent { motions, unbalanced, suggestion, heading, heading_loads, curvature, overlap, is_adding, .. } =
            descent;
        if *curvature == 0.0 {
            std::mem::swap(heading, suggestion);
        } else {
            let keep = T::of(-*overlap / *curvature);
            self.blend(depth, keep, heading, T::of(1.0), suggestion, pace).await;
        }
        let sums = pace.each(level.split(heading_loads), level.pass_units() * 3 / 2, |(tile, part)| {
            kernels::apply(instructions, level, tile, heading, part);
            let own = &heading[tile.bodies()];
            (kernels::dot(instructions, own, part), kernels::dot(instructions, own, &unbalanced[tile.bodies()]))
        });
        let (bend, slope) = sums.await.iter().fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        let length = if bend > 0.0 { slope / bend } else { 0.0 };
        *curvature = bend.max(f64::MIN_POSITIVE);
        let parts = level.split(motions).into_iter().zip(level.split(unbalanced)).collect();
        let keep = T::of(if std::mem::replace(is_adding, true) { 1.0 } else { 0.0 });
        pace.each(parts, level.vector_units(), |((tile, motions), (_, unbalanced))| {
            kernels::blend(instructions, keep, motions, T::of(length), &heading[tile.bodies()]);
            kernels::blend(instructions, T::of(1.0), unbalanced, T::of(-length), &heading_loads[tile.bodies()]);
        })
        .await;
        length * slope
    }

    pub async fn dot(&self, depth: usize, a: &[Six<T>], b: &[Six<T>], pace: &Pace) -> f64 {
        let level = &self.levels[depth];
        let ranges = level.tiles.iter().map(|tile| tile.bodies()).collect();
        let dot = |bodies: Range<usize>| kernels::dot(self.instructions, &a[bodies.clone()], &b[bodies]);
        pace.each(ranges, level.vector_units() / 2, dot).await.iter().sum()
    }

    /// `y = keep × y + gain × x`.
    pub async fn blend(&self, depth: usize, keep: T, y: &mut [Six<T>], gain: T, x: &[Six<T>], pace: &Pace) {
        let level = &self.levels[depth];
        pace.each(level.split(y), level.vector_units() / 2, |(tile, y)| {
            kernels::blend(self.instructions, keep, y, gain, &x[tile.bodies()]);
        })
        .await;
    }

    pub fn heap_bytes(&self, descents: &[Descent<T>]) -> usize {
        let levels: usize = self.levels.iter().map(Level::heap_bytes).sum();
        levels + self.direct.heap_bytes() + descents.iter().map(Descent::heap_bytes).sum::<usize>()
    }
}
