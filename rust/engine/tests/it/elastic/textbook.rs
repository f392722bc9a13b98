//! Values that beam theory gives in closed form.

use corbel_engine::grid::{Face, Pos};
use corbel_engine::load::{LoadModel, MaterialId, Mode};

use super::shapes::*;

fn overhang(material: MaterialId, length: i32, depth: i32) -> Shape {
    Shape::default().with([1, 1, 0], [length, depth, 0], material).fixed([1, 1, 0], [1, depth, 0], Face::West)
}

fn span(material: MaterialId, length: i32, depth: i32) -> Shape {
    overhang(material, length, depth).fixed([length, 1, 0], [length, depth, 0], Face::East)
}

fn column(material: MaterialId, height: i32) -> Shape {
    Shape::default().with([0, 0, 0], [0, height - 1, 0], material)
}

#[track_caller]
fn assert_longest(longest: i32, shape: impl Fn(i32) -> Shape) {
    let [holds, fails] = [longest, longest + 1].map(|length| peak(&shape(length).solved(STEADY)));
    assert!(holds <= 1.0 && fails > 1.0, "{holds} at {longest}, and {fails} at one more");
}

#[test]
fn each_material_has_its_longest_overhang_span_and_column() {
    for (material, longest_overhang, longest_span, tallest_column) in [
        (STONE, 6, 16, 339),
        (WOOD, 9, 23, 509),
        (METAL, 14, 36, 784),
        (SOIL, 1, 4, 38),
        (GLASS, 3, 9, 122),
        (WOOL, 3, 9, 76),
        (LEAVES, 9, 23, 339),
    ] {
        assert_longest(longest_overhang, |length| overhang(material, length, 1));
        assert_longest(longest_span, |length| span(material, length, 1));
        assert_longest(tallest_column, |height| column(material, height));
    }
}

#[test]
fn deeper_beams_reach_further() {
    for (depth, longest_overhang, longest_span) in [(2, 8, 22), (3, 10, 26)] {
        assert_longest(longest_overhang, |length| overhang(STONE, length, depth));
        assert_longest(longest_span, |length| span(STONE, length, depth));
    }
}

#[test]
fn a_cantilever_is_worst_at_its_root_by_the_square_of_its_length() {
    for length in [2, 5, 40] {
        let worst = overhang(STONE, length, 1).solved(STEADY).peak().unwrap();
        let exact = 3.0 * 2.4 * 9.81 * f64::from(length * length) / 3000.0;
        assert_eq!((worst.pos, worst.mode), (Pos::new(1, 1, 0), Mode::Bending));
        assert!((worst.ratio / exact - 1.0).abs() < 1e-5, "{} for {exact}", worst.ratio);
    }
}

#[test]
fn a_squeeze_adds_friction_to_the_shear_that_a_joint_bears_and_a_pull_takes_none_away() {
    // Held on two opposite sides, the block bears half of a push along them on each, and is not bent.
    let (pos, push_kn) = (Pos::new(1, 1, 0), 2000.0);
    for squeeze_kn in [0.0, 1000.0] {
        let mut shape = span(STONE, 1, 1);
        shape.loads_kn.insert(pos, [squeeze_kn, 2.4 * 9.81, push_kn]);
        let inspection = shape.solved(STEADY).inspect(pos).unwrap();
        let mut found: Vec<f64> = inspection.joints.iter().map(|joint| joint.ratio).collect();
        found.sort_by(f64::total_cmp);
        let exact = [0.6 * squeeze_kn / 2.0, 0.0].map(|friction_kn| push_kn / 2.0 / (3000.0 + friction_kn));
        assert!(found.iter().zip(exact).all(|(found, exact)| (found - exact).abs() < 1e-5), "{found:?}, {exact:?}");
    }
}

#[test]
fn the_mode_says_how_a_block_is_loaded() {
    let mode = |shape: Shape| shape.solved(STEADY).peak().unwrap().mode;
    assert_eq!(mode(column(STONE, 5)), Mode::Compression);
    let chain = Shape::default().with([0, 1, 0], [0, 5, 0], STONE).fixed([0, 5, 0], [0, 5, 0], Face::Up);
    assert_eq!(mode(chain), Mode::Tension);
    assert_eq!(mode(span(STONE, 1, 1)), Mode::Shear);
}
