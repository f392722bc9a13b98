//! `corbel law`.

use corbel_laws::catalogue::{self, MODULES};
use serde_json::{Value, json};

use crate::run::{Run, corbel};

fn law(line: &str) -> Run {
    corbel(["law"].into_iter().chain(line.split_whitespace()))
}

fn result(line: &str) -> Value {
    law(&format!("{line} --json")).json()["result"].clone()
}

#[test]
fn a_result_comes_with_its_unit() {
    assert_eq!(law("mechanics.kinetic_energy_scalar 10 2").stdout, "20 J\n");
    assert_eq!(law("numerics::smoothstep 0.5").stdout, "0.5\n");
    assert_eq!(
        law("mechanics.kinetic_energy_scalar 10 2 --json").json(),
        json!({ "law": "mechanics.kinetic_energy_scalar", "result": 20.0, "unit": "J" })
    );
}

#[test]
fn numbers_are_read_in_every_usual_form() {
    for (text, value) in [("-2", -2.0), ("1e-3", 1e-3), ("-1e-3", -1e-3), ("-1E+3", -1e3), ("-.5", -0.5), ("+4", 4.0)] {
        assert_eq!(result(&format!("thermodynamics.enthalpy_change_isobaric {text}")), value);
        assert_eq!(result(&format!("numerics.cubic_hermite -1e-9 -1e-9 {text} -1e-9 1")), value);
    }
    assert_eq!(result("numerics.erf -inf"), -1.0);
    assert_eq!(result("acoustics.axial_mode_frequency 2.0 3.5"), 98.0);
}

#[test]
fn options_go_anywhere_among_the_numbers() {
    for line in [
        "--json mechanics.spring_force -4e-0 -2",
        "mechanics.spring_force --json -4e-0 -2",
        "mechanics.spring_force -4e-0 --threads 1 -2 --json",
        "--json mechanics.spring_force -- -4e-0 -2",
    ] {
        assert_eq!(law(line).json()["result"], -8.0, "{line}");
    }
}

#[test]
fn json_carries_every_kind_of_result() {
    assert_eq!(result("structures.fracture_occurs 1.2e6 0.7e6"), true);
    assert_eq!(result("plasma.ignition_condition 0.5"), false);
    assert_eq!(result("plasma.ideal_ignition_temperature_kev"), 4.3);
    assert_eq!(result("thermodynamics.ideal_gas_pressure 1 300 0"), "Infinity");
    assert_eq!(result("numerics.gaussian_quantile 0 0 1"), "-Infinity");
    assert_eq!(result("optics.bragg_angle 9 1 1"), "NaN");
}

#[test]
fn a_wrong_name_or_argument_is_wrong_usage_and_is_explained() {
    for (line, cause) in [
        ("structures.euler_critcal_load 1 1 1 1", "did you mean structures.euler_critical_load?"),
        ("euler_critical_load 1 1 1 1", "did you mean structures.euler_critical_load?"),
        ("optic", "did you mean optics?"),
        ("optics bragg_angle", "optics is a module"),
        ("mechanics.spring_force 1", "(stiffness [N/m], stretch [m]) takes 2 arguments, not 1"),
        ("mechanics.spring_force 1 2 3 4 5 6 7 8 9 10 11", "not 11"),
        ("mechanics.spring_force 1 1,5", "argument 2, stretch, must be a number in m, not `1,5`"),
        ("mechanics.spring_force 1 2 --jsno", "there is no option --jsno"),
        ("mechanics.spring_force nan 1", "argument 1, stiffness"),
        ("mechanics.spring_force 1e999 1", "not `1e999`"),
        ("numerics.poisson_pmf 1.5 2", "a whole number from 0 to"),
    ] {
        let run = law(line);
        assert!(run.status == 2 && run.stderr.contains(cause) && run.stdout.is_empty(), "{line}: {}", run.stderr);
    }
}

#[test]
fn every_law_can_be_found_from_the_lists() {
    let (modules, listed) = (law("").stdout, law("--json").json());
    for (index, module) in MODULES.iter().enumerate() {
        assert!(modules.contains(module.name));
        assert_eq!(listed["modules"][index]["lawCount"], module.laws.len());
        let laws = law(module.name).stdout;
        assert!(module.laws.iter().all(|law| laws.contains(&format!("{}(", law.name))), "{laws}");
    }
    assert_eq!(law("control --json").json()["laws"][0]["law"], "control.mag_to_db");
}

#[test]
fn a_law_without_its_arguments_describes_itself() {
    let (text, doc) = (law("optics.bragg_angle").stdout, catalogue::find("optics.bragg_angle").unwrap().doc);
    for part in [doc, "1. order [integer]", "2. wavelength [m]", "→ [rad]"] {
        assert!(text.contains(part), "{text}");
    }
    let described = law("optics.bragg_angle --json").json();
    assert_eq!(described["parameters"][2], json!({ "name": "spacing", "unit": "m", "kind": "float" }));
    assert_eq!(described["gives"]["unit"], "rad");
}
