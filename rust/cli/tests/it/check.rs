//! `corbel check`, on builds made here.

use std::path::Path;

use serde_json::{Value, json};

use crate::builds::{Scratch, example};
use crate::run::corbel_on;

pub fn check(build: impl AsRef<Path>, options: &str) -> Value {
    corbel_on("check", build, &format!("--json {options}")).json()
}

/// Follows the suggestions in a new run, and returns how many there were.
#[track_caller]
pub fn assert_suggestions_work(build: &Path, options: &str) -> usize {
    let suggestions = &check(build, options)["suggestions"];
    let more: Vec<String> = serde_json::from_value(suggestions["options"].clone()).expect("there are suggestions");
    let mended = check(build, &format!("{options} {}", more.join(" ")));
    assert_eq!((&mended["falls"], &mended["edits"]["floating"]), (&json!(0), &json!(0)), "{suggestions}");
    let peaks = [&mended["edits"], suggestions].map(|report| report["peak"].as_f64().unwrap());
    assert!(peaks[0] <= 1.0 && (peaks[0] - peaks[1]).abs() < 0.02, "{peaks:?}");
    more.len()
}

#[test]
fn a_stone_overhang_holds_at_six_and_snaps_at_seven() {
    let scratch = Scratch::new();
    let six = check(scratch.overhang("stone", 6), "");
    assert_eq!((&six["size"], &six["blocks"], &six["structural"]), (&json!([9, 5, 3]), &json!(51), &json!(51)));
    assert_eq!((&six["overloaded"], &six["falls"], &six["grade"]), (&json!(0), &json!(0), &json!("C")));
    // The root of a cantilever is at 3ρgL² over the tensile strength.
    assert!((six["peak"].as_f64().unwrap() - 3.0 * 2.4 * 9.81 * 36.0 / 3000.0).abs() < 0.01, "{six}");
    assert!(six["suggestions"].is_null() && six["solveMs"].is_f64());

    let seven = check(scratch.overhang("stone", 7), "");
    // The root's joint overloads the block on either side of it.
    assert_eq!((&seven["overloaded"], &seven["falls"], &seven["grade"]), (&json!(2), &json!(8), &json!("F")));
    assert_eq!((&seven["collapse"]["from"], &seven["collapse"]["to"]), (&json!([2, 4, 1]), &json!([9, 4, 1])));
}

#[test]
fn the_report_names_the_weak_beam_and_a_way_to_mend_it() {
    let scratch = Scratch::new();
    let build = scratch.overhang("oak_planks", 11);
    let percent = (check(&build, "")["peak"].as_f64().unwrap() * 100.0).round();
    let report = corbel_on("check", &build, "").stdout;
    for line in
        [&format!("the oak beam at 3,4,1 is at {percent}% in bending"), "11 blocks would fall", "a prop of oak log"]
    {
        assert!(report.contains(line), "{line:?} is not in:\n{report}");
    }
}

#[test]
fn suggestions_work_when_followed() {
    let scratch = Scratch::new();
    assert_eq!(assert_suggestions_work(&scratch.overhang("stone", 9), ""), 1);
    assert!(assert_suggestions_work(&scratch.overhang("stone", 40), "") <= 4);
    assert!(assert_suggestions_work(&scratch.overhang("stone", 30), "--model classic") <= 12);
    assert!(assert_suggestions_work(&example("house.nbt"), "") <= 2);
    assert!(assert_suggestions_work(&example("tower.nbt"), "--break 1,1,0:2,2,2") <= 6);
    assert!(assert_suggestions_work(&example("arch-bridge.nbt"), "--cut-layer 1") <= 24);
    let crushed = scratch.build(&[([0, 0, 0], [0, 0, 0], "white_wool"), ([0, 1, 0], [0, 13, 0], "iron_block")]);
    assert!(assert_suggestions_work(&crushed, "--ground 0") <= 2);
}

#[test]
fn what_floats_as_found_is_counted_apart_and_can_be_propped_or_adopted() {
    let scratch = Scratch::new();
    let build = scratch.build(&[([0, 0, 0], [4, 0, 4], "stone"), ([1, 6, 1], [3, 6, 3], "oak_planks")]);
    let found = check(&build, "");
    assert_eq!((&found["floating"], &found["falls"]), (&json!(9), &json!(0)));
    assert_eq!(assert_suggestions_work(&build, ""), 1);
    let adopted = check(&build, "--adopt");
    assert!(adopted["floating"] == 9 && adopted["adoption"]["anchors"] != 0 && adopted["suggestions"].is_null());
}

#[test]
fn adoption_saves_a_build_and_edits_come_after_it() {
    let scratch = Scratch::new();
    let build = scratch.overhang("stone", 12);
    let adopted = check(&build, "--adopt");
    assert!(
        adopted["falls"] == 0 && adopted["overloaded"] != 0 && adopted["peak"].as_f64().unwrap() <= 0.9,
        "{adopted}"
    );
    assert_eq!(check(&build, "--adopt --break 5,4,1")["falls"], 9);
    assert_eq!(check(&build, "--cut-layer 2 --adopt")["falls"], 18 + 12);
}

#[test]
fn obsidian_holds_a_deck_in_the_sky_and_furniture_does_not() {
    let scratch = Scratch::new();
    let falls_with = |block: &str| {
        let build = scratch.build(&[([0, 0, 0], [2, 3, 2], "oak_planks")]);
        check(build, &format!("--cut-layer 2 --place 1,4,1={block}"))["falls"].clone()
    };
    assert_eq!(["obsidian", "anvil", "enchanting_table"].map(falls_with), [0, 10, 10]);
}

#[test]
fn a_raft_floats_until_its_water_is_taken() {
    let scratch = Scratch::new();
    let (bed, pond) = (([0, 0, 0], [4, 0, 4], "sand"), ([0, 1, 0], [4, 2, 4], "water"));
    let build = scratch.build(&[bed, pond, ([1, 3, 1], [3, 4, 3], "oak_planks")]);
    let found = check(&build, "");
    assert_eq!([&found["floating"], &found["falls"]], [0, 0]);
    assert_eq!(check(&build, "--cut-layer 2")["falls"], 18);
}

#[test]
fn no_prop_is_taller_than_the_world() {
    let scratch = Scratch::new();
    let props_under = |y: i32| {
        let build = scratch.build(&[([0, 0, 0], [0, 0, 0], "stone"), ([0, y, 0], [0, y, 0], "stone")]);
        check(build, "")["suggestions"]["props"].as_array().unwrap().len()
    };
    assert_eq!([20, 30_000].map(props_under), [1, 0]);
}

#[test]
fn the_ground_is_inferred_and_can_be_set() {
    let scratch = Scratch::new();
    let build = scratch.build(&[([7, 0, 0], [7, 1, 0], "stone"), ([0, 2, 0], [15, 2, 0], "stone")]);
    let inferred = check(&build, "");
    assert_eq!([&inferred["ground"], &inferred["buried"], &inferred["structural"], &inferred["falls"]], [2, 2, 18, 0]);
    assert_ne!(check(&build, "--ground 0")["falls"], 0);
    assert_eq!(check(&build, "--cut-layer 0")["falls"], 16);
    assert_eq!(corbel_on("check", &build, "--ground 3").status, 2);
}

#[test]
fn an_edit_that_hits_nothing_is_pointed_out() {
    let run = corbel_on("check", example("tower.nbt"), "--break -3,4,5 --cut-layer -2 --json");
    assert_eq!(run.json()["falls"], 0);
    assert!(
        run.stderr.contains("--break -3,4,5 changes nothing") && run.stderr.contains("--cut-layer -2 changes nothing")
    );
}

#[test]
fn the_settings_choose_the_model_unless_the_option_does() {
    let scratch = Scratch::new();
    let config = scratch.file("corbel.json", r#"{"structures": {"model": "classic"}}"#);
    let options = format!("--config {}", config.display());
    let (classic, elastic) = (check(example("house.nbt"), &options), check(example("house.nbt"), ""));
    assert!(classic["model"] == "classic" && classic["peak"] != elastic["peak"]);
    assert_eq!(check(example("house.nbt"), &format!("{options} --model elastic"))["peak"], elastic["peak"]);
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|count| {
        let mut report = check(example("house.nbt"), &format!("--threads {count}"));
        report["solveMs"].take();
        report
    });
    assert_eq!(one, three);
}

#[test]
fn a_build_with_nothing_solid_stands() {
    let scratch = Scratch::new();
    let build = scratch.build(&[([0, 0, 0], [1, 1, 1], "air"), ([0, 0, 0], [0, 0, 0], "torch")]);
    let pictures = ["png", "html", "animation"].map(|kind| format!("--{kind} {}", scratch.path(kind).display()));
    let report = check(build, &pictures.join(" "));
    assert_eq!([&report["blocks"], &report["structural"], &report["falls"]], [1, 0, 0]);
}

#[test]
fn a_charge_cracks_a_tower_and_a_greater_one_drops_it() {
    let light = check(example("tower.nbt"), "--blast -1,1,1=2 --no-suggestions");
    assert!(light["falls"] == 0 && light["edits"]["removed"] == 0 && light["edits"]["damaged"] != 0, "{light}");
    let heavy = check(example("tower.nbt"), "--blast 1,2,1=12 --no-suggestions");
    assert!(heavy["falls"] != 0 && heavy["edits"]["removed"] != 0, "{heavy}");
    assert!(corbel_on("check", example("tower.nbt"), "--blast 1,2,1=big").stderr.contains("must be a number"));
}
