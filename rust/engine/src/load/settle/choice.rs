//! Choosing a load model by name.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::load::classic::{Classic, ClassicOptions};
use crate::load::elastic::{self, Elastic};
use crate::load::{LoadModel, Material};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ModelKind {
    /// Load flows to the nearest ground, and one-wide arms act as levers. Simple arithmetic, at the lowest cost.
    Classic,
    /// Blocks are joined by springs, so spans, arches, depth and bracing have their real effect.
    #[default]
    Elastic,
}

/// Each model ignores the options of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModelOptions {
    /// Classic: layers above an arm stiffen it.
    pub bending_depth: bool,
    /// Elastic: slender columns and walls buckle.
    pub buckling: bool,
    /// Elastic: a round of failure takes its peak over the whole model, and not over each structure.
    pub shared_peak: bool,
}

impl ModelOptions {
    /// The rules under which scenes are recorded.
    pub const SCENE: ModelOptions = ModelOptions { bending_depth: false, buckling: false, shared_peak: true };
}

impl ModelKind {
    pub const fn name(self) -> &'static str {
        match self {
            ModelKind::Classic => "classic",
            ModelKind::Elastic => "elastic",
        }
    }

    /// An empty model of this kind.
    pub fn build(self, materials: Arc<[Material]>, options: ModelOptions) -> Box<dyn LoadModel> {
        let ModelOptions { bending_depth, buckling, shared_peak } = options;
        match self {
            ModelKind::Classic => Box::new(Classic::new(materials, ClassicOptions { bending_depth })),
            ModelKind::Elastic => {
                Box::new(Elastic::new(materials, elastic::Options { buckling, shared_peak, ..Default::default() }))
            }
        }
    }
}

impl fmt::Display for ModelKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no load model called {0:?}; use classic or elastic")]
pub struct UnknownModel(String);

impl FromStr for ModelKind {
    type Err = UnknownModel;

    fn from_str(name: &str) -> Result<Self, UnknownModel> {
        [ModelKind::Classic, ModelKind::Elastic]
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| UnknownModel(name.to_owned()))
    }
}
