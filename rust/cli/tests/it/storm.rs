//! `corbel storm`.

use std::path::Path;

use serde_json::Value;

use crate::builds::example;
use crate::run::corbel_on;
use crate::shared::shared;

/// Runs each rating along one path.
fn check_every_rating(input: &Path, path: &str) {
    let reports: Vec<Value> =
        (0..6).map(|n| corbel_on("storm", input, &format!("--rating EF{n} {path} --seed 1 --json")).json()).collect();
    let column = |field: &str| -> Vec<u64> { reports.iter().map(|report| report[field].as_u64().unwrap()).collect() };
    assert!(column("maxPerTick").iter().all(|&most| most <= 96), "{reports:?}");
    assert_eq!(column("hanging"), [0; 6]);
    for field in ["destroyed", "aboveGround"] {
        assert!(column(field).is_sorted() && column(field)[5] > column(field)[0], "{field}: {:?}", column(field));
    }
}

#[test]
fn a_stronger_storm_never_does_less_to_a_house() {
    check_every_rating(&example("house.nbt"), "--from -30,-4 --to 45,-4");
}

#[test]
fn a_stronger_storm_never_does_less_to_a_village_and_leaves_nothing_hanging() {
    let Some(world) = shared("worlds/flat-village-1.21.11") else { return };
    check_every_rating(&world, "--from 120,246 --to 200,246");
}

#[test]
fn a_stronger_storm_never_does_less_to_a_forest_and_leaves_nothing_hanging() {
    let Some(world) = shared("worlds/dark-forest-26.1") else { return };
    check_every_rating(&world, "--from -10,60 --to 60,70");
}

/// The wind takes rubble from beside its foot in the tick in which it cuts a slab loose.
#[test]
fn peeling_the_ground_beside_a_build_leaves_none_of_it_hanging() {
    let Some(bridge) = shared("builds/wood-bridge.nbt") else { return };
    let report = corbel_on("storm", bridge, "--rating EF4 --from -20,0 --to 40,0 --seed 1 --json").json();
    assert!(report["hanging"] == 0 && report["fallen"] != 0, "{report}");
}

#[test]
fn the_seed_and_not_the_thread_count_decides_the_bytes() {
    let run = |options: &str| {
        corbel_on("storm", example("mine"), &format!("--rating ef3 --from 0,20 --to 60,24 --json {options}")).stdout
    };
    let first = run("--seed 5 --threads 1");
    assert!(first.contains("\"destroyed\""));
    assert_eq!(first, run("--seed 5 --threads 3"));
    assert_ne!(first, run("--seed -6"));
}

#[test]
fn it_reports_to_people_and_draws_the_storm() {
    let folder = tempfile::tempdir().unwrap();
    let png = folder.path().join("storm.png");
    let run =
        corbel_on("storm", example("house.nbt"), &format!("--rating 5 --from 6,-9 --to 6,-9 --png {}", png.display()));
    assert!(run.status == 0 && run.stdout.contains("EF5 across house.nbt"), "{}{}", run.stdout, run.stderr);
    assert!(std::fs::read(png).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn options_that_cannot_be_followed_are_named() {
    let cases = [
        ("--rating EF6 --from 0,0 --to 9,9", "EF5"),
        ("--rating EF1 --from 0,0,0 --to 9,9", "x,z"),
        ("--rating EF1 --from 0,0 --to 90000,0", "longest path"),
        ("--rating EF1 --from 0,0 --to 9,9 --ground 99", "--ground"),
        ("--rating EF1 --from 0,0 --to 9,9 --dimension the_end", "--dimension"),
    ];
    for (options, named) in cases {
        let run = corbel_on("storm", example("house.nbt"), options);
        assert!(run.status == 2 && run.stderr.contains(named), "{options}: {}", run.stderr);
    }
}
