//! Puts a world or a build into the sandbox, ready for the storm.

use std::sync::Arc;

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::materials::Materials;
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_formats::limits::STAGED_SIDE_LENGTH;
use corbel_formats::{Chunk, Kind, Stored, World, chunks_of};
use rayon::prelude::*;

use super::Args;
use super::path::Path;
use crate::context::{Context, UsageError};
use crate::output::{self, plain};

/// Around a build, for its rubble.
const MARGIN: i32 = 48;

pub struct Stage {
    pub sandbox: Sandbox,
    pub path: Path,
    /// What the pictures show.
    pub view: Bounds,
    /// What was put under a build.
    pub ground: Option<StateId>,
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
        let mut world = World::open_dimension(&args.input, args.dimension.as_deref())?;
        let read = |world: &World, config: &Config| -> Result<(Path, Vec<_>), UsageError> {
            let path = Path::new(args, &config.tornado)?;
            let stored = path.chunks().par_iter().map(|&pos| world.chunk(pos)).collect();
            Ok((path, stored))
        };
        // The settings may name modded blocks, which are known only once they have been met.
        let (mut path, mut stored) = read(&world, &context.settings.config(world.table()).unwrap_or_default())?;
        world.learn_unknown_blocks();
        let config = context.settings.config(world.table())?;
        if !world.unknown_blocks().is_empty() {
            (path, stored) = read(&world, &config)?;
        }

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
        let view = path.view(relief(&chunks, &path, world.table()));
        let materials = Arc::new(Materials::new(world.table().clone(), &config));
        let mut sandbox =
            Sandbox::new(materials, config, Dimension { name: world.dimension().into(), heights, seed: args.seed });
        chunks.into_iter().for_each(|chunk| sandbox.add_chunk(chunk.pos, chunk.into_column()));
        Ok(Self { sandbox, path, view, ground: None, is_partial })
    }

    fn of_build(args: &Args, context: &Context) -> anyhow::Result<Self> {
        let site = context.site(&args.input, None, args.ground)?;
        let path = Path::new(args, &site.config.tornado)?;
        let Pos { x: width, y: height, z: depth } = site.build.size;
        anyhow::ensure!(
            width.max(height).max(depth) <= STAGED_SIDE_LENGTH,
            "the build is more than {STAGED_SIDE_LENGTH} blocks across"
        );
        let standing = Bounds::between(Pos::new(0, site.standing.ground_y, 0), site.build.size.offset(-1, -1, -1));
        let dimension = Dimension { heights: -16..=(height | 15).max(319), seed: args.seed, ..Dimension::default() };
        let chunks = path.chunks().into_iter().chain(chunks_of(standing.grown(MARGIN)));
        let mut sandbox = site.sandbox(site.config.clone(), dimension, chunks);
        let _spinner = output::progress("Adopting", None);
        let is_partial = !site.adopt(&mut sandbox);
        if is_partial {
            output::warn("the build is too large to adopt, so the wind peels it but does not push on it");
        }
        let margin = (height / 2).clamp(12, MARGIN);
        let view =
            Bounds { min: standing.min.offset(-margin, -1, -margin), max: standing.max.offset(margin, 0, margin) };
        let ground = Some(sandbox.state(standing.min.below()));
        Ok(Self { sandbox, path, view, ground, is_partial })
    }
}

/// From a little under the lowest column top near the path to the highest.
fn relief(chunks: &[Chunk], path: &Path, table: &BlockTable) -> [i32; 2] {
    let near = path.view([0, 0]);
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
