//! Settings of materials.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Materials {}

impl Materials {
    /// What the schema cannot see, such as a block that the game does not have. Keys are paths below this section.
    pub(super) fn check(&self, _table: &crate::blocks::BlockTable) -> Vec<(Vec<String>, String)> {
        Vec::new()
    }
}
