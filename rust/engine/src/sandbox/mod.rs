//! A host without a game: one level of blocks that obeys the engine as a server would. The command line and the tests
//! run the real engine through it.

mod applier;
mod blocks;
mod machine;
mod questions;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use applier::{Removal, Tally};
pub use blocks::{Blocks, Column};
pub use machine::{InMemory, Machine};

use crate::blame::{ActorId, Cause};
use crate::blocks::{BlockId, StateId};
use crate::config::Config;
use crate::custody::Ticket;
use crate::damage::DamageAction;
use crate::grid::{Bounds, ChunkPos, Pos, SectionPos};
use crate::hash::{HashMap, HashSet};
use crate::materials::Materials;
use crate::protocol::{Action, Batch, Event, LevelId, ServerAction, ServerEvent, WorldEvent};
use crate::{Engine, Level};

const LEVEL: LevelId = LevelId(0);

/// What a level is opened with.
#[derive(Clone, Debug)]
pub struct Dimension {
    pub name: String,
    pub heights: RangeInclusive<i32>,
    pub seed: u64,
}

impl Default for Dimension {
    fn default() -> Self {
        Self { name: "minecraft:overworld".into(), heights: -64..=319, seed: 0 }
    }
}

pub struct Sandbox<M = InMemory> {
    machine: M,
    materials: Arc<Materials>,
    dimension: Dimension,
    blocks: Blocks,
    loaded: HashSet<ChunkPos>,
    events: Batch<Event>,
    actions: Vec<Action>,
    kept: HashMap<Ticket, StateId>,
    taken: HashMap<u64, StateId>,
    sheltered: HashMap<SectionPos, Vec<u64>>,
    /// Boxes in which removals and landings are refused.
    pub claims: Vec<Bounds>,
    /// How many stacks of items each container holds.
    pub contents: BTreeMap<Pos, f32>,
    /// Every block that the engine has taken out, in order.
    pub removals: Vec<Removal>,
    /// Blocks that lie about as items. An undo needs them back, so take them out to play a looter.
    pub items: Vec<StateId>,
    /// Where blocks have landed, in order.
    pub landings: Vec<Pos>,
    /// The host's own books, by block.
    pub tallies: BTreeMap<BlockId, Tally>,
}

impl Sandbox {
    /// The player who makes [`Self::place`] and [`Self::dig`].
    pub const PLAYER: ActorId = ActorId(1);

    /// An empty world with no chunk loaded. The materials must have been made with this config.
    pub fn new(materials: Arc<Materials>, config: Config, dimension: Dimension) -> Self {
        Self::on(InMemory::new(materials.clone(), config), materials, dimension)
    }

    /// Saves, and starts a second world from the same blocks and store. This one must be at rest.
    pub fn copy(&mut self) -> Self {
        self.send(ServerEvent::Saved {});
        self.tick();
        let mut copy = Self::on(self.machine.copy(), self.materials.clone(), self.dimension.clone());
        (copy.blocks, copy.loaded) = (self.blocks.clone(), self.loaded.clone());
        copy.reboot(InMemory::reboot);
        copy
    }

    /// Stops cleanly and starts a new engine on the same blocks and store. False if the stop did not finish in time.
    pub fn restart(&mut self, max_ticks: u64) -> bool {
        let is_drained = self.stop(max_ticks);
        self.reboot(InMemory::reboot);
        is_drained
    }
}

impl<M: Machine> Sandbox<M> {
    /// For a machine that already has the table of these materials, and its config.
    pub fn on(machine: M, materials: Arc<Materials>, dimension: Dimension) -> Self {
        let mut sandbox = Self {
            machine,
            materials,
            dimension,
            blocks: Blocks::default(),
            loaded: HashSet::default(),
            events: Vec::new(),
            actions: Vec::new(),
            kept: HashMap::default(),
            taken: HashMap::default(),
            sheltered: HashMap::default(),
            claims: Vec::new(),
            contents: BTreeMap::new(),
            removals: Vec::new(),
            items: Vec::new(),
            landings: Vec::new(),
            tallies: BTreeMap::new(),
        };
        sandbox.open_level();
        sandbox
    }

    fn open_level(&mut self) {
        let Dimension { name, heights, seed } = self.dimension.clone();
        self.send(WorldEvent::LevelOpened { name, min_y: *heights.start(), max_y: *heights.end(), seed });
    }

    pub fn materials(&self) -> &Arc<Materials> {
        &self.materials
    }

    pub fn engine(&self) -> &Engine {
        self.machine.engine()
    }

    /// The engine's side of the level, which exists from the first tick on.
    pub fn level(&self) -> &Level {
        self.engine().level(LEVEL).expect("the level opens in the first tick")
    }

    pub fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    /// Blocks that have been lifted and have neither landed nor been released.
    pub fn kept_count(&self) -> usize {
        self.kept.len()
    }

    pub fn send(&mut self, event: impl Into<Event>) {
        self.events.push((LEVEL, event.into()));
    }

    /// Puts a chunk into the world and loads it. Its sections are shared until they change, so copies are cheap.
    pub fn add_chunk(&mut self, chunk: ChunkPos, column: Column) {
        self.blocks.insert(chunk, column);
        self.load_chunk(chunk);
    }

    pub fn load_chunk(&mut self, chunk: ChunkPos) {
        if self.loaded.insert(chunk) {
            self.send(WorldEvent::ChunkLoaded { chunk });
        }
    }

    /// Loads every chunk that the box touches.
    pub fn load(&mut self, bounds: Bounds) {
        let flat = Bounds { min: Pos { y: 0, ..bounds.min }, max: Pos { y: 0, ..bounds.max } };
        flat.sections().for_each(|at| self.load_chunk(at.chunk()));
    }

    /// Takes a tick, so that the chunk's ledgers are stored before anything can load it again.
    pub fn unload_chunk(&mut self, chunk: ChunkPos) {
        if self.loaded.remove(&chunk) {
            self.send(WorldEvent::ChunkUnloaded { chunk });
            self.tick();
        }
    }

    /// Fills a box as world generation does, unseen by the engine, and loads its chunks. Use it before the first edit.
    pub fn generate(&mut self, bounds: Bounds, state: StateId) {
        self.blocks.fill(bounds, state);
        self.load(bounds);
    }

    pub fn state(&self, pos: Pos) -> StateId {
        self.blocks.get(pos)
    }

    /// Changes a block and reports it.
    pub fn set(&mut self, pos: Pos, state: StateId, cause: Cause, actor: ActorId) {
        let before = self.blocks.set(pos, state);
        if before != state {
            self.load_chunk(pos.chunk());
            self.send(WorldEvent::BlockChanged { pos, before, after: state, cause, actor });
        }
    }

    pub fn place(&mut self, pos: Pos, state: StateId) {
        self.set(pos, state, Cause::Place, Sandbox::PLAYER);
    }

    pub fn dig(&mut self, pos: Pos) {
        self.set(pos, StateId::AIR, Cause::Break, Sandbox::PLAYER);
    }

    /// Runs one tick of the engine, applies its actions, and returns them.
    pub fn tick(&mut self) -> &[Action] {
        let actions = self.machine.tick(std::mem::take(&mut self.events));
        let actions: Vec<Action> = actions.into_iter().map(|(_, action)| action).collect();
        for action in &actions {
            match action {
                Action::World(action) => self.answer(action),
                Action::Custody(action) => self.apply(action),
                Action::History(action) => self.undo(action),
                Action::Damage(DamageAction::AskLeave { question, cells, .. }) => self.give_leave(*question, cells),
                Action::Damage(DamageAction::WantContents { cells }) => self.tell_contents(cells),
                Action::Damage(action) => self.degrade(action),
                _ => {}
            }
        }
        self.actions = actions;
        &self.actions
    }

    pub fn is_idle(&self) -> bool {
        self.events.is_empty() && self.engine().is_idle()
    }

    /// Ticks until nothing more will move. Returns how many ticks that took, or `None` at the limit.
    pub fn settle(&mut self, max_ticks: u64) -> Option<u64> {
        (1..=max_ticks).find(|_| {
            self.tick();
            self.is_idle()
        })
    }

    /// Lands all that is in the air and saves, as a server does. False if that did not finish in time.
    pub fn stop(&mut self, max_ticks: u64) -> bool {
        self.send(ServerEvent::Stopping {});
        let is_drained = (0..max_ticks).any(|_| self.tick().contains(&ServerAction::Drained {}.into()));
        self.send(ServerEvent::Saved {});
        self.tick();
        is_drained
    }

    /// Lets the caller give the machine a new engine, and tells that one of the level and its loaded chunks.
    pub fn reboot(&mut self, renew: impl FnOnce(&mut M)) {
        renew(&mut self.machine);
        self.events.clear();
        self.kept.clear();
        self.open_level();
        let mut chunks: Vec<ChunkPos> = self.loaded.drain().collect();
        chunks.sort_unstable();
        chunks.into_iter().for_each(|chunk| self.load_chunk(chunk));
    }
}
