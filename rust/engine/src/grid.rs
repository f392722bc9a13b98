//! Positions on the block grid. One cell is one metre, and y is up.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A cell, or an offset between cells. Ordered by y, then x, then z: the canonical order of removals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Pos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl Pos {
    /// No coordinate that enters the engine is larger than this, so sums of positions cannot overflow.
    pub const LIMIT: i32 = 1 << 25;

    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    pub const fn offset(self, dx: i32, dy: i32, dz: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.z + dz)
    }

    pub const fn above(self) -> Self {
        self.offset(0, 1, 0)
    }

    pub const fn below(self) -> Self {
        self.offset(0, -1, 0)
    }

    pub const fn step(self, face: Face) -> Self {
        let by = face.normal();
        self.offset(by.x, by.y, by.z)
    }

    /// The 26 cells that touch this one by a face, an edge or a corner, in canonical order.
    pub fn around(self) -> impl Iterator<Item = Pos> {
        (0..27).filter(|&i| i != 13).map(move |i| self.offset(i / 3 % 3 - 1, i / 9 - 1, i % 3 - 1))
    }

    pub const fn section(self) -> SectionPos {
        SectionPos { x: self.x >> 4, y: self.y >> 4, z: self.z >> 4 }
    }

    pub const fn chunk(self) -> ChunkPos {
        self.section().chunk()
    }

    /// The index within its section, in the game's own order.
    pub const fn index(self) -> usize {
        (((self.y & 15) << 8) | ((self.z & 15) << 4) | (self.x & 15)) as usize
    }

    pub fn centre(self) -> [f64; 3] {
        [self.x, self.y, self.z].map(|c| f64::from(c) + 0.5)
    }

    pub fn is_within_limit(self) -> bool {
        [self.x, self.y, self.z].iter().all(|c| (-Self::LIMIT..=Self::LIMIT).contains(c))
    }
}

impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x, self.z).cmp(&(other.y, other.x, other.z))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Pos {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(mix(self.x, self.y, self.z));
    }
}

/// One word for the hasher in place of three. Distinct for all cells of a game world.
const fn mix(x: i32, y: i32, z: i32) -> u64 {
    ((x as u64) << 38) ^ ((z as u64 & 0x3ff_ffff) << 12) ^ (y as u64 & 0xfff)
}

impl Add for Pos {
    type Output = Pos;
    fn add(self, by: Pos) -> Pos {
        self.offset(by.x, by.y, by.z)
    }
}

impl Sub for Pos {
    type Output = Pos;
    fn sub(self, by: Pos) -> Pos {
        self.offset(-by.x, -by.y, -by.z)
    }
}

impl From<[i32; 3]> for Pos {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Pos> for [i32; 3] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y, pos.z]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}

/// A 16 × 16 × 16 section, counted in sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SectionPos {
    pub x: i32,
    pub z: i32,
    pub y: i32,
}

impl SectionPos {
    pub const CELL_COUNT: usize = 4096;

    pub const fn chunk(self) -> ChunkPos {
        ChunkPos { x: self.x, z: self.z }
    }

    /// The cell with that [`Pos::index`].
    pub const fn cell(self, index: usize) -> Pos {
        let i = index as i32;
        Pos::new((self.x << 4) | (i & 15), (self.y << 4) | (i >> 8), (self.z << 4) | ((i >> 4) & 15))
    }
}

impl Hash for SectionPos {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(mix(self.x, self.y, self.z));
    }
}

/// A column of sections, as the game loads them, counted in chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos {
    pub x: i32,
    pub z: i32,
}

impl ChunkPos {
    pub const fn section(self, y: i32) -> SectionPos {
        SectionPos { x: self.x, y, z: self.z }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    Down,
    Up,
    North,
    South,
    West,
    East,
}

impl Face {
    pub const ALL: [Face; 6] = [Face::Down, Face::Up, Face::North, Face::South, Face::West, Face::East];
    pub const HORIZONTAL: [Face; 4] = [Face::North, Face::South, Face::West, Face::East];

    pub const fn normal(self) -> Pos {
        match self {
            Face::Down => Pos::new(0, -1, 0),
            Face::Up => Pos::new(0, 1, 0),
            Face::North => Pos::new(0, 0, -1),
            Face::South => Pos::new(0, 0, 1),
            Face::West => Pos::new(-1, 0, 0),
            Face::East => Pos::new(1, 0, 0),
        }
    }

    pub const fn opposite(self) -> Face {
        Self::ALL[self as usize ^ 1]
    }
}

/// A set of faces of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Faces(u8);

impl Faces {
    pub const NONE: Faces = Faces(0);

    /// One bit for each face, in the order of [`Face::ALL`]. The two highest are ignored.
    pub const fn from_bits(bits: u8) -> Faces {
        Faces(bits & 63)
    }

    pub const fn bits(self) -> u8 {
        self.0
    }

    pub const fn with(self, face: Face) -> Faces {
        Faces(self.0 | 1 << face as u8)
    }

    pub const fn contains(self, face: Face) -> bool {
        self.0 & 1 << face as u8 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = Face> {
        let mut left = u32::from(self.0);
        std::iter::from_fn(move || {
            let face = *Face::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(face)
        })
    }
}

impl FromIterator<Face> for Faces {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        faces.into_iter().fold(Faces::NONE, Faces::with)
    }
}

/// A box of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Pos,
    pub max: Pos,
}

impl Bounds {
    /// The box between two opposite corners, given in any order.
    pub fn between(a: Pos, b: Pos) -> Self {
        Self {
            min: Pos::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            max: Pos::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z)),
        }
    }

    /// The smallest box that holds all the cells, if there are any.
    pub fn enclosing(cells: impl IntoIterator<Item = Pos>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let first = cells.next()?;
        Some(cells.fold(Self::between(first, first), Self::including))
    }

    pub fn including(self, pos: Pos) -> Self {
        Self { min: Self::between(self.min, pos).min, max: Self::between(self.max, pos).max }
    }

    pub const fn grown(self, by: i32) -> Self {
        Self { min: self.min.offset(-by, -by, -by), max: self.max.offset(by, by, by) }
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.including(pos) == self
    }

    /// The cells that they share, if any.
    pub fn overlap(self, other: Bounds) -> Option<Self> {
        let (min, max) = (Self::between(self.min, other.min).max, Self::between(self.max, other.max).min);
        (min.x <= max.x && min.y <= max.y && min.z <= max.z).then_some(Self { min, max })
    }

    /// True if they share a cell.
    pub fn touches(self, other: Bounds) -> bool {
        self.overlap(other).is_some()
    }

    pub fn size(self) -> Pos {
        (self.max - self.min).offset(1, 1, 1)
    }

    pub fn cell_count(self) -> u64 {
        let size = self.size();
        (size.x as u64).saturating_mul(size.y as u64).saturating_mul(size.z as u64)
    }

    /// Every cell, in canonical order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let Self { min, max } = self;
        (min.y..=max.y)
            .flat_map(move |y| (min.x..=max.x).flat_map(move |x| (min.z..=max.z).map(move |z| Pos::new(x, y, z))))
    }

    /// Every section that the box touches.
    pub fn sections(self) -> impl Iterator<Item = SectionPos> {
        let (low, high) = (self.min.section(), self.max.section());
        Self::between(Pos::new(low.x, low.y, low.z), Pos::new(high.x, high.y, high.z))
            .cells()
            .map(|Pos { x, y, z }| SectionPos { x, y, z })
    }
}
