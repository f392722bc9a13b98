//! The families of materials, whose values the settings start from. Strengths are those of jointed work, well below a laboratory sample's.

use crate::load::Material;

#[derive(Debug, PartialEq)]
pub struct Family {
    /// As the config and the manual write it.
    pub name: &'static str,
    /// Of a block that fills its cell.
    pub material: Material,
}

impl Family {
    pub fn named(name: &str) -> Option<&'static Family> {
        FAMILIES.iter().copied().find(|family| family.name.eq_ignore_ascii_case(name))
    }
}

macro_rules! families {
    ($($id:ident $name:literal $values:expr, $classic:expr;)*) => {
        $(pub(crate) static $id: Family = family($name, $values, $classic);)*
        pub static FAMILIES: &[&Family] = &[$(&$id),*];
    };
}

const fn family(name: &'static str, elastic: [f64; 5], classic: [f64; 3]) -> Family {
    let [density_t_m3, tension_mpa, compression_mpa, modulus_gpa, buckling_modulus_gpa] = elastic;
    let [mass, max_load, blast_resistance] = classic;
    let material = Material {
        mass,
        max_load,
        blast_resistance,
        density_t_m3,
        tension_mpa,
        compression_mpa,
        modulus_gpa,
        buckling_modulus_gpa,
        volume_m3: 1.0,
    };
    Family { name, material }
}

families! {
    //                               density, tension, compression, moduli     mass, max load, blast
    LEAVES          "leaves"          [0.03,   0.09,   0.3,  0.2,    0.05],    [0.1,   1.0,  1.0];
    // Pressed felt, which packs tighter under a load long before it fails.
    WOOL            "wool"            [0.2,    0.2,    0.8,  0.2,    0.1],     [0.3,   3.0,  1.0];
    PLANT           "plant"           [0.25,   0.3,    1.0,  0.3,    0.2],     [0.5,  10.0,  1.0];
    PLANKS          "planks"          [0.6,    1.6,    3.0,  4.0,    8.0],     [0.8,  28.0,  1.0];
    LOG             "log"             [0.65,   2.6,    5.0,  6.0,   11.0],     [1.0,  40.0,  1.0];
    // Sintered, as in an igloo.
    SNOW            "snow"            [0.45,   0.3,    1.5,  0.3,    0.5],     [0.5,   8.0,  0.5];
    ICE             "ice"             [0.92,   0.9,    4.0,  2.0,    9.0],     [1.0,  25.0,  0.5];
    // Hollow glass blocks, at half the density of the solid.
    GLASS           "glass"           [1.25,   1.0,    3.0,  1.0,   15.0],     [0.5,   5.0,  0.3];
    // A block keeps its shape, so these are sandbags and gabions, not heaps.
    SAND            "sand"            [1.6,    0.12,   1.2,  0.2,    0.3],     [2.0,   6.0,  0.5];
    GRAVEL          "gravel"          [1.7,    0.14,   1.5,  0.2,    0.4],     [2.0,   8.0,  0.5];
    // Rammed earth.
    SOIL            "soil"            [1.5,    0.25,   1.5,  0.4,    1.5],     [2.0,  20.0,  1.0];
    ADOBE           "adobe"           [1.6,    1.0,    3.0,  2.0,    3.0],     [2.2,  45.0,  1.0];
    POROUS_STONE    "porous_stone"    [1.5,    1.4,    4.0,  3.0,    5.0],     [2.0,  30.0,  0.4];
    SOFT_STONE      "soft_stone"      [2.0,    2.3,    6.5,  7.0,    8.0],     [2.5,  70.0,  1.2];
    COBBLESTONE     "cobblestone"     [2.3,    2.7,    7.5,  8.0,    9.0],     [3.0, 100.0,  1.5];
    STONE           "stone"           [2.4,    3.0,    8.0, 10.0,   10.0],     [3.0, 100.0,  1.5];
    BRICK           "brick"           [1.9,    3.0,    9.0,  8.0,   10.0],     [2.5,  90.0,  1.5];
    DRESSED_STONE   "dressed_stone"   [2.4,    4.0,   11.0, 11.0,   15.0],     [3.0, 120.0,  2.0];
    CONCRETE        "concrete"        [2.3,    4.8,   15.0, 13.0,   25.0],     [3.5, 120.0,  1.0];
    HARD_STONE      "hard_stone"      [2.7,    4.4,   12.0, 12.0,   18.0],     [3.6, 130.0,  3.0];
    HARD_MASONRY    "hard_masonry"    [2.7,    5.4,   15.0, 14.0,   22.0],     [3.6, 140.0,  3.0];
    CRYSTAL         "crystal"         [2.7,    6.0,   20.0, 15.0,   80.0],     [3.0, 130.0,  2.0];
    OBSIDIAN        "obsidian"        [2.4,    8.0,   30.0, 20.0,   70.0],     [4.5, 200.0,  8.0];
    DIAMOND         "diamond"         [3.5,   25.0,  100.0, 40.0, 1050.0],     [4.0, 200.0,  5.0];
    GOLD            "gold"            [19.3,  30.0,   40.0, 20.0,   79.0],     [6.0,  80.0,  1.0];
    // A stonecutter makes four of these from one block of copper, so each is three quarters hollow.
    COPPER_SHEET    "copper_sheet"    [2.2,    8.7,   11.2,  7.5,   30.0],     [1.1,  30.0,  1.0];
    COPPER          "copper"          [8.9,   35.0,   45.0, 30.0,  120.0],     [4.5, 120.0,  1.0];
    IRON            "iron"            [7.8,   50.0,   60.0, 40.0,  200.0],     [5.0, 150.0,  4.0];
    NETHERITE       "netherite"       [10.0, 120.0,  150.0, 40.0,  400.0],     [7.0, 300.0, 10.0];
}
