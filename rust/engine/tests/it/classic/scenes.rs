//! The recorded scenes, and the scene format.

use std::path::Path;

use corbel_engine::grid::Pos;
use corbel_engine::load::classic::{Classic, ClassicOptions};
use corbel_engine::scene::Scene;
use serde::Deserialize;

#[derive(Deserialize)]
struct Recorded {
    expect: Expected,
}

#[derive(Deserialize)]
struct Expected {
    blocks: usize,
    stress: Vec<(i32, i32, i32, f64, f64)>,
    fallen: Vec<Pos>,
    overloaded: Vec<Pos>,
}

const COLUMN: &str = r#"{"materials": {"stone": {"mass": 3, "maxLoad": 100}},
    "ground": [{"from": [0,0,0], "to": [4,0,0]}],
    "blocks": [{"from": [0,1,0], "to": [0,3,0], "material": "stone"}], "break": []}"#;

fn fallen(text: &str) -> Vec<Pos> {
    let scene = Scene::parse(text.as_bytes()).unwrap();
    let mut model = Classic::new(scene.materials.clone(), ClassicOptions::default());
    scene.fill(&mut model);
    let (_, floating) = Scene::solve(&mut model);
    scene.edit(&mut model, &floating).collapse.fallen()
}

#[test]
fn every_recorded_scene_is_reproduced() {
    let files: Vec<_> = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenes/laws").read_dir().unwrap().collect();
    assert_eq!(files.len(), 34);
    for file in files {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        let (scene, Recorded { mut expect }) = (Scene::parse(&bytes).unwrap(), serde_json::from_slice(&bytes).unwrap());
        let mut model = Classic::new(scene.materials.clone(), ClassicOptions::default());
        scene.fill(&mut model);
        let (_, floating) = Scene::solve(&mut model);
        assert_eq!(scene.block_count(), expect.blocks, "{}", scene.name);
        for (x, y, z, load, moment) in expect.stress {
            let (v, m) = model.load_and_moment(Pos::new(x, y, z)).unwrap();
            // The files hold six decimals.
            let is_same = |found: f64, recorded: f64| ((found * 1e6).round() / 1e6 - recorded).abs() < 1e-9;
            assert!(is_same(v, load) && is_same(m, moment), "{} at {x},{y},{z}", scene.name);
        }
        let collapse = scene.edit(&mut model, &floating).collapse;
        expect.fallen.sort();
        expect.overloaded.sort();
        assert_eq!((collapse.fallen(), collapse.overloaded()), (expect.fallen, expect.overloaded), "{}", scene.name);
    }
}

#[test]
fn breaking_the_ground_drops_what_stood_on_it() {
    assert_eq!(fallen(&COLUMN.replace(r#""break": []"#, r#""break": [[0,0,0]]"#)).len(), 3);
}

#[test]
fn a_placement_can_catch_what_floated_as_built() {
    let floating = COLUMN.replace("[0,1,0]", "[0,2,0]");
    assert_eq!(fallen(&floating).len(), 2);
    assert_eq!(fallen(&floating.replace(r#""break": []"#, r#""place": [{"at": [0,1,0], "material": "stone"}]"#)), []);
}

#[test]
fn a_material_of_one_model_is_scaled_from_stone_for_the_other() {
    let material = |keys: &str| {
        Scene::parse(COLUMN.replace(r#""mass": 3, "maxLoad": 100"#, keys).as_bytes()).unwrap().materials[0]
    };
    let classic = material(r#""mass": 1, "maxLoad": 50"#);
    assert_eq!((classic.tension_mpa, classic.compression_mpa, classic.density_t_m3), (1.5, 4.0, 2.4));
    let elastic =
        material(r#""elastic": {"density": 4.8, "tension": 1, "compression": 2, "modulus": 5, "volume": 0.25}"#);
    assert_eq!((elastic.mass, elastic.max_load), (1.5, 25.0));
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let members = |bytes: &[u8]| Scene::parse(bytes).unwrap().members().collect::<Vec<_>>();
    let marked = format!("\u{feff}{}\r\n", COLUMN.replace('\n', "\r\n"));
    for bytes in [
        marked.clone().into_bytes(),
        COLUMN.replace("[0,3,0]", "[0.0,3.0,0.0]").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        COLUMN.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        COLUMN.replace("stone", "grès").chars().map(|c| c as u8).collect(),
        COLUMN.replace("stone", "“stone”").into_bytes(),
        COLUMN.replace(r#": "stone""#, r#": "Stone""#).into_bytes(),
        COLUMN.replace(r#"[0,1,0], "to": [0,3,0]"#, r#"[0,3,0], "to": [0,1,0]"#).into_bytes(),
    ] {
        assert_eq!(members(&bytes), members(COLUMN.as_bytes()));
    }
}

#[test]
fn a_bad_scene_is_refused_with_the_place_and_the_cause() {
    for (clean, faulty, message) in [
        (COLUMN, " ", "the file is empty"),
        (COLUMN, "[1]", "is not a scene"),
        ("[0,3,0]", "[0,3]", "line 3"),
        ("[0,3,0]", "[0,3.5,0]", "3.5 is not a whole number"),
        (r#": "stone""#, r#": "stoen""#, r#"blocks[0] is made of "stoen""#),
        (r#""mass": 3"#, r#""mass": -3"#, r#"material "stone" has mass -3"#),
        (r#""mass": 3, "#, "", "needs mass and maxLoad"),
        ("maxLoad", "maxload", "unknown field `maxload`"),
        ("break", "Breaks", r#"write "break""#),
        ("[4,0,0]", "[2147483647,0,0]", "ground[0] names 2147483647,0,0"),
        ("[0,3,0]", "[9000000,9000000,9000000]", "blocks[0] makes the scene too large"),
        ("[0,3,0]", "[199,200,199]", "has 8000000 blocks"),
        (r#""break": []"#, r#""blast": {"at": [0,0,0], "power": 1e9}"#, "blast has power"),
    ] {
        let error = Scene::parse(COLUMN.replace(clean, faulty).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
