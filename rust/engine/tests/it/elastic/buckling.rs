//! Slender members buckle where the classical formulas say, and stocky ones never do.

use corbel_engine::grid::{Face, Pos};
use corbel_engine::load::elastic::Options;
use corbel_engine::load::settle::Settle;
use corbel_engine::load::{GRAVITY_M_S2, LoadModel, MaterialId, Mode};

use super::shapes::*;

/// Greenhill's height for a free-standing column or wall of that thickness.
fn greenhill_m(material: MaterialId, thickness: i32) -> f64 {
    let material = materials()[usize::from(material.0)];
    let rigidity = material.buckling_modulus_gpa * 1e6 * f64::from(thickness * thickness) / 12.0;
    libm::cbrt(7.837 * rigidity / (material.density_t_m3 * GRAVITY_M_S2))
}

fn buckles(model: &dyn LoadModel) -> bool {
    model.failing().iter().any(|stress| stress.mode == Mode::Buckling)
}

#[test]
fn columns_and_walls_buckle_within_a_twentieth_of_greenhills_height() {
    for (material, thickness, width) in [
        (STONE, 1, 1),
        (WOOD, 1, 1),
        (METAL, 1, 1),
        (GLASS, 1, 1),
        (GRANITE, 1, 1),
        (STONE, 2, 2),
        (STONE, 1, 30),
        (WOOD, 2, 12),
    ] {
        for (share, expected) in [(0.95, false), (1.05, true)] {
            let height = (share * greenhill_m(material, thickness)).round() as i32;
            let shape = Shape::default().with([0, 0, 0], [thickness - 1, height - 1, width - 1], material);
            assert_eq!(
                buckles(&shape.solved(Options::default())),
                expected,
                "{material:?}, {thickness} × {width} × {height}"
            );
        }
    }
}

#[test]
fn a_strut_buckles_at_eulers_load_whichever_way_it_points() {
    let euler_kn = std::f64::consts::PI * std::f64::consts::PI * (4e6 / 12.0) / (4.0 * 20.0 * 20.0);
    for face in Face::ALL {
        let (root, way) = (Pos::new(0, 30, 0), face.normal());
        let tip = root.offset(19 * way.x, 19 * way.y, 19 * way.z);
        let shape = Shape::default().with(root.into(), tip.into(), WOOD);
        let mut shape = shape.fixed(root.into(), root.into(), face.opposite());
        // Its own weight is taken off it.
        shape.loads_kn = shape.members.keys().map(|&pos| (pos, [0.0, 0.6 * GRAVITY_M_S2, 0.0])).collect();
        let thrust_kn = <[i32; 3]>::from(way).map(|way| -euler_kn * f64::from(way));
        shape.loads_kn.entry(tip).and_modify(|load| *load = [0, 1, 2].map(|axis| load[axis] + thrust_kn[axis]));
        let worst = shape.solved(Options::default()).peak().unwrap();
        assert!(worst.mode == Mode::Buckling && (worst.ratio - 1.0).abs() < 0.01, "{face:?}: {worst:?}");
    }
}

#[test]
fn a_column_hinges_where_it_is_soft() {
    let mut column = Shape::default().with([0, 0, 0], [0, 64, 0], METAL).with([0, 20, 0], [0, 20, 0], GLASS);
    column.members.values_mut().for_each(|member| member.condition.reinforcement = 10.0);
    let failing = column.solved(Options::default()).failing();
    assert!(failing.iter().any(|stress| stress.pos.y == 20 && stress.mode == Mode::Buckling), "{failing:?}");
    assert!(failing.iter().all(|stress| (19..=21).contains(&stress.pos.y)), "{failing:?}");
}

#[test]
fn a_column_that_buckles_hinges_near_its_foot_and_falls_in_one_piece() {
    let mut model = Shape::default().with([0, 0, 0], [0, 69, 0], STONE).model(Options::default());
    let outcome = Settle::default().finish(&mut model);
    assert!(outcome.overloaded().iter().all(|pos| pos.y < 15));
    assert!(matches!(outcome.rounds[0].pieces().as_slice(), [piece] if piece.cells.len() >= 55));
}

#[test]
fn a_brace_or_a_return_keeps_a_slender_member_up() {
    let column = Shape::default().with([0, 0, 0], [0, 79, 0], STONE);
    let mut braced = column
        .clone()
        .with([1, 50, 0], [3, 50, 0], WOOD)
        .fixed([3, 50, 0], [3, 50, 0], Face::East)
        .solved(Options::default());
    assert!(!buckles(&braced));
    braced.set(Pos::new(2, 50, 0), None);
    solve(&mut braced);
    assert!(buckles(&braced));

    let wall = column.with([0, 0, 0], [0, 79, 9], STONE);
    assert!(buckles(&wall.solved(Options::default())));
    assert!(wall.with([0, 0, 0], [5, 79, 0], STONE).solved(Options::default()).failing().is_empty());
}

#[test]
fn a_mast_raised_block_by_block_on_a_large_building_buckles_at_its_own_height() {
    let mut model = Shape::default().with([0, 0, 0], [19, 5, 19], METAL).solved(Options::default());
    let height = (1..100).find(|height| {
        model.set(Pos::new(9, 5 + height, 9), Some(member(GLASS)));
        solve(&mut model);
        buckles(&model)
    });
    assert!((f64::from(height.unwrap()) / greenhill_m(GLASS, 1) - 1.0).abs() < 0.06, "{height:?}");
}

#[test]
fn each_material_of_a_mixed_column_counts_with_its_true_modulus() {
    let column = |foot, head| Shape::default().with([0, 0, 0], [0, 44, 0], foot).with([0, 45, 0], [0, 84, 0], head);
    assert!(!buckles(&column(GRANITE, STONE).solved(Options::default())));
    assert!(buckles(&column(STONE, GRANITE).solved(Options::default())));
}

#[test]
fn buckling_changes_no_ratio_of_an_ordinary_building_or_a_hanging_chain() {
    let chain = Shape::default().with([0, 1, 0], [0, 100, 0], STONE).fixed([0, 100, 0], [0, 100, 0], Face::Up);
    for shape in [house(15, 8), chain] {
        assert_eq!(ratios(&shape.solved(Options::default())), ratios(&shape.solved(STEADY)));
    }
}
