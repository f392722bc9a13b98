//! The promises. The audit knows only what crosses the bridge and what the engine shows anyone, and keeps its own books.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};

use corbel_engine::Engine;
use corbel_engine::blame::Cause;
use corbel_engine::blocks::StateId;
use corbel_engine::control::{ControlAction, ServerSwitches, Zone};
use corbel_engine::custody::{CustodyAction, CustodyEvent, Disposal, Outcome, Ticket};
use corbel_engine::damage::DamageAction;
use corbel_engine::flight::FlightAction;
use corbel_engine::grid::{ChunkPos, Pos};
use corbel_engine::history::{HistoryAction, HistoryEvent, Incident};
use corbel_engine::protocol::{Action, Batch, Event, LevelId, ServerAction, Wire, WorldAction, WorldEvent};
use corbel_engine::sandbox::Blocks;

use super::Counts;
use super::land::LAND;
use crate::small::TABLE;

const MAX_UNANSWERED_REMOVALS: usize = 4096;
const MAX_UNANSWERED_LANDINGS: usize = 8192;
const MAX_UNANSWERED_STEPS: usize = 2048;
const MAX_SECTIONS_PER_TICK: usize = 128;

/// Blocks by [`kind`].
pub type Stock = BTreeMap<&'static str, i64>;

/// A block's name. Those that a shot turns into each other count as one.
pub fn kind(state: StateId) -> &'static str {
    match TABLE.block_of(state).path() {
        "stone_bricks" | "cracked_stone_bricks" | "cobblestone" | "gravel" => "stone",
        name => name,
    }
}

#[derive(Clone, Copy, Debug)]
struct Block {
    origin: Pos,
    state: StateId,
    disposal: Disposal,
    cause: Cause,
}

/// What ends with an engine.
#[derive(Default)]
struct Tenure {
    loaded: HashSet<ChunkPos>,
    tickets: HashSet<Ticket>,
    proposed: HashMap<Ticket, Block>,
    held: BTreeMap<Ticket, Block>,
    landing: HashMap<Ticket, Block>,
    steps: HashMap<u64, HistoryAction>,
    pictures: HashMap<u64, usize>,
    /// Removed in this batch.
    unexplained: Vec<Pos>,
    removed_count: u64,
}

#[derive(Default)]
pub struct Audit {
    pub tick: u64,
    pub counts: Counts,
    /// Everything has come to rest, and nothing has been disturbed since.
    pub is_calm: bool,
    /// The cells that have been changed or struck by anyone but the engine, or where a storm was summoned.
    pub disturbed: HashSet<Pos>,
    /// Destroyed without loot, and not remade since.
    pub destroyed: Stock,
    /// The world as it was when the host last started, and its changes since.
    host: (Blocks, HashMap<Pos, StateId>),
    host_loaded: HashSet<ChunkPos>,
    /// How many blocks an undo may still put into each cell.
    owed: HashMap<Pos, u32>,
    switches: ServerSwitches,
    zones: Vec<Zone>,
    hasher: DefaultHasher,
    tenure: Tenure,
}

impl Audit {
    pub fn hash(&self) -> u64 {
        self.hasher.finish()
    }

    pub fn count(&mut self, name: &'static str) {
        *self.counts.entry(name).or_default() += 1;
    }

    pub fn start_engine(&mut self, blocks: Blocks) {
        (self.tenure, self.host) = (Tenure::default(), (blocks, HashMap::new()));
        self.host_loaded.clear();
    }

    /// `None` where no chunk is loaded.
    pub fn state(&self, pos: Pos) -> Option<StateId> {
        let state = self.host.1.get(&pos).copied().unwrap_or_else(|| self.host.0.get(pos));
        self.host_loaded.contains(&pos.chunk()).then_some(state)
    }

    /// What the host has done in its last tick.
    pub fn see_host(&mut self, events: &Batch<Event>) {
        self.tick += 1;
        *self.counts.entry("ticks").or_default() += 1;
        if self.is_calm {
            self.count("calm ticks");
        }
        for (_, event) in events {
            follow_chunks(&mut self.host_loaded, event);
            if let &Event::World(WorldEvent::BlockChanged { pos, after, .. }) = event {
                assert!(LAND.contains(pos), "a block was put outside the world, at {pos}");
                self.host.1.insert(pos, after);
            }
        }
    }

    /// What the engine is about to hear.
    pub fn see_batch(&mut self, batch: &Batch<Event>) {
        for (_, event) in batch {
            follow_chunks(&mut self.tenure.loaded, event);
            match *event {
                Event::Custody(CustodyEvent::Removed { ticket, outcome, state }) => {
                    let block = self.tenure.proposed.remove(&ticket).expect("the host answers what it was asked");
                    self.see_removal(ticket, Block { state, ..block }, outcome);
                }
                Event::Custody(CustodyEvent::Landed { ticket, outcome }) => {
                    let block = self.tenure.landing.remove(&ticket).expect("the host answers what it was asked");
                    self.count(if outcome == Outcome::Applied { "landed" } else { "bounced" });
                    self.tenure.held.extend((outcome != Outcome::Applied).then_some((ticket, block)));
                }
                Event::History(HistoryEvent::Cratered { ref blocks, .. }) => {
                    blocks.iter().for_each(|block| *self.owed.entry(block.pos).or_default() += 1)
                }
                Event::History(HistoryEvent::Done { step, outcome }) => {
                    let action = self.tenure.steps.remove(&step).expect("the host answers what it was asked");
                    if outcome == Outcome::Applied {
                        self.see_restored(&action);
                    }
                }
                _ => {}
            }
        }
    }

    fn see_removal(&mut self, ticket: Ticket, block: Block, outcome: Outcome) {
        self.count(match (outcome, block.cause) {
            (Outcome::Stale, _) => "stale",
            (Outcome::Refused, _) => "refused",
            (Outcome::Unloaded, _) => "unloaded",
            (_, Cause::Collapse) => "collapse",
            (_, Cause::CaveIn) => "cave-in",
            (_, Cause::Storm) => "storm",
            _ => "impact",
        });
        if matches!(outcome, Outcome::Applied | Outcome::Broken) {
            self.tenure.removed_count += 1;
            *self.owed.entry(block.origin).or_default() += 1;
            self.tenure.unexplained.extend((block.disposal != Disposal::Refund).then_some(block.origin));
            match block.disposal {
                Disposal::Keep if outcome == Outcome::Applied => drop(self.tenure.held.insert(ticket, block)),
                Disposal::Vanish => *self.destroyed.entry(kind(block.state)).or_default() += 1,
                _ => {}
            }
        }
    }

    fn see_restored(&mut self, action: &HistoryAction) {
        let (&HistoryAction::PutBack { pos, state, .. } | &HistoryAction::Remake { pos, state, .. }) = action else {
            return;
        };
        self.count("restored");
        let owed = self.owed.entry(pos).or_default();
        *owed = owed.checked_sub(1).unwrap_or_else(|| panic!("{pos} is restored more often than it was taken"));
        if matches!(action, HistoryAction::Remake { receipt, .. } if receipt.is_empty()) {
            let destroyed = self.destroyed.entry(kind(state)).or_default();
            *destroyed -= 1;
            assert!(*destroyed >= 0, "{} is made from nothing at {pos}", kind(state));
        }
    }

    /// What the engine has answered, and what it then holds.
    pub fn see_actions(&mut self, actions: &[Action], engine: &Engine) {
        for action in actions {
            self.add_to_hash(action);
            match action {
                Action::Custody(action) => self.see_custody(action),
                Action::Flight(action) => self.see_picture(action),
                Action::History(action) => self.see_history(action),
                &Action::World(WorldAction::WantSection { at }) => {
                    assert!(self.tenure.loaded.contains(&at.chunk()), "{at:?} is asked for and is not loaded")
                }
                Action::Damage(DamageAction::Degrade { pos, .. }) => assert!(!self.is_calm, "{pos} cracks undisturbed"),
                Action::Control(ControlAction::Controlled { switches, zones, .. }) => {
                    (self.switches, self.zones) = (switches.clone(), zones.clone())
                }
                Action::Server(ServerAction::Configured { problems, .. }) => assert_eq!(problems, &[""; 0]),
                _ => {}
            }
        }
        let (tenure, config) = (&mut self.tenure, engine.config());
        let level = engine.level(LevelId(0)).expect("the level stays open");
        for pos in tenure.unexplained.drain(..) {
            let mut incidents = level.history.incidents().iter().rev();
            assert!(
                incidents.any(|incident| incident.bounds.contains(pos)),
                "{pos} has fallen with no reason on record"
            );
        }

        let books = level.custody.books();
        assert_eq!(books.removed, tenure.removed_count, "the engine's count of removals against the host's");
        // A landing that a zone forbids never leaves the engine, so its block counts as held.
        let in_flight = (tenure.held.len() + tenure.landing.len()) as u64;
        assert!(books.in_flight() == in_flight, "{in_flight} is still held by the host, against {books:?}");

        let is_wish = |action: &&Action| matches!(action, Action::World(WorldAction::WantSection { .. }));
        let wanted_count = actions.iter().filter(is_wish).count();
        for (what, count, limit) in [
            ("unanswered removals", tenure.proposed.len(), MAX_UNANSWERED_REMOVALS),
            ("unanswered landings", tenure.landing.len(), MAX_UNANSWERED_LANDINGS),
            ("unanswered steps of an undo", tenure.steps.len(), MAX_UNANSWERED_STEPS),
            ("sections asked for in a tick", wanted_count, MAX_SECTIONS_PER_TICK),
            ("sections", level.world.section_count(), LAND.sections().count()),
            // Falls and storms count theirs apart, and the host draws no more than the limit of both together.
            ("blocks drawn", tenure.pictures.values().sum(), 2 * config.limits.max_pictures as usize),
        ] {
            assert!(count <= limit, "{count} {what} are past the limit of {limit}");
        }
    }

    fn see_custody(&mut self, action: &CustodyAction) {
        assert!(!self.is_calm, "something moves undisturbed: {action:?}");
        let is_in_zone = |pos| self.zones.iter().any(|zone| zone.bounds.contains(pos));
        let tenure = &mut self.tenure;
        let mut end = |ticket| tenure.held.remove(&ticket).unwrap_or_else(|| panic!("a block ends twice: {action:?}"));
        match *action {
            CustodyAction::Remove { ticket, pos, expected, disposal, cause, .. } => {
                assert!(!self.switches.is_paused && !self.switches.is_trial, "{action:?} in a pause or a trial");
                assert!(!is_in_zone(pos), "{action:?} in a zone");
                assert!(!matches!(kind(expected), "air" | "bedrock" | "water"), "{action:?} is of {}", kind(expected));
                assert!(tenure.tickets.insert(ticket), "{ticket:?} is used twice");
                tenure.proposed.insert(ticket, Block { origin: pos, state: expected, disposal, cause });
            }
            CustodyAction::Land { ticket, pos, state, .. } => {
                let block = end(ticket);
                assert!(TABLE.owner(state) == TABLE.owner(block.state), "{block:?} lands as another block: {action:?}");
                assert!(block.cause == Cause::Storm || pos.y <= block.origin.y, "{block:?} lands higher, at {pos}");
                assert!(!is_in_zone(pos), "{action:?} in a zone");
                tenure.landing.insert(ticket, block);
            }
            CustodyAction::Release { ticket, with_loot, .. } => {
                let block = end(ticket);
                *self.destroyed.entry(kind(block.state)).or_default() += i64::from(!with_loot);
            }
        }
    }

    fn see_picture(&mut self, action: &FlightAction) {
        let pictures = &mut self.tenure.pictures;
        let is_sound = match action {
            FlightAction::Show { picture, parts, .. } => pictures.insert(*picture, parts.len()).is_none(),
            FlightAction::Move { picture, pose } => {
                pictures.contains_key(picture) && pose.at.iter().all(|part| part.abs() < 1e4)
            }
            FlightAction::Hide { picture } => pictures.remove(picture).is_some(),
            _ => !self.is_calm,
        };
        assert!(is_sound, "{action:?} makes no sense here");
    }

    fn see_history(&mut self, action: &HistoryAction) {
        match *action {
            HistoryAction::Take { step, .. }
            | HistoryAction::Mend { step, .. }
            | HistoryAction::PutBack { step, .. }
            | HistoryAction::Remake { step, .. } => {
                assert!(!self.is_calm, "something moves undisturbed: {action:?}");
                assert!(self.tenure.steps.insert(step, action.clone()).is_none(), "a step is used twice: {action:?}");
                if let HistoryAction::Take { pos, .. } | HistoryAction::Remake { pos, .. } = *action {
                    self.disturbed.insert(pos);
                }
            }
            HistoryAction::Happened { ref incident } => {
                self.count("incidents");
                assert!(self.disturbed.contains(&incident.blame.at), "nobody touched what {incident:?} blames");
            }
            _ => {}
        }
    }

    /// Leaves out what comes from the clock.
    fn add_to_hash(&mut self, action: &Action) {
        match action {
            Action::Server(_) => {}
            Action::History(HistoryAction::Happened { incident }) => {
                self.hasher.write(&(Incident { unix_s: 0, ..incident.clone() }).to_bytes())
            }
            _ => self.hasher.write(&action.to_bytes()),
        }
    }

    pub fn assert_nothing_is_held(&self) {
        let Tenure { proposed, held, landing, steps, .. } = &self.tenure;
        let counts = [proposed.len(), held.len(), landing.len(), steps.len()];
        assert!(counts == [0; 4], "something is still held or unanswered: {counts:?}");
    }

    pub fn picture_count(&self) -> usize {
        self.tenure.pictures.len()
    }
}

fn follow_chunks(loaded: &mut HashSet<ChunkPos>, event: &Event) {
    match *event {
        Event::World(WorldEvent::ChunkLoaded { chunk }) => drop(loaded.insert(chunk)),
        Event::World(WorldEvent::ChunkUnloaded { chunk }) => drop(loaded.remove(&chunk)),
        _ => {}
    }
}
