//! The data of the agent tools: the nine equations, and how materials look.

use corbel_laws::catalogue::Value;
use corbel_laws::{appearance, equations};

use crate::assert_near;

fn result(name: &str, arguments: &[f64]) -> f64 {
    let Ok(Value::Float(value)) = equations::find(name).unwrap().call(arguments) else { panic!("{name}") };
    value
}

#[test]
fn the_equations_give_the_published_values() {
    let cases: [(&str, &[f64], f64); 10] = [
        ("ideal_gas_pressure", &[1.0, 300.0, 0.0224], 111_348.0),
        ("kinetic_energy", &[10.0, 2.0], 20.0),
        ("gravitational_force", &[5.972e24, 1.0, 6.371e6], 9.8195),
        ("heat_transfer_conduction", &[1.7, 1.0, 1000.0, 1.0], 1700.0),
        ("nernst_potential", &[2.23, 298.15, 2.0, 1.0], 2.23),
        ("nernst_potential", &[2.23, 298.15, 2.0, 10.0], 2.2004),
        ("escape_velocity", &[5.972e24, 6.371e6], 11_186.0),
        ("spring_force", &[100.0, 0.2], -20.0),
        ("drag_force", &[1.05, 1.225, 1.0, 50.0], 1607.8),
        ("buoyancy_force", &[1000.0, 1.0], 9806.65),
    ];
    for (name, arguments, expected) in cases {
        // Close enough to tell the rounded constants from the exact ones.
        assert!((result(name, arguments) / expected - 1.0).abs() < 3e-5, "{name}");
    }
    assert!(equations::ALL.iter().all(|equation| cases.iter().any(|case| case.0 == equation.name)));
}

#[test]
fn what_is_too_small_is_raised() {
    assert_near([result("ideal_gas_pressure", &[1.0, 1.0, 0.0])], [8314.0]);
    assert_near([result("gravitational_force", &[1e3, 1e3, -5.0])], [66.74]);
    assert_near([result("heat_transfer_conduction", &[1.0, 1.0, 1.0, 0.0])], [1000.0]);
    assert_near([result("nernst_potential", &[0.0; 4])], [5.9523e-3]);
    assert_near([result("escape_velocity", &[1e8, 0.0])], [3.6535]);
}

#[test]
fn an_unknown_equation_lists_the_nine() {
    let message = equations::find("drag").unwrap_err().to_string();
    assert!(message.contains("did you mean drag_force?"));
    assert_eq!(equations::ALL.iter().filter(|equation| message.contains(equation.name)).count(), 9);
}

#[test]
fn a_formula_is_filled_with_every_argument() {
    assert_eq!(equations::filled(equations::find("spring_force").unwrap(), &[100.0, -0.2]), "−100 × (-0.2)");
    for equation in equations::ALL {
        let arguments = &[101.0, 202.0, 303.0, 404.0][..equation.parameters.len()];
        let formula = equations::filled(equation, arguments);
        assert!(arguments.iter().all(|value| formula.contains(&value.to_string())), "{formula}");
    }
}

#[test]
fn an_appearance_is_found_however_its_name_is_written() {
    let look = appearance::named("corroded_metal").unwrap();
    assert_eq!([look.roughness, look.metallic, look.reflectance], [0.7, 0.8, 0.5]);
    assert!(appearance::ALL.iter().all(|look| appearance::named(&look.name.to_uppercase()) == Some(*look)));
    assert_eq!((appearance::ALL.len(), appearance::named("cheese")), (22, None));
}
