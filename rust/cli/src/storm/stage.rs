//! Puts a world or a build into the sandbox, ready for the storm.

use std::sync::Arc;

use anyhow::Context as _;
use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::RequestId;
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_engine::structures::StructureEvent;
use corbel_formats::standing::infer_ground_y;
use corbel_formats::{Build, Chunk, Kind, Stored, World};
use rayon::prelude::*;

use super::Args;
use super::path::Path;
use crate::context::{Context, UsageError};
use crate::output::{self, plain};

const MAX_ADOPTION_TICKS: u64 = 20_000;
/// Around a build, for its rubble.
const MARGIN: i32 = 48;
const MAX_BUILD_SIZE: i32 = 2000;

pub struct Stage {
    pub sandbox: Sandbox,
    pub path: Path,
    /// What the pictures show.
    pub view: Bounds,
    pub is_partial: bool,
}

impl Stage {
    pub fn set(args: &Args, context: &Context) -> anyhow::Result<Self> {
        let misplaced = |option: &str, kind: &str| UsageError(format!("{option} is only for a {kind}")).into();
        match corbel_formats::recognise(&args.input)? {
            Kind::World if args.ground.is_some() => Err(misplaced("--ground", "build")),
            Kind::Build if args.dimension.is_some() => Err(misplaced("--dimension", "world")),
            Kind::World => Self::of_world(args, context),
            Kind::Build => Self::of_build(args, context),
        }
    }

    fn of_world(args: &Args, context: &Context) -> anyhow::Result<Self> {
        let mut world = match &args.dimension {
            Some(name) => World::open_dimension(&args.input, name),
            None => World::open(&args.input),
        }?;
        let mut config = context.config(world.table());
        // The file may name modded blocks, which are known only once they have been met.
        let path =
            Path::new(args, &config.as_ref().map_or_else(|_| Default::default(), |config| config.tornado.clone()))?;
        let read =
            |world: &World, path: &Path| -> Vec<_> { path.chunks().par_iter().map(|&pos| world.chunk(pos)).collect() };
        let (mut stored, mut path) = (read(&world, &path), path);
        if !world.unknown_blocks().is_empty() {
            world.learn_unknown_blocks();
            config = Ok(context.config(world.table())?);
            path = Path::new(args, &context.config(world.table())?.tornado)?;
            stored = read(&world, &path);
        }
        let config = config?;

        let (mut chunks, mut is_partial) = (Vec::new(), false);
        for stored in stored {
            match stored {
                Ok(Stored::Finished(chunk)) => chunks.push(chunk),
                Ok(Stored::Absent | Stored::Unfinished) => {}
                Err(fault) => {
                    output::warn(fault);
                    is_partial = true;
                }
            }
        }
        let low = chunks.iter().map(|chunk| 16 * chunk.min_section_y).min();
        let high = chunks.iter().map(|chunk| 16 * (chunk.min_section_y + chunk.sections.len() as i32) - 1).max();
        if chunks.is_empty() {
            output::warn(format!("{} has no finished chunk along that path", plain(args.input.display())));
        }
        let heights = low.unwrap_or(-64).max(-2048)..=high.unwrap_or(319).min(2047);
        let view = path.bounds(path.half_width_m().min(40.0), relief(&chunks, &path, world.table()));
        let materials = Arc::new(Materials::new(world.table().clone(), &config));
        let mut sandbox =
            Sandbox::new(materials, config, Dimension { name: world.dimension().into(), heights, seed: args.seed });
        for Chunk { pos, min_section_y, sections, .. } in chunks {
            sandbox.add_chunk(pos, (min_section_y..).zip(sections.into_iter().map(Arc::new)).collect());
        }
        Ok(Self { sandbox, path, view, is_partial })
    }

    fn of_build(args: &Args, context: &Context) -> anyhow::Result<Self> {
        let build = Build::read(&args.input)?;
        let config = context.config(&build.table)?;
        let path = Path::new(args, &config.tornado)?;
        let Pos { x: width, y: height, z: depth } = build.size;
        anyhow::ensure!(
            width.max(height).max(depth) <= MAX_BUILD_SIZE,
            "the build is more than {MAX_BUILD_SIZE} blocks across"
        );
        let materials = Arc::new(Materials::new(build.table.clone(), &config));
        if let Some(y) = args.ground.filter(|y| !(0..height).contains(y)) {
            return Err(
                UsageError(format!("--ground {y} is outside the build, whose layers are 0 to {}", height - 1)).into()
            );
        }
        let ground_y = args.ground.unwrap_or_else(|| infer_ground_y(&build, &materials));
        let ground = build.table.parse_state("bedrock").context("the block table has no bedrock")?;
        let dimension = Dimension { heights: -64..=(height | 15).max(319), seed: args.seed, ..Dimension::default() };
        let mut sandbox = Sandbox::new(materials, config, dimension);

        let whole = Bounds::between(Pos::default(), build.size.offset(-1, -1, -1));
        let around = Bounds::between(Pos::new(-MARGIN, 0, -MARGIN), Pos::new(width + MARGIN, 0, depth + MARGIN));
        for ChunkPos { x, z } in path.chunks().into_iter().chain(around.sections().map(|at| at.chunk())) {
            sandbox.generate(
                Bounds::between(Pos::new(16 * x, -16, 16 * z), Pos::new(16 * x + 15, ground_y - 1, 16 * z + 15)),
                ground,
            );
        }
        for &(pos, state) in build.cells.iter().filter(|(pos, _)| pos.y >= ground_y) {
            sandbox.generate(Bounds::between(pos, pos), state);
        }
        let standing = Bounds { min: Pos::new(0, ground_y, 0), ..whole };
        sandbox.send(StructureEvent::Adopt { request: RequestId::default(), bounds: standing });
        let _spinner = output::progress("Adopting", None);
        let mut is_partial = sandbox.settle(MAX_ADOPTION_TICKS).is_none();
        let is_solid =
            |&(pos, state): &(Pos, StateId)| pos.y >= ground_y && sandbox.materials().traits(state).is_solid();
        is_partial |= sandbox.level().world.built_count() == 0 && build.cells.iter().any(is_solid);
        if is_partial {
            output::warn("the build is too large to adopt, so the wind peels it but does not push on it");
        }
        let margin = (height / 2).max(12);
        let view =
            Bounds { min: standing.min.offset(-margin, -1, -margin), max: standing.max.offset(margin, 0, margin) };
        Ok(Self { sandbox, path, view, is_partial })
    }
}

/// From a little under the lowest column top near the path to the highest.
fn relief(chunks: &[Chunk], path: &Path, table: &BlockTable) -> [i32; 2] {
    let near = path.bounds(path.half_width_m().min(40.0), [0, 0]);
    let tops = chunks.iter().flat_map(|chunk| {
        let filled =
            chunk.sections.iter().rposition(|cells| cells.palette().iter().any(|&state| !table.state(state).air));
        let heights = 16 * chunk.min_section_y..16 * (chunk.min_section_y + filled.map_or(0, |top| top as i32 + 1));
        let columns =
            (0..256).map(|index| chunk.pos.section(0).cell(index)).filter(move |&column| near.contains(column));
        columns.filter_map(move |column| {
            heights.clone().rfind(|&y| chunk.state_at(Pos { y, ..column }).is_some_and(|state| !table.state(state).air))
        })
    });
    tops.fold(None, |range: Option<[i32; 2]>, y| {
        Some(range.map_or([y - 2, y], |[low, high]| [low.min(y - 2), high.max(y)]))
    })
    .unwrap_or_default()
}
