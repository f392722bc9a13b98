//! A saved world as a survey reads it: once through to count it, and then a few chunks at a time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use corbel_engine::blocks::BlockTable;
use corbel_engine::config::Config;
use corbel_engine::grid::ChunkPos;
use corbel_engine::hash::HashMap;
use corbel_engine::materials::Materials;
use corbel_engine::sandbox::{Column, Dimension, Sandbox};
use corbel_formats::{ReadError, Stored, World};

use super::MAX_NAMED;
use super::walls::Walls;
use crate::output;

/// At about 50 KB each.
const CACHED_CHUNKS: usize = 128;

#[derive(Default)]
pub struct Census {
    pub chunk_count: usize,
    pub unfinished_count: usize,
    pub bad_count: usize,
    pub block_count: u64,
    /// The first few.
    pub bad: Vec<ReadError>,
    /// Only if asked for.
    pub finished: Vec<ChunkPos>,
    section_heights: Option<RangeInclusive<i32>>,
}

impl Census {
    pub fn take(world: &World, walls: Option<&Walls>, lists_chunks: bool) -> Self {
        let (mut census, bar) = (Self::default(), output::progress("Reading", Some(world.regions().len() as u64)));
        for &region in world.regions() {
            let scan = world.scan_region(region, |chunk| {
                walls.inspect(|walls| walls.offer(&chunk));
                (chunk.block_count, chunk.min_section_y, chunk.min_section_y + chunk.sections.len() as i32 - 1)
            });
            census.chunk_count += scan.finished.len();
            census.unfinished_count += scan.unfinished_count;
            census.bad_count += scan.bad.len();
            census.bad.extend(scan.bad.into_iter().take(MAX_NAMED - census.bad.len()));
            for (pos, (block_count, low, high)) in scan.finished {
                census.block_count += block_count;
                census.finished.extend(lists_chunks.then_some(pos));
                let known = census.section_heights.take().unwrap_or(low..=high.max(low));
                census.section_heights = Some(low.min(*known.start())..=high.max(*known.end()));
            }
            bar.inc(1);
        }
        census
    }
}

/// `None` for a chunk that is absent, unfinished or unreadable.
pub type Chunks = BTreeMap<ChunkPos, Option<Column>>;

pub struct Land {
    pub world: World,
    pub materials: Arc<Materials>,
    pub config: Config,
    pub dimension: Dimension,
    /// The chunks read most lately, and those from before them.
    cache: Mutex<[HashMap<ChunkPos, Option<Column>>; 2]>,
}

/// A chunk and the eight around it.
pub fn around(ChunkPos { x, z }: ChunkPos) -> impl Iterator<Item = ChunkPos> {
    (0..9).map(move |i| ChunkPos { x: x + i / 3 - 1, z: z + i % 3 - 1 })
}

impl Land {
    pub fn new(
        mut world: World,
        census: &Census,
        seed: u64,
        config: impl FnOnce(&BlockTable) -> anyhow::Result<Config>,
    ) -> anyhow::Result<Self> {
        world.learn_unknown_blocks();
        let config = config(world.table())?;
        let (low, high) = census.section_heights.clone().unwrap_or(0..=0).into_inner();
        let dimension = Dimension { name: world.dimension().into(), heights: low * 16..=high * 16 + 15, seed };
        let materials = Arc::new(Materials::new(world.table().clone(), &config));
        Ok(Self { world, materials, config, dimension, cache: Mutex::default() })
    }

    /// The census has already reported a chunk that cannot be read.
    pub fn column(&self, pos: ChunkPos) -> Option<Column> {
        let cache = || self.cache.lock().expect("nothing that holds the cache can panic");
        if let Some(column) = cache().iter().find_map(|chunks| chunks.get(&pos)) {
            return column.clone();
        }
        let column = match self.world.chunk(pos) {
            Ok(Stored::Finished(chunk)) => Some(chunk.into_column()),
            _ => None,
        };
        let [recent, older] = &mut *cache();
        if recent.len() >= CACHED_CHUNKS / 2 {
            *older = std::mem::take(recent);
        }
        recent.insert(pos, column.clone());
        column
    }

    /// A fresh copy of the world, with only these chunks loaded.
    pub fn sandbox(&self, chunks: &Chunks) -> Sandbox {
        let mut sandbox = Sandbox::new(self.materials.clone(), self.config.clone(), self.dimension.clone());
        for (&pos, column) in chunks {
            column.iter().for_each(|column| sandbox.add_chunk(pos, column.clone()));
        }
        sandbox
    }
}
