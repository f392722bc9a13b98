//! Every block has one owner at a time. A removal is proposed, applied and acknowledged, and only then is the block
//! handed to the code that flies it; a landing is acknowledged too. The books count each way that a block can end.

mod answers;
mod carrying;
mod parking;
mod queue;
mod records;

use std::collections::BTreeMap;

pub use carrying::{Bounce, Carried};
pub use records::{CustodyAction, CustodyEvent, Disposal, Outcome, SavedBlock, SavedFall};

use crate::blame::{Blame, Reason};
use crate::blocks::StateId;
use crate::changes::{Changes, Edit};
use crate::control::Zones;
use crate::grid::{Pos, SectionPos};
use crate::hash::HashMap;
use crate::world::{Marks, World};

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
    built: bool,
    marks: Marks,
    fall: FallId,
}

/// One line of the books, for the history.
pub(crate) enum Fact {
    Removed {
        ticket: Ticket,
        pos: Pos,
        state: StateId,
        built: bool,
        marks: Marks,
        reason: Reason,
        blame: Blame,
    },
    Landed {
        ticket: Ticket,
        pos: Pos,
        state: StateId,
        built: bool,
    },
    Broken {
        ticket: Ticket,
        with_loot: bool,
    },
    /// A block that still stands was damaged or degraded. The state and the marks are those from before.
    Harmed {
        pos: Pos,
        state: StateId,
        marks: Marks,
        added: f64,
        poorer: Option<(StateId, Reason)>,
        blame: Blame,
    },
    /// It would have been removed, but for trial mode.
    Spared {
        pos: Pos,
        state: StateId,
        reason: Reason,
        blame: Blame,
    },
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
    proposed: HashMap<Ticket, (Pos, Leaving)>,
    /// The built blocks that the host is keeping, each with where it stood.
    aloft: HashMap<Ticket, (Pos, Leaving)>,
    landings: carrying::Landings,
    parked: parking::Parked,
    books: Books,
    facts: Vec<Fact>,
    /// Blocks that are back after a refusal. What they held may have been refused, and pinned, meanwhile.
    spared: Vec<(Pos, Blame)>,
    /// Removals and landings that a zone forbids are refused, just as a claim refuses them.
    pub zones: Zones,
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

    /// Of blocks from the decision to the landing.
    pub(crate) fn falling_count(&self) -> u64 {
        self.waiting_count() as u64 + self.books.in_flight()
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
        let air = world.air();
        blocks.retain(|&pos| {
            let Some(before) = world.cell(pos).filter(|cell| cell.traits.role.is_block() && !world.marks(pos).pinned)
            else {
                return false;
            };
            world.set_state(pos, StateId::AIR);
            let leaving = Leaving { state: before.state, built: before.built, marks: world.marks(pos), fall: id };
            self.leaving.entry(pos.section()).or_default().insert(pos, leaving);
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

    fn close_one(&mut self, id: FallId) -> &mut OpenFall {
        let fall = self.falls.get_mut(&id).expect("a fall is open until each of its blocks is answered for");
        fall.unanswered_count -= 1;
        fall
    }

    fn take_entry_of(&mut self, pos: Pos, id: FallId) -> Option<Leaving> {
        self.entry(pos).filter(|leaving| leaving.fall == id).and_then(|_| self.take_entry(pos))
    }

    fn count_broken(&mut self, ticket: Ticket, with_loot: bool) {
        self.aloft.remove(&ticket);
        *if with_loot { &mut self.books.dropped } else { &mut self.books.destroyed } += 1;
        self.facts.push(Fact::Broken { ticket, with_loot });
    }

    pub(crate) fn new_ticket(&mut self) -> Ticket {
        self.last_ticket += 1;
        Ticket(self.last_ticket)
    }

    pub(crate) fn note(&mut self, fact: Fact) {
        self.facts.push(fact);
    }

    pub(crate) fn take_facts(&mut self) -> Vec<Fact> {
        std::mem::take(&mut self.facts)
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
        let mut parts = Vec::with_capacity(self.falls.len());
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
