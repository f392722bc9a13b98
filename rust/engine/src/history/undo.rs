//! Puts an incident back. Nothing is made from nothing: rubble is moved back as it is now, and a broken block is remade
//! only from its own drops.

use std::collections::{BTreeMap, VecDeque};

use super::{End, Entry, HistoryAction, HistoryEvent, Leftover, UndoVerdict, Unrestored, scars};
use crate::blame::{ActorId, Blame, Cause};
use crate::blocks::{BlockId, StateId};
use crate::changes::Edit;
use crate::context::Context;
use crate::custody::Outcome;
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::protocol::RequestId;
use crate::world::{Cell, Marks};

const MAX_UNANSWERED: usize = 2048;
const MAX_LEFTOVER_KINDS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Reading,
    /// All rubble goes first, since it lies where other blocks belong.
    Taking,
    Restoring,
    /// Last, since a block may have been harmed before it fell.
    Mending,
}

pub(super) struct Undo {
    request: RequestId,
    pub incident: u32,
    pub entry_count: u32,
    phase: Phase,
    waiting: VecDeque<(Entry, Option<u64>)>,
    /// With the step under which the host keeps the block, if it does.
    to_restore: Vec<(Entry, Option<u64>)>,
    scars: BTreeMap<Pos, Entry>,
    unanswered: HashMap<u64, Entry>,
    changing: HashMap<Pos, u32>,
    restored_count: u32,
    mended_count: u32,
    restored_built: Vec<Pos>,
    unreached: Vec<Entry>,
    left: BTreeMap<(Unrestored, BlockId), (u32, Pos)>,
}

impl Undo {
    pub fn new(request: RequestId, incident: u32, entry_count: u32) -> Self {
        Self {
            request,
            incident,
            entry_count,
            phase: Phase::Reading,
            waiting: VecDeque::new(),
            to_restore: Vec::new(),
            scars: BTreeMap::new(),
            unanswered: HashMap::default(),
            changing: HashMap::default(),
            restored_count: 0,
            mended_count: 0,
            restored_built: Vec::new(),
            unreached: Vec::new(),
            left: BTreeMap::new(),
        }
    }

    pub fn read(&mut self, entries: Vec<Entry>) {
        self.waiting.extend(entries.into_iter().map(|entry| (entry, None)));
    }

    pub fn is_changing(&self, pos: Pos) -> bool {
        self.changing.contains_key(&pos)
    }

    /// True when it is over.
    pub fn advance(&mut self, answers: Vec<HistoryEvent>, last_step: &mut u64, cx: &mut Context) -> bool {
        for answer in answers {
            if let HistoryEvent::Done { step, outcome } = answer {
                self.hear(step, outcome, cx);
            }
        }
        if self.phase == Phase::Reading {
            self.plan(cx);
        }
        if self.phase == Phase::Taking && self.waiting.is_empty() && self.unanswered.is_empty() {
            // From the ground up, and attachments last, so that each block finds what it rests on.
            let materials = cx.world.materials();
            self.to_restore.sort_by_key(|(entry, _)| (!materials.traits(entry.state).is_solid(), entry.origin));
            (self.phase, self.waiting) = (Phase::Restoring, std::mem::take(&mut self.to_restore).into());
        }
        if self.phase == Phase::Restoring && self.waiting.is_empty() && self.unanswered.is_empty() {
            self.begin_mending(cx);
        }
        while self.unanswered.len() < MAX_UNANSWERED
            && let Some((entry, kept)) = self.waiting.pop_front()
        {
            let step = kept.unwrap_or_else(|| {
                *last_step += 1;
                *last_step
            });
            let (pos, state) = (self.cell_of(&entry), entry.state);
            cx.out.send(match &entry.end {
                End::Landed { state, .. } if self.phase == Phase::Taking => {
                    HistoryAction::Take { step, pos, expected: *state }
                }
                End::Landed { .. } => HistoryAction::PutBack { step, pos, state },
                End::Broken { receipt, .. } => {
                    HistoryAction::Remake { step, pos, state, receipt: receipt.clone().unwrap_or_default() }
                }
                End::Scarred { state: left, .. } => HistoryAction::Mend { step, pos, expected: *left, state },
            });
            *self.changing.entry(pos).or_default() += 1;
            self.unanswered.insert(step, entry);
        }
        self.phase == Phase::Mending && self.unanswered.is_empty()
    }

    /// Takes off the damage that the incident did, and none that was there before or has come since.
    fn begin_mending(&mut self, cx: &mut Context) {
        self.phase = Phase::Mending;
        for (pos, scar) in std::mem::take(&mut self.scars) {
            match scar.end {
                _ if !cx.world.is_loaded(pos.chunk()) => self.leave(scar, Unrestored::Unloaded, cx),
                End::Scarred { state, added } if state == scar.state => {
                    let damage = cx.world.marks(pos).damage;
                    if damage > scar.marks.damage {
                        // A sum of blows need not come off again to the last bit.
                        let rest = damage - added;
                        self.mend(pos, if rest < scar.marks.damage + 1e-9 { scar.marks.damage } else { rest }, cx);
                    }
                }
                _ => self.waiting.push_back((scar, None)),
            }
        }
    }

    fn mend(&mut self, pos: Pos, damage: f64, cx: &mut Context) {
        self.mended_count += 1;
        cx.remark(pos, Marks { damage, ..cx.world.marks(pos) }, None);
    }

    fn cell_of(&self, entry: &Entry) -> Pos {
        match entry.end {
            End::Landed { pos, .. } if self.phase == Phase::Taking => pos,
            _ => entry.origin,
        }
    }

    fn plan(&mut self, cx: &Context) {
        // Rubble that fell again is still the one block.
        let mut entries: Vec<Entry> = Vec::with_capacity(self.waiting.len());
        let mut lying: HashMap<Pos, usize> = HashMap::default();
        for (entry, _) in std::mem::take(&mut self.waiting) {
            if matches!(entry.end, End::Scarred { .. }) {
                scars::merge(&mut self.scars, entry);
                continue;
            }
            let is_same = |&index: &usize| matches!(entries[index].end, End::Landed { state, .. } if block_of(state, cx) == block_of(entry.state, cx));
            let earlier = lying.get(&entry.origin).copied().filter(is_same);
            if earlier.is_some() {
                lying.remove(&entry.origin);
            }
            if let End::Landed { pos, .. } = entry.end {
                lying.insert(pos, earlier.unwrap_or(entries.len()));
            }
            match earlier {
                Some(index) => entries[index].end = entry.end,
                None => entries.push(entry),
            }
        }
        drop(lying);
        self.phase = Phase::Taking;
        self.to_restore.reserve_exact(entries.len());
        for entry in entries {
            let pos = self.cell_of(&entry);
            match entry.end {
                _ if !cx.world.is_loaded(pos.chunk()) || !cx.world.is_loaded(entry.origin.chunk()) => {
                    self.leave(entry, Unrestored::Unloaded, cx)
                }
                // A player has mined the rubble and built there with the same kind of block.
                End::Landed { built: false, .. } if cx.world.is_built(pos) => self.leave(entry, Unrestored::Taken, cx),
                End::Landed { .. } => self.waiting.push_back((entry, None)),
                End::Broken { with_loot: true, receipt: None } => self.leave(entry, Unrestored::Taken, cx),
                End::Broken { .. } | End::Scarred { .. } => self.to_restore.push((entry, None)),
            }
        }
        // From the top down, so that sand has nothing to fall into.
        self.waiting.make_contiguous().sort_by_key(|(entry, _)| match entry.end {
            End::Landed { pos, .. } => std::cmp::Reverse(pos),
            _ => std::cmp::Reverse(entry.origin),
        });
    }

    fn hear(&mut self, step: u64, outcome: Outcome, cx: &mut Context) {
        let Some(entry) = self.unanswered.remove(&step) else { return };
        let pos = self.cell_of(&entry);
        if let Some(count @ 2..) = self.changing.remove(&pos) {
            self.changing.insert(pos, count - 1);
        }
        let is_kept = self.phase == Phase::Restoring && matches!(entry.end, End::Landed { .. });
        match (self.phase, outcome) {
            (Phase::Restoring, Outcome::Applied) => self.restore(&entry, cx),
            (Phase::Mending, Outcome::Applied) => self.mend(pos, entry.marks.damage, cx),
            (_, Outcome::Applied) => self.to_restore.push((entry, Some(step))),
            (_, Outcome::Unloaded) if !is_kept => self.leave(entry, Unrestored::Unloaded, cx),
            (Phase::Restoring, Outcome::Stale | Outcome::Unloaded) => self.leave(entry, Unrestored::Occupied, cx),
            _ => self.leave(entry, Unrestored::Taken, cx),
        }
    }

    fn restore(&mut self, entry: &Entry, cx: &mut Context) {
        let &Entry { origin: pos, state, built, marks, .. } = entry;
        self.restored_count += 1;
        cx.world.set_built(pos, built.then_some(state));
        cx.world.set_adopted(pos);
        cx.remark(pos, marks, None);
        if built {
            let before = Cell { state, traits: cx.world.materials().traits(state), built: false };
            let blame = Blame { tick: cx.tick, at: pos, cause: Cause::Command, actor: ActorId::NOBODY };
            cx.next.edits.push(Edit {
                pos,
                before,
                after: Cell { built, ..before },
                cause: blame.cause,
                blame,
                is_judged: false,
            });
            self.restored_built.push(pos);
        }
    }

    fn leave(&mut self, entry: Entry, why: Unrestored, cx: &Context) {
        self.left.entry((why, block_of(entry.state, cx))).or_insert((0, entry.origin)).0 += 1;
        self.unreached.extend((why == Unrestored::Unloaded).then_some(entry));
    }

    /// Reports, and returns the built blocks that are back and the entries that a later undo may reach.
    pub fn finish(self, cx: &mut Context) -> (Vec<Pos>, Vec<Entry>) {
        let table = cx.world.materials().table();
        let leftover =
            |((why, block), (count, example))| Leftover { block: table.block(block).name.clone(), why, count, example };
        let mut left: Vec<Leftover> = self.left.into_iter().map(leftover).collect();
        left.sort_by_key(|leftover| std::cmp::Reverse(leftover.count));
        left.truncate(MAX_LEFTOVER_KINDS);
        cx.out.send(HistoryAction::Undone {
            request: self.request,
            verdict: UndoVerdict::Done,
            restored_count: self.restored_count,
            mended_count: self.mended_count,
            left,
        });
        (self.restored_built, self.unreached)
    }
}

fn block_of(state: StateId, cx: &Context) -> BlockId {
    cx.world.materials().table().owner(state)
}
