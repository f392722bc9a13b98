//! A server's alerts depend on the clock, and so stay out of its recordings.

use std::time::Duration;

use corbel_engine::control::{ControlAction, ControlEvent};
use corbel_engine::protocol::{Action, RequestId, ServerAction, ServerEvent};
use corbel_store::Replay;

use crate::support::{LEG, table};
use crate::world_in;

#[test]
fn a_collapse_raises_an_alert_and_its_recording_still_replays() {
    let (folder, request) = (tempfile::tempdir().unwrap(), RequestId(1));
    let mut world = world_in(folder.path());
    let file = br#"{"monitor": {"pollSeconds": 0.05, "blocksFallen": 0, "engineMs": 1e6}}"#.into();
    world.send(ServerEvent::Configure { request, file });
    table(&mut world);
    world.send(ControlEvent::Record { request, file: "play".into() });
    let is_recording = |action: &Action| matches!(action, Action::Control(ControlAction::Recording { .. }));
    assert!((0..100).any(|_| world.tick().iter().any(is_recording)));

    world.dig(LEG);
    let alert = (0..1000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(2));
        world.tick().iter().find_map(|action| match action {
            Action::Server(ServerAction::Alert { breaches, .. }) => Some(breaches[0].clone()),
            _ => None,
        })
    });
    assert!(alert.is_some_and(|breach| breach.value == "blocksFallen" && breach.reading > 0.0));

    world.send(ControlEvent::EndRecording { request });
    assert!((0..100).any(|_| world.tick().iter().any(is_recording)));
    let bytes = std::fs::read(folder.path().join("recordings/play.corbelrec")).unwrap();
    let mut replay = Replay::open(&bytes[..]).unwrap();
    replay.run(|| false).unwrap();
    assert!(replay.tick_count() > 2);
}
