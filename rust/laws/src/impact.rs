//! What a blow does: an elastic dent (Hertz), a lasting one (Tabor, from Johnson's onset), or a crack (Griffith).

use std::f64::consts::PI;

use crate::material::Material;

/// Slower contacts are no impacts.
pub const LEAST_SPEED_M_S: f64 = 0.5;
/// What has taken an impact ignores others for this long.
pub const COOL_DOWN_S: f64 = 0.25;

/// The energy of a fully inelastic collision. A body that cannot move has infinite mass; two such give no impact.
pub fn energy_j(mass_a_kg: f64, mass_b_kg: f64, closing_speed_m_s: f64) -> f64 {
    let mobility = 1.0 / mass_a_kg + 1.0 / mass_b_kg;
    if closing_speed_m_s >= LEAST_SPEED_M_S && mobility > 0.0 {
        0.5 * closing_speed_m_s * closing_speed_m_s / mobility
    } else {
        0.0
    }
}

/// The material with a generic solid's value for each constant that an impact needs and it lacks.
pub fn completed(material: &Material) -> Material {
    let or = |value: f64, generic: f64| if value > 0.0 { value } else { generic };
    Material {
        young_modulus: or(material.young_modulus, 2e9),
        poisson_ratio: if material.poisson_ratio < 0.5 { or(material.poisson_ratio, 0.35) } else { 0.35 },
        yield_strength: or(material.yield_strength, 40e6),
        fracture_toughness: or(material.fracture_toughness, 3e6),
        ..*material
    }
}

fn compliance(material: &Material) -> f64 {
    let Material { young_modulus, poisson_ratio, .. } = completed(material);
    (1.0 - poisson_ratio * poisson_ratio) / young_modulus
}

pub fn contact_modulus_pa(a: &Material, b: &Material) -> f64 {
    1.0 / (compliance(a) + compliance(b))
}

/// The share of a contact's strain energy that is in the target. The softer of the two takes more.
pub fn target_share(striker: &Material, target: &Material) -> f64 {
    compliance(target) * contact_modulus_pa(striker, target)
}

/// The energy above which a sphere leaves a mark.
pub fn yield_onset_j(radius_m: f64, yield_strength_pa: f64, contact_modulus_pa: f64) -> f64 {
    10.0 * libm::pow(radius_m, 3.0) * yield_strength_pa * libm::pow(yield_strength_pa / contact_modulus_pa, 4.0)
}

pub fn hertz_depth_m(energy_j: f64, radius_m: f64, contact_modulus_pa: f64) -> f64 {
    libm::pow(energy_j / (8.0 / 15.0 * contact_modulus_pa * radius_m.sqrt()), 0.4)
}

/// For the energy beyond the onset of yield.
pub fn tabor_depth_m(plastic_energy_j: f64, radius_m: f64, yield_strength_pa: f64) -> f64 {
    (plastic_energy_j / (PI * radius_m * 3.0 * yield_strength_pa)).sqrt()
}

/// The energy of a crack across a box's smallest section.
pub fn griffith_threshold_j(material: &Material, mut size_m: [f64; 3]) -> f64 {
    size_m.sort_by(f64::total_cmp);
    completed(material).fracture_energy() * (size_m[0] * size_m[1]).max(1e-6)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dent {
    /// At the height of the blow. It never shrinks as the energy grows.
    pub depth_m: f64,
    /// What stays: 0 for an elastic blow, and rising from 0 past the onset of yield.
    pub lasting_depth_m: f64,
    pub patch_radius_m: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Nothing,
    Dent(Dent),
    Crack,
}

/// A sphere that strikes a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact<'a> {
    pub energy_j: f64,
    pub striker: &'a Material,
    pub radius_m: f64,
    pub target: &'a Material,
    pub size_m: [f64; 3],
}

impl Impact<'_> {
    pub fn outcome(&self) -> Outcome {
        if self.energy_j > griffith_threshold_j(self.target, self.size_m) {
            return Outcome::Crack;
        }
        self.dent().map_or(Outcome::Nothing, Outcome::Dent)
    }

    /// The dent, were the target not to crack.
    pub fn dent(&self) -> Option<Dent> {
        let (radius_m, strength) = (self.radius_m.max(1e-3), completed(self.target).yield_strength);
        let modulus = contact_modulus_pa(self.striker, self.target);
        let onset_j = yield_onset_j(radius_m, strength, modulus);
        let lasting_m = tabor_depth_m((self.energy_j - onset_j).max(0.0), radius_m, strength);
        let depth_m = hertz_depth_m(self.energy_j.min(onset_j), radius_m, modulus).max(lasting_m);
        let most_m = self.size_m.into_iter().fold(f64::INFINITY, f64::min) / 4.0;
        (self.energy_j > 0.0 && depth_m.is_finite() && most_m > 0.0).then(|| Dent {
            depth_m: depth_m.min(most_m),
            lasting_depth_m: lasting_m.min(most_m),
            patch_radius_m: (2.0 * radius_m * depth_m).sqrt(),
        })
    }
}
