//! Pages hold block states by name, since their ids change with the game's version.

use super::{End, Entry, Page};
use crate::blocks::{BlockTable, StateId};
use crate::hash::HashMap;

impl Entry {
    fn states_mut(&mut self) -> impl Iterator<Item = &mut StateId> {
        let landed =
            if let End::Landed { state, .. } | End::Scarred { state, .. } = &mut self.end { Some(state) } else { None };
        [&mut self.state].into_iter().chain(landed)
    }
}

impl Page {
    pub(super) fn new(mut entries: Vec<Entry>, table: &BlockTable) -> Self {
        let (mut states, mut indices) = (Vec::new(), HashMap::default());
        for state in entries.iter_mut().flat_map(Entry::states_mut) {
            *state = *indices.entry(*state).or_insert_with(|| {
                states.push(table.describe(*state));
                StateId(states.len() as u32 - 1)
            });
        }
        Self { states, entries }
    }

    /// Leaves out the blocks that the game no longer has.
    pub(super) fn into_entries(mut self, table: &BlockTable) -> Vec<Entry> {
        let states: Vec<Option<StateId>> = self.states.iter().map(|name| table.parse_state(name)).collect();
        let resolve =
            |state: &mut StateId| states.get(state.0 as usize).copied().flatten().map(|id| *state = id).is_some();
        self.entries.retain_mut(|entry| entry.states_mut().all(resolve));
        self.entries
    }
}
