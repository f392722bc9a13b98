//! Sandboxes for the benchmarks that run the whole engine.

use std::sync::Arc;

use anyhow::Context as _;
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::RequestId;
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_engine::structures::StructureEvent;
use corbel_formats::Build;
use corbel_formats::standing::Standing;

use crate::harness::{hash, time_ms};
use crate::inputs;

/// A block of the game's own, which has the same number in the table of every build.
pub fn block(name: &str) -> StateId {
    corbel_formats::vanilla::table().parse_state(name).expect("the game has this block")
}

pub fn cuboid(from: [i32; 3], to: [i32; 3]) -> Bounds {
    Bounds::between(from.into(), to.into())
}

/// A world with nothing in it but this much stone.
pub fn bare(config: Config, ground: Bounds) -> Sandbox {
    let materials = Arc::new(Materials::new(corbel_formats::vanilla::table(), &config));
    let mut world = Sandbox::new(materials, config, Dimension::default());
    world.generate(ground, block("stone"));
    world
}

pub fn time_tick_ms(world: &mut Sandbox) -> f64 {
    time_ms(|| _ = world.tick()).0
}

pub fn hash_cells(cells: impl Iterator<Item = Pos>) -> u64 {
    hash(cells.flat_map(<[i32; 3]>::from).map(|coordinate| coordinate as u64))
}

/// A real build on stone. It counts as natural ground until it is adopted.
pub struct Plot {
    pub world: Sandbox,
    pub build: Build,
    pub standing: Standing,
}

impl Plot {
    /// The stone reaches `margin` blocks past the build on each side.
    pub fn new(name: &str, config: Config, margin: i32) -> anyhow::Result<Self> {
        let build = inputs::build(name)?;
        let materials = Arc::new(Materials::new(build.table.clone(), &config));
        let standing = Standing::new(&build, &materials, None);
        let mut world = Sandbox::new(materials, config, Dimension::default());
        let far_corner = [build.size.x + margin, standing.ground_y - 1, build.size.z + margin];
        world.generate(cuboid([-margin, -16, -margin], far_corner), block("stone"));
        for &(pos, state) in build.cells.iter().filter(|(pos, _)| pos.y >= standing.ground_y) {
            world.generate(Bounds::between(pos, pos), state);
        }
        Ok(Self { world, build, standing })
    }

    /// The part of the build that is above ground.
    pub fn bounds(&self) -> Bounds {
        Bounds::between(Pos::new(0, self.standing.ground_y, 0), self.build.size)
    }

    pub fn adopt(&mut self) -> anyhow::Result<()> {
        self.world.send(StructureEvent::Adopt { request: RequestId(1), bounds: self.bounds() });
        self.world.settle(5_000).map(drop).context("the adoption did not finish")
    }
}
