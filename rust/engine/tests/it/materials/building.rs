//! What people commonly build stands with room to spare, in the blocks that they commonly use.

use std::collections::BTreeMap;

use corbel_engine::budget::Budget;
use corbel_engine::grid::{Face, Faces, Pos};
use corbel_engine::load::elastic::{Elastic, Options};
use corbel_engine::load::{Condition, LoadModel, Member, Solve};
use corbel_engine::materials::Classes;

use super::USUAL;
use crate::support::{cuboid, state};

/// Leaves room for a storey more, a window or a wider room.
const COMFORTABLE: f64 = 0.7;

#[derive(Default)]
struct Site(BTreeMap<Pos, &'static str>);

impl Site {
    fn fill(mut self, from: [i32; 3], to: [i32; 3], block: &'static str) -> Self {
        self.0.extend(cuboid(from, to).cells().map(|pos| (pos, block)));
        self
    }

    /// Around 0..=x by 0..=z.
    fn walls(self, [x, z]: [i32; 2], [low, high]: [i32; 2], block: &'static str) -> Self {
        let long = self.fill([0, low, 0], [x, high, 0], block).fill([0, low, z], [x, high, z], block);
        long.fill([0, low, 0], [0, high, z], block).fill([x, low, 0], [x, high, z], block)
    }

    fn posts(self, [x, z]: [i32; 2], top: i32, block: &'static str) -> Self {
        let corners = [[0, 0], [x, 0], [0, z], [x, z]];
        corners.into_iter().fold(self, |site, [x, z]| site.fill([x, 0, z], [x, top, z], block))
    }

    fn peak_ratio(&self) -> f64 {
        let mut model = Elastic::new(USUAL.list().clone(), Options::default());
        for (&pos, block) in self.0.iter().filter(|(_, block)| **block != "air") {
            let ground = if pos.y == 0 { Faces::NONE.with(Face::Down) } else { Faces::NONE };
            let material = USUAL.traits(state(block)).material;
            let floats = USUAL.traits(state(block)).classes.has(Classes::FLOATING);
            model.set(
                pos,
                Some(if floats { USUAL.anchor() } else { Member { material, ground, condition: Condition::SOUND } }),
            );
        }
        assert_eq!(model.take_floating(&mut Budget::unlimited()), []);
        assert_eq!(model.solve(&mut Budget::unlimited()), Solve::Done);
        model.peak().unwrap().ratio
    }
}

/// Two storeys, 11 by 13, with windows, a doorway, and a pitched roof whose rows touch only at their edges.
fn house(wall: &'static str, roof: &'static str) -> Site {
    let mut site = Site::default().walls([10, 12], [0, 8], wall).fill([1, 4, 1], [9, 4, 11], "oak_planks");
    site = site.fill([4, 0, 0], [5, 2, 0], "air");
    for (x, y, z) in [0, 10].into_iter().flat_map(|x| [(x, 1, 2), (x, 1, 8), (x, 6, 2), (x, 6, 8)]) {
        site = site.fill([x, y, z], [x, y + 1, z + 2], "glass_pane[north=true,south=true]");
    }
    for step in 0..=6 {
        let (y, left, right) = (8 + step, step - 1, 11 - step);
        site = site.fill([left, y, 0], [right, y, 0], wall).fill([left, y, 12], [right, y, 12], wall);
        site = site.fill([left, y, -1], [left, y, 13], roof).fill([right, y, -1], [right, y, 13], roof);
    }
    site
}

#[track_caller]
fn assert_comfortable(sites: impl IntoIterator<Item = (String, Site)>) {
    let ratios = sites.into_iter().map(|(name, site)| (name, site.peak_ratio()));
    assert_eq!(ratios.filter(|(_, ratio)| *ratio > COMFORTABLE).collect::<Vec<_>>(), []);
}

#[test]
fn a_house_stands_in_any_common_wall_and_roof() {
    let walls = "oak_planks cobblestone white_concrete white_terracotta sandstone white_wool snow_block mushroom_stem \
                 packed_mud glass dirt netherrack";
    let roofs = "oak_stairs deepslate_tile_stairs cut_copper_stairs red_wool hay_block glass moss_block oak_leaves";
    let under_stone = walls.split(' ').map(|wall| (wall, "stone_brick_stairs"));
    let on_planks = roofs.split(' ').map(|roof| ("oak_planks", roof));
    assert_comfortable(
        under_stone.chain(on_planks).map(|(wall, roof)| (format!("{roof} on {wall}"), house(wall, roof))),
    );
}

#[test]
fn canopies_platforms_and_flat_roofs_stand() {
    let room =
        |side: i32, wall, roof| Site::default().walls([side; 2], [0, 3], wall).fill([0, 4, 0], [side, 4, side], roof);
    let table = |side: i32, post, top| Site::default().posts([side; 2], 3, post).fill([0, 4, 0], [side, 4, side], top);
    let sites = [
        ("a market stall", table(6, "oak_fence", "red_wool")),
        ("a gazebo", table(6, "oak_fence", "oak_slab")),
        ("a pergola", table(8, "oak_fence", "oak_leaves")),
        ("a deck on logs", table(8, "oak_log", "oak_planks")),
        ("a tent", room(12, "white_wool", "white_wool")),
        ("a greenhouse", room(12, "glass", "glass")),
        ("a concrete hall", room(18, "white_concrete", "white_concrete")),
        ("a slab roof", room(16, "stone_bricks", "smooth_stone_slab")),
        ("a dirt hut", room(6, "dirt", "grass_block")),
        (
            "a lawn on a stone deck",
            room(12, "stone_bricks", "stone_bricks").fill([0, 5, 0], [12, 5, 12], "grass_block"),
        ),
        ("a field on planks", room(10, "oak_planks", "oak_planks").fill([0, 5, 0], [10, 5, 10], "farmland")),
        ("a balcony", room(8, "white_concrete", "white_concrete").fill([9, 4, 0], [13, 4, 8], "white_concrete")),
        ("a dirt pillar", Site::default().fill([0, 0, 0], [0, 29, 0], "dirt")),
    ];
    assert_comfortable(sites.map(|(name, site)| (name.to_owned(), site)));
}

#[test]
fn an_anchor_holds_a_deck_in_the_sky_and_does_not_strain_a_tower_that_it_sits_on() {
    let deck = Site::default().fill([-3, 50, -3], [3, 50, 3], "oak_planks").fill([0, 50, 0], [0, 50, 0], "obsidian");
    let tower = Site::default().fill([0, 0, 0], [4, 29, 4], "stone").fill([2, 30, 2], [2, 30, 2], "stone_slab");
    assert_comfortable([("deck".to_owned(), deck), ("tower".to_owned(), tower.fill([2, 31, 2], [2, 31, 2], "anvil"))]);
}

#[test]
fn what_could_never_stand_does_not() {
    let shelf = |block| Site::default().fill([0, 0, 0], [2, 3, 2], "stone").fill([3, 3, 0], [9, 3, 2], block);
    for block in ["dirt", "white_wool", "glass", "stone"] {
        assert!(shelf(block).peak_ratio() > 1.0, "{block}");
    }
    assert!(
        Site::default().fill([0, 0, 0], [0, 0, 0], "white_wool").fill([0, 1, 0], [0, 5, 0], "gold_block").peak_ratio()
            > 1.0
    );
}
