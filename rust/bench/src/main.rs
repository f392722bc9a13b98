//! Corbel's benchmarks. `corbel-bench [--list] [WORD]...` runs those whose names contain any of the words.
//!
//! To add a subject, write a module with a `run(&mut Bench)` and list it in `SUBJECTS`.

mod classic;
mod damage;
mod elastic;
mod falls;
mod harness;
mod heap;
mod inputs;
mod lab;
mod live;
mod store;
mod storms;
mod terrain;
mod worlds;

use self::harness::Bench;

const SUBJECTS: &[fn(&mut Bench)] =
    &[classic::run, elastic::run, live::run, falls::run, storms::run, store::run, terrain::run, damage::run, lab::run];

fn main() -> anyhow::Result<()> {
    let mut bench = Bench::from_args(std::env::args().skip(1))?;
    SUBJECTS.iter().for_each(|run| run(&mut bench));
    bench.finish()
}
