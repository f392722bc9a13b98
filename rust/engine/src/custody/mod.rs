//! Every block has one owner at a time. A removal is proposed, applied and acknowledged, and only then is the block
//! handed to the code that flies it; a landing is acknowledged too. The books count each way that a block can end.

mod carrying;
mod parking;
mod queue;
mod records;

use std::collections::BTreeMap;

pub use carrying::{Bounce, Carried};
pub use records::{CustodyAction, CustodyEvent, Disposal, Outcome, SavedBlock, SavedFall};

use crate::blame::{Blame, Cause, Reason};
use crate::blocks::StateId;
use crate::changes::{Changes, Edit};
use crate::grid::{Pos, SectionPos};
use crate::hash::HashMap;
use crate::protocol::Outbox;
use crate::world::{Cell, Marks, World};

/// Names one block from its removal to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub u64);
wire_newtype!(Ticket(u64));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FallId(pub u64);

/// Blocks that leave the world together, for one reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Fall {
    /// Removed in this order.
    pub blocks: Vec<Pos>,
    pub fate: Fate,
    pub reason: Reason,
    pub blame: Blame,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// Falls, as one piece for each connected part. The hinge is the point at which it was last held.
    Fly {
        hinge: Option<[f64; 3]>,
    },
    /// Is carried off by the wind.
    Blow {
        velocity_m_s: [f64; 3],
    },
    Drop,
    Vanish,
    Refund,
}

/// Blocks of one fall that the host has taken out of the world. A large fall arrives over several ticks.
#[derive(Debug)]
pub struct Lifted {
    pub fall: FallId,
    pub fate: Fate,
    pub reason: Reason,
    pub blame: Blame,
    pub blocks: Vec<Carried>,
    /// Nothing more of this fall will follow. The last part may be empty.
    pub is_last: bool,
}

/// Counts of blocks. Each one removed is in flight, landed, dropped or destroyed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Books {
    pub removed: u64,
    pub landed: u64,
    pub dropped: u64,
    pub destroyed: u64,
}

impl Books {
    pub fn in_flight(self) -> u64 {
        self.removed - self.landed - self.dropped - self.destroyed
    }
}

/// A block that is air in the mirror and still stands in the game.
#[derive(Clone, Copy)]
struct Leaving {
    state: StateId,
    fall: FallId,
}

struct OpenFall {
    fate: Fate,
    reason: Reason,
    blame: Blame,
    unanswered_count: usize,
    lifted: Vec<Carried>,
}

#[derive(Default)]
pub struct Custody {
    /// The level's number fills the top byte, so that tickets are distinct across the server.
    last_ticket: u64,
    last_fall: u64,
    falls: BTreeMap<FallId, OpenFall>,
    leaving: HashMap<SectionPos, HashMap<Pos, Leaving>>,
    queue: queue::Queue,
    proposed: HashMap<Ticket, (Pos, FallId)>,
    landings: carrying::Landings,
    parked: parking::Parked,
    books: Books,
}

impl Custody {
    pub(crate) fn new(level: crate::protocol::LevelId) -> Self {
        Self { last_ticket: u64::from(level.0) << 56, ..Self::default() }
    }

    pub fn books(&self) -> Books {
        self.books
    }

    /// The state of a block that is air in the mirror but has not been removed yet.
    pub fn leaving(&self, pos: Pos) -> Option<StateId> {
        self.entry(pos).map(|leaving| leaving.state)
    }

    pub fn waiting_count(&self) -> usize {
        self.queue.len() + self.proposed.len()
    }

    /// True if the host owes no answer.
    pub(crate) fn is_answered(&self) -> bool {
        self.proposed.is_empty() && self.landings.is_empty()
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.is_answered() && self.falls.is_empty()
    }

    fn entry(&self, pos: Pos) -> Option<Leaving> {
        self.leaving.get(&pos.section())?.get(&pos).copied()
    }

    fn take_entry(&mut self, pos: Pos) -> Option<Leaving> {
        let section = self.leaving.get_mut(&pos.section())?;
        let leaving = section.remove(&pos);
        if section.is_empty() {
            self.leaving.remove(&pos.section());
        }
        leaving
    }

    /// Takes the blocks out of the mirror and queues their removal. Unknown, empty and pinned cells are passed over.
    pub(crate) fn accept(&mut self, fall: Fall, world: &mut World, next: &mut Changes) -> Option<FallId> {
        let Fall { mut blocks, fate, reason, blame } = fall;
        let id = FallId(self.last_fall + 1);
        let air = Cell { state: StateId::AIR, traits: world.materials().traits(StateId::AIR), built: false };
        blocks.retain(|&pos| {
            let Some(before) = world.cell(pos).filter(|cell| cell.traits.role.is_block() && !world.marks(pos).pinned)
            else {
                return false;
            };
            world.set_state(pos, StateId::AIR);
            self.leaving.entry(pos.section()).or_default().insert(pos, Leaving { state: before.state, fall: id });
            next.edits.push(Edit { pos, before, after: air, cause: reason.cause(), blame, is_judged: true });
            true
        });
        if blocks.is_empty() {
            return None;
        }
        self.last_fall = id.0;
        self.falls.insert(id, OpenFall { fate, reason, blame, unanswered_count: blocks.len(), lifted: Vec::new() });
        self.queue.push(id, blame, reason, blocks);
        Some(id)
    }

    /// Sends the host as many removals as the cap on overloaded blocks and its backlog allow.
    pub(crate) fn propose(&mut self, overload_cap: usize, out: &mut Outbox) {
        for (pos, id) in self.queue.take(overload_cap, self.proposed.len()) {
            let Some(Leaving { state, .. }) = self.entry(pos).filter(|leaving| leaving.fall == id) else {
                self.close_one(id);
                continue;
            };
            let fall = &self.falls[&id];
            let disposal = match fall.fate {
                Fate::Fly { .. } | Fate::Blow { .. } => Disposal::Keep,
                Fate::Drop => Disposal::Drop,
                Fate::Vanish => Disposal::Vanish,
                Fate::Refund => Disposal::Refund,
            };
            let (cause, actor) = (fall.reason.cause(), fall.blame.actor);
            self.last_ticket += 1;
            let ticket = Ticket(self.last_ticket);
            self.proposed.insert(ticket, (pos, id));
            out.send(CustodyAction::Remove { ticket, pos, expected: state, disposal, cause, actor });
        }
    }

    fn close_one(&mut self, id: FallId) -> &mut OpenFall {
        let fall = self.falls.get_mut(&id).expect("a fall is open until each of its blocks is answered for");
        fall.unanswered_count -= 1;
        fall
    }

    pub(crate) fn hear(&mut self, event: CustodyEvent, world: &mut World, changes: &mut Changes) {
        match event {
            CustodyEvent::Removed { ticket, outcome, state } => {
                self.hear_removed(ticket, outcome, state, world, changes)
            }
            CustodyEvent::Landed { ticket, outcome } => self.hear_landed(ticket, outcome),
        }
    }

    fn hear_removed(
        &mut self,
        ticket: Ticket,
        outcome: Outcome,
        state: StateId,
        world: &mut World,
        changes: &mut Changes,
    ) {
        let Some((pos, id)) = self.proposed.remove(&ticket) else { return };
        // Gone already if the game reported a change at that cell, as it does for the removal itself.
        let leaving = self.entry(pos).filter(|leaving| leaving.fall == id).and_then(|_| self.take_entry(pos));
        let fall = self.close_one(id);
        let (fate, reason, blame) = (fall.fate, fall.reason, fall.blame);
        match (outcome, leaving) {
            (Outcome::Applied | Outcome::Broken, _) => {
                match fate {
                    Fate::Fly { .. } | Fate::Blow { .. } if outcome == Outcome::Applied => {
                        fall.lifted.push(Carried::new(ticket, state, pos, blame));
                    }
                    Fate::Vanish => self.books.destroyed += 1,
                    _ => self.books.dropped += 1,
                }
                self.books.removed += 1;
                if leaving.is_some() {
                    world.set_built(pos, None);
                    world.set_marks(pos, Marks::NONE);
                }
            }
            (_, None) => {}
            (Outcome::Unloaded, Some(leaving)) => {
                world.forget_section(pos.section());
                self.parked.park(pos, leaving.state, reason, blame, world);
            }
            (Outcome::Stale | Outcome::Refused, Some(_)) => {
                let traits = world.materials().traits(state);
                let before = Cell { state: StateId::AIR, traits: world.materials().traits(StateId::AIR), built: false };
                let after = Cell { state, traits, built: traits.is_solid() && world.is_built(pos) };
                world.set_state(pos, state);
                if outcome == Outcome::Refused {
                    world.set_marks(pos, Marks { pinned: true, ..world.marks(pos) });
                }
                changes.edits.push(Edit { pos, before, after, cause: Cause::Refusal, blame, is_judged: false });
            }
        }
    }

    /// Follows a change at a cell whose block is leaving. False if it is still the same block, and so still leaving.
    pub(crate) fn follow_change(&mut self, pos: Pos, after: StateId, world: &World) -> bool {
        let table = world.materials().table();
        match self.leaving.get_mut(&pos.section()).and_then(|section| section.get_mut(&pos)) {
            Some(leaving) if table.owner(leaving.state) == table.owner(after) => {
                leaving.state = after;
                false
            }
            _ => self.take_entry(pos).is_some(),
        }
    }

    /// A section has arrived from the game, where the leaving blocks still stand.
    pub(crate) fn hide_leaving(&self, at: SectionPos, world: &mut World) {
        for &pos in self.leaving.get(&at).into_iter().flat_map(HashMap::keys) {
            world.set_state(pos, StateId::AIR);
        }
    }

    /// What the host has lifted since the last call, oldest fall first.
    pub(crate) fn take_lifted(&mut self) -> Vec<Lifted> {
        let mut parts = Vec::new();
        self.falls.retain(|&id, fall| {
            let OpenFall { fate, reason, blame, .. } = *fall;
            let is_last = fall.unanswered_count == 0;
            if matches!(fate, Fate::Fly { .. } | Fate::Blow { .. }) && (is_last || !fall.lifted.is_empty()) {
                parts.push(Lifted { fall: id, fate, reason, blame, blocks: std::mem::take(&mut fall.lifted), is_last });
            }
            !is_last
        });
        parts
    }
}
