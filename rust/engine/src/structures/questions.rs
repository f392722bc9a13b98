//! Questions about structures. They read a site, or a copy of it, and change nothing in the world.

use std::collections::VecDeque;

use super::forecast::Forecast;
use super::grant::model_bytes;
use super::reading::is_member;
use super::site::{Disturbance, Site};
use super::sites::Sites;
use super::{BlockReport, Obstacle, StructureAction};
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::context::Context;
use crate::grid::{Bounds, Pos, SectionPos};
use crate::load::settle::grade;
use crate::load::{LoadModel, Reaction, Solve, Stress};
use crate::protocol::RequestId;
use crate::terrain::{self, Terrain};

const MAX_WAITING_COUNT: usize = 256;
/// Each holds a copy of a model.
const MAX_FORECAST_COUNT: usize = 2;
/// A cube of 128 cells a side.
const MAX_REGION_CELL_COUNT: u64 = 1 << 21;
/// The search for a cave-in cannot pause, so it has a budget of its own.
const CAVE_IN_UNITS: u64 = 5_000_000;
/// How often a prediction goes back and forth between built blocks and natural ones.
const MAX_PASS_COUNT: u32 = 32;
/// How long a question waits for a structure that keeps changing.
const PATIENCE_TICKS: u64 = 2400;

#[derive(Clone, Copy)]
pub enum Subject {
    Block(Pos),
    Grade(Pos),
    Change(Pos, StateId),
    Stresses(Bounds, usize),
}

impl Subject {
    fn dug(self) -> Option<Pos> {
        if let Subject::Change(pos, StateId::AIR) = self { Some(pos) } else { None }
    }

    fn placed(self) -> Option<Pos> {
        if let Subject::Change(pos, state) = self { (state != StateId::AIR).then_some(pos) } else { None }
    }

    /// The cells whose sites it needs.
    fn region(self) -> Bounds {
        match self {
            Subject::Block(pos) | Subject::Grade(pos) => Bounds::between(pos, pos),
            Subject::Change(pos, _) => Bounds::between(pos, pos).grown(1),
            Subject::Stresses(bounds, _) => bounds,
        }
    }
}

struct Question {
    request: RequestId,
    subject: Subject,
    tick: u64,
    /// The blocks that the change would bring down as a cave-in, and those found in earlier passes.
    caved: Option<Vec<Pos>>,
    /// The members in its region, once they have been given to sites. One that has no site now was found to float.
    members: Option<Vec<Pos>>,
    forecast: Option<Forecast>,
    forecast_bytes: u64,
    /// A prediction that has yet to be checked for rock which its falls would bring down.
    draft: Option<StructureAction>,
    /// Of what the draft leaves standing.
    reactions: Vec<Reaction>,
    pass_count: u32,
    first_failure: Option<Stress>,
}

#[derive(Default)]
pub struct Questions(VecDeque<Question>);

impl Questions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hear(&mut self, request: RequestId, subject: Subject, cx: &mut Context) {
        let state_count = cx.world.materials().table().state_count();
        let obstacle = match subject {
            Subject::Change(_, state) if state.0 as usize >= state_count => Obstacle::UnknownState,
            _ if subject.region().cell_count() > MAX_REGION_CELL_COUNT => Obstacle::TooLarge,
            // Nothing that is done there is judged.
            Subject::Change(pos, _) if !cx.custody.zones.allows_falls(pos) => {
                let (falls, failure) = (Vec::new(), None);
                return cx.out.send(StructureAction::Predicted { request, falls, failure, pops_off: false });
            }
            _ if self.0.len() >= MAX_WAITING_COUNT => Obstacle::Busy,
            _ => {
                return self.0.push_back(Question {
                    request,
                    subject,
                    tick: cx.tick,
                    caved: None,
                    members: None,
                    forecast: None,
                    forecast_bytes: 0,
                    draft: None,
                    reactions: Vec::new(),
                    pass_count: 0,
                    first_failure: None,
                });
            }
        };
        cx.out.send(StructureAction::Unanswered { request, obstacle });
    }

    pub fn counted_bytes(&self) -> u64 {
        self.0.iter().filter(|question| question.forecast.is_some()).map(|question| question.forecast_bytes).sum()
    }

    /// After sites were dropped, a block that has none may not have been looked at.
    pub fn ask_afresh(&mut self) {
        self.0.iter_mut().for_each(|question| question.members = None);
    }

    /// The oldest question always advances, and the others as far as the budget goes.
    pub fn advance(&mut self, sites: &mut Sites, terrain: &Terrain, budget: &mut Budget, cx: &mut Context) {
        let mut forecast_count = self.0.iter().filter(|question| question.forecast.is_some()).count();
        self.0.retain_mut(|question| {
            if budget.is_exhausted() {
                return true;
            }
            forecast_count -= usize::from(question.forecast.is_some());
            let Some(answer) =
                question.answer(sites, terrain, forecast_count < MAX_FORECAST_COUNT, budget, cx).transpose()
            else {
                forecast_count += usize::from(question.forecast.is_some());
                return true;
            };
            let request = question.request;
            cx.out.send(answer.unwrap_or_else(|obstacle| StructureAction::Unanswered { request, obstacle }));
            false
        });
    }
}

impl Question {
    fn answer(
        &mut self,
        sites: &mut Sites,
        terrain: &Terrain,
        may_fork: bool,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Result<Option<StructureAction>, Obstacle> {
        if self.forecast.is_none() && cx.tick > self.tick + PATIENCE_TICKS {
            return Err(Obstacle::Busy);
        }
        if self.draft.is_none() {
            self.draft = self.advance(sites, may_fork, budget, cx)?;
            if let Some(StructureAction::Predicted { failure, .. }) = &mut self.draft {
                self.first_failure = self.first_failure.or(*failure);
                *failure = self.first_failure;
            }
        }
        let (Some(StructureAction::Predicted { falls, pops_off: false, .. }), Some(caved)) =
            (&self.draft, &mut self.caved)
        else {
            return Ok(self.draft.take());
        };
        if let Some(forecast) = self.forecast.take() {
            self.reactions = forecast.reactions();
        }
        if self.pass_count == MAX_PASS_COUNT {
            return Ok(self.draft.take());
        }
        // The built blocks that fall may have held rock, and that rock other built blocks.
        let mut gone: Vec<Pos> = falls.iter().copied().chain(self.subject.dug()).collect();
        gone.sort_unstable();
        let is_new = self.pass_count > 0 || falls.len() != caved.len();
        let Some(mut more) = cave_in(if is_new { &gone } else { &[] }, budget, cx)? else { return Ok(None) };
        if more.is_empty() {
            let Some(breaches) = terrain.foresee_breaches(&gone, self.subject.placed(), &self.reactions, budget, cx)
            else {
                return Ok(None);
            };
            self.first_failure = self.first_failure.or(breaches.first);
            more = breaches.cells;
        }
        if more.is_empty() {
            return Ok(self.draft.take());
        }
        // All that has fallen so far is gone by then, and loads nothing in the next pass.
        *caved = [&falls[..], &more].concat();
        caved.sort_unstable();
        caved.dedup();
        (self.draft, self.members, self.pass_count) = (None, None, self.pass_count + 1);
        Ok(None)
    }

    fn advance(
        &mut self,
        sites: &mut Sites,
        may_fork: bool,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Result<Option<StructureAction>, Obstacle> {
        let request = self.request;
        if let Some(forecast) = &mut self.forecast {
            return Ok(forecast.step(request, budget, cx));
        }
        let subject = self.subject;
        if self.caved.is_none() {
            self.caved = cave_in(subject.dug().as_slice(), budget, cx)?;
        }
        let Some(caved) = self.caved.clone() else { return Ok(None) };
        let Some(members) = self.solved_members(&caved, sites, budget, cx) else { return Ok(None) };
        let site_of = |pos: &Pos| sites.owner(*pos).map(|id| &sites.all[&id]);
        let site = members.iter().find_map(site_of);
        let cell = |pos| cx.world.cell(pos).ok_or(Obstacle::Unloaded);
        Ok(Some(match subject {
            Subject::Block(pos) => {
                let stress = solved_model(site).map(|model| model.stress(pos));
                let block = BlockReport::new(cell(pos)?, cx.world.marks(pos), cx.world.materials());
                StructureAction::Inspected { request, block, stress: stress.ok().flatten(), obstacle: stress.err() }
            }
            Subject::Grade(pos) => {
                let model = cell(pos).and_then(|_| solved_model(site))?;
                let (peak, block_count) = (model.peak().ok_or(Obstacle::NotLoadBearing)?, model.member_count() as u32);
                StructureAction::Graded { request, grade: grade(peak.ratio).into(), block_count, peak }
            }
            Subject::Stresses(_, max_count) => {
                let mut stresses: Vec<Stress> =
                    members.iter().filter_map(|pos| solved_model(site_of(pos)).ok()?.stress(*pos)).collect();
                stresses.sort_by(|a, b| b.ratio.total_cmp(&a.ratio).then(a.pos.cmp(&b.pos)));
                stresses.truncate(max_count);
                StructureAction::Stresses { request, stresses }
            }
            Subject::Change(..) if !cx.switches.structures => {
                StructureAction::Predicted { request, falls: caved, failure: None, pops_off: false }
            }
            Subject::Change(..) if site.is_some_and(|site| site.held_until.is_some()) => {
                return Err(Obstacle::TooLarge);
            }
            Subject::Change(..) if !may_fork => return Ok(None),
            Subject::Change(pos, state) => {
                cell(pos)?;
                self.forecast_bytes = model_bytes(site.map_or(0, |site| site.cell_count), cx.config);
                if !cx.room.take(self.forecast_bytes) {
                    return Err(Obstacle::TooLarge);
                }
                return Ok(self
                    .forecast
                    .insert(Forecast::new(site, (pos, state), caved, budget, cx))
                    .step(request, budget, cx));
            }
        }))
    }

    /// The members in the region, once their sites are solved.
    fn solved_members(
        &mut self,
        caved: &[Pos],
        sites: &mut Sites,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Option<&[Pos]> {
        let (region, is_survey) = (self.subject.region(), matches!(self.subject, Subject::Stresses(..)));
        let sections: Vec<SectionPos> =
            region.grown(1).sections().filter(|&at| !is_survey || cx.world.has_built(at)).collect();
        if cx.world.want_all(sections) {
            return None;
        }
        let members = self.members.get_or_insert_with(|| {
            let mut view = cx.world.view();
            let cells = region.cells().chain(caved.iter().flat_map(|pos| pos.around()));
            let members: Vec<Pos> =
                cells.filter(|&pos| view.cell(pos).is_some_and(|cell| is_member(cx.world, cell))).collect();
            budget.spend(region.cell_count() + 26 * caved.len() as u64);
            for &pos in &members {
                if sites.owner(pos).is_none() {
                    sites.enlist(pos, Disturbance::Quiet, cx);
                }
            }
            members
        });
        let (mut joined, mut is_solved) = (None, true);
        for &pos in members.iter() {
            let Some(mut id) = sites.owner(pos) else { continue };
            // A block that is placed between structures joins them.
            if let Subject::Change(..) = self.subject {
                id = *joined.insert(sites.merge(joined.unwrap_or(id), id, budget));
            }
            let site = sites.site_mut(id);
            site.last_used = cx.tick;
            is_solved &= site.solved.is_some() || site.held_until.is_some();
        }
        budget.spend(2 * members.len() as u64);
        is_solved.then_some(members)
    }
}

/// What the loss of some blocks would bring down by the rule for natural ones. `None` while it waits for a section.
fn cave_in(dug: &[Pos], budget: &mut Budget, cx: &mut Context) -> Result<Option<Vec<Pos>>, Obstacle> {
    if dug.is_empty() {
        return Ok(Some(Vec::new()));
    }
    let mut own = Budget::new(CAVE_IN_UNITS);
    let prediction = terrain::predict(cx.world, &cx.config.cave_ins, cx.switches, dug, &mut own);
    budget.spend(own.spent());
    match prediction {
        Ok(prediction) => {
            let mut caved = [prediction.cut_loose, prediction.caving_in].concat();
            caved.sort_unstable();
            Ok(Some(caved))
        }
        Err(terrain::Unanswered::Awaiting(at)) if cx.world.want(at) => Ok(None),
        Err(terrain::Unanswered::Awaiting(_)) => Err(Obstacle::Unloaded),
        Err(terrain::Unanswered::OverBudget) => Err(Obstacle::TooLarge),
    }
}

fn solved_model(site: Option<&Site>) -> Result<&dyn LoadModel, Obstacle> {
    match site {
        Some(site) if site.held_until.is_some() => Err(Obstacle::TooLarge),
        Some(site) if site.solved == Some(Solve::Done) => Ok(&*site.model),
        Some(_) => Err(Obstacle::Unconverged),
        None => Err(Obstacle::NotLoadBearing),
    }
}
