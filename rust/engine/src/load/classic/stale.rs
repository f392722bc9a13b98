//! The members that wait to be solved again, handed out a level at a time from the farthest.

use super::graph::Slot;
use super::rank::{FAR, Mark, Rank};
use crate::budget::Budget;
use crate::load::bytes_of;

#[derive(Clone, Default)]
pub struct Stale {
    slots: Vec<Slot>,
    /// Those nearer than this come first, in order. A collapse leaves many near the ground waiting for round after
    /// round, and they are not sorted again.
    unsorted_from: Option<u32>,
}

impl Stale {
    /// Takes every member, nearest first.
    pub fn all(slots: Vec<Slot>) -> Self {
        Self { slots, unsorted_from: None }
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// Must be told of each distance that a member leaves or is added at, or of one below it. The supports of the
    /// level last taken are the exception, since they are added in order.
    pub fn disorder(&mut self, distance: u32) {
        self.unsorted_from = Some(distance.min(self.unsorted_from.unwrap_or(FAR)));
    }

    /// Adds a member, unless it is here already or has no distance.
    #[inline(always)]
    pub fn add(&mut self, slot: Slot, ranks: &mut [Rank]) {
        let rank = &mut ranks[slot as usize];
        if rank.distance() != FAR && !rank.has(Mark::Stale) {
            self.slots.push(slot);
            *rank = rank.with(Mark::Stale);
        }
    }

    /// Drops all but the nearest so many.
    pub fn truncate(&mut self, count: usize) {
        self.slots.truncate(count);
    }

    /// Moves the farthest members to `level`, and says whether there were any.
    pub fn take_farthest(&mut self, level: &mut Vec<Slot>, ranks: &[Rank], budget: &mut Budget) -> bool {
        let distance = |slot: Slot| ranks[slot as usize].distance();
        if let Some(from) = self.unsorted_from.take() {
            self.sort(from, distance, budget);
        }
        let Some(farthest) = self.slots.last().map(|&slot| distance(slot)) else {
            self.slots = Vec::new();
            return false;
        };
        let start = self.slots.iter().rposition(|&slot| distance(slot) != farthest).map_or(0, |nearer| nearer + 1);
        level.clear();
        level.extend_from_slice(&self.slots[start..]);
        self.slots.truncate(start);
        true
    }

    /// A counting sort, which also drops the members that have gone.
    fn sort(&mut self, from: u32, distance: impl Fn(Slot) -> u32, budget: &mut Budget) {
        let sorted_count = self.slots.partition_point(|&slot| distance(slot) < from);
        let mut keyed: Vec<_> = self.slots[sorted_count..].iter().map(|&slot| (distance(slot), slot)).collect();
        keyed.retain(|&(distance, _)| distance != FAR);
        let (low, high) = keyed.iter().fold((u32::MAX, 0), |(low, high), key| (low.min(key.0), high.max(key.0)));
        let mut starts = vec![0_u32; high.saturating_sub(low) as usize + 2];
        keyed.iter().for_each(|&(distance, _)| starts[(distance - low) as usize + 1] += 1);
        (1..starts.len()).for_each(|level| starts[level] += starts[level - 1]);
        budget.spend((keyed.len() + starts.len()) as u64 / 2);
        self.slots.truncate(sorted_count + keyed.len());
        let rest = &mut self.slots[sorted_count..];
        for (distance, slot) in keyed {
            let start = &mut starts[(distance - low) as usize];
            rest[*start as usize] = slot;
            *start += 1;
        }
    }

    pub fn heap_bytes(&self) -> usize {
        bytes_of(&self.slots)
    }
}
