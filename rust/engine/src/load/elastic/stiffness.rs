//! The solver's inner kernel on its own, so that a benchmark can set it against the speed of memory.

use rayon::prelude::*;

use super::Elastic;
use super::frame::Frame;
use super::pace::Task;
use super::solver::kernels;
use super::solver::lanes::{Instructions, Six};
use super::solver::level::Level;

/// A structure's stiffness matrix, with motions to multiply it by.
pub struct Stiffness {
    level: Level<f32>,
    instructions: Instructions,
    motions: Vec<Six<f32>>,
    loads: Vec<Six<f32>>,
}

impl Stiffness {
    /// That of the model's largest structure, if it has any.
    pub fn of(model: &Elastic) -> Option<Self> {
        let largest = model.structures.all.values().max_by_key(|structure| structure.members.len())?;
        let frame = Frame::copy(&model.site, &largest.members, &[]);
        let motions = frame.parts.iter().map(|part| Six::of(&part.motion)).chain([Six::default()]).collect();
        let mut task = Task::new(true, |pace| async move { frame.level(|fabric| fabric.rigidity_kn, &pace).await });
        let mut level: Level<f32> = task.advance(u64::MAX).1?;
        // What a product does not read must not count as moved.
        for tile in &mut level.tiles {
            (tile.links, tile.springs, tile.kinds, tile.compliances, tile.cells) = Default::default();
        }
        let instructions = Instructions::choose(model.options.wide_vectors);
        Some(Self { loads: level.vector(), level, instructions, motions })
    }

    /// Finds the loads that would cause the motions, as each step of a solve does.
    pub fn multiply(&mut self) {
        let Self { level, instructions, motions, loads } = self;
        let tiles = level.split(loads).into_par_iter().with_max_len(1);
        tiles.for_each(|(tile, loads)| kernels::apply(*instructions, level, tile, motions, loads));
    }

    /// What a product reads and writes, each byte counted once.
    pub fn moved_bytes(&self) -> usize {
        self.level.heap_bytes() + size_of_val(&self.motions[..]) + size_of_val(&self.loads[..])
    }

    /// The same for an ordinary sparse matrix, which stores each 6 × 6 block in full, with its column.
    pub fn plain_bytes(&self) -> usize {
        let (body_count, block_bytes) = (self.level.body_count, size_of::<([f32; 36], u32)>());
        (self.level.link_count as usize + body_count) * block_bytes + 2 * body_count * size_of::<[f32; 6]>()
    }
}
