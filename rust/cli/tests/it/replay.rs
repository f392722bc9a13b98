//! `corbel replay`.

use std::fs;

use serde_json::Value;

use crate::builds::Scratch;
use crate::run::corbel_on;

pub const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../store/tests/fixtures/recording-1.corbelrec");

/// The physics may have been corrected since it was made, so its ticks may differ.
#[test]
fn a_recording_is_read_to_its_end_and_drawn() {
    let scratch = Scratch::new();
    let picture = scratch.path("picture.png");
    let run = corbel_on("replay", RECORDING, &format!("--json --png {}", picture.display()));
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    assert!(report["ticks"].as_u64().unwrap() > 200 && report["complete"] == true, "{report}");
    assert_eq!(run.status, if report["identical"] == true { 0 } else { 3 });
    assert_eq!(report["identical"], report["firstDifference"].is_null());
    assert!(fs::metadata(picture).unwrap().len() > 20_000 && !run.stderr.contains("empty"), "{}", run.stderr);
}

#[test]
fn a_cut_recording_is_partial_and_another_file_is_refused() {
    let scratch = Scratch::new();
    let bytes = fs::read(RECORDING).unwrap();
    let cut = corbel_on("replay", scratch.file("cut.corbelrec", &bytes[..bytes.len() - 20]), "");
    assert!(cut.status == 3 && cut.stderr.contains("cut short") && cut.stdout.contains("ticks"), "{}", cut.stderr);
    let other = corbel_on("replay", scratch.overhang("stone", 3), "");
    assert!(other.status == 1 && other.stderr.contains("not a Corbel recording"), "{}", other.stderr);
}
