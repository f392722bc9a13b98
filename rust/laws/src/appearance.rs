//! How materials look.

use crate::presets::plain;

/// Each value is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appearance {
    pub name: &'static str,
    pub roughness: f64,
    pub metallic: f64,
    pub reflectance: f64,
    pub description: &'static str,
}

const fn look(name: &'static str, values: [f64; 3], description: &'static str) -> Appearance {
    let [roughness, metallic, reflectance] = values;
    Appearance { name, roughness, metallic, reflectance, description }
}

/// What stands in for a material with no appearance of its own.
pub const PLASTIC: Appearance = look("Plastic", [0.8, 0.0, 0.5], "Matt moulded plastic");

pub const ALL: &[Appearance] = &[
    PLASTIC,
    look("SmoothPlastic", [0.4, 0.0, 0.5], "Plastic with a sheen"),
    look("Wood", [0.8, 0.0, 0.3], "Bare timber"),
    look("WoodPlanks", [0.85, 0.0, 0.3], "Sawn boards"),
    look("Metal", [0.3, 1.0, 0.7], "Clean steel"),
    look("CorrodedMetal", [0.7, 0.8, 0.5], "Rusted steel"),
    look("DiamondPlate", [0.5, 1.0, 0.6], "Steel tread plate"),
    look("Foil", [0.1, 1.0, 0.9], "Bright, thin aluminium"),
    look("Concrete", [0.95, 0.0, 0.3], "Cast concrete"),
    look("Brick", [0.9, 0.0, 0.3], "Fired clay"),
    look("Granite", [0.4, 0.0, 0.4], "Dressed, speckled stone"),
    look("Marble", [0.2, 0.0, 0.5], "Polished, veined stone"),
    look("Slate", [0.7, 0.0, 0.3], "Split, layered stone"),
    look("Grass", [1.0, 0.0, 0.2], "Turf"),
    look("Sand", [1.0, 0.0, 0.2], "Loose grains"),
    look("Fabric", [1.0, 0.0, 0.2], "Woven cloth"),
    look("Glass", [0.05, 0.0, 0.8], "Clear glass"),
    look("Neon", [0.3, 0.0, 0.5], "Glowing plastic"),
    look("Ice", [0.1, 0.0, 0.6], "Smooth ice"),
    look("Gold", [0.15, 1.0, 0.95], "Polished gold"),
    look("Silver", [0.1, 1.0, 0.97], "Polished silver"),
    look("Bronze", [0.35, 0.9, 0.7], "Cast bronze"),
];

/// Letter case, spaces, `_` and `-` make no difference.
pub fn named(name: &str) -> Option<Appearance> {
    let name = plain(name);
    ALL.iter().find(|look| look.name.eq_ignore_ascii_case(&name)).copied()
}
