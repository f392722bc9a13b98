//! One question about natural blocks, answered in small steps: what do these changes bring down?

use super::cascade::Cascade;
use super::change::{Change, Origin, Scope};
use super::facts::Facts;
use super::islands::{Island, Islands};
use super::leaves::{Crown, Leaves};
use super::site::{Missing, Read, Reader, Site, note};
use super::trees;
use crate::budget::Budget;
use crate::grid::{Face, Pos, SectionPos};
use crate::world::World;

/// A change is judged in two halves: first what it added, then what it took away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// What would fall if the additions were taken away again? That was hanging unsupported before they came.
    Additions,
    Losses,
}

#[derive(Default)]
pub(super) struct Verdict {
    /// Bodies that the changes themselves cut off.
    pub islands: Vec<Vec<Pos>>,
    /// The leaves that go with those, or with logs that the changes removed.
    pub leaves: Vec<Pos>,
    /// Blocks with no pillar in reach, wave by wave.
    pub failing: Vec<Pos>,
    /// How many of those fail while all the others still stand.
    pub first_wave_count: usize,
    /// What their fall cuts off in turn.
    pub following: Vec<Pos>,
    /// Blocks whose excuse has run out.
    pub lapsed: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    /// The verdict has all that is cut loose. Call again for the rest.
    CutLoose,
    Done,
    /// The budget or the allowance of checks has run out.
    Paused,
    Waiting(SectionPos),
}

enum Stage {
    Enter { done_count: usize },
    Suspect,
    Islands(Box<Islands>),
    Trees,
    Leaves(Leaves),
    Cascade,
    Done,
}

pub(super) struct Inquiry {
    pub site: Site,
    pub search: Search,
    /// What is ready to be told, once these sections are in the mirror.
    finding: Option<(Progress, Vec<SectionPos>)>,
}

/// How far an inquiry has come.
pub(super) struct Search {
    pub question: Question,
    pub verdict: Verdict,
    /// With no load model to judge them, bodies with built blocks in them stay.
    spares_built: bool,
    suspects: Vec<Pos>,
    stage: Stage,
    cascade: Cascade,
    /// What the next search for islands, and the next for leaves, start from.
    cuts: Vec<Pos>,
    logs: Vec<Pos>,
    /// Logs that the changes themselves removed.
    trunk_cuts: Vec<Pos>,
    has_dropped: bool,
    is_past_cut_loose: bool,
}

impl Inquiry {
    /// Suspects are known to have been supported, so they fall if they fail.
    pub fn new(question: Question, is_strict: bool, spares_built: bool, suspects: Vec<Pos>) -> Self {
        let mut site = Site::new(is_strict);
        site.heeds_pins = question == Question::Losses;
        let search = Search {
            question,
            verdict: Verdict::default(),
            spares_built,
            suspects,
            stage: Stage::Enter { done_count: 0 },
            cascade: Cascade::default(),
            cuts: Vec::new(),
            logs: Vec::new(),
            trunk_cuts: Vec::new(),
            has_dropped: false,
            is_past_cut_loose: false,
        };
        Self { site, search, finding: None }
    }

    /// The changes must be the same in every call.
    pub fn run(&mut self, changes: &[Change], world: &World, budget: &mut Budget, checks_left: &mut u64) -> Progress {
        let (reader, search) = (&mut Reader::new(&mut self.site, world), &mut self.search);
        loop {
            if let Some((progress, sections)) = &mut self.finding {
                // A long inquiry outlasts sections that it has copied, and blocks can only be taken from the mirror.
                sections.retain(|&at| world.section(at).is_none() && world.is_loaded(at.chunk()));
                if let Some(&at) = sections.first().filter(|_| !reader.site.is_impatient) {
                    return Progress::Waiting(at);
                }
                let progress = *progress;
                self.finding = None;
                return progress;
            }
            if budget.is_exhausted() || *checks_left == 0 {
                return Progress::Paused;
            }
            let was_past_cut_loose = search.is_past_cut_loose;
            let step = search.step(changes, reader);
            budget.spend(1 + std::mem::take(&mut reader.work));
            *checks_left = checks_left.saturating_sub(std::mem::take(&mut search.cascade.check_count));
            let Verdict { islands, leaves, failing, following, .. } = &search.verdict;
            if let Err(Missing(at)) = step {
                return Progress::Waiting(at);
            } else if search.is_past_cut_loose != was_past_cut_loose {
                self.finding = Some((Progress::CutLoose, sections_of(islands.iter().flatten().chain(leaves))));
            } else if matches!(search.stage, Stage::Done) {
                self.finding = Some((Progress::Done, sections_of(failing.iter().chain(following))));
            }
        }
    }
}

fn sections_of<'a>(cells: impl Iterator<Item = &'a Pos>) -> Vec<SectionPos> {
    let mut sections: Vec<SectionPos> = cells.map(|pos| pos.section()).collect();
    sections.sort_unstable();
    sections.dedup();
    sections
}

impl Search {
    fn step(&mut self, changes: &[Change], reader: &mut Reader) -> Read<()> {
        match &mut self.stage {
            &mut Stage::Enter { done_count } => {
                self.stage = match changes.get(done_count) {
                    Some(change) => self.enter(change, reader).map(|()| Stage::Enter { done_count: done_count + 1 })?,
                    None => Stage::Suspect,
                }
            }
            Stage::Suspect => match self.suspects.last() {
                Some(&pos) => {
                    reader.slot(pos)?.notes |= note::SUSPECT;
                    self.cascade.check(pos);
                    self.suspects.pop();
                }
                None => self.seek_islands(Vec::new(), reader),
            },
            Stage::Islands(islands) => {
                if let Some(islands) = islands.step(reader)? {
                    islands.into_iter().for_each(|island| self.drop_island(island, reader));
                    self.stage = Stage::Trees;
                }
            }
            Stage::Trees => match self.trunk_cuts.last() {
                Some(&cut) => {
                    let logs = trees::fell(reader, cut)?;
                    self.trunk_cuts.pop();
                    if !logs.is_empty() {
                        self.remove_holders(&logs, reader);
                        self.verdict.islands.push(logs);
                    }
                }
                None if !self.cuts.is_empty() => self.seek_islands(Vec::new(), reader),
                None => self.stage = Stage::Leaves(Leaves::new(std::mem::take(&mut self.logs), self.has_dropped)),
            },
            Stage::Leaves(leaves) => {
                if let Some(crown) = leaves.step(reader)? {
                    self.drop_leaves(crown, reader);
                }
            }
            Stage::Cascade => {
                if let Some(failed) = self.cascade.step(reader)? {
                    self.drop_wave(failed, reader);
                }
            }
            Stage::Done => {}
        }
        Ok(())
    }

    fn enter(&mut self, change: &Change, reader: &mut Reader) -> Read<()> {
        let &Change { pos, before, after, scope, origin, .. } = change;
        let (was, is) = match (self.question, origin) {
            (Question::Additions, Origin::Postponed) => return Ok(()),
            (Question::Additions, _) if change.is_addition() => (after, before),
            (Question::Additions, _) => (before, before),
            (Question::Losses, Origin::Postponed) => {
                let now = reader.now(pos)?;
                (if now.is(Facts::SOLID) { now } else { before }, now)
            }
            // The world shows the same, and a storm or an editor makes such changes by the thousand.
            (Question::Losses, _) if scope == Scope::Nothing && after == Facts::EMPTY => return Ok(()),
            (Question::Losses, _) if change.is_addition() || scope == Scope::Nothing => (after, after),
            (Question::Losses, _) => (before, after),
        };
        let slot = reader.enter(pos, was, is);
        if self.question == Question::Losses {
            if origin == Origin::Piston && is.is(Facts::SOLID) {
                slot.notes |= note::KEPT;
            }
            if scope == Scope::Itself {
                self.suspects.push(pos);
            }
            if reader.site.is_strict && scope != Scope::Nothing && change.is_addition() {
                self.cascade.touch_around(pos);
            }
            if was.is(Facts::LOG) && !is.is(Facts::LOG) {
                self.logs.push(pos);
                self.trunk_cuts.push(pos);
            }
        }
        if was != is {
            self.cascade.weaken(pos);
            self.cuts.push(pos);
        }
        Ok(())
    }

    fn seek_islands(&mut self, bared: Vec<Pos>, reader: &Reader) {
        // The strict rule knows neither islands nor leaves.
        if reader.site.is_strict {
            self.cuts.clear();
            self.logs.clear();
            self.trunk_cuts.clear();
        }
        self.stage = Stage::Islands(Box::new(Islands::new(std::mem::take(&mut self.cuts), bared)));
    }

    fn drop_island(&mut self, Island { cells, was_floating }: Island, reader: &mut Reader) {
        reader.work += cells.len() as u64;
        let built_count = cells.iter().filter(|&&pos| reader.site.slot(pos).now().is(Facts::BUILT)).count();
        // A body that is all built is for the load model to drop.
        if built_count == cells.len() {
            return;
        }
        if self.question == Question::Additions {
            self.verdict.islands.push(cells);
        } else if !(was_floating || (self.spares_built && built_count > 0)) {
            self.remove(&cells, reader);
            if self.is_past_cut_loose { self.verdict.following.extend(cells) } else { self.verdict.islands.push(cells) }
        }
    }

    fn drop_leaves(&mut self, Crown { shed, mut limbs }: Crown, reader: &mut Reader) {
        if shed.is_empty() && limbs.is_empty() {
            let is_done = self.is_past_cut_loose && !self.cascade.has_work();
            (self.is_past_cut_loose, self.stage) = (true, if is_done { Stage::Done } else { Stage::Cascade });
            return;
        }
        reader.site.remove(&shed);
        shed.iter().for_each(|&pos| self.cascade.weaken(pos));
        limbs.extend(shed.iter().flat_map(|pos| Face::ALL.map(|face| pos.step(face))));
        if self.is_past_cut_loose { &mut self.verdict.following } else { &mut self.verdict.leaves }.extend(shed);
        self.seek_islands(limbs, reader);
    }

    fn drop_wave(&mut self, failed: Vec<Pos>, reader: &mut Reader) {
        self.verdict.lapsed.append(&mut self.cascade.lapsed);
        if self.verdict.failing.is_empty() {
            self.verdict.first_wave_count = failed.len();
        }
        self.verdict.failing.extend(&failed);
        if self.question == Question::Additions || (failed.is_empty() && self.cuts.is_empty()) {
            self.stage = Stage::Done;
        } else if failed.is_empty() {
            self.seek_islands(Vec::new(), reader);
        } else {
            self.remove_holders(&failed, reader);
        }
    }

    /// Removes blocks that, unlike an island, may have been holding others.
    fn remove_holders(&mut self, cells: &[Pos], reader: &mut Reader) {
        self.remove(cells, reader);
        cells.iter().for_each(|&pos| self.cascade.weaken(pos));
        self.cuts.extend(cells);
    }

    fn remove(&mut self, cells: &[Pos], reader: &mut Reader) {
        reader.work += cells.len() as u64;
        self.logs.extend(cells.iter().filter(|&&pos| reader.site.slot(pos).now().is(Facts::LOG)));
        reader.site.remove(cells);
        self.has_dropped = true;
    }
}
