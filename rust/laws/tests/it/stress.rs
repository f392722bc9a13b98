use corbel_laws::presets::STEEL;
use corbel_laws::stress::*;

use crate::assert_near;

#[test]
fn yield_measures_match_the_worked_values() {
    let tension = Tensor::new([100.0, 0.0, 0.0], [0.0; 3]);
    assert_near([tension.von_mises(), tension.greatest_shear(), tension.safety_factor(250.0)], [100.0, 50.0, 2.5]);
    assert_near(tension.principal(), [100.0, 0.0, 0.0]);

    let shear = Tensor::new([0.0; 3], [130.0, 0.0, 0.0]);
    assert_near([shear.von_mises(), shear.greatest_shear()], [225.17, 130.0]);
    assert!(shear.yields_by_tresca(250.0) && !shear.yields_by_von_mises(250.0));

    let mixed = Tensor::new([120.0, 40.0, 0.0], [30.0, 0.0, 0.0]);
    assert_near(mixed.principal(), [130.0, 30.0, 0.0]);
    let found = [mixed.von_mises(), mixed.greatest_shear(), mixed.hydrostatic(), mixed.safety_factor(250.0)];
    assert_near(found, [117.90, 65.0, 53.333, 2.1205]);
    assert_eq!(Tensor::default().safety_factor(250.0), f64::INFINITY);
}

#[test]
fn principal_stresses_are_right_with_every_shear_and_with_repeated_roots() {
    assert_near(Tensor::new([2e9; 3], [1e9; 3]).principal(), [4e9, 1e9, 1e9]);
    assert_near(Tensor::new([7.0, 6.0, 5.0], [-2.0, -2.0, 0.0]).principal(), [9.0, 6.0, 3.0]);
}

#[test]
fn hookes_law_matches_the_worked_values_and_has_an_inverse() {
    let normal_mpa = |stress: Tensor| [0, 1, 2].map(|i| stress.0[i][i] / 1e6);
    assert_near(normal_mpa(stress_of(&Tensor::new([1e-3, 0.0, 0.0], [0.0; 3]), &STEEL)), [269.23, 115.38, 115.38]);
    assert_near(normal_mpa(plane_strain(1e-3, 0.0, 0.0, &STEEL)), [269.23, 115.38, 115.38]);
    assert_near(normal_mpa(plane_stress(1e-3, 0.0, 0.0, &STEEL)), [219.78, 65.934, 0.0]);

    let strain = Tensor::symmetric_part([[1e-3, 4e-4, 0.0], [0.0, -2e-4, 1e-4], [6e-4, 0.0, 5e-4]]);
    assert_near(strain.engineering_shears(), [4e-4, 1e-4, 6e-4]);
    let back = strain_of(&stress_of(&strain, &STEEL), &STEEL);
    (0..3).for_each(|row| assert_near(back.0[row], strain.0[row]));
    assert_near([Tensor::new([1e-3, -5e-4, -5e-4], [0.0; 3]).equivalent_strain()], [1e-3]);
}
