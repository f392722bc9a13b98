//! A solve after edits. It visits the stale members, and a member whose flow has changed makes its supports stale.

use prefetch_index::prefetch_index;

use super::flow::Balance;
use super::gauge::Gauge;
use super::graph::{LEAD_COUNT, Slot, beyond};
use super::{Classic, Level};

/// Members are solved in runs of this many, whose data fit the nearest cache.
const RUN_SIZE: usize = 128;

impl Classic {
    /// Solves members of one distance, and lists the lone ones whose branches have yet to be summed. Two short loops
    /// let the processor work on several members at once, where one would not.
    pub(super) fn solve_level(&mut self, level: &[Slot], balances: &mut Vec<Balance>, lone: &mut Vec<Slot>) -> Level {
        level.iter().take(LEAD_COUNT).for_each(|&slot| self.prefetch(slot));
        let mut has_overload = false;
        for (i, run) in level.chunks(RUN_SIZE).enumerate() {
            balances.resize(balances.len().max(run.len()), Balance::default());
            self.gather(&level[i * RUN_SIZE..], &mut balances[..run.len()]);
            has_overload |= self.record(run, balances, lone);
        }
        Level { count: level.len(), has_overload }
    }

    /// Fills the list with the balances of the first of these members.
    #[inline(never)]
    fn gather(&self, slots: &[Slot], balances: &mut [Balance]) {
        for (i, (&slot, balance)) in slots.iter().zip(balances).enumerate() {
            if let Some(&later) = slots.get(i + LEAD_COUNT) {
                self.prefetch(later);
            }
            *balance = self.balance(slot);
        }
    }

    #[inline(always)]
    fn prefetch(&self, slot: Slot) {
        prefetch_index(&self.graph.links, slot as usize);
        prefetch_index(self.graph.links.as_flattened(), 6 * slot as usize + 5);
        prefetch_index(&self.graph.records, slot as usize);
        prefetch_index(&self.flows, slot as usize);
        prefetch_index(&self.gauges, slot as usize);
    }

    /// Stores the members' solutions, queues the supports of those that changed, and returns whether any is overloaded.
    #[inline(never)]
    fn record(&mut self, run: &[Slot], balances: &[Balance], lone: &mut Vec<Slot>) -> bool {
        let count = self.ranks.len();
        let (ranks, flows, gauges) = (&mut self.ranks[..], &mut self.flows[..count], &mut self.gauges[..count]);
        let (links, mut highest) = (&self.graph.links[..count], Gauge::default());
        for (&slot, balance) in run.iter().zip(balances) {
            let (at, old) = (slot as usize, ranks[slot as usize].unmarked());
            let (flow, rank, gauge) = (balance.flow(), balance.rank(old.distance()), Gauge::of(balance.ratio()));
            let fresh_supports = balance.tally.fresh_supports();
            if !fresh_supports.is_empty() && (flows[at] != flow || old != rank) {
                beyond(&links[at], fresh_supports).for_each(|support| self.stale.add(support, ranks));
            }
            if !rank.is_summed() && rank.is_lone() {
                lone.push(slot);
            }
            (flows[at], ranks[at], gauges[at], highest) = (flow, rank, gauge, gauge.max(highest));
        }
        highest >= Gauge::OVERLOADED
    }
}
