//! No damaged batch, store or recording makes the engine panic. `scripts/fuzz` looks much further.

use std::panic::catch_unwind;

use corbel_engine::history::HistoryEvent;
use corbel_engine::protocol::{Action, Event, LevelId, RequestId, Shape, StoreAction, Stored, Wire};

use crate::small::Dice;
use crate::targets::{self, TARGETS};

const EDGE_INTS: [i32; 8] = [0, -1, 255, 4096, (1 << 25) - 1, 1 - (1 << 25), i32::MAX, i32::MIN];
const EDGE_FLOATS: [f64; 9] = [0.0, -1.0, 1e-300, 3e7, 9e11, -9e11, 1e300, f64::INFINITY, f64::NEG_INFINITY];

/// `CORBEL_MUTATIONS` multiplies the number of cases.
fn scaled(count: u64) -> u64 {
    count * std::env::var("CORBEL_MUTATIONS").map_or(1, |factor| factor.parse().expect("CORBEL_MUTATIONS"))
}

/// Any value of that layout: mostly small, so that it falls inside the target's chunk, and now and then extreme.
fn invent(shape: &Shape, dice: &mut Dice, out: &mut Vec<u8>) {
    let is_extreme = dice.chance(12);
    let float = if is_extreme { dice.pick(&EDGE_FLOATS) } else { f64::from(dice.between(0, 40)) / 4.0 };
    let int = if is_extreme { dice.pick(&EDGE_INTS) } else { dice.pick(&[0, 1, 1, 2, 2, 2, 3, 8, 8]) };
    match shape {
        Shape::Bool => dice.chance(50).write(out),
        Shape::Byte => (int as u8).write(out),
        Shape::Int => int.write(out),
        Shape::Long => (int as u64).write(out),
        Shape::Float => (float as f32).write(out),
        Shape::Double => float.write(out),
        Shape::Text => dice.pick(&["", "minecraft:oak_log", "minecraft:stone", "#é"]).to_owned().write(out),
        Shape::List(item) => {
            let count = dice.pick(&[0, 1, 1, 3u32]);
            count.write(out);
            (0..count).for_each(|_| invent(item, dice, out));
        }
        Shape::Choice(_, names) => out.push(dice.below(names.len()) as u8),
        Shape::Struct(record) => record.fields.iter().for_each(|(_, field)| invent(field, dice, out)),
        Shape::Union(_, records) => {
            let index = dice.below(records.len());
            out.push(index as u8);
            records[index].fields.iter().for_each(|(_, field)| invent(field, dice, out));
        }
    }
}

/// One change: a bit, a number at the edge of its range, a cut, or a part from elsewhere.
fn mutate(bytes: &mut Vec<u8>, dice: &mut Dice) {
    // Most of a store's file is padding.
    let at = (0..50).map(|_| dice.below(bytes.len())).find(|&at| bytes[at] != 0).unwrap_or(0);
    let at = at.saturating_sub(dice.pick(&[0, 0, 2, 6]));
    let patch = match dice.below(12) {
        0..4 => vec![bytes[at] ^ 1 << dice.below(8)],
        4..7 => dice.pick(&EDGE_INTS).to_le_bytes().into(),
        7..9 => dice.pick(&EDGE_FLOATS).to_le_bytes().into(),
        9 => (dice.pick(&EDGE_FLOATS) as f32).to_le_bytes().into(),
        10 => bytes[dice.below(bytes.len())..].iter().take(12).copied().collect(),
        _ => return bytes.truncate(at + 1),
    };
    bytes[at..].iter_mut().zip(patch).for_each(|(byte, new)| *byte = new);
}

fn try_mutations(name: &str, count: u64) {
    let target = TARGETS.iter().find(|target| target.name == name).unwrap();
    let (seeds, count) = ((target.seeds)(), scaled(count));
    assert!(seeds.iter().all(|seed| (target.run)(seed)), "a sound input is refused");
    let (mut refused_count, mut failures) = (0, Vec::new());
    for case in 0..count {
        let mut dice = Dice(case);
        let mut bytes = dice.pick(&seeds);
        (0..dice.between(1, 2)).for_each(|_| mutate(&mut bytes, &mut dice));
        match catch_unwind(|| (target.run)(&bytes)) {
            Ok(has_run) => refused_count += u64::from(!has_run),
            Err(_) => failures.push(case),
        }
    }
    assert_eq!(failures, [0; 0], "these cases panic");
    assert!((1..count).contains(&refused_count), "{refused_count} of {count} are refused");
}

#[test]
fn no_batch_makes_a_live_engine_panic() {
    try_mutations("batch", 1500);
}

/// Every kind of event is drawn from the protocol's own declarations, so a new one is tried from its first day.
#[test]
fn no_event_that_decodes_makes_a_live_engine_panic() {
    let (shape, mut failures) = (Event::shape(), Vec::new());
    for case in 0..scaled(1000) {
        let mut dice = Dice(case);
        let records = std::iter::repeat_with(|| {
            let mut record = vec![0];
            invent(&shape, &mut dice, &mut record);
            record
        });
        let bytes =
            records.filter(|record| Event::from_bytes(&record[1..]).is_ok()).take(16).collect::<Vec<_>>().concat();
        failures.extend(catch_unwind(|| targets::batch(&bytes)).is_err().then_some(case));
    }
    assert_eq!(failures, [0; 0], "these cases panic");
}

#[test]
fn no_damage_to_a_store_makes_it_panic() {
    try_mutations("store-file", 40);
    try_mutations("store-records", 120);
}

#[test]
fn no_recording_makes_a_replay_panic() {
    try_mutations("recording", 150);
}

#[test]
fn a_stored_count_of_pages_is_not_believed() {
    let mut records = Vec::<Stored>::from_bytes(&targets::store_record_seeds()[0]).unwrap();
    for record in &mut records {
        if let Stored::Incidents { incidents, .. } = record {
            incidents[0].page_count = 100_000;
        }
    }
    let undo = HistoryEvent::Undo { request: RequestId(1), incident: 1 }.into();
    let events = records.into_iter().map(Event::Store).chain([undo]).map(|event| (LevelId(0), event));
    let actions = targets::engine().tick(targets::opening().into_iter().chain(events).collect()).unwrap();
    let fetches = actions.iter().filter(|(_, action)| matches!(action, Action::Store(StoreAction::Fetch { .. })));
    assert!((1..100).contains(&fetches.count()));
}
