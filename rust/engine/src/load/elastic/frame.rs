//! A copy of the members that one solve works on, so that edits can go on while it is paused.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::cells::Cells;
use super::joint::{Action, Direction, Fabric, Motion, STILL, Vector, stiffness_kn_m};
use super::pace::Pace;
use super::site::{Id, Site};
use super::solver::lanes::Real;
use super::solver::level::{Level, Link, Tile, TileBuilder, scramble};
use super::solver::matrix::{Matrix, six};
use super::solver::stencil::{Stencil, UnitSprings};
use crate::grid::{Bounds, Faces, Pos};
use crate::hash::HashMap;
use crate::load::bytes_of;

/// A tile has between this many blocks and twice as many.
const TILE_BLOCKS: usize = 2048;

pub struct Frame {
    /// Those that may move, in Z order, then those that are held where they are.
    pub parts: Vec<Part>,
    pub free_count: usize,
    /// Whether nothing has moved yet, so that no joint has any force.
    pub is_at_rest: bool,
    /// The lowest corner, from which the solver counts cells.
    pub origin: Pos,
    fabrics: Arc<[Fabric]>,
    loads_kn: HashMap<Id, Vector>,
    pub tiles: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub id: Id,
    pub pos: Pos,
    material: u16,
    ground: Faces,
    pub strength_factor: f64,
    pub motion: Motion,
}

/// Interleaves the bits of the coordinates, which puts each aligned cube's cells together.
fn z_order(cell: Pos) -> u64 {
    let spread = |c: i32| {
        const STEPS: [(u32, u64); 5] = [
            (32, 0x001f_0000_0000_ffff),
            (16, 0x001f_0000_ff00_00ff),
            (8, 0x100f_00f0_0f00_f00f),
            (4, 0x10c3_0c30_c30c_30c3),
            (2, 0x1249_2492_4924_9249),
        ];
        STEPS.iter().fold(c as u64 & 0x1f_ffff, |word, (shift, mask)| (word | word << shift) & mask)
    };
    spread(cell.x) | spread(cell.z) << 1 | spread(cell.y) << 2
}

impl Frame {
    /// The budget units for copying one member.
    pub const COPY_UNITS: u64 = 5;

    /// `held` must have every other member that touches a free one.
    pub fn copy(site: &Site, free: &[Id], held: &[Id]) -> Self {
        let origin = Bounds::enclosing(free.iter().map(|&id| site.block(id).pos)).map_or(Pos::default(), |b| b.min);
        let key = |&id: &Id| (z_order(site.block(id).pos - origin), id);
        let part = |id: Id| {
            let block = site.block(id);
            let (material, ground) = (block.member.material.0, block.member.ground);
            let strength_factor = block.strength_factor();
            Part { id, pos: block.pos, material, ground, strength_factor, motion: block.motion }
        };
        let mut parts = Vec::with_capacity(free.len() + held.len());
        let mut order: Vec<(u64, Id)>;
        if free.len() > 2 * TILE_BLOCKS {
            order = free.par_iter().map(key).collect();
            order.par_sort_unstable();
            parts.par_extend(order.par_iter().map(|&(_, id)| part(id)));
        } else {
            order = free.iter().map(key).collect();
            order.sort_unstable();
            parts.extend(order.iter().map(|&(_, id)| part(id)));
        }
        parts.extend(held.iter().map(|&id| part(id)));

        let (mut tiles, mut start) = (Vec::new(), 0);
        while start < order.len() {
            // Cutting between the largest cubes leaves tiles with the least surface.
            let cuts = start + TILE_BLOCKS..(start + 2 * TILE_BLOCKS).min(order.len().saturating_sub(TILE_BLOCKS / 2));
            let end = cuts.max_by_key(|&at| order[at - 1].0 ^ order[at].0).unwrap_or(order.len());
            tiles.push(start..end);
            start = end;
        }
        let loads_kn = if site.loads_kn.is_empty() {
            HashMap::default()
        } else {
            free.iter().filter_map(|id| Some((*id, *site.loads_kn.get(id)?))).collect()
        };
        Self {
            is_at_rest: parts.iter().all(|part| part.motion == STILL),
            parts,
            free_count: free.len(),
            origin,
            fabrics: site.fabrics.clone(),
            loads_kn,
            tiles,
        }
    }

    pub fn fabric(&self, part: &Part) -> &Fabric {
        &self.fabrics[usize::from(part.material)]
    }

    /// Weight and outside force.
    pub fn load(&self, part: &Part) -> Motion {
        let [x, y, z] = self.loads_kn.get(&part.id).copied().unwrap_or_default();
        [x, y - self.fabric(part).weight_kn, z, 0.0, 0.0, 0.0]
    }

    /// The first level of the solver: one body for each block.
    pub async fn level<T: Real>(&self, rigidity_kn: fn(&Fabric) -> f64, pace: &Pace) -> Level<T> {
        // Counted from the origin, the parts fill one brick of the map after another.
        let mut cells = Cells::default();
        for (chunk, parts) in self.parts.chunks(TILE_BLOCKS).enumerate() {
            cells.extend(parts.iter().map(|part| part.pos - self.origin).zip((chunk * TILE_BLOCKS) as u32..));
            pace.spend(parts.len() as u64).await;
        }
        let springs = Arc::new(UnitSprings::new(|direction| resistance(direction, 1.0)));
        let build = |bodies: Range<usize>| {
            let (mut builder, mut reader) = (TileBuilder::new(bodies.clone(), 1.0), cells.reader());
            for part in &self.parts[bodies] {
                let mut link = |body: usize, direction: Direction, other: &Part| {
                    let (a, b) = (rigidity_kn(self.fabric(part)), rigidity_kn(self.fabric(other)));
                    let stiffness = stiffness_kn_m(direction, a, b);
                    let signature = scramble(scramble(stiffness.to_bits()) ^ u64::from(direction.0));
                    builder.link(body, direction, signature, || (stiffness, resistance(direction, stiffness)));
                };
                let around = reader.around(part.pos - self.origin);
                for direction in Direction::joined(around.present) {
                    let other = around.numbers[usize::from(direction.0)] as usize;
                    link(other, direction, &self.parts[other]);
                }
                if !part.ground.is_empty() {
                    part.ground.iter().for_each(|face| link(self.parts.len(), Direction::through(face), part));
                }
                builder.finish_body(part.pos - self.origin);
            }
            let mut tile = builder.finish();
            tile.stencil = Some(Stencil::of(&tile, springs.clone()));
            tile
        };
        let tiles = pace.each(self.tiles.clone(), 25 * self.free_count as u64, build).await;
        Level::new(tiles, self.parts.len() - self.free_count, 1.0)
    }

    /// What one of a part's joints does to it.
    #[inline(always)]
    pub fn action<T>(&self, tile: &Tile<T>, part: &Part, link: &Link) -> Action {
        let (kind, other) = (&tile.kinds[link.kind as usize], self.parts.get(link.body as usize));
        Action::new(kind.direction, kind.stiffness_kn_m, &part.motion, other.map_or(&STILL, |other| &other.motion))
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.parts)
    }
}

/// The load that moves a block against one joint whose other end is held.
pub fn resistance(direction: Direction, stiffness_kn_m: f64) -> Matrix {
    Matrix(six(|i| {
        let mut motion = STILL;
        motion[i] = -1.0;
        Action::new(direction, stiffness_kn_m, &motion, &STILL).at_centre()
    }))
}
