//! One level of the hierarchy: rigid bodies on a grid, joined by springs. On the first level the bodies are blocks.
//!
//! A level is cut into tiles that depend on the shape alone. Threads take whole tiles, and sums over tiles are taken in
//! order, so the number of threads changes no bit.

use std::hint::black_box;
use std::ops::Range;

use super::lanes::{Real, Six};
use super::matrix::{Arm, Matrix, Packed};
use super::stencil::Stencil;
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::load::bytes_of;
use crate::load::elastic::joint::{Direction, Vector, triple};

const CACHE_LINE_BYTES: usize = 64;

pub struct Level<T> {
    pub tiles: Vec<Tile<T>>,
    /// The bodies that move. Those numbered from here on are held still.
    pub body_count: usize,
    /// The length of a vector: the bodies that move, then those that are held, and the ground last.
    pub slot_count: usize,
    pub link_count: u64,
    pub spacing_m: f64,
    /// To a neighbour, by direction.
    pub arms: Box<[Arm<T>; 32]>,
    /// From the middle of a cube of the next level, by octant.
    pub octant_arms: Box<[Arm<T>; 8]>,
}

/// Consecutive bodies. Most joints are alike, so each kind of spring is stored once for the tile.
#[derive(Default)]
pub struct Tile<T> {
    pub first: usize,
    pub rows: Vec<Row>,
    pub links: Vec<Link>,
    /// The bodies outside the tile that its links lead to.
    halo: Vec<u32>,
    /// By kind: the force on a body for a motion of its neighbour.
    pub springs: Vec<Packed<T>>,
    pub kinds: Vec<Kind>,
    /// The inverses of the bodies' own stiffnesses.
    pub compliances: Vec<Packed<T>>,
    /// On the first level only.
    pub stencil: Option<Stencil<T>>,
    /// Each body's cell, on this level's grid, until the next level has been made.
    pub cells: Vec<Pos>,
    /// The bodies of the next level that this tile's bodies are part of.
    pub parents: Range<usize>,
}

/// One body. Its links follow those of the body before: first to earlier bodies of the tile, then to bodies outside
/// the tile, then to later bodies of the tile.
#[derive(Clone, Copy)]
pub struct Row {
    pub counts: [u16; 3],
    pub compliance: u16,
    /// Counted from the tile's first parent.
    pub parent: u16,
    pub octant: u8,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub body: u32,
    pub kind: u32,
}

#[derive(Clone, Copy)]
pub struct Kind {
    pub direction: Direction,
    /// The sum of the axial stiffnesses of the joints that the spring stands for.
    pub stiffness_kn_m: f64,
    /// The same for springs that are made of the same parts.
    pub signature: u64,
}

impl Row {
    #[inline(always)]
    pub fn link_count(&self) -> usize {
        self.counts.iter().map(|&count| usize::from(count)).sum()
    }
}

impl<T: Real> Tile<T> {
    pub fn bodies(&self) -> Range<usize> {
        self.first..self.first + self.rows.len()
    }

    /// Brings into the cache all the motions that the tile's links lead to, which a kernel would wait for one by one.
    /// It reads them, since the processor drops most of so many prefetch hints.
    pub fn fetch(&self, motions: &[Six<T>]) {
        let halo = self.halo.iter().fold(0, |sum, &body| sum ^ motions[body as usize].0[0].into().to_bits());
        black_box(touch(&motions[self.bodies()]) ^ halo);
    }

    /// The same for its springs and compliances. They lie in the order of their first use, which suits only a kernel
    /// that goes forward.
    pub fn fetch_matrices(&self) {
        for matrices in [&self.springs, &self.compliances] {
            black_box(matrices.iter().fold(0, |sum, matrix| sum ^ touch(matrix.diagonals())));
        }
    }

    /// Each body's links.
    pub fn links_by_row(&self) -> impl Iterator<Item = &[Link]> {
        let mut rest = self.links.as_slice();
        self.rows.iter().map(move |row| rest.split_off(..row.link_count()).unwrap_or_default())
    }

    /// The force on a body, of a spring of that kind, that resists a motion of the body itself.
    pub fn resistance(&self, kind: u32, spacing_m: f64) -> Matrix {
        let direction = self.kinds[kind as usize].direction;
        self.springs[kind as usize].matrix().driven_from(reach(direction, spacing_m))
    }
}

/// Reads one number from each cache line.
#[inline(always)]
fn touch<T: Real>(sixes: &[Six<T>]) -> u64 {
    sixes.chunks(CACHE_LINE_BYTES / size_of::<Six<T>>()).fold(0, |sum, line| sum ^ line[0].0[0].into().to_bits())
}

#[inline]
pub fn reach(direction: Direction, spacing_m: f64) -> Vector {
    triple(|axis| direction.vector()[axis] * spacing_m)
}

#[inline]
pub fn octant_offset(octant: u8, spacing_m: f64) -> Vector {
    triple(|axis| (f64::from(octant >> axis & 1) - 0.5) * spacing_m)
}

/// Spreads a number's bits, so that sums of the results tell collections apart.
pub const fn scramble(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl<T: Real> Level<T> {
    pub fn new(tiles: Vec<Tile<T>>, held_count: usize, spacing_m: f64) -> Self {
        let body_count = tiles.last().map_or(0, |tile| tile.bodies().end);
        Self {
            body_count,
            slot_count: body_count + held_count + 1,
            link_count: tiles.iter().map(|tile| tile.links.len() as u64).sum(),
            spacing_m,
            arms: Box::new(std::array::from_fn(|i| Arm::new(reach(Direction(i as u8 % 27), spacing_m)))),
            octant_arms: Box::new(std::array::from_fn(|i| Arm::new(octant_offset(i as u8, spacing_m)))),
            tiles,
        }
    }

    pub fn vector(&self) -> Vec<Six<T>> {
        vec![Six::default(); self.slot_count]
    }

    /// Each tile, with its part of a list that has an item for every body.
    pub fn split<'a, I>(&'a self, mut items: &'a mut [I]) -> Vec<(&'a Tile<T>, &'a mut [I])> {
        self.tiles.iter().map(|tile| (tile, items.split_off_mut(..tile.rows.len()).unwrap_or_default())).collect()
    }

    /// The budget units of a pass that uses every link once.
    pub fn pass_units(&self) -> u64 {
        (self.link_count + self.body_count as u64) / 4 + 10
    }

    /// The budget units of a pass that uses no link.
    pub fn vector_units(&self) -> u64 {
        self.body_count as u64 / 4 + 2
    }

    pub fn heap_bytes(&self) -> usize {
        let of_tile = |tile: &Tile<T>| {
            let tables = bytes_of(&tile.springs) + bytes_of(&tile.kinds) + bytes_of(&tile.compliances);
            let links = bytes_of(&tile.links) + tile.stencil.as_ref().map_or(0, Stencil::heap_bytes);
            bytes_of(&tile.rows) + links + bytes_of(&tile.halo) + bytes_of(&tile.cells) + tables
        };
        self.tiles.iter().map(of_tile).sum()
    }
}

/// Fills a tile, one body after another.
pub struct TileBuilder<T> {
    tile: Tile<T>,
    bodies: Range<usize>,
    spacing_m: f64,
    kinds: HashMap<u64, u32>,
    resistances: Vec<Matrix>,
    compliances: HashMap<u64, u16>,
    /// The present body's links, in their three classes.
    pending: [Vec<Link>; 3],
    signature: u64,
}

impl<T: Real> TileBuilder<T> {
    pub fn new(bodies: Range<usize>, spacing_m: f64) -> Self {
        let count = bodies.len();
        let (rows, cells, links) =
            (Vec::with_capacity(count), Vec::with_capacity(count), Vec::with_capacity(count * 6));
        Self {
            tile: Tile { first: bodies.start, rows, cells, links, ..Tile::default() },
            bodies,
            spacing_m,
            kinds: HashMap::with_capacity_and_hasher(count.min(256), Default::default()),
            resistances: Vec::new(),
            compliances: HashMap::with_capacity_and_hasher(count.min(1024), Default::default()),
            pending: Default::default(),
            signature: 0,
        }
    }

    /// Links the present body to another. If no spring has that signature yet, `make` gives its stiffness, and its
    /// resistance to a motion of the present body.
    #[inline]
    pub fn link(&mut self, body: usize, direction: Direction, signature: u64, make: impl FnOnce() -> (f64, Matrix)) {
        let kind = *self.kinds.entry(signature).or_insert_with(|| {
            let (stiffness_kn_m, resistance) = make();
            self.tile.springs.push(Packed::of(&resistance.driven_from(reach(direction, -self.spacing_m))));
            self.tile.kinds.push(Kind { direction, stiffness_kn_m, signature });
            self.resistances.push(resistance);
            self.tile.kinds.len() as u32 - 1
        });
        let class = if self.bodies.contains(&body) { 2 * usize::from(body > self.tile.bodies().end) } else { 1 };
        self.pending[class].push(Link { body: body as u32, kind });
        self.signature = self.signature.wrapping_add(signature);
    }

    pub fn finish_body(&mut self, cell: Pos) {
        let compliance = *self.compliances.entry(std::mem::take(&mut self.signature)).or_insert_with(|| {
            let mut stiffness = Matrix::default();
            for link in self.pending.iter().flatten() {
                stiffness.add(&self.resistances[link.kind as usize]);
            }
            self.tile.compliances.push(Packed::of(&stiffness.inverse()));
            (self.tile.compliances.len() - 1) as u16
        });
        let [earlier, outside, later] = &self.pending;
        let counts = [earlier.len() as u16, outside.len() as u16, later.len() as u16];
        self.tile.halo.extend(outside.iter().map(|link| link.body));
        let octant = ((cell.x & 1) | (cell.y & 1) << 1 | (cell.z & 1) << 2) as u8;
        self.tile.rows.push(Row { counts, compliance, parent: 0, octant });
        self.tile.cells.push(cell);
        for links in &mut self.pending {
            self.tile.links.append(links);
        }
    }

    pub fn finish(mut self) -> Tile<T> {
        self.tile.halo.sort_unstable();
        self.tile.halo.dedup();
        self.tile.halo.shrink_to_fit();
        self.tile.links.shrink_to_fit();
        self.tile.springs.shrink_to_fit();
        self.tile.kinds.shrink_to_fit();
        self.tile.compliances.shrink_to_fit();
        self.tile
    }
}
