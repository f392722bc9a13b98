//! The tables of docs/lab.md come from the declarations. `CORBEL_UPDATE=1` rewrites them.

use corbel_lab::cell::{Design, Readouts};
use corbel_lab::part::{Section, Thermodynamic, Timing};
use corbel_lab::run::{DEFAULT_THRESHOLDS, DRIVE_VALUES, Structure};
use corbel_lab::words::{figure, span};

use super::{in_project, run_of};

fn keys<S: Section>(unset: &str) -> String {
    let row = |key: &corbel_lab::part::Key| {
        let default = if key.default == 0.0 { unset.into() } else { figure(key.default) };
        format!("| `{}` | {default} | {} | {} |\n", key.name, &span(&key.range)["from ".len()..], key.meaning)
    };
    "| Key | Default | Range | Meaning |\n|---|---|---|---|\n".to_owned() + &S::KEYS.iter().map(row).collect::<String>()
}

fn values(prefix: &str, rows: &[(&str, &str)]) -> String {
    let row = |(name, meaning): &(&str, &str)| format!("| `{prefix}{name}` | {meaning} |\n");
    "| Value | Meaning |\n|---|---|\n".to_owned() + &rows.iter().map(row).collect::<String>()
}

#[test]
fn the_manuals_tables_are_those_of_the_code_and_its_examples_run() {
    let path = in_project("docs/lab.md");
    let written = std::fs::read_to_string(&path).unwrap();
    let limit = |limit: Option<f64>| limit.map(figure).unwrap_or_default();
    let thresholds =
        DEFAULT_THRESHOLDS.map(|(name, below, above)| format!("| `{name}` | {} | {} |\n", limit(below), limit(above)));
    let mut fresh = written.clone();
    for (name, table) in [
        ("thermodynamic", keys::<Thermodynamic>("0")),
        ("electrochemical", keys::<Design>("")),
        ("run", keys::<Timing>("")),
        ("readouts", values("battery.", &Readouts::ALL)),
        ("drive", values("battery.", &DRIVE_VALUES.map(|(name, _, meaning)| (name, meaning)))),
        ("structure", values("", &Structure::VALUES)),
        ("thresholds", "| Value | Below | Above |\n|---|---|---|\n".to_owned() + &thresholds.concat()),
    ] {
        let mark = format!("<!-- generated: {name} -->\n");
        let start = fresh.find(&mark).unwrap() + mark.len();
        let end = start + fresh[start..].find("<!-- end -->").unwrap();
        fresh.replace_range(start..end, &table);
    }
    if std::env::var_os("CORBEL_UPDATE").is_some() {
        std::fs::write(path, &fresh).unwrap();
    } else {
        assert!(written == fresh, "docs/lab.md is out of date: run this test with CORBEL_UPDATE=1");
    }
    assert!(corbel_laws::material::Material::KEYS.iter().all(|key| fresh.contains(&format!("`{key}`"))));
    for example in fresh.split("```toml\n").skip(1) {
        run_of(example.split("```").next().unwrap()).step(1, |_, _| {}).unwrap();
    }
}
