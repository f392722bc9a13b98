//! The changes of one tick in one area, from their arrival until the world has been told what they bring down.

use std::collections::BTreeMap;

use super::area::Area;
use super::change::{Change, Origin, Scope};
use super::facts::Facts;
use super::inquiry::{Inquiry, Progress, Question, Verdict};
use super::omens::warning_ticks;
use super::postponed::{self, Postponed};
use super::site::{Era, Read, Reader};
use super::warnings::{WarningId, Warnings};
use crate::blame::{Blame, Reason};
use crate::budget::Budget;
use crate::context::Context;
use crate::custody::{Fall, Fate};
use crate::grid::{Face, Pos, SectionPos};
use crate::hash::HashSet;
use crate::world::{Marks, World};

/// After this long without a section that the host should have, its cells are taken to hold.
const PATIENCE_TICKS: u64 = 200;
/// A body that floats as found gets several anchors, so that mining one out does not make it depend on a bridge.
const ANCHORS_PER_BODY: usize = 4;
/// Blame is shared among no more changes than this.
const MAX_CULPRITS: usize = 64;

pub(super) struct Case {
    pub id: u64,
    pub area: Area,
    pub changes: Vec<Change>,
    /// The warning whose time is up, if this is its last hearing.
    hearing: Option<WarningId>,
    /// The warnings whose blocks are judged with the changes.
    warnings: Vec<WarningId>,
    inquiry: Option<Box<Inquiry>>,
    has_weighed_additions: bool,
    has_begun_again: bool,
    /// The last case whose changes have been hidden from the inquiry.
    rewound_id: u64,
    /// The section that it lacks, and since which tick.
    awaited: Option<(SectionPos, u64)>,
    /// Kept in case the verdict has to be given again.
    fallen: Vec<Change>,
}

/// At the peak of an inquiry into that many changes.
pub fn counted_bytes(change_count: usize, has_additions: bool) -> u64 {
    change_count as u64 * if has_additions { 640 } else { 128 }
}

impl Case {
    pub fn new(id: u64, area: Area, changes: Vec<Change>, hearing: Option<WarningId>) -> Self {
        Self {
            id,
            area,
            has_weighed_additions: !changes.iter().any(Change::is_addition),
            has_begun_again: false,
            changes,
            hearing,
            warnings: Vec::new(),
            inquiry: None,
            rewound_id: id,
            awaited: None,
            fallen: Vec::new(),
        }
    }

    /// Forgets the removals that did not happen after all, before anything falls for them. `refused` is sorted.
    pub fn retract(&mut self, refused: &[(Pos, Blame)]) {
        let is_refused = |change: &mut Change| {
            change.after == Facts::EMPTY && refused.binary_search(&(change.pos, change.blame)).is_ok()
        };
        if self.changes.extract_if(.., is_refused).count() > 0 {
            self.inquiry = None;
        }
    }

    pub fn counted_bytes(&self) -> u64 {
        counted_bytes(self.changes.len(), !self.has_weighed_additions)
    }

    /// True once it is closed. No earlier case near this one may be open.
    pub fn advance(
        &mut self,
        later: &[Case],
        warnings: &mut Warnings,
        postponed: &mut Postponed,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> bool {
        // A case on the far side of a warning does not wait for this one, and may have called it off.
        if self.hearing.is_none() && self.warnings.iter().any(|&id| warnings.get(id).is_none()) {
            self.inquiry = None;
        }
        let mut checks_left = None;
        loop {
            let mut inquiry = self.inquiry.take().unwrap_or_else(|| self.open_inquiry(warnings, cx));
            self.rewind(&mut inquiry, later, budget, cx.world);
            // Each change is an event with an allowance of its own, and so is each block that is under a warning.
            let checks_left = checks_left.get_or_insert_with(|| {
                let warned = self.warnings.iter().filter_map(|&id| warnings.get(id)).map(|warning| warning.cells.len());
                let event_count = (self.changes.len() + warned.sum::<usize>()).max(1) as u64;
                if cx.is_stopping { u64::MAX } else { event_count * u64::from(cx.config.cave_ins.max_block_updates) }
            });
            let progress = inquiry.run(&self.changes, cx.world, budget, checks_left);
            match (progress, inquiry.search.question) {
                (Progress::Done, Question::Additions) => {
                    excuse(&inquiry.search.verdict, &warnings.cells(&self.warnings).collect(), cx);
                    self.has_weighed_additions = true;
                    let is_harmless = |change: &Change| change.is_harmless(cx.config.cave_ins.strict);
                    if self.warnings.is_empty() && self.changes.iter().all(is_harmless) {
                        return true;
                    }
                    continue;
                }
                // A chunk that has come back meanwhile would otherwise be waited for until its next loading.
                (Progress::Done, Question::Losses)
                    if !self.has_begun_again
                        && !inquiry.site.is_impatient
                        && inquiry.site.unseen.iter().any(|&chunk| cx.world.is_loaded(chunk)) =>
                {
                    self.has_begun_again = true;
                    continue;
                }
                (Progress::Done, Question::Losses) => {
                    self.close(*inquiry, later, warnings, postponed, cx);
                    return true;
                }
                (Progress::CutLoose, Question::Losses) => self.drop_loose(&mut inquiry.search.verdict, cx),
                (Progress::Waiting(at), _) => {
                    want_around(at, cx.world);
                    let since = self.awaited.filter(|&(last, _)| last == at).map_or(cx.tick, |(_, since)| since);
                    self.awaited = Some((at, since));
                    inquiry.site.is_impatient |= cx.tick >= since + PATIENCE_TICKS;
                }
                (Progress::CutLoose | Progress::Paused, _) => {}
            }
            self.inquiry = Some(inquiry);
            if progress != Progress::CutLoose {
                return false;
            }
        }
    }

    fn open_inquiry(&mut self, warnings: &Warnings, cx: &Context) -> Box<Inquiry> {
        self.rewound_id = self.id;
        self.warnings = self.hearing.map_or_else(|| warnings.near(&self.area), |id| vec![id]);
        let (question, suspects) = if self.has_weighed_additions {
            (Question::Losses, warnings.cells(&self.warnings).collect())
        } else {
            (Question::Additions, Vec::new())
        };
        let mut inquiry =
            Box::new(Inquiry::new(question, cx.config.cave_ins.strict, !cx.switches.structures, suspects));
        inquiry.site.reserve(self.changes.len());
        inquiry
    }

    /// Each case sees the world as its own tick left it, however long it has had to wait.
    fn rewind(&mut self, inquiry: &mut Inquiry, later: &[Case], budget: &mut Budget, world: &World) {
        let unseen = &later[later.partition_point(|case| case.id <= self.rewound_id)..];
        let mut reader = Reader::new(&mut inquiry.site, world);
        self.later_changes(unseen).for_each(|change| reader.rewind(change.pos, change.before));
        budget.spend(reader.work);
        self.rewound_id = unseen.last().map_or(self.rewound_id, |case| case.id);
    }

    /// One change for each player and cause, since that is what an incident is.
    fn culprits(&self, warnings: &Warnings) -> Vec<(Pos, Blame)> {
        let mut culprits: Vec<(Pos, Blame)> = Vec::new();
        for change in self.changes.iter().filter(|change| change.scope != Scope::Nothing) {
            let Blame { actor, cause, tick, .. } = change.blame;
            let is_known = |(_, known): &(Pos, Blame)| (known.actor, known.cause, known.tick) == (actor, cause, tick);
            if culprits.len() < MAX_CULPRITS && !culprits.iter().any(is_known) {
                culprits.push((change.pos, change.blame));
            }
        }
        if culprits.is_empty() {
            let warned = self.warnings.iter().filter_map(|&id| warnings.get(id));
            culprits.extend(warned.map(|warning| (warning.cells[0], warning.blame)).take(MAX_CULPRITS));
        }
        culprits
    }

    /// A tree and its leaves go as one fall, so that they stay in one piece.
    fn drop_loose(&mut self, verdict: &mut Verdict, cx: &mut Context) {
        if verdict.islands.is_empty() && verdict.leaves.is_empty() {
            return;
        }
        let culprits = self.culprits(&Warnings::default());
        let mut falls: BTreeMap<Blame, Vec<Pos>> = BTreeMap::new();
        for cells in verdict.islands.drain(..).chain(verdict.leaves.drain(..).map(|leaf| vec![leaf])) {
            falls.entry(nearest(&culprits, cells[0])).or_default().extend(cells);
        }
        for (blame, mut blocks) in falls {
            blocks.sort_unstable();
            // A single cut is what the body last stood on. A wide one lets it go all at once.
            let hinge = (self.changes.len() == 1).then(|| self.changes[0].pos.centre());
            self.remove(Fall { blocks, fate: Fate::Fly { hinge }, reason: Reason::Island {}, blame }, cx);
        }
    }

    fn remove(&mut self, mut fall: Fall, cx: &mut Context) {
        let mut view = cx.world.view();
        fall.blocks.retain(|&pos| {
            let Some(cell) = view.cell(pos).filter(|cell| cell.traits.is_solid()) else { return false };
            if self.fallen.len() < postponed::MAX_CHANGES {
                self.fallen.push(Change::removal(pos, Facts::of(cell, cx.config.cave_ins.strict), fall.blame));
            }
            true
        });
        cx.remove(fall);
    }

    fn close(
        &mut self,
        mut inquiry: Inquiry,
        later: &[Case],
        warnings: &mut Warnings,
        postponed: &mut Postponed,
        cx: &mut Context,
    ) {
        let Verdict { failing, first_wave_count, following, lapsed, .. } = inquiry.search.verdict;
        for pos in lapsed {
            cx.world.set_marks(pos, Marks { excused: false, ..cx.world.marks(pos) });
        }
        let is_final = self.hearing.is_some() || warning_ticks(cx) == 0;
        let culprits = if failing.is_empty() { Vec::new() } else { self.culprits(warnings) };
        let warned: HashSet<Pos> = warnings.cells(&self.warnings).collect();
        let in_danger: HashSet<Pos> = failing.iter().chain(&following).copied().filter(|_| !is_final).collect();
        let mut freed: Vec<_> = self.warnings.iter().flat_map(|&id| warnings.narrow(id, &in_danger, cx)).collect();

        // For each incident: its blocks, and how many of them are in the first wave.
        let mut incidents: BTreeMap<Blame, (Vec<Pos>, usize)> = BTreeMap::new();
        let doomed = failing.iter().chain(following.iter().filter(|_| is_final));
        for (index, &pos) in doomed.enumerate().filter(|(_, pos)| is_final || !warned.contains(pos)) {
            let (cells, first_count) = incidents.entry(nearest(&culprits, pos)).or_default();
            cells.push(pos);
            *first_count += usize::from(index < first_wave_count);
        }
        for (blame, (blocks, first_count)) in incidents {
            if is_final {
                let reason = Reason::CaveIn { reach: cx.world.cell(blocks[0]).map_or(0, |cell| cell.traits.reach) };
                self.remove(Fall { blocks, fate: Fate::Fly { hinge: None }, reason, blame }, cx);
            } else {
                let weak_place = blocks[..if first_count > 0 { first_count } else { blocks.len() }].to_vec();
                warnings.add(blocks, &weak_place, blame, cx);
            }
        }

        if !inquiry.site.unseen.is_empty() {
            let (world, replaced) = (&*cx.world, self.later_changes(later).map(|change| change.pos));
            let settled: HashSet<Pos> = replaced.chain(in_danger).collect();
            let is_gone = |pos| world.cell(pos).is_some_and(|cell| !cell.traits.is_solid());
            // Unseen cells hold nothing in the past, so a block that fails there owes its reprieve to them alone.
            let mut reader = Reader::new(&mut inquiry.site, world);
            let mut is_held_unseen =
                |pos| -> Read<bool> { Ok(reader.now(pos)? == Facts::UNSEEN || reader.fails(Era::Before, pos)?) };
            let mut is_in_doubt = |pos| !settled.contains(&pos) && !is_gone(pos) && is_held_unseen(pos).unwrap_or(true);
            freed.retain(|&(pos, _)| is_in_doubt(pos));
            let reprieved = (freed.into_iter())
                .map(|(pos, blame)| Change { scope: Scope::Itself, ..Change::removal(pos, Facts::EMPTY, blame) });
            let losses = self.changes.iter().filter(|change| change.scope != Scope::Nothing && !change.is_addition());
            let losses = losses.map(|&change| match change.scope {
                Scope::Itself if !is_in_doubt(change.pos) => Change { scope: Scope::Neighbours, ..change },
                _ => change,
            });
            let changes = losses.chain(self.fallen.iter().copied()).chain(reprieved);
            let changes = Vec::from_iter(changes.take(postponed::MAX_CHANGES));
            postponed.add(inquiry.site.unseen, changes.into_iter());
        }
    }

    /// The edits near this case that have come since.
    fn later_changes<'a>(&self, later: &'a [Case]) -> impl Iterator<Item = &'a Change> {
        let near = later.iter().filter(|case| self.area.is_near(&case.area));
        near.flat_map(|case| &case.changes).filter(|change| change.origin != Origin::Postponed)
    }
}

fn nearest(culprits: &[(Pos, Blame)], pos: Pos) -> Blame {
    let distance = |Pos { x, y, z }: Pos| x.abs() + y.abs() + z.abs();
    let culprit = culprits.iter().min_by_key(|&&(at, _)| distance(at - pos));
    culprit.expect("nothing falls without a judged change or a warning").1
}

/// Blocks that only an addition holds were hanging unsupported before it came, and may go on doing so when it has gone.
/// Not so those that a change had left hanging: the addition is their prop, and the pinned ones need no pin any more.
fn excuse(verdict: &Verdict, warned: &HashSet<Pos>, cx: &mut Context) {
    let (world, is_strict) = (&mut *cx.world, cx.config.cave_ins.strict);
    let unpin = |world: &mut World, pos: Pos| {
        let marks = world.marks(pos);
        let was_pinned = marks.pinned && !world.is_built(pos);
        if was_pinned {
            world.set_marks(pos, Marks { pinned: false, ..marks });
        }
        was_pinned
    };
    let mut was_refused: HashSet<Pos> = HashSet::default();
    for body in &verdict.islands {
        let natural: Vec<Pos> = body.iter().copied().filter(|&pos| !world.is_built(pos)).collect();
        was_refused.extend(natural.iter().filter(|&&pos| unpin(world, pos)));
        if !natural.iter().any(|pos| was_refused.contains(pos) || warned.contains(pos)) {
            for &pos in natural.iter().step_by(natural.len().div_ceil(ANCHORS_PER_BODY).max(1)) {
                world.set_marks(pos, Marks { anchored: true, ..world.marks(pos) });
            }
        }
    }
    for &pos in verdict.failing.iter().filter(|pos| !warned.contains(pos) && !was_refused.contains(pos)) {
        let unpinned_count = (0..).take_while(|&dy| unpin(world, pos.offset(0, dy, 0))).count();
        if unpinned_count == 0 && !is_strict && world.cell(pos).is_some_and(|cell| cell.traits.is_solid()) {
            world.set_marks(pos, Marks { excused: true, ..world.marks(pos) });
        }
    }
}

/// Each request takes a round trip, so it asks for the next few too. Searches go mostly downward.
fn want_around(at: SectionPos, world: &mut World) {
    let beside = Face::ALL.map(Face::normal).map(|by| SectionPos { x: at.x + by.x, y: at.y + by.y, z: at.z + by.z });
    world.want_all(beside.into_iter().chain([0, 2, 3].map(|depth| SectionPos { y: at.y - depth, ..at })));
}
