//! Which of the laws' materials a block is, and what heat and cracks do to it.

use corbel_laws::heat::ZERO_CELSIUS_K;
use corbel_laws::material::Material;
use corbel_laws::presets;

use crate::blocks::StateId;
use crate::materials::Materials;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// Chars, for good.
    Fuel,
    /// Softens while it is hot.
    Metal,
    /// Weakens while it is hot, and cracks when quenched.
    Masonry,
    /// Melts.
    Frozen,
    /// Wood and the like that the game will not burn.
    Fireproof,
}

pub fn of(state: StateId, materials: &Materials) -> (&'static Material, Nature) {
    let organic = if materials.table().block_of(state).burnable { Nature::Fuel } else { Nature::Fireproof };
    match materials.family(state).name {
        "leaves" => (&presets::LEAVES, organic),
        "wool" | "plant" => (&presets::WOOL, organic),
        "planks" | "log" => (&presets::WOOD, organic),
        "snow" => (&SNOW, Nature::Frozen),
        "ice" => (&presets::ICE, Nature::Frozen),
        "glass" => (&presets::GLASS, Nature::Masonry),
        "sand" | "gravel" => (&presets::SAND, Nature::Fireproof),
        "soil" => (&presets::SOIL, Nature::Fireproof),
        "adobe" | "porous_stone" | "soft_stone" | "brick" | "concrete" => (&presets::CONCRETE, Nature::Masonry),
        "gold" | "copper" | "copper_sheet" => (&presets::ALUMINUM, Nature::Metal),
        "iron" | "netherite" => (&presets::STEEL, Nature::Metal),
        _ => (&presets::STONE, Nature::Masonry),
    }
}

/// What a crack makes of a block, if that is another block.
pub fn poorer(state: StateId, materials: &Materials) -> Option<StateId> {
    let table = materials.table();
    let poorer = match table.block_of(state).name.strip_prefix("minecraft:")? {
        "stone_bricks" => "minecraft:cracked_stone_bricks",
        "deepslate_bricks" => "minecraft:cracked_deepslate_bricks",
        "deepslate_tiles" => "minecraft:cracked_deepslate_tiles",
        "nether_bricks" => "minecraft:cracked_nether_bricks",
        "polished_blackstone_bricks" => "minecraft:cracked_polished_blackstone_bricks",
        "stone" | "smooth_stone" | "cracked_stone_bricks" => "minecraft:cobblestone",
        "mossy_stone_bricks" => "minecraft:mossy_cobblestone",
        "deepslate" | "polished_deepslate" | "cracked_deepslate_bricks" | "cracked_deepslate_tiles" => {
            "minecraft:cobbled_deepslate"
        }
        "cobblestone" | "mossy_cobblestone" | "cobbled_deepslate" => "minecraft:gravel",
        _ => return None,
    };
    table.find(poorer).map(|block| table.default_state(block))
}

/// Whether its first crack is the end of it.
pub fn shatters(state: StateId, materials: &Materials) -> bool {
    matches!(materials.family(state).name, "glass" | "ice")
}

/// Takes a blow as sand does, and heat as ice with air in it.
const SNOW: Material =
    Material { thermal_conductivity: 0.5, specific_heat: presets::ICE.specific_heat, ..presets::SAND };

impl Nature {
    /// The share of its strength that is left at this temperature.
    pub fn strength_share(self, temperature_k: f64) -> f64 {
        let curve_c: &[(f64, f64)] = match self {
            Self::Fuel => &[(100.0, 1.0), (300.0, 0.0)],
            Self::Metal => &[(400.0, 1.0), (600.0, 0.47), (1200.0, 0.0)],
            Self::Masonry => &[(100.0, 1.0), (500.0, 0.6), (800.0, 0.15), (1100.0, 0.0)],
            Self::Frozen | Self::Fireproof => return 1.0,
        };
        let celsius = temperature_k - ZERO_CELSIUS_K;
        curve_c.windows(2).find(|leg| celsius < leg[1].0).map_or(0.0, |leg| {
            let [(from_c, from), (to_c, to)] = [leg[0], leg[1]];
            from + (to - from) * ((celsius - from_c) / (to_c - from_c)).max(0.0)
        })
    }

    /// The damage of cooling by this much at once.
    pub fn quench_damage(self, cooling_k: f64) -> f64 {
        let proneness = match self {
            Self::Masonry => 1.0,
            Self::Fuel => 0.25,
            Self::Metal => 0.15,
            Self::Frozen | Self::Fireproof => 0.0,
        };
        proneness * ((cooling_k - 150.0) / 500.0).clamp(0.0, 1.0)
    }
}
