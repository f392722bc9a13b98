//! Prints a build's blocks from the bottom up, one a line as `x y z state`, for the benchmarks on the embedded server.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use corbel_formats::Build;

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("Usage: list_blocks BUILD")?);
    let mut build = Build::read(&path)?;
    build.cells.sort_by_key(|(pos, _)| pos.y);
    let mut out = BufWriter::new(io::stdout().lock());
    for &(pos, state) in &build.cells {
        writeln!(out, "{} {} {} {}", pos.x, pos.y, pos.z, build.table.describe(state))?;
    }
    Ok(out.flush()?)
}
