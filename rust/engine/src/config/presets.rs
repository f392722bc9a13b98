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
            Preset::Gentle => {
                (config.structures.warning_ticks, config.cave_ins.warning_seconds) = (60, 6.0);
                (config.cave_ins.hardness_scaling, config.cave_ins.blast_resistance_scaling) = (3.0, 1.5);
                (config.cave_ins.damage_scaling, config.cave_ins.thin_roofs_break) = (0.5, false);
                config.tornado.break_blocks = false;
                (config.damage.projectiles.enabled, config.damage.live_loads.enabled) = (false, false);
            }
            Preset::Standard => {}
            Preset::Hardcore => {
                (config.structures.warning_ticks, config.cave_ins.warning_seconds) = (10, 1.0);
                (config.structures.pop_off, config.cave_ins.damage_scaling) = (false, 2.0);
                (config.damage.projectiles.from_mobs, config.damage.heat.hearths) = (true, true);
                (config.damage.live_loads.free_snow_layers, config.damage.weather.enabled) = (0, true);
                config.damage.live_loads.break_adopted = true;
            }
            Preset::Classic => (config.structures.model, config.cave_ins.strict) = (ModelKind::Classic, true),
        }
        config
    }
}
