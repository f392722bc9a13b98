//! The memory that a site has been promised. It reads no further cell until a solve of them all would fit.

use super::site::Site;
use crate::config::Config;
use crate::load::settle::ModelKind;
use crate::memory::Room;

const SITE_BYTES: u64 = 2048;
/// What the first block adds to an empty model.
const FIRST_BLOCK_BYTES: u64 = 6144;
/// A cell's owner, and its place in the queue of those to be read.
const CELL_BYTES: u64 = 160;
/// From this size on a site leaves the reserve to others, and holding it still frees enough to be worth it.
pub const LARGE_CELL_COUNT: usize = 2048;

#[derive(Default)]
pub struct Grant {
    bytes: u64,
    /// Lists do not shrink as a structure does.
    most_cell_count: usize,
    /// Whether a trial may begin in this turn.
    pub covers_copy: bool,
    pub refused_since: Option<u64>,
}

/// At the peak of a solve, with blocks of many materials.
pub fn model_bytes(member_count: usize, config: &Config) -> u64 {
    member_count as u64
        * match config.structures.model {
            ModelKind::Elastic => 1140,
            ModelKind::Classic => 200,
        }
}

impl Site {
    pub fn counted_bytes(&self) -> u64 {
        SITE_BYTES + self.grant.bytes.max(CELL_BYTES * self.cell_count as u64)
    }

    /// Takes what it lacks, or gives back what it can spare. False if it must wait for memory.
    pub fn admit(&mut self, tick: u64, config: &Config, room: &mut Room) -> bool {
        let is_admitted = self.resize_grant(self.has_copy(), config, room);
        self.grant.refused_since = (!is_admitted).then(|| self.grant.refused_since.unwrap_or(tick));
        if !is_admitted {
            room.note_shortage();
        }
        is_admitted
    }

    /// A trial is not waited for: without one all placements pop off together, and pins stay.
    pub fn admit_copy(&mut self, config: &Config, room: &mut Room) {
        if self.may_need_copy() {
            self.resize_grant(true, config, room);
        }
    }

    fn resize_grant(&mut self, with_copy: bool, config: &Config, room: &mut Room) -> bool {
        let (grant, count) = (&mut self.grant, self.cell_count);
        let most_count = grant.most_cell_count.max(count);
        let bytes = FIRST_BLOCK_BYTES
            + CELL_BYTES * most_count as u64
            + model_bytes(count + (most_count - count) / 2 + if with_copy { count } else { 0 }, config);
        room.give_back(grant.bytes.saturating_sub(bytes));
        let more_bytes = bytes.saturating_sub(grant.bytes);
        let fits = if count < LARGE_CELL_COUNT { room.take(more_bytes) } else { room.take_spare(more_bytes) };
        if fits {
            (grant.bytes, grant.most_cell_count) = (bytes, most_count);
        }
        grant.covers_copy = fits && with_copy;
        fits
    }
}
