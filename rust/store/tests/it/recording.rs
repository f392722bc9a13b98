//! A recording replays bit for bit, or names the first tick that differs.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use corbel_engine::control::{ControlAction, ControlEvent};
use corbel_engine::grid::Pos;
use corbel_engine::history::HistoryEvent;
use corbel_engine::protocol::{Action, RequestId};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::StormEvent;
use corbel_store::{Replay, ReplayError};
use flate2::Compression;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tempfile::tempdir;

use crate::support::{LEG, cuboid, seeded, state, table};
use crate::{World, fixtures, world_in};

const REQUEST: RequestId = RequestId(1);

fn ask(world: &mut World, event: ControlEvent) -> ControlAction {
    world.send(event);
    let answer = |action: &Action| if let Action::Control(answer) = action { Some(answer.clone()) } else { None };
    // A replay runs on a thread of its own, which a busy machine may keep waiting.
    let tick = |_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        world.tick().iter().find_map(answer)
    };
    (0..300_000).find_map(tick).unwrap()
}

/// Records a table that falls, and then that many ticks of building, mining, storms and undos.
pub fn record(folder: &Path, tick_count: u32) -> Vec<u8> {
    let mut world = world_in(folder);
    table(&mut world);
    let started = ask(&mut world, ControlEvent::Record { request: REQUEST, file: "play".into() });
    assert!(matches!(started, ControlAction::Recording { is_running: true, .. }), "{started:?}");
    world.dig(LEG);
    let mut dice = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let mut roll = |sides: i32| (dice.next_u32() >> 1) as i32 % sides;
    for tick in 1..=tick_count {
        let (x, z) = (roll(60) - 30, roll(60) - 30);
        match roll(100) {
            0 => {
                let block = state(["stone", "oak_planks", "dirt", "glass"][roll(4) as usize]);
                let cells =
                    cuboid([x, 0, z], [x, 5, z]).cells().chain(cuboid([x, 6, z], [x + roll(6), 6, z + 1]).cells());
                cells.for_each(|pos| world.place(pos, block));
            }
            1..20 => cuboid([x, 0, z], [x + 2, 0, z + 2]).cells().for_each(|pos| world.dig(pos)),
            20..24 => cuboid([x / 2, -6, z / 2], [x / 2 + 3, -4, z / 2 + 3]).cells().for_each(|pos| world.dig(pos)),
            _ => {}
        }
        if tick % 3000 == 1000 {
            let at = Pos::new(x, 0, z).centre();
            world.send(StormEvent::Summon {
                request: REQUEST,
                rating: 3,
                at,
                heading_deg: 40.0,
                lifetime_s: 15.0,
                actor: Sandbox::PLAYER,
            });
        } else if tick % 3000 == 2500 {
            world.send(HistoryEvent::Undo { request: REQUEST, incident: 1 + tick / 3000 });
        }
        world.tick();
    }
    assert!(world.removals.len() >= 29);
    let ended = ask(&mut world, ControlEvent::EndRecording { request: REQUEST });
    assert!(
        matches!(&ended, ControlAction::Recording { is_running: false, fault, .. } if fault.is_empty()),
        "{ended:?}"
    );
    if tick_count < 1000 {
        let replayed = ask(&mut world, ControlEvent::Replay { request: REQUEST, file: "play".into() });
        assert!(
            matches!(&replayed, ControlAction::Replayed { fault, tick_count: 100.., .. } if fault.is_empty()),
            "{replayed:?}"
        );
    }
    fs::read(folder.join("recordings/play.corbelrec")).unwrap()
}

fn replay(bytes: &[u8]) -> Result<(u64, u64), ReplayError> {
    let mut replay = Replay::open(bytes)?;
    replay.run(|| false)?;
    Ok((replay.tick_count(), replay.hash()))
}

#[test]
fn ten_minutes_of_mixed_play_replay_to_the_same_hash_at_any_thread_count() {
    let bytes = record(tempdir().unwrap().path(), 12_000);
    let [one, two] = [1, 2].map(|count| {
        rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(|| replay(&bytes).unwrap())
    });
    assert_eq!(one, two);
    assert!(one.0 > 12_000 && bytes.len() < 2 << 20, "{} ticks in {} bytes", one.0, bytes.len());
}

#[test]
fn a_replay_names_the_tick_that_differs_and_where_a_file_was_cut() {
    let bytes = record(tempdir().unwrap().path(), 200);
    let (tick_count, _) = replay(&bytes).unwrap();
    assert!(matches!(replay(&bytes[..bytes.len() - 20]), Err(ReplayError::Truncated(100..))));

    let (header, mut stream) = (&bytes[..20], Vec::new());
    flate2::read::DeflateDecoder::new(&bytes[20..]).read_to_end(&mut stream).unwrap();
    *stream.last_mut().unwrap() ^= 1;
    let mut altered = flate2::write::DeflateEncoder::new(header.to_vec(), Compression::fast());
    altered.write_all(&stream).unwrap();
    assert!(matches!(replay(&altered.finish().unwrap()), Err(ReplayError::Differs { tick, .. }) if tick == tick_count));

    assert!(matches!(replay(b"{}"), Err(ReplayError::NotRecording)));
    assert!(matches!(replay(&[&bytes[..16], &[2, 0, 0, 0]].concat()), Err(ReplayError::Newer(2))));
}

#[test]
fn a_name_cannot_leave_the_folder_or_overwrite_a_recording() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("recordings")).unwrap();
    fs::write(folder.path().join("recordings/old.corbelrec"), "kept").unwrap();
    let mut world = world_in(folder.path());
    for name in ["../out", "", "a/b", "old"] {
        let answer = ask(&mut world, ControlEvent::Record { request: REQUEST, file: name.into() });
        assert!(
            matches!(&answer, ControlAction::Recording { is_running: false, fault, .. } if !fault.is_empty()),
            "{answer:?}"
        );
    }
    assert_eq!(fs::read_to_string(folder.path().join("recordings/old.corbelrec")).unwrap(), "kept");
}

#[test]
fn no_recording_starts_that_could_take_the_folder_past_its_limit() {
    for (used_mb, has_room) in [(960, true), (961, false)] {
        let folder = tempdir().unwrap();
        fs::create_dir(folder.path().join("recordings")).unwrap();
        fs::File::create(folder.path().join("recordings/old.corbelrec")).unwrap().set_len(used_mb << 20).unwrap();
        let answer = ask(&mut world_in(folder.path()), ControlEvent::Record { request: REQUEST, file: "new".into() });
        let ControlAction::Recording { is_running, fault, .. } = answer else { panic!("{answer:?}") };
        assert_eq!((is_running, fault.contains("delete old recordings")), (has_room, !has_room));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_cut_recording_is_never_taken_for_whole(end in any::<prop::sample::Index>()) {
        let bytes = fs::read(fixtures::path("recording-1.corbelrec")).unwrap();
        prop_assert!(replay(&bytes[..end.index(bytes.len() - 8)]).is_err());
    }
}
