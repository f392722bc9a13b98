//! Saved worlds in the Anvil format, read a chunk at a time.

mod chunk;
mod layout;
mod region;
mod states;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use corbel_engine::blocks::BlockTable;
use corbel_engine::grid::ChunkPos;
use rayon::prelude::*;

pub use chunk::{Chunk, Stored};
pub use region::RegionPos;
pub(crate) use region::is_region_file;

use crate::ReadError;
use region::{Header, Location};
use states::States;

/// One dimension of a save. It keeps no chunks, so its memory does not grow with the world.
pub struct World {
    dimension: String,
    regions: Vec<RegionPos>,
    /// One for each region.
    files: Vec<PathBuf>,
    states: States,
}

/// What a pass over stored chunks found.
#[derive(Debug)]
pub struct Scan<T> {
    /// By region, and within one in the file's order, whatever the number of threads.
    pub finished: Vec<(ChunkPos, T)>,
    pub unfinished_count: usize,
    pub bad: Vec<ReadError>,
}

impl<T> Default for Scan<T> {
    fn default() -> Self {
        Self { finished: Vec::new(), unfinished_count: 0, bad: Vec::new() }
    }
}

impl World {
    /// Opens a save, a dimension's folder, a region folder or one region file. Of several dimensions it takes the
    /// overworld, or failing that the first by name.
    pub fn open(path: &Path) -> Result<World, ReadError> {
        Self::open_dimension(path, None)
    }

    /// The name may leave out its namespace, and the `the_` of `the_nether` and `the_end`.
    pub fn open_dimension(path: &Path, dimension: Option<&str>) -> Result<World, ReadError> {
        let (dimension, regions) = layout::find(path, dimension).map_err(|fault| fault.in_file(path))?;
        let (regions, files) = regions.into_iter().unzip();
        Ok(World { dimension, regions, files, states: States::new() })
    }

    /// With its namespace: `minecraft:overworld`.
    pub fn dimension(&self) -> &str {
        &self.dimension
    }

    /// In order.
    pub fn regions(&self) -> &[RegionPos] {
        &self.regions
    }

    /// The table that the chunks' states belong to. Only [`Self::learn_unknown_blocks`] changes it.
    pub fn table(&self) -> &Arc<BlockTable> {
        self.states.table()
    }

    /// The blocks met so far that vanilla lacks, in order of name. Each is read as the vanilla block that its name suggests.
    pub fn unknown_blocks(&self) -> Vec<String> {
        self.states.unknown_blocks()
    }

    /// Gives the unknown blocks met so far their own entries, so that reports and the config can name them.
    /// Chunks read earlier stay valid.
    pub fn learn_unknown_blocks(&mut self) {
        self.states.learn_unknown_blocks();
    }

    pub fn chunk(&self, pos: ChunkPos) -> Result<Stored, ReadError> {
        let Some(file) = self.file(RegionPos::of(pos)) else { return Ok(Stored::Absent) };
        match Header::read(file).map_err(|fault| fault.in_file(file))?.location(pos) {
            Some(location) => self.read(file, pos, location),
            None => Ok(Stored::Absent),
        }
    }

    /// Reads a region's chunks in parallel, and keeps what `visit` makes of each finished one.
    pub fn scan_region<T: Send>(&self, region: RegionPos, visit: impl Fn(Chunk) -> T + Sync) -> Scan<T> {
        let mut scan = Scan::default();
        let Some(file) = self.file(region) else { return scan };
        let stored: Vec<_> = match Header::read(file) {
            Ok(header) => region.chunks().filter_map(|pos| Some((pos, header.location(pos)?))).collect(),
            Err(fault) => return Scan { bad: vec![fault.in_file(file)], ..scan },
        };
        let visit_stored = |(pos, location)| {
            self.read(file, pos, location).map(|stored| match stored {
                Stored::Finished(chunk) => Some((pos, visit(chunk))),
                Stored::Unfinished | Stored::Absent => None,
            })
        };
        for outcome in stored.into_par_iter().map(visit_stored).collect::<Vec<_>>() {
            match outcome {
                Ok(Some(finished)) => scan.finished.push(finished),
                Ok(None) => scan.unfinished_count += 1,
                Err(error) => scan.bad.push(error),
            }
        }
        scan
    }

    /// [`Self::scan_region`] for every region.
    pub fn scan<T: Send>(&self, visit: impl Fn(Chunk) -> T + Sync) -> Scan<T> {
        let mut whole = Scan::default();
        for &region in &self.regions {
            let scan = self.scan_region(region, &visit);
            whole.finished.extend(scan.finished);
            whole.unfinished_count += scan.unfinished_count;
            whole.bad.extend(scan.bad);
        }
        whole
    }

    fn file(&self, region: RegionPos) -> Option<&Path> {
        self.regions.binary_search(&region).ok().map(|i| self.files[i].as_path())
    }

    fn read(&self, file: &Path, pos: ChunkPos, location: Location) -> Result<Stored, ReadError> {
        (location.read(file, pos).and_then(|bytes| chunk::decode(&bytes, pos, &self.states)))
            .map_err(|fault| ReadError { chunk: Some(pos), ..fault.in_file(file) })
    }
}
