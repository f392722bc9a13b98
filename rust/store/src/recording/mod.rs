//! Recordings: a header, then one deflate stream of ticks, each its batch and a hash of the actions that it gave.
//! A recording starts with a new engine, whose first batch is the snapshot.

mod desk;
mod replay;
mod snapshot;
mod writer;

pub use desk::Desk;
pub use replay::{Replay, ReplayError};

use corbel_engine::protocol::{self, Action, Batch};

const MAGIC: &[u8; 16] = b"CORBEL RECORDING";
const FORMAT_VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_BATCH_BYTES: u32 = 256 << 20;
/// Of all batches together, before deflating.
const MAX_STREAM_BYTES: u64 = 2 << 30;
/// Twelve hours.
const MAX_TICKS: u64 = 864_000;

const EMPTY_HASH: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a, which is the same everywhere and for ever.
fn hash(start: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(start, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn hash_of(actions: &Batch<Action>) -> u64 {
    let mut bytes = Vec::new();
    protocol::encode(actions, &mut bytes);
    hash(EMPTY_HASH, &bytes)
}
