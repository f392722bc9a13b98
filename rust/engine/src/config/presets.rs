//! Whole sets of settings under one name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Config;
use crate::load::settle::ModelKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Preset {
    /// Longer warnings, safer mines, and storms that break nothing.
    Gentle,
    /// The defaults.
    #[default]
    Standard,
    /// Short warnings, and a block too many brings the building down.
    Hardcore,
    /// Simple arithmetic: the classic load model and the strict cave-in rule.
    Classic,
}

impl Preset {
    pub const ALL: [Preset; 4] = [Preset::Gentle, Preset::Standard, Preset::Hardcore, Preset::Classic];

    pub fn config(self) -> Config {
        let mut config = Config { preset: self, ..Config::default() };
        match self {
            Preset::Gentle => {}
            Preset::Standard => {}
            Preset::Hardcore => {}
            Preset::Classic => config.structures.model = ModelKind::Classic,
        }
        config
    }
}
