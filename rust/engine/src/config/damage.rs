//! Settings of what harms built blocks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Damage {
    /// Explosions, beyond the game's own crater.
    pub blasts: Blasts,
    /// Arrows, tridents and whatever else is shot or thrown.
    pub projectiles: Projectiles,
    /// Fire and lava.
    pub heat: Heat,
    /// The weight of players, mobs, snow and what containers hold.
    pub live_loads: LiveLoads,
    /// Rain and thunder.
    pub weather: Weather,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Blasts {
    /// Off: an explosion leaves the game's crater, and cracks nothing around it.
    pub enabled: bool,
    /// Explosions that are worked out in one tick. The rest wait.
    #[schemars(range(min = 1, max = 1024))]
    pub per_tick: u32,
    /// A stronger explosion counts as this. TNT has 4.
    #[schemars(range(min = 1, max = 64))]
    pub max_power: f64,
}

impl Default for Blasts {
    fn default() -> Self {
        Self { enabled: true, per_tick: 32, max_power: 16.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Projectiles {
    /// Off: projectiles leave no mark.
    pub enabled: bool,
    /// On: what mobs and dispensers shoot counts too.
    pub from_mobs: bool,
    /// The share of an arrow's energy that feeds a crack. For blunter things, falling blocks included, it is less.
    #[schemars(range(min = 0, max = 1))]
    pub crack_share: f64,
    /// Blocks that projectiles may break in one tick.
    #[schemars(range(max = 1024))]
    pub breaks_per_tick: u32,
}

impl Default for Projectiles {
    fn default() -> Self {
        Self { enabled: true, from_mobs: false, crack_share: 0.015, breaks_per_tick: 4 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Heat {
    /// Off: fire burns blocks as the game does, and weakens none.
    pub enabled: bool,
    /// On: lava, fireplaces and flames with nothing to burn heat blocks too.
    pub hearths: bool,
    /// How many times faster than in life a surface takes heat up and gives it off.
    #[schemars(range(min = 1, max = 10_000))]
    pub surface_clock: f64,
    /// How many times faster than in life heat spreads from block to block.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub conduction_clock: f64,
    /// Warm blocks in one dimension. Past this, others stay cold.
    #[schemars(range(max = 1_000_000))]
    pub max_warm_blocks: u32,
}

impl Default for Heat {
    fn default() -> Self {
        Self {
            enabled: true,
            hearths: false,
            surface_clock: 300.0,
            conduction_clock: 20_000.0,
            max_warm_blocks: 50_000,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct LiveLoads {
    /// Off: players, mobs, snow and what containers hold weigh nothing.
    pub enabled: bool,
    /// Less than this in a patch of 4 × 4 blocks is left out. A player weighs 81 kg, and an iron golem 660.
    #[schemars(range(min = 0, max = 100_000))]
    pub least_kg: f64,
    /// Players and mobs that are weighed at one time, in one dimension.
    #[schemars(range(max = 4096))]
    pub max_entities: u32,
    /// Layers of snow that weigh nothing. A snowfall leaves one, unless the game's rule says more.
    #[schemars(range(max = 8))]
    pub free_snow_layers: u32,
    /// What a full stack of any item weighs in a container. A chest holds 27.
    #[schemars(range(min = 0, max = 1000))]
    pub stack_kg: f64,
    /// Off: players and mobs weigh nothing on adopted blocks, and snow or contents that are added there are adopted too.
    pub break_adopted: bool,
}

impl Default for LiveLoads {
    fn default() -> Self {
        Self {
            enabled: true,
            least_kg: 400.0,
            max_entities: 512,
            free_snow_layers: 1,
            stack_kg: 20.0,
            break_adopted: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Weather {
    /// On: built blocks under the open sky, near a player, lose 5% of their strength in rain and 12% in thunder.
    pub enabled: bool,
    /// Chunks that are looked at in one dimension.
    #[schemars(range(max = 1024))]
    pub max_chunks: u32,
}

impl Default for Weather {
    fn default() -> Self {
        Self { enabled: false, max_chunks: 32 }
    }
}
