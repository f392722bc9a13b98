//! Applies the engine's actions to the sandbox's blocks, and keeps books of its own to check the engine's against.

use super::Sandbox;
use crate::blame::{ActorId, Cause};
use crate::blocks::StateId;
use crate::custody::{CustodyAction, CustodyEvent, Disposal, Outcome, Ticket};
use crate::grid::Pos;
use crate::protocol::{WorldAction, WorldEvent};
use crate::world::Cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Removal {
    pub pos: Pos,
    pub state: StateId,
    pub disposal: Disposal,
    /// Of the edit that the removal made: a collapse, a cave-in, a storm or an impact.
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub removed: u64,
    pub landed: u64,
    pub dropped: u64,
    pub destroyed: u64,
}

impl Sandbox {
    pub(super) fn answer(&mut self, &WorldAction::WantSection { at }: &WorldAction) {
        self.send(if self.loaded.contains(&at.chunk()) {
            let cells = self.blocks.section(at).cloned().unwrap_or_else(|| Cells::uniform(StateId::AIR));
            WorldEvent::Section { at, cells }
        } else {
            WorldEvent::SectionUnavailable { at }
        });
    }

    pub(super) fn apply(&mut self, action: &CustodyAction) {
        match *action {
            CustodyAction::Remove { ticket, pos, expected, disposal, cause, .. } => {
                let (state, table) = (self.state(pos), self.materials.table());
                let outcome = self.outcome(pos, table.owner(state) == table.owner(expected));
                if outcome == Outcome::Applied {
                    self.set(pos, StateId::AIR, Cause::Other, ActorId::NOBODY);
                    self.removals.push(Removal { pos, state, disposal, cause });
                    self.tally(state).removed += 1;
                    match disposal {
                        Disposal::Keep => assert!(self.kept.insert(ticket, state).is_none(), "a ticket is used once"),
                        Disposal::Drop | Disposal::Refund => self.tally(state).dropped += 1,
                        Disposal::Vanish => self.tally(state).destroyed += 1,
                    }
                }
                self.send(CustodyEvent::Removed { ticket, outcome, state });
            }
            CustodyAction::Land { ticket, pos, state, .. } => {
                let is_free =
                    !self.materials.traits(self.state(pos)).is_solid() && self.dimension.heights.contains(&pos.y);
                let outcome = self.outcome(pos, is_free);
                if outcome == Outcome::Applied {
                    self.set(pos, state, Cause::Other, ActorId::NOBODY);
                    self.landings.push(pos);
                    self.end(ticket).landed += 1;
                }
                self.send(CustodyEvent::Landed { ticket, outcome });
            }
            CustodyAction::Release { ticket, with_loot: true, .. } => self.end(ticket).dropped += 1,
            CustodyAction::Release { ticket, .. } => self.end(ticket).destroyed += 1,
        }
    }

    fn outcome(&self, pos: Pos, is_as_expected: bool) -> Outcome {
        if !self.loaded.contains(&pos.chunk()) {
            Outcome::Unloaded
        } else if !is_as_expected {
            Outcome::Stale
        } else if self.claims.iter().any(|claim| claim.contains(pos)) {
            Outcome::Refused
        } else {
            Outcome::Applied
        }
    }

    fn end(&mut self, ticket: Ticket) -> &mut Tally {
        let state = self.kept.remove(&ticket).expect("a kept block ends once");
        self.tally(state)
    }

    fn tally(&mut self, state: StateId) -> &mut Tally {
        self.tallies.entry(self.materials.table().owner(state)).or_default()
    }
}
