//! Where the ground is under a schematic.

use corbel_engine::config::Config;
use corbel_engine::grid::{Face, Pos};
use corbel_engine::materials::Materials;
use corbel_formats::standing::Standing;

use crate::builds::read;
use crate::write::Grid;

/// Rows along x, from the bottom up: stone, obsidian, a jigsaw, a flower, water, planks or air.
fn stand(layers: &[&str], ground_y: Option<i32>) -> Standing {
    let indices = layers.concat().chars().map(|cell| "#oj*~= ".find(cell).unwrap()).collect();
    let size = [layers[0].len() as i32, layers.len() as i32, 1];
    let palette = ["stone", "obsidian", "jigsaw", "poppy", "water", "oak_planks", "air"];
    let build = read(&Grid { size, indices, ..Grid::row(&palette) }.sponge(2));
    Standing::new(&build, &Materials::new(build.table.clone(), &Config::default()), ground_y)
}

fn grounded(standing: &Standing) -> Vec<Pos> {
    standing.members.iter().filter(|(_, member)| member.ground.contains(Face::Down)).map(|&(pos, _)| pos).collect()
}

#[test]
fn the_widest_of_the_lowest_four_layers_rests_on_the_ground() {
    let standing = stand(&["     ", "#****", "#    ", "##   ", "##   ", "#####"], None);
    assert_eq!((standing.ground_y, standing.buried_count, standing.members.len()), (3, 2, 9));
    assert_eq!(grounded(&standing), [Pos::new(0, 3, 0), Pos::new(1, 3, 0)]);
}

#[test]
fn the_ground_can_be_set() {
    let standing = stand(&["#  ", "###"], Some(0));
    assert_eq!((standing.buried_count, grounded(&standing)), (0, vec![Pos::new(0, 0, 0)]));
}

#[test]
fn a_floating_block_is_an_anchor_as_in_the_game_and_a_marker_is_not() {
    assert_eq!(grounded(&stand(&["#  ", "   ", "j o"], Some(0))), [Pos::new(0, 0, 0), Pos::new(2, 2, 0)]);
}

#[test]
fn water_bears_planks_as_in_the_game_and_not_stone() {
    assert_eq!(grounded(&stand(&["#    ", "~~~~ ", "= # ="], Some(0))), [Pos::new(0, 0, 0), Pos::new(0, 2, 0)]);
}

#[test]
fn a_build_without_a_solid_block_has_no_members() {
    assert!(stand(&[" * "], None).members.is_empty());
}
