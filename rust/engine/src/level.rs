//! One dimension: its mirror, the parts of the physics, and the order in which they run.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::blame::{Actor, ActorId, Blame, Cause};
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::changes::{Changes, Suspect};
use crate::config::{Config, Switches};
use crate::context::Context;
use crate::control::ServerSwitches;
use crate::custody::{Custody, Fate, SavedFall};
use crate::damage::{Damage, Harms, Shelter};
use crate::flight::Flight;
use crate::hash::HashMap;
use crate::history::{History, HistoryEvent, Page, Progress};
use crate::materials::Materials;
use crate::memory::{self, Room};
use crate::observer::{Change, Observer};
use crate::protocol::{Action, Batch, Census, Event, LevelId, Outbox, Stored, WorldEvent};
use crate::storms::{StormEvent, Storms};
use crate::structures::{StructureEvent, Structures};
use crate::terrain::Terrain;
use crate::world::World;

/// A trial that never comes to rest is reported after five minutes all the same.
const MAX_TRIAL_TICKS: u64 = 6000;
/// Past this, what a warning was about stands until something disturbs it again.
const MAX_SUSPECT_COUNT: usize = 1 << 17;
/// With a smaller mirror, work could lose its first sections before its last ones came.
const MIN_KEPT_SECTION_COUNT: usize = 1024;

/// What all levels share.
#[derive(Default)]
pub(crate) struct Shared {
    pub tick: u64,
    pub config: Config,
    pub actors: HashMap<ActorId, Actor>,
    pub is_stopping: bool,
    pub switches: ServerSwitches,
    pub unix_s: u64,
}

impl Shared {
    /// Whether what this actor does must bring nothing down.
    fn is_exempt(&self, actor: ActorId) -> bool {
        self.actors.get(&actor).is_some_and(|actor| {
            self.switches.is_bypassing(&actor.uuid) || (actor.creative && !self.config.creative_physics)
        })
    }
}

pub struct Level {
    id: LevelId,
    name: String,
    seed: u64,
    pub world: World,
    pub custody: Custody,
    pub damage: Damage,
    pub terrain: Terrain,
    pub structures: Structures,
    pub storms: Storms,
    pub flight: Flight,
    pub history: History,
    harms: Harms,
    observer: Observer,
    shelter: Shelter,
    /// What the store has as under way, which is what would go on after a kill.
    saved_falls: Vec<SavedFall>,
    saved_suspects: Vec<Suspect>,
    changes: Changes,
    inbox: Inbox,
    /// Since when a trial has been holding falls back.
    trial_start_tick: Option<u64>,
}

/// Events that wait for the tick, where the parts can act on them.
#[derive(Default)]
struct Inbox {
    structures: Vec<StructureEvent>,
    storms: Vec<StormEvent>,
    history: Vec<HistoryEvent>,
    pages: Vec<(u32, Page)>,
    is_halted: bool,
    is_saved: bool,
    drops_caches: bool,
    holds_largest: bool,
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
            damage: Damage::default(),
            harms: Harms::default(),
            terrain: Terrain::default(),
            structures: Structures::default(),
            storms: Storms::default(),
            flight: Flight::default(),
            observer: Observer::default(),
            shelter: Shelter::default(),
            saved_falls: Vec::new(),
            saved_suspects: Vec::new(),
            changes: Changes::default(),
            history: History::new(id),
            inbox: Inbox::default(),
            trial_start_tick: None,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// True if ticks without events would change nothing in the world.
    pub fn is_idle(&self) -> bool {
        (self.has_decided() && self.custody.is_idle() && self.flight.is_idle())
            && (self.history.is_idle() && self.shelter.is_idle())
    }

    /// True if no further fall will be decided.
    fn has_decided(&self) -> bool {
        let Changes { edits, remarked, loads, footings, suspects, .. } = &self.changes;
        (edits.is_empty() && remarked.is_empty() && loads.is_empty() && footings.is_empty() && !self.world.is_waiting())
            && (self.terrain.is_idle() && self.structures.is_idle() && self.storms.is_idle())
            && (self.damage.is_idle() && self.harms.is_idle() && self.changes.standing_loads.is_empty())
            && suspects.is_empty()
    }

    /// True if every block has an owner in the world.
    pub fn is_drained(&self) -> bool {
        self.custody.is_answered() && self.custody.books().in_flight() == 0 && !self.history.is_undoing()
    }

    /// Ends every storm and calls off every decided fall.
    pub(crate) fn halt(&mut self) {
        self.inbox.is_halted = true;
    }

    /// Gives up the structures that are at rest, and the half of the mirror that was least lately read.
    pub(crate) fn drop_caches(&mut self) {
        self.inbox.drops_caches = true;
    }

    pub(crate) fn hold_largest(&mut self) {
        self.inbox.holds_largest = true;
    }

    pub(crate) fn reset(&mut self, materials: Arc<Materials>) {
        self.world.set_materials(materials);
        self.changes.suspects = self.suspects();
        self.changes.is_reset = true;
    }

    /// All that is under a warning, or waits for a chunk to be judged.
    fn suspects(&self) -> Vec<Suspect> {
        let mut suspects =
            [self.structures.suspects(), self.terrain.suspects(), self.changes.suspects.clone()].concat();
        suspects.sort_unstable();
        suspects.dedup_by_key(|suspect| (suspect.pos, suspect.is_built));
        suspects.truncate(MAX_SUSPECT_COUNT);
        suspects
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

    /// What it holds, and what its work has been promised.
    pub(crate) fn counted_bytes(&self) -> u64 {
        let note_count = self.damage.warm_count() + self.harms.waiting_count() + self.custody.parked_count();
        (self.world.counted_bytes() + self.terrain.counted_bytes() + self.structures.counted_bytes())
            + self.history.counted_bytes(self.custody.books().in_flight())
            + (memory::fall_bytes(self.custody.falling_count()) + note_count as u64 * memory::NOTE_BYTES)
    }

    /// The history's part follows in the tick.
    pub(crate) fn save(&mut self, shared: &Shared, actions: &mut Batch<Action>) {
        let mut out = Outbox::new(self.id, actions);
        self.world.save(&mut out);
        self.damage.save();
        (self.saved_falls, self.saved_suspects) = if shared.switches.is_trial {
            Default::default()
        } else {
            (self.custody.underway(self.world.materials().table()), self.suspects())
        };
        self.send_underway(&mut out);
        self.inbox.is_saved = true;
    }

    fn send_underway(&self, out: &mut Outbox) {
        out.send(Stored::Underway { falls: self.saved_falls.clone(), storms: self.storms.save() });
        out.send(Stored::Suspects { suspects: self.saved_suspects.clone() });
    }

    /// Keeps an incident whose undo has begun from going on after a kill. Falls that were decided since the last save
    /// stay out of the store, as the world that the game has saved may not hold their cause.
    fn unsave(&mut self, undone: Blame, actions: &mut Batch<Action>) {
        self.saved_falls.retain(|fall| !self.history.is_part_of(fall.blame, undone));
        self.saved_suspects.retain(|suspect| !self.history.is_part_of(suspect.blame, undone));
        self.send_underway(&mut Outbox::new(self.id, actions));
    }

    pub(crate) fn hear(&mut self, event: Event, shared: &Shared, actions: &mut Batch<Action>) {
        match event {
            Event::World(event) => self.hear_world(event, shared, &mut Outbox::new(self.id, actions)),
            Event::Custody(event) => self.custody.hear(event, &mut self.world, &mut self.changes),
            Event::Structure(event) => self.inbox.structures.push(event),
            Event::Storm(event) => self.inbox.storms.push(event),
            Event::Damage(event) if shared.is_exempt(event.actor()) => {}
            Event::Damage(event) => self.damage.hear(event),
            Event::History(event) => self.inbox.history.push(event),
            Event::Store(Stored::Ledger { at, ledger }) => self.world.restore_ledger(at, &ledger),
            Event::Store(Stored::Suspects { suspects }) => {
                let anonymous = |suspect: &Suspect| Suspect { blame: suspect.blame.anonymous(), ..*suspect };
                self.changes.suspects.extend(suspects.iter().map(anonymous));
                self.saved_suspects = suspects;
            }
            Event::Store(Stored::Underway { falls, storms }) => {
                self.saved_falls = falls.clone();
                self.custody.restore(falls, self.world.materials().table());
                self.storms.restore(&storms);
            }
            Event::Store(Stored::Exposure { chunk, exposure }) => self.damage.restore(chunk, exposure),
            Event::Store(Stored::Zones { zones }) => {
                zones.into_iter().for_each(|zone| _ = self.custody.zones.set(zone))
            }
            Event::Store(Stored::Incidents { last_id, incidents }) => self.history.restore(last_id, incidents),
            Event::Store(Stored::Page { incident, page, .. }) => self.inbox.pages.push((incident, page)),
            Event::Server(_) | Event::Control(_) | Event::Store(Stored::Switches { .. }) => {}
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
                let is_judged =
                    !shared.is_exempt(actor) && self.custody.zones.allows_falls(pos) && !self.history.is_changing(pos);
                let change =
                    Change { pos, before, after, blame: Blame { tick: shared.tick, at: pos, cause, actor }, is_judged };
                self.changes.filled.extend((after != StateId::AIR).then_some(pos));
                self.damage.observe(&change, &self.world);
                let marks = self.world.marks(pos);
                if cause == Cause::Explosion {
                    self.history.note_blasted(pos, self.world.is_built(pos), marks);
                }
                self.changes.edits.extend(self.observer.observe(change, &mut self.world, &mut self.custody));
                // A block that is swapped for its like within a tick makes no edit, and still loses its marks.
                self.changes.remarked.extend((self.world.marks(pos) != marks).then_some((pos, None)));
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

    pub(crate) fn tick(
        &mut self,
        shared: &Shared,
        storm_blocks_left: &mut u32,
        room: &mut Room,
        actions: &mut Batch<Action>,
    ) {
        let Shared { tick, config, actors, is_stopping, switches: ServerSwitches { is_paused, is_trial, .. }, unix_s } =
            shared;
        let (mut changes, inbox) = (std::mem::take(&mut self.changes), std::mem::take(&mut self.inbox));
        changes.merge_edits();
        self.harms.attribute(&mut changes.edits);
        self.observer.forget_before(*tick);
        let budget = Budget::new(config.limits.work_per_tick);
        let Switches { structures, cave_ins, storms } = config.switches(&self.name);
        let cx = &mut Context {
            tick: *tick,
            unix_s: *unix_s,
            seed: self.seed,
            config,
            switches: Switches {
                structures: structures && !is_paused,
                cave_ins: cave_ins && !is_paused,
                storms: storms && !inbox.is_halted,
            },
            is_stopping: *is_stopping,
            is_paused: *is_paused,
            is_trial: *is_trial,
            actors,
            world: &mut self.world,
            custody: &mut self.custody,
            harms: &mut self.harms,
            next: &mut self.changes,
            out: Outbox::new(self.id, actions),
            storm_blocks_left,
            room,
            budget,
        };
        inbox.pages.into_iter().for_each(|(incident, page)| self.history.hear_page(incident, page, cx));
        let Progress { undone, restored } = self.history.tick(inbox.history, inbox.is_saved, cx);
        if !restored.is_empty() {
            self.structures.secure(restored);
        }
        let (blown, fallen) =
            cx.custody.take_lifted().into_iter().partition(|lifted| matches!(lifted.fate, Fate::Blow { .. }));
        let bounces = cx.custody.take_bounces();

        self.damage.tick(&changes, &self.structures, cx);
        cx.budget = budget;
        self.terrain.tick(&changes, cx);
        cx.budget = budget;
        self.structures.shed(inbox.drops_caches, inbox.holds_largest, cx);
        self.structures.tick(&changes, inbox.structures, &self.terrain, cx);
        cx.budget = budget;
        self.storms.tick(&changes, inbox.storms, blown, cx);
        cx.budget = budget;
        self.flight.tick(&changes, fallen, bounces, cx);
        cx.harms.ask(cx.tick, &mut cx.out);
        self.shelter.tick(changes.is_reset, &shared.switches, cx);

        undone.into_iter().for_each(|blame| self.unsave(blame, actions));
        self.send_removals(inbox.is_halted, shared, room, actions);
        let max_section_count = config.limits.max_sections as usize;
        let half_count = (self.world.section_count() / 2).max(MIN_KEPT_SECTION_COUNT);
        let kept_count = if inbox.drops_caches { half_count } else { max_section_count };
        self.world.end_tick(kept_count.min(max_section_count), &mut Outbox::new(self.id, actions));
    }

    fn send_removals(&mut self, is_halted: bool, shared: &Shared, room: &mut Room, actions: &mut Batch<Action>) {
        let is_trial = shared.switches.is_trial;
        if is_trial && self.custody.waiting_count() > 0 {
            self.trial_start_tick.get_or_insert(shared.tick);
        }
        let is_trial_over =
            |start| self.has_decided() || shared.tick > start + MAX_TRIAL_TICKS || !is_trial || shared.is_stopping;
        let is_trial_over = self.trial_start_tick.is_some_and(is_trial_over);
        let (custody, world, next) = (&mut self.custody, &mut self.world, &mut self.changes);
        if is_halted || is_trial_over {
            custody.call_off(|_| true, self.trial_start_tick.take().is_some(), world, next);
        } else if shared.is_stopping {
            custody.park_queue(world);
        } else if shared.config.enabled && !shared.switches.is_paused && !is_trial {
            custody.resume(world, next, room);
            custody.propose(
                shared.config.limits.overloads_per_tick as usize,
                world,
                next,
                &mut Outbox::new(self.id, actions),
            );
        }
    }
}
