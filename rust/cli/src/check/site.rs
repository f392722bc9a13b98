//! A build on its ground, with the settings that it is judged by.

use std::sync::Arc;

use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::grid::{Face, Faces, Pos};
use corbel_engine::load::{Condition, LoadModel, Member};
use corbel_engine::materials::{Classes, Materials};
use corbel_formats::standing::Standing;
use corbel_formats::{Build, Kind};

use super::Args;
use crate::context::{Context, UsageError};
use crate::output::plain;

pub struct Site {
    /// The file's name, safe to print.
    pub name: String,
    pub build: Build,
    pub config: Config,
    pub materials: Arc<Materials>,
    pub standing: Standing,
    pub is_ground_inferred: bool,
}

impl Site {
    pub fn read(args: &Args, context: &Context) -> anyhow::Result<Self> {
        if corbel_formats::recognise(&args.build)? == Kind::World {
            let path = plain(args.build.display());
            anyhow::bail!("{path} is a folder or a region file, not a build; `corbel survey` reads worlds");
        }
        let build = Build::read(&args.build)?;
        if let Some(y) = args.ground.filter(|y| !(0..build.size.y).contains(y)) {
            let top = build.size.y - 1;
            return Err(UsageError(format!("--ground {y} is outside the build, whose layers are 0 to {top}")).into());
        }
        let mut config = context.config(&build.table)?;
        config.structures.model = args.model.unwrap_or(config.structures.model);
        let materials = Arc::new(Materials::new(build.table.clone(), &config));
        Ok(Self {
            name: plain(args.build.file_name().unwrap_or_default().display()),
            standing: Standing::new(&build, &materials, args.ground),
            is_ground_inferred: args.ground.is_none(),
            build,
            config,
            materials,
        })
    }

    /// The build as found, not yet solved.
    pub fn model(&self) -> Box<dyn LoadModel> {
        let mut model = self.config.structures.new_model(self.materials.list().clone());
        self.standing.fill(&mut *model);
        model
    }

    /// What a solid block would be if it were put there.
    pub fn member(&self, pos: Pos, state: StateId) -> Member {
        let traits = self.materials.traits(state);
        if traits.classes.has(Classes::FLOATING) {
            return self.materials.anchor();
        }
        let ground = if pos.y == self.standing.ground_y { Faces::NONE.with(Face::Down) } else { Faces::NONE };
        Member { material: traits.material, ground, condition: Condition::SOUND }
    }

    pub fn has_member(&self, pos: Pos) -> bool {
        self.standing.members.binary_search_by_key(&pos, |&(pos, _)| pos).is_ok()
    }
}
