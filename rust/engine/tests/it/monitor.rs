//! The monitor's rules, and what it makes of a server's figures.

use corbel_engine::config::Config;
use corbel_engine::monitor::{Breach, Monitor, ServerMonitor, Threshold};
use corbel_engine::protocol::Census;

use crate::support::TABLE;

/// Watches `a`, `b` and `c` for readings outside 0 to 1, and tells what it found in each second.
fn alerts(read: impl Fn(u32, usize) -> Option<f64>) -> Vec<(u32, String)> {
    let mut monitor = Monitor::default();
    for name in ["a", "b", "c"] {
        monitor.watch(Threshold { value: name.into(), above: Some(1.0), below: Some(0.0) });
    }
    let poll = |time_s: u32| {
        let breaches = monitor.poll(time_s.into(), |index| read(time_s, index));
        (time_s, breaches.into_iter().map(|breach| breach.value).collect::<String>())
    };
    (0..300).map(poll).filter(|(_, names)| !names.is_empty()).collect()
}

#[test]
fn a_reading_at_a_limit_or_between_polls_or_missing_is_no_breach() {
    assert_eq!(alerts(|_, index| [Some(0.0), Some(1.0), None][index]), []);
    assert_eq!(alerts(|time_s, _| Some(f64::from(time_s % 5))), []);
}

#[test]
fn each_value_cools_down_by_itself_and_each_breach_counts_towards_the_cap() {
    let found = alerts(|time_s, index| [Some(2.0), Some(-1.0), (time_s >= 12).then_some(2.0)][index]);
    let expected = [(5, "ab"), (15, "c"), (35, "ab"), (45, "c"), (65, "ab"), (75, "c"), (95, "a")];
    assert_eq!(found, expected.map(|(time_s, names)| (time_s, names.to_owned())));
}

#[test]
fn a_breach_is_written_with_enough_digits_to_differ_from_its_limit() {
    let text = |reading| Breach { value: "t".into(), reading, limit: 60.0, is_above: true }.to_string();
    assert_eq!([text(61.23456), text(60.000_012_3)], ["t is 61.235, above 60", "t is 60.00001, above 60"]);
}

/// Two hours of a server on which each tick takes that long, fells that many blocks and leaves that many waiting.
fn server_alerts(
    settings: &str,
    tick_ms: impl Fn(u64) -> f64,
    fallen: u64,
    waiting_to_fall: u64,
) -> Vec<(u64, Breach)> {
    let settings = Config::read(format!("{{\"monitor\": {{{settings}}}}}").as_bytes(), &TABLE).unwrap().monitor;
    let mut monitor = ServerMonitor::default();
    let tick = |tick: u64| {
        let census = || Census { removed: tick * fallen, waiting_to_fall, ..Census::default() };
        monitor.tick(&settings, 0.0625, tick_ms(tick), census).into_iter().map(move |breach| (tick / 16, breach))
    };
    (1..7200 * 16).flat_map(tick).collect()
}

#[test]
fn a_busy_server_with_a_slow_tick_now_and_then_hears_nothing() {
    assert_eq!(server_alerts("", |tick| if tick % 10 == 0 { 900.0 } else { 30.0 }, 100, 5000), []);
}

#[test]
fn every_setting_of_a_servers_monitor_matters() {
    let alerts = |settings| server_alerts(settings, |_| 30.0, 100, 5000);
    let first = |settings| alerts(settings)[0].1.to_string();
    assert_eq!(first("\"blocksFallen\": 7999"), "blocksFallen is 8000, above 7999");
    assert_eq!(first("\"backlog\": 10"), "backlog is 5000, above 10");
    assert_eq!(first("\"engineMs\": 20"), "engineMs is 30, above 20");
    assert_eq!(alerts("\"backlog\": 10, \"enabled\": false"), []);
    assert_eq!(alerts("\"backlog\": 10").len(), 20);
    let paced = alerts("\"backlog\": 10, \"pollSeconds\": 2, \"coolDownSeconds\": 7, \"maxAlertsPerHour\": 2");
    assert_eq!(paced.iter().map(|alert| alert.0).collect::<Vec<_>>(), [2, 10, 3600, 3608]);
}
