//! Changes that were judged while part of the world was not loaded, and are judged again when it is.

use std::collections::VecDeque;

use super::change::{Change, Origin, Scope};
use crate::changes::Edit;
use crate::grid::{ChunkPos, Pos};
use crate::hash::HashSet;

/// Past this the oldest are forgotten, and what they would have brought down stays.
pub(super) const MAX_CHANGES: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Postponed {
    /// With the chunks that they wait for, sorted.
    entries: VecDeque<(Vec<ChunkPos>, Vec<Change>)>,
    change_count: usize,
    /// The cells whose own block is still to be judged. One that comes later answers for its own change alone.
    in_doubt: HashSet<Pos>,
}

impl Postponed {
    pub fn add(&mut self, chunks: Vec<ChunkPos>, changes: impl Iterator<Item = Change>) {
        let changes: Vec<Change> =
            changes.take(MAX_CHANGES).map(|change| Change { origin: Origin::Postponed, ..change }).collect();
        if changes.is_empty() {
            return;
        }
        self.change_count += changes.len();
        self.in_doubt.extend(changes.iter().filter(|change| change.scope == Scope::Itself).map(|change| change.pos));
        self.entries.push_back((chunks, changes));
        while self.change_count > MAX_CHANGES
            && let Some((_, oldest)) = self.entries.pop_front()
        {
            self.change_count -= oldest.len();
            self.forget(oldest.iter().map(|change| change.pos));
        }
    }

    pub fn note_edits(&mut self, edits: &[Edit]) {
        self.forget(edits.iter().map(|edit| edit.pos));
    }

    fn forget(&mut self, cells: impl Iterator<Item = Pos>) {
        if !self.in_doubt.is_empty() {
            for pos in cells {
                self.in_doubt.remove(&pos);
            }
        }
    }

    pub fn take(&mut self, loaded: &[ChunkPos]) -> Vec<Change> {
        let mut due: Vec<Change> = Vec::new();
        if !loaded.is_empty() && !self.entries.is_empty() {
            let mut loaded = loaded.to_vec();
            loaded.sort_unstable();
            self.entries.retain_mut(|(chunks, changes)| {
                if chunks.iter().any(|chunk| loaded.binary_search(chunk).is_ok()) {
                    due.append(changes);
                }
                !changes.is_empty()
            });
            self.change_count -= due.len();
            for change in due.iter_mut().filter(|change| change.scope == Scope::Itself) {
                if !self.in_doubt.remove(&change.pos) {
                    change.scope = Scope::Neighbours;
                }
            }
        }
        due
    }

    /// The changes that stand for a block which is still to be judged.
    pub fn doubts(&self) -> impl Iterator<Item = &Change> {
        let changes = self.entries.iter().flat_map(|(_, changes)| changes);
        changes.filter(|change| change.scope == Scope::Itself && self.in_doubt.contains(&change.pos))
    }

    pub fn change_count(&self) -> usize {
        self.change_count
    }

    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.entries.iter().flat_map(|(chunks, _)| chunks.iter().copied())
    }
}
