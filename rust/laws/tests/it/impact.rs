use corbel_laws::impact::*;
use corbel_laws::material::Material;
use corbel_laws::presets::*;

use crate::assert_near;

const SLAB_M: [f64; 3] = [2.0, 1.0, 0.2];

fn blow(target: &Material) -> Impact<'_> {
    Impact { energy_j: 20.0, striker: &STEEL, radius_m: 0.05, target, size_m: SLAB_M }
}

#[test]
fn energy_comes_from_the_reduced_mass_and_only_past_the_speed_gate() {
    let fixed = f64::INFINITY;
    assert_near([energy_j(10.0, fixed, 2.0), energy_j(10.0, 30.0, 2.0)], [20.0, 15.0]);
    assert_eq!([energy_j(10.0, fixed, 0.49), energy_j(fixed, fixed, 2.0), energy_j(1.0, 1.0, f64::NAN)], [0.0; 3]);
}

#[test]
fn brittle_slabs_crack() {
    for (target, threshold_j) in [(ICE, 0.22222), (GLASS, 1.4), (CONCRETE, 6.6667)] {
        assert_near([griffith_threshold_j(&target, SLAB_M)], [threshold_j]);
        assert_eq!(blow(&target).outcome(), Outcome::Crack);
    }
}

#[test]
fn tough_slabs_dent() {
    for (target, expected) in [
        (PLASTIC, [782.61, 2.5902, 2.8437e-3, 1.0300, 10.149]),
        (Material::default(), [900.0, 2.2558, 4.9431e-3, 1.0299, 10.149]),
        (WOOD, [1666.7, 12.874, 3.5383e-5, 0.84104, 9.1708]),
        (STEEL, [2500.0, 109.89, 8.371e-6, 0.41203, 6.4189]),
        (ALUMINUM, [2571.4, 57.870, 1.5992e-4, 0.39647, 6.2966]),
        (RUBBER, [500_000.0, 0.013159, 31_659.0, 11.019, 33.194]),
    ] {
        let Outcome::Dent(dent) = blow(&target).outcome() else { panic!("{target:?} has no dent") };
        let (threshold_j, modulus) = (griffith_threshold_j(&target, SLAB_M), contact_modulus_pa(&STEEL, &target));
        let onset_j = yield_onset_j(0.05, completed(&target).yield_strength, modulus);
        assert_near([threshold_j, modulus / 1e9, onset_j, dent.depth_m * 1e3, dent.patch_radius_m * 1e3], expected);
        assert_eq!(dent.lasting_depth_m, if target == RUBBER { 0.0 } else { dent.depth_m });
    }
}

#[test]
fn depth_does_not_jump_where_yield_begins() {
    let onset_j = yield_onset_j(0.25, PLASTIC.yield_strength, contact_modulus_pa(&STEEL, &PLASTIC));
    assert_near([onset_j], [0.35546]);
    for energy_j in [onset_j * 0.9999, onset_j * 1.0001] {
        let dent = Impact { energy_j, radius_m: 0.25, ..blow(&PLASTIC) }.dent().unwrap();
        assert!((dent.depth_m - 0.193e-3).abs() < 1e-6 && dent.lasting_depth_m < 1e-6, "{dent:?}");
    }
}

#[test]
fn a_dent_takes_at_most_a_quarter_of_the_thickness() {
    assert_eq!(Impact { energy_j: 1e5, ..blow(&RUBBER) }.dent().unwrap().depth_m, 0.05);
    assert_eq!(Impact { energy_j: f64::NAN, ..blow(&RUBBER) }.outcome(), Outcome::Nothing);
}
