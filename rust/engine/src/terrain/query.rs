//! Questions about natural blocks that change nothing.

use super::change::Change;
use super::facts::Facts;
use super::inquiry::{Inquiry, Progress, Question, Verdict};
use super::site::{Era, Read, Reader, Site};
use crate::blame::{ActorId, Blame, Cause};
use crate::budget::Budget;
use crate::config::Switches;
use crate::config::terrain::CaveIns;
use crate::grid::{Bounds, Pos, SectionPos};
use crate::world::World;

/// What a dig would bring down before any rubble lands, in canonical order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prediction {
    /// These would fall at once.
    pub cut_loose: Vec<Pos>,
    /// These would fall after the warning.
    pub caving_in: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unanswered {
    /// Pass it to [`World::want`], and ask again when it has arrived.
    Awaiting(SectionPos),
    OverBudget,
}

/// What would fall if these cells were dug out together.
pub fn predict(
    world: &World,
    config: &CaveIns,
    switches: Switches,
    dug: &[Pos],
    budget: &mut Budget,
) -> Result<Prediction, Unanswered> {
    if !switches.cave_ins {
        return Ok(Prediction::default());
    }
    let mut changes = Vec::with_capacity(dug.len());
    for &pos in dug.iter().filter(|pos| world.is_loaded(pos.chunk())) {
        let before = Facts::of(world.cell(pos).ok_or(Unanswered::Awaiting(pos.section()))?, config.strict);
        changes.push(Change::removal(
            pos,
            before,
            Blame { tick: 0, at: pos, cause: Cause::Break, actor: ActorId::NOBODY },
        ));
    }
    changes.sort_unstable_by_key(|change| change.pos);
    changes.dedup_by_key(|change| change.pos);
    let (mut inquiry, mut checks_left) =
        (Inquiry::new(Question::Losses, config.strict, !switches.structures, Vec::new()), u64::MAX);
    loop {
        match inquiry.run(&changes, world, budget, &mut checks_left) {
            Progress::CutLoose => {}
            Progress::Done => break,
            Progress::Paused => return Err(Unanswered::OverBudget),
            Progress::Waiting(at) => return Err(Unanswered::Awaiting(at)),
        }
    }
    let Verdict { islands, leaves, failing, following, .. } = inquiry.search.verdict;
    let mut prediction =
        Prediction { cut_loose: [islands.concat(), leaves].concat(), caving_in: [failing, following].concat() };
    prediction.cut_loose.sort_unstable();
    prediction.caving_in.sort_unstable();
    Ok(prediction)
}

/// A natural block with nothing under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roof {
    pub pos: Pos,
    /// How many steps farther off its nearest pillar could be. `None` if it has none in reach, and only hangs there.
    pub spare_reach: Option<u8>,
}

/// Every roof block in the box, in canonical order. Cells that are not mirrored hold.
pub fn roofs(world: &World, config: &CaveIns, bounds: Bounds) -> Vec<Roof> {
    let mut site = Site::new(config.strict);
    site.is_impatient = true;
    let (mut reader, mut view) = (Reader::new(&mut site, world), world.view());
    let mut is_solid = |pos| view.traits(pos).is_some_and(|traits| traits.is_solid());
    let mut roof = |pos| -> Read<Option<Roof>> {
        let is_roof = reader.is_exposed(Era::Now, pos)?;
        Ok(if is_roof { Some(Roof { pos, spare_reach: reader.spare_reach(Era::Now, pos)? }) } else { None })
    };
    let overhanging = bounds.cells().filter(|&pos| is_solid(pos) && !is_solid(pos.below()));
    overhanging.filter_map(|pos| roof(pos).expect("an impatient site waits for nothing")).collect()
}
