//! The world that a life begins with.

use corbel_engine::blocks::StateId;
use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::sandbox::{Dimension, Machine, Sandbox};

use crate::small::{Dice, state};
use crate::support::cuboid;

/// Four chunks by four. The ground ends below y = 0.
pub const LAND: Bounds = Bounds { min: Pos::new(-32, -16, -32), max: Pos::new(31, 31, 31) };

pub fn dimension(seed: u64) -> Dimension {
    Dimension { heights: LAND.min.y..=LAND.max.y, seed, ..Dimension::default() }
}

pub fn chunks() -> impl Iterator<Item = ChunkPos> {
    LAND.sections().filter(|at| at.y == 0).map(|at| at.chunk())
}

/// Like generated terrain, it is full of things that no rule would let stand.
pub fn generate<M: Machine>(world: &mut Sandbox<M>, dice: &mut Dice) {
    world.generate(cuboid([-32, -15, -32], [31, -3, 31]), state("stone"));
    world.generate(cuboid([-32, -2, -32], [31, -1, 31]), state("dirt"));
    world.generate(cuboid([-32, -16, -32], [31, -16, 31]), state("bedrock"));
    for feature in 0..18 {
        let [x, z] = [(); 2].map(|()| dice.between(-20, 20));
        let mut fill = |from: [i32; 3], to: [i32; 3], state| {
            world.generate(cuboid([x + from[0], from[1], z + from[2]], [x + to[0], to[1], z + to[2]]), state)
        };
        match feature {
            0..3 => fill([-8, -11, -7], [8, dice.between(-8, -3), 7], StateId::AIR),
            3..5 => fill([-1, -14, -1], [1, -12, 1], state("diamond_ore")),
            5 => fill([-3, -2, -3], [3, -1, 3], state("water")),
            6 => fill([-3, 16, -2], [3, 18, 2], state("stone")),
            7 => fill([0, -16, 0], [2, -1, 2], StateId::AIR),
            8..10 => fill([-4, 0, -4], [4, dice.between(0, 4), 4], state(dice.pick(&["sand", "stone"]))),
            _ => {
                fill([-2, 4, -2], [2, 6, 2], state("oak_leaves"));
                fill([0, 0, 0], [0, 5, 0], state("oak_log"));
            }
        }
    }
}
