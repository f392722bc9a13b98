//! Settings of built blocks.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::Pos;
use crate::load::settle::{Debris, ModelKind, ModelOptions, Settle};
use crate::load::{LoadModel, Material};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Structures {
    /// The load model.
    pub model: ModelKind,
    /// On: a block whose placement would overload something comes back as its item, and the structure stands.
    /// Off: the block stays, and what it overloads gives way.
    pub pop_off: bool,
    /// Ticks of creaks, dust and cracks before an overloaded block gives way. A prop placed in that time saves it.
    #[schemars(range(max = 1200))]
    pub warning_ticks: u32,
    /// A structure with more blocks than this is held still, and reported in the log.
    #[schemars(range(min = 1, max = 4_000_000))]
    pub max_blocks: u32,
    /// How many times its own strength a player may reinforce a block to, in steps of a half.
    #[schemars(range(min = 1, max = 100))]
    pub max_reinforcement: f64,
    /// Elastic model: whether slender columns and walls buckle.
    pub buckling: bool,
    /// Classic model: whether the layers above an arm stiffen it. An arm is then judged within its own layer, so a
    /// bridge whose ends are at different distances from the ground counts as an overhang.
    pub bending_depth: bool,
    /// Classic model: a block that falls damages the first one beneath it by its mass × the drop × this, as a share
    /// of that block's capacity. It comes on top of what falling pieces do as they land. 0.3 makes floors pancake.
    #[schemars(range(min = 0, max = 100))]
    pub debris_scale: f64,
}

impl Default for Structures {
    fn default() -> Self {
        Self {
            model: ModelKind::default(),
            pop_off: true,
            warning_ticks: 20,
            max_blocks: 250_000,
            max_reinforcement: 4.0,
            buckling: true,
            bending_depth: false,
            debris_scale: 0.0,
        }
    }
}

impl Structures {
    /// An empty load model under these settings.
    pub fn new_model(&self, materials: Arc<[Material]>) -> Box<dyn LoadModel> {
        let options = ModelOptions { bending_depth: self.bending_depth, buckling: self.buckling, shared_peak: false };
        self.model.build(materials, options)
    }

    /// The rules by which such a model settles. `is_ground` says which cells outside it stop debris.
    pub fn settle<'a>(&self, materials: &'a [Material], is_ground: &'a (dyn Fn(Pos) -> bool + Sync)) -> Settle<'a> {
        let has_debris = self.model == ModelKind::Classic && self.debris_scale > 0.0;
        Settle { debris: has_debris.then_some(Debris { scale: self.debris_scale, materials, is_ground }) }
    }
}
