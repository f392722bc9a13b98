//! Keeps the engine within `limits.memoryMb`: large work starts only if what it will take still fits. Costs are counts
//! of blocks and sections times the figures here, never the allocator's word, so a replay refuses the same work.
//!
//! Each figure is a measured peak, rounded up. The native library's test holds them to its allocator.

use crate::grid::Pos;

/// A state in the block table, with its share of the materials and of the table's JSON, which a recording needs.
pub(crate) const STATE_BYTES: u64 = 256;
/// A section of the mirror, or a ledger.
pub(crate) const SECTION_BYTES: u64 = 4608;
/// An event, and the edit that it makes, until the tick has routed them.
pub(crate) const EVENT_BYTES: u64 = 512;
/// A warm or weakened block, one that a harm waits for, or one that waits for its chunk or its page.
pub(crate) const NOTE_BYTES: u64 = 256;
/// A block that is being put back, with the receipt for an ordinary block's loot.
pub(crate) const UNDO_BYTES: u64 = 512;

/// The store's cache, the settings' schema and the like.
const FIXED_BYTES: u64 = 3 << 20;
/// Caches need time to be of use, so they are dropped no more often than this.
const DROP_TICKS: u64 = 20;
const TELL_TICKS: u64 = 1200;

/// Of blocks from the decision to the landing. Only so many can be in rigid pieces, which cost more than the rest.
pub(crate) fn fall_bytes(block_count: u64) -> u64 {
    640 * block_count + 512 * block_count.min(3 * 8192)
}

/// The memory that work may still be given in this tick, on the whole server.
#[derive(Default)]
pub struct Room {
    left_bytes: u64,
    /// What only small work and falls may take, so that a cathedral cannot stop a cottage from being judged.
    reserve_bytes: u64,
    is_short: bool,
    last_drop_tick: Option<u64>,
    last_told_tick: Option<u64>,
}

impl Room {
    /// What all counted work may take together. The last eighth of the limit is for what is not counted.
    pub(crate) fn total_bytes(memory_mb: u32) -> u64 {
        ((u64::from(memory_mb) << 20) / 8 * 7).saturating_sub(FIXED_BYTES)
    }

    /// Returns whether every level must drop its caches in this tick.
    pub(crate) fn begin_tick(&mut self, tick: u64, memory_mb: u32, taken_bytes: u64) -> bool {
        let total_bytes = Self::total_bytes(memory_mb);
        (self.left_bytes, self.reserve_bytes) = (total_bytes.saturating_sub(taken_bytes), total_bytes / 16);
        // A fall cannot wait for the caches to be dropped, so they go as soon as they eat into its reserve.
        let is_short = std::mem::take(&mut self.is_short) || self.left_bytes < self.reserve_bytes;
        is_short && is_due(&mut self.last_drop_tick, tick, DROP_TICKS)
    }

    #[must_use]
    pub fn take(&mut self, bytes: u64) -> bool {
        self.left_bytes.checked_sub(bytes).map(|left_bytes| self.left_bytes = left_bytes).is_some()
    }

    /// The same for large work, which leaves the reserve.
    #[must_use]
    pub fn take_spare(&mut self, bytes: u64) -> bool {
        (bytes == 0 || bytes + self.reserve_bytes <= self.left_bytes) && self.take(bytes)
    }

    pub fn give_back(&mut self, bytes: u64) {
        self.left_bytes += bytes;
    }

    /// Has the caches dropped, for work that waits or will be asked for again.
    pub fn note_shortage(&mut self) {
        self.is_short = true;
    }

    /// The same for work that is left undone. The log hears of it at most once a minute.
    pub(crate) fn note_refusal(&mut self, work: &str, block_count: usize, at: Pos, tick: u64) {
        self.note_shortage();
        if is_due(&mut self.last_told_tick, tick, TELL_TICKS) {
            tracing::warn!(
                "{block_count} blocks at {at} stay as they are: {work} needs more memory than is left (limits.memoryMb)"
            );
        }
    }
}

/// True at most once in that many ticks.
fn is_due(last_tick: &mut Option<u64>, tick: u64, pause_ticks: u64) -> bool {
    let is_due = last_tick.is_none_or(|last_tick| tick >= last_tick + pause_ticks);
    if is_due {
        *last_tick = Some(tick);
    }
    is_due
}
