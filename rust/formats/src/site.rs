//! A build on its ground, with the settings that it is judged by: for a load model, or for the whole engine.

use std::sync::Arc;

use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::hash::HashSet;
use corbel_engine::load::{LoadModel, Member};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::RequestId;
use corbel_engine::sandbox::{Column, Dimension, Sandbox};
use corbel_engine::structures::StructureEvent;
use corbel_engine::world::Cells;

use crate::standing::{Standing, infer_ground_y, is_afloat};
use crate::{Build, limits};

const MAX_ADOPTION_TICKS: u64 = 20_000;

pub struct Site {
    pub build: Build,
    pub config: Config,
    pub materials: Arc<Materials>,
    pub standing: Standing,
}

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error("the ground layer {y} is outside the build, whose layers are 0 to {top}")]
    GroundOutside { y: i32, top: i32 },
    #[error(
        "too large: {count} blocks bear load, which is over the limit of {limit}; bury its terrain under a higher \
         ground layer, or raise structures.maxBlocks in the settings"
    )]
    TooLarge { count: usize, limit: usize },
}

impl Site {
    /// Without a `ground_y`, it is inferred.
    pub fn new(build: Build, config: Config, ground_y: Option<i32>) -> Result<Self, SiteError> {
        if let Some(y) = ground_y.filter(|y| !(0..build.size.y).contains(y)) {
            return Err(SiteError::GroundOutside { y, top: build.size.y - 1 });
        }
        let materials = Arc::new(Materials::new(build.table.clone(), &config));
        let ground_y = ground_y.unwrap_or_else(|| infer_ground_y(&build, &materials));
        let is_member = |&&(pos, state): &&(Pos, StateId)| pos.y >= ground_y && materials.traits(state).is_solid();
        let count = build.cells.iter().filter(is_member).count();
        let limit = limits::MEMBER_COUNT.max(config.structures.max_blocks as usize);
        if count > limit {
            return Err(SiteError::TooLarge { count, limit });
        }
        Ok(Self { standing: Standing::new(&build, &materials, Some(ground_y)), build, config, materials })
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

    pub fn has_member(&self, pos: Pos) -> bool {
        self.standing.members.binary_search_by_key(&pos, |&(pos, _)| pos).is_ok()
    }

    pub fn is_ground(&self, pos: Pos) -> bool {
        pos.y < self.standing.ground_y
    }

    pub fn is_afloat(&self, pos: Pos) -> bool {
        is_afloat(&self.build, &self.materials, pos, self.build.state_at(pos))
    }

    /// The blocks that bear load, in canonical order.
    pub fn solids(&self) -> impl Iterator<Item = (Pos, StateId)> {
        self.above_ground().filter(|&(_, state)| self.materials.traits(state).is_solid())
    }

    fn above_ground(&self) -> impl Iterator<Item = (Pos, StateId)> {
        self.build.cells.iter().copied().filter(|&(pos, _)| !self.is_ground(pos))
    }

    /// A world of these chunks, with ground that cannot give way and the build's liquids and attachments. Its solid
    /// blocks are yet to be placed or [adopted](Self::adopt).
    pub fn sandbox(&self, config: Config, dimension: Dimension, chunks: impl Iterator<Item = ChunkPos>) -> Sandbox {
        let heights = dimension.heights.clone();
        let ground = self.ground_from(*heights.start());
        let mut sandbox = Sandbox::new(self.materials.clone(), config, dimension);
        let loaded: HashSet<ChunkPos> = chunks.inspect(|&chunk| sandbox.add_chunk(chunk, ground.clone())).collect();
        for (pos, state) in self.above_ground().filter(|&(_, state)| !self.materials.traits(state).is_solid()) {
            if heights.contains(&pos.y) && loaded.contains(&pos.chunk()) {
                sandbox.generate(Bounds::between(pos, pos), state);
            }
        }
        sandbox
    }

    fn ground_from(&self, lowest_y: i32) -> Column {
        let bedrock = self.build.table.parse_state("bedrock").expect("every build's table has vanilla's blocks");
        let (top_section_y, top_layer_count) = (self.standing.ground_y >> 4, self.standing.ground_y as usize % 16);
        let (whole, mut top) = (Arc::new(Cells::uniform(bedrock)), Cells::uniform(StateId::AIR));
        (0..256 * top_layer_count).for_each(|index| top.set(index, bedrock));
        (lowest_y >> 4..top_section_y).map(|y| (y, whole.clone())).chain([(top_section_y, Arc::new(top))]).collect()
    }

    /// Puts the solid blocks into a [sandbox](Self::sandbox), with what they need to stand as they are. False if they
    /// are too many, and so stay natural.
    pub fn adopt(&self, sandbox: &mut Sandbox) -> bool {
        let Some(bounds) = Bounds::enclosing(self.solids().map(|(pos, _)| pos)) else { return true };
        self.solids().for_each(|(pos, state)| sandbox.generate(Bounds::between(pos, pos), state));
        sandbox.send(StructureEvent::Adopt { request: RequestId::default(), bounds });
        sandbox.settle(MAX_ADOPTION_TICKS).is_some() && sandbox.level().world.built_count() > 0
    }
}

/// The chunks that a box touches.
pub fn chunks_of(bounds: Bounds) -> impl Iterator<Item = ChunkPos> {
    Bounds { min: Pos { y: 0, ..bounds.min }, max: Pos { y: 0, ..bounds.max } }.sections().map(|at| at.chunk())
}
