//! The inner loops, each over one tile.

use super::lanes::{Instructions, Lanes, Real, Six, kernel};
use super::level::{Level, Link, Tile};
use super::matrix::Sum;
use super::stencil;
use crate::load::elastic::joint::imbalance;

#[inline(always)]
fn take<'a>(links: &mut &'a [Link], count: u16) -> &'a [Link] {
    let (taken, rest) = links.split_at(usize::from(count));
    *links = rest;
    taken
}

/// Adds the pull of the linked bodies, whose motions are numbered from `first`.
#[inline(always)]
fn pull<T: Real, V: Lanes<T>>(sum: &mut Sum<T, V>, tile: &Tile<T>, links: &[Link], motions: &[Six<T>], first: usize) {
    for link in links {
        sum.add(&tile.springs[link.kind as usize], V::load(&motions[link.body as usize - first]));
    }
}

kernel! {
    /// A Gauss–Seidel sweep from rest: each body in turn moves to balance its load.
    pub fn sweep_forward(tile: &Tile<T>, loads: &[Six<T>], motions: &mut [Six<T>]) {
        let mut links = tile.links.as_slice();
        for (i, (row, load)) in tile.rows.iter().zip(&loads[tile.bodies()]).enumerate() {
            let mut sum = Sum::from(V::load(load));
            pull(&mut sum, tile, take(&mut links, row.counts[0]), motions, tile.first);
            take(&mut links, row.counts[1] + row.counts[2]);
            motions[i] = tile.compliances[usize::from(row.compliance)].times(sum.total()).store();
        }
    }
}

kernel! {
    /// Sums what the forward sweep left unbalanced, onto the next level's bodies.
    pub fn restrict(level: &Level<T>, tile: &Tile<T>, motions: &[Six<T>], parent_loads: &mut [Six<T>]) {
        tile.fetch(motions);
        parent_loads.fill(Six::default());
        let mut links = tile.links.as_slice();
        for row in &tile.rows {
            take(&mut links, row.counts[0]);
            let mut sum = Sum::from(V::zero());
            pull(&mut sum, tile, take(&mut links, row.counts[1] + row.counts[2]), motions, 0);
            let (load, parent) = (sum.total(), &mut parent_loads[usize::from(row.parent)]);
            let gathered = load - level.octant_arms[usize::from(row.octant & 7)].cross(load).raised();
            *parent = (V::load(parent) + gathered).store();
        }
    }
}

kernel! {
    /// Moves each body along with its parent.
    pub fn prolong(level: &Level<T>, tile: &Tile<T>, parent_motions: &[Six<T>], motions: &mut [Six<T>]) {
        let parent_motions = &parent_motions[tile.parents.clone()];
        for (row, motion) in tile.rows.iter().zip(motions) {
            let parent = V::load(&parent_motions[usize::from(row.parent)]);
            let carried = parent + level.octant_arms[usize::from(row.octant & 7)].cross(parent).lowered();
            *motion = (V::load(motion) + carried).store();
        }
    }
}

kernel! {
    /// The mirror image of the forward sweep, from the motions `before`.
    pub fn sweep_backward(tile: &Tile<T>, loads: &[Six<T>], before: &[Six<T>], motions: &mut [Six<T>]) {
        tile.fetch(before);
        tile.fetch_matrices();
        let mut rest = tile.links.as_slice();
        for (i, (row, load)) in tile.rows.iter().zip(&loads[tile.bodies()]).enumerate().rev() {
            let mut links;
            (rest, links) = rest.split_at(rest.len() - row.link_count());
            let mut sum = Sum::from(V::load(load));
            pull(&mut sum, tile, take(&mut links, row.counts[0] + row.counts[1]), before, 0);
            pull(&mut sum, tile, links, motions, tile.first);
            motions[i] = tile.compliances[usize::from(row.compliance)].times(sum.total()).store();
        }
    }
}

/// The loads that would cause these motions.
pub fn apply<T: Real>(
    instructions: Instructions,
    level: &Level<T>,
    tile: &Tile<T>,
    motions: &[Six<T>],
    loads: &mut [Six<T>],
) {
    tile.fetch(motions);
    match &tile.stencil {
        Some(stencil) => stencil::apply(instructions, level, tile, stencil, motions, loads),
        None => apply_by_links(instructions, level, tile, motions, loads),
    }
}

kernel! {
    fn apply_by_links(level: &Level<T>, tile: &Tile<T>, motions: &[Six<T>], loads: &mut [Six<T>]) {
        let mut links = tile.links.as_slice();
        for ((row, own), load) in tile.rows.iter().zip(&motions[tile.bodies()]).zip(loads) {
            let (own, mut sum) = (V::load(own), Sum::from(V::zero()));
            for link in take(&mut links, row.link_count() as u16) {
                let arm = &level.arms[usize::from(tile.kinds[link.kind as usize].direction.0 & 31)];
                sum.add(&tile.springs[link.kind as usize], arm.gap(own, V::load(&motions[link.body as usize])));
            }
            *load = sum.total().store();
        }
    }
}

kernel! {
    pub fn dot(a: &[Six<T>], b: &[Six<T>]) -> f64 {
        let mut total = 0.0;
        // Short runs, so that single precision loses little.
        for (a, b) in a.chunks(256).zip(b.chunks(256)) {
            let mut sum = V::zero();
            for (a, b) in a.iter().zip(b) {
                sum = sum + V::load(a) * V::load(b);
            }
            total += sum.sum();
        }
        total
    }
}

kernel! {
    /// `y = keep × y + gain × x`.
    pub fn blend(keep: T, y: &mut [Six<T>], gain: T, x: &[Six<T>]) {
        for (y, x) in y.iter_mut().zip(x) {
            *y = (V::splat(keep) * V::load(y) + V::splat(gain) * V::load(x)).store();
        }
    }
}

kernel! {
    /// The largest load on any joint that these motions cause, as a share of what its body can tolerate.
    pub fn largest_effect(level: &Level<T>, tile: &Tile<T>, motions: &[Six<T>], sensitivities: &[f32]) -> f64 {
        tile.fetch(motions);
        let (mut links, mut largest) = (tile.links.as_slice(), V::zero());
        let bodies = motions[tile.bodies()].iter().zip(&sensitivities[tile.bodies()]);
        for (row, (own, &sensitivity)) in tile.rows.iter().zip(bodies) {
            let own = V::load(own);
            for link in take(&mut links, row.link_count() as u16) {
                let direction = tile.kinds[link.kind as usize].direction;
                let arm = &level.arms[usize::from(direction.0 & 31)];
                let load = tile.springs[link.kind as usize].times(arm.gap(own, V::load(&motions[link.body as usize])));
                let at_joint = load + (arm.cross(load) * V::splat(T::of(0.5))).raised();
                let share = at_joint * V::splat(T::of(f64::from(sensitivity) * direction.narrowness()));
                largest = largest.max(share * share);
            }
        }
        imbalance(&largest.store().motion().map(f64::sqrt), 1.0)
    }
}
