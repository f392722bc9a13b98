//! Outside forces, and the weights that they make uneven.

use corbel_engine::grid::Pos;
use corbel_engine::load::classic::{Classic, ClassicOptions};
use corbel_engine::load::{GRAVITY_M_S2, LoadModel, Material};

use super::{STONE, filled, is_close, materials, member, solve, solved, stone, stresses};

const FOOT: Pos = Pos::new(0, 1, 0);

#[test]
fn a_force_counts_by_the_size_of_its_sum_with_the_weight() {
    // In tonnes, on a block of 3.
    for (force, load) in
        [([0, -2, 0], 5), ([0, 7, 0], 4), ([4, 0, 0], 5), ([0, 0, -4], 5), ([-4, 0, 12], 13), ([8, -1, 1], 9)]
    {
        let mut model = filled(&stone(&[(FOOT.into(), FOOT.into())]), false);
        model.set_load(FOOT, force.map(|tonnes| f64::from(tonnes) * GRAVITY_M_S2));
        solve(&mut model);
        assert!(is_close(model.load_and_moment(FOOT).unwrap().0, load.into()), "{force:?}");
    }
}

#[test]
fn the_ground_feels_the_real_weight_of_a_part_block() {
    let slab = Material { volume_m3: 0.5, ..materials()[0] };
    let mut model = Classic::new([slab].into(), ClassicOptions::default());
    model.set(FOOT, Some(member(FOOT, STONE)));
    solve(&mut model);
    assert!(is_close(model.reactions()[0].force_kn[1], -0.5 * 2.4 * GRAVITY_M_S2));
}

#[test]
fn a_ratio_is_not_above_itself() {
    let model = solved(&stone(&[([0, 1, 0], [0, 2, 0])]), false);
    let ratio = model.stress(FOOT).unwrap().ratio;
    assert_eq!([ratio.next_down(), ratio].map(|least| model.stresses_above(least).len()), [1, 0]);
}

#[test]
fn the_place_of_the_last_edit_changes_no_bit_of_a_moment() {
    let balcony = stone(&[([0, 1, 0], [0, 2, 0]), ([1, 2, 0], [1, 2, 0]), ([2, 2, -7], [12, 2, 7])]);
    // Weights whose sum depends on the order in which they are added.
    let force_kn = |pos: Pos| [0.0, -f64::from((pos.x * 31 + pos.z * 17 + 200).pow(2)) / 7.0, 0.0];
    let ending_at = |last: Pos| {
        let mut model = filled(&balcony, true);
        balcony.keys().filter(|&&pos| pos != last).for_each(|&pos| model.set_load(pos, force_kn(pos)));
        solve(&mut model);
        model.set_load(last, force_kn(last));
        solve(&mut model);
        stresses(&model)
    };
    let expected = ending_at(FOOT);
    assert!(balcony.keys().step_by(7).all(|&last| ending_at(last) == expected));
}
