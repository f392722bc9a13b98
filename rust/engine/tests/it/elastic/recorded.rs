//! Scenes whose results were recorded from a direct solver.

use std::collections::BTreeMap;
use std::fs;

use corbel_engine::grid::Pos;
use corbel_engine::load::Solve;
use corbel_engine::load::elastic::{Elastic, Options};
use corbel_engine::scene::Scene;
use serde::Deserialize;

use super::shapes::{assert_close, ratios};

#[derive(Deserialize)]
struct Recording {
    expect: Expected,
}

#[derive(Deserialize)]
struct Expected {
    ratios: Vec<(i32, i32, i32, f64)>,
    fallen: Option<Vec<Pos>>,
    overloaded: Option<Vec<Pos>>,
}

#[test]
fn every_recorded_scene_has_its_ratios_and_its_falls() {
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenes/elastic")).unwrap().collect();
    assert!(files.len() >= 28);
    for file in files {
        let bytes = fs::read(file.unwrap().path()).unwrap();
        let (scene, Recording { expect }) = (Scene::parse(&bytes).unwrap(), serde_json::from_slice(&bytes).unwrap());
        let mut model = Elastic::new(scene.materials.clone(), Options::SCENE);
        scene.fill(&mut model);
        let (verdict, floating) = Scene::solve(&mut model);
        assert_eq!(verdict, Solve::Done, "{}", scene.name);
        let exact: BTreeMap<Pos, f64> =
            expect.ratios.iter().map(|&(x, y, z, ratio)| (Pos::new(x, y, z), ratio)).collect();
        assert_close(&ratios(&model), &exact, &scene.name);

        let collapse = scene.edit(&mut model, &floating).collapse;
        assert!(collapse.is_converged, "{}", scene.name);
        for (found, expected) in [(collapse.fallen(), expect.fallen), (collapse.overloaded(), expect.overloaded)] {
            if let Some(mut expected) = expected {
                expected.sort_unstable();
                assert_eq!(found, expected, "{}", scene.name);
            }
        }
    }
}
