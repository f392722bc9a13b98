//! Recordings stay small, lose no extreme, and can be read back, plotted and compared.

use corbel_lab::run::{Recording, Run};

use super::{assert_near, load, run_of};

/// Runs for that many seconds, with `x` as a function of the time at the end of each.
fn traced(length_s: f64, x: impl Fn(f64) -> f64) -> Run {
    let mut run = run_of("[run]\nstep_s = 1");
    run.set("x", x(0.0)).unwrap();
    run.advance(length_s, |rig, step_s| rig.set("x", x(rig.time_s() + step_s)).unwrap()).unwrap();
    run
}

#[test]
fn a_long_run_keeps_evenly_spaced_rows_and_every_extreme() {
    let x = |time_s: f64| if time_s == 77_777.0 { 1e6 } else { time_s.sin() };
    let recording = traced(300_001.0, x).recording();
    let (times_s, series) = (recording.times_s(), recording.find("x").unwrap());
    assert_eq!(times_s, (0..1172).map(|row| f64::from(256 * row)).chain([300_001.0]).collect::<Vec<_>>());
    for row in 1..times_s.len() {
        let frames = || (times_s[row - 1] as u32 + 1..=times_s[row] as u32).map(|time_s| x(time_s.into()));
        let plain = [x(times_s[row]), frames().fold(f64::MAX, f64::min), frames().fold(f64::MIN, f64::max)];
        assert_eq!([series.samples[row], series.lows[row], series.highs[row]], plain);
    }
    assert_near(series.mean, "3.333");
}

#[test]
fn many_values_mean_fewer_rows() {
    let mut run = run_of("[run]\nstep_s = 1");
    (0..4000).for_each(|i| run.set(&format!("own.{i}"), 0.0).unwrap());
    run.advance(1000.0, |_, _| {}).unwrap();
    assert_eq!(run.recording().times_s().len(), 251);
}

#[test]
fn a_value_made_later_has_empty_cells_before_that() {
    let mut run = traced(1.0, |time_s| time_s / 2.0);
    run.advance(1.0, |rig, _| rig.set("late", 1e-7).unwrap()).unwrap();
    assert_eq!(run.recording().to_csv(), "time_s,x,late\n0.0,0.0,\n1.0,0.5,\n2.0,0.5,1e-7\n");
    assert_eq!(run.recording().series("late").unwrap(), [(2.0, 1e-7)]);
    assert_eq!(run.recording().find("late").unwrap().mean, 1e-7);
}

#[test]
fn an_export_reads_back_bit_for_bit_and_a_damaged_one_is_refused() {
    let (mut run, folder) = (load("examples/lab/hot-cell.toml"), tempfile::tempdir().unwrap());
    run.advance(200.0, |_, _| {}).unwrap();
    let (recording, path) = (run.recording(), folder.path().join("run.JSON"));
    std::fs::write(&path, recording.export(&path).unwrap()).unwrap();
    assert_eq!(Recording::read(&path).unwrap(), recording);
    assert!(recording.alerts.len() == 1 && recording.export(&folder.path().join("run.txt")).is_err());

    let json = recording.to_json();
    for (text, expected) in [
        (json.replace("\"version\":1", "\"version\":2"), "has version 2"),
        (json.replace("\"firstRow\":0", "\"firstRow\":1"), "one sample for each time"),
        (json.replace("\"timesS\":[0.0", "\"timesS\":[9.0"), "do not rise"),
        (json.replace("\"name\":\"battery.soc", "\"name\":\"<b>"), "cannot name a sim value"),
        (json[..json.len() / 2].into(), "damaged"),
        (recording.to_csv(), "not the recording of a run"),
    ] {
        assert!(Recording::parse(text.as_bytes()).unwrap_err().to_string().contains(expected), "{expected}");
    }
}

#[test]
fn a_comparison_finds_the_greatest_gap_within_the_time_that_both_cover() {
    let first = traced(10.0, |time_s| time_s).recording();
    let mut second = traced(20.0, |time_s| if time_s == 4.0 { 1.0 } else { time_s });
    second.set("y", 1.0).unwrap();
    let comparison = first.compare(&second.recording());
    let x = &comparison.values[0];
    assert_eq!([x.greatest_gap, x.greatest_gap_time_s, x.first.last, x.second.last], [-3.0, 4.0, 10.0, 20.0]);
    assert!(comparison.to_string().contains("10 | 20  -3 at 4 s") && comparison.only_in_second == ["y"]);
    assert!(first.compare(&first).to_string().contains("the same in both: 1 of 1"));
}

#[test]
fn a_plot_draws_each_run_to_scale_and_keeps_names_as_text() {
    let (mut rising, flat) = (traced(2.0, |time_s| time_s).recording(), traced(1.0, |_| 1.0).recording());
    rising.name = "<script>&".into();
    let svg = rising.plot(&[], Some(&flat)).unwrap();
    let points = |line: &str| -> Vec<f64> {
        line.split('\'').next().unwrap().split([' ', ',']).map(|number| number.parse().unwrap()).collect()
    };
    let lines: Vec<Vec<f64>> = svg.split("<polyline points='").skip(1).map(points).collect();
    let (&[x0, y0, x1, y1, x2, y2], second) = (&lines[0][..], &lines[1]) else { panic!("{lines:?}") };
    assert!(y0 > y1 && (y0 + y2 - 2.0 * y1).abs() < 0.2 && x0 + x2 == 2.0 * x1);
    assert_eq!(second, &[x0, y1, x1, y1]);
    assert!(svg.contains("&lt;script&gt;&amp;"));
    assert!(!run_of("[values]\nx = 0").recording().plot(&["X"], None).unwrap().contains("NaN"));
    assert!(rising.plot(&["xx"], None).unwrap_err().to_string().contains("the nearest is \"x\""));
}
