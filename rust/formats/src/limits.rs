//! What the readers refuse, so that no file can take more than a few hundred megabytes or a few seconds.

/// Of a schematic, both on disk and unpacked.
pub const BUILD_BYTES: usize = 128 << 20;
/// Of one chunk, both on disk and unpacked.
pub const CHUNK_BYTES: usize = 32 << 20;
/// Of NBT lists and compounds within each other: the game's own limit.
pub const NESTING_DEPTH: usize = 512;
/// Of a schematic, air included.
pub const CELL_COUNT: u64 = 1 << 28;
/// Of a schematic, air left out.
pub const BLOCK_COUNT: usize = 1 << 23;
/// Of those that bear load, unless the settings allow more. A solve takes about 600 bytes for each.
pub const MEMBER_COUNT: usize = 1_500_000;
/// Of a schematic along any axis.
pub const SIDE_LENGTH: i32 = 65_535;
/// Of one that the whole engine is to run, which holds every chunk under it.
pub const STAGED_SIDE_LENGTH: i32 = 2000;
/// Of one palette.
pub const PALETTE_LENGTH: usize = 1 << 16;
/// Of a Litematica file.
pub const REGION_COUNT: usize = 4096;
/// Of a block state with its properties.
pub const STATE_NAME_BYTES: usize = 1024;
/// Of unknown blocks that get a table entry of their own. The rest are read as their vanilla look-alikes.
pub const UNKNOWN_BLOCK_COUNT: usize = 4096;
