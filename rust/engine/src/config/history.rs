//! Settings of the history.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct History {
    /// Days for which an incident can be looked up and undone.
    #[schemars(range(min = 0, max = 3650))]
    pub max_age_days: f64,
    /// Incidents kept for each dimension. The oldest go first.
    #[schemars(range(max = 10_000))]
    pub max_incidents: u32,
    /// Blocks that can be undone in each dimension, at about 10 bytes each on disk.
    #[schemars(range(max = 20_000_000))]
    pub max_blocks: u64,
}

impl Default for History {
    fn default() -> Self {
        Self { max_age_days: 14.0, max_incidents: 2000, max_blocks: 2_000_000 }
    }
}
