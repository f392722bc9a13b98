//! `corbel script`: what scripts can do, the examples, and the options.

use std::fmt::Write;
use std::fs;

use corbel_laws::catalogue::{self, Kind};
use serde_json::Value;

use crate::builds::{Scratch, example};
use crate::run::{Run, corbel_on};

/// It is crushed by 8 MPa on a square metre, of which 3 × 2.4 t are its own weight.
const COLUMN: &str = r#"{
  "materials": {"stone": {"elastic": {"density": 2.4, "tension": 3, "compression": 8, "modulus": 10}}},
  "ground": [{"from": [0, 0, 0], "to": [0, 0, 0]}],
  "blocks": [{"from": [0, 1, 0], "to": [0, 3, 0], "material": "stone"}]
}"#;

fn run_text(source: impl AsRef<[u8]>, options: &str) -> Run {
    corbel_on("script", Scratch::new().file("test.rn", source), &format!("--json {options}"))
}

fn lab(name: &str) -> String {
    example("lab").join(name).display().to_string()
}

pub fn log(report: &Value) -> Vec<&str> {
    report["log"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap()).collect()
}

fn value(report: &Value, name: &str, figure: &str) -> f64 {
    report["values"][name][figure].as_f64().unwrap_or_else(|| panic!("no {name} in {report}"))
}

#[test]
fn every_law_gives_a_script_what_it_gives_the_library() {
    let (mut source, mut expected) = (String::from("pub fn on_init() {\n"), Vec::new());
    for law in catalogue::all() {
        let sample = |(index, kind)| if kind == Kind::Float { 0.9 - 0.13 * index as f64 } else { 2.0 };
        let arguments: Vec<f64> = law.parameters.iter().map(|own| own.kind).enumerate().map(sample).collect();
        let list: Vec<String> = arguments.iter().map(f64::to_string).collect();
        writeln!(source, "dbg(realism::{}::{}({}));", law.module, law.name, list.join(", ")).unwrap();
        expected.push((law, law.call(&arguments).unwrap()));
    }
    let report = run_text(source + "}", "").json();
    assert_eq!(log(&report).len(), expected.len());
    for (line, (law, expected)) in log(&report).into_iter().zip(expected) {
        let found = line.parse().map_or_else(|_| catalogue::Value::Bool(line == "true"), catalogue::Value::Float);
        assert_eq!(found.to_string(), expected.to_string(), "{law}");
    }
}

#[test]
fn state_lasts_from_call_to_call_until_the_script_stops_the_run() {
    let source = r#"
        use realism::thermodynamics::heat_required;
        pub fn on_init() { #{ count: 0, total_s: 0.0 } }
        fn on_update(dt, state) {
            state.count += 1;
            state.total_s += dt;
            sim::set("heat_j", heat_required(2, 500, state.count));
            if sim::get("heat_j") == 4000.0 {
                println!("{} calls in {} s, at {} s; {}", state.count, state.total_s, sim::time(), math::ln(1));
                sim::stop();
            }
        }"#;
    let report = run_text(source, "--step 500ms --duration 1min").json();
    assert_eq!(log(&report), ["4 calls in 2.0 s, at 1.5 s; 0.0"]);
    assert_eq!((value(&report, "heat_j", "last"), &report["timeS"]), (4000.0, &2.0.into()));
}

#[test]
fn the_example_finds_the_load_that_crushes_a_column() {
    let report =
        corbel_on("script", Scratch::new().file("c.json", COLUMN), &format!("--json {}", lab("breaking-load.rn")));
    let (report, limit_kn) = (report.json(), 8000.0 - 3.0 * 2.4 * 9.81);
    let (held_kn, failed_kn) = (value(&report, "test.held_kn", "last"), value(&report, "test.failed_kn", "last"));
    assert!(held_kn < failed_kn && failed_kn < held_kn * 1.01, "{held_kn} and {failed_kn}");
    assert!((failed_kn / limit_kn - 1.0).abs() < 0.01, "{failed_kn}");
}

#[test]
fn the_example_finds_the_load_at_which_the_bridge_fails() {
    let bridge = example("arch-bridge.nbt");
    let report = corbel_on("script", &bridge, &format!("--json {}", lab("breaking-load.rn"))).json();
    assert!(log(&report)[0].starts_with("It held "), "{report}");
    let failed_kn = value(&report, "test.failed_kn", "last");
    for (share, falls) in [(0.97, false), (1.03, true)] {
        let source = format!("pub fn on_init() {{ structure::add_load(18, 12, 2, {:?}) }}", failed_kn * share);
        let report = run_text(source, &format!("{} --duration 2", bridge.display())).json();
        assert_eq!(value(&report, "structure.blocks_fallen", "last") > 0.0, falls, "at {share} of {failed_kn} kN");
    }
}

#[test]
fn a_script_reads_ratios_and_changes_blocks() {
    let source = r#"
        pub fn on_init() {
            println!("{:.3} {} {}", structure::ratio(0, 1, 0), structure::peak()?.y, structure::block(0, 3, 0)?);
            structure::place_block(0, 4, 0, "stone");
            structure::break_block(0, 2, 0);
        }"#;
    let scratch = Scratch::new();
    let report = run_text(source, &format!("{} --duration 3", scratch.file("c.json", COLUMN).display())).json();
    assert_eq!(log(&report), ["0.009 1 stone"]);
    assert_eq!(value(&report, "structure.blocks_fallen", "last"), 2.0);
}

#[test]
fn a_script_summons_a_tornado() {
    let source = "pub fn on_init() { structure::summon_tornado(3, -9, 0, 90, 5) }";
    let scratch = Scratch::new();
    let run = run_text(source, &format!("{} --duration 2 --watch gust>1", scratch.file("c.json", COLUMN).display()));
    assert_eq!(value(&run.json(), "wind.tornado_speed", "max"), 68.0);
    assert!(run.stderr.contains("gust was to be watched"), "{}", run.stderr);
}

#[test]
fn the_limiter_keeps_the_hot_cell_from_an_alert_and_the_runs_can_be_compared() {
    let scratch = Scratch::new();
    let [json, csv, svg] = ["free.json", "free.csv", "both.svg"].map(|name| scratch.path(name).display().to_string());
    let run = |options: String| corbel_on("script", lab("hot-cell.toml"), &format!("--json --duration 4min {options}"));
    let free = run(format!("--export {json} --export {csv}")).json();
    assert!(value(&free, "battery.temperature_c", "max") > 60.0);
    assert_eq!(free["alerts"][0]["breaches"][0]["value"], "battery.temperature_c");
    assert!(fs::read_to_string(csv).unwrap().lines().next().unwrap().contains("battery.temperature_c"));

    let limited = run(format!("{} --compare {json} --plot {svg}", lab("limiter.rn"))).json();
    assert!((55.0..55.5).contains(&value(&limited, "battery.temperature_c", "max")), "{limited}");
    assert_eq!(limited["comparison"]["alertCounts"], serde_json::json!([0, 1]));
    assert!(fs::read_to_string(svg).unwrap().contains("<svg"));
}

#[test]
fn options_set_the_clock_the_values_and_the_thresholds() {
    let options = "--json --duration 0.5h --step 1 --time-scale 60 --set battery.target_current=40 \
                   --watch battery.soc<0.6 --values Battery.SOC";
    let report = corbel_on("script", lab("cell.toml"), options).json();
    assert!((value(&report, "battery.soc", "last") - 0.5).abs() < 1e-3, "{report}");
    assert_eq!((report["values"].as_object().unwrap().len(), &report["timeS"]), (1, &1800.0.into()));
    assert_eq!(report["alerts"][0]["breaches"][0]["value"], "battery.soc");
}

#[test]
fn wrong_options_exit_with_2_and_say_what_is_wrong() {
    for (options, cause) in [
        ("--duration 5parsecs", "ends in ms"),
        ("--duration NaN", "ends in ms"),
        ("--step 0", "above 0"),
        ("--set battery.mode", "a name and a value"),
        ("--set battery.mdoe=1", "battery.mode"),
        ("--watch battery.soc", "in quotes"),
        ("--export run.txt", ".json or .csv"),
        ("--plot absent/run.svg", "folder does not exist"),
        ("--duration 1000y --values battery.sco", "battery.soc"),
        ("--adopt", "this run has none"),
        ("--set soc=0.5", "battery.soc"),
        ("--watch soc<0.5", "battery.soc"),
    ] {
        let run = corbel_on("script", lab("cell.toml"), options);
        assert!(run.status == 2 && run.stderr.contains(cause), "{options}: {}", run.stderr);
    }
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let source = "// 55 °C\npub fn on_init() {\n    println!(\"{}°\", 6 * 7);\n}\n";
    let wide: Vec<u8> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let scratch = Scratch::new();
    for (name, bytes) in [
        ("bom.rn", format!("\u{feff}{}", source.replace('\n', "\r\n")).into_bytes()),
        ("OLD MAC.RN", source.replace('\n', "\r").into_bytes()),
        ("wide.rn.txt", wide),
        ("notepad.rn", source.chars().map(|c| c as u8).collect()),
    ] {
        assert_eq!(log(&corbel_on("script", scratch.file(name, bytes), "--json").json()), ["42°"], "{name}");
    }
}

#[test]
fn a_script_that_does_not_compile_is_refused_with_its_line_and_the_nearest_name() {
    for (line, cause) in [
        ("realism::thermodynamics::ideal_gas_presure(1, 2, 3)", "mean realism::thermodynamics::ideal_gas_pressure?"),
        ("realism::thermodinamics::work_isobaric(1, 2)", "mean realism::thermodynamics::work_isobaric?"),
        ("thermodynamics::work_isobaric(1, 2)", "mean realism::thermodynamics::work_isobaric?"),
        ("work_isobaric(1, 2)", "mean realism::thermodynamics::work_isobaric?"),
        ("structure::brake_block(1, 2, 3)", "mean structure::break_block?"),
        ("let = 5;", "Expected"),
        ("} pub fn on_updat(dt) {", "mean on_update?"),
        ("} pub fn on_update() {", "(dt) or (dt, state)"),
    ] {
        let run = run_text(format!("pub fn on_init() {{\n{line}\n}}"), "");
        assert!(run.status == 1 && run.stdout.is_empty(), "{line}");
        assert!(run.stderr.contains("test.rn, line 2: ") && run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
    for source in ["pub fn main() {}", "// Nothing yet.", ""] {
        assert!(run_text(source, "").stderr.contains("it has neither"), "{source}");
    }
}

#[test]
fn a_structure_is_judged_whatever_memory_its_server_has() {
    let scratch = Scratch::new();
    let keep =
        scratch.file("keep.json", COLUMN.replace("[0, 0, 0]}", "[32, 0, 32]}").replace("[0, 3, 0]", "[32, 32, 32]"));
    let settings = scratch.file("corbel.json", r#"{"limits": {"memoryMb": 64}}"#);
    let report = corbel_on("script", keep, &format!("--json --duration 0.1 --config {}", settings.display())).json();
    assert!(value(&report, "structure.peak_ratio", "first") > 0.05, "{report}");
}
