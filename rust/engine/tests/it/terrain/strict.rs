//! The plain reach rule, the block classes and fall damage.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use corbel_engine::blame::Cause;
use corbel_engine::blocks::BlockTable;
use corbel_engine::config::Config;
use corbel_engine::config::terrain::{CaveIns, Trigger};
use corbel_engine::grid::Pos;
use corbel_engine::materials::{Classes, Materials, Traits};
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_engine::terrain::{fall_damage, roofs};

use super::{config, fallen, fill, generate, mirror, settle};
use crate::support::{TABLE, cuboid, state};

/// Every block that a command sets is checked, and so is all that may depend on one that falls.
fn strict() -> Config {
    config(|rule| (rule.strict, rule.disruption) = (true, vec![Trigger::Command]))
}

static MATERIALS: LazyLock<Arc<Materials>> = LazyLock::new(|| Arc::new(Materials::new(TABLE.clone(), &strict())));

struct Scene {
    world: Sandbox,
    blocks: BTreeSet<Pos>,
}

impl Scene {
    fn on_ground() -> Self {
        let mut world = Sandbox::new(MATERIALS.clone(), strict(), Dimension::default());
        generate(&mut world, [-32, -4, -32], [31, 0, 31], "stone");
        Self { world, blocks: BTreeSet::new() }
    }

    fn with_post() -> Self {
        Self::on_ground().fixed([0, 1, 0], [0, 5, 0], "stone")
    }

    /// Blocks that are not checked unless something beside them changes.
    fn fixed(mut self, from: [i32; 3], to: [i32; 3], block: &str) -> Self {
        generate(&mut self.world, from, to, block);
        self
    }

    fn with(mut self, from: [i32; 3], to: [i32; 3], block: &str) -> Self {
        fill(&mut self.world, cuboid(from, to), block, Cause::Command);
        self.blocks.extend(cuboid(from, to).cells());
        self
    }

    fn beam(self, from_x: i32, to_x: i32, block: &str) -> Self {
        self.with([from_x, 5, 0], [to_x, 5, 0], block)
    }

    /// The blocks that fail a single check.
    fn failing(&self) -> Vec<[i32; 3]> {
        let all = cuboid([-16, -16, -16], [15, 31, 15]);
        let failing = roofs(&mirror(&self.world, all), &strict().cave_ins, all).into_iter();
        let failing = failing.filter(|roof| roof.spare_reach.is_none() && self.blocks.contains(&roof.pos));
        failing.map(|roof| roof.pos.into()).collect()
    }

    fn falls(mut self) -> Vec<[i32; 3]> {
        settle(&mut self.world);
        fallen(&self.world).intersection(&self.blocks).map(|&pos| pos.into()).collect()
    }

    fn stay_count(self) -> usize {
        self.blocks.len() - self.falls().len()
    }
}

const NONE: [[i32; 3]; 0] = [];

#[test]
fn a_beam_reaches_as_far_as_its_material() {
    for (block, reach) in
        [("dirt", 1), ("glass", 3), ("oak_leaves", 3), ("oak_planks", 4), ("stone", 6), ("iron_block", 10)]
    {
        assert_eq!(Scene::with_post().beam(1, 12, block).stay_count(), reach, "{block}");
    }
}

#[test]
fn a_diagonal_step_counts_as_one() {
    let scene = (1..=12).fold(Scene::with_post(), |scene, i| scene.with([i, 5, i], [i, 5, i], "stone"));
    assert_eq!(scene.stay_count(), 6);
}

#[test]
fn a_stronger_block_within_reach_lends_its_own_and_reaches_never_add() {
    assert_eq!(Scene::with_post().beam(1, 5, "stone").beam(6, 6, "dirt").falls(), NONE);
    assert_eq!(Scene::with_post().beam(1, 6, "stone").beam(7, 7, "dirt").falls(), [[7, 5, 0]]);
    assert_eq!(Scene::with_post().beam(1, 4, "stone").beam(5, 6, "dirt").falls(), [[6, 5, 0]]);
}

#[test]
fn a_strong_block_passes_over_weak_ones_until_they_fall() {
    let scene = Scene::with_post().beam(1, 5, "dirt").beam(6, 6, "stone");
    assert_eq!(scene.failing(), [2, 3, 4, 5].map(|x| [x, 5, 0]));
    assert_eq!(scene.falls(), [2, 3, 4, 5, 6].map(|x| [x, 5, 0]));
}

#[test]
fn rays_do_not_turn() {
    assert_eq!(Scene::with_post().beam(1, 2, "stone").with([2, 5, 1], [2, 5, 1], "stone").falls(), [[2, 5, 1]]);
}

#[test]
fn a_roof_on_one_post_is_left_as_a_star() {
    let falls = Scene::with_post().with([-6, 5, -6], [6, 5, 6], "stone").falls();
    assert_eq!(169 - falls.len(), 49);
    assert!(falls.iter().all(|&[x, _, z]| x != 0 && z != 0 && x.abs() != z.abs()));
}

#[test]
fn the_widest_span_is_twice_the_reach() {
    let bridge =
        |span: i32| Scene::with_post().fixed([span + 1, 1, 0], [span + 1, 5, 0], "stone").beam(1, span, "stone");
    assert_eq!(bridge(12).falls(), NONE);
    assert_eq!(bridge(13).falls(), [[7, 5, 0]]);
}

#[test]
fn a_lump_in_the_air_falls_unless_it_hangs() {
    let lump = |block| Scene::on_ground().with([0, 20, 0], [2, 21, 2], block).stay_count();
    assert_eq!((lump("stone"), lump("netherrack")), (0, 18));
}

#[test]
fn only_hanging_blocks_and_one_block_under_them_hang_from_a_ceiling() {
    let failing = |blocks: &[&str]| {
        let ceiling = Scene::on_ground().fixed([-1, 20, -1], [1, 21, 1], "stone");
        (blocks.iter().zip(1..))
            .fold(ceiling, |scene, (block, i)| scene.with([0, 20 - i, 0], [0, 20 - i, 0], block))
            .failing()
    };
    assert_eq!(failing(&["stone"]), [[0, 19, 0]]);
    assert_eq!(failing(&["glowstone"]), NONE);
    assert_eq!(failing(&["oak_fence", "stone"]), NONE);
    assert_eq!(failing(&["oak_fence", "oak_fence", "oak_fence", "stone"]), NONE);
    assert_eq!(failing(&["oak_fence", "stone", "stone"]), [[0, 17, 0]]);
    assert_eq!(failing(&["stone", "glowstone"]), NONE);
}

#[test]
fn a_floating_block_is_a_pillar() {
    for floater in ["obsidian", "piston", "scaffolding"] {
        let beam = |block| Scene::on_ground().fixed([0, 5, 0], [0, 5, 0], floater).beam(1, 8, block).stay_count();
        assert_eq!((beam("dirt"), beam("stone")), (1, 6), "{floater}");
    }
}

#[test]
fn tnt_holds_what_is_on_it_and_cuts_the_pillar() {
    let scene = Scene::on_ground().fixed([0, 1, 0], [0, 1, 0], "stone").with([0, 2, 0], [0, 2, 0], "tnt");
    assert_eq!(scene.with([0, 3, 0], [0, 5, 0], "stone").beam(1, 1, "stone").falls(), [[1, 5, 0]]);
}

#[test]
fn a_buoyant_block_stays_on_water_and_holds_nothing() {
    let failing = |block| Scene::on_ground().fixed([0, 4, 0], [0, 4, 0], "water").beam(0, 1, block).failing();
    assert_eq!(failing("oak_planks"), [[1, 5, 0]]);
    assert_eq!(failing("ice"), [[1, 5, 0]]);
    assert_eq!(failing("stone"), [[0, 5, 0], [1, 5, 0]]);
}

#[test]
fn a_cascade_has_no_depth_limit() {
    for (to, dug) in [([99, 30, 0], [99, 30, 0]), ([0, 129, 0], [0, 30, 0]), ([60, 30, 60], [30, 30, 30])] {
        let mut world = Scene::on_ground().fixed([0, 30, 0], to, "stone").world;
        world.load(cuboid([-16, 0, -16], [127, 0, 79]));
        generate(&mut world, [-32, -4, -32], [31, 0, 31], "air");
        world.dig(dug.into());
        settle(&mut world);
        assert_eq!(fallen(&world).len() as u64, cuboid([0, 30, 0], to).cell_count() - 1);
    }
}

#[test]
fn a_block_far_from_a_lost_pillar_is_checked_although_those_between_stay() {
    let mut world =
        Scene::with_post().fixed([14, 1, 0], [14, 5, 0], "stone").fixed([7, 1, 0], [7, 4, 0], "stone").world;
    generate(&mut world, [1, 5, 0], [13, 5, 0], "iron_block");
    generate(&mut world, [7, 5, 1], [7, 5, 1], "dirt");
    world.dig(Pos::new(7, 1, 0));
    settle(&mut world);
    assert!(fallen(&world).contains(&Pos::new(7, 5, 1)));
    assert!(!fallen(&world).contains(&Pos::new(7, 5, 0)));
}

#[test]
fn even_an_addition_drops_a_block_beside_it_if_its_cause_is_listed() {
    for (cause, falls) in [(Cause::Growth, true), (Cause::Place, false)] {
        let mut world = Scene::on_ground().fixed([0, 9, 0], [0, 9, 0], "stone").world;
        fill(&mut world, cuboid([0, 10, 0], [0, 10, 0]), "stone", cause);
        if !falls {
            world.dig(Pos::new(9, 0, 9));
        }
        settle(&mut world);
        assert_eq!(fallen(&world).contains(&Pos::new(0, 9, 0)), falls, "{cause:?}");
    }
}

#[test]
fn reach_and_damage_follow_the_table() {
    let table = [
        ("oak_leaves", 3, [0, 0, 0, 0, 1, 2]),
        ("glass", 3, [0, 0, 0, 1, 2, 3]),
        ("netherrack", 1, [0, 0, 0, 1, 3, 4]),
        ("dirt", 1, [0, 0, 1, 2, 4, 4]),
        ("grass_block", 2, [0, 0, 1, 2, 4, 5]),
        ("white_wool", 2, [0, 0, 1, 3, 6, 7]),
        ("sandstone", 3, [0, 0, 1, 3, 6, 7]),
        ("terracotta", 5, [0, 1, 2, 5, 10, 10]),
        ("stone", 6, [0, 1, 3, 6, 12, 12]),
        ("white_concrete", 4, [0, 1, 3, 7, 14, 15]),
        ("oak_log", 4, [0, 1, 4, 8, 16, 16]),
        ("oak_planks", 4, [0, 1, 4, 8, 16, 16]),
        ("cobblestone", 6, [0, 1, 4, 8, 16, 16]),
        ("deepslate", 6, [1, 2, 6, 12, 24, 24]),
        ("end_stone", 9, [1, 2, 6, 12, 24, 24]),
        ("iron_block", 10, [2, 4, 10, 20, 40, 40]),
    ];
    for (block, reach, damages) in table {
        let damage = |fallen_m| fall_damage(TABLE.block_of(state(block)).hardness, fallen_m, &CaveIns::default());
        assert_eq!(MATERIALS.traits(state(block)).reach, reach, "{block}");
        assert_eq!([2.0, 3.0, 6.0, 11.0, 21.0, 40.0].map(damage), damages, "{block}");
        assert_eq!([0.0, 0.5, 1.0].map(damage), [0; 3], "{block}");
    }
}

fn traits(block: &str, change: impl FnOnce(&mut CaveIns)) -> Traits {
    Materials::new(TABLE.clone(), &config(change)).traits(state(block))
}

#[test]
fn the_scaling_settings_scale_and_never_change_what_floats() {
    assert_eq!(traits("iron_block", |rule| rule.hardness_scaling = 3.0).reach, 15);
    assert_eq!(traits("stone", |rule| rule.blast_resistance_scaling = 20.0).reach, 50);
    assert_eq!(traits("dirt", |rule| rule.protected_reach_minimum = 5).reach, 5);
    assert!(traits("obsidian", |rule| rule.blast_resistance_scaling = 0.5).classes.has(Classes::FLOATING));
    assert!(traits("stone", |rule| rule.blast_resistance_scaling = 0.0).classes.has(Classes::VIABLE));
    assert_eq!(fall_damage(5.0, 40.0, &CaveIns { damage_scaling: 0.5, ..CaveIns::default() }), 20);
}

#[test]
fn data_packs_extend_the_classes() {
    let mut blocks: Vec<_> = TABLE.blocks().map(|(_, block)| block.clone()).collect();
    let tags = ["floats", "hangs", "buoyant", "default_state", "protected"].map(|tag| format!("corbel:{tag}"));
    blocks[TABLE.owner(state("dirt")).0 as usize].tags.extend(tags);
    let tagged = Materials::new(Arc::new(BlockTable::new(blocks).unwrap()), &strict()).traits(state("dirt"));
    for class in [Classes::FLOATING, Classes::HANGING, Classes::BUOYANT, Classes::DEFAULT_STATE] {
        assert!(tagged.classes.has(class) && !MATERIALS.traits(state("dirt")).classes.has(class), "{class:?}");
    }
    assert_eq!(tagged.reach, 3);
}
