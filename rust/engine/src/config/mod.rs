//! The settings. The default file, its schema, its reference page and the checks on it all come from these types, so
//! a setting needs only a field with a doc comment (written for admins), a default and a `range`. A text that is one
//! of the game's ids, or a map keyed by them, is marked `x-ids`: they then arrive in lower case and with their namespace.

mod convert;
mod pages;
mod presets;
mod problems;
mod read;
mod schema;

pub mod damage;
pub(crate) mod families;
pub mod flight;
pub mod history;
pub mod materials;
pub mod monitor;
pub mod prices;
pub mod storms;
pub mod structures;
pub mod terrain;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::load::settle::ModelKind;

pub use pages::{default_file, reference_page, schema_file};
pub use presets::Preset;
pub use problems::{Problem, Problems, nearest};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Config {
    /// The version of this file's format. Leave it as it is.
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    pub version: u32,
    /// Off: nothing starts to fall anywhere. Corbel still notes which blocks are built.
    pub enabled: bool,
    /// A starting point for all that this file leaves out.
    pub preset: Preset,
    /// Off: what players in creative mode place is not judged, and what they break brings nothing down.
    pub creative_physics: bool,
    /// Blocks that players have placed, which carry their own weight.
    pub structures: structures::Structures,
    /// Natural blocks, which need a pillar within reach.
    pub cave_ins: terrain::CaveIns,
    /// What becomes of blocks that fall.
    pub falling: flight::Falling,
    /// Tornadoes.
    pub tornado: storms::Tornado,
    /// What harms built blocks.
    pub damage: damage::Damage,
    /// What blocks are made of.
    pub materials: materials::Materials,
    /// Switches by dimension id. A dimension that is not listed has everything on, except structures in the End.
    #[schemars(extend("x-ids" = true))]
    pub dimensions: BTreeMap<String, DimensionSwitches>,
    /// What players in survival mode pay to mend a block.
    pub prices: prices::Prices,
    /// What is remembered for /corbel why, history and undo.
    pub history: history::History,
    /// What operators are told of, in chat and in the log.
    pub monitor: monitor::Monitor,
    /// What Corbel may cost.
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            enabled: true,
            preset: Preset::Standard,
            creative_physics: true,
            structures: Default::default(),
            cave_ins: Default::default(),
            falling: Default::default(),
            tornado: Default::default(),
            damage: Default::default(),
            materials: Default::default(),
            dimensions: BTreeMap::new(),
            prices: Default::default(),
            history: Default::default(),
            monitor: Default::default(),
            limits: Limits::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct DimensionSwitches {
    /// Whether built blocks carry load there.
    pub structures: Option<bool>,
    /// Whether natural blocks fall there.
    pub cave_ins: Option<bool>,
    /// Whether tornadoes can exist there.
    pub tornado: Option<bool>,
}

/// Which parts of the physics run in one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches {
    pub structures: bool,
    pub cave_ins: bool,
    pub storms: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Limits {
    /// Milliseconds of each tick that Corbel may take on the server thread. What does not fit waits for the next.
    #[schemars(range(min = 0.1, max = 25))]
    pub server_thread_ms: f64,
    /// Threads for the physics. 0 leaves one processor to the server and takes the rest, up to 8.
    #[schemars(range(max = 256))]
    pub threads: u32,
    /// Work for each part of the physics in one tick, in cell visits of about 10 ns. Less makes verdicts slower, and
    /// never different.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub work_per_tick: u64,
    /// Overloaded blocks that give way in one tick. It changes when they fall, never which; blocks that are cut loose
    /// do not count.
    #[schemars(range(min = 1, max = 100_000))]
    pub overloads_per_tick: u32,
    /// Megabytes that the engine may take, outside Java's heap. A structure, a fall or an undo that does not fit in
    /// what is left is held still, and reported in the log. A structure may have 512 blocks for each megabyte, or four
    /// times as many under the classic model.
    #[schemars(range(min = 64, max = 65_536))]
    pub memory_mb: u32,
    /// Sections of 16 × 16 × 16 blocks that the engine may mirror in each dimension, at about 4 KB each.
    #[schemars(range(min = 4096, max = 1_000_000))]
    pub max_sections: u32,
    /// Falling blocks that are drawn at one time. The rest fall unseen.
    #[schemars(range(max = 20_000))]
    pub max_pictures: u32,
    /// Particle and sound packets for each player in one tick.
    #[schemars(range(max = 1000))]
    pub effects_per_player: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            server_thread_ms: 2.0,
            threads: 0,
            work_per_tick: 3_000_000,
            overloads_per_tick: 50,
            memory_mb: 512,
            max_sections: 32_768,
            max_pictures: 600,
            effects_per_player: 48,
        }
    }
}

impl Config {
    /// The largest structure that is judged. Its solve must fit well inside the memory limit.
    pub fn max_structure_blocks(&self) -> u32 {
        let blocks_per_mb = match self.structures.model {
            ModelKind::Elastic => 512,
            ModelKind::Classic => 2048,
        };
        self.structures.max_blocks.min(self.limits.memory_mb.saturating_mul(blocks_per_mb))
    }

    pub fn switches(&self, dimension: &str) -> Switches {
        let own = self.dimensions.get(dimension).copied().unwrap_or_default();
        Switches {
            // Crossing the void needs bridges that no material could hold.
            structures: self.enabled && own.structures.unwrap_or(dimension != "minecraft:the_end"),
            cave_ins: self.enabled && own.cave_ins.unwrap_or(true),
            storms: self.enabled && own.tornado.unwrap_or(true),
        }
    }
}
