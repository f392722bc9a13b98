//! The cell against values worked out from its equations, apart from this code.

use corbel_lab::cell::{Cell, Design, Readouts};
use proptest::prelude::*;

use crate::run::{assert_near, get, run_of, seeded};

const FRAME_S: f64 = 1.0 / 60.0;

fn example() -> Design {
    Design {
        capacity_ah: 40.0,
        internal_resistance: 0.002,
        electrode_area_m2: 0.74,
        thermal_mass_j_per_k: 3000.0,
        thermal_resistance_k_per_w: 0.6,
        cell_mass_kg: 3.5,
        ..Design::default()
    }
}

fn half_full() -> Design {
    Design { soc: 0.5, ..example() }
}

/// After one step, at a steady 25 °C.
fn after(design: Design, current_a: f64, step_s: f64) -> Readouts {
    let mut cell = Cell::new(design, None);
    cell.step(current_a, step_s);
    cell.readouts()
}

#[test]
fn the_first_step_has_the_worked_voltage_heat_and_risk() {
    // State of charge, current and temperature; then E, R, the activation loss, V, the heat and the risk.
    for ([soc, current_a, temperature_k], expected) in [
        ([1.0, 20.0, 298.15], ["2.318726", "0.002000", "0.013724", "2.265002", "1.968933", "0.000000"]),
        ([0.5, 20.0, 298.15], ["2.230000", "0.002000", "0.013724", "2.176276", "1.968933", "0.000000"]),
        ([0.5, -40.0, 298.15], ["2.230000", "0.002000", "0.026575", "2.336575", "2.474106", "0.412018"]),
        ([0.5, 20.0, 253.15], ["2.230000", "0.022527", "0.011653", "1.767811", "10.00322", "0.000000"]),
    ] {
        let mut cell = Cell::new(Design { soc, ..example() }, Some(temperature_k));
        let open_v = cell.readouts().voltage;
        cell.step(current_a, FRAME_S);
        let Readouts { voltage, resistance_ohm, heat_generation, dendrite_risk, .. } = cell.readouts();
        let activation_v = (open_v - voltage).abs() - current_a.abs() * resistance_ohm;
        let found = [open_v, resistance_ohm, activation_v, voltage, heat_generation, dendrite_risk];
        found.into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected));
    }
}

#[test]
fn an_hour_of_discharge_ends_at_the_worked_state_whatever_the_step() {
    let hour = |step_count: u32| {
        let mut cell = Cell::new(example(), Some(298.15));
        (0..step_count).for_each(|_| cell.step(20.0, 3600.0 / f64::from(step_count)));
        cell
    };
    let (fine, coarse) = (hour(216_000), hour(3600));
    let end = fine.readouts();
    assert_near(end.soc, "0.499762");
    assert_near(fine.temperature_k, "299.1582");
    assert_near(end.voltage, "2.178012");
    assert_near(fine.cycles(), "0.250119");
    assert_near(end.li_inventory_lost, "8.3166e-4");
    assert_near(end.fade_cathode, "7.080e-6");
    assert_near(end.calendar_hours, "1.30828");
    assert_near(end.capacity_retention, "0.998917");
    assert_near(end.power, "43.560");
    assert_near(end.specific_energy_wh_kg, "24.892");
    assert_eq!([end.cycle_count, end.c_rate, end.ambient_c], [0.0, 0.5, 25.0]);
    let state = |cell: &Cell| [cell.soc, cell.temperature_k, cell.readouts().capacity_retention];
    assert!(state(&fine).iter().zip(state(&coarse)).all(|(fine, coarse)| (coarse / fine - 1.0).abs() < 1e-6));
}

#[test]
fn the_transport_loss_lowers_the_voltage_and_makes_heat() {
    let plain = after(half_full(), 20.0, FRAME_S);
    let slow = after(Design { ionic_conductivity: 0.1, separator_thickness_um: 30.0, ..half_full() }, 20.0, FRAME_S);
    let loss_v = plain.voltage - slow.voltage;
    assert_near(loss_v, "0.0082378");
    assert_near(20.0 / 0.74 / (1.0 - (-loss_v / 0.012_846_29).exp()), "57.095");
    assert_near(slow.heat_generation - plain.heat_generation, "0.164756");
    assert_eq!(after(Design { ionic_conductivity: 0.1, ..half_full() }, 20.0, FRAME_S), plain);
}

#[test]
fn the_coulombic_loss_follows_from_the_interphase_and_grows_with_plating() {
    // A first step counts as a depth of 0.01.
    let loss = |design: Design, current_a: f64| {
        let throughput = current_a.abs() * FRAME_S / (3600.0 * 40.0);
        after(design, current_a, FRAME_S).li_inventory_lost / throughput / 0.01_f64.powf(0.8)
    };
    let coated = Design { sei_thickness_nm: 1.0, ..example() };
    let (charging, discharging) = (loss(Design { soc: 0.5, ..coated }, -40.0), loss(coated, 20.0));
    assert_near(charging, "1.1045e-3");
    assert_near(discharging, "3.8146e-5");
    assert_near(charging / discharging, "28.954");
    assert_near(loss(example(), 20.0), "0.005000");
    // Four times the pressure leaves an eighth of the added roughness: 1 + 27.954 / 8.
    assert_near(loss(Design { soc: 0.5, stack_pressure_mpa: 8.0, ..coated }, -40.0) / discharging, "4.494");
}

#[test]
fn an_idle_cell_ages_and_cools() {
    assert_near(after(half_full(), 0.0, 8760.0 * 3600.0).fade_calendar, "0.016607");
    assert_near(after(example(), 0.0, 8760.0 * 3600.0).fade_calendar, "0.028326");
    let mut cell = Cell::new(example(), Some(318.15));
    cell.step(0.0, 1800.0);
    // One time constant leaves 1/e of 20 K, and 20 K of warmth ages it e times as fast: 0.5 h × 2 × e.
    assert_near(cell.readouts().temperature_c, "32.3576");
    assert_near(cell.readouts().calendar_hours, "2.71828");
    let mut cell = Cell::new(Design { calendar_activation_ev: 0.5, ..example() }, Some(318.15));
    cell.step(0.0, 1800.0);
    assert_near(cell.readouts().calendar_hours, "3.399");
}

#[test]
fn pressure_makes_lithium_creep_until_layers_are_bridged() {
    let pressed = Design { stack_pressure_mpa: 9.0, ..example() };
    assert_near(after(pressed, 0.0, 3600.0).creep_strain_total, "4.8289e-4");
    assert_near(after(Design { creep_poisson: 0.36, ..pressed }, 0.0, 3600.0).creep_strain_total, "6.488e-7");
    assert_eq!(after(Design { stack_pressure_mpa: 1.0, ..example() }, 0.0, 3600.0).creep_strain_total, 0.0);

    let layered = Design {
        creep_k: 0.5,
        creep_accommodation_frac: 0.1,
        plated_thickness_um: 50.0,
        separator_thickness_um: 20.0,
        layer_count: 100.0,
        ..example()
    };
    let (early, late) = (after(layered, 0.0, 600.0), after(layered, 0.0, 3600.0));
    assert_eq!([early.pressure_ceiling_active, early.fade_creep, early.shorted_layers], [0.0; 3]);
    assert_eq!(late.pressure_ceiling_active, 1.0);
    assert_near(late.fade_creep, "0.40000");
    assert_near(late.shorted_layers, "22.919");
    assert_near(late.capacity_retention / (1.0 - late.fade_calendar), "0.46249");
}

#[test]
fn a_reservoir_covers_lost_lithium_alone_and_has_a_mass() {
    let design = Design { li_reservoir_frac: 0.1, crack_pressure_exponent: 2.0, stack_pressure_mpa: 4.0, ..example() };
    let end = after(design, 40.0, 3600.0);
    assert_near(end.li_inventory_lost, "0.005000");
    assert_eq!(end.fade_lithium, 0.0);
    assert_near(end.fade_cathode, "4.000e-4");
    assert_near(end.reservoir_mass_g, "3.4305");
    assert_near(40.0 * end.voltage / end.specific_energy_wh_kg, "3.5034305");
}

#[test]
fn the_current_stops_at_empty_and_at_full() {
    for (current_a, end) in [(20.0, 0.0), (-20.0, 1.0)] {
        let mut cell = Cell::new(half_full(), Some(298.15));
        cell.step(current_a, 100_000.0);
        let reached = cell.readouts();
        assert_eq!((reached.soc, cell.cycles()), (end, 0.25));
        cell.step(current_a, 100.0);
        let later = cell.readouts();
        assert_eq!([later.current, later.heat_generation, later.dendrite_risk], [0.0; 3]);
        assert_eq!([later.li_inventory_lost, later.fade_cathode], [reached.li_inventory_lost, reached.fade_cathode]);
    }
}

#[test]
fn each_step_of_a_warming_cell_follows_the_plain_equations_to_within_rounding() {
    let mut cell = Cell::new(Design { thermal_resistance_k_per_w: 20.0, ..example() }, Some(280.0));
    let mut lost = 0.0;
    for _ in 0..3000 {
        let (temperature_k, retention) = (cell.temperature_k, cell.readouts().capacity_retention);
        cell.step(40.0, 1.0);
        let resistance_ohm = 0.002 * (0.35 / 8.617_333e-5 * (1.0 / temperature_k - 1.0 / 298.15)).exp();
        let ramp = ((temperature_k - 298.15) / 20.0).exp();
        lost += (1.0 - 0.995) * (1.0 - cell.soc).max(0.01).powf(0.8) * ramp / (3600.0 * retention);
        assert!((cell.readouts().resistance_ohm / resistance_ohm - 1.0).abs() < 1e-14);
        assert!((cell.readouts().li_inventory_lost / lost - 1.0).abs() < 1e-14);
    }
}

const TWO_CELLS: &str = "[[part]]\nname = 'small'\n[part.thermodynamic]\n[part.electrochemical]\ncapacity_ah = 1\n\
    current = 1\ninternal_resistance = 1\n[[part]]\n[part.electrochemical]\ncapacity_ah = 40\nsoc = 0.5";

#[test]
fn the_largest_cell_is_driven_by_its_mode_unless_a_script_says_otherwise() {
    let mut run = run_of(TWO_CELLS);
    let mut current_after = |writes: &[(&str, f64)], scripted_a: Option<f64>| {
        writes.iter().for_each(|&(name, number)| run.set(name, number).unwrap());
        run.step(1, |rig, _| scripted_a.into_iter().for_each(|a| rig.set("battery.current", a).unwrap())).unwrap();
        get(&run, "battery.current")
    };
    assert_eq!(current_after(&[], None), 20.0);
    assert_eq!(current_after(&[("battery.mode", 1.0)], None), -40.0);
    assert_eq!(current_after(&[("battery.target_current", 1.5)], None), -1.5);
    assert_eq!(current_after(&[], Some(7.0)), 7.0);
    assert_eq!(current_after(&[], None), -1.5);
    assert_eq!(current_after(&[("battery.mode", 5.0), ("battery.target_current", 3.0)], None), -1.5);
    assert_eq!(current_after(&[("battery.mode", 2.0)], None), 3.0);
    assert_eq!(current_after(&[("battery.mode", 0.0)], None), 0.0);
    assert_eq!(current_after(&[("battery.current", -4.0)], None), -4.0);
    assert_eq!(current_after(&[], None), -4.0);
    assert!(get(&run, "part.small.temperature_c") > 25.0, "the other cell is stepped too");
    assert_eq!(get(&run, "battery.temperature_c"), 25.0);
}

#[test]
fn a_cycled_cell_loses_what_the_integral_over_its_depth_says() {
    let file = "[electrochemical]\ncapacity_ah = 40\n[values]\nbattery.auto_cycle = true\n[run]\nstep_s = 1";
    let mut run = run_of(file);
    while get(&run, "battery.cycle_count") < 10.0 {
        run.step(1, |_, _| {}).unwrap();
    }
    // Twenty half cycles, of 0.005 × ∫ D^0.8 and 1e-4 × ∫ D^1.5 each.
    assert_near(get(&run, "battery.li_inventory_lost"), "0.0556");
    assert_near(get(&run, "battery.fade_cathode"), "8.0e-4");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_design_that_a_file_may_hold_gives_finite_readouts(
        picks in prop::collection::vec(0..4, 64),
        steps in prop::collection::vec((-1.0..1.0_f64, -6.0..9.0_f64, -6.0..9.0_f64), 1..20),
        temperature_k in prop::sample::select(&[1.0, 298.15, 1e6][..]),
    ) {
        use corbel_lab::part::Section;
        let mut design = example();
        for (index, (key, pick)) in Design::KEYS.iter().zip(picks).enumerate().filter(|(_, (_, pick))| *pick < 2) {
            *design.field(index) = *if pick == 0 { key.range.start() } else { key.range.end() };
        }
        let mut cell = Cell::new(design, Some(temperature_k));
        for (sign, current, step) in steps {
            let before = cell.readouts();
            cell.step(10_f64.powf(current).copysign(sign), 10_f64.powf(step));
            let now = cell.readouts();
            prop_assert!(now.numbers().iter().all(|number| number.is_finite()), "{now:?}");
            prop_assert!((0.0..=1.0).contains(&now.soc) && now.capacity_retention <= before.capacity_retention);
        }
    }
}
