//! A solve from scratch. It gives the bits that `scoped` would, and asks much less of each member.
//!
//! One breadth-first search finds the distances and notes who carries whom. The loads then follow those notes back,
//! and levers are looked for only where a member is lone.

use std::hint::cold_path;

use prefetch_index::prefetch_index;

use super::flow::share_of;
use super::gauge::Gauge;
use super::graph::{EMPTY, LEAD_COUNT, Slot, beyond};
use super::lever::{Twig, has_level_face};
use super::rank::{FAR, Mark, Rank};
use super::stale::Stale;
use super::{Classic, Level, ratio};
use crate::budget::Budget;
use crate::grid::{Face, Faces};
use crate::load::bytes_of;

/// The search's notes on the members that are still to be solved. They are good until the next edit.
#[derive(Clone, Default)]
pub struct Plan {
    /// In the order of the stale members, which bear no mark while there is a plan.
    notes: Vec<Note>,
    level_starts: Vec<u32>,
    /// The members of the next level that may hold an arm.
    anchors: Vec<Slot>,
}

#[derive(Clone, Copy, Default)]
struct Note {
    supports: Faces,
    carried: Faces,
    is_lone: bool,
}

impl Plan {
    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.notes) + bytes_of(&self.level_starts) + bytes_of(&self.anchors)
    }
}

impl Classic {
    /// Finds every distance and plans a solve. Returns the members that have no distance.
    pub(super) fn measure_all(&mut self, budget: &mut Budget) -> Vec<Slot> {
        (self.stale, self.plan) = Default::default();
        let (count, links, ranks) = (self.graph.count(), &self.graph.links, &mut self.ranks);
        let (mut queue, mut level) = (vec![EMPTY; count], 0..0);
        let mut plan = Plan { notes: vec![Note::default(); count], ..Plan::default() };
        ranks.fill(Rank::UNREACHED);
        for (slot, ground) in self.graph.footings() {
            (queue[level.end], ranks[slot as usize]) = (slot, Rank::at(1).reached_through(ground));
            level.end += 1;
        }
        // The search takes an empty cell for one that it has passed.
        ranks[EMPTY as usize] = Rank::at(0);
        while !level.is_empty() {
            plan.level_starts.push(level.start as u32);
            let (reached, next) = queue.split_at_mut(level.end);
            let next_count = advance(&reached[level.start..], &mut plan.notes[level.clone()], next, links, ranks);
            level = level.end..level.end + next_count;
        }
        ranks[EMPTY as usize] = Rank::UNREACHED;
        budget.spend(ranks.len() as u64);
        queue.truncate(level.end);
        (self.stale, self.plan, self.is_all_touched) = (Stale::all(queue), plan, false);
        if level.end == count {
            return Vec::new();
        }
        self.graph.slots().filter(|&slot| self.distance(slot) == FAR).collect()
    }

    /// Leaves what is still to be solved to `scoped`.
    pub(super) fn drop_plan(&mut self) {
        if !std::mem::take(&mut self.plan).level_starts.is_empty() {
            for &slot in self.stale.slots() {
                let rank = &mut self.ranks[slot as usize];
                // One that was removed since may have left its slot to a new member, which has yet to be queued.
                if rank.distance() != FAR {
                    *rank = rank.with(Mark::Stale);
                }
            }
        }
    }

    /// Solves the farthest level, if there is a plan for it. The lists are room to work in.
    pub(super) fn solve_planned_level(&mut self, lone: &mut Vec<Slot>, twigs: &mut Vec<Twig>) -> Option<Level> {
        let start = self.plan.level_starts.pop()? as usize;
        let mut level = Level { count: self.stale.slots().len() - start, has_overload: self.carry(start, lone) };
        self.stale.truncate(start);
        while let Some(anchor) = self.plan.anchors.pop() {
            let gauge = Gauge::of(self.balance(anchor).ratio());
            self.gauges[anchor as usize] = gauge;
            level.has_overload |= gauge >= Gauge::OVERLOADED;
        }
        for root in lone.drain(..) {
            self.sum_branch(root, twigs);
            let rank = self.ranks[root as usize];
            if rank.distance() > 1 && has_level_face(Faces::from_bits(1 << rank.first_support())) {
                self.plan.anchors.push(self.graph.links[root as usize][rank.first_support()]);
            }
        }
        // The roots of one anchor were reached one after the other.
        self.plan.anchors.dedup();
        if start == 0 {
            self.plan = Plan::default();
        }
        Some(level)
    }

    /// Shares out the loads of the stale members from `start` on, and lists the lone ones. Gauges them by load alone,
    /// and returns whether that overloads any.
    #[inline(never)]
    fn carry(&mut self, start: usize, lone: &mut Vec<Slot>) -> bool {
        let count = self.ranks.len();
        let (links, records) = (&self.graph.links[..count], &self.graph.records[..count]);
        let (flows, gauges) = (&mut self.flows[..count], &mut self.gauges[..count]);
        let (slots, materials, mut has_overload) = (self.stale.slots(), &self.materials[..], false);
        let (level, notes) = (&slots[start..], &self.plan.notes[start..slots.len()]);
        let later = &slots[start.saturating_sub(LEAD_COUNT)..][..level.len()];
        for ((&slot, note), &later) in level.iter().zip(notes).zip(later).rev() {
            prefetch_index(links, later as usize);
            prefetch_index(records, later as usize);
            prefetch_index(&*flows, later as usize);
            let at = slot as usize;
            let (weight, capacity) = self.extras.weight_and_capacity(slot, records[at], materials);
            let load = beyond(&links[at], note.carried).fold(weight, |load, other| load + flows[other as usize].share);
            flows[at].share = share_of(load, note.supports);
            gauges[at] = Gauge::of(ratio(load, capacity));
            if gauges[at] >= Gauge::OVERLOADED {
                cold_path();
                has_overload = true;
            }
            if note.is_lone {
                cold_path();
                lone.push(slot);
            }
        }
        has_overload
    }
}

/// Takes the notes on a level, and lists the members of the next. Returns how many those are.
#[inline(never)]
fn advance(level: &[Slot], notes: &mut [Note], next: &mut [Slot], links: &[[Slot; 6]], ranks: &mut [Rank]) -> usize {
    let (links, distance) = (&links[..ranks.len()], ranks[level[0] as usize].distance());
    let (farther, mut next_count) = (Rank::at(distance + 1), 0);
    for (&slot, note) in level.iter().zip(notes) {
        // The other neighbours are at this distance or the one before, so their bits together show if any is at this.
        let (around, mut carried, mut others) = (&links[slot as usize], Faces::NONE, Rank::at(0));
        let mut visit = |face: Face| {
            let other = around[face as usize];
            let mut rank = ranks[other as usize];
            if rank < farther {
                others |= rank;
                return;
            }
            cold_path();
            if rank == Rank::UNREACHED {
                (rank, next[next_count]) = (farther, other);
                next_count += 1;
                prefetch_index(links, other as usize);
            }
            ranks[other as usize] = rank.reached_through(Faces::NONE.with(face.opposite()));
            carried = carried.with(face);
        };
        // The compiler would not unroll a loop, which then takes twice the instructions.
        visit(Face::Down);
        visit(Face::Up);
        visit(Face::North);
        visit(Face::South);
        visit(Face::West);
        visit(Face::East);
        let (supports, mut is_lone) = (ranks[slot as usize].reached_faces(), false);
        if others < Rank::at(distance) {
            cold_path();
            is_lone = supports.bits().is_power_of_two();
        }
        *note = Note { supports, carried, is_lone };
        ranks[slot as usize] = Rank::hung(distance, supports, is_lone);
    }
    next_count
}
