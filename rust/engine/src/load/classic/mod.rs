//! The classic load model. Load flows downhill by distance to the ground, in equal shares, and a block that alone holds
//! an arm out sideways also carries that arm's weight times its block count.
//!
//! An edit changes the `graph` at once. Taking what floats then repairs each `distance`, which leaves some members
//! `stale`, and a `scoped` solve works out their `flow` again. After many edits, a `whole` solve does both afresh.

mod depth;
mod distance;
mod extras;
mod flow;
mod gauge;
mod graph;
mod lever;
mod rank;
mod scoped;
mod stale;
mod whole;

use std::sync::Arc;

use self::extras::{Extra, Extras};
use self::flow::Flow;
use self::gauge::Gauge;
use self::graph::{Graph, Slot, push_tightly};
use self::rank::{FAR, Rank};
use self::stale::Stale;
use self::whole::Plan;
use super::{GRAVITY_M_S2, LoadModel, Material, Member, Mode, Reaction, Solve, Stress, bytes_of};
use crate::budget::Budget;
use crate::grid::{Face, Pos};
use crate::hash::HashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClassicOptions {
    /// Keeps an arm to its own layer, and divides its moment by the square of its depth.
    pub bending_depth: bool,
}

/// What came of solving the stale members at one distance.
struct Level {
    count: usize,
    has_overload: bool,
}

#[derive(Clone)]
pub struct Classic {
    materials: Arc<[Material]>,
    options: ClassicOptions,
    graph: Graph,
    ranks: Vec<Rank>,
    flows: Vec<Flow>,
    gauges: Vec<Gauge>,
    extras: Extras,
    /// The members at or beside an edit, until they are so many that all count as touched.
    touched: Vec<Slot>,
    is_all_touched: bool,
    stale: Stale,
    plan: Plan,
}

impl Classic {
    pub fn new(materials: Arc<[Material]>, options: ClassicOptions) -> Self {
        Self {
            materials,
            options,
            graph: Graph::new(),
            ranks: vec![Rank::UNREACHED],
            flows: vec![Flow::default()],
            gauges: vec![Gauge::default()],
            extras: Extras::default(),
            touched: Vec::new(),
            is_all_touched: true,
            stale: Stale::default(),
            plan: Plan::default(),
        }
    }

    /// A solved member's vertical stress, its own mass included, and its moment stress.
    pub fn load_and_moment(&self, pos: Pos) -> Option<(f64, f64)> {
        let balance = self.balance(self.solved_slot(pos)?);
        Some((balance.load, balance.moment))
    }

    fn solved_slot(&self, pos: Pos) -> Option<Slot> {
        self.graph.find(pos).filter(|&slot| self.distance(slot) != FAR)
    }

    fn extra(&self, slot: Slot) -> Extra {
        self.extras.get(slot, self.graph.records[slot as usize])
    }

    fn member_at(&self, slot: Slot) -> Member {
        let record = self.graph.records[slot as usize];
        Member { material: record.material(), ground: record.ground(), condition: self.extra(slot).condition }
    }

    fn write(&mut self, slot: Slot, member: Member, force_kn: [f64; 3]) {
        let record = &mut self.graph.records[slot as usize];
        *record = record.with(member.material, member.ground);
        self.extras.set(slot, record, Extra { condition: member.condition, force_kn });
        self.touch(slot);
    }

    fn remove(&mut self, slot: Slot) {
        self.extras.set(slot, &mut self.graph.records[slot as usize], Extra::NONE);
        self.graph.remove(slot);
        self.ranks[slot as usize] = Rank::UNREACHED;
        self.flows[slot as usize] = Flow::default();
        self.gauges[slot as usize] = Gauge::default();
    }

    fn touch_neighbours(&mut self, slot: Slot) {
        self.graph.links[slot as usize].into_iter().for_each(|other| self.touch(other));
        if self.options.bending_depth {
            self.touch_beneath(self.graph.neighbour(slot, Face::Down));
        }
    }

    #[inline(always)]
    fn weight_and_capacity(&self, slot: Slot) -> (f64, f64) {
        self.extras.weight_and_capacity(slot, self.graph.records[slot as usize], &self.materials)
    }

    /// Solves the stale members, by falling distance. With `stops_at_overload`, it ends after the first level that has
    /// one: no nearer member can fail in that round.
    fn sweep(&mut self, stops_at_overload: bool, budget: &mut Budget) -> Solve {
        let (mut slots, mut balances, mut lone, mut twigs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        loop {
            let level = if let Some(level) = self.solve_planned_level(&mut lone, &mut twigs) {
                level
            } else if self.stale.take_farthest(&mut slots, &self.ranks, budget) {
                let level = self.solve_level(&slots, &mut balances, &mut lone);
                lone.drain(..).for_each(|root| self.sum_branch(root, &mut twigs));
                level
            } else {
                return Solve::Done;
            };
            budget.spend(2 * level.count as u64);
            if stops_at_overload && level.has_overload {
                return Solve::Done;
            }
            if budget.is_exhausted() && !self.stale.slots().is_empty() {
                return Solve::Paused;
            }
        }
    }

    fn gauged_from(&self, least: Gauge) -> impl Iterator<Item = Slot> {
        least.reached_in(&self.gauges).filter(|&slot| self.distance(slot) != FAR)
    }

    fn stress_at(&self, slot: Slot) -> Stress {
        let balance = self.balance(slot);
        let mode = match (balance.supports.contains(Face::Down), balance.supports.contains(Face::Up)) {
            _ if balance.moment > balance.load => Mode::Bending,
            (true, _) => Mode::Compression,
            (false, true) => Mode::Tension,
            (false, false) => Mode::Shear,
        };
        Stress { pos: self.graph.pos(slot), ratio: balance.ratio(), mode }
    }
}

impl LoadModel for Classic {
    fn set(&mut self, pos: Pos, member: Option<Member>) {
        match (self.graph.find(pos), member) {
            (None, None) => {}
            (Some(slot), None) => {
                self.touch(slot);
                self.touch_neighbours(slot);
                self.remove(slot);
            }
            (Some(slot), Some(member)) => {
                if member != self.member_at(slot) {
                    self.write(slot, member, self.extra(slot).force_kn);
                }
            }
            (None, Some(member)) => {
                let slot = self.graph.insert(pos);
                if slot as usize == self.ranks.len() {
                    push_tightly(&mut self.ranks, Rank::UNREACHED);
                    push_tightly(&mut self.flows, Flow::default());
                    push_tightly(&mut self.gauges, Gauge::default());
                }
                self.write(slot, member, [0.0; 3]);
                self.touch_neighbours(slot);
            }
        }
    }

    fn member(&self, pos: Pos) -> Option<Member> {
        self.graph.find(pos).map(|slot| self.member_at(slot))
    }

    fn member_count(&self) -> usize {
        self.graph.count()
    }

    fn positions(&self) -> Vec<Pos> {
        sorted(self.graph.slots().map(|slot| self.graph.pos(slot)), |&pos| pos)
    }

    fn set_load(&mut self, pos: Pos, force_kn: [f64; 3]) {
        if let Some(slot) = self.graph.find(pos).filter(|&slot| self.extra(slot).force_kn != force_kn) {
            self.write(slot, self.member_at(slot), force_kn);
        }
    }

    fn take_floating(&mut self, budget: &mut Budget) -> Vec<(Pos, Member)> {
        if self.touched.is_empty() && !self.is_all_touched {
            return Vec::new();
        }
        let floating = self.measure(budget);
        let members = sorted(floating.iter().map(|&slot| (self.graph.pos(slot), self.member_at(slot))), |m| m.0);
        floating.into_iter().for_each(|slot| self.remove(slot));
        budget.spend(8 * members.len() as u64);
        if self.options.bending_depth {
            self.bend_layers(budget);
        }
        members
    }

    fn solve(&mut self, budget: &mut Budget) -> Solve {
        debug_assert!(self.touched.is_empty() && !self.is_all_touched, "floating members are taken before a solve");
        self.sweep(false, budget)
    }

    fn solve_for_failure(&mut self, budget: &mut Budget) -> Solve {
        self.sweep(true, budget)
    }

    fn stress(&self, pos: Pos) -> Option<Stress> {
        self.solved_slot(pos).map(|slot| self.stress_at(slot))
    }

    fn stresses_above(&self, ratio: f64) -> Vec<Stress> {
        let near = self.gauged_from(Gauge::of(ratio.next_up().max(0.0))).map(|slot| self.stress_at(slot));
        sorted(near.filter(|stress| stress.ratio > ratio), |stress| stress.pos)
    }

    fn peak(&self) -> Option<Stress> {
        let highest = self.gauged_from(self.gauges.iter().copied().max()?).map(|slot| self.stress_at(slot));
        highest.max_by(|a, b| a.ratio.total_cmp(&b.ratio).then(b.pos.cmp(&a.pos)))
    }

    fn failing(&self) -> Vec<Stress> {
        let (mut farthest, mut failing) = (0, Vec::new());
        for slot in self.gauged_from(Gauge::OVERLOADED) {
            if self.distance(slot) > farthest {
                farthest = self.distance(slot);
                failing.clear();
            }
            failing.extend((self.distance(slot) == farthest).then_some(slot));
        }
        sorted(failing.into_iter().map(|slot| self.stress_at(slot)), |stress| stress.pos)
    }

    fn reactions(&self) -> Vec<Reaction> {
        // Masses are in no real unit, so they only say how the real weight is shared out.
        let (weight, real_kn) = self.graph.slots().fold((0.0, 0.0), |(weight, real_kn), slot| {
            let material = &self.materials[usize::from(self.graph.records[slot as usize].material().0)];
            let own_kn = material.density_t_m3 * material.volume_m3 * GRAVITY_M_S2 - self.extra(slot).force_kn[1];
            (weight + self.weight_and_capacity(slot).0, real_kn + own_kn)
        });
        let kn_per_unit = if weight > 0.0 { real_kn / weight } else { 0.0 };
        let reactions = self.graph.footings().flat_map(|(slot, ground)| {
            let (pos, force_kn) = (self.graph.pos(slot), [0.0, -self.flows[slot as usize].share * kn_per_unit, 0.0]);
            ground.iter().map(move |face| Reaction { pos, face, force_kn })
        });
        sorted(reactions, |reaction| (reaction.pos, reaction.face))
    }

    fn fork(&self) -> Box<dyn LoadModel> {
        Box::new(self.clone())
    }

    fn heap_bytes(&self) -> usize {
        self.graph.heap_bytes()
            + bytes_of(&self.ranks)
            + bytes_of(&self.flows)
            + bytes_of(&self.gauges)
            + bytes_of(&self.touched)
            + self.stale.heap_bytes()
            + self.plan.heap_bytes()
            + self.extras.heap_bytes()
    }
}

/// What has no capacity is always overloaded.
#[inline(always)]
fn ratio(stress: f64, capacity: f64) -> f64 {
    if capacity > 0.0 { stress / capacity } else { f64::INFINITY }
}

/// A map keeps an eighth of its room free, and has a byte of its own for each entry.
fn bytes_of_map<K, V>(map: &HashMap<K, V>) -> usize {
    map.capacity() * (size_of::<(K, V)>() + 1) * 8 / 7
}

fn sorted<T, K: Ord>(items: impl Iterator<Item = T>, key: impl FnMut(&T) -> K) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable_by_key(key);
    items
}
