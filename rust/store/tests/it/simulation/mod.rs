//! The whole system under a seeded storm of events: a real session and store behind the sandbox, with the design's
//! promises checked at every tick. `scripts/simulate` runs it for longer, or runs one seed again.

mod audit;
mod deeds;
mod land;
mod link;
mod play;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use link::Sabotage;
use play::Play;

const QUICK_TICKS: u64 = 3000;
const LONG_TICKS: u64 = 20_000;

/// How often each thing happened.
type Counts = BTreeMap<&'static str, u64>;

/// Lives one world's life. Gives the hash of every action and the counts, or the promise that was broken.
fn live(seed: u64, tick_count: u64, threads: usize, sabotage: Option<Sabotage>) -> Result<(u64, Counts), String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build().unwrap();
    pool.install(|| {
        let mut play = Play::new(seed, sabotage);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            while play.audit().tick < tick_count {
                play.round();
            }
        }));
        let audit = play.audit();
        outcome.map(|()| (audit.hash(), audit.counts.clone())).map_err(|panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let (tick, cause) = (audit.tick, cause.unwrap_or_default());
            format!("seed {seed}, tick {tick}: {cause}\n  To run it again: scripts/simulate {} {seed}", tick + 1)
        })
    })
}

/// Lives one life after another, every fourth again on two threads.
fn simulate(first_seed: u64, total_ticks: u64, ticks_per_life: u64) -> Counts {
    let (mut totals, mut failures) = (Counts::new(), Vec::new());
    for seed in (first_seed..).take(total_ticks.div_ceil(ticks_per_life) as usize) {
        match live(seed, ticks_per_life, 1, None) {
            Ok(life) => {
                life.1.iter().for_each(|(name, count)| *totals.entry(name).or_default() += count);
                if (seed - first_seed).is_multiple_of(4) && live(seed, ticks_per_life, 2, None) != Ok(life) {
                    let again = format!("To run it again: scripts/simulate {ticks_per_life} {seed}");
                    failures.push(format!("seed {seed}: two threads give other bits than one\n  {again}"));
                }
            }
            Err(failure) => {
                println!("{failure}");
                failures.push(failure);
            }
        }
    }
    totals.iter().for_each(|(name, count)| println!("{count:>10} {name}"));
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    totals
}

#[test]
fn every_promise_holds_whatever_happens() {
    let counts = simulate(1, 6 * QUICK_TICKS, QUICK_TICKS);
    let expected = "collapse, cave-in, storm, impact, landed, stale, refused, restored, restart, kill, \
        calm ticks, classic, elastic";
    let missing: Vec<&str> = expected.split(", ").filter(|name| !counts.contains_key(name)).collect();
    assert_eq!(missing, [""; 0], "these seeds no longer try everything");
}

#[test]
fn a_planted_fault_is_caught_and_its_seed_named() {
    for (sabotage, promise) in [
        (Sabotage::LandTwice, "ends twice"),
        (Sabotage::LandAsOre, "lands as another block"),
        (Sabotage::LoseBlock, "is still held"),
        (Sabotage::MissChange, "the mirror"),
        (Sabotage::MoveUndisturbed, "undisturbed"),
        (Sabotage::ReadUnloaded, "not loaded"),
    ] {
        let failure = (1..20).find_map(|seed| live(seed, QUICK_TICKS, 1, Some(sabotage)).err()).unwrap_or_default();
        assert!(failure.starts_with("seed ") && failure.contains(promise), "{sabotage:?}: {failure}");
    }
}

#[test]
#[ignore = "scripts/simulate runs it"]
fn long() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().expect(name));
    let total_ticks = number("CORBEL_TICKS", 1_000_000);
    // A life ends with a round, so the tick of a failure can lie somewhat past its length.
    let ticks_per_life = if total_ticks < 2 * LONG_TICKS { total_ticks } else { LONG_TICKS };
    simulate(number("CORBEL_SEED", 1), total_ticks, ticks_per_life);
}
