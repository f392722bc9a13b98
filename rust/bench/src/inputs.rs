//! Scenes and real builds, from `$CORBEL_SHARED` or else the folder `shared` beside the repository.

#[path = "../../testing/shared.rs"]
mod lookup;

use std::path::PathBuf;
use std::sync::Arc;

use corbel_engine::budget::Budget;
use corbel_engine::config::Config;
use corbel_engine::grid::Pos;
use corbel_engine::load::{LoadModel, Material, Member, Solve};
use corbel_engine::materials::Materials;
use corbel_engine::scene::Scene;
use corbel_formats::Build;
use corbel_formats::standing::Standing;
pub use corbel_lab::timing::state_hash;

pub const CATHEDRAL: &str = "gothic-cathedral.litematic";

/// A benchmark that fails with this is skipped.
#[derive(Debug, thiserror::Error)]
#[error("it needs {0}")]
pub struct Absent(String);

pub fn shared(name: &str) -> Result<PathBuf, Absent> {
    lookup::shared(name).ok_or_else(|| Absent(name.to_owned()))
}

pub fn scene(name: &str) -> anyhow::Result<Scene> {
    Ok(Scene::parse(&std::fs::read(shared(&format!("scenes/bench/{name}.json"))?)?)?)
}

pub fn build(name: &str) -> anyhow::Result<Build> {
    Ok(Build::read(&shared(&format!("builds/{name}"))?)?)
}

/// What a load model is filled with.
pub struct Blueprint {
    pub materials: Arc<[Material]>,
    pub members: Vec<(Pos, Member)>,
}

impl Blueprint {
    pub fn of_scene(name: &str) -> anyhow::Result<Self> {
        let scene = scene(name)?;
        Ok(Self { members: scene.members().collect(), materials: scene.materials })
    }

    pub fn of_build(name: &str) -> anyhow::Result<Self> {
        let build = build(name)?;
        let materials = Materials::new(build.table.clone(), &Config::default());
        Ok(Self { members: Standing::new(&build, &materials, None).members, materials: materials.list().clone() })
    }

    pub fn fill<M: LoadModel>(&self, mut model: M) -> M {
        self.members.iter().for_each(|&(pos, member)| model.set(pos, Some(member)));
        model
    }
}

/// Returns the budget units that it took.
pub fn solve(model: &mut dyn LoadModel) -> u64 {
    let mut budget = Budget::unlimited();
    model.take_floating(&mut budget);
    assert_eq!(model.solve(&mut budget), Solve::Done);
    budget.spent()
}
