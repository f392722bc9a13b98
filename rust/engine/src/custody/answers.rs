//! Proposing removals, and acting on what the host says of them.

use super::{Carried, Custody, CustodyAction, CustodyEvent, Disposal, Fact, FallId, Fate, Leaving, Outcome, Ticket};
use crate::blame::{Blame, Cause, Reason};
use crate::blocks::StateId;
use crate::changes::{Changes, Edit};
use crate::grid::Pos;
use crate::protocol::Outbox;
use crate::world::{Cell, Marks, World};

/// Beside further ones, pins stay until their structure is next disturbed.
const MAX_SPARED_COUNT: usize = 4096;

impl Custody {
    /// Sends the host as many removals as the cap on overloaded blocks and its backlog allow.
    pub(crate) fn propose(&mut self, overload_cap: usize, world: &mut World, next: &mut Changes, out: &mut Outbox) {
        for (pos, id) in self.queue.take(overload_cap, self.proposed.len()) {
            let Some(leaving) = self.entry(pos).filter(|leaving| leaving.fall == id) else {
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
            let ticket = self.new_ticket();
            self.proposed.insert(ticket, (pos, leaving));
            if self.zones.allows(pos, cause) {
                out.send(CustodyAction::Remove { ticket, pos, expected: leaving.state, disposal, cause, actor });
            } else {
                self.hear_removed(ticket, Outcome::Refused, leaving.state, world, next);
            }
        }
        if self.waiting_count() == 0 {
            self.unpin_around_spared(world, next);
        }
    }

    /// For when every refusal is in. Natural blocks that hang together with a spared one have their support back.
    /// Whether built ones do is for a judgement to find.
    fn unpin_around_spared(&mut self, world: &mut World, next: &mut Changes) {
        for _ in 0..MAX_SPARED_COUNT {
            let Some((pos, blame)) = self.spared.pop() else { break };
            for near in pos.around() {
                let marks = world.marks(near);
                if marks.pinned && world.is_built(near) {
                    next.remarked.push((near, Some(blame)));
                } else if marks.pinned {
                    world.set_marks(near, Marks { pinned: false, ..marks });
                    next.remarked.push((near, None));
                    self.spared.push((near, blame));
                }
            }
        }
    }

    pub(crate) fn note_spared(&mut self, pos: Pos, blame: Blame) {
        if self.spared.len() < MAX_SPARED_COUNT {
            self.spared.push((pos, blame));
        }
    }

    /// Calls off the picked chains' removals that have not been proposed. A trial enters them in the history.
    pub(crate) fn call_off(
        &mut self,
        is_picked: impl Fn(Blame) -> bool,
        is_trial: bool,
        world: &mut World,
        next: &mut Changes,
    ) {
        self.parked.forget(&is_picked);
        for (pos, id) in self.queue.take_chains(is_picked) {
            let fall = self.close_one(id);
            let (reason, blame) = (fall.reason, fall.blame);
            if let Some(Leaving { state, .. }) = self.take_entry_of(pos, id) {
                self.facts.extend(is_trial.then_some(Fact::Spared { pos, state, reason, blame }));
                self.reinstate(pos, state, id, world, next);
            }
        }
    }

    pub(crate) fn hear(&mut self, event: CustodyEvent, world: &mut World, changes: &mut Changes) {
        match event {
            CustodyEvent::Removed { ticket, outcome, state } => {
                self.hear_removed(ticket, outcome, state, world, changes)
            }
            CustodyEvent::Landed { ticket, outcome } => self.hear_landed(ticket, outcome, world),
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
        let Some((pos, Leaving { fall: id, built, marks, .. })) = self.proposed.remove(&ticket) else { return };
        // Gone already if the game reported a change at that cell, as it does for the removal itself.
        let leaving = self.take_entry_of(pos, id);
        let fall = self.close_one(id);
        let (fate, reason, blame) = (fall.fate, fall.reason, fall.blame);
        match (outcome, leaving) {
            (Outcome::Applied | Outcome::Broken, _) => {
                let is_kept = outcome == Outcome::Applied && matches!(fate, Fate::Fly { .. } | Fate::Blow { .. });
                fall.lifted.extend(is_kept.then(|| Carried::new(ticket, state, pos, blame)));
                self.books.removed += 1;
                if is_kept && built {
                    self.aloft.insert(ticket, (pos, Leaving { state, built, marks, fall: id }));
                }
                self.facts.push(Fact::Removed { ticket, pos, state, built, marks, reason, blame });
                if !is_kept {
                    self.count_broken(ticket, fate != Fate::Vanish);
                }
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
                // What the wind asks for has not lost its support, so nothing would ever take its pin out.
                if outcome == Outcome::Refused && matches!(reason, Reason::Wind { .. }) {
                    changes.withheld.push(pos);
                    self.note_spared(pos, blame);
                } else if outcome == Outcome::Refused {
                    world.set_marks(pos, Marks { pinned: true, ..world.marks(pos) });
                }
                self.reinstate(pos, state, id, world, changes);
            }
        }
    }

    /// Puts a block that did not go back into the mirror.
    fn reinstate(&self, pos: Pos, state: StateId, id: FallId, world: &mut World, changes: &mut Changes) {
        let traits = world.materials().traits(state);
        let after = Cell { state, traits, built: traits.is_solid() && world.is_built(pos) };
        world.set_state(pos, state);
        let blame = self.falls[&id].blame;
        changes.edits.push(Edit { pos, before: world.air(), after, cause: Cause::Refusal, blame, is_judged: false });
    }
}
