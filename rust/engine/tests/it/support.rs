//! What the tests of a live world share.

use std::sync::{Arc, LazyLock};

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::materials::Materials;
use corbel_engine::sandbox::{Dimension, Sandbox};

pub static TABLE: LazyLock<Arc<BlockTable>> = LazyLock::new(corbel_formats::vanilla::table);

pub fn state(text: &str) -> StateId {
    TABLE.parse_state(text).unwrap_or_else(|| panic!("no block is named {text}"))
}

pub fn cuboid(from: [i32; 3], to: [i32; 3]) -> Bounds {
    Bounds::between(Pos::from(from), Pos::from(to))
}

pub fn empty_world(config: Config) -> Sandbox {
    Sandbox::new(Arc::new(Materials::new(TABLE.clone(), &config)), config, Dimension::default())
}

/// Bedrock, then natural stone up to y = -1, from -48 to 47 along x and z.
pub fn flat_world(config: Config) -> Sandbox {
    let mut world = empty_world(config);
    world.generate(cuboid([-48, -64, -48], [47, -1, 47]), state("stone"));
    world.generate(cuboid([-48, -64, -48], [47, -64, 47]), state("bedrock"));
    world
}

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
