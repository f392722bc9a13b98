//! What everything in flight shares: the ground as it meets it, the loose blocks, and the heap that they become.

use super::grain::Grain;
use super::heap::{Heap, Landing};
use super::impact::{Impacts, is_door};
use super::show::Show;
use crate::blocks::StateId;
use crate::context::Context;
use crate::custody::{Bounce, Outcome, Ticket};
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::materials::{Classes, Role, Traits};
use crate::world::World;

/// A block whose cell has been taken this often is dropped as an item.
const MAX_STALE_LANDINGS: u8 = 3;

/// What a cell is to a moving block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Medium {
    Air,
    Liquid,
    /// Natural leaves, which give way.
    Foliage,
    /// Also rubble on its way to the host, and whatever is not loaded.
    Solid,
    /// Asked for. Wait.
    Awaited,
}

impl Medium {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Air | Self::Liquid)
    }
}

#[derive(Default)]
pub(super) struct Site {
    /// Ticks in which things have moved.
    pub clock: u64,
    /// What set off before this has outlived its lifetime.
    pub deadline: u64,
    pub grains: Vec<Grain>,
    pub heap: Heap,
    pub impacts: Impacts,
    pub show: Show,
    stale_counts: HashMap<Ticket, u8>,
}

pub(super) fn is_foliage(traits: Traits, pos: Pos, world: &World) -> bool {
    traits.classes.has(Classes::LEAVES) && !world.is_built(pos) && !world.marks(pos).pinned
}

impl Site {
    pub fn medium(&self, pos: Pos, cx: &mut Context) -> Medium {
        cx.budget.spend(3);
        let Some(cells) = cx.world.section(pos.section()) else {
            return if cx.world.want(pos.section()) { Medium::Awaited } else { Medium::Solid };
        };
        let state = cells.get(pos.index());
        let traits = cx.world.materials().traits(state);
        match traits.role {
            Role::Solid if is_foliage(traits, pos, cx.world) && self.impacts.may_break(pos, false, cx) => {
                Medium::Foliage
            }
            Role::Solid => Medium::Solid,
            Role::Attachment if is_door(state, cx.world.materials()) => Medium::Solid,
            _ if self.heap.has(pos) => Medium::Solid,
            Role::Liquid => Medium::Liquid,
            Role::Air | Role::Attachment => Medium::Air,
        }
    }

    /// True if what set off then must come down now.
    pub fn is_overdue(&self, start: u64, cx: &Context) -> bool {
        cx.is_stopping || start < self.deadline
    }

    /// Where the host would not put a block, nobody may be able to reach its item either, so that goes to its origin.
    pub fn take_back(&mut self, Bounce { block, pos, outcome }: Bounce, cx: &mut Context) {
        let stale_count = self.stale_counts.entry(block.ticket()).or_default();
        *stale_count += 1;
        if outcome == Outcome::Stale && *stale_count < MAX_STALE_LANDINGS {
            // A mirror that cannot explain the answer has missed a change.
            if cx.world.cell(pos).is_some_and(|cell| !cell.traits.is_solid()) && cx.custody.leaving(pos).is_none() {
                cx.world.forget_section(pos.section());
            }
            self.grains.push(Grain::at_rest(block, pos, self.clock));
        } else {
            let origin = block.origin();
            cx.release(block, origin, true);
        }
    }

    /// Hands the host the next part of the heap. A block whose bed has gone in the meantime falls on.
    pub fn send_landings(&mut self, cx: &mut Context) {
        while let Some(Landing { block, pos, state, start }) = self.heap.next(self.clock, cx) {
            if is_borne(self.medium(pos.below(), cx), state, cx) {
                self.heap.send(block, pos, state, cx);
            } else {
                self.heap.vacate(pos);
                self.grains.push(Grain::at_rest(block, pos, start));
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.grains.is_empty() && self.heap.is_empty()
    }

    /// Gives back the memory of a collapse that is over.
    pub fn clear(&mut self) {
        *self = Self { show: std::mem::take(&mut self.show), ..Self::default() };
    }
}

fn is_borne(below: Medium, state: StateId, cx: &Context) -> bool {
    below != Medium::Air && (below != Medium::Liquid || floats(state, cx))
}

pub(super) fn floats(state: StateId, cx: &Context) -> bool {
    cx.world.materials().traits(state).classes.has(Classes::BUOYANT)
}
