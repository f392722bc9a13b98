//! What the fuzzers and the mutation tests do with arbitrary bytes, and the sound inputs that both start from. Any
//! input may be refused, and none may panic. Each target says whether its input got as far as a running engine.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use corbel_engine::Engine;
use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::control::{ControlEvent, Zone, ZoneKind};
use corbel_engine::custody::{CustodyAction, CustodyEvent, Outcome, Ticket};
use corbel_engine::damage::{DamageAction, DamageEvent, Holding, Missile, Sky, Walker};
use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::history::{Blasted, HistoryAction, HistoryEvent};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{
    self, Action, Batch, Event, LevelId, RequestId, ServerEvent, Shelf, StoreAction, Stored, Wire, WorldAction,
    WorldEvent,
};
use corbel_engine::storms::{EntityKind, StormEvent};
use corbel_engine::structures::StructureEvent;
use corbel_engine::world::Cells;
use corbel_store::{Replay, Session};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use tempfile::tempdir;

use super::small::{self, TABLE, state};

const LEVEL: LevelId = LevelId(0);
const LEVEL_NAME: &str = "minecraft:overworld";
const PLAYER: ActorId = ActorId(1);
const REQUEST: RequestId = RequestId(1);
const CHUNK: ChunkPos = ChunkPos { x: 0, z: 0 };
const LEG: Pos = Pos::new(8, 0, 8);
const POST: Pos = Pos::new(2, 0, 2);
pub const STORE_FILE: &str = "store-1.redb";
pub const SHELVES: redb::TableDefinition<(&str, &[u8]), &[u8]> = redb::TableDefinition::new("shelves");
const RECORDING_HEADER: &[u8] = b"CORBEL RECORDING\x01\0\0\0";
const RECORDS_PER_TICK: usize = 2;
const MAX_TICKS: usize = 100;
const CONFIG: &[u8] = br#"{"structures": {"warningTicks": 1, "maxBlocks": 2000}, "caveIns": {"warningSeconds": 0},
    "tornado": {"warningSeconds": 0}, "limits": {"workPerTick": 50000}}"#;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]) -> bool,
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 4] = [
    Target { name: "batch", run: batch, seeds: batch_seeds },
    Target { name: "store-file", run: store_file, seeds: store_file_seeds },
    Target { name: "store-records", run: store_records, seeds: store_record_seeds },
    Target { name: "recording", run: recording, seeds: recording_seeds },
];

/// Records that reach an engine, a few in each tick, while a table falls.
pub fn batch(bytes: &[u8]) -> bool {
    let Ok(events) = protocol::decode::<Event>(bytes) else { return false };
    let encoded = encode(&events);
    assert!(encode(&protocol::decode(&encoded).unwrap()) == encoded, "a batch changes when it is read again");
    let mut engine = engine();
    let rest = events.chunks(RECORDS_PER_TICK).take(MAX_TICKS).map(<[_]>::to_vec);
    drive([opening(), building(), digging()].into_iter().chain(rest), 8, |events| engine.tick(events).ok())
}

/// The store's whole file.
pub fn store_file(bytes: &[u8]) -> bool {
    let folder = tempdir().unwrap();
    let path = folder.path().join(STORE_FILE);
    fs::write(&path, bytes).unwrap();
    let Ok(mut session) = Session::open(Some(folder.path())) else {
        assert!(fs::read(path).unwrap() == bytes, "a store that is refused has been touched");
        return false;
    };
    session.stop_clock(small::TODAY_S);
    use_store(session)
}

/// Records in a store whose checksums are sound, which no change to its file would get past.
pub fn store_records(bytes: &[u8]) -> bool {
    let mut shelves: BTreeMap<Shelf, Vec<Stored>> = BTreeMap::new();
    let Ok(records) = Vec::<Stored>::from_bytes(bytes) else { return false };
    records.into_iter().for_each(|record| shelves.entry(record.shelf()).or_default().push(record));
    let folder = tempdir().unwrap();
    let database = redb::Database::create(folder.path().join(STORE_FILE)).unwrap();
    let transaction = database.begin_write().unwrap();
    for (shelf, records) in shelves {
        let key = (if shelf == (Shelf::Server {}) { "" } else { LEVEL_NAME }, &*shelf.to_bytes());
        transaction.open_table(SHELVES).unwrap().insert(key, &*deflate(&records.to_bytes())).unwrap();
    }
    transaction.commit().unwrap();
    drop(database);
    use_store(small::session_in(folder.path()))
}

/// A recording's file if it begins as one, or else its stream before deflating.
pub fn recording(bytes: &[u8]) -> bool {
    let is_file = bytes.starts_with(&RECORDING_HEADER[..6]);
    let file = if is_file { bytes.to_vec() } else { [RECORDING_HEADER, &deflate(bytes)].concat() };
    let Ok(mut replay) = Replay::open(&*file) else { return false };
    (0..MAX_TICKS).take_while(|_| matches!(replay.step(), Ok(Some(_)))).count() > 1
}

/// True if the store had a history, and it could be read.
fn use_store(mut session: Session) -> bool {
    let undo = on_level([HistoryEvent::Undo { request: REQUEST, incident: 1 }.into()]);
    let nudge = on_level([change(POST, state("oak_log"), StateId::AIR, Cause::Break)]);
    let batches = [small::greeting(CONFIG), opening(), undo, Vec::new(), nudge];
    let has_run = drive(batches, 12, |events| session.tick(events).ok());
    let has_history = session.engine().level(LEVEL).is_some_and(|level| !level.history.incidents().is_empty());
    session.close();
    has_run && has_history
}

/// Runs the batches and then some quiet ticks, as a host with level ground that applies everything. False on a fault.
fn drive(
    batches: impl IntoIterator<Item = Batch<Event>>,
    quiet_ticks: usize,
    mut tick: impl FnMut(Batch<Event>) -> Option<Batch<Action>>,
) -> bool {
    let mut answers: Batch<Event> = Vec::new();
    batches.into_iter().chain(vec![Vec::new(); quiet_ticks]).all(|batch| {
        let Some(actions) = tick(answers.drain(..).chain(batch).collect()) else { return false };
        answers.extend(actions.into_iter().filter_map(|(level, action)| Some((level, answer(action)?))));
        true
    })
}

fn answer(action: Action) -> Option<Event> {
    let outcome = Outcome::Applied;
    Some(match action {
        Action::World(WorldAction::WantSection { at }) => {
            let cells = Cells::uniform(if at.y < 0 { state("stone") } else { StateId::AIR });
            WorldEvent::Section { at, cells }.into()
        }
        Action::Custody(CustodyAction::Remove { ticket, expected, .. }) => {
            CustodyEvent::Removed { ticket, outcome, state: expected }.into()
        }
        Action::Custody(CustodyAction::Land { ticket, .. }) => CustodyEvent::Landed { ticket, outcome }.into(),
        Action::History(
            HistoryAction::Take { step, .. } | HistoryAction::PutBack { step, .. } | HistoryAction::Remake { step, .. },
        ) => HistoryEvent::Done { step, outcome }.into(),
        Action::Damage(DamageAction::AskLeave { question, .. }) => {
            DamageEvent::Leave { question, refused: Vec::new() }.into()
        }
        _ => return None,
    })
}

pub fn engine() -> Engine {
    static SETUP: LazyLock<(Arc<Materials>, Config)> = LazyLock::new(|| {
        let config = Config::read(CONFIG, &TABLE).unwrap();
        (Arc::new(Materials::new(TABLE.clone(), &config)), config)
    });
    Engine::new(SETUP.0.clone(), SETUP.1.clone())
}

fn on_level(events: impl IntoIterator<Item = Event>) -> Batch<Event> {
    events.into_iter().map(|event| (LEVEL, event)).collect()
}

fn change(pos: Pos, before: StateId, after: StateId, cause: Cause) -> Event {
    WorldEvent::BlockChanged { pos, before, after, cause, actor: PLAYER }.into()
}

/// One chunk, with a post in it.
pub fn opening() -> Batch<Event> {
    let is_post = |index| (0..3).any(|y| POST.offset(0, y, 0).index() == index);
    let (log, stone) = (state("oak_log"), Cells::uniform(state("stone")));
    let cells = Cells::from_fn(|index| if is_post(index) { log } else { StateId::AIR });
    on_level([
        WorldEvent::LevelOpened { name: LEVEL_NAME.into(), min_y: -16, max_y: 15, seed: 1 }.into(),
        WorldEvent::ChunkLoaded { chunk: CHUNK }.into(),
        WorldEvent::Section { at: CHUNK.section(0), cells }.into(),
        WorldEvent::Section { at: CHUNK.section(-1), cells: stone }.into(),
    ])
}

fn building() -> Batch<Event> {
    let part = |from: Pos, to: Pos, name| {
        Bounds::between(from, to).cells().map(move |pos| change(pos, StateId::AIR, state(name), Cause::Place))
    };
    let table =
        part(LEG, LEG.offset(0, 2, 0), "stone").chain(part(LEG.offset(-1, 3, 0), LEG.offset(1, 3, 0), "oak_planks"));
    on_level(table.chain(part(POST, POST.offset(0, 2, 0), "oak_log")))
}

fn digging() -> Batch<Event> {
    on_level([change(LEG, state("stone"), StateId::AIR, Cause::Break)])
}

fn encode(batch: &Batch<Event>) -> Vec<u8> {
    let mut bytes = Vec::new();
    protocol::encode(batch, &mut bytes);
    bytes
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::none());
    deflater.write_all(bytes).unwrap();
    deflater.finish().unwrap()
}

/// Events of nearly every kind, in groups that belong together.
fn samples() -> Vec<Vec<Event>> {
    let (request, pos, actor, at) = (REQUEST, POST.above(), PLAYER, POST.centre());
    let (bounds, ticket) = (Bounds::between(POST, LEG.above()), Ticket(1));
    let zone =
        Zone { name: "z".into(), bounds, kind: ZoneKind::Only, structures: false, cave_ins: true, storms: false };
    let walker =
        Walker { id: 1, feet: POST.offset(0, 3, 0).centre(), fall_speed_m_s: 9.0, width_m: 0.6, height_m: 1.8 };
    let blasted = Blasted { pos, state: state("dirt"), receipt: vec![1] };
    let (kind, velocity_m_s, name) = (EntityKind::Animal, [1.0; 3], "minecraft:oak_log".to_owned());
    vec![
        vec![
            StructureEvent::Reinforce { request, pos }.into(),
            StructureEvent::SetLoad { pos, force_kn: [5.0, -90.0, 0.0], actor }.into(),
            StructureEvent::Predict { request, pos: POST, place: Some(state("glass")) }.into(),
            StructureEvent::Stresses { request, bounds, max_count: 9 }.into(),
            StructureEvent::Inspect { request, pos }.into(),
            StructureEvent::Grade { request, pos }.into(),
            StructureEvent::Adopt { request, bounds }.into(),
            StructureEvent::ReleaseConnected { request, pos }.into(),
        ],
        vec![
            change(pos.offset(1, 0, 0), StateId::AIR, state("fire"), Cause::Fire),
            DamageEvent::Round { around: vec![pos], sky: Sky::Rain }.into(),
            DamageEvent::Walkers { walkers: vec![walker] }.into(),
            DamageEvent::Shot { pos, missile: Missile::Arrow, speed_m_s: 60.0, actor }.into(),
            DamageEvent::Blast { centre: pos.offset(3, 0, 0), power: 2.0, actor }.into(),
            HistoryEvent::Cratered { centre: pos, power: 2.0, actor, blocks: vec![blasted] }.into(),
            DamageEvent::Contents { holdings: vec![Holding { pos, stacks: 3.0 }] }.into(),
            DamageEvent::Examine { request, pos }.into(),
        ],
        vec![
            ControlEvent::SetZone { request, zone }.into(),
            ControlEvent::Bypass { request, actor, is_on: true }.into(),
            StormEvent::Summon { request, rating: 1, at, heading_deg: 90.0, lifetime_s: 60.0, actor }.into(),
            StormEvent::Steer { request, storm: 1, heading_deg: 10.0 }.into(),
            StormEvent::Entity { id: 1, kind, at, velocity_m_s, height_m: 1.0, width_m: 1.0 }.into(),
            StormEvent::Player { actor, at, biome: "minecraft:plains".into(), is_thundering: true }.into(),
        ],
        vec![
            CustodyEvent::Removed { ticket, outcome: Outcome::Refused, state: state("stone") }.into(),
            CustodyEvent::Landed { ticket, outcome: Outcome::Stale }.into(),
            HistoryEvent::Collateral { ticket, pos, state: state("torch"), receipt: vec![1] }.into(),
            HistoryEvent::List { request, within: Some(bounds), skip: 0, count: 5 }.into(),
            ServerEvent::Stopping {}.into(),
            HistoryEvent::Undo { request, incident: 1 }.into(),
        ],
        vec![
            ServerEvent::Material { name, density_t_m3: 1.0, tension_mpa: 2.0, compression_mpa: 9.0, modulus_gpa: 9.0 }
                .into(),
            ServerEvent::Actor { id: actor, uuid: "u".into(), name: "n".into(), creative: true }.into(),
            WorldEvent::Attributed { pos, cause: Cause::Piston, actor }.into(),
            WorldEvent::ChangesLost {}.into(),
            WorldEvent::ChunkUnloaded { chunk: CHUNK }.into(),
            WorldEvent::ChunkLoaded { chunk: CHUNK }.into(),
            WorldEvent::Section { at: CHUNK.section(0), cells: Cells::uniform(state("dirt")) }.into(),
            WorldEvent::LevelClosed {}.into(),
        ],
    ]
}

/// A fall that has come to rest, and then marks, a flame, a zone and a storm, all saved.
fn story() -> Vec<Batch<Event>> {
    let mut batches = vec![opening(), building(), digging()];
    batches.resize(60, Vec::new());
    let samples = samples();
    batches.extend([&samples[0][..1], &samples[1][..4], &samples[2][..3]].map(|events| on_level(events.to_vec())));
    batches.resize(85, Vec::new());
    batches.push(on_level([ServerEvent::Saved {}.into()]));
    batches
}

fn live_story(folder: &Path, first: Batch<Event>) {
    let mut session = small::session_in(folder);
    assert!(drive([small::greeting(CONFIG), first].into_iter().chain(story()), 1, |events| session.tick(events).ok()));
    session.close();
}

fn batch_seeds() -> Vec<Vec<u8>> {
    samples().into_iter().map(|events| encode(&on_level(events))).collect()
}

fn store_file_seeds() -> Vec<Vec<u8>> {
    let folder = tempdir().unwrap();
    live_story(folder.path(), Vec::new());
    vec![fs::read(folder.path().join(STORE_FILE)).unwrap()]
}

pub fn store_record_seeds() -> Vec<Vec<u8>> {
    let (mut engine, mut records) = (engine(), Vec::new());
    let clock = on_level([ServerEvent::Clock { unix_s: 1 << 40 }.into()]);
    drive([clock].into_iter().chain(story()), 1, |events| {
        let actions = engine.tick(events).unwrap();
        for (_, action) in &actions {
            if let Action::Store(StoreAction::Put { record }) = action {
                record.clone().file_into(&mut records);
            }
        }
        Some(actions)
    });
    vec![records.to_bytes()]
}

fn recording_seeds() -> Vec<Vec<u8>> {
    let folder = tempdir().unwrap();
    live_story(folder.path(), on_level([ControlEvent::Record { request: REQUEST, file: "seed".into() }.into()]));
    let (file, mut stream) = (fs::read(folder.path().join("recordings/seed.corbelrec")).unwrap(), Vec::new());
    DeflateDecoder::new(&file[RECORDING_HEADER.len()..]).read_to_end(&mut stream).unwrap();
    vec![stream, file]
}
