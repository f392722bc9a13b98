//! Scenes and schematics in the real engine, loaded and broken from outside.

use corbel_engine::grid::Pos;
use corbel_engine::load::settle::{ModelKind, ModelOptions};
use corbel_engine::scene::Scene;
use corbel_lab::part::PartFile;
use corbel_lab::run::{Options, Run, Structure};

use super::{assert_near, get, in_project, load};

const TOP: Pos = Pos::new(0, 3, 0);
const FOOT: Pos = Pos::new(0, 1, 0);

/// Three blocks of 1 t each, which bear 1000 kN.
fn column() -> Run {
    let scene = br#"{
        "materials": {"clay": {"elastic": {"density": 1, "tension": 1, "compression": 1, "modulus": 10}}},
        "ground": [{"from": [-9, 0, -9], "to": [9, 0, 9]}],
        "blocks": [{"from": [0, 1, 0], "to": [0, 3, 0], "material": "clay"}]
    }"#;
    let structure = Structure::of_scene(&Scene::parse(scene).unwrap(), &Options::default()).unwrap();
    Run::new("column", &PartFile::default(), Some(structure)).unwrap()
}

fn structure(run: &mut Run) -> &mut Structure {
    run.rig_mut().structure_mut().unwrap()
}

fn settle(run: &mut Run) {
    let end_s = run.time_s() + 120.0;
    while get(run, "structure.busy") == 1.0 {
        assert!(run.time_s() < end_s, "it never came to rest");
        run.advance(0.05, |_, _| {}).unwrap();
    }
}

#[test]
fn a_scene_has_the_ratios_that_its_load_model_gives() {
    for (folder, model) in [("elastic", ModelKind::Elastic), ("laws", ModelKind::Classic)] {
        for file in std::fs::read_dir(in_project(&format!("rust/engine/tests/scenes/{folder}"))).unwrap() {
            let scene = Scene::parse(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
            let mut plain = model.build(scene.materials.clone(), ModelOptions::SCENE);
            scene.fill(&mut *plain);
            let _ = Scene::solve(&mut *plain);
            let structure = Structure::of_scene(&scene, &Options { model: Some(model), ..Options::default() }).unwrap();
            for stress in plain.stresses_above(0.05).into_iter().filter(|stress| !scene.breaks.contains(&stress.pos)) {
                let ratio = structure.ratio(stress.pos).unwrap();
                assert!((ratio / stress.ratio - 1.0).abs() < 0.02, "{}: {ratio} for {stress:?}", scene.name);
            }
        }
    }
}

#[test]
fn a_column_bears_loads_up_to_its_strength_and_then_falls() {
    let mut run = column();
    assert_near(get(&run, "structure.peak_ratio"), "0.02943");
    structure(&mut run).add_load(TOP, [0.0, -500.0, 0.0]).unwrap();
    structure(&mut run).add_load(TOP, [0.0, -460.0, 0.0]).unwrap();
    assert_eq!([get(&run, "structure.busy"), get(&run, "structure.load_kn")], [1.0, 960.0]);
    run.advance(0.05, |_, _| {}).unwrap();
    assert_near(structure(&mut run).ratio(FOOT).unwrap(), "0.9894");
    run.advance(60.0, |_, _| {}).unwrap();
    assert_eq!([get(&run, "structure.busy"), get(&run, "structure.blocks_fallen")], [0.0; 2]);

    structure(&mut run).clear_loads();
    settle(&mut run);
    assert_near(get(&run, "structure.peak_ratio"), "0.02943");

    structure(&mut run).set_load(TOP, [0.0, -980.0, 0.0]).unwrap();
    run.advance(0.5, |_, _| {}).unwrap();
    assert_near(get(&run, "structure.peak_ratio"), "1.0094");
    assert_eq!(get(&run, "structure.blocks_fallen"), 0.0, "an overload warns first");
    settle(&mut run);
    let end = ["blocks_fallen", "blocks_standing", "blocks_in_flight", "load_kn", "peak_ratio"];
    assert_eq!(end.map(|name| get(&run, &format!("structure.{name}"))), [3.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn what_a_script_breaks_brings_down_the_rest_and_what_it_places_has_weight() {
    let mut run = column();
    structure(&mut run).place_block(TOP.above(), "Clay").unwrap();
    settle(&mut run);
    assert_near(get(&run, "structure.peak_ratio"), "0.03924");
    structure(&mut run).break_block(FOOT.above()).unwrap();
    settle(&mut run);
    assert_eq!([get(&run, "structure.blocks_fallen"), get(&run, "structure.blocks_standing")], [2.0, 1.0]);

    let own = structure(&mut run);
    assert_eq!(
        [own.block(FOOT), own.block(FOOT.below()), own.block(TOP.above())],
        [Some("clay"), Some("ground"), None]
    );
    for (result, expected) in [
        (own.break_block(Pos::new(5, 5, 5)), "no block of the structure stands at"),
        (own.set_load(Pos::new(i32::MAX, i32::MIN, 0), [0.0; 3]), "no block of the structure stands at"),
        (own.set_load(FOOT, [f64::NAN; 3]), "a load must be"),
        (own.place_block(TOP, "cley"), "the nearest is \"clay\""),
        (own.place_block(Pos::new(999, 0, 0), "clay"), "too far"),
    ] {
        assert!(result.unwrap_err().to_string().contains(expected), "{expected}");
    }
}

#[test]
fn wind_bends_a_column_with_the_square_of_its_speed() {
    let mut run = column();
    let mut added_by = |speed_m_s: f64, heading_deg: f64| {
        run.set("wind.speed", speed_m_s).unwrap();
        run.set("wind.heading_deg", heading_deg).unwrap();
        settle(&mut run);
        assert_eq!(get(&run, "wind.speed"), speed_m_s);
        structure(&mut run).ratio(FOOT).unwrap() - 0.02943
    };
    let (breeze, gale) = (added_by(30.0, 90.0), added_by(60.0, 90.0));
    // At 60 m/s each block takes 1.3 × 2.205 kN, and the foot 4.5 m × that over a section modulus of 1/6 m³, less
    // the lift of 0.7 × 2.205 kN on the top.
    assert_near(gale, "0.0759");
    assert_near(gale / breeze, "4.00");
    assert_near(added_by(60.0, 180.0) / gale, "1.000");
    assert_near(added_by(0.0, 0.0), "0.00000");
}

#[test]
fn a_scenes_own_edit_is_made_once_the_run_begins() {
    let mut run = load("rust/engine/tests/scenes/elastic/table-two-legs-out.json");
    assert!(get(&run, "structure.peak_ratio") < 1.0 && get(&run, "structure.blocks_fallen") == 0.0);
    settle(&mut run);
    assert!(get(&run, "structure.blocks_fallen") > 0.0);
}

#[test]
fn a_schematic_stands_until_it_is_overloaded_and_falls_the_same_way_each_time() {
    let outcome = |adopt: bool| {
        let options = Options { adopt, ..Options::default() };
        let mut run = Run::load(&[in_project("examples/arch-bridge.nbt")], &options).unwrap();
        let peak = structure(&mut run).peak().unwrap();
        run.advance(60.0, |_, _| {}).unwrap();
        assert!((0.1..1.0).contains(&peak.ratio) && get(&run, "structure.blocks_fallen") == 0.0);
        structure(&mut run).set_load(peak.pos, [0.0, -1e5, 0.0]).unwrap();
        settle(&mut run);
        assert!(get(&run, "structure.blocks_fallen") > 0.0);
        run.recording()
    };
    assert_eq!(outcome(false), outcome(false));
    outcome(true);
}

#[test]
fn a_tornado_takes_what_lies_in_its_way_and_blows_over() {
    let fallen_by = |z: i32| {
        let options = Options { adopt: true, ..Options::default() };
        let mut run = Run::load(&[in_project("examples/house.nbt")], &options).unwrap();
        assert!(get(&run, "structure.peak_ratio") > 0.5, "an adopted build is solved before the run begins");
        structure(&mut run).summon_tornado(5.0, [0, z], 90.0, 10.0).unwrap();
        run.advance(4.0, |_, _| {}).unwrap();
        assert_eq!([get(&run, "wind.tornado_speed"), get(&run, "structure.busy")], [100.0, 1.0]);
        settle(&mut run);
        assert_eq!([get(&run, "wind.tornado_speed"), get(&run, "structure.blocks_in_flight")], [0.0; 2]);
        get(&run, "structure.blocks_fallen")
    };
    assert!(fallen_by(-5) > 50.0);
    assert_eq!(fallen_by(-300), 0.0);

    let mut run = column();
    let mut summon = |rating, lifetime_s| structure(&mut run).summon_tornado(rating, [0, 0], 0.0, lifetime_s);
    assert!(summon(6.0, 1.0).is_err() && summon(2.5, 1.0).is_err() && summon(2.0, f64::NAN).is_err());
    assert_eq!((0..20).take_while(|_| summon(0.0, 1.0).is_ok()).count(), 8);
}
