//! What a part of the physics can see and do during a tick.

use crate::blame::{Actor, ActorId, Blame, Reason};
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::changes::Changes;
use crate::config::{Config, Switches};
use crate::custody::{Carried, Custody, Fact, Fall, FallId, Fate};
use crate::damage::{DamageAction, Harms};
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::memory::{self, Room};
use crate::protocol::Outbox;
use crate::world::{Marks, World};

pub const TICK_S: f64 = 0.05;
/// For falling blocks and items.
pub(crate) const GAME_GRAVITY_M_S2: f64 = 16.0;

pub struct Context<'a> {
    pub tick: u64,
    pub unix_s: u64,
    pub seed: u64,
    pub config: &'a Config,
    /// For this level. A part that is off drops its work, and judges nothing.
    pub switches: Switches,
    /// The server is stopping: skip warnings, finish what can be finished, and land everything at once.
    pub is_stopping: bool,
    /// Storms hold still and take nothing. Structures and cave-ins are switched off meanwhile.
    pub is_paused: bool,
    /// Falls are decided as usual and then called off, so nothing else may be left of them.
    pub is_trial: bool,
    pub actors: &'a HashMap<ActorId, Actor>,
    pub world: &'a mut World,
    pub custody: &'a mut Custody,
    pub harms: &'a mut Harms,
    /// What every part will be told next tick.
    pub next: &'a mut Changes,
    pub out: Outbox<'a>,
    /// Of the blocks that all storms on the server may tear out in this tick.
    pub storm_blocks_left: &'a mut u32,
    pub room: &'a mut Room,
    /// Each part starts its tick with a full one.
    pub budget: Budget,
}

impl Context<'_> {
    /// Decides a fall. Its blocks are air in the mirror at once, and edits next tick. `None` if none of them can go,
    /// or if there is no memory for them all.
    pub fn remove(&mut self, fall: Fall) -> Option<FallId> {
        let (&first, before) = (fall.blocks.first()?, self.custody.falling_count());
        let bytes = memory::fall_bytes(before + fall.blocks.len() as u64) - memory::fall_bytes(before);
        // A placement that stayed would overload its building.
        if fall.fate != Fate::Refund && !self.room.take(bytes) {
            self.room.note_refusal("their fall", fall.blocks.len(), first, self.tick);
            return None;
        }
        self.custody.accept(fall, self.world, self.next)
    }

    /// If the host cannot place the block, it comes back as a bounce.
    pub fn land(&mut self, block: Carried, pos: Pos, state: StateId) {
        self.custody.land(block, pos, state, self.world, &mut self.out);
    }

    pub fn release(&mut self, block: Carried, pos: Pos, with_loot: bool) {
        self.custody.release(block, pos, with_loot, &mut self.out);
    }

    /// Changes a block's marks, and tells every part next tick. Damage with a blame can be undone.
    pub fn remark(&mut self, pos: Pos, marks: Marks, blame: Option<Blame>) {
        let added = marks.damage - self.world.marks(pos).damage;
        if let Some(blame) = blame.filter(|_| added > 0.0) {
            self.note_harm(pos, added, None, blame);
        }
        self.world.set_marks(pos, marks);
        self.next.remarked.push((pos, blame));
    }

    /// Unpins a block that was refused, but had not lost its support: nothing else would ever take its pin out.
    pub fn spare(&mut self, pos: Pos, blame: Blame) {
        self.remark(pos, Marks { pinned: false, ..self.world.marks(pos) }, None);
        self.custody.note_spared(pos, blame);
    }

    /// Has the host turn a block into a poorer one, which an undo turns back. Its damage is the caller's to clear.
    pub fn degrade(&mut self, pos: Pos, poorer: StateId, reason: Reason, blame: Blame) {
        if let Some(cell) = self.world.cell(pos) {
            self.note_harm(pos, 0.0, Some((poorer, reason)), blame);
            self.out.send(DamageAction::Degrade { pos, expected: cell.state, state: poorer, actor: blame.actor });
        }
    }

    fn note_harm(&mut self, pos: Pos, added: f64, poorer: Option<(StateId, Reason)>, blame: Blame) {
        let state = self.world.cell(pos).map_or(StateId::AIR, |cell| cell.state);
        self.custody.note(Fact::Harmed { pos, state, marks: self.world.marks(pos), added, poorer, blame });
    }
}
