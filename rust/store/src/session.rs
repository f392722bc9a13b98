//! An engine joined to its store. What is read goes into the batch, so the engine itself does no I/O.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use corbel_engine::protocol::{Action, Batch, Event, LevelId, ServerEvent, StoreEvent, WorldEvent};
use corbel_engine::{Engine, Fault};

use crate::OpenError;
use crate::store::Store;

/// The ledgers of unloaded chunks are committed this soon, since the game has written those chunks.
const COMMIT_TICKS: u32 = 100;

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error(transparent)]
    Engine(#[from] Fault),
    #[error(transparent)]
    Store(#[from] OpenError),
}

pub struct Session {
    engine: Engine,
    store: Option<Store>,
    level_names: BTreeMap<LevelId, String>,
    ticks_since_commit: u32,
}

impl Session {
    /// With no folder, nothing is read or saved.
    pub fn open(folder: Option<&Path>) -> Result<Self, OpenError> {
        let store = folder.map(Store::open).transpose()?;
        Ok(Self { engine: Engine::default(), store, level_names: BTreeMap::new(), ticks_since_commit: 0 })
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Runs a batch, and returns the actions that are for the host.
    pub fn tick(&mut self, events: Batch<Event>) -> Result<Batch<Action>, SessionError> {
        let (mut batch, mut actions) = (Vec::with_capacity(events.len()), Vec::new());
        let (mut has_closed_level, mut unloaded, mut is_saved) = (false, BTreeSet::new(), false);
        for (level, event) in events {
            // What comes back within one batch must first have reached the store, which takes a tick.
            let is_back = match &event {
                Event::World(WorldEvent::ChunkLoaded { chunk }) => unloaded.contains(&(level, *chunk)),
                Event::World(WorldEvent::LevelOpened { .. }) => has_closed_level,
                _ => false,
            };
            if is_back {
                self.run(std::mem::take(&mut batch), &mut actions)?;
                (has_closed_level, unloaded) = (false, BTreeSet::new());
            }
            match &event {
                Event::World(WorldEvent::LevelOpened { name, .. }) => {
                    drop(self.level_names.insert(level, name.clone()))
                }
                Event::World(WorldEvent::LevelClosed {}) => (has_closed_level, is_saved) = (true, true),
                Event::World(WorldEvent::ChunkUnloaded { chunk }) => drop(unloaded.insert((level, *chunk))),
                Event::Server(ServerEvent::Saved {}) => is_saved = true,
                _ => {}
            }
            let stored = self.stored_after(level, &event)?;
            batch.push((level, event));
            batch.extend(stored.into_iter().map(|record| (level, record.into())));
        }
        self.run(batch, &mut actions)?;

        self.ticks_since_commit += 1;
        if let Some(store) = &mut self.store
            && (is_saved || (self.ticks_since_commit >= COMMIT_TICKS && !store.is_failing()))
        {
            self.ticks_since_commit = 0;
            store.commit()?;
        }
        Ok(actions)
    }

    fn stored_after(&self, level: LevelId, event: &Event) -> Result<Vec<StoreEvent>, SessionError> {
        match (event, self.store.as_ref().zip(self.level_names.get(&level))) {
            (Event::World(WorldEvent::LevelOpened { .. }), Some((store, name))) => store.underway(name),
            (Event::World(WorldEvent::ChunkLoaded { chunk }), Some((store, name))) => store.ledgers(name, *chunk),
            _ => Ok(Vec::new()),
        }
    }

    fn run(&mut self, batch: Batch<Event>, for_host: &mut Batch<Action>) -> Result<(), SessionError> {
        for (level, action) in self.engine.tick(batch)? {
            match (action, self.store.as_mut().zip(self.level_names.get(&level))) {
                (Action::Store(action), Some((store, name))) => store.put(name, action)?,
                (Action::Store(_), None) => {}
                (action, _) => for_host.push((level, action)),
            }
        }
        Ok(())
    }

    pub fn close(self) {
        self.store.into_iter().for_each(Store::close);
    }
}
