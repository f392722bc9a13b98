//! Runs: their clock, their values and their monitor.

mod manual;
mod recording;
mod structure;

use std::path::{Path, PathBuf};

use corbel_lab::part::PartFile;
use corbel_lab::run::{Clock, Options, Run, State, Threshold};

const CELL: &str = "[thermodynamic]\n[electrochemical]\ncapacity_ah = 40\nelectrode_area_m2 = 0.74\n";

pub fn run_of(text: &str) -> Run {
    Run::new("test", &PartFile::parse(text.as_bytes()).unwrap(), None).unwrap()
}

pub fn get(run: &Run, name: &str) -> f64 {
    run.rig().get(name).unwrap()
}

/// To within one in the last digit that is written.
#[track_caller]
pub fn assert_near(found: f64, expected: &str) {
    let (digits, exponent) = expected.split_once('e').unwrap_or((expected, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
    let unit = 10_f64.powi(exponent.parse::<i32>().unwrap() - decimals);
    assert!((found - expected.parse::<f64>().unwrap()).abs() <= unit, "{found} is not {expected}");
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub fn in_project(path: &str) -> PathBuf {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&folder).join("../..").join(path)
}

fn load(path: &str) -> Run {
    Run::load(&[in_project(path)], &Options::default()).unwrap()
}

#[test]
fn time_passes_by_the_real_clock_only_while_a_run_is_running() {
    let mut run = run_of(&format!("{CELL}[run]\ntime_scale = 10"));
    run.pace(0.5, |_, _| {});
    assert_eq!((run.state(), run.time_s()), (State::Ready, 0.0));
    run.start().unwrap();
    (0..100).for_each(|_| run.pace(0.01, |_, _| {}));
    assert_near(run.time_s(), "10.000000");
    run.pause();
    run.pace(0.5, |_, _| {});
    run.step(3, |_, _| {}).unwrap();
    assert_near(run.time_s(), "10.500000");
    assert_eq!(run.state(), State::Paused);
    run.stop();
    assert!(run.start().is_err() && run.advance(1.0, |_, _| {}).is_err() && run.set("battery.mode", 0.0).is_err());
    assert_eq!(run.recording().duration_s(), run.time_s());
}

#[test]
fn the_time_scale_changes_how_often_scripts_run_and_not_what_the_models_do() {
    let outcome = |time_scale: f64| {
        let (mut run, mut frames) = (run_of(CELL), Vec::new());
        run.set_clock(Clock { step_s: 1.0, time_scale }).unwrap();
        run.advance(1000.0, |_, length_s| frames.push(length_s)).unwrap();
        assert_eq!((run.time_s(), frames.iter().sum()), (1000.0, 1000.0));
        (frames.len(), run.rig().values().map(|(_, number)| number).collect::<Vec<_>>())
    };
    let (slow, fast) = (outcome(1.0), outcome(3600.0));
    assert_eq!((slow.0, fast.0), (1000, 17));
    assert_eq!(slow.1, fast.1);
}

#[test]
fn steps_grow_longer_with_a_warning_where_a_frame_would_have_too_many() {
    let mut run = run_of(&format!("{CELL}[run]\nstep_s = 1\ntime_scale = 491520"));
    assert!(run.take_log()[0].text.contains("each lasts 2 s and not 1 s"));
    assert_eq!(run.frame_s(), 8192.0);
    assert!(
        run.set_clock(Clock { step_s: 0.0, time_scale: 1.0 }).is_err() && run.advance(f64::NAN, |_, _| {}).is_err()
    );
}

#[test]
fn a_hook_can_stop_the_run() {
    let mut run = run_of("[run]\nstep_s = 1");
    run.advance(100.5, |rig, _| {
        if rig.time_s() >= 4.0 {
            rig.request_stop()
        }
    })
    .unwrap();
    assert_eq!((run.state(), run.time_s()), (State::Stopped, 5.0));
}

#[test]
fn a_write_that_cannot_work_says_why_and_changes_nothing() {
    let mut run = run_of(CELL);
    let before = run.recording();
    for (name, number, expected) in [
        ("battery.voltage", 1.0, "cannot be written"),
        ("battery.soc", 2.0, "must be from 0 to 1"),
        ("battery.target_current", -1.0, "must be from 0"),
        ("battery.temperature_c", f64::NAN, "cannot be NaN"),
        ("batery.mode", 1.0, "the nearest is \"battery.mode\""),
        ("battery_mode", 1.0, "the nearest is \"battery.mode\""),
        ("soc", 1.0, "its full name is \"battery.soc\""),
        ("wind.speed", 1.0, "this run has no structure"),
        ("=cmd()", 1.0, "cannot name a sim value"),
        ("mine", f64::INFINITY, "cannot be inf"),
    ] {
        let fault = run.set(name, number).unwrap_err().to_string();
        assert!(fault.contains(expected), "{name}: {fault}");
    }
    assert_eq!(run.recording(), before);
    run.set("Battery.Temperature_C", 40.0).unwrap();
    assert_near(get(&run, "part.1.temperature_k"), "313.150");
    let fault = (0..5000).find_map(|i| run.set(&format!("own.{i}"), 0.0).err()).unwrap();
    assert!(fault.to_string().contains("at most 4096"));
}

#[test]
fn an_overheating_cell_raises_an_alert_and_cools_under_a_lower_charge() {
    let mut run = load("examples/lab/hot-cell.toml");
    run.advance(200.0, |_, _| {}).unwrap();
    let alert = run.alerts()[0].clone();
    let passed_s = run.recording().series("battery.temperature_c").unwrap().iter().find(|row| row.1 > 60.0).unwrap().0;
    // At ten times the speed, a poll of five seconds comes every fifty.
    assert_near(alert.time_s, &format!("{:.3}", (passed_s / 50.0).ceil() * 50.0));
    assert_eq!((alert.breaches[0].value.as_str(), alert.breaches[0].limit), ("battery.temperature_c", 60.0));
    assert!(run.take_log()[0].text.starts_with("Alert: battery.temperature_c is 6"));
    run.set("battery.target_current", 1.5).unwrap();
    assert_eq!(get(&run, "battery.current"), -1.5, "a paused run shows what was asked for");
    run.advance(400.0, |_, _| {}).unwrap();
    assert!(get(&run, "battery.temperature_c") < 50.0 && run.alerts().len() == 1);
}

#[test]
fn any_value_can_be_watched_even_before_a_script_makes_it() {
    let mut run = run_of("[run]\nstep_s = 1\n[[monitor.watch]]\nvalue = 'Mine'\nbelow = 0");
    assert_eq!(run.watched_in_vain().collect::<Vec<_>>(), ["mine"]);
    run.advance(1000.0, |rig, _| {
        if rig.time_s() > 11.0 {
            rig.set("mine", -1.0).unwrap()
        }
    })
    .unwrap();
    let times_s: Vec<f64> = run.alerts().iter().map(|alert| alert.time_s).collect();
    assert_eq!(times_s, (0..10).map(|i| f64::from(15 + 30 * i)).collect::<Vec<_>>());
    assert!(run.take_log().last().unwrap().text.contains("cap of 10"));
    assert!(run.watch(Threshold { value: "battery.x".into(), above: Some(1.0), below: None }).is_err());
    assert!(run.watched_in_vain().next().is_none() && run.unwatch("mine") && !run.unwatch("mine"));
}

#[test]
fn the_log_is_bounded_and_holds_plain_lines() {
    let mut run = run_of("[run]\nstep_s = 1");
    run.step(10_005, |rig, _| rig.log("a\nb\u{1b}")).unwrap();
    let log = run.take_log();
    assert_eq!((log.len(), &*log[0].text, &*log[1].text), (10_001, "5 earlier lines are left out", "a b "));
}

#[test]
fn files_are_told_apart_by_what_is_in_them() {
    let folder = tempfile::tempdir().unwrap();
    let copy = |from: &str, to: &str| {
        std::fs::copy(in_project(from), folder.path().join(to)).unwrap();
        folder.path().join(to)
    };
    let (parts, tower) = (copy("examples/lab/cell.toml", "a.json"), copy("examples/tower.nbt", "b.toml"));
    let run = Run::load(&[&tower, &parts], &Options::default()).unwrap();
    assert!(get(&run, "battery.soc") == 1.0 && get(&run, "structure.peak_ratio") > 0.0);
    let fault = |paths: &[&Path]| Run::load(paths, &Options::default()).err().unwrap().to_string();
    assert!(fault(&[&parts, &parts]).contains("a.json: a run takes one part file"));
    assert!(fault(&[&folder.path().join("gone")]).contains("gone: cannot be read"));
    let exported = folder.path().join("run.json");
    std::fs::write(&exported, run.recording().export(&exported).unwrap()).unwrap();
    assert!(fault(&[&exported]).contains("is the recording of a run"));
    assert!(Run::load(&[&parts], &Options { adopt: true, ..Options::default() }).is_err());
    for example in ["conduction", "cycling"] {
        assert_eq!(load(&format!("examples/lab/{example}.toml")).take_log(), []);
    }
}
