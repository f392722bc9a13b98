use corbel_laws::heat::*;
use corbel_laws::presets::{ALUMINUM, STEEL};

use crate::assert_near;

#[test]
fn rates_match_the_worked_values() {
    assert_near([radiation_w(0.9, 1.0, 500.0, 300.0), conduction_w(1.7, 1.0, 1000.0, 1.0)], [2776.2, 1700.0]);
    assert_near([convection_w(10.0, 2.0, 350.0, 300.0), phase_change_j(917.0, ICE_LATENT_HEAT_J_KG)], [1e3, 306.28e6]);
}

#[test]
fn two_cubes_approach_their_common_temperature() {
    let [mut hot, mut cold] = [(ALUMINUM, 350.0), (STEEL, 300.0)].map(|(material, temperature_k)| Body {
        temperature_k,
        capacity_j_k: material.density * 0.064 * material.specific_heat,
    });
    let conductivity = contact_conductivity(ALUMINUM.thermal_conductivity, STEEL.thermal_conductivity);
    let conductance = conduction_w(conductivity, 0.16, 1.0, 0.4);
    assert_near(
        [conductivity, conductance * 50.0, hot.capacity_j_k, cold.capacity_j_k],
        [82.578, 1651.6, 155_520.0, 251_200.0],
    );
    let heat_j = exchange_j(hot, cold, conductance, 1.0 / 60.0, 1);
    assert_near([heat_j / hot.capacity_j_k, heat_j / cold.capacity_j_k], [1.7699e-4, 1.0958e-4]);

    let mut run = |step_s: f64| {
        for _ in 0..100_000 {
            let heat_j = exchange_j(hot, cold, conductance, step_s, 1);
            hot.temperature_k -= heat_j / hot.capacity_j_k;
            cold.temperature_k += heat_j / cold.capacity_j_k;
        }
        [hot.temperature_k, cold.temperature_k]
    };
    let [a, b] = run(2907.9 / 100_000.0);
    assert_near([a - b], [50.0 / std::f64::consts::E]);
    assert_near(run(1e9), [319.12; 2]);
}

#[test]
fn heat_is_conserved_and_never_overshoots_in_any_order_of_contacts() {
    let mut seed = 1_u64;
    let mut decades = |count: f64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        libm::pow(10.0, count * (seed >> 11) as f64 / (1_u64 << 53) as f64)
    };
    for _ in 0..500 {
        let bodies = [(); 7].map(|()| Body { temperature_k: decades(3.0), capacity_j_k: decades(6.0) });
        let mut contacts =
            Vec::from_iter((0..7).flat_map(|a| (0..a).map(move |b| (a, b))).map(|pair| (pair, decades(4.0))));
        let step_s = decades(6.0);
        let step = |contacts: &[((usize, usize), f64)]| {
            let mut after = bodies.map(|body| body.temperature_k);
            for &((a, b), conductance) in contacts {
                after[a] -= exchange_j(bodies[a], bodies[b], conductance, step_s, 6) / bodies[a].capacity_j_k;
                after[b] -= exchange_j(bodies[b], bodies[a], conductance, step_s, 6) / bodies[b].capacity_j_k;
            }
            after
        };
        let (before, after) = (bodies.map(|body| body.temperature_k), step(&contacts));
        let total_j = |temperatures: [f64; 7]| (0..7).map(|i| temperatures[i] * bodies[i].capacity_j_k).sum::<f64>();
        assert!((total_j(after) / total_j(before) - 1.0).abs() < 1e-12);
        assert!(after.iter().all(|now| before.iter().any(|was| was <= now) && before.iter().any(|was| was >= now)));
        contacts.reverse();
        assert_near(step(&contacts), after);
    }
}
