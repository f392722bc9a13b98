//! What the storms now blowing have done to each column, which bounds what more they may do.

use super::surface::Footing;
use crate::grid::{ChunkPos, Pos};
use crate::hash::HashMap;

/// At 1 KB each. Past it, which takes storms without a break over 4 million columns, new ground is left alone.
const MAX_CHUNKS: usize = 16_384;

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// The wind has asked for every block from here up.
    pub lowest_torn: i16,
    pub scoured: u8,
    /// The host has refused a block here.
    pub is_spared: bool,
}

impl Column {
    const UNTOUCHED: Column = Column { lowest_torn: i16::MAX, scoured: 0, is_spared: false };

    /// Enters the loss of a block, unless that would scour too deep.
    pub fn lose(&mut self, footing: Footing, scour_depth: u8) -> bool {
        let limit = match footing {
            Footing::Standing if self.scoured == 0 => return true,
            Footing::Standing | Footing::Earth => scour_depth,
            Footing::Bedded => scour_depth.saturating_mul(2).saturating_add(1),
        };
        let may_go = self.scoured < limit;
        self.scoured += u8::from(may_go);
        may_go
    }
}

record! {
    #[derive(Clone)]
    pub struct SavedTrack {
        pub chunk: ChunkPos,
        pub scoured: Vec<u8>,
    }
}

#[derive(Default)]
pub(super) struct Track {
    chunks: HashMap<ChunkPos, Box<[Column; 256]>>,
}

impl Track {
    pub fn get(&self, pos: Pos) -> Column {
        self.chunks.get(&pos.chunk()).map_or(Column::UNTOUCHED, |columns| columns[pos.index() & 255])
    }

    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut Column> {
        Some(&mut self.columns(pos.chunk())?[pos.index() & 255])
    }

    fn columns(&mut self, chunk: ChunkPos) -> Option<&mut [Column; 256]> {
        let has_room = self.chunks.len() < MAX_CHUNKS || self.chunks.contains_key(&chunk);
        has_room.then(|| &mut **self.chunks.entry(chunk).or_insert_with(|| Box::new([Column::UNTOUCHED; 256])))
    }

    pub fn save(&self) -> Vec<SavedTrack> {
        let mut saved: Vec<SavedTrack> = (self.chunks.iter())
            .map(|(&chunk, columns)| SavedTrack {
                chunk,
                scoured: columns.iter().map(|column| column.scoured).collect(),
            })
            .collect();
        saved.sort_unstable_by_key(|track| track.chunk);
        saved
    }

    pub fn restore(&mut self, saved: Vec<SavedTrack>) {
        for SavedTrack { chunk, scoured } in saved {
            for (column, scoured) in self.columns(chunk).into_iter().flatten().zip(scoured) {
                column.scoured = scoured;
            }
        }
    }
}
