//! What a sandbox talks to.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Engine;
use crate::config::Config;
use crate::materials::Materials;
use crate::protocol::{Action, Batch, Event, LevelId, Shelf, StoreAction, Stored};

/// An engine with some store behind it.
pub trait Machine {
    fn engine(&self) -> &Engine;

    /// Returns the actions that are for the host.
    fn tick(&mut self, events: Batch<Event>) -> Batch<Action>;
}

pub struct InMemory {
    engine: Engine,
    materials: Arc<Materials>,
    shelves: BTreeMap<Shelf, Vec<Stored>>,
    fetched: Batch<Event>,
}

impl InMemory {
    pub fn new(materials: Arc<Materials>, config: Config) -> Self {
        Self {
            engine: Engine::new(materials.clone(), config),
            materials,
            shelves: BTreeMap::new(),
            fetched: Vec::new(),
        }
    }

    pub(super) fn copy(&self) -> Self {
        Self { shelves: self.shelves.clone(), ..Self::new(self.materials.clone(), self.engine.config().clone()) }
    }

    /// A new engine on the same store.
    pub fn reboot(&mut self) {
        self.engine = Engine::new(self.materials.clone(), self.engine.config().clone());
        self.fetched = self.read(LevelId::default(), Shelf::Server {});
    }

    fn read(&self, level: LevelId, shelf: Shelf) -> Batch<Event> {
        self.shelves.get(&shelf).into_iter().flatten().map(|record| (level, record.clone().into())).collect()
    }
}

impl Machine for InMemory {
    fn engine(&self) -> &Engine {
        &self.engine
    }

    fn tick(&mut self, events: Batch<Event>) -> Batch<Action> {
        let mut batch = std::mem::take(&mut self.fetched);
        batch.reserve(events.len());
        for (level, event) in events {
            let shelf = Shelf::following(&event);
            batch.push((level, event));
            batch.extend(shelf.into_iter().flat_map(|shelf| self.read(level, shelf)));
        }
        let mut actions = self.engine.tick(batch).expect("the sandbox sends only what is in its table");
        for (level, action) in actions.extract_if(.., |(_, action)| matches!(action, Action::Store(_))) {
            match action {
                Action::Store(StoreAction::Put { record }) => {
                    let shelf = self.shelves.entry(record.shelf()).or_default();
                    record.file_into(shelf);
                }
                Action::Store(StoreAction::Fetch { shelf }) => self.fetched.extend(self.read(level, shelf)),
                Action::Store(StoreAction::Clear { shelf }) => drop(self.shelves.remove(&shelf)),
                _ => {}
            }
        }
        actions
    }
}
