//! What the tests of a live world share.

#[path = "../../../testing/shared.rs"]
mod shared;

use std::sync::{Arc, LazyLock};

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::materials::Materials;
use corbel_engine::sandbox::{Dimension, Machine, Sandbox};

#[allow(unused_imports, reason = "the tests of the store include this file too")]
pub use self::shared::shared;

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

/// Places the blocks as a player would, all in one tick, and lets them settle.
pub fn build<M: Machine>(world: &mut Sandbox<M>, parts: &[(Bounds, &str)]) {
    for &(bounds, block) in parts {
        let block = state(block);
        bounds.cells().for_each(|pos| world.place(pos, block));
    }
    world.settle(2000).expect("the build comes to rest");
}

/// The cell that holds [`table`] up.
pub const LEG: Pos = Pos::new(0, 0, 0);

/// A leg four high under a top of 5 × 5, with a chest on it: 30 blocks.
pub fn table<M: Machine>(world: &mut Sandbox<M>) {
    let top = cuboid([-2, 4, -2], [2, 4, 2]);
    build(
        world,
        &[(cuboid([0, 0, 0], [0, 3, 0]), "stone_bricks"), (top, "oak_planks"), (cuboid([1, 5, 1], [1, 5, 1]), "chest")],
    );
}

/// Every block near the origin that is not air.
pub fn picture<M: Machine>(world: &Sandbox<M>) -> Vec<(Pos, StateId)> {
    let cells = cuboid([-24, -2, -24], [24, 24, 24]).cells().map(|pos| (pos, world.state(pos)));
    cells.filter(|&(_, state)| state != StateId::AIR).collect()
}

/// Holds counts of work or bytes to within 5% of their record. A fall counts as much as a rise: either a gain is worth
/// recording, or work is no longer charged to the budget, or memory to the limit.
#[track_caller]
pub fn assert_cost<const N: usize>(found: [u64; N], recorded: [u64; N]) {
    let is_near = found.into_iter().zip(recorded).all(|(found, recorded)| found.abs_diff(recorded) * 20 <= recorded);
    assert!(is_near, "{found:?} is more than 5% from {recorded:?}. If the change is meant, record the new cost.");
}
