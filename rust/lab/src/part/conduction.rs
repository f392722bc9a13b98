//! Heat that passes between parts whose faces touch.

use corbel_laws::heat::{Body, conduction_w, contact_conductivity, exchange_j};

use super::Part;

/// Faces this close touch, and no two centres count as closer.
const TOUCH_M: f64 = 1e-3;
const LEAST_DIFFERENCE_K: f64 = 0.01;
/// Positions written in decimals are a little off, which must neither open a gap nor turn an edge into a face.
const ROUNDING_M: f64 = 1e-9;

struct Contact {
    parts: [usize; 2],
    conductance_w_k: f64,
    /// Of the part that has more.
    contact_count: u32,
}

#[derive(Default)]
pub struct Conduction {
    contacts: Vec<Contact>,
    /// These two are by part.
    capacities_j_k: Vec<f64>,
    gains_j: Vec<f64>,
}

struct Conductor {
    index: usize,
    centre_m: [f64; 3],
    size_m: [f64; 3],
    conductivity: f64,
}

impl Conductor {
    /// With its heat capacity, or else what it lacks.
    fn new(index: usize, part: &Part) -> Result<(Self, f64), &'static str> {
        let material = part.material.as_ref().ok_or("[material]")?.constants;
        part.thermodynamic.ok_or("[thermodynamic]")?;
        let size_m = part.size_m.ok_or("size")?;
        let given = |value: f64, key| if value > 0.0 { Ok(value) } else { Err(key) };
        let conductivity = given(material.thermal_conductivity, "thermal_conductivity")?;
        // One temperature must have one heat capacity, or a cell would make or lose heat at its contacts.
        let capacity_j_k = match part.cell() {
            Some(design) => design.thermal_mass_j_per_k,
            None => {
                let mass_kg = given(material.density, "density")? * size_m.iter().product::<f64>();
                mass_kg * given(material.specific_heat, "specific_heat")?
            }
        };
        Ok((Self { index, centre_m: part.position_m, size_m, conductivity }, capacity_j_k))
    }

    fn ends_m(&self, axis: usize) -> (f64, f64) {
        (self.centre_m[axis] - 0.5 * self.size_m[axis], self.centre_m[axis] + 0.5 * self.size_m[axis])
    }

    /// Heat crosses the axis along which the two overlap least, through what they share of the other two.
    fn conductance_w_k(&self, other: &Self) -> Option<f64> {
        let overlaps_m = [0, 1, 2].map(|axis| {
            let (own, others) = (self.ends_m(axis), other.ends_m(axis));
            own.1.min(others.1) - own.0.max(others.0)
        });
        let across = (0..3).min_by(|&a, &b| overlaps_m[a].total_cmp(&overlaps_m[b]))?;
        let [width_m, height_m] = [1, 2].map(|turn| overlaps_m[(across + turn) % 3]);
        let length_m = (self.centre_m[across] - other.centre_m[across]).abs().max(TOUCH_M);
        let conductivity = contact_conductivity(self.conductivity, other.conductivity);
        (overlaps_m[across] >= -TOUCH_M - ROUNDING_M && width_m.min(height_m) > ROUNDING_M)
            .then(|| conduction_w(conductivity, width_m * height_m, 1.0, length_m))
    }
}

impl Conduction {
    /// Among several parts, `note` hears of each that will exchange no heat, and why.
    pub fn new(parts: &[Part], mut note: impl FnMut(String)) -> Self {
        let (mut conductors, mut capacities_j_k) = (Vec::new(), vec![0.0; parts.len()]);
        for (index, part) in parts.iter().enumerate().filter(|_| parts.len() > 1) {
            match Conductor::new(index, part) {
                Ok((conductor, capacity_j_k)) => {
                    conductors.push(conductor);
                    capacities_j_k[index] = capacity_j_k;
                }
                Err(lack) => note(format!("the part \"{}\" conducts no heat, since it has no {lack}", part.name)),
            }
        }
        // A sweep along the longest spread of centres meets only the parts that overlap there.
        let spread_m = |axis: &usize| {
            let centres = || conductors.iter().map(|conductor| conductor.centre_m[*axis]);
            centres().fold(f64::MIN, f64::max) - centres().fold(f64::MAX, f64::min)
        };
        let axis = (0..3).max_by(|a, b| spread_m(a).total_cmp(&spread_m(b))).unwrap_or(0);
        conductors.sort_by(|a, b| {
            a.ends_m(axis).0.total_cmp(&b.ends_m(axis).0).then_with(|| parts[a.index].name.cmp(&parts[b.index].name))
        });
        let (mut contacts, mut counts) = (Vec::new(), vec![0; parts.len()]);
        for (place, own) in conductors.iter().enumerate() {
            let reach_m = own.ends_m(axis).1 + TOUCH_M + ROUNDING_M;
            for other in conductors[place + 1..].iter().take_while(|other| other.ends_m(axis).0 <= reach_m) {
                if let Some(conductance_w_k) = own.conductance_w_k(other) {
                    contacts.push(Contact { parts: [own.index, other.index], conductance_w_k, contact_count: 0 });
                    counts[own.index] += 1;
                    counts[other.index] += 1;
                }
            }
        }
        for contact in &mut contacts {
            contact.contact_count = counts[contact.parts[0]].max(counts[contact.parts[1]]);
        }
        for alone in conductors.iter().filter(|conductor| counts[conductor.index] == 0) {
            note(format!("the part \"{}\" touches no part that conducts heat", parts[alone.index].name));
        }
        Self { contacts, capacities_j_k, gains_j: vec![0.0; parts.len()] }
    }

    pub fn is_empty(&self) -> bool {
        self.contacts.is_empty()
    }

    /// Every contact sees the temperatures from before the step. They are by part.
    pub fn step(&mut self, temperatures_k: &mut [f64], step_s: f64) {
        for &Contact { parts: [from, to], conductance_w_k, contact_count } in &self.contacts {
            if (temperatures_k[from] - temperatures_k[to]).abs() >= LEAST_DIFFERENCE_K {
                let body = |i: usize| Body { temperature_k: temperatures_k[i], capacity_j_k: self.capacities_j_k[i] };
                let heat_j = exchange_j(body(from), body(to), conductance_w_k, step_s, contact_count);
                self.gains_j[from] -= heat_j;
                self.gains_j[to] += heat_j;
            }
        }
        for ((temperature_k, gain_j), capacity_j_k) in
            temperatures_k.iter_mut().zip(&mut self.gains_j).zip(&self.capacities_j_k)
        {
            if *gain_j != 0.0 {
                *temperature_k += std::mem::take(gain_j) / capacity_j_k;
            }
        }
    }
}
