//! What players pay to mend blocks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Prices {
    /// The item that /corbel reinforce takes.
    #[schemars(extend("x-ids" = true))]
    pub reinforce_item: String,
    /// How many of it one step costs.
    #[schemars(range(max = 2304))]
    pub reinforce_count: u32,
    /// The item that /corbel repair takes.
    #[schemars(extend("x-ids" = true))]
    pub repair_item: String,
    /// How many of it one block costs.
    #[schemars(range(max = 2304))]
    pub repair_count: u32,
}

impl Default for Prices {
    fn default() -> Self {
        Self {
            reinforce_item: "minecraft:iron_ingot".into(),
            reinforce_count: 1,
            repair_item: "minecraft:clay_ball".into(),
            repair_count: 1,
        }
    }
}
