//! `corbel check`, on builds that players made. They are not part of the repository.

use std::fs;

use serde_json::json;

use crate::builds::Scratch;
use crate::check::{assert_suggestions_work, check};
use crate::shared::shared;

/// Each with its size and its count of blocks, as an independent reader found them.
const BUILDS: [(&str, [i32; 3], u64); 16] = [
    ("gothic-cathedral.litematic", [188, 131, 75], 111_635),
    ("hill-castle.schematic", [86, 82, 101], 113_270),
    ("stone-cathedral.nbt", [45, 32, 38], 10_863),
    ("mansion.litematic", [39, 41, 40], 7815),
    ("timber-house.schem", [21, 28, 20], 3201),
    ("viking-house.schematic", [23, 35, 23], 2492),
    ("cottage-v2.schem", [17, 12, 12], 627),
    ("cottage-v3.schem", [17, 12, 12], 627),
    ("tall-house.nbt", [19, 21, 26], 1831),
    ("cartographer-tower.nbt", [22, 48, 21], 2545),
    ("floating-castle-tower.nbt", [29, 48, 31], 8238),
    ("stone-bridge.nbt", [9, 9, 31], 697),
    ("wood-bridge.nbt", [5, 7, 27], 340),
    ("big-oak.nbt", [26, 22, 22], 2391),
    ("letters-multi-region.litematic", [29, 14, 1], 122),
    ("terrain-column.schem", [32, 384, 32], 101_763),
];

const HOUSES: [&str; 7] = [
    "cottage-v2.schem",
    "cottage-v3.schem",
    "timber-house.schem",
    "viking-house.schematic",
    "tall-house.nbt",
    "mansion.litematic",
    "stone-cathedral.nbt",
];

#[test]
fn every_build_opens_whole_and_loses_nothing_once_adopted() {
    let Some(folder) = shared("builds") else { return };
    for (name, size, blocks) in BUILDS {
        let report = check(folder.join(name), "--adopt");
        assert_eq!(
            [&report["size"], &report["blocks"], &report["falls"]],
            [&json!(size), &json!(blocks), &json!(0)],
            "{name}"
        );
        assert!(report["peak"].as_f64().unwrap() < 1.0 && report["suggestions"].is_null(), "{name}: {report}");
    }
}

#[test]
fn houses_lose_under_one_block_in_a_hundred() {
    let Some(folder) = shared("builds") else { return };
    for name in HOUSES {
        let report = check(folder.join(name), "--no-suggestions");
        let count = |field: &str| report[field].as_u64().unwrap();
        assert!(100 * (count("falls") + count("floating")) < count("structural"), "{name}: {report}");
    }
}

#[test]
fn a_cut_through_the_lowest_storey_brings_down_what_is_above() {
    let Some(folder) = shared("builds") else { return };
    for name in HOUSES {
        let path = folder.join(name);
        let layer = check(&path, "--no-suggestions")["ground"].as_i64().unwrap() + 2;
        let cut = check(&path, &format!("--adopt --cut-layer {layer} --no-suggestions"));
        // With the ground at the next layer up, the blocks that are not buried are those above the cut.
        let upper = check(&path, &format!("--adopt --ground {}", layer + 1));
        let above = upper["structural"].as_u64().unwrap() - upper["buried"].as_u64().unwrap();
        assert!(100 * cut["falls"].as_u64().unwrap() >= 99 * above, "{name}: {} of {above}", cut["falls"]);
    }
}

#[test]
fn the_adopted_cathedral_comes_down_whole_when_its_piers_are_cut() {
    let Some(folder) = shared("builds") else { return };
    let cut = check(folder.join("gothic-cathedral.litematic"), "--adopt --cut-layer 2 --no-suggestions");
    assert_eq!([&cut["collapse"]["from"], &cut["collapse"]["to"]], [&json!([0, 3, 0]), &json!([187, 130, 74])]);
    assert_eq!([&cut["falls"], &cut["fallsIsEstimate"]], [&json!(97_437), &json!(false)]);
}

#[test]
fn one_cottage_gives_one_analysis_whatever_its_format_and_name() {
    let Some(folder) = shared("builds") else { return };
    let scratch = Scratch::new();
    let misnamed = scratch.file("COTTAGE.litematic", fs::read(folder.join("cottage-v3.schem")).unwrap());
    let [v2, v3] = [folder.join("cottage-v2.schem"), misnamed].map(|path| {
        let mut report = check(path, "");
        report["solveMs"].take();
        report
    });
    assert_eq!(v2, v3);
}

#[test]
fn suggestions_mend_real_builds() {
    let Some(folder) = shared("builds") else { return };
    assert_suggestions_work(&folder.join("cartographer-tower.nbt"), "");
    assert_suggestions_work(&folder.join("cottage-v2.schem"), "--cut-layer 3");
}
