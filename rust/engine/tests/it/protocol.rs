//! Batches mean the same on both sides, and a bad one is refused whole.

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::grid::{ChunkPos, Pos, SectionPos};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{self, Batch, Event, LevelId, RequestId, ServerEvent, Wire, WorldEvent};
use corbel_engine::storms::StormEvent;
use corbel_engine::world::Cells;
use corbel_engine::{Engine, Fault};
use proptest::prelude::*;
use std::sync::{Arc, LazyLock};

use crate::support::{TABLE, seeded, state};

fn engine() -> Engine {
    static MATERIALS: LazyLock<Arc<Materials>> =
        LazyLock::new(|| Arc::new(Materials::new(TABLE.clone(), &Config::default())));
    Engine::new(MATERIALS.clone(), Config::default())
}

fn sample(after: StateId) -> Batch<Event> {
    let (pos, actor) = (Pos::new(-3, 5, 4), ActorId(7));
    let events: [Event; 6] = [
        WorldEvent::LevelOpened { name: "minecraft:overworld".into(), min_y: -64, max_y: 319, seed: 5 }.into(),
        WorldEvent::ChunkLoaded { chunk: ChunkPos { x: -1, z: 0 } }.into(),
        ServerEvent::Actor { id: actor, uuid: "u".into(), name: "é".into(), creative: false }.into(),
        WorldEvent::Section { at: SectionPos { x: -1, y: 0, z: 0 }, cells: Cells::uniform(state("stone")) }.into(),
        WorldEvent::BlockChanged { pos, before: state("stone"), after, cause: Cause::Break, actor }.into(),
        StormEvent::Summon {
            request: RequestId(1),
            rating: 3,
            at: [0.0, 16.0, 0.0],
            heading_deg: 90.0,
            lifetime_s: 5.0,
            actor,
        }
        .into(),
    ];
    events.into_iter().map(|event| (LevelId(2), event)).collect()
}

fn bytes_of(batch: &Batch<Event>) -> Vec<u8> {
    let mut bytes = Vec::new();
    protocol::encode(batch, &mut bytes);
    bytes
}

#[test]
fn a_batch_reads_back_as_written() {
    let batch = sample(StateId::AIR);
    assert_eq!(protocol::decode(&bytes_of(&batch)), Ok(batch));
}

#[test]
fn changes_past_those_that_there_is_memory_for_are_reported_as_lost() {
    let mut batch = sample(StateId::AIR);
    let bytes = bytes_of(&batch);
    assert_eq!(protocol::decode_within(&bytes, 1).as_ref(), Ok(&batch));
    batch.remove(4);
    batch.push((LevelId(2), WorldEvent::ChangesLost {}.into()));
    assert_eq!(protocol::decode_within(&bytes, 0), Ok(batch));
}

#[test]
fn a_state_that_is_not_in_the_table_is_a_fault_and_not_a_panic() {
    assert!(matches!(engine().tick(sample(StateId(9_999_999))), Err(Fault::UnknownState(9_999_999))));
}

#[test]
fn a_section_may_hold_state_ids_in_place_of_a_palette() {
    let words: Vec<u64> = (0..1024).map(|word| (0..4).map(|i| (word * 4 + i + 30_000) << (16 * i)).sum()).collect();
    let bytes = [Vec::<u32>::new().to_bytes(), vec![16], words.to_bytes()].concat();
    assert!(Cells::from_bytes(&bytes).unwrap().iter().eq((30_000..34_096).map(StateId)));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_mangled_batch_is_refused_or_run_and_never_panics(edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        let mut bytes = bytes_of(&sample(StateId::AIR));
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        match protocol::decode::<Event>(&bytes) {
            Err(error) => prop_assert!(error.offset <= bytes.len()),
            Ok(batch) => {
                let mut engine = engine();
                if engine.tick(batch).is_ok() {
                    prop_assert!((0..3).all(|_| engine.tick(Vec::new()).is_ok()));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn cells_behave_as_a_plain_array(variety in prop::sample::select(vec![2, 200, 300, 100_000]), writes in prop::collection::vec((0..4096usize, any::<u32>()), 12_000)) {
        let (mut cells, mut plain) = (Cells::uniform(StateId::AIR), [StateId::AIR; 4096]);
        for (index, value) in writes {
            plain[index] = StateId(value % variety);
            cells.set(index, plain[index]);
        }
        prop_assert!(cells.iter().eq(plain));
        prop_assert_eq!(Cells::from_bytes(&cells.to_bytes()), Ok(cells));
    }
}
