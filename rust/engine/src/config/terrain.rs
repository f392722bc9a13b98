//! Settings of cave-ins.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// No pillar holds a block from farther away than this.
pub(crate) const MAX_REACH: u8 = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct CaveIns {
    /// Off: a block falls only if a change took its support away or cut it loose. On: any block beside a change falls
    /// unless a straight line joins it to a pillar. Generated terrain often fails that, so one dig can drop thousands.
    pub strict: bool,
    /// A block's reach is the greater of its hardness times this, and its blast resistance times the next setting.
    #[schemars(range(min = 0, max = 100))]
    pub hardness_scaling: f64,
    /// Turns blast resistance into reach. No reach is over 50.
    #[schemars(range(min = 0, max = 100))]
    pub blast_resistance_scaling: f64,
    /// The least reach of any block. Under the strict rule, only of protected ones such as leaves and glass.
    #[schemars(range(min = 1, max = 50))]
    pub protected_reach_minimum: u8,
    /// Multiplies the damage that falling blocks do. 0 makes them harmless.
    #[schemars(range(min = 0, max = 100))]
    pub damage_scaling: f64,
    /// Seconds of dust, creaks and cracks before a roof comes down. What is cut loose falls at once.
    #[schemars(range(min = 0, max = 60))]
    pub warning_seconds: f64,
    /// Blocks that one change may have checked in one tick. The rest wait for the next, so less makes a large cave-in
    /// later, and never different.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max_block_updates: u32,
    /// Off: a cave roof carries a building of any weight.
    pub thin_roofs_break: bool,
    /// Changes after which the new block and all that is around it are checked.
    pub disruption: Vec<Trigger>,
    /// The same, only when a player made the change.
    pub entity_disruption: Vec<Trigger>,
    /// Changes after which the blocks around are checked, and not the new block itself.
    pub neighbor_disruption: Vec<Trigger>,
    /// The same, only when a player made the change.
    pub entity_neighbor_disruption: Vec<Trigger>,
}

/// A way in which a block changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Trigger {
    Place,
    Break,
    Explosion,
    Fire,
    Piston,
    Landing,
    Growth,
    Command,
    Mob,
    Collapse,
    Storm,
    Impact,
    Rubble,
    Other,
}

impl Default for CaveIns {
    fn default() -> Self {
        use Trigger::*;
        Self {
            strict: false,
            hardness_scaling: 2.0,
            blast_resistance_scaling: 1.0,
            protected_reach_minimum: 3,
            damage_scaling: 1.0,
            warning_seconds: 3.0,
            max_block_updates: 50,
            thin_roofs_break: true,
            disruption: vec![Rubble],
            entity_disruption: vec![Place],
            neighbor_disruption: vec![
                Break, Explosion, Fire, Piston, Landing, Growth, Command, Mob, Collapse, Storm, Impact, Other,
            ],
            entity_neighbor_disruption: Vec::new(),
        }
    }
}
