//! Built blocks in a live world, judged by a load model.
//!
//! A change is routed to the sites that it concerns, and starts one where there is none. A site reads its blocks from
//! the mirror, drops what is cut loose, solves, and then stands, pops a placement off, or warns and fails.
//!
//! That path is `routing`, `sites` (with `reading`), `turns`, `site::judgement` and `trials`. What the host asks for is in
//! `commands`, `mending` and `questions`.

mod commands;
mod forecast;
mod grant;
mod loads;
mod mending;
mod prediction;
mod questions;
mod reading;
mod records;
mod routing;
mod scope;
mod show;
mod site;
mod sites;
mod trials;
mod turns;

use self::commands::{Commands, Target, Verb};
use self::loads::Loads;
use self::questions::{Questions, Subject};
pub use self::records::{BlockReport, Obstacle, StructureAction, StructureEvent};
use self::site::Disturbance;
use self::sites::Sites;
use crate::blame::{Blame, Cause};
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::changes::{Changes, Suspect};
use crate::context::Context;
use crate::grid::Pos;
use crate::load::{LoadModel, Solve};
use crate::terrain::Terrain;

/// A stopping server has no next tick to carry work over to, but must not wait for ever either.
const STOPPING_BUDGET_UNITS: u64 = 200_000_000;

#[derive(Default)]
pub struct Structures {
    sites: Sites,
    loads: Loads,
    commands: Commands,
    questions: Questions,
    to_secure: Vec<Pos>,
    /// Their models have damage that the world has not, until the trial is over.
    damaged_in_trial: Vec<Pos>,
    turn_count: u64,
}

impl Structures {
    pub(crate) fn tick(&mut self, changes: &Changes, events: Vec<StructureEvent>, terrain: &Terrain, cx: &mut Context) {
        routing::route(changes, &mut self.sites, &mut self.loads, cx);
        if changes.is_reset || !changes.unloaded.is_empty() {
            self.questions.ask_afresh();
        }
        if cx.custody.waiting_count() == 0 {
            for pos in self.damaged_in_trial.drain(..) {
                self.sites.touch(pos, Disturbance::Quiet, cx);
            }
        }
        for pos in std::mem::take(&mut self.to_secure) {
            self.sites.enlist(pos, Disturbance::Adopted, cx);
        }
        events.into_iter().for_each(|event| self.hear(event, cx));

        // Requests take at most a quarter each, so that asking never holds a collapse up.
        let units = cx.budget.left();
        let (mut for_commands, mut for_questions) = (Budget::new(units.div_ceil(4)), Budget::new(units.div_ceil(4)));
        self.commands.advance(&mut self.sites, &mut for_commands, cx);
        self.sites.gather_sections(cx);
        let left =
            if self.questions.is_empty() { units } else { units - units / 4 }.saturating_sub(for_commands.spent());
        self.take_turns(Budget::new(if cx.is_stopping { STOPPING_BUDGET_UNITS } else { left }), cx);
        self.questions.advance(&mut self.sites, terrain, &mut for_questions, cx);
        self.sites.gather_sections(cx);

        self.sites.all.values().for_each(|site| show::warn(site, cx));
        self.sites.hold_starved(cx);
        self.sites.drop_idle(cx);
    }

    fn hear(&mut self, event: StructureEvent, cx: &mut Context) {
        use StructureEvent::*;
        let Self { commands, questions, .. } = self;
        match event {
            Adopt { request, bounds } => commands.hear(request, Verb::Adopt, Target::Box(bounds), cx),
            AdoptConnected { request, pos } => commands.hear(request, Verb::Adopt, Target::Connected(pos), cx),
            Release { request, bounds } => commands.hear(request, Verb::Release, Target::Box(bounds), cx),
            ReleaseConnected { request, pos } => commands.hear(request, Verb::Release, Target::Connected(pos), cx),
            Inspect { request, pos } => questions.hear(request, Subject::Block(pos), cx),
            Stresses { request, bounds, max_count } => {
                questions.hear(request, Subject::Stresses(bounds, max_count as usize), cx)
            }
            Predict { request, pos, place } => questions.predict(request, pos, place.unwrap_or(StateId::AIR), cx),
            Grade { request, pos } => questions.hear(request, Subject::Grade(pos), cx),
            Reinforce { request, pos } => mending::reinforce(request, pos, cx),
            Repair { request, pos } => mending::repair(request, pos, cx),
            SetLoad { pos, force_kn, actor } => {
                let blame = Blame { tick: cx.tick, at: pos, cause: Cause::Other, actor };
                self.loads.apply(pos, None, force_kn, blame, &mut self.sites, cx);
            }
        }
    }

    /// Has the structures that hold these built blocks adopted in the next tick, before any of its edits is judged.
    pub fn secure(&mut self, cells: Vec<Pos>) {
        self.to_secure.extend(cells);
    }

    /// For when memory is short: drops the sites that are at rest, or holds the largest busy one still.
    pub(crate) fn shed(&mut self, drops_resting: bool, holds_largest: bool, cx: &mut Context) {
        if drops_resting {
            self.sites.restart(|site| site.is_at_rest() && site.held_until.is_none(), true, cx);
            self.questions.ask_afresh();
        }
        if holds_largest {
            self.sites.hold_largest(cx);
        }
    }

    /// The model that has this block, if its stresses are up to date.
    pub(crate) fn solved_model(&self, pos: Pos) -> Option<&dyn LoadModel> {
        let site = self.sites.site_of(pos)?;
        (site.solved == Some(Solve::Done) && site.is_read()).then_some(&*site.model)
    }

    /// The crack that a block shows for its load.
    pub(crate) fn crack_stage(&self, pos: Pos) -> u8 {
        let mut strained = self.sites.site_of(pos).into_iter().flat_map(|site| &site.strained);
        strained.find(|stress| stress.pos == pos).map_or(0, show::stage)
    }

    pub(crate) fn suspects(&self) -> Vec<Suspect> {
        self.sites.suspects()
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.to_secure.is_empty()
            && self.commands.is_empty()
            && self.questions.is_empty()
            && self.sites.all.values().all(|site| site.is_at_rest())
    }

    pub(crate) fn counted_bytes(&self) -> u64 {
        self.sites.all.values().map(|site| site.counted_bytes()).sum::<u64>() + self.questions.counted_bytes()
    }

    /// The sites that are in memory.
    pub(crate) fn count(&self) -> usize {
        self.sites.all.len()
    }

    /// Those of them that are past the size limit, or found no memory.
    pub fn held_count(&self) -> usize {
        self.sites.all.values().filter(|site| site.held_until.is_some()).count()
    }
}
