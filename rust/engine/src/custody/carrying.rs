//! Blocks that are out of the world, and the three ways that they end.

use super::{Custody, CustodyAction, Fact, Outcome, Ticket};
use crate::blame::Blame;
use crate::blocks::StateId;
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::materials::Role;
use crate::protocol::Outbox;
use crate::world::World;

/// The title to a block that the host is keeping. It cannot be copied, and landing or releasing the block uses it up.
#[derive(Debug, PartialEq)]
#[must_use = "a carried block must be landed or released, or it is lost"]
pub struct Carried {
    ticket: Ticket,
    state: StateId,
    origin: Pos,
    blame: Blame,
}

impl Carried {
    pub(super) fn new(ticket: Ticket, state: StateId, origin: Pos, blame: Blame) -> Self {
        Self { ticket, state, origin, blame }
    }

    pub fn ticket(&self) -> Ticket {
        self.ticket
    }

    pub fn state(&self) -> StateId {
        self.state
    }

    pub fn origin(&self) -> Pos {
        self.origin
    }

    pub fn blame(&self) -> Blame {
        self.blame
    }
}

/// A block whose landing the host did not apply.
#[derive(Debug)]
pub struct Bounce {
    pub block: Carried,
    pub pos: Pos,
    pub outcome: Outcome,
}

#[derive(Default)]
pub(super) struct Landings {
    by_ticket: HashMap<Ticket, (Carried, Pos, StateId)>,
    by_cell: HashMap<Pos, Blame>,
    bounces: Vec<Bounce>,
}

impl Landings {
    pub fn is_empty(&self) -> bool {
        self.by_ticket.is_empty() && self.bounces.is_empty()
    }
}

impl Custody {
    /// Whose block is on its way into that cell, if any. The mirror shows it once the host has placed it.
    pub fn landing(&self, pos: Pos) -> Option<Blame> {
        self.landings.by_cell.get(&pos).copied()
    }

    /// Landings that the host has not answered. Whoever lands blocks keeps this bounded.
    pub fn landing_count(&self) -> usize {
        self.landings.by_ticket.len()
    }

    pub(crate) fn land(&mut self, block: Carried, pos: Pos, state: StateId, world: &World, out: &mut Outbox) {
        if !self.zones.allows_falls(pos) {
            return self.landings.bounces.push(Bounce { block, pos, outcome: Outcome::Refused });
        }
        let crushed =
            world.cell(pos).filter(|cell| cell.traits.role == Role::Attachment).map_or(StateId::AIR, |cell| cell.state);
        out.send(CustodyAction::Land { ticket: block.ticket, pos, state, crushed, actor: block.blame.actor });
        self.landings.by_cell.insert(pos, block.blame);
        self.landings.by_ticket.insert(block.ticket, (block, pos, state));
    }

    pub(crate) fn release(&mut self, block: Carried, pos: Pos, with_loot: bool, out: &mut Outbox) {
        self.count_broken(block.ticket, with_loot);
        out.send(CustodyAction::Release { ticket: block.ticket, pos, with_loot });
    }

    pub(super) fn hear_landed(&mut self, ticket: Ticket, outcome: Outcome, world: &World) {
        let Some((block, pos, state)) = self.landings.by_ticket.remove(&ticket) else { return };
        self.landings.by_cell.remove(&pos);
        match outcome {
            Outcome::Applied => {
                self.books.landed += 1;
                self.aloft.remove(&ticket);
                self.facts.push(Fact::Landed { ticket, pos, state, built: world.is_built(pos) });
            }
            _ => self.landings.bounces.push(Bounce { block, pos, outcome }),
        }
    }

    /// For when the host will put all that it keeps back where it stood: what was built is entered as built again.
    pub(crate) fn expect_return(&mut self, world: &mut World) {
        let mut aloft = Vec::from_iter(self.aloft.drain());
        aloft.sort_unstable_by_key(|&(ticket, _)| ticket);
        for (_, (pos, block)) in aloft {
            if !world.is_built(pos) {
                world.set_built(pos, Some(block.state));
                world.set_marks(pos, block.marks);
            }
        }
    }

    pub(crate) fn take_bounces(&mut self) -> Vec<Bounce> {
        std::mem::take(&mut self.landings.bounces)
    }
}
