//! Applies the engine's actions to the sandbox's blocks, and keeps books of its own to check the engine's against.

use super::{Machine, Sandbox};
use crate::blame::{ActorId, Cause};
use crate::blocks::StateId;
use crate::custody::{CustodyAction, CustodyEvent, Disposal, Outcome, Ticket};
use crate::damage::{DamageAction, DamageEvent};
use crate::grid::{Pos, SectionPos};
use crate::history::{Blasted, HistoryAction, HistoryEvent};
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

impl<M: Machine> Sandbox<M> {
    pub(super) fn answer(&mut self, action: &WorldAction) {
        match action {
            &WorldAction::WantSection { at } => self.send_section(at),
            WorldAction::Sheltered { at, words } => drop(self.sheltered.insert(*at, words.clone())),
            WorldAction::Sheltering { .. } => self.sheltered.clear(),
        }
    }

    /// One of the game's explosions, whose crater would be those cells. Each block that it breaks drops itself.
    pub fn explode(&mut self, centre: Pos, power: f32, crater: impl IntoIterator<Item = Pos>, actor: ActorId) {
        let (mut blocks, mut is_blast) = (Vec::new(), false);
        for pos in crater {
            let (state, index) = (self.state(pos), pos.index());
            let word = self.sheltered.get(&pos.section()).and_then(|words| words.get(index / 64));
            is_blast |= self.materials.traits(state).is_solid();
            if self.materials.traits(state).role.is_block() && word.is_none_or(|word| word >> (index % 64) & 1 == 0) {
                self.set(pos, StateId::AIR, Cause::Explosion, actor);
                self.items.push(state);
                blocks.push(Blasted { pos, state, receipt: vec![1] });
            }
        }
        if is_blast {
            self.send(DamageEvent::Blast { centre, power, actor });
        }
        self.send(HistoryEvent::Cratered { centre, power, actor, blocks });
    }

    fn send_section(&mut self, at: SectionPos) {
        self.send(if self.loaded.contains(&at.chunk()) {
            let cells = self.blocks.section(at).cloned().unwrap_or_else(|| Cells::uniform(StateId::AIR));
            WorldEvent::Section { at, cells }
        } else {
            WorldEvent::SectionUnavailable { at }
        });
    }

    pub(super) fn degrade(&mut self, action: &DamageAction) {
        if let &DamageAction::Degrade { pos, expected, state, .. } = action
            && self.outcome(pos, self.state(pos) == expected) == Outcome::Applied
        {
            self.set(pos, state, Cause::Other, ActorId::NOBODY);
        }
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
                        Disposal::Drop | Disposal::Refund => self.spill(ticket, state, true),
                        Disposal::Vanish => self.spill(ticket, state, false),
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
                    let kept = self.end(ticket);
                    self.tally(kept).landed += 1;
                }
                self.send(CustodyEvent::Landed { ticket, outcome });
            }
            CustodyAction::Release { ticket, with_loot, .. } => {
                let kept = self.end(ticket);
                self.spill(ticket, kept, with_loot);
            }
        }
    }

    /// A block's loot is itself, and the receipt is one byte if it was dropped.
    fn spill(&mut self, ticket: Ticket, state: StateId, with_loot: bool) {
        let tally = self.tally(state);
        *if with_loot { &mut tally.dropped } else { &mut tally.destroyed } += 1;
        self.items.extend(with_loot.then_some(state));
        self.send(HistoryEvent::Spilled { ticket, receipt: vec![1; usize::from(with_loot)] });
    }

    pub(super) fn undo(&mut self, action: &HistoryAction) {
        let is_free = |pos| !self.materials.traits(self.state(pos)).is_solid();
        let (step, pos, state, is_possible) = match *action {
            HistoryAction::Take { step, pos, expected } => {
                let table = self.materials.table();
                (step, pos, StateId::AIR, table.owner(self.state(pos)) == table.owner(expected))
            }
            HistoryAction::PutBack { step, pos, state } | HistoryAction::Remake { step, pos, state, .. } => {
                (step, pos, state, is_free(pos))
            }
            HistoryAction::Mend { step, pos, expected, state } => {
                (step, pos, state, [expected, state].contains(&self.state(pos)))
            }
            _ => return,
        };
        let mut outcome = match self.outcome(pos, is_possible) {
            Outcome::Refused => Outcome::Applied,
            outcome => outcome,
        };
        match action {
            HistoryAction::Take { .. } if outcome == Outcome::Applied => drop(self.taken.insert(step, self.state(pos))),
            HistoryAction::PutBack { .. } => {
                let kept = self.taken.remove(&step).expect("only what was taken is put back");
                self.items.extend((outcome != Outcome::Applied).then_some(kept));
            }
            HistoryAction::Remake { receipt, .. } if outcome == Outcome::Applied && !receipt.is_empty() => {
                match self.items.iter().rposition(|&item| item == state) {
                    Some(place) => drop(self.items.swap_remove(place)),
                    None => outcome = Outcome::Refused,
                }
            }
            _ => {}
        }
        if outcome == Outcome::Applied {
            self.set(pos, state, Cause::Other, ActorId::NOBODY);
        }
        self.send(HistoryEvent::Done { step, outcome });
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

    fn end(&mut self, ticket: Ticket) -> StateId {
        self.kept.remove(&ticket).expect("a kept block ends once")
    }

    fn tally(&mut self, state: StateId) -> &mut Tally {
        self.tallies.entry(self.materials.table().owner(state)).or_default()
    }
}
