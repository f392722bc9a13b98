//! One dimension: its mirror, the parts of the physics, and the order in which they run.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::blame::{Actor, ActorId, Blame};
use crate::budget::Budget;
use crate::changes::Changes;
use crate::config::Config;
use crate::context::Context;
use crate::custody::{Custody, Fate};
use crate::flight::Flight;
use crate::hash::HashMap;
use crate::materials::Materials;
use crate::observer::{Change, Observer};
use crate::protocol::{Action, Batch, Census, Event, LevelId, Outbox, StoreAction, StoreEvent, WorldEvent};
use crate::storms::{StormEvent, Storms};
use crate::structures::{StructureEvent, Structures};
use crate::terrain::Terrain;
use crate::world::World;

/// What all levels share.
#[derive(Default)]
pub(crate) struct Shared {
    pub tick: u64,
    pub config: Config,
    pub actors: HashMap<ActorId, Actor>,
    pub is_stopping: bool,
}

pub struct Level {
    id: LevelId,
    name: String,
    seed: u64,
    pub world: World,
    pub custody: Custody,
    pub terrain: Terrain,
    pub structures: Structures,
    pub storms: Storms,
    pub flight: Flight,
    observer: Observer,
    changes: Changes,
    structure_events: Vec<StructureEvent>,
    storm_events: Vec<StormEvent>,
}

impl Level {
    pub(crate) fn new(
        id: LevelId,
        name: String,
        heights: RangeInclusive<i32>,
        seed: u64,
        materials: Arc<Materials>,
    ) -> Self {
        Self {
            id,
            name,
            seed,
            world: World::new(materials, heights),
            custody: Custody::new(id),
            terrain: Terrain::default(),
            structures: Structures::default(),
            storms: Storms::default(),
            flight: Flight::default(),
            observer: Observer::default(),
            changes: Changes::default(),
            structure_events: Vec::new(),
            storm_events: Vec::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// True if ticks without events would change nothing in the world.
    pub fn is_idle(&self) -> bool {
        let changes = &self.changes;
        (changes.edits.is_empty()
            && changes.remarked.is_empty()
            && changes.loads.is_empty()
            && changes.footings.is_empty())
            && (self.custody.is_idle() && !self.world.is_waiting())
            && (self.terrain.is_idle() && self.structures.is_idle() && self.storms.is_idle() && self.flight.is_idle())
    }

    pub(crate) fn is_drained(&self) -> bool {
        self.custody.is_answered() && self.custody.books().in_flight() == 0
    }

    pub(crate) fn reset(&mut self, materials: Arc<Materials>) {
        self.world.set_materials(materials);
        self.changes.is_reset = true;
    }

    pub(crate) fn count(&self, census: &mut Census) {
        let books = self.custody.books();
        census.sections += self.world.section_count() as u64;
        census.built_blocks += self.world.built_count() as u64;
        census.structures += self.structures.count() as u64;
        census.storms += self.storms.count() as u64;
        census.waiting_to_fall += self.custody.waiting_count() as u64;
        census.in_flight += books.in_flight();
        census.removed += books.removed;
        census.landed += books.landed;
        census.dropped += books.dropped;
        census.destroyed += books.destroyed;
    }

    pub(crate) fn save(&mut self, actions: &mut Batch<Action>) {
        let mut out = Outbox::new(self.id, actions);
        self.world.save(&mut out);
        let falls = self.custody.underway(self.world.materials().table());
        out.send(StoreAction::Underway { falls, storms: self.storms.save() });
    }

    pub(crate) fn hear(&mut self, event: Event, shared: &Shared, actions: &mut Batch<Action>) {
        match event {
            Event::World(event) => self.hear_world(event, shared, &mut Outbox::new(self.id, actions)),
            Event::Custody(event) => self.custody.hear(event, &mut self.world, &mut self.changes),
            Event::Structure(event) => self.structure_events.push(event),
            Event::Storm(event) => self.storm_events.push(event),
            Event::Store(StoreEvent::Ledger { at, ledger }) => self.world.restore_ledger(at, &ledger),
            Event::Store(StoreEvent::Underway { falls, storms }) => {
                self.custody.restore(falls, self.world.materials().table());
                self.storms.restore(&storms);
            }
            Event::Server(_) => {}
        }
    }

    fn hear_world(&mut self, event: WorldEvent, shared: &Shared, out: &mut Outbox) {
        match event {
            WorldEvent::ChunkLoaded { chunk } => {
                self.changes.loaded.extend(self.world.load_chunk(chunk).then_some(chunk))
            }
            WorldEvent::ChunkUnloaded { chunk } => {
                self.changes.unloaded.extend(self.world.unload_chunk(chunk, out).then_some(chunk))
            }
            WorldEvent::Section { at, cells } => {
                self.world.install(at, cells);
                self.custody.hide_leaving(at, &mut self.world);
            }
            WorldEvent::BlockChanged { pos, before, after, cause, actor } => {
                let is_exempt = |actor: &Actor| actor.bypass || (actor.creative && !shared.config.creative_physics);
                let is_judged = !shared.actors.get(&actor).is_some_and(is_exempt);
                let change =
                    Change { pos, before, after, blame: Blame { tick: shared.tick, at: pos, cause, actor }, is_judged };
                self.changes.edits.extend(self.observer.observe(change, &mut self.world, &mut self.custody));
            }
            WorldEvent::ChangesLost {} => {
                self.world.forget_mirror();
                self.changes.edits.clear();
                self.changes.is_reset = true;
            }
            // The request lapses by itself, and the engine has dealt with the rest.
            WorldEvent::SectionUnavailable { .. }
            | WorldEvent::Attributed { .. }
            | WorldEvent::LevelOpened { .. }
            | WorldEvent::LevelClosed {} => {}
        }
    }

    pub(crate) fn tick(&mut self, shared: &Shared, actions: &mut Batch<Action>) {
        let Shared { tick, config, actors, is_stopping } = shared;
        let mut changes = std::mem::take(&mut self.changes);
        changes.merge_edits();
        self.observer.forget_before(*tick);
        let budget = Budget::new(config.limits.work_per_tick);
        let cx = &mut Context {
            tick: *tick,
            seed: self.seed,
            config,
            switches: config.switches(&self.name),
            is_stopping: *is_stopping,
            actors,
            world: &mut self.world,
            custody: &mut self.custody,
            next: &mut self.changes,
            out: Outbox::new(self.id, actions),
            budget,
        };
        let (blown, fallen) =
            cx.custody.take_lifted().into_iter().partition(|lifted| matches!(lifted.fate, Fate::Blow { .. }));
        let bounces = cx.custody.take_bounces();

        self.terrain.tick(&changes, cx);
        cx.budget = budget;
        self.structures.tick(&changes, std::mem::take(&mut self.structure_events), cx);
        cx.budget = budget;
        self.storms.tick(&changes, std::mem::take(&mut self.storm_events), blown, cx);
        cx.budget = budget;
        self.flight.tick(&changes, fallen, bounces, cx);

        if *is_stopping {
            cx.custody.park_queue(cx.world);
        } else if config.enabled {
            cx.custody.resume(cx.world, cx.next);
            cx.custody.propose(config.limits.overloads_per_tick as usize, &mut cx.out);
        }
        cx.world.end_tick(config.limits.max_sections as usize, &mut cx.out);
    }
}
