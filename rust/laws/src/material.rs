//! A material's constants, and what follows from them.

use std::collections::BTreeMap;

use crate::modules::acoustics;

/// Below this toughness, in Pa·√m, a material is brittle.
const BRITTLE_TOUGHNESS: f64 = 8e6;

macro_rules! constants {
    ($($(#[$doc:meta])* $key:ident,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Material {
            $($(#[$doc])* pub $key: f64,)*
        }

        impl Material {
            /// The constants' names, in the order of the fields.
            pub const KEYS: [&str; 14] = [$(stringify!($key)),*];

            pub const fn from_values([$($key),*]: [f64; 14]) -> Self {
                Self { $($key),* }
            }

            pub const fn values(&self) -> [f64; 14] {
                [$(self.$key),*]
            }
        }
    };
}

constants! {
    /// Pa.
    young_modulus,
    poisson_ratio,
    /// Pa.
    yield_strength,
    /// Pa.
    ultimate_strength,
    /// Pa·√m.
    fracture_toughness,
    /// Vickers.
    hardness,
    /// W/(m·K).
    thermal_conductivity,
    /// J/(kg·K).
    specific_heat,
    /// 1/K.
    thermal_expansion,
    /// K. For what burns, where it ignites; for rubber and plastic, where they decompose or soften.
    melting_point,
    /// kg/m³.
    density,
    friction_static,
    friction_kinetic,
    restitution,
}

impl Material {
    pub fn shear_modulus(&self) -> f64 {
        self.young_modulus / (2.0 * (1.0 + self.poisson_ratio))
    }

    /// Infinite for what cannot be compressed.
    pub fn bulk_modulus(&self) -> f64 {
        or_infinite(self.young_modulus, 3.0 * (1.0 - 2.0 * self.poisson_ratio))
    }

    /// Infinite for what cannot be compressed.
    pub fn lame_lambda(&self) -> f64 {
        let ratio = self.poisson_ratio;
        or_infinite(self.young_modulus * ratio, (1.0 + ratio) * (1.0 - 2.0 * ratio))
    }

    /// In m²/s.
    pub fn thermal_diffusivity(&self) -> f64 {
        self.thermal_conductivity / (self.density * self.specific_heat)
    }

    /// Along a bar, in m/s.
    pub fn sound_speed(&self) -> f64 {
        acoustics::sound_speed_solid(self.young_modulus, self.density)
    }

    /// What a square metre of new crack takes, in J/m².
    pub fn fracture_energy(&self) -> f64 {
        self.fracture_toughness * self.fracture_toughness / self.young_modulus
    }

    pub fn is_brittle(&self) -> bool {
        self.fracture_toughness < BRITTLE_TOUGHNESS || self.yield_strength >= 0.9 * self.ultimate_strength
    }
}

fn or_infinite(numerator: f64, denominator: f64) -> f64 {
    if denominator.abs() < 1e-6 { f64::INFINITY } else { numerator / denominator }
}

/// A material as a file describes it: the constants, and any further numbers under keys of the author's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CustomMaterial {
    pub constants: Material,
    pub custom: BTreeMap<String, f64>,
}

impl CustomMaterial {
    pub fn get(&self, key: &str) -> Option<f64> {
        slot(key).map(|slot| self.constants.values()[slot]).or_else(|| self.custom.get(key).copied())
    }

    pub fn set(&mut self, key: &str, value: f64) {
        let Some(slot) = slot(key) else {
            self.custom.insert(key.to_owned(), value);
            return;
        };
        let mut values = self.constants.values();
        values[slot] = value;
        self.constants = Material::from_values(values);
    }
}

fn slot(key: &str) -> Option<usize> {
    Material::KEYS.iter().position(|&own| own == key)
}
