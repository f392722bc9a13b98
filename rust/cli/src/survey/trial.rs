//! One dig in a fresh copy of the world, run by the engine until everything has come to rest.

use std::collections::BTreeSet;

use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::hash::HashSet;
use corbel_engine::sandbox::Removal;
use corbel_formats::chunks_of;

use super::land::{Chunks, Land, around};
use crate::context::UsageError;
use crate::output;

/// An hour of play.
pub const MAX_TICKS: u64 = 72_000;
/// For one trial. It bounds the memory, at about 50 KB each.
const MAX_CHUNKS: usize = 2048;
/// Most verdicts look no farther from the dig than this.
const USUAL_RANGE: i32 = 8;

pub struct Trial {
    /// The cells that had a block to dig.
    pub dug: Vec<Pos>,
    /// The world's own blocks that came down. Rubble that fell again is not counted again.
    pub fallen: Vec<Removal>,
    pub landings: Vec<Pos>,
    pub chunks: Chunks,
    pub is_cut_short: bool,
    /// Cells that were to be dug and are not in the finished part of the world.
    unknown_count: usize,
}

impl Trial {
    /// Starts with the chunks around the dig. If the engine looks beyond them, it starts again with more.
    pub fn run(land: &Land, boxes: &[Bounds]) -> Result<Trial, UsageError> {
        let near = boxes.iter().flat_map(|bounds| chunks_of(bounds.grown(USUAL_RANGE)));
        let (mut needed, mut chunks) = (near.collect::<BTreeSet<ChunkPos>>(), Chunks::new());
        if needed.len() > MAX_CHUNKS {
            return Err(UsageError(format!("--dig may span at most {}", output::counted(MAX_CHUNKS, "chunk"))));
        }
        loop {
            chunks.extend(needed.iter().map(|&pos| (pos, land.column(pos))));
            let (mut trial, looked_at) = Self::attempt(land, boxes, chunks);
            needed = looked_at.into_iter().flat_map(around).filter(|pos| !trial.chunks.contains_key(pos)).collect();
            trial.is_cut_short |= trial.chunks.len() + needed.len() > MAX_CHUNKS;
            if needed.is_empty() || trial.is_cut_short {
                return Ok(trial);
            }
            chunks = trial.chunks;
        }
    }

    /// With the chunks that the engine missed, and those in which anything moved.
    fn attempt(land: &Land, boxes: &[Bounds], chunks: Chunks) -> (Trial, BTreeSet<ChunkPos>) {
        let mut sandbox = land.sandbox(&chunks);
        let found = sandbox.blocks().clone();
        let (mut dug, mut unknown_count) = (Vec::new(), 0);
        for pos in boxes.iter().flat_map(|bounds| bounds.cells()) {
            if chunks[&pos.chunk()].is_none() {
                unknown_count += 1;
            } else if land.materials.traits(sandbox.state(pos)).role.is_block() {
                sandbox.dig(pos);
                dug.push(pos);
            }
        }
        let is_cut_short = sandbox.settle(MAX_TICKS).is_none();

        let missed = sandbox.level().terrain.unseen_chunks().into_iter().filter(|pos| !chunks.contains_key(pos));
        let moved = sandbox.removals.iter().map(|removal| removal.pos).chain(sandbox.landings.iter().copied());
        let looked_at = missed.chain(moved.map(Pos::chunk)).collect();
        let mut gone: HashSet<Pos> = dug.iter().copied().collect();
        let mut fallen = sandbox.removals;
        fallen.retain(|removal| found.get(removal.pos) == removal.state && gone.insert(removal.pos));
        (Trial { dug, fallen, landings: sandbox.landings, chunks, is_cut_short, unknown_count }, looked_at)
    }

    /// What is missing from the result.
    pub fn gaps(&self) -> impl Iterator<Item = String> {
        let unknown = output::counted(self.unknown_count, "block");
        let unknown = (self.unknown_count > 0)
            .then(|| format!("the dig leaves out {unknown} outside the world's finished chunks"));
        unknown.into_iter().chain(self.is_cut_short.then(|| "the dig could not be followed to the end".into()))
    }
}
