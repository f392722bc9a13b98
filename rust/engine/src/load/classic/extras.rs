//! What few members have, kept aside: a condition that is not sound, or an outside force.

use super::graph::{Record, Slot};
use crate::hash::HashMap;
use crate::load::{Condition, GRAVITY_M_S2, Material};

#[derive(Clone, Copy, PartialEq)]
pub struct Extra {
    pub condition: Condition,
    pub force_kn: [f64; 3],
}

impl Extra {
    pub const NONE: Extra = Extra { condition: Condition::SOUND, force_kn: [0.0; 3] };
}

/// A member's record says whether it has an entry, which saves the others a search.
#[derive(Clone, Default)]
pub struct Extras(HashMap<Slot, Extra>);

impl Extras {
    pub fn get(&self, slot: Slot, record: Record) -> Extra {
        if record.has_extra() { self.0[&slot] } else { Extra::NONE }
    }

    pub fn set(&mut self, slot: Slot, record: &mut Record, extra: Extra) {
        if extra != Extra::NONE {
            self.0.insert(slot, extra);
        } else if record.has_extra() {
            self.0.remove(&slot);
        }
        *record = record.with_extra(extra != Extra::NONE);
    }

    #[inline(always)]
    pub fn weight_and_capacity(&self, slot: Slot, record: Record, materials: &[Material]) -> (f64, f64) {
        let &Material { mass, max_load, .. } = &materials[usize::from(record.material().0)];
        if record.has_extra() { self.apply(slot, mass, max_load) } else { (mass, max_load) }
    }

    /// The model carries load alike in every direction, so an outside force counts by the size of its sum with the
    /// member's weight. A unit of mass is taken as a tonne.
    #[cold]
    #[inline(never)]
    fn apply(&self, slot: Slot, mass: f64, max_load: f64) -> (f64, f64) {
        let Extra { condition, force_kn } = self.0[&slot];
        let [x, y, z] = force_kn.map(|force| force / GRAVITY_M_S2);
        let down = mass - y;
        let weight = if x == 0.0 && z == 0.0 { down.abs() } else { (x * x + down * down + z * z).sqrt() };
        (weight, max_load * condition.strength_factor())
    }

    pub fn heap_bytes(&self) -> usize {
        super::bytes_of_map(&self.0)
    }
}
