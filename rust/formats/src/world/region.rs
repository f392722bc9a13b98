//! A region file: a header that locates up to 32 × 32 chunks, each compressed by itself.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use corbel_engine::grid::{ChunkPos, Pos};

use super::chunk;
use crate::compression::{self, Compression};
use crate::{Fault, limits};

const SECTOR_BYTES: usize = 4096;
const HEADER_SECTOR_COUNT: u32 = 2;
pub const HEADER_BYTES: u64 = HEADER_SECTOR_COUNT as u64 * SECTOR_BYTES as u64;

/// 32 × 32 chunks, counted in regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionPos {
    pub x: i32,
    pub z: i32,
}

impl RegionPos {
    pub const fn of(chunk: ChunkPos) -> Self {
        Self { x: chunk.x >> 5, z: chunk.z >> 5 }
    }

    /// In the file's order: x fastest.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        (0..1024).map(move |i| ChunkPos { x: (self.x << 5) | (i & 31), z: (self.z << 5) | (i >> 5) })
    }

    /// From a name such as `r.-1.0.mca`.
    pub(super) fn from_name(file: &Path) -> Option<Self> {
        let name = file.file_name()?.to_str()?.to_ascii_lowercase();
        let (x, z) = name.strip_prefix("r.")?.strip_suffix(".mca")?.split_once('.')?;
        Self { x: x.parse().ok()?, z: z.parse().ok()? }.within_limit()
    }

    /// From what its chunks say, for a file that has lost its name.
    pub(super) fn from_content(file: &Path) -> Result<Self, Fault> {
        let header = Header::read(file)?;
        let origin = Self { x: 0, z: 0 };
        let stored = origin.chunks().filter_map(|pos| Some((pos, header.location(pos)?)));
        let own = stored.take(16).find_map(|(pos, location)| chunk::own_position(&location.read(file, pos).ok()?));
        Ok(own.and_then(|pos| Self::of(pos).within_limit()).unwrap_or(origin))
    }

    fn within_limit(self) -> Option<Self> {
        let limit = (Pos::LIMIT >> 9).unsigned_abs();
        (self.x.unsigned_abs() < limit && self.z.unsigned_abs() < limit).then_some(self)
    }
}

/// True if most of the header's entries could locate a chunk. A region has no magic number.
pub fn is_region_file(path: &Path) -> Result<bool, Fault> {
    const MAX_SECTOR: u32 = 1 << 19;
    let mut start = Vec::new();
    compression::open(path)?.take(SECTOR_BYTES as u64).read_to_end(&mut start)?;
    let entries = || start.as_chunks().0.iter().filter_map(|&entry| Location::of(entry));
    let is_plausible = |at: &Location| (HEADER_SECTOR_COUNT..MAX_SECTOR).contains(&at.sector) && at.sector_count > 0;
    let is_nbt = start.starts_with(&[0x0a, 0]) || Compression::of(&start) != Compression::None;
    Ok(!is_nbt && 2 * entries().filter(is_plausible).count() > entries().count())
}

pub struct Header([u8; SECTOR_BYTES]);

impl Header {
    pub fn read(file: &Path) -> Result<Self, Fault> {
        let mut file = compression::open(file)?;
        let mut header = Self([0; SECTOR_BYTES]);
        // The game leaves empty files for regions that it only looked at.
        if file.metadata()?.len() > 0 {
            file.read_exact(&mut header.0)?;
        }
        Ok(header)
    }

    pub fn location(&self, pos: ChunkPos) -> Option<Location> {
        Location::of(self.0.as_chunks().0[((pos.z & 31) * 32 + (pos.x & 31)) as usize])
    }
}

#[derive(Clone, Copy)]
pub struct Location {
    sector: u32,
    sector_count: u8,
}

impl Location {
    fn of(entry: [u8; 4]) -> Option<Self> {
        (entry != [0; 4]).then(|| Self { sector: u32::from_be_bytes(entry) >> 8, sector_count: entry[3] })
    }

    /// The chunk's NBT.
    pub fn read(self, path: &Path, pos: ChunkPos) -> Result<Vec<u8>, Fault> {
        const IS_EXTERNAL: u8 = 0x80;

        if self.sector < HEADER_SECTOR_COUNT {
            return Err(Fault::damaged("the region's header places it inside the header"));
        }
        let mut file = compression::open(path)?;
        file.seek(SeekFrom::Start(u64::from(self.sector) * SECTOR_BYTES as u64))?;
        let mut prefix = [0; 5];
        file.read_exact(&mut prefix)?;
        let [length @ .., kind] = prefix;
        let length = u32::from_be_bytes(length) as usize;
        // Spigot lets a chunk run on past the greatest count that the header can hold.
        let room = if self.sector_count == u8::MAX {
            limits::CHUNK_BYTES
        } else {
            usize::from(self.sector_count) * SECTOR_BYTES
        };
        if !(1..=room).contains(&length) {
            return Err(Fault::damaged(format_args!("it declares a size of {length} bytes, and has room for {room}")));
        }
        let compression = match kind & !IS_EXTERNAL {
            1 => Compression::Gzip,
            2 => Compression::Zlib,
            3 => Compression::None,
            4 => Compression::Lz4,
            127 => return Err(Fault::Unsupported("it has a server's custom compression".into())),
            other => return Err(Fault::damaged(format_args!("{other} is not a kind of compression"))),
        };
        let packed = if kind & IS_EXTERNAL == 0 {
            let mut packed = vec![0; length - 1];
            file.read_exact(&mut packed)?;
            packed
        } else {
            let name = format!("c.{}.{}.mcc", pos.x, pos.z);
            compression::read_file(&path.with_file_name(&name), limits::CHUNK_BYTES).map_err(|fault| match fault {
                Fault::Io(cause) => Fault::damaged(format_args!("it is kept in {name}, which cannot be read: {cause}")),
                fault => fault,
            })?
        };
        compression.unpack(packed, limits::CHUNK_BYTES)
    }
}
