//! Falls that were decided and must wait: for their chunk to be loaded again, or for the next start.

use std::collections::BTreeMap;

use super::{Custody, Fall, Fate, SavedBlock, SavedFall};
use crate::blame::{Blame, Reason};
use crate::blocks::{BlockId, BlockTable, StateId};
use crate::changes::Changes;
use crate::grid::{Pos, SectionPos};
use crate::memory::{self, Room};
use crate::world::World;

/// Past this, blocks stay where they are until something disturbs them again.
const MAX_PARKED: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Waiting {
    pos: Pos,
    block: BlockId,
    reason: Reason,
    blame: Blame,
}

#[derive(Default)]
pub(super) struct Parked {
    by_section: BTreeMap<SectionPos, Vec<Waiting>>,
    count: usize,
}

/// The wind will have moved on, and a placement that was not undone at once is part of the building.
fn outlasts_a_wait(reason: Reason) -> bool {
    !matches!(reason, Reason::Wind { .. } | Reason::Placement { .. })
}

impl Parked {
    pub fn park(&mut self, pos: Pos, state: StateId, reason: Reason, blame: Blame, world: &World) {
        self.add(Waiting { pos, block: world.materials().table().owner(state), reason, blame });
    }

    pub fn forget(&mut self, is_picked: impl Fn(Blame) -> bool) {
        self.by_section.retain(|_, waiting| {
            self.count -= waiting.extract_if(.., |waiting| is_picked(waiting.blame)).count();
            !waiting.is_empty()
        });
    }

    fn add(&mut self, waiting: Waiting) {
        if self.count < MAX_PARKED && outlasts_a_wait(waiting.reason) {
            self.by_section.entry(waiting.pos.section()).or_default().push(waiting);
            self.count += 1;
        }
    }
}

fn by_fall(waiting: &[Waiting]) -> impl Iterator<Item = &[Waiting]> {
    waiting.chunk_by(|a, b| (a.blame, a.reason) == (b.blame, b.reason))
}

impl Custody {
    pub(crate) fn parked_count(&self) -> usize {
        self.parked.count
    }

    /// Takes up the parked falls whose sections are back, as far as there is memory. A cell that holds another block by
    /// now is left alone.
    pub(crate) fn resume(&mut self, world: &mut World, next: &mut Changes, room: &mut Room) {
        let ready = self.parked.by_section.extract_if(.., |&at, waiting| {
            !world.want(at) && world.section(at).is_some() && room.take(memory::fall_bytes(waiting.len() as u64))
        });
        let mut ready: Vec<Waiting> = ready.flat_map(|(_, waiting)| waiting).collect();
        self.parked.count -= ready.len();
        let table = world.materials().table();
        ready.retain(|waiting| world.cell(waiting.pos).is_some_and(|cell| table.owner(cell.state) == waiting.block));
        ready.sort_by_key(|waiting| waiting.blame);
        for fall in by_fall(&ready) {
            let (blocks, Waiting { reason, blame, .. }) = (fall.iter().map(|waiting| waiting.pos).collect(), fall[0]);
            self.accept(Fall { blocks, fate: Fate::Fly { hinge: None }, reason, blame }, world, next);
        }
    }

    /// For a server that is stopping: what has not been proposed waits for the next start.
    pub(crate) fn park_queue(&mut self, world: &World) {
        for (pos, id) in self.queue.take_chains(|_| true) {
            let fall = self.close_one(id);
            let (reason, blame) = (fall.reason, fall.blame);
            if let Some(leaving) = self.take_entry_of(pos, id) {
                self.parked.park(pos, leaving.state, reason, blame, world);
            }
        }
    }

    /// Every block that is to fall and still stands. Those in the air are left out: the game may save their landing
    /// before Corbel next saves, and after a crash they would then exist twice.
    pub(crate) fn underway(&self, table: &BlockTable) -> Vec<SavedFall> {
        let mut leaving: Vec<_> = self.leaving.values().flatten().collect();
        leaving.sort_unstable_by_key(|&(&pos, leaving)| (leaving.fall, pos));
        let leaving = leaving.into_iter().map(|(&pos, leaving)| {
            let fall = &self.falls[&leaving.fall];
            Waiting { pos, block: table.owner(leaving.state), reason: fall.reason, blame: fall.blame }
        });
        let parked = self.parked.by_section.values().flatten().copied();
        let waiting: Vec<Waiting> = parked.chain(leaving).filter(|waiting| outlasts_a_wait(waiting.reason)).collect();
        let save = |waiting: &Waiting| SavedBlock { pos: waiting.pos, name: table.block(waiting.block).name.clone() };
        by_fall(&waiting)
            .map(|fall| SavedFall {
                reason: fall[0].reason,
                blame: fall[0].blame,
                blocks: fall.iter().map(save).collect(),
            })
            .collect()
    }

    pub(crate) fn restore(&mut self, falls: Vec<SavedFall>, table: &BlockTable) {
        for SavedFall { reason, blame, blocks } in falls {
            for SavedBlock { pos, name } in blocks {
                if let Some(block) = table.find(&name) {
                    self.parked.add(Waiting { pos, block, reason, blame: blame.anonymous() });
                }
            }
        }
    }
}
