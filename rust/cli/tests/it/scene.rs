//! `corbel scene`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::builds::Scratch;
use crate::run::corbel_on;

fn recorded(name: &str) -> (PathBuf, Value) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../engine/tests/scenes/{name}.json"));
    let scene: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    (path, scene["expect"].clone())
}

fn sorted_rows(rows: &Value) -> Vec<Vec<f64>> {
    let mut rows: Vec<Vec<f64>> = serde_json::from_value(rows.clone()).unwrap();
    rows.sort_by(|a, b| a.partial_cmp(b).unwrap());
    rows
}

#[test]
fn the_classic_model_prints_a_scene_as_it_was_recorded() {
    let (path, expected) = recorded("laws/house-undermined");
    let printed = corbel_on("scene", path, "--model classic --json").json();
    assert_eq!(printed["blocks"], expected["blocks"]);
    for field in ["stress", "fallen", "overloaded"] {
        assert_eq!(sorted_rows(&printed[field]), sorted_rows(&expected[field]), "{field}");
    }
}

#[test]
fn the_elastic_model_is_the_default() {
    let (path, expected) = recorded("elastic/cantilever-7");
    let printed = corbel_on("scene", path, "--json").json();
    assert_eq!(sorted_rows(&printed["fallen"]), sorted_rows(&expected["fallen"]));
    let (found, wanted) = (sorted_rows(&printed["ratios"]), sorted_rows(&expected["ratios"]));
    assert!(found.len() == 7 && found.iter().zip(wanted).all(|(found, wanted)| (found[3] - wanted[3]).abs() < 0.01));
}

#[test]
fn the_settings_choose_the_model_unless_the_option_does() {
    let scratch = Scratch::new();
    let config = scratch.file("corbel.json", r#"{"structures": {"model": "classic"}}"#);
    let model = |option: &str| {
        let options = format!("--json --config {} {option}", config.display());
        corbel_on("scene", recorded("laws/ring").0, &options).json()["model"].take()
    };
    assert_eq!([model(""), model("--model elastic")], ["classic", "elastic"]);
}

#[test]
fn timing_takes_the_place_of_the_rows() {
    let printed = corbel_on("scene", recorded("laws/house-undermined").0, "--model classic --time --json").json();
    assert!(printed["solveMs"].is_f64() && printed["editMs"].is_f64());
    assert_eq!((&printed["fallenCount"], printed.get("stress"), printed.get("ratios")), (&json!(91), None, None));
}

#[test]
fn a_blast_is_reported_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let (path, picture) = (folder.path().join("post.json"), folder.path().join("post.png"));
    let scene = json!({
        "materials": {"stone": {"mass": 3, "maxLoad": 100}},
        "ground": [{"from": [0, 0, 0], "to": [0, 0, 0]}],
        "blocks": [{"from": [0, 1, 0], "to": [0, 9, 0], "material": "stone"}],
        "blast": {"at": [1, 3, 0], "power": 2.5},
    });
    std::fs::write(&path, scene.to_string()).unwrap();
    let printed = corbel_on("scene", &path, &format!("--model classic --json --png {}", picture.display())).json();
    assert_eq!(
        (&printed["destroyed"], &printed["damaged"]),
        (&json!([[0, 2, 0], [0, 3, 0], [0, 4, 0]]), &json!([[0, 1, 0]]))
    );
    assert_eq!(sorted_rows(&printed["fallen"]).len(), 5);
    assert!(std::fs::read(picture).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_file_that_is_no_scene_is_named_with_its_fault() {
    let run = corbel_on("scene", Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml"), "");
    assert!(
        run.status == 1 && run.stderr.contains("Cargo.toml") && run.stderr.contains("not a scene"),
        "{}",
        run.stderr
    );
    assert_eq!(corbel_on("scene", recorded("laws/ring").0, "--model plastic").status, 2);
}
