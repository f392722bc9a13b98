//! Ready-made materials, and the names that they go by.

use crate::material::Material;

/// The values are in the order of [`Material::KEYS`].
macro_rules! presets {
    ($($(#[$doc:meta])* $id:ident $names:expr, $values:expr;)*) => {
        $($(#[$doc])* pub const $id: Material = Material::from_values($values);)*

        /// Each with its names, the proper one first.
        pub const ALL: &[(&[&str], Material)] = &[$((&$names, $id)),*];
    };
}

presets! {
    STEEL ["steel", "metal", "corrodedmetal", "diamondplate"],
        [200e9, 0.30, 250e6, 400e6, 50e6, 200.0, 50.0, 500.0, 12e-6, 1800.0, 7850.0, 0.74, 0.57, 0.6];
    ALUMINUM ["aluminum", "aluminium", "foil"],
        [70e9, 0.33, 270e6, 310e6, 30e6, 75.0, 237.0, 900.0, 23e-6, 933.0, 2700.0, 0.61, 0.47, 0.7];
    /// Its strengths are those in compression.
    CONCRETE ["concrete", "brick", "granite", "marble", "slate", "cobblestone"],
        [30e9, 0.20, 30e6, 30e6, 1e6, 500.0, 1.7, 880.0, 10e-6, 1500.0, 2400.0, 0.6, 0.5, 0.2];
    GLASS ["glass"],
        [70e9, 0.22, 45e6, 45e6, 0.7e6, 500.0, 1.0, 840.0, 9e-6, 1700.0, 2500.0, 0.94, 0.4, 0.5];
    ICE ["ice"],
        [9e9, 0.33, 1e6, 2e6, 0.1e6, 1.5, 2.2, 2090.0, 50e-6, 273.15, 917.0, 0.1, 0.03, 0.3];
    /// Oak.
    WOOD ["wood", "woodplanks"],
        [12e9, 0.35, 60e6, 100e6, 10e6, 100.0, 0.17, 2400.0, 5e-6, 573.0, 700.0, 0.5, 0.4, 0.3];
    RUBBER ["rubber", "fabric", "grass"],
        [0.01e9, 0.49, 15e6, 15e6, 5e6, 40.0, 0.16, 2000.0, 200e-6, 450.0, 1100.0, 1.0, 0.8, 0.8];
    /// ABS.
    PLASTIC ["plastic", "smoothplastic", "neon", "pebble"],
        [2.3e9, 0.35, 40e6, 45e6, 3e6, 10.0, 0.17, 1400.0, 90e-6, 378.0, 1050.0, 0.35, 0.30, 0.4];
    /// Granite. Its strengths are those in compression.
    STONE ["stone"],
        [50e9, 0.25, 130e6, 130e6, 1.7e6, 700.0, 2.8, 790.0, 8e-6, 1500.0, 2650.0, 0.65, 0.55, 0.25];
    /// This and the rest do not crack as solids do. Their toughness stands for the work of pushing them apart.
    SOIL ["soil", "dirt"],
        [0.05e9, 0.30, 1.5e6, 1.5e6, 0.2e6, 0.5, 1.0, 1200.0, 10e-6, 1500.0, 1500.0, 0.6, 0.5, 0.05];
    SAND ["sand"],
        [0.03e9, 0.30, 1.2e6, 1.2e6, 0.12e6, 0.4, 0.27, 830.0, 10e-6, 1950.0, 1600.0, 0.6, 0.55, 0.02];
    WOOL ["wool"],
        [1e6, 0.10, 0.8e6, 2e6, 0.15e6, 0.2, 0.04, 1360.0, 30e-6, 850.0, 200.0, 0.6, 0.5, 0.1];
    LEAVES ["leaves"],
        [0.5e6, 0.10, 0.3e6, 0.5e6, 0.03e6, 0.1, 0.06, 2500.0, 30e-6, 530.0, 30.0, 0.5, 0.4, 0.05];
}

/// Letter case, spaces, `_` and `-` make no difference.
pub fn named(name: &str) -> Option<Material> {
    let name = plain(name);
    ALL.iter().find(|(names, _)| names.contains(&name.as_str())).map(|&(_, material)| material)
}

/// In small letters, without spaces, `_` and `-`.
pub(crate) fn plain(name: &str) -> String {
    let letters = name.chars().filter(|&letter| !letter.is_whitespace() && letter != '_' && letter != '-');
    letters.flat_map(char::to_lowercase).collect()
}
