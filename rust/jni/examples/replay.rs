//! Replays a recording and prints its ticks and the hash of its actions, which must be the same on every platform.
//! It is built beside the library, from the same compiled engine, and adds seconds where `corbel` would add minutes.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;

use corbel_store::Replay;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a recording")?;
    let mut replay = Replay::open(BufReader::new(File::open(path)?))?;
    // No verdict: a recording from before a correction to the physics still serves to compare platforms.
    while replay.step()?.is_some() {}
    let census = replay.engine().census();
    println!(
        "{} ticks, {} removed, {} landed, hash {:016x}",
        replay.tick_count(),
        census.removed,
        census.landed,
        replay.hash()
    );
    Ok(())
}
