//! The order in which decided removals go to the host.

use std::collections::{BTreeMap, VecDeque};

use super::FallId;
use crate::blame::{Blame, Cause, Reason};
use crate::grid::Pos;

/// The most removals that the host may have unanswered, which bounds its own queue.
const MAX_UNANSWERED: usize = 4096;
/// A turn is short enough that a cottage does not wait for a cathedral.
const BLOCKS_PER_TURN: usize = 64;

struct Entry {
    pos: Pos,
    fall: FallId,
    is_capped: bool,
}

/// A line for each chain of falls. Within one the order is kept, and lines take turns.
#[derive(Default)]
pub(super) struct Queue {
    lines: BTreeMap<(Blame, Cause), VecDeque<Entry>>,
    turns: VecDeque<(Blame, Cause)>,
    len: usize,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, fall: FallId, blame: Blame, reason: Reason, blocks: Vec<Pos>) {
        let key = (blame, reason.cause());
        // What a blast brings down comes down together.
        let is_capped = matches!(reason, Reason::Overload { .. }) && blame.cause != Cause::Explosion;
        let line = self.lines.entry(key).or_insert_with(|| {
            self.turns.push_back(key);
            VecDeque::new()
        });
        self.len += blocks.len();
        line.extend(blocks.into_iter().map(|pos| Entry { pos, fall, is_capped }));
    }

    /// This tick's removals. Only overloaded blocks count towards the cap.
    pub fn take(&mut self, mut cap: usize, unanswered_count: usize) -> Vec<(Pos, FallId)> {
        let room = MAX_UNANSWERED.saturating_sub(unanswered_count);
        let mut taken = Vec::new();
        let mut held_back = Vec::new();
        while taken.len() < room
            && let Some(key) = self.turns.pop_front()
        {
            let line = self.lines.get_mut(&key).expect("each turn has a line");
            let (start, end) = (taken.len(), room.min(taken.len() + BLOCKS_PER_TURN));
            while taken.len() < end
                && let Some(entry) = line.pop_front_if(|entry| !entry.is_capped || cap > 0)
            {
                cap -= usize::from(entry.is_capped);
                taken.push((entry.pos, entry.fall));
            }
            if line.is_empty() {
                self.lines.remove(&key);
            } else if taken.len() == start {
                held_back.push(key);
            } else {
                self.turns.push_back(key);
            }
        }
        // The lines that the cap stopped go first next tick, the longest waiting at the front.
        held_back.into_iter().rev().for_each(|key| self.turns.push_front(key));
        self.len -= taken.len();
        taken
    }

    /// Every removal of the chains that are picked.
    pub fn take_chains(&mut self, is_picked: impl Fn(Blame) -> bool) -> Vec<(Pos, FallId)> {
        self.turns.retain(|&(blame, _)| !is_picked(blame));
        let entries = self.lines.extract_if(.., |&(blame, _), _| is_picked(blame)).flat_map(|(_, line)| line);
        let taken: Vec<_> = entries.map(|entry| (entry.pos, entry.fall)).collect();
        self.len -= taken.len();
        taken
    }
}
