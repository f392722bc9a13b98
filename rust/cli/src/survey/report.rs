//! What a survey found, as JSON and for people.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

use corbel_engine::grid::{Bounds, Pos};
use serde::Serialize;

use super::land::{Census, Land};
use super::trial::Trial;
use crate::output::{BAD, BOLD, GOOD, counted, plain, thousands};

const MAX_LISTED: usize = 5;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    dimension: String,
    strict: bool,
    chunks: usize,
    skipped_chunks: usize,
    bad_chunks: usize,
    blocks: u64,
    unknown_blocks: Vec<String>,
    falls: usize,
    #[serde(flatten)]
    dig: Option<Dig>,
    #[serde(flatten)]
    pub mining: Option<Mining>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roofs: Option<RoofCounts>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Dig {
    dug: usize,
    falls_by_block: BTreeMap<String, usize>,
    #[serde(skip)]
    extent: Option<Bounds>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mining {
    trials: usize,
    quiet: usize,
    p99: usize,
    worst: usize,
    /// The few that dropped most, worst first.
    worst_digs: Vec<WorstDig>,
}

#[derive(Serialize)]
struct WorstDig {
    at: Pos,
    falls: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RoofCounts {
    pub sound: usize,
    pub at_limit: usize,
    pub unsupported: usize,
}

impl Mining {
    /// From the number of blocks that each dig brought down.
    pub fn of(mut digs: Vec<(usize, Pos)>) -> Self {
        digs.sort_unstable_by_key(|&(falls, at)| (Reverse(falls), at));
        let loud = &digs[..digs.partition_point(|&(falls, _)| falls > 0)];
        let ranked = |rank: usize| digs.get(rank).map_or(0, |&(falls, _)| falls);
        Self {
            trials: digs.len(),
            quiet: digs.len() - loud.len(),
            p99: ranked(digs.len() / 100),
            worst: ranked(0),
            worst_digs: loud.iter().take(MAX_LISTED).map(|&(falls, at)| WorstDig { at, falls }).collect(),
        }
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        if self.trials == 0 {
            return writeln!(out, "\nNo cave wall was mined.");
        }
        // Rounded down, so that "100.0%" means every one.
        let percent = (self.quiet * 1000 / self.trials) as f64 / 10.0;
        writeln!(out, "\n{BOLD}Mining {} of cave wall{BOLD:#}, each in a fresh copy", counted(self.trials, "block"))?;
        writeln!(out, "  {} ({percent:.1}%) brought nothing down", thousands(self.quiet))?;
        writeln!(out, "  99 in 100 brought down at most {}", counted(self.p99, "block"))?;
        self.worst_digs
            .iter()
            .try_for_each(|dig| writeln!(out, "  --dig {} brings down {}", dig.at, thousands(dig.falls)))
    }
}

impl Report {
    pub fn new(land: &Land, census: &Census) -> Self {
        Self {
            dimension: land.dimension.name.clone(),
            strict: land.config.cave_ins.strict,
            chunks: census.chunk_count,
            skipped_chunks: census.unfinished_count,
            bad_chunks: census.bad_count,
            blocks: census.block_count,
            unknown_blocks: land.world.unknown_blocks(),
            falls: 0,
            dig: None,
            mining: None,
            roofs: None,
        }
    }

    pub fn add_dig(&mut self, trial: &Trial, land: &Land) {
        let mut falls_by_block = BTreeMap::new();
        for removal in &trial.fallen {
            *falls_by_block.entry(land.materials.table().block_of(removal.state).name.clone()).or_default() += 1;
        }
        let extent = Bounds::enclosing(trial.fallen.iter().map(|removal| removal.pos));
        (self.falls, self.dig) = (trial.fallen.len(), Some(Dig { dug: trial.dug.len(), falls_by_block, extent }));
    }

    pub fn write(&self, out: &mut String) -> fmt::Result {
        let rule = if self.strict { "strict" } else { "default" };
        writeln!(out, "{BOLD}{}{BOLD:#}, under the {rule} cave-in rule", plain(&self.dimension))?;
        writeln!(out, "  {} in {}", counted(self.blocks as usize, "block"), counted(self.chunks, "finished chunk"))?;
        if self.skipped_chunks > 0 {
            writeln!(out, "  {} skipped", counted(self.skipped_chunks, "unfinished chunk"))?;
        }
        if self.bad_chunks > 0 {
            writeln!(out, "  {BAD}{} could not be read{BAD:#}", counted(self.bad_chunks, "chunk"))?;
        }
        if let Some(first) = self.unknown_blocks.first() {
            let kinds = counted(self.unknown_blocks.len(), "modded block");
            writeln!(out, "  {kinds} judged by name, such as {}", plain(first))?;
        }
        if let Some(dig) = &self.dig {
            self.write_dig(dig, out)?;
        }
        if let Some(mining) = &self.mining {
            mining.write(out)?;
        }
        if let Some(roofs) = &self.roofs {
            writeln!(out, "\n{BOLD}Roof blocks{BOLD:#}")?;
            writeln!(out, "  {} sound", thousands(roofs.sound))?;
            writeln!(out, "  {} at the limit of their reach", thousands(roofs.at_limit))?;
            writeln!(out, "  {} with no pillar in reach", thousands(roofs.unsupported))?;
        }
        if self.dig.is_none() && self.mining.is_none() && self.roofs.is_none() {
            writeln!(out, "\nNothing falls until something is disturbed. Try --dig, --mine or --map.")?;
        }
        Ok(())
    }

    fn write_dig(&self, dig: &Dig, out: &mut String) -> fmt::Result {
        write!(out, "\n{BOLD}Digging {}{BOLD:#} brings down ", counted(dig.dug, "block"))?;
        let Some(Bounds { min, max }) = dig.extent else { return writeln!(out, "{GOOD}nothing{GOOD:#}") };
        writeln!(out, "{BAD}{}{BAD:#}, between {min} and {max}", thousands(self.falls))?;
        let mut kinds: Vec<_> = dig.falls_by_block.iter().collect();
        kinds.sort_by_key(|&(_, &count)| Reverse(count));
        kinds.into_iter().take(MAX_LISTED).try_for_each(|(name, &count)| {
            writeln!(out, "  {:>7} {}", thousands(count), plain(name.strip_prefix("minecraft:").unwrap_or(name)))
        })
    }
}
