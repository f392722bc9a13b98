//! A script that goes wrong is stopped at its line, and harms nothing else. Each runs under a cap on its memory.
#![cfg(unix)]

use std::process::Command;

use corbel_lab::run::Rig;
use corbel_lab::script::{Budgets, Script, Scripts, Source};
use serde_json::Value;

use crate::builds::{Scratch, example};
use crate::run::corbel_on;
use crate::script::log;

const WITNESS: &str = r#"pub fn on_update(dt) { if sim::time() == 99.0 { println!("still here") } }"#;

/// Runs a cell for 100 s beside a sound script, with `line` as the third of a faulty one.
#[track_caller]
fn assert_stopped(line: &str, options: &str, cause: &str) {
    let scratch = Scratch::new();
    let source = format!("pub fn on_init() {{ [] }}\npub fn on_update(dt, kept) {{\n{line}\n}}\n");
    let output = Command::new("sh")
        .args(["-c", r#"ulimit -v 1500000; exec "$@""#, "sh", env!("CARGO_BIN_EXE_corbel"), "script"])
        .args([example("lab/cell.toml"), scratch.file("bad.rn", source), scratch.file("good.rn", WITNESS)])
        .args(format!("--json --threads 1 --step 1 --duration 100 {options}").split_whitespace())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(3), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let [fault] = &report["scriptFaults"].as_array().unwrap()[..] else { panic!("{line}: {}", report["scriptFaults"]) };
    assert_eq!((&fault["script"], &fault["line"]), (&"bad.rn".into(), &3.into()), "{line}: {fault}");
    assert!(fault["message"].as_str().unwrap().contains(cause), "{line}: {fault}");
    assert_eq!(log(&report), ["still here"]);
    let charge = report["values"]["battery.soc"]["last"].as_f64().unwrap();
    assert!((charge - (1.0 - 20.0 * 100.0 / 3600.0 / 40.0)).abs() < 1e-5, "{charge}");
}

#[test]
fn an_endless_loop_is_stopped() {
    assert_stopped("loop {}", "--max-instructions 20000", "20000 instructions");
    assert_stopped("while sim::time() < 5.0 {}", "--max-instructions 2000", "2000 instructions");
}

#[test]
fn a_loop_within_the_standard_library_is_stopped() {
    assert_stopped("[1].iter().map(|x| { loop {} }).count();", "--max-call-time 2", "2 s for one call");
}

#[test]
fn a_memory_hog_is_stopped_whether_it_is_quick_or_slow() {
    assert_stopped(r#"let text = "x"; loop { text = text + text.clone(); }"#, "", "32 MiB of memory");
    assert_stopped("kept.push(String::with_capacity(100000));", "--max-memory 2", "2 MiB of memory");
}

#[test]
fn memory_that_is_given_back_can_be_used_again() {
    let source = "pub fn on_update(dt) { let scratch = String::with_capacity(500000); }";
    let run = corbel_on("script", Scratch::new().file("a.rn", source), "--json --max-memory 1 --duration 1");
    assert_eq!(run.json()["scriptFaults"], serde_json::json!([]));
}

#[test]
fn endless_recursion_is_stopped() {
    assert_stopped("fn down(n) { down(n + 1) + 1 } down(0);", "", "1000 deep");
}

#[test]
fn a_script_that_throws_is_stopped() {
    for (line, cause) in [
        (r#"panic!("too {}", "hot");"#, "too hot"),
        (r#"Err("no luck")?;"#, "no luck"),
        ("kept[3];", "index"),
        ("if dt > 5 {}", "such as 5.0"),
        ("kept.shove(1);", "Vec` has no such method"),
        (r#"sim::get("battery.volts");"#, "battery.voltage"),
        (r#"sim::set("battery.mode", "charge");"#, "value must be a number"),
        ("structure::ratio(1, 2);", "structure::ratio(x, y, z) takes 3 arguments"),
        (r#"realism::thermodynamics::work_isobaric(1, "two");"#, "argument 2"),
    ] {
        assert_stopped(line, "", cause);
    }
}

#[test]
fn a_script_cannot_reach_files() {
    let scratch = Scratch::new();
    scratch.file("beside.rn", "pub fn number() { 1 }");
    for (source, cause) in [
        ("mod beside;\npub fn on_init() { beside::number() }", "cannot load files"),
        (r#"pub fn on_init() { fs::read_to_string("beside.rn") }"#, "Missing item"),
    ] {
        let run = corbel_on("script", scratch.file("a.rn", source), "");
        assert!(run.status == 1 && run.stderr.contains("line 1: ") && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn an_oversized_script_is_refused() {
    let run = corbel_on("script", Scratch::new().file("a.rn", "// padding\n".repeat(30_000)), "");
    assert!(run.status == 1 && run.stderr.contains("at most 256 KiB"), "{}", run.stderr);
}

#[test]
fn a_process_that_dies_is_a_fault_at_the_last_line_that_it_told() {
    let mut worker = Command::new("sh");
    worker.args(["-c", r#"read order; echo '"Done"'; read order; echo '{"At":7}'"#]);
    let source = Source { name: "a.rn".into(), text: String::new() };
    let script = Script::compile(&source, Budgets::default(), worker).unwrap();
    let fault = Scripts::default().attach(script, &mut Rig::default()).unwrap_err();
    assert!(fault.to_string().starts_with("a.rn, line 7: its process ended"), "{fault}");
}
