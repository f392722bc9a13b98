//! Files that a release wrote, which every later version must open. Never rewrite a released one: add the next format's.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::config::{self, Config};
use corbel_engine::control::{ControlEvent, Zone, ZoneKind};
use corbel_engine::damage::{DamageEvent, Missile, Sky};
use corbel_engine::grid::Pos;
use corbel_engine::history::{End, HistoryEvent};
use corbel_engine::protocol::{Action, ServerEvent, Shape, Shelf, ShowAction, Stored, Wire};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::StormEvent;
use corbel_engine::structures::StructureEvent;
use corbel_store::Replay;
use flate2::read::DeflateDecoder;
use redb::{ReadableDatabase, ReadableTable};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{LEG, TABLE, build, cuboid, state, table};
use crate::targets::{SHELVES, STORE_FILE};
use crate::{RequestId, Server, World, layouts, recording, save, small, world_in};

const REQUEST: RequestId = RequestId(1);
const POST: Pos = Pos::new(-20, 0, 20);
/// It is full, has snow on it and a fire near it, and stands on glass that has been shot at.
const BARREL: Pos = Pos::new(-20, 1, -20);
/// Without it an arm of stone is overloaded.
const PROP: Pos = Pos::new(31, 4, -20);

pub fn path(name: &str) -> PathBuf {
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&folder).join("tests/fixtures").join(name)
}

#[test]
#[ignore = "writes the fixtures of a format that has not been released"]
fn write() {
    let folder = tempdir().unwrap();
    let mut world = world_in(folder.path());
    live_through_everything(&mut world);
    world.reboot(Server::close);
    fs::create_dir_all(path("")).unwrap();
    fs::copy(folder.path().join(STORE_FILE), path(STORE_FILE)).unwrap();
    fs::write(path("store-1.layout"), layouts::of_store()).unwrap();
    fs::write(path("recording-1.corbelrec"), recording::record(tempdir().unwrap().path(), 1400)).unwrap();
    fs::write(path("recording-1.layout"), layouts::of_recording()).unwrap();
    fs::write(path("config-1.json"), config::default_file().replace("// \"", "\"")).unwrap();
    fs::write(path("config-1.values"), layouts::of_config()).unwrap();
}

fn run(world: &mut World, tick_count: u32) {
    (0..tick_count).for_each(|_| _ = world.tick());
}

/// Leaves something in every kind of record.
fn live_through_everything(world: &mut World) {
    let (request, actor, one) = (REQUEST, Sandbox::PLAYER, |pos: Pos| cuboid(pos.into(), pos.into()));
    world.generate(cuboid([-36, 0, 34], [-36, 1, 34]), state("stone"));
    world.generate(cuboid([-44, 2, 26], [-28, 18, 42]), state("stone"));
    world.generate(cuboid([17, 0, -23], [19, 12, -17]), state("stone"));
    world.generate(cuboid([-20, 0, 20], [-20, 4, 20]), state("oak_log"));
    table(world);
    world.dig(LEG);
    world.settle(2000).unwrap();

    world.send(StructureEvent::Adopt { request, bounds: cuboid([-20, 0, 20], [-20, 4, 20]) });
    world.settle(200).unwrap();
    world.send(StructureEvent::Reinforce { request, pos: POST });
    let bounds = cuboid([30, 0, 30], [40, 9, 40]);
    let zone =
        Zone { name: "market".into(), bounds, kind: ZoneKind::Never, structures: true, cave_ins: false, storms: true };
    world.send(ControlEvent::SetZone { request, zone });

    build(world, &[(cuboid([20, 0, 10], [28, 0, 10]), "stone")]);
    world.explode(Pos::new(20, 0, 11), 4.0, [Pos::new(20, -1, 11)], actor);
    world.settle(2000).unwrap();

    build(world, &[(one(BARREL.below()), "glass"), (one(BARREL), "barrel"), (one(BARREL.offset(2, -1, 0)), "oak_log")]);
    world.contents.insert(BARREL, 27.0);
    world.set(BARREL.above(), state("snow[layers=5]"), Cause::Other, ActorId::NOBODY);
    world.send(DamageEvent::Shot { pos: BARREL.below(), missile: Missile::Arrow, speed_m_s: 40.0, actor });
    world.send(DamageEvent::Round { around: vec![BARREL], sky: Sky::Clear });

    build(world, &[(cuboid([31, 0, -20], PROP.into()), "stone"), (cuboid([20, 5, -20], [31, 5, -20]), "stone")]);
    world.set(BARREL.offset(3, -1, 0), state("fire"), Cause::Fire, ActorId::NOBODY);
    let at = [-200.0, 0.0, 0.0];
    world.send(StormEvent::Summon { request, rating: 2, at, heading_deg: 270.0, lifetime_s: 600.0, actor });
    run(world, 40);

    world.dig(PROP);
    let is_omen = |action: &Action| matches!(action, Action::Show(ShowAction::Particles { at, .. }) if at[0] > 0.0);
    assert!((0..15).any(|_| world.tick().iter().any(is_omen)));
    // More blocks than the host is given in one tick, so the save finds some still waiting.
    world.dig(Pos::new(-36, 0, 34));
    assert!((0..10).any(|_| world.tick().len() > 4000));
    world.send(ServerEvent::Actor { id: ActorId(2), uuid: "0-0".into(), name: "admin".into(), creative: true });
    world.send(ControlEvent::Bypass { request, actor: ActorId(2), is_on: true });
    save(world);
}

fn copy_of_store() -> TempDir {
    let folder = tempdir().unwrap();
    fs::copy(path(STORE_FILE), folder.path().join(STORE_FILE)).unwrap();
    folder
}

pub fn check_store(folder: &Path) {
    let mut world = world_in(folder);
    world.generate(cuboid([-20, 0, 20], [-20, 4, 20]), state("oak_log"));
    world.tick();
    let level = world.level();
    assert_eq!((level.world.is_adopted(POST.above()), level.world.marks(POST).reinforcement), (true, 1.5));
    assert!(level.world.marks(BARREL.below()).damage > 0.0);
    assert_eq!(level.custody.zones.list().iter().map(|zone| &*zone.name).collect::<Vec<_>>(), ["market"]);
    assert_eq!(level.history.incidents()[0].blame.at, LEG);
    assert_eq!(level.storms.reports().iter().map(|storm| storm.rating).collect::<Vec<_>>(), [2]);
}

#[test]
fn the_first_store_opens_whole() {
    check_store(copy_of_store().path());

    let folder = copy_of_store();
    let mut world = world_in(folder.path());
    world.send(HistoryEvent::Undo { request: REQUEST, incident: 1 });
    let is_answer = |action: &Action| format!("{action:?}").contains("oak_planks");
    assert!(
        (0..50).any(|_| world.tick().iter().any(is_answer)),
        "the journal names the planks, whose rubble is not here"
    );
}

#[test]
fn the_first_store_has_every_kind_of_record_and_each_reads_back_to_its_bytes() {
    let folder = copy_of_store();
    let database = redb::Database::open(folder.path().join(STORE_FILE)).unwrap();
    let shelves = database.begin_read().unwrap().open_table(SHELVES).unwrap();
    let mut records = Vec::new();
    for (key, value) in shelves.iter().unwrap().map(Result::unwrap) {
        let mut bytes = Vec::new();
        DeflateDecoder::new(value.value()).read_to_end(&mut bytes).unwrap();
        let (shelf, read) = (Shelf::from_bytes(key.value().1).unwrap(), Vec::<Stored>::from_bytes(&bytes).unwrap());
        assert!(read.to_bytes() == bytes && read.iter().all(|record| record.shelf() == shelf));
        records.extend(read);
    }
    let is_filled = |record: &&Stored| match record {
        Stored::Ledger { ledger, .. } => !ledger.marks.is_empty() && !ledger.adopted.is_empty(),
        Stored::Underway { falls, .. } => !falls.is_empty(),
        Stored::Page { page, .. } => page.entries.iter().any(|entry| matches!(entry.end, End::Scarred { .. })),
        Stored::Switches { switches } => !switches.bypassing.is_empty(),
        other => !format!("{other:?}").contains("[]"),
    };
    let kinds: BTreeSet<u8> = records.iter().filter(is_filled).map(|record| record.to_bytes()[0]).collect();
    let Shape::Union(_, declared) = Stored::shape() else { panic!("a record begins with its kind") };
    assert_eq!(kinds, (0..declared.len() as u8).collect());
}

/// The physics may have been corrected since, so the ticks may differ; the file must still be read to its end.
#[test]
fn the_first_recording_opens_whole() {
    let mut replay = Replay::open(fs::File::open(path("recording-1.corbelrec")).unwrap()).unwrap();
    while replay.step().unwrap().is_some() {}
    assert!(replay.tick_count() > 200 && replay.engine().census().removed > 0);
}

/// Even a new variant makes a new format, or an earlier release would call the file damaged and not newer.
#[test]
fn no_layout_changes_without_a_new_format() {
    for (name, now) in [("store-1.layout", layouts::of_store()), ("recording-1.layout", layouts::of_recording())] {
        let released = fs::read_to_string(path(name)).unwrap();
        let [released, now] = [&released, &now].map(|text| BTreeSet::from_iter(text.lines()));
        let changed = Vec::from_iter(released.symmetric_difference(&now));
        assert!(changed.is_empty(), "{name} no longer holds; see docs/storage.md: {changed:#?}");
    }
}

#[test]
fn the_first_config_opens_whole() {
    let config = Config::read(&fs::read(path("config-1.json")).unwrap(), &TABLE).unwrap();
    assert_eq!((config.limits.overloads_per_tick, config.tornado.blocks_per_tick), (50, 96));
}

#[test]
fn every_value_that_the_first_config_allowed_is_still_taken() {
    let lines = fs::read_to_string(path("config-1.values")).unwrap();
    assert!(lines.lines().count() > 100);
    for line in lines.lines() {
        let (keys, values): (Vec<String>, Vec<Value>) = serde_json::from_str(line).unwrap();
        for value in values {
            let file = keys.iter().rfold(value.clone(), |inner, key| json!({ key: inner })).to_string();
            let config = Config::read(file.as_bytes(), &small::TABLE).unwrap_or_else(|fault| panic!("{file}: {fault}"));
            let config = serde_json::to_value(config).unwrap();
            let taken = keys.iter().fold(&config, |group, key| &group[key]);
            assert!(*taken == value || value.is_number() && taken.as_f64() == value.as_f64(), "{file} gives {taken}");
        }
    }
}
