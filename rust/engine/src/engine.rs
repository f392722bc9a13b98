//! The state machine: one batch of events in, one tick, one batch of actions out.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::blame::{Actor, Cause};
use crate::blocks::{BlockTable, StateId, TableError};
use crate::config::materials::{Override, Selector};
use crate::config::prices::Prices;
use crate::config::{self, Config};
use crate::control::{ControlAction, ControlEvent};
use crate::custody::CustodyEvent;
use crate::hash::HashMap;
use crate::history::HistoryEvent;
use crate::level::{Level, Shared};
use crate::materials::Materials;
use crate::memory::{self, Room};
use crate::protocol::{
    Action, Batch, Census, Event, HostSettings, LevelId, Outbox, ServerAction, ServerEvent, StoreAction, Stored,
    WorldEvent,
};

/// The game allows 4,064 layers.
const HEIGHT_LIMIT: i32 = 2048;
/// More than the engine's own removals, landings and undos can come to.
const MIN_CHANGE_COUNT: u64 = 12_288;

/// A batch that no working host sends. The engine cannot go on after one.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the block table came too late, or changed its number of states")]
    TableOrder,
    #[error("block state {0} is not in the table")]
    UnknownState(u32),
    #[error("the level {0} has heights that are out of range")]
    Heights(String),
}

pub struct Engine {
    shared: Shared,
    materials: Option<Arc<Materials>>,
    levels: BTreeMap<LevelId, Level>,
    /// What other mods say their blocks are made of.
    registered: BTreeMap<String, Override>,
    has_new_registrations: bool,
    room: Room,
}

impl Default for Engine {
    /// An engine that waits for its table and its config.
    fn default() -> Self {
        let config = Config { enabled: false, ..Config::default() };
        Self {
            shared: Shared { config, ..Shared::default() },
            materials: None,
            levels: BTreeMap::new(),
            registered: BTreeMap::new(),
            has_new_registrations: false,
            room: Room::default(),
        }
    }
}

impl Engine {
    /// For a host in the same process, which can share materials between engines.
    pub fn new(materials: Arc<Materials>, config: Config) -> Self {
        Self { shared: Shared { config, ..Shared::default() }, materials: Some(materials), ..Self::default() }
    }

    pub fn config(&self) -> &Config {
        &self.shared.config
    }

    pub fn level(&self, id: LevelId) -> Option<&Level> {
        self.levels.get(&id)
    }

    pub fn is_idle(&self) -> bool {
        self.levels.values().all(Level::is_idle)
    }

    /// True if every block has an owner in the world.
    pub fn is_drained(&self) -> bool {
        self.levels.values().all(Level::is_drained)
    }

    pub fn census(&self) -> Census {
        let mut census = Census { ticks: self.shared.tick, is_idle: self.is_idle(), ..Census::default() };
        self.levels.values().for_each(|level| level.count(&mut census));
        census
    }

    /// How many changed blocks the next batch has memory for. A host reports any further ones as lost.
    pub fn max_change_count(&self) -> u64 {
        let left_bytes = Room::total_bytes(self.shared.config.limits.memory_mb).saturating_sub(self.counted_bytes());
        (left_bytes / memory::EVENT_BYTES).max(MIN_CHANGE_COUNT)
    }

    fn counted_bytes(&self) -> u64 {
        self.state_count() as u64 * memory::STATE_BYTES + self.levels.values().map(Level::counted_bytes).sum::<u64>()
    }

    fn state_count(&self) -> usize {
        self.materials.as_ref().map_or(0, |materials| materials.table().state_count())
    }

    /// Parallel work runs on the caller's rayon pool, whose size changes no result.
    pub fn tick(&mut self, mut events: Batch<Event>) -> Result<Batch<Action>, Fault> {
        let mut actions = Vec::new();
        self.shared.tick += 1;
        self.levels.values_mut().for_each(|level| level.world.begin_tick(self.shared.tick));
        attribute(&mut events);
        let event_bytes = events.len() as u64 * memory::EVENT_BYTES;
        for (id, event) in events {
            self.check_states(&event)?;
            self.hear(id, event, &mut actions)?;
        }
        if let Some(materials) = self.materials.as_ref().filter(|_| self.has_new_registrations) {
            self.derive_materials(materials.table().clone());
        }
        let Shared { tick, config, .. } = &self.shared;
        // The events themselves are gone by now, and their edits are not.
        let taken_bytes = self.counted_bytes() + event_bytes / 2;
        if self.room.begin_tick(*tick, config.limits.memory_mb, taken_bytes) {
            self.levels.values_mut().for_each(Level::drop_caches);
        }
        let mut storm_blocks_left = config.tornado.server_blocks_per_tick;
        for level in self.levels.values_mut() {
            level.tick(&self.shared, &mut storm_blocks_left, &mut self.room, &mut actions);
        }
        if self.shared.is_stopping && self.is_drained() {
            actions.push((LevelId::default(), ServerAction::Drained {}.into()));
        }
        Ok(actions)
    }

    /// The last records of an engine that will not run again. Its host puts what is in the air back where it stood.
    pub fn salvage(&mut self) -> Batch<Action> {
        let mut actions = Vec::new();
        for (&id, level) in &mut self.levels {
            level.custody.expect_return(&mut level.world);
            level.world.save(&mut Outbox::new(id, &mut actions));
        }
        actions
    }

    /// Everything past this point indexes the table without asking.
    fn check_states(&self, event: &Event) -> Result<(), Fault> {
        let highest = match event {
            Event::World(WorldEvent::Section { cells, .. }) => cells.palette().iter().copied().max(),
            Event::World(WorldEvent::BlockChanged { before, after, .. }) => Some(*before.max(after)),
            Event::Custody(CustodyEvent::Removed { state, .. })
            | Event::History(HistoryEvent::Collateral { state, .. }) => Some(*state),
            Event::History(HistoryEvent::Cratered { blocks, .. }) => blocks.iter().map(|block| block.state).max(),
            _ => None,
        };
        let count = self.state_count();
        highest.filter(|state| state.0 as usize >= count).map_or(Ok(()), |StateId(id)| Err(Fault::UnknownState(id)))
    }

    fn hear(&mut self, id: LevelId, event: Event, actions: &mut Batch<Action>) -> Result<(), Fault> {
        match event {
            Event::Server(event) => self.hear_server(event, actions)?,
            Event::World(WorldEvent::LevelOpened { name, min_y, max_y, seed }) => {
                if !(-HEIGHT_LIMIT <= min_y && min_y <= max_y && max_y < HEIGHT_LIMIT) {
                    return Err(Fault::Heights(name));
                }
                let materials = self.materials.clone().ok_or(Fault::TableOrder)?;
                self.levels
                    .entry(id)
                    .or_insert_with(|| Level::new(id, name, min_y..=max_y, seed, materials))
                    .world
                    .begin_tick(self.shared.tick);
            }
            Event::World(WorldEvent::LevelClosed {}) => {
                if let Some(mut level) = self.levels.remove(&id) {
                    level.custody.expect_return(&mut level.world);
                    level.save(&self.shared, actions);
                    level.tick(&self.shared, &mut 0, &mut self.room, actions);
                }
            }
            Event::Control(event) => self.hear_control(id, event, &mut Outbox::new(id, actions)),
            Event::Store(Stored::Switches { switches }) => self.shared.switches = switches,
            event => {
                if let Some(level) = self.levels.get_mut(&id) {
                    level.hear(event, &self.shared, actions);
                }
            }
        }
        Ok(())
    }

    fn hear_server(&mut self, event: ServerEvent, actions: &mut Batch<Action>) -> Result<(), Fault> {
        let mut answer = |action: ServerAction| actions.push((LevelId::default(), action.into()));
        match event {
            ServerEvent::Table { json } => {
                let table = BlockTable::from_json(&json)?;
                if self.materials.as_ref().is_some_and(|old| old.table().state_count() != table.state_count()) {
                    return Err(Fault::TableOrder);
                }
                self.derive_materials(Arc::new(table));
            }
            ServerEvent::Configure { request, file } => {
                let table = self.materials.as_ref().ok_or(Fault::TableOrder)?.table().clone();
                let problems = match Config::read(&file, &table) {
                    Ok(config) => {
                        if config != self.shared.config {
                            self.shared.config = config;
                            self.derive_materials(table);
                        }
                        Vec::new()
                    }
                    Err(problems) => problems.0.iter().map(ToString::to_string).collect(),
                };
                answer(ServerAction::Configured { request, problems, settings: self.host_settings() });
            }
            ServerEvent::AskDefaults { request } => {
                answer(ServerAction::Defaults {
                    request,
                    config: config::default_file(),
                    schema: config::schema_file(),
                });
            }
            ServerEvent::AskCensus { request } => answer(ServerAction::Counted { request, census: self.census() }),
            ServerEvent::Actor { id, uuid, name, creative } => {
                self.shared.actors.insert(id, Actor { uuid, name, creative });
            }
            ServerEvent::Saved {} => self.levels.values_mut().for_each(|level| level.save(&self.shared, actions)),
            ServerEvent::Clock { unix_s } => self.shared.unix_s = unix_s,
            ServerEvent::AskPrices { request } => {
                let Prices { reinforce_item, reinforce_count, repair_item, repair_count } =
                    self.shared.config.prices.clone();
                answer(ServerAction::Priced { request, reinforce_item, reinforce_count, repair_item, repair_count });
            }
            ServerEvent::Material { name, density_t_m3, tension_mpa, compression_mpa, modulus_gpa } => {
                let [density_t_per_m3, tension_mpa, compression_mpa] =
                    [density_t_m3, tension_mpa, compression_mpa].map(|value| Some(value.clamp(1e-3, 1e5)));
                let (modulus_gpa, buckling_modulus_gpa) =
                    (Some(modulus_gpa.clamp(0.05, 100.0)), Some(modulus_gpa.clamp(1e-3, 1e5)));
                let values = Override {
                    density_t_per_m3,
                    tension_mpa,
                    compression_mpa,
                    modulus_gpa,
                    buckling_modulus_gpa,
                    ..Override::default()
                };
                self.registered.insert(name, values);
                self.has_new_registrations = true;
            }
            ServerEvent::DropCaches {} => self.levels.values_mut().for_each(Level::drop_caches),
            ServerEvent::HoldLargest {} => self.levels.values_mut().for_each(Level::hold_largest),
            ServerEvent::Stopping {} => self.shared.is_stopping = true,
        }
        Ok(())
    }

    fn hear_control(&mut self, id: LevelId, event: ControlEvent, out: &mut Outbox) {
        let before = self.shared.switches.clone();
        let switches = &mut self.shared.switches;
        let mut has_zone_changed = false;
        let request = match event {
            ControlEvent::Ask { request } => request,
            ControlEvent::Pause { request } | ControlEvent::Resume { request } | ControlEvent::Stop { request } => {
                switches.is_paused = !matches!(event, ControlEvent::Resume { .. });
                if matches!(event, ControlEvent::Stop { .. }) {
                    self.levels.values_mut().for_each(Level::halt);
                }
                request
            }
            ControlEvent::Trial { request, is_on } => {
                switches.is_trial = is_on;
                request
            }
            ControlEvent::Bypass { request, actor, is_on } => {
                self.shared.actors.get(&actor).inspect(|actor| switches.set_bypass(&actor.uuid, is_on));
                request
            }
            ControlEvent::SetZone { request, zone } => {
                has_zone_changed = self.levels.get_mut(&id).is_some_and(|level| level.custody.zones.set(zone));
                request
            }
            ControlEvent::RemoveZone { request, name } => {
                has_zone_changed = self.levels.get_mut(&id).is_some_and(|level| level.custody.zones.remove(&name));
                request
            }
            // These need files or a clock, so they are answered outside the engine.
            ControlEvent::Record { .. }
            | ControlEvent::EndRecording { .. }
            | ControlEvent::Replay { .. }
            | ControlEvent::AskTimes { .. } => return,
        };
        let zones = self.levels.get(&id).map(|level| level.custody.zones.list().to_vec()).unwrap_or_default();
        if has_zone_changed {
            out.send(Stored::Zones { zones: zones.clone() });
        } else if *switches != before {
            out.send(Stored::Switches { switches: switches.clone() });
        }
        let has_changed = has_zone_changed || *switches != before;
        if has_changed {
            out.send(StoreAction::Commit {});
        }
        out.send(ControlAction::Controlled { request, has_changed, switches: switches.clone(), zones });
    }

    fn derive_materials(&mut self, table: Arc<BlockTable>) {
        let mut config = self.shared.config.clone();
        let configured: Vec<Selector> = config.materials.blocks.keys().map(|name| Selector::parse(name)).collect();
        let registered = self.registered.iter().filter(|(name, _)| !configured.contains(&Selector::parse(name)));
        config.materials.blocks.extend(registered.map(|(name, values)| (name.clone(), values.clone())));
        self.has_new_registrations = false;
        let materials = Arc::new(Materials::new(table, &config));
        self.levels.values_mut().for_each(|level| level.reset(materials.clone()));
        self.materials = Some(materials);
    }

    fn host_settings(&self) -> HostSettings {
        let config = &self.shared.config;
        HostSettings {
            enabled: config.enabled,
            model: config.structures.model.to_string(),
            apply_budget_us: (config.limits.server_thread_ms * 1000.0) as u32,
            max_pictures: config.limits.max_pictures,
            max_effects_per_player: config.limits.effects_per_player,
        }
    }
}

/// Gives each cause that was told afterwards to the earlier changes at its cell that have none. There may be several:
/// a placed block can change shape before the game says who placed it.
fn attribute(events: &mut Batch<Event>) {
    let mut told = HashMap::default();
    for (level, event) in events.iter_mut().rev() {
        match event {
            Event::World(WorldEvent::Attributed { pos, cause, actor }) => {
                told.insert((*level, *pos), (*cause, *actor));
            }
            Event::World(WorldEvent::BlockChanged { pos, cause: cause @ Cause::Other, actor, .. })
                if !told.is_empty() =>
            {
                (*cause, *actor) = told.get(&(*level, *pos)).copied().unwrap_or((*cause, *actor));
            }
            _ => {}
        }
    }
}
