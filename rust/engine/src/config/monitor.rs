//! Settings of the alerts for operators.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Monitor {
    /// Off: nothing is watched.
    pub enabled: bool,
    /// Seconds between two checks.
    #[schemars(range(min = 0.05, max = 3600))]
    pub poll_seconds: f64,
    /// Seconds between two alerts about the same value.
    #[schemars(range(min = 0, max = 86_400))]
    pub cool_down_seconds: f64,
    /// Alerts in an hour. Any more are left out.
    #[schemars(range(min = 1, max = 1000))]
    pub max_alerts_per_hour: u32,
    /// Alerts if more blocks than this have fallen or blown away since the last check.
    #[schemars(range(max = 1_000_000_000))]
    pub blocks_fallen: u32,
    /// Alerts if more blocks than this are waiting for their turn to fall.
    #[schemars(range(max = 1_000_000_000))]
    pub backlog: u32,
    /// Alerts if the engine's median tick since the last check took more milliseconds than this. Above 50 the physics
    /// falls behind the game.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub engine_ms: f64,
}

impl Default for Monitor {
    fn default() -> Self {
        Self {
            enabled: true,
            poll_seconds: 5.0,
            cool_down_seconds: 30.0,
            max_alerts_per_hour: 10,
            blocks_fallen: 10_000,
            backlog: 20_000,
            engine_ms: 50.0,
        }
    }
}
