//! The classic load model. Load flows downhill by distance to the ground, in equal shares, and a block that alone holds
//! an arm out sideways also carries that arm's weight times its block count.
//!
//! An edit changes the `graph` at once. Taking what floats then repairs each `distance`, which leaves some members
//! `stale`, and a solve works out their `flow` again.

mod depth;
mod distance;
mod flow;
mod graph;
mod rank;
mod stale;

use std::sync::Arc;

use self::flow::Flow;
use self::graph::{Graph, Slot, push_tightly};
use self::rank::{FAR, Rank};
use self::stale::Stale;
use super::{Condition, GRAVITY_M_S2, LoadModel, Material, Member, Mode, Reaction, Solve, Stress, bytes_of};
use crate::budget::Budget;
use crate::grid::{Face, Pos};
use crate::hash::HashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClassicOptions {
    /// Keeps an arm to its own layer, and divides its moment by the square of its depth.
    pub bending_depth: bool,
}

/// What few members have, kept aside.
#[derive(Clone, Copy, PartialEq)]
struct Extra {
    condition: Condition,
    force_kn: [f64; 3],
}

impl Extra {
    const NONE: Extra = Extra { condition: Condition::SOUND, force_kn: [0.0; 3] };

    /// The model carries load alike in every direction, so an outside force counts by the size of its sum with the
    /// member's weight. A unit of mass is taken as a tonne.
    fn applied_to(self, mass: f64, max_load: f64) -> (f64, f64) {
        let [x, y, z] = self.force_kn.map(|force| force / GRAVITY_M_S2);
        let down = mass - y;
        let weight = if x == 0.0 && z == 0.0 { down.abs() } else { (x * x + down * down + z * z).sqrt() };
        (weight, max_load * self.condition.strength_factor())
    }
}

#[derive(Clone)]
pub struct Classic {
    materials: Arc<[Material]>,
    options: ClassicOptions,
    graph: Graph,
    ranks: Vec<Rank>,
    flows: Vec<Flow>,
    /// Each ratio, coarsely, so that a search for high ones reads one byte a member.
    gauges: Vec<u8>,
    extras: HashMap<Slot, Extra>,
    /// The members at or beside an edit, until they are so many that all count as touched.
    touched: Vec<Slot>,
    is_all_touched: bool,
    stale: Stale,
}

impl Classic {
    pub fn new(materials: Arc<[Material]>, options: ClassicOptions) -> Self {
        Self {
            materials,
            options,
            graph: Graph::new(),
            ranks: vec![Rank::UNREACHED],
            flows: vec![Flow::default()],
            gauges: vec![0],
            extras: HashMap::default(),
            touched: Vec::new(),
            is_all_touched: true,
            stale: Stale::default(),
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
        if self.graph.records[slot as usize].has_extra() { self.extras[&slot] } else { Extra::NONE }
    }

    fn member_at(&self, slot: Slot) -> Member {
        let record = self.graph.records[slot as usize];
        Member { material: record.material(), ground: record.ground(), condition: self.extra(slot).condition }
    }

    fn write(&mut self, slot: Slot, member: Member, force_kn: [f64; 3]) {
        let extra = Extra { condition: member.condition, force_kn };
        let record = &mut self.graph.records[slot as usize];
        if extra != Extra::NONE {
            self.extras.insert(slot, extra);
        } else if record.has_extra() {
            self.extras.remove(&slot);
        }
        *record = record.with(member.material, member.ground, extra != Extra::NONE);
        self.touch(slot);
    }

    fn remove(&mut self, slot: Slot) {
        if self.graph.records[slot as usize].has_extra() {
            self.extras.remove(&slot);
        }
        self.graph.remove(slot);
        self.ranks[slot as usize] = Rank::UNREACHED;
        self.flows[slot as usize] = Flow::default();
        self.gauges[slot as usize] = 0;
    }

    fn touch_neighbours(&mut self, slot: Slot) {
        self.graph.links[slot as usize].into_iter().for_each(|other| self.touch(other));
        if self.options.bending_depth {
            self.touch_beneath(self.graph.neighbour(slot, Face::Down));
        }
    }

    #[inline(always)]
    fn weight_and_capacity(&self, slot: Slot) -> (f64, f64) {
        let record = self.graph.records[slot as usize];
        let &Material { mass, max_load, .. } = &self.materials[usize::from(record.material().0)];
        if record.has_extra() { self.extra(slot).applied_to(mass, max_load) } else { (mass, max_load) }
    }

    /// Rises with the ratio, and passes 128 exactly when that passes 1.
    #[inline(always)]
    fn gauge(ratio: f64) -> u8 {
        (ratio * 128.0 + if ratio > 1.0 { 1.0 } else { 0.0 }) as u8
    }

    fn gauged_from(&self, least: u8) -> impl Iterator<Item = Slot> {
        const RUN: usize = 128;
        (self.gauges.chunks(RUN).enumerate())
            .filter(move |(_, run)| run.iter().fold(0, |high, &gauge| high.max(gauge)) >= least)
            .flat_map(move |(i, run)| {
                ((i * RUN) as Slot..).zip(run).filter(move |&(_, &gauge)| gauge >= least).map(|(slot, _)| slot)
            })
            .filter(|&slot| self.distance(slot) != FAR)
    }

    fn stress_at(&self, slot: Slot) -> Stress {
        let balance = self.balance(slot);
        let is_supported = |face: Face| {
            self.distance(self.graph.neighbour(slot, face)) < self.distance(slot)
                || self.graph.records[slot as usize].ground().contains(face)
        };
        let mode = match (is_supported(Face::Down), is_supported(Face::Up)) {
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
                    push_tightly(&mut self.gauges, 0);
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
        let near = self.gauged_from(Self::gauge(ratio.next_up())).map(|slot| self.stress_at(slot));
        sorted(near.filter(|stress| stress.ratio > ratio), |stress| stress.pos)
    }

    fn peak(&self) -> Option<Stress> {
        let highest = self.gauged_from(self.gauges.iter().copied().max()?).map(|slot| self.stress_at(slot));
        highest.max_by(|a, b| a.ratio.total_cmp(&b.ratio).then(b.pos.cmp(&a.pos)))
    }

    fn failing(&self) -> Vec<Stress> {
        let (mut farthest, mut failing) = (0, Vec::new());
        for slot in self.gauged_from(Self::gauge(1.0) + 1) {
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
        let footings = (0..).zip(&self.graph.records).filter(|(_, record)| record.is_grounded());
        let reactions = footings.flat_map(|(slot, record)| {
            let (pos, force_kn) = (self.graph.pos(slot), [0.0, -self.flows[slot as usize].share * kn_per_unit, 0.0]);
            record.ground().iter().map(move |face| Reaction { pos, face, force_kn })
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
            + self.extras.capacity() * (size_of::<(Slot, Extra)>() + 1) * 8 / 7
    }
}

fn sorted<T, K: Ord>(items: impl Iterator<Item = T>, key: impl FnMut(&T) -> K) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable_by_key(key);
    items
}
