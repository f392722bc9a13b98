//! No damaged batch, store or recording makes the engine panic. `scripts/fuzz` looks much further.

use std::panic::catch_unwind;

use crate::small::Dice;
use crate::targets::TARGETS;

/// One change: a bit, a number at the edge of its range, a cut, or a part from elsewhere.
fn mutate(bytes: &mut Vec<u8>, dice: &mut Dice) {
    // Most of a store's file is padding.
    let at = (0..50).map(|_| dice.below(bytes.len())).find(|&at| bytes[at] != 0).unwrap_or(0);
    let at = at.saturating_sub(dice.pick(&[0, 0, 2, 6]));
    let patch = match dice.below(12) {
        0..4 => vec![bytes[at] ^ 1 << dice.below(8)],
        4..7 => dice.pick(&[0, -1, 255, 4096, 1 << 25, -(1 << 25), i32::MAX, i32::MIN]).to_le_bytes().into(),
        7..9 => dice.pick(&[0.0, -1.0, 1e-300, 9e11, -9e11, 1e300, f64::INFINITY]).to_le_bytes().into(),
        9 => dice.pick(&[-1.0, 1e30, f32::INFINITY, f32::NEG_INFINITY]).to_le_bytes().into(),
        10 => bytes[dice.below(bytes.len())..].iter().take(12).copied().collect(),
        _ => return bytes.truncate(at + 1),
    };
    bytes[at..].iter_mut().zip(patch).for_each(|(byte, new)| *byte = new);
}

fn try_mutations(name: &str, count: u64) {
    let target = TARGETS.iter().find(|target| target.name == name).unwrap();
    let seeds = (target.seeds)();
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
    try_mutations("batch", 4000);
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
