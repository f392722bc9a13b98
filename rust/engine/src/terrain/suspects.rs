//! Warnings that outlast a reload or a restart.

use std::collections::BTreeMap;

use super::Terrain;
use super::change::{Change, Origin, Scope};
use super::facts::Facts;
use crate::changes::Suspect;
use crate::grid::ChunkPos;
use crate::world::World;

impl Terrain {
    /// The blocks under a warning, and those whose warning waits for a chunk or is being given again.
    pub(crate) fn suspects(&self) -> Vec<Suspect> {
        let warned = self.warnings.all().flat_map(|warning| warning.cells.iter().map(|&pos| (pos, warning.blame)));
        let changes = self.postponed.doubts().chain(self.cases.iter().flat_map(|case| &case.changes));
        let reprieved = changes.filter(|change| change.origin == Origin::Postponed && change.scope == Scope::Itself);
        let natural = warned.chain(reprieved.map(|change| (change.pos, change.blame)));
        natural.map(|(pos, blame)| Suspect { pos, is_built: false, blame }).chain(self.footings.suspects()).collect()
    }

    /// Returns the changes that can be judged now. The others wait for their chunks.
    pub(super) fn take_up(&mut self, suspects: &[Suspect], world: &World) -> Vec<Change> {
        let mut by_chunk: BTreeMap<ChunkPos, Vec<Change>> = BTreeMap::new();
        for &Suspect { pos, blame, .. } in suspects.iter().filter(|suspect| !suspect.is_built) {
            let removal = Change::removal(pos, Facts::EMPTY, blame);
            by_chunk.entry(pos.chunk()).or_default().push(Change {
                scope: Scope::Itself,
                origin: Origin::Postponed,
                ..removal
            });
        }
        for (chunk, changes) in by_chunk.extract_if(.., |&chunk, _| !world.is_loaded(chunk)) {
            self.postponed.add(vec![chunk], changes.into_iter());
        }
        by_chunk.into_values().flatten().collect()
    }
}
