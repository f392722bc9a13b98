//! The stiffness matrix of blocks, laid out for multiplying.
//!
//! Nine joints in ten are across a face. Such a spring is mostly zeros, and differs from the others along its axis only
//! by its stiffness. So a block has a place for each of its faces, and needs no loop over links and a third of the
//! arithmetic. The sweeps would gain nothing by it: there, each body waits for the one before.

use std::sync::Arc;

use super::lanes::{Instructions, Lanes, Real, Six, kernel};
use super::level::{Level, Link, Tile, reach};
use super::matrix::{Matrix, Packed, six};
use crate::grid::Face;
use crate::load::bytes_of;
use crate::load::elastic::joint::Direction;

/// Back along x, y and z, then forward.
const SIDES: [Face; 6] = [Face::West, Face::Down, Face::North, Face::East, Face::Up, Face::South];

/// The springs between blocks, at a stiffness of 1.
pub struct UnitSprings<T> {
    by_direction: [Packed<T>; 27],
    /// Of a spring across a face, for each axis.
    diagonals: [Six<T>; 3],
    /// All the rest of it: a force for a rotation and a moment for a translation, each crossed with the axis.
    levers: Six<T>,
}

impl<T: Real> UnitSprings<T> {
    pub fn new(resistance: impl Fn(Direction) -> Matrix) -> Self {
        let spring = |direction| resistance(direction).driven_from(reach(direction, -1.0));
        let forward = [3, 4, 5].map(|side| spring(Direction::through(SIDES[side])));
        let (force, moment) = (-forward[0].0[1][5], -forward[0].0[4][2]);
        Self {
            by_direction: std::array::from_fn(|i| Packed::of(&spring(Direction(i as u8)))),
            diagonals: forward.map(|spring| Six::of(&spring.diagonal())),
            levers: Six::of(&[force, force, force, moment, moment, moment]),
        }
    }
}

/// One tile's links.
pub struct Stencil<T> {
    springs: Arc<UnitSprings<T>>,
    /// By row and side. Where there is no link, the body itself stands in, with no stiffness.
    neighbours: Vec<[u32; 6]>,
    /// By compliance and side, since bodies that share a compliance have the same springs.
    stiffnesses: Vec<[T; 6]>,
    strays: Vec<Stray<T>>,
}

/// A link by an edge or a corner, or the softer of two on one side, as an anchored block has.
struct Stray<T> {
    row: u16,
    direction: Direction,
    body: u32,
    stiffness: T,
}

impl<T: Real> Stencil<T> {
    pub fn of(tile: &Tile<T>, springs: Arc<UnitSprings<T>>) -> Self {
        let side_of = |direction| SIDES.iter().position(|&face| Direction::through(face) == direction);
        let sides: Vec<Option<usize>> = tile.kinds.iter().map(|kind| side_of(kind.direction)).collect();
        let stiffness = |link: &Link| tile.kinds[link.kind as usize].stiffness_kn_m;
        let (mut neighbours, mut strays) = (Vec::with_capacity(tile.rows.len()), Vec::new());
        let mut stiffnesses = Vec::with_capacity(tile.compliances.len());
        for (i, (row, links)) in tile.rows.iter().zip(tile.links_by_row()).enumerate() {
            let mut placed: [Option<&Link>; 6] = [None; 6];
            for link in links {
                let stray = match sides[link.kind as usize].map(|side| &mut placed[side]) {
                    Some(place) if place.is_none_or(|other| stiffness(other) < stiffness(link)) => place.replace(link),
                    _ => Some(link),
                };
                if let Some(link) = stray {
                    let direction = tile.kinds[link.kind as usize].direction;
                    strays.push(Stray { row: i as u16, direction, body: link.body, stiffness: T::of(stiffness(link)) });
                }
            }
            neighbours.push(six(|side| placed[side].map_or((tile.first + i) as u32, |link| link.body)));
            // Compliances are numbered in the order of their first use.
            if usize::from(row.compliance) == stiffnesses.len() {
                stiffnesses.push(six(|side| T::of(placed[side].map_or(0.0, stiffness))));
            }
        }
        strays.shrink_to_fit();
        Self { springs, neighbours, stiffnesses, strays }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.neighbours) + bytes_of(&self.stiffnesses) + bytes_of(&self.strays)
    }
}

kernel! {
    /// The loads that would cause these motions.
    pub fn apply(level: &Level<T>, tile: &Tile<T>, stencil: &Stencil<T>, motions: &[Six<T>], loads: &mut [Six<T>]) {
        let (springs, owns) = (&*stencil.springs, &motions[tile.bodies()]);
        let [along_x, along_y, along_z] = &springs.diagonals;
        for (((row, n), own), load) in tile.rows.iter().zip(&stencil.neighbours).zip(owns).zip(&mut *loads) {
            let (own, k) = (V::load(own), &stencil.stiffnesses[usize::from(row.compliance)]);
            // How far the body's turn carries the next cell along each axis.
            let (o, p, q) = (V::zero(), own.lowered().yzx(), V::zero() - own.lowered().zxy());
            let (swing_x, swing_y, swing_z) = (V::pick(o, p, q), V::pick(q, o, p), V::pick(p, q, o));
            let west = V::splat(k[0]) * (own - V::load(&motions[n[0] as usize]) - swing_x);
            let down = V::splat(k[1]) * (own - V::load(&motions[n[1] as usize]) - swing_y);
            let north = V::splat(k[2]) * (own - V::load(&motions[n[2] as usize]) - swing_z);
            let east = V::splat(k[3]) * (own - V::load(&motions[n[3] as usize]) + swing_x);
            let up = V::splat(k[4]) * (own - V::load(&motions[n[4] as usize]) + swing_y);
            let south = V::splat(k[5]) * (own - V::load(&motions[n[5] as usize]) + swing_z);
            let straight =
                V::load(along_x) * (east + west) + V::load(along_y) * (up + down) + V::load(along_z) * (south + north);
            // The sum of each axis crossed with the difference along it.
            let (x, y, z) = (east - west, up - down, south - north);
            let curl = V::pick(z, x, y).zxy() - V::pick(y, z, x).yzx();
            *load = (straight + V::load(&springs.levers) * curl.swap_halves()).store();
        }
        for stray in &stencil.strays {
            let (row, direction) = (usize::from(stray.row), usize::from(stray.direction.0));
            let gap = level.arms[direction].gap(V::load(&owns[row]), V::load(&motions[stray.body as usize]));
            let load = springs.by_direction[direction].times(V::splat(stray.stiffness) * gap);
            loads[row] = (V::load(&loads[row]) + load).store();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::kernels;
    use super::super::level::{TileBuilder, scramble};
    use super::*;
    use crate::grid::Pos;
    use crate::load::elastic::frame::resistance;

    const BODY_COUNT: usize = 300;

    /// Bodies with a few links each: some by an edge, some two on a side, and many alike but for their order.
    fn tangle() -> Tile<f64> {
        let mut builder = TileBuilder::new(0..BODY_COUNT, 1.0);
        for body in 0..BODY_COUNT as u64 {
            for roll in (0..1 + body % 7).map(|i| scramble(body * 8 + i) as usize) {
                let direction = Direction([10, 10, 12, 4, 14, 16, 22, 1, 26][roll % 9]);
                let (stiffness, other) = ([1e6, 3e6][roll >> 8 & 1], (roll >> 9) % (BODY_COUNT + 1));
                let signature = scramble(stiffness as u64 + u64::from(direction.0));
                builder.link(other, direction, signature, || (stiffness, resistance(direction, stiffness)));
            }
            builder.finish_body(Pos::default());
        }
        builder.finish()
    }

    #[test]
    fn a_stencil_gives_the_loads_that_the_links_do() {
        let mut level = Level::new(vec![tangle()], 0, 1.0);
        let wobble = |i: usize| Six::of(&six(|lane| (scramble((6 * i + lane) as u64) % 1000) as f64 * 1e-6));
        let motions: Vec<_> = (0..level.slot_count).map(wobble).collect();
        let loads = |level: &Level<f64>, is_wide| {
            let mut loads = level.vector();
            kernels::apply(Instructions::choose(is_wide), level, &level.tiles[0], &motions, &mut loads);
            loads
        };
        let plain = loads(&level, false);
        let springs = Arc::new(UnitSprings::new(|direction| resistance(direction, 1.0)));
        level.tiles[0].stencil = Some(Stencil::of(&level.tiles[0], springs));
        assert_eq!(loads(&level, true), loads(&level, false));
        for (plain, quick) in plain.iter().zip(loads(&level, true)) {
            assert!(plain.0.iter().zip(quick.0).all(|(a, b)| (a - b).abs() < 1e-8), "{plain:?} {quick:?}");
        }
    }
}
