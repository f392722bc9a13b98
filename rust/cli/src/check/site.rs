//! A build on its ground, with the settings that it is judged by.

use std::sync::Arc;

use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::grid::Pos;
use corbel_engine::load::{LoadModel, Member};
use corbel_engine::materials::Materials;
use corbel_formats::standing::{Standing, infer_ground_y, is_afloat};
use corbel_formats::{Build, Kind};

use super::Args;
use crate::context::{Context, UsageError};
use crate::output::{plain, thousands};

/// A solve takes about 600 bytes a block, and a file of a few kilobytes can hold millions.
const MAX_MEMBER_COUNT: usize = 1_500_000;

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
        let ground_y = args.ground.unwrap_or_else(|| infer_ground_y(&build, &materials));
        let is_member = |&&(pos, state): &&(Pos, StateId)| pos.y >= ground_y && materials.traits(state).is_solid();
        let count = build.cells.iter().filter(is_member).count();
        let limit = MAX_MEMBER_COUNT.max(config.structures.max_blocks as usize);
        anyhow::ensure!(
            count <= limit,
            "{}: too large: {} blocks bear load, which is over the limit of {}; bury its terrain with --ground, or \
             raise structures.maxBlocks in the settings",
            plain(args.build.display()),
            thousands(count),
            thousands(limit)
        );
        Ok(Self {
            name: plain(args.build.file_name().unwrap_or_default().display()),
            standing: Standing::new(&build, &materials, Some(ground_y)),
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
        self.standing.member(&self.build, &self.materials, pos, state)
    }

    pub fn is_afloat(&self, pos: Pos) -> bool {
        is_afloat(&self.build, &self.materials, pos, self.build.state_at(pos))
    }

    pub fn has_member(&self, pos: Pos) -> bool {
        self.standing.members.binary_search_by_key(&pos, |&(pos, _)| pos).is_ok()
    }
}
