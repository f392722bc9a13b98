//! Finding and calling laws by name.

use std::collections::BTreeSet;

use corbel_laws::catalogue::{self, Kind, MODULES, Value};
use corbel_laws::modules::numerics;

#[test]
fn each_module_has_all_its_laws() {
    let counts: Vec<_> = MODULES.iter().map(|module| (module.name, module.laws.len())).collect();
    let expected = [
        ("thermodynamics", 28),
        ("thermocycles", 41),
        ("structures", 41),
        ("mechanics", 22),
        ("electrical", 24),
        ("chemistry", 62),
        ("propulsion", 37),
        ("optics", 31),
        ("acoustics", 22),
        ("nuclear", 33),
        ("plasma", 27),
        ("control", 8),
        ("numerics", 17),
    ];
    assert_eq!(counts, expected);
    assert_eq!(catalogue::all().map(|law| law.path()).collect::<BTreeSet<_>>().len(), 393);
}

#[test]
fn every_law_has_a_doc_and_units() {
    for law in catalogue::all() {
        assert!(law.doc.ends_with('.') && !law.doc.contains(['\n', '|']), "{law}");
        assert!(!law.result_unit.is_empty() && law.parameters.iter().all(|each| !each.unit.is_empty()), "{law}");
    }
}

#[test]
fn a_wrong_name_suggests_the_nearest() {
    for (typed, meant) in [
        ("structures.bending_stres", "structures.bending_stress"),
        ("strcutures.bending_stress", "structures.bending_stress"),
        ("Structures::Bending_Stress", "structures.bending_stress"),
        ("optics.bending_stress", "structures.bending_stress"),
        ("bending_stress", "structures.bending_stress"),
        ("mechanics.kinetic_energy", "mechanics.kinetic_energy_scalar"),
        ("thermodynamics.carnot", "thermodynamics.carnot_efficiency"),
        ("numerics.efr", "numerics.erf"),
        ("mechanic", "mechanics"),
    ] {
        let message = catalogue::find(typed).unwrap_err().to_string();
        assert!(message.ends_with(&format!("`{typed}`; did you mean {meant}?")), "{message}");
    }
    assert!(catalogue::module("plasam").unwrap_err().to_string().ends_with("did you mean plasma?"));
}

#[test]
fn a_message_stays_short_and_plain_whatever_it_quotes() {
    let message = catalogue::find(&"\u{1b}é\n".repeat(100_000)).unwrap_err().to_string();
    assert!(message.len() < 500 && !message.contains(char::is_control), "{message}");
}

#[test]
fn a_wrong_argument_names_what_is_expected() {
    let law = catalogue::find("numerics.poisson_cdf").unwrap();
    let refusal = |arguments: &[f64]| law.call(arguments).unwrap_err().to_string();
    assert_eq!(refusal(&[1.0]), "numerics.poisson_cdf(count [integer], mean [1]) takes 2 arguments, not 1");
    for count in [-1.0, 0.5, 4_294_967_296.0, f64::INFINITY, f64::NAN] {
        assert!(refusal(&[count, 1.0]).contains("argument 1, count, must be a whole number from 0 to 4294967295"));
    }
}

#[test]
fn named_arguments_are_all_there_and_all_numbers() {
    let law = catalogue::find("mechanics.spring_force").unwrap();
    assert_eq!(law.arrange([("stretch", Ok(2.0)), ("stiffness", Ok(5.0))]), Ok(vec![5.0, 2.0]));
    for (second, cause) in [
        (None, "is missing stiffness"),
        (Some(("stifness", Ok(5.0))), "did you mean stiffness?"),
        (Some(("stiffness", Err("soft".to_owned()))), "must be a number in N/m, not `soft`"),
        (Some(("stretch", Ok(5.0))), "given twice"),
    ] {
        let message = law.arrange([("stretch", Ok(2.0))].into_iter().chain(second)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn every_law_answers_for_every_mix_of_extreme_arguments() {
    for law in catalogue::all() {
        let mut mixes = vec![vec![]];
        for parameter in law.parameters {
            let values = match parameter.kind {
                Kind::Integer { least, most } => vec![least as f64, 0.0, 9_999.0, 10_000.0, most as f64],
                _ => vec![f64::NEG_INFINITY, -1.0, 0.0, 5e-324, 1.0, f64::MAX, f64::INFINITY, f64::NAN],
            };
            mixes =
                mixes.iter().flat_map(|mix| values.iter().map(move |&value| [&mix[..], &[value]].concat())).collect();
        }
        for mix in mixes {
            assert_eq!(matches!(law.call(&mix).unwrap(), Value::Bool(_)), law.result_kind == Kind::Bool, "{law}");
        }
    }
}

#[test]
fn the_normal_quantile_undoes_the_distribution() {
    for z in (-370..=30).map(|tenths| f64::from(tenths) / 10.0) {
        let back = numerics::gaussian_quantile(numerics::gaussian_cdf(z, 0.0, 1.0), 0.0, 1.0);
        assert!((back - z).abs() < 1e-12, "{z} came back as {back}");
    }
}

#[test]
fn printed_values_read_back_exactly() {
    for value in [0.1 + 0.2, -1e-300, 6.02214076e23, 1e-4, 123_456_789_012.5, f64::INFINITY, f64::NEG_INFINITY] {
        assert_eq!(Value::Float(value).to_string().parse(), Ok(value));
    }
}
