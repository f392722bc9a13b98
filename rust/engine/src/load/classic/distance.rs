//! Each member's distance to the ground, repaired around the edits.

use prefetch_index::prefetch_index;

use super::Classic;
use super::graph::{EMPTY, Slot};
use super::rank::{FAR, Mark, Rank};
use super::stale::Stale;
use crate::budget::Budget;

/// What some edits do to the distances.
struct Loss {
    /// The members that are new, or have lost all their shortest paths.
    orphans: Vec<Slot>,
    /// The others that are touched or beside an orphan.
    rim: Vec<Slot>,
}

impl Classic {
    #[inline(always)]
    pub(super) fn distance(&self, slot: Slot) -> u32 {
        self.ranks[slot as usize].distance()
    }

    /// Notes that a member or one of its neighbours has changed.
    pub(super) fn touch(&mut self, slot: Slot) {
        let rank = &mut self.ranks[slot as usize];
        if slot == EMPTY || self.is_all_touched || rank.has(Mark::Touched) {
            return;
        }
        *rank = rank.with(Mark::Touched);
        self.stale.disorder(rank.distance());
        self.touched.push(slot);
        if self.touched.len() > self.graph.count() / 4 + 8 {
            self.is_all_touched = true;
            self.touched = Vec::new();
        }
    }

    /// Brings the distances up to date, and returns the members that have none.
    pub(super) fn measure(&mut self, budget: &mut Budget) -> Vec<Slot> {
        if self.is_all_touched {
            return self.measure_all(budget);
        }
        self.drop_plan();
        let touched = std::mem::take(&mut self.touched);
        let (touched_count, stale_count) = (touched.len(), self.stale.slots().len());
        let Some(Loss { mut orphans, rim }) = self.find_loss(touched, budget) else {
            return self.measure_all(budget);
        };
        self.spread_from(&rim);
        budget.spend(2 * (touched_count + orphans.len() + self.stale.slots().len() - stale_count) as u64);
        orphans.retain(|&slot| self.distance(slot) == FAR);
        orphans
    }

    /// Clears the orphans' distances. Gives up when they are so many that starting afresh is quicker.
    fn find_loss(&mut self, mut doubtful: Vec<Slot>, budget: &mut Budget) -> Option<Loss> {
        let (ranks, limit) = (&mut self.ranks[..], self.graph.count() / 2 + 64);
        let (links, records) = (&self.graph.links[..ranks.len()], &self.graph.records[..ranks.len()]);
        let (mut orphans, mut rim, mut head) = (Vec::new(), Vec::new(), 0);
        while let Some(&slot) = doubtful.get(head) {
            head += 1;
            let (at, rank) = (slot as usize, ranks[slot as usize].without(Mark::Touched));
            // A member that was removed has lost its mark.
            if std::mem::replace(&mut ranks[at], rank) == rank {
                continue;
            }
            let nearest = links[at].iter().fold(Rank::UNREACHED, |least, &other| least.min(ranks[other as usize]));
            if nearest.distance() < rank.distance() && rank.distance() != FAR || records[at].is_grounded() {
                rim.push(slot);
                continue;
            }
            ranks[at] = rank.moved_to(FAR);
            orphans.push(slot);
            if orphans.len() > limit {
                budget.spend(limit as u64);
                return None;
            }
            for &other in &links[at] {
                let rank = &mut ranks[other as usize];
                if (rank.distance() != FAR) & !rank.has(Mark::Touched) {
                    *rank = rank.with(Mark::Touched);
                    doubtful.push(other);
                    prefetch_index(links, other as usize);
                }
            }
        }
        Some(Loss { orphans, rim })
    }

    /// Shortens every distance that can be shortened from these members on, nearest first.
    fn spread_from(&mut self, rim: &[Slot]) {
        let start = |slot: Slot| if self.graph.records[slot as usize].is_grounded() { 1 } else { self.distance(slot) };
        let mut rim: Vec<u64> = rim.iter().map(|&slot| u64::from(start(slot)) << 32 | u64::from(slot)).collect();
        rim.sort_unstable();
        // Some became orphans later, when their other supports went too.
        let rim = rim.into_iter().map(|start| ((start >> 32) as u32, start as Slot));
        let mut rim = rim.take_while(|&(distance, _)| distance != FAR).peekable();
        let (links, ranks, stale) = (&self.graph.links[..], &mut self.ranks[..], &mut self.stale);
        let (mut level, mut next, mut distance) = (Vec::new(), Vec::new(), 0);
        let nearest = rim.peek().map(|&(distance, _)| distance);
        while let Some(at) = if level.is_empty() { rim.peek().map(|start| start.0) } else { Some(distance + 1) } {
            distance = at;
            while let Some((_, slot)) = rim.next_if(|start| start.0 == distance) {
                if distance <= ranks[slot as usize].distance() {
                    reach(slot, distance, links, ranks, stale);
                    level.push(slot);
                }
            }
            for slot in level.drain(..) {
                for &other in &links[slot as usize] {
                    if other != EMPTY && ranks[other as usize].distance() > distance + 1 {
                        reach(other, distance + 1, links, ranks, stale);
                        next.push(other);
                        prefetch_index(links, other as usize);
                    }
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        nearest.into_iter().for_each(|distance| self.stale.disorder(distance));
    }
}

/// Gives a member its distance. It goes stale, and if it has moved so do its neighbours.
#[inline(always)]
fn reach(slot: Slot, distance: u32, links: &[[Slot; 6]], ranks: &mut [Rank], stale: &mut Stale) {
    let rank = ranks[slot as usize];
    ranks[slot as usize] = rank.moved_to(distance);
    stale.add(slot, ranks);
    // An orphan's neighbours are orphans too, or on the rim.
    if rank.distance() != FAR && rank.distance() != distance {
        links[slot as usize].iter().for_each(|&other| stale.add(other, ranks));
    }
}
