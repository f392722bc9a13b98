//! An engine joined to its store and the clock. What is read goes into the batch, so the engine itself does no I/O.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Instant, SystemTime};

use corbel_engine::control::{ControlAction, ControlEvent};
use corbel_engine::monitor::ServerMonitor;
use corbel_engine::protocol::{
    Action, Batch, Event, LevelId, ServerAction, ServerEvent, Shelf, StoreAction, WorldEvent,
};
use corbel_engine::{Engine, Fault};

use crate::OpenError;
use crate::recording::Desk;
use crate::store::Store;
use crate::times::Times;

/// The ledgers of unloaded chunks are committed this soon, since the game has written those chunks.
const COMMIT_TICKS: u32 = 100;

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error(transparent)]
    Engine(#[from] Fault),
    #[error(transparent)]
    Store(#[from] OpenError),
}

/// Where a test of the native library's guard can make a session panic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PanicSite {
    Commit,
    Recorder,
    /// The thread of the next replay.
    Replay,
    Close,
}

#[derive(Default)]
pub struct Session {
    engine: Engine,
    store: Store,
    desk: Desk,
    times: Times,
    monitor: ServerMonitor,
    last_tick_start: Option<Instant>,
    level_names: BTreeMap<LevelId, String>,
    fetched: Batch<Event>,
    /// What the engine was last told.
    unix_s: u64,
    stopped_clock_s: Option<u64>,
    ticks_since_commit: u32,
    must_commit: bool,
}

impl Session {
    /// With no folder, nothing outlasts the session.
    pub fn open(folder: Option<&Path>) -> Result<Self, OpenError> {
        let store = folder.map(Store::open).transpose()?.unwrap_or_default();
        Ok(Self { store, desk: Desk::new(folder), ..Self::default() })
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn inject_panic(&mut self, site: PanicSite) {
        self.desk.injected_panic = Some(site);
    }

    /// Fixes the date, so that a test writes the same files on any day and finds its history unexpired.
    pub fn stop_clock(&mut self, unix_s: u64) {
        self.stopped_clock_s = Some(unix_s);
    }

    /// Runs a batch, and returns the actions that are for the host.
    pub fn tick(&mut self, events: Batch<Event>) -> Result<Batch<Action>, SessionError> {
        let (started, mut actions) = (Instant::now(), Vec::new());
        for (level, event) in &events {
            self.desk.hear(*level, event);
            if let Event::Control(ControlEvent::AskTimes { request }) = *event {
                let [median_us, p99_us, worst_us] = self.times.summary_us();
                actions.push((*level, ControlAction::Timed { request, median_us, p99_us, worst_us }.into()));
            }
        }
        self.run(events, &mut actions)?;

        if let Some((writer, snapshot)) = self.desk.due(&self.engine) {
            self.run(vec![(LevelId::default(), ServerEvent::Saved {}.into())], &mut actions)?;
            (self.engine, self.unix_s) = (Engine::default(), 0);
            self.desk.begin(writer);
            let mut first = Vec::new();
            self.run(snapshot, &mut first)?;
            actions.extend(
                first
                    .into_iter()
                    .filter(|(_, action)| !matches!(action, Action::Server(ServerAction::Configured { .. }))),
            );
        }
        actions.extend(self.desk.take_answers().into_iter().map(|answer| (LevelId::default(), answer.into())));

        self.ticks_since_commit += 1;
        if std::mem::take(&mut self.must_commit)
            || (self.ticks_since_commit >= COMMIT_TICKS && !self.store.is_failing())
        {
            self.ticks_since_commit = 0;
            assert!(self.desk.injected_panic != Some(PanicSite::Commit), "injected in the store");
            self.store.commit()?;
        }
        self.times.add(started.elapsed());
        actions.extend(self.watch(started).map(|alert| (LevelId::default(), alert.into())));
        Ok(actions)
    }

    /// An alert depends on the clock, so it is added after the recording has seen the tick.
    fn watch(&mut self, started: Instant) -> Option<ServerAction> {
        let elapsed_s = self.last_tick_start.replace(started).map_or(0.0, |last| (started - last).as_secs_f64());
        let (settings, tick_ms) = (&self.engine.config().monitor, started.elapsed().as_secs_f64() * 1e3);
        let breaches = self.monitor.tick(settings, elapsed_s, tick_ms, || self.engine.census());
        (!breaches.is_empty()).then(|| ServerAction::Alert { breaches, is_last: self.monitor.is_capped() })
    }

    /// Adds what the store has for each event, and runs them.
    fn run(&mut self, events: Batch<Event>, for_host: &mut Batch<Action>) -> Result<(), SessionError> {
        let mut batch = std::mem::take(&mut self.fetched);
        // With room for the clock and a few shelves, so that a flood of changes does not double the list.
        batch.reserve_exact(events.len() + events.len() / 8 + 1);
        let now_s = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let unix_s = self.stopped_clock_s.unwrap_or_else(now_s);
        if unix_s != std::mem::replace(&mut self.unix_s, unix_s) {
            batch.push((LevelId::default(), ServerEvent::Clock { unix_s }.into()));
        }
        let (mut has_closed_level, mut unloaded) = (false, BTreeSet::new());
        for (level, event) in events {
            // What comes back within one batch must first have reached the store, which takes a tick.
            let is_back = match &event {
                Event::World(WorldEvent::ChunkLoaded { chunk }) => unloaded.contains(&(level, *chunk)),
                Event::World(WorldEvent::LevelOpened { .. }) => has_closed_level,
                _ => false,
            };
            if is_back {
                self.step(std::mem::take(&mut batch), for_host)?;
                (batch, has_closed_level, unloaded) = (std::mem::take(&mut self.fetched), false, BTreeSet::new());
            }
            let mut shelf = Shelf::following(&event);
            match &event {
                Event::World(WorldEvent::LevelOpened { name, .. }) => {
                    // A level that is open already has newer records than the store.
                    shelf = shelf.filter(|_| self.engine.level(level).is_none());
                    self.level_names.insert(level, name.clone());
                }
                Event::World(WorldEvent::LevelClosed {}) => (has_closed_level, self.must_commit) = (true, true),
                Event::World(WorldEvent::ChunkUnloaded { chunk }) => drop(unloaded.insert((level, *chunk))),
                Event::Server(ServerEvent::Saved {}) => self.must_commit = true,
                _ => {}
            }
            batch.push((level, event));
            batch.extend(shelf.map(|shelf| self.read(level, shelf)).transpose()?.into_iter().flatten());
        }
        self.step(batch, for_host)
    }

    fn read(&self, level: LevelId, shelf: Shelf) -> Result<Batch<Event>, OpenError> {
        let name = self.level_names.get(&level).map_or("", String::as_str);
        Ok(self.store.get(name, shelf)?.into_iter().map(|record| (level, record.into())).collect())
    }

    fn step(&mut self, batch: Batch<Event>, for_host: &mut Batch<Action>) -> Result<(), SessionError> {
        for (level, action) in self.desk.tick(&mut self.engine, batch)? {
            let name = self.level_names.get(&level).map_or("", String::as_str);
            match action {
                Action::Store(StoreAction::Put { record }) => self.store.put(name, record)?,
                Action::Store(StoreAction::Fetch { shelf }) => self.fetched.extend(self.read(level, shelf)?),
                Action::Store(StoreAction::Clear { shelf }) => self.store.clear(name, shelf),
                Action::Store(StoreAction::Commit {}) => self.must_commit = true,
                action => for_host.push((level, action)),
            }
        }
        Ok(())
    }

    /// Saves which blocks are built, as the game's world goes on from here. Entries are checked when they are next read,
    /// so those of an engine that has panicked can do no harm.
    fn salvage(&mut self) {
        let actions = catch_unwind(AssertUnwindSafe(|| self.engine.salvage())).unwrap_or_default();
        for (level, action) in actions {
            if let (Action::Store(StoreAction::Put { record }), Some(name)) = (action, self.level_names.get(&level))
                && let Err(error) = self.store.put(name, record)
            {
                return tracing::warn!("Which blocks are built could not be saved: {error}");
            }
        }
    }

    /// Also right after a fault: what is pending comes from finished ticks, and a recording shows what went wrong.
    /// To drop a session unclosed is as good as a kill.
    pub fn close(mut self) {
        self.desk.close();
        self.salvage();
        assert!(self.desk.injected_panic != Some(PanicSite::Close), "injected while closing");
        self.store.close();
    }
}
