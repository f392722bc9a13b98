//! Settings of tornadoes.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Tornado {
    /// Off: a storm changes no block, by wind, debris or collapse. It still blows, and debris in the air flies on.
    pub break_blocks: bool,
    /// Divides every block's resistance to the wind: above 1 a tornado destroys more, and below 1 less.
    #[schemars(range(min = 0, max = 1000))]
    pub resistance_scale: f64,
    /// On: what the wind takes leaves its loot. A container's contents are dropped either way.
    pub drop_items: bool,
    /// The most blocks that one tornado tears out in one tick.
    #[schemars(range(max = 4096))]
    pub blocks_per_tick: u32,
    /// The most columns that one tornado tries in one tick.
    #[schemars(range(max = 16_384))]
    pub visits_per_tick: u32,
    /// The most blocks that all tornadoes together tear out in one tick.
    #[schemars(range(max = 4096))]
    pub server_blocks_per_tick: u32,
    /// Tornadoes in one dimension at one time.
    #[schemars(range(max = 64))]
    pub max_storms: u32,
    /// Blocks in the wind at one time, in one dimension. Past it, blocks are destroyed where they stand.
    #[schemars(range(max = 20_000))]
    pub max_debris: u32,
    /// Layers of natural ground that a storm may strip.
    #[schemars(range(max = 64))]
    pub scour_depth: u8,
    /// Seconds for which dust circles harmlessly before a tornado touches down.
    #[schemars(range(min = 0, max = 600))]
    pub warning_seconds: f64,
    /// Seconds on the ground, unless the command gives its own.
    #[schemars(range(min = 1, max = 3600))]
    pub lifetime_seconds: f64,
    /// Blocks a second at which a grown tornado travels.
    #[schemars(range(min = 0, max = 25))]
    pub travel_speed: f64,
    /// The most blocks by which a tornado strays to either side of its course.
    #[schemars(range(min = 0, max = 32))]
    pub wander: f64,
    /// Multiplies the width of every tornado. At 1 the core is from 10 blocks across (EF0) to 28 (EF5).
    #[schemars(range(min = 0.25, max = 3))]
    pub size_scale: f64,
    /// Off: the wind does not push on built blocks, so nothing blows over.
    pub wind_loads: bool,
    /// Off: debris neither cracks walls nor breaks windows.
    pub debris_damage: bool,
    /// Particle packets that draw one tornado in one tick. 0 leaves it unseen and silent.
    #[schemars(range(max = 200))]
    pub funnel_packets: u32,
    /// Whom the wind moves and its debris hurts.
    pub entities: Entities,
    /// Storms that form by themselves.
    pub natural: Natural,
}

impl Default for Tornado {
    fn default() -> Self {
        Self {
            break_blocks: true,
            resistance_scale: 1.0,
            drop_items: false,
            blocks_per_tick: 96,
            visits_per_tick: 384,
            server_blocks_per_tick: 384,
            max_storms: 8,
            max_debris: 2000,
            scour_depth: 1,
            warning_seconds: 10.0,
            lifetime_seconds: 90.0,
            travel_speed: 3.0,
            wander: 5.0,
            size_scale: 1.0,
            wind_loads: true,
            debris_damage: true,
            funnel_packets: 24,
            entities: Entities::default(),
            natural: Natural::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Entities {
    /// Players, unless they are flying or spectators.
    pub players: bool,
    /// Animals, tame and wild.
    pub animals: bool,
    /// Villagers and traders.
    pub villagers: bool,
    /// Hostile mobs.
    pub monsters: bool,
    /// Dropped items.
    pub items: bool,
    /// Everything else, such as boats, minecarts and armour stands.
    pub others: bool,
}

impl Entities {
    pub const NONE: Self =
        Self { players: false, animals: false, villagers: false, monsters: false, items: false, others: false };
}

impl Default for Entities {
    fn default() -> Self {
        Self { players: true, animals: true, villagers: true, monsters: true, items: true, others: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Natural {
    /// On: tornadoes form in thunderstorms, some way off from a player.
    pub enabled: bool,
    /// The strongest that forms, from 0 (EF0) to 5 (EF5). It does not limit summoned ones.
    #[schemars(range(max = 5))]
    pub max_rating: u8,
    /// Minutes of thunderstorm for each tornado, on average, where the likelihood is 1. More players do not make more.
    #[schemars(range(min = 0.01, max = 100_000))]
    pub mean_minutes: f64,
    /// The likelihood by the id of the biome that the player is in. 0 means never.
    #[schemars(extend("additionalProperties" = {"type": "number", "minimum": 0, "maximum": 100}))]
    pub biomes: BTreeMap<String, f64>,
    /// The likelihood in every biome that is not listed.
    #[schemars(range(min = 0, max = 100))]
    pub other_biomes: f64,
}

impl Default for Natural {
    fn default() -> Self {
        let biomes = [
            ("plains", 1.0),
            ("sunflower_plains", 1.0),
            ("savanna", 0.8),
            ("meadow", 0.6),
            ("forest", 0.5),
            ("swamp", 0.5),
            ("desert", 0.1),
            ("snowy_plains", 0.05),
            ("mushroom_fields", 0.0),
        ];
        let biomes = biomes.into_iter().map(|(name, likelihood)| (format!("minecraft:{name}"), likelihood)).collect();
        Self { enabled: false, max_rating: 3, mean_minutes: 20.0, biomes, other_biomes: 0.2 }
    }
}
