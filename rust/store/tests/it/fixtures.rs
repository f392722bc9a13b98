//! Files that a release wrote, which every later version must open. Never rewrite a released one: add the next format's.

use std::fs;
use std::path::{Path, PathBuf};

use corbel_engine::config::{self, Config};
use corbel_engine::control::{ControlEvent, Zone, ZoneKind};
use corbel_engine::grid::Pos;
use corbel_engine::history::HistoryEvent;
use corbel_engine::structures::StructureEvent;
use corbel_store::Replay;
use tempfile::tempdir;

use crate::support::{LEG, TABLE, build, cuboid, state, table};
use crate::{RequestId, Server, recording, world_in};

const REQUEST: RequestId = RequestId(1);
const POST: Pos = Pos::new(-20, 0, 20);

pub fn path(name: &str) -> PathBuf {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&folder).join("tests/fixtures").join(name)
}

#[test]
#[ignore = "writes the fixtures of a format that has not been released"]
fn write() {
    let folder = tempdir().unwrap();
    let mut world = world_in(folder.path());
    table(&mut world);
    build(&mut world, &[(cuboid([-20, 0, 20], [-20, 4, 20]), "oak_log")]);
    world.send(StructureEvent::Reinforce { request: REQUEST, pos: POST });
    let bounds = cuboid([30, 0, 30], [40, 9, 40]);
    let zone =
        Zone { name: "market".into(), bounds, kind: ZoneKind::Never, structures: true, cave_ins: false, storms: true };
    world.send(ControlEvent::SetZone { request: REQUEST, zone });
    world.dig(LEG);
    world.settle(2000).unwrap();
    world.send(ControlEvent::Trial { request: REQUEST, is_on: true });
    assert!(world.stop(100));
    world.reboot(Server::close);
    fs::create_dir_all(path("")).unwrap();
    fs::copy(folder.path().join("store-1.redb"), path("store-1.redb")).unwrap();
    fs::write(path("recording-1.corbelrec"), recording::record(tempdir().unwrap().path(), 1400)).unwrap();
    fs::write(path("config-1.json"), config::default_file().replace("// \"", "\"")).unwrap();
}

pub fn check_store(folder: &Path) {
    let mut world = world_in(folder);
    world.generate(cuboid([-20, 0, 20], [-20, 4, 20]), state("oak_log"));
    world.tick();
    let level = world.level();
    assert_eq!((level.world.is_built(POST.above()), level.world.marks(POST).reinforcement), (true, 1.5));
    assert_eq!(level.custody.zones.list().iter().map(|zone| &*zone.name).collect::<Vec<_>>(), ["market"]);
    assert_eq!(level.history.incidents().iter().map(|incident| incident.blame.at).collect::<Vec<_>>(), [LEG]);
}

#[test]
fn the_first_store_opens_whole() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("store-1.redb"), fs::read(path("store-1.redb")).unwrap()).unwrap();
    check_store(folder.path());

    let mut world = world_in(folder.path());
    world.generate(cuboid([-20, 0, 20], [-20, 4, 20]), state("oak_log"));
    world.dig(POST);
    world.settle(2000).unwrap();
    assert!(world.removals.is_empty() && world.level().history.incidents().last().unwrap().is_trial);
    world.send(HistoryEvent::Undo { request: REQUEST, incident: 1 });
    let is_answer = |action: &corbel_engine::protocol::Action| format!("{action:?}").contains("oak_planks");
    assert!(
        (0..50).any(|_| world.tick().iter().any(is_answer)),
        "the journal names the planks, whose rubble is not here"
    );
}

/// The physics may have been corrected since, so the ticks may differ; the file must still be read to its end.
#[test]
fn the_first_recording_opens_whole() {
    let mut replay = Replay::open(fs::File::open(path("recording-1.corbelrec")).unwrap()).unwrap();
    while replay.step().unwrap().is_some() {}
    assert!(replay.tick_count() > 200 && replay.engine().census().removed > 0);
}

#[test]
fn the_first_config_opens_whole() {
    let config = Config::read(&fs::read(path("config-1.json")).unwrap(), &TABLE).unwrap();
    assert_eq!((config.limits.overloads_per_tick, config.tornado.blocks_per_tick), (50, 96));
}
