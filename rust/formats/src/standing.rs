//! A schematic stood on ground, as a load model takes it. A schematic does not say where the ground was.

use corbel_engine::blocks::StateId;
use corbel_engine::grid::{Face, Faces, Pos};
use corbel_engine::load::{Condition, LoadModel, Member};
use corbel_engine::materials::{Classes, Materials, Role};

use crate::Build;

/// Builders copy a little of what lies under a build: footings, a cellar floor, the bottom of a pond.
const FOUNDATION_DEPTH: usize = 4;

#[derive(Clone, Debug)]
pub struct Standing {
    /// This layer rests on the ground.
    pub ground_y: i32,
    /// The solid blocks below that layer, which count as ground.
    pub buried_count: usize,
    /// The other solid blocks, in canonical order.
    pub members: Vec<(Pos, Member)>,
}

impl Standing {
    /// The materials must have been made from the build's table. Without a `ground_y`, it is inferred.
    pub fn new(build: &Build, materials: &Materials, ground_y: Option<i32>) -> Self {
        let ground_y = ground_y.unwrap_or_else(|| infer_ground_y(build, materials));
        let mut standing = Self { ground_y, buried_count: 0, members: Vec::new() };
        for &(pos, state) in &build.cells {
            let is_solid = materials.traits(state).is_solid();
            if is_solid && pos.y < ground_y {
                standing.buried_count += 1;
            } else if is_solid {
                standing.members.push((pos, standing.member(build, materials, pos, state)));
            }
        }
        standing
    }

    /// What a solid block is, or would be, at a place in the build.
    pub fn member(&self, build: &Build, materials: &Materials, pos: Pos, state: StateId) -> Member {
        let traits = materials.traits(state);
        // These only mark a place for world generation, and are gone from the finished building.
        let is_marker = || matches!(build.table.block_of(state).path(), "structure_block" | "jigsaw");
        if traits.classes.has(Classes::FLOATING) && !is_marker() {
            return materials.anchor();
        }
        let is_borne = pos.y == self.ground_y || is_afloat(build, materials, pos, state);
        let ground = if is_borne { Faces::NONE.with(Face::Down) } else { Faces::NONE };
        Member { material: traits.material, ground, condition: Condition::SOUND }
    }

    /// The model must have been made with the same materials' list.
    pub fn fill(&self, model: &mut dyn LoadModel) {
        for &(pos, member) in &self.members {
            model.set(pos, Some(member));
        }
    }
}

/// Whether a liquid bears this block, as water does a raft or a sheet of ice.
pub fn is_afloat(build: &Build, materials: &Materials, pos: Pos, state: StateId) -> bool {
    materials.traits(state).classes.has(Classes::BUOYANT)
        && materials.traits(build.state_at(pos.below())).role == Role::Liquid
}

/// The widest of the lowest four layers, counted from the first solid block; the lowest among equals.
pub fn infer_ground_y(build: &Build, materials: &Materials) -> i32 {
    let mut heights =
        build.cells.iter().filter(|&&(_, state)| materials.traits(state).is_solid()).map(|(pos, _)| pos.y).peekable();
    let Some(&bottom) = heights.peek() else { return 0 };
    let mut counts = [0; FOUNDATION_DEPTH];
    heights.map(|y| (y - bottom) as usize).take_while(|&layer| layer < FOUNDATION_DEPTH).for_each(|i| counts[i] += 1);
    bottom + (0..FOUNDATION_DEPTH).rev().max_by_key(|&layer| counts[layer]).unwrap_or(0) as i32
}
