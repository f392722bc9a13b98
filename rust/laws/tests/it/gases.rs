use corbel_laws::constants::{FARADAY_C_MOL, GAS_J_MOL_K};
use corbel_laws::electrochemistry::*;
use corbel_laws::gases::*;

use crate::assert_near;

#[test]
fn van_der_waals_constants_give_each_gas_its_critical_temperature() {
    let critical_k = [5.19, 33.2, 126.2, 154.6, 150.9, 190.6, 304.1, 647.1];
    assert_eq!(VAN_DER_WAALS.len(), critical_k.len());
    for (&(name, a, b), measured_k) in VAN_DER_WAALS.iter().zip(critical_k) {
        assert!((8.0 * a / (27.0 * GAS_J_MOL_K * b) / measured_k - 1.0).abs() < 0.01, "{name}");
    }
}

#[test]
fn entropy_stays_the_same_along_an_adiabat() {
    let cv = 1.5 * GAS_J_MOL_K;
    assert_near([entropy_change_j_k(2.0, cv, [400.0, 100.0], [1.0, 8.0])], [0.0]);
    assert_near([entropy_change_j_k(2.0, cv, [300.0, 600.0], [1.0, 1.0])], [17.289]);
}

#[test]
fn water_has_four_phases() {
    let phases = [(260.0, 1e5), (370.0, 1e5), (380.0, 1e5), (380.0, 1e6), (700.0, 3e7), (700.0, 2e7)];
    let expected = [Phase::Solid, Phase::Liquid, Phase::Gas, Phase::Liquid, Phase::Supercritical, Phase::Gas];
    assert_eq!(phases.map(|(temperature_k, pressure_pa)| phase_of_water(temperature_k, pressure_pa)), expected);
}

#[test]
fn a_cell_loses_59_mv_a_decade_and_obeys_butler_and_volmer() {
    let thermal_v = thermal_voltage_v(298.15);
    assert_near([nernst_v(1.0, thermal_v, 1.0, 10.0)], [1.0 - 0.059_159]);
    let half = activation_loss_v(thermal_v, 300.0, 50.0) * FARADAY_C_MOL / (2.0 * GAS_J_MOL_K * 298.15);
    assert_near([50.0 * (half.exp() - (-half).exp())], [300.0]);
    assert_near([90.0, 500.0].map(|density| transport_loss_v(thermal_v, 2.0, density, 100.0)), [0.029_580, 0.088_739]);
}
