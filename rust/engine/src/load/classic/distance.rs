//! Each member's distance to the ground, repaired around the edits.

use super::Classic;
use super::graph::{EMPTY, Slot};
use crate::budget::Budget;

/// A member's distance (24 bits), how it hangs in the tree (4) and two marks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rank(u32);

impl Rank {
    /// The distance of what has no path to the ground.
    pub const FAR: u32 = (1 << 24) - 1;
    pub const UNREACHED: Rank = Rank(Self::FAR << 8);
    /// The face of its first support.
    const FACE: u32 = 7;
    /// All its neighbours but that one are farther, as they are for the root of a cantilever.
    const LONE: u32 = 8;
    /// The member is in the list of those to solve again.
    const STALE: u32 = 16;
    /// The member is in the list of those at or beside an edit.
    const TOUCHED: u32 = 32;

    pub fn distance(self) -> u32 {
        self.0 >> 8
    }

    pub fn parent_face(self) -> usize {
        (self.0 & Self::FACE) as usize
    }

    pub fn is_lone(self) -> bool {
        self.0 & Self::LONE != 0
    }

    /// That of a member with no marks.
    pub fn solved(distance: u32, parent_face: u32, is_lone: bool) -> Self {
        Self(distance << 8 | parent_face | (u32::from(is_lone) * Self::LONE))
    }

    pub fn unmarked(self) -> Self {
        Self(self.0 & !(Self::STALE | Self::TOUCHED))
    }

    fn set_distance(&mut self, distance: u32) {
        self.0 = self.0 & 255 | distance << 8;
    }
}

impl Classic {
    pub(super) fn distance(&self, slot: Slot) -> u32 {
        self.ranks[slot as usize].distance()
    }

    /// Notes that a member or one of its neighbours has changed.
    pub(super) fn touch(&mut self, slot: Slot) {
        let rank = &mut self.ranks[slot as usize];
        if slot == EMPTY || self.is_all_touched || rank.0 & Rank::TOUCHED != 0 {
            return;
        }
        rank.0 |= Rank::TOUCHED;
        self.touched.push(slot);
        if self.touched.len() > self.graph.count() / 4 + 8 {
            self.is_all_touched = true;
            self.touched = Vec::new();
        }
    }

    /// Queues a member for the next solve, unless it has no distance.
    #[inline]
    pub(super) fn mark_stale(&mut self, slot: Slot) {
        let rank = &mut self.ranks[slot as usize];
        if rank.0 & Rank::STALE == 0 && rank.distance() != Rank::FAR {
            rank.0 |= Rank::STALE;
            self.stale.push(slot);
        }
    }

    /// Brings the distances up to date, and returns the members that have none.
    pub(super) fn measure(&mut self, budget: &mut Budget) -> Vec<Slot> {
        if self.is_all_touched {
            return self.measure_all(budget);
        }
        self.is_stale_sorted = false;
        let mut touched = std::mem::take(&mut self.touched);
        touched.retain(|&slot| {
            let rank = &mut self.ranks[slot as usize].0;
            std::mem::replace(rank, *rank & !Rank::TOUCHED) & Rank::TOUCHED != 0
        });
        if touched.is_empty() {
            return touched;
        }
        let Some(mut orphans) = self.unsettle(&touched, budget) else {
            return self.measure_all(budget);
        };
        let stale_count = self.stale.len();
        self.relax(orphans.iter().chain(&touched).copied());
        touched.iter().for_each(|&slot| self.mark_stale(slot));
        budget.spend(2 * (touched.len() + orphans.len() + self.stale.len() - stale_count) as u64);
        orphans.retain(|&slot| self.distance(slot) == Rank::FAR);
        orphans
    }

    /// Clears the distance of every member that has lost all its shortest paths, and returns those with the new ones.
    /// Gives up when so many have that starting afresh is quicker.
    fn unsettle(&mut self, touched: &[Slot], budget: &mut Budget) -> Option<Vec<Slot>> {
        let (mut orphans, mut doubtful): (Vec<Slot>, Vec<Slot>) =
            touched.iter().partition(|&&slot| self.distance(slot) == Rank::FAR);
        let limit = self.graph.count() / 4 + 64;
        while let Some(slot) = doubtful.pop() {
            let (distance, links) = (self.distance(slot), self.graph.links[slot as usize]);
            let distances = links.map(|other| self.distance(other));
            if distance == Rank::FAR
                || distances.contains(&(distance - 1))
                || self.graph.records[slot as usize].is_grounded()
            {
                continue;
            }
            self.ranks[slot as usize].set_distance(Rank::FAR);
            orphans.push(slot);
            if orphans.len() > limit {
                budget.spend(limit as u64);
                return None;
            }
            doubtful.extend((0..6).filter(|&face| distances[face] == distance + 1).map(|face| links[face]));
        }
        Some(orphans)
    }

    /// Shortens every distance that can be shortened from these members on, nearest first.
    fn relax(&mut self, seeds: impl Iterator<Item = Slot>) {
        let mut offers: Vec<u64> = seeds
            .filter_map(|slot| {
                let offer = if self.graph.records[slot as usize].is_grounded() {
                    1
                } else {
                    1 + self.graph.links[slot as usize].iter().fold(Rank::FAR, |d, &other| d.min(self.distance(other)))
                };
                (offer < self.distance(slot)).then_some(u64::from(offer) << 32 | u64::from(slot))
            })
            .collect();
        offers.sort_unstable();
        let mut offers = offers.into_iter().map(|offer| ((offer >> 32) as u32, offer as Slot)).peekable();
        let (mut level, mut next) = (Vec::new(), Vec::new());
        let mut distance = 0;
        loop {
            distance = match offers.peek() {
                _ if !level.is_empty() => distance + 1,
                Some(&(offer, _)) => offer,
                None => return,
            };
            while let Some((_, slot)) = offers.next_if(|&(offer, _)| offer == distance) {
                if distance < self.distance(slot) {
                    self.ranks[slot as usize].set_distance(distance);
                    level.push(slot);
                }
            }
            for slot in level.drain(..) {
                self.mark_stale(slot);
                for other in self.graph.links[slot as usize] {
                    if other != EMPTY && self.distance(other) > distance + 1 {
                        self.ranks[other as usize].set_distance(distance + 1);
                        next.push(other);
                    }
                    self.mark_stale(other);
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
    }

    /// A breadth-first search, whose queue is also the order of the solve.
    fn measure_all(&mut self, budget: &mut Budget) -> Vec<Slot> {
        let Self { graph, ranks, stale: queue, .. } = self;
        queue.clear();
        queue.reserve_exact(graph.count());
        for (slot, (rank, record)) in ranks.iter_mut().zip(&graph.records).enumerate() {
            *rank = Rank::UNREACHED;
            if record.is_grounded() {
                *rank = Rank(1 << 8 | Rank::STALE);
                queue.push(slot as Slot);
            }
        }
        let (links, ranks) = (&graph.links[..], &mut ranks[..]);
        ranks[EMPTY as usize] = Rank(0);
        let mut head = 0;
        while let Some(&slot) = queue.get(head) {
            head += 1;
            let next = Rank(ranks[slot as usize].0 + (1 << 8));
            for &other in &links[slot as usize] {
                if ranks[other as usize] == Rank::UNREACHED {
                    ranks[other as usize] = next;
                    queue.push(other);
                }
            }
        }
        ranks[EMPTY as usize] = Rank::UNREACHED;
        budget.spend(ranks.len() as u64);
        (self.is_all_touched, self.is_stale_sorted) = (false, true);
        if head == self.graph.count() {
            return Vec::new();
        }
        self.graph.slots().filter(|&slot| self.distance(slot) == Rank::FAR).collect()
    }
}
