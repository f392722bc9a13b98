//! A world's block table, with a memory of the names that it has resolved: palettes repeat in every section.

use std::collections::BTreeSet;
use std::sync::{Arc, PoisonError, RwLock};

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::hash::HashMap;

use crate::nbt::Palette;
use crate::{Fault, limits, names, vanilla};

pub struct States {
    table: Arc<BlockTable>,
    met: RwLock<Met>,
}

#[derive(Default)]
struct Met {
    states: HashMap<Box<str>, StateId>,
    unknown: BTreeSet<String>,
}

impl States {
    pub fn new() -> Self {
        Self { table: vanilla::table(), met: RwLock::default() }
    }

    pub fn table(&self) -> &Arc<BlockTable> {
        &self.table
    }

    pub fn resolve(&self, palette: &Palette) -> Result<Vec<StateId>, Fault> {
        let met = self.met.read().unwrap_or_else(PoisonError::into_inner);
        let known: Vec<_> = palette.0.iter().map(|name| met.states.get(&*name.0).copied()).collect();
        drop(met);
        known.into_iter().zip(&palette.0).map(|(known, name)| known.map_or_else(|| self.meet(&name.0), Ok)).collect()
    }

    fn meet(&self, name: &str) -> Result<StateId, Fault> {
        let resolved = names::resolve(&self.table, name)?;
        let mut met = self.met.write().unwrap_or_else(PoisonError::into_inner);
        if met.states.len() == limits::PALETTE_LENGTH {
            met.states.clear();
        }
        met.states.insert(name.into(), resolved.state);
        met.unknown.extend(resolved.unknown);
        // Dropping the last by name leaves the same set in whatever order the threads come.
        if met.unknown.len() > limits::UNKNOWN_BLOCK_COUNT {
            met.unknown.pop_last();
        }
        Ok(resolved.state)
    }

    pub fn unknown_blocks(&self) -> Vec<String> {
        self.met.read().unwrap_or_else(PoisonError::into_inner).unknown.iter().cloned().collect()
    }

    pub fn learn_unknown_blocks(&mut self) {
        let met = self.met.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.table = names::extended(&self.table, &met.unknown);
        met.states.clear();
    }
}
