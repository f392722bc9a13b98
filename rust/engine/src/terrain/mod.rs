//! Cave-ins: natural blocks, judged by the reach rule. `docs/cave-ins.md` gives the rules.
//!
//! A tick's edits become changes (`change`), and those in one area a case (`case`). Cases that are near each other are
//! judged in order. Each holds an inquiry (`inquiry`), which looks for islands, leaves and failing blocks in its own
//! copy of the world (`site`). What is cut loose falls at once. What fails gets a warning, and then a last hearing.
//! Apart from all that, `footings` breaks thin roofs under heavy buildings.

mod area;
mod cascade;
mod case;
mod change;
mod damage;
mod facts;
mod footings;
mod inquiry;
mod islands;
mod leaves;
mod omens;
mod plate;
mod postponed;
mod query;
mod site;
mod support;
mod suspects;
mod trees;
mod warnings;

pub use damage::fall_damage;
pub use query::{Prediction, Roof, Unanswered, predict, roofs};

use area::Area;
use case::Case;
use change::{Change, Intake};
use footings::{Breaches, Footings};
use postponed::Postponed;
use warnings::{WarningId, Warnings};

use crate::blame::Cause;
use crate::budget::Budget;
use crate::changes::Changes;
use crate::context::Context;
use crate::grid::{ChunkPos, Pos};
use crate::load::Reaction;

/// Changes past either limit, or past the memory that is left, are not judged, and bring nothing down.
const MAX_CASES: usize = 4096;
const MAX_CHANGES: usize = 1 << 22;

#[derive(Default)]
pub struct Terrain {
    intake: Intake,
    /// Oldest first.
    cases: Vec<Case>,
    last_case_id: u64,
    warnings: Warnings,
    postponed: Postponed,
    footings: Footings,
    is_overrun: bool,
}

impl Terrain {
    /// The chunks that a verdict could not see into. It is given again when one of them is loaded.
    pub fn unseen_chunks(&self) -> Vec<ChunkPos> {
        let mut chunks: Vec<ChunkPos> = self.postponed.chunks().collect();
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    /// Changes and footings that are remembered while nothing is happening.
    pub fn held_count(&self) -> usize {
        self.postponed.change_count() + self.footings.weight_count()
    }

    pub(crate) fn tick(&mut self, changes: &Changes, cx: &mut Context) {
        if changes.is_reset || !cx.switches.cave_ins {
            self.warnings.clear(cx);
            self.footings.clear(cx);
            *self = Self::default();
        }
        if !cx.switches.cave_ins {
            return;
        }
        let refusals = changes.edits.iter().filter(|edit| edit.cause == Cause::Refusal);
        let refused = Vec::from_iter(refusals.map(|edit| (edit.pos, edit.blame)));
        if !refused.is_empty() {
            self.cases.iter_mut().for_each(|case| case.retract(&refused));
        }
        self.postponed.note_edits(&changes.edits);
        let mut arrived = self.postponed.take(&changes.loaded);
        arrived.extend(self.take_up(&changes.suspects, cx.world));
        let fresh = self.intake.take(&changes.edits, cx.tick, &cx.config.cave_ins);
        self.footings.tick(changes, &fresh, cx);
        if arrived.is_empty() {
            arrived = fresh
        } else {
            arrived.extend(fresh)
        }
        if !arrived.is_empty() {
            self.admit(arrived, cx);
        }
        for (id, area) in self.warnings.call_due(cx) {
            self.open_case(area, Vec::new(), Some(id));
        }
        self.advance_cases(cx);
        self.warnings.show(cx);
    }

    /// The thin roofs that would break with those cells gone, that one built, and those reactions. `gone` is sorted.
    pub(crate) fn foresee_breaches(
        &self,
        gone: &[Pos],
        placed: Option<Pos>,
        reactions: &[Reaction],
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Option<Breaches> {
        self.footings.foresee(gone, placed, reactions, budget, cx)
    }

    pub(crate) fn counted_bytes(&self) -> u64 {
        self.cases.iter().map(Case::counted_bytes).sum()
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.intake.is_idle() && self.cases.is_empty() && self.warnings.is_empty() && self.footings.is_idle()
    }

    fn admit(&mut self, changes: Vec<Change>, cx: &mut Context) {
        let change_count = changes.len() + self.cases.iter().map(|case| case.changes.len()).sum::<usize>();
        let bytes = case::counted_bytes(changes.len(), changes.iter().any(Change::is_addition));
        let is_overrun = self.cases.len() >= MAX_CASES || change_count > MAX_CHANGES || !cx.room.take(bytes);
        let was_overrun = std::mem::replace(&mut self.is_overrun, is_overrun);
        if self.is_overrun {
            if !was_overrun {
                tracing::warn!(
                    "Some changes start no cave-in: they come too fast, or too little memory is left (limits.memoryMb)"
                );
            }
            return;
        }
        // Asked for now, the sections are here by the time that the case has its turn.
        let mut last = None;
        for at in changes.iter().map(|change| change.pos.section()) {
            if last.replace(at) != Some(at) {
                cx.world.want(at);
            }
        }
        for (area, changes) in Area::divide(changes, |change| change.pos) {
            self.open_case(area, changes, None);
        }
    }

    fn open_case(&mut self, area: Area, changes: Vec<Change>, hearing: Option<WarningId>) {
        self.last_case_id += 1;
        self.cases.push(Case::new(self.last_case_id, area, changes, hearing));
    }

    fn advance_cases(&mut self, cx: &mut Context) {
        let (mut busy, mut closed) = (Area::default(), Vec::new());
        for index in 0..self.cases.len() {
            if cx.budget.is_exhausted() && !cx.is_stopping {
                break;
            }
            let (case, later) = self.cases[index..].split_first_mut().expect("the index is in range");
            // Half is kept back, so that one large case does not hold up those elsewhere.
            let share = if later.is_empty() { cx.budget.left() } else { cx.budget.left().div_ceil(2) };
            let mut budget = if cx.is_stopping { Budget::unlimited() } else { Budget::new(share) };
            if !case.area.is_near(&busy)
                && case.advance(later, &mut self.warnings, &mut self.postponed, &mut budget, cx)
            {
                closed.push(case.id);
            } else {
                busy.add(&case.area);
            }
            cx.budget.spend(budget.spent());
        }
        self.cases.retain(|case| closed.binary_search(&case.id).is_err());
    }
}
