//! Settings of falling pieces.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Falling {
    /// What a block becomes where it comes to rest. A container's contents are never lost.
    pub ending: Ending,
    /// Off: what falls neither cracks nor smashes the blocks that it hits.
    pub damage_blocks: bool,
    /// Off: what falls hurts nobody.
    pub hurt_entities: bool,
    /// Pieces that turn and tumble at one time, in one dimension. The rest fall straight down, and with 0 all do.
    #[schemars(range(max = 1024))]
    pub max_pieces: u32,
    /// The largest piece that turns as one. A larger one falls straight down.
    #[schemars(range(min = 4, max = 16_384))]
    pub max_piece_blocks: u32,
    /// Seconds after which whatever is still moving is put down where it is.
    #[schemars(range(min = 1, max = 120))]
    pub lifetime_seconds: f64,
}

impl Default for Falling {
    fn default() -> Self {
        Self {
            ending: Ending::Rubble,
            damage_blocks: true,
            hurt_entities: true,
            max_pieces: 96,
            max_piece_blocks: 8192,
            lifetime_seconds: 20.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// It is a block again.
    Rubble,
    /// It drops what mining it without enchantments would.
    Drops,
    /// It leaves nothing.
    Vanish,
}
