//! What the storms now blowing have done to each column, which bounds what more they may do.

use super::ground::Footing;
use super::surface::{COLUMN_COUNT, column_index};
use crate::grid::{ChunkPos, Pos};
use crate::hash::HashMap;

/// At 1.5 KB each. Past it, which takes storms without a break over 4 million columns, new ground is left alone.
const MAX_CHUNKS: usize = 16_384;

#[derive(Clone, Copy)]
struct Column {
    /// The height of the first block of ground that went, and how many have.
    ground_top: i16,
    scoured: u8,
    /// Where the limit on scouring was met.
    floor: i16,
    /// The host has refused a block here.
    is_spared: bool,
}

struct Patch {
    columns: [Column; COLUMN_COUNT],
    has_claim: bool,
}

record! {
    #[derive(Clone)]
    pub struct SavedTrack {
        pub chunk: ChunkPos,
        pub ground_tops: Vec<i32>,
        pub scoured: Vec<u8>,
    }
}

#[derive(Default)]
pub(super) struct Track {
    patches: HashMap<ChunkPos, Box<Patch>>,
    /// Blocks of earth that have been asked for, since the engine started.
    pub scoured_count: u64,
}

impl Track {
    pub fn clear(&mut self) {
        self.patches = HashMap::default();
    }

    fn column(&self, pos: Pos) -> Option<Column> {
        Some(self.patches.get(&pos.chunk())?.columns[column_index(pos)])
    }

    /// True for a block that is known to stay. Most visits under a storm end here.
    pub fn is_spent(&self, pos: Pos) -> bool {
        self.column(pos).is_some_and(|column| column.is_spared || pos.y <= column.floor.into())
    }

    /// True if ground has gone from this height or above, in that column or one beside it.
    pub fn is_in_scour(&self, pos: Pos) -> bool {
        [0, -1, 1]
            .into_iter()
            .flat_map(|dx| [0, -1, 1].map(|dz| pos.offset(dx, 0, dz)))
            .any(|near| self.column(near).is_some_and(|column| pos.y <= column.ground_top.into()))
    }

    /// Enters the loss of a block. False if that would scour too deep.
    pub fn enter(&mut self, pos: Pos, footing: Footing, scour_depth: u8) -> bool {
        let Some(patch) = self.patch(pos.chunk()) else { return false };
        let column = &mut patch.columns[column_index(pos)];
        if footing != Footing::Standing {
            // One more, since the lowest course of a wall counts too.
            if column.scoured >= scour_depth.saturating_add(u8::from(footing == Footing::Bedded)) {
                column.floor = pos.y as i16;
                return false;
            }
            column.scoured += 1;
            column.ground_top = column.ground_top.max(pos.y as i16);
        }
        self.scoured_count += u64::from(footing == Footing::Earth);
        true
    }

    /// Enters a refusal. The column is left alone from then on, and debris spares its whole chunk.
    pub fn spare(&mut self, pos: Pos) {
        if let Some(patch) = self.patches.get_mut(&pos.chunk()) {
            (patch.columns[column_index(pos)].is_spared, patch.has_claim) = (true, true);
        }
    }

    pub fn has_claim(&self, chunk: ChunkPos) -> bool {
        self.patches.get(&chunk).is_some_and(|patch| patch.has_claim)
    }

    fn patch(&mut self, chunk: ChunkPos) -> Option<&mut Patch> {
        let column = Column { ground_top: i16::MIN, scoured: 0, floor: i16::MIN, is_spared: false };
        let untouched = || Box::new(Patch { columns: [column; COLUMN_COUNT], has_claim: false });
        let has_room = self.patches.len() < MAX_CHUNKS || self.patches.contains_key(&chunk);
        has_room.then(|| &mut **self.patches.entry(chunk).or_insert_with(untouched))
    }

    pub fn save(&self) -> Vec<SavedTrack> {
        let save = |chunk: ChunkPos, patch: &Patch| {
            let (ground_tops, scoured) =
                patch.columns.iter().map(|column| (i32::from(column.ground_top), column.scoured)).unzip();
            SavedTrack { chunk, ground_tops, scoured }
        };
        let mut saved: Vec<_> = self.patches.iter().map(|(&chunk, patch)| save(chunk, patch)).collect();
        saved.sort_unstable_by_key(|track| track.chunk);
        saved
    }

    pub fn restore(&mut self, saved: Vec<SavedTrack>) {
        for SavedTrack { chunk, ground_tops, scoured } in saved {
            let columns = self.patch(chunk).into_iter().flat_map(|patch| &mut patch.columns);
            for (column, (ground_top, scoured)) in columns.zip(ground_tops.into_iter().zip(scoured)) {
                (column.ground_top, column.scoured) = (ground_top as i16, scoured);
            }
        }
    }
}
