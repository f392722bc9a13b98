//! Questions about a structure. They read its site, or a copy of it, and change nothing in the world.

use std::collections::VecDeque;

use super::reading::{Reader, Reading, is_member, stops_debris};
use super::site::{Disturbance, Phase, Site};
use super::sites::Sites;
use super::{Obstacle, StructureAction, trials};
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::context::Context;
use crate::grid::{Bounds, Face, Pos};
use crate::load::settle::{Outcome, Step, grade};
use crate::load::{LoadModel, Solve, Stress};
use crate::protocol::RequestId;
use crate::world::Cell;

const MAX_WAITING_COUNT: usize = 256;
/// Each holds a copy of a model.
const MAX_FORECAST_COUNT: usize = 2;
/// How long a question waits for a structure that keeps changing.
const PATIENCE_TICKS: u64 = 2400;

#[derive(Clone, Copy)]
pub enum Subject {
    Stress,
    Grade,
    Change(StateId),
}

struct Question {
    request: RequestId,
    pos: Pos,
    subject: Subject,
    tick: u64,
    /// Its blocks have been given to a site, so one that has none now was found to float.
    is_enlisted: bool,
    forecast: Option<Forecast>,
}

/// A settle on a copy of a site.
struct Forecast {
    model: Box<dyn LoadModel>,
    outcome: Outcome,
    may_pop: bool,
}

#[derive(Default)]
pub struct Questions(VecDeque<Question>);

impl Questions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hear(&mut self, request: RequestId, pos: Pos, subject: Subject, cx: &mut Context) {
        let obstacle = match subject {
            Subject::Change(state) if state.0 as usize >= cx.world.materials().table().state_count() => {
                Obstacle::UnknownState
            }
            _ if self.0.len() >= MAX_WAITING_COUNT => Obstacle::Busy,
            _ => {
                return self.0.push_back(Question {
                    request,
                    pos,
                    subject,
                    tick: cx.tick,
                    is_enlisted: false,
                    forecast: None,
                });
            }
        };
        cx.out.send(StructureAction::Unanswered { request, obstacle });
    }

    /// After sites were dropped, a block that has none may not have been looked at.
    pub fn ask_afresh(&mut self) {
        self.0.iter_mut().for_each(|question| question.is_enlisted = false);
    }

    pub fn advance(&mut self, sites: &mut Sites, budget: &mut Budget, cx: &mut Context) {
        let mut forecast_count = self.0.iter().filter(|question| question.forecast.is_some()).count();
        self.0.retain_mut(|question| {
            forecast_count -= usize::from(question.forecast.is_some());
            let may_fork = forecast_count == 0 || forecast_count < MAX_FORECAST_COUNT && !budget.is_exhausted();
            let answer = question.advance(sites, may_fork, budget, cx).transpose();
            let Some(answer) = answer else {
                forecast_count += usize::from(question.forecast.is_some());
                return true;
            };
            cx.out.send(
                answer.unwrap_or_else(|obstacle| StructureAction::Unanswered { request: question.request, obstacle }),
            );
            false
        });
    }
}

impl Question {
    fn advance(
        &mut self,
        sites: &mut Sites,
        may_fork: bool,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Result<Option<StructureAction>, Obstacle> {
        if self.forecast.is_some() {
            return self.forecast(budget, cx);
        }
        if cx.tick > self.tick + PATIENCE_TICKS {
            return Err(Obstacle::Busy);
        }
        if !cx.world.is_loaded(self.pos.chunk()) {
            return Err(Obstacle::Unloaded);
        }
        if cx.world.want_all(Bounds::between(self.pos, self.pos).grown(2).sections()) {
            return Ok(None);
        }
        let site = self.site(sites, budget, cx);
        if site.is_some_and(|site| site.held_until.is_some()) {
            return Err(Obstacle::TooLarge);
        }
        if site.is_some_and(|site| site.solved.is_none()) {
            return Ok(None);
        }
        let request = self.request;
        let solved = || match site {
            Some(site) if site.solved == Some(Solve::Done) => Ok(&site.model),
            Some(_) => Err(Obstacle::Unconverged),
            None => Err(Obstacle::NotLoadBearing),
        };
        Ok(Some(match self.subject {
            Subject::Stress => StructureAction::Inspected {
                request,
                stress: solved()?.stress(self.pos).ok_or(Obstacle::NotLoadBearing)?,
            },
            Subject::Grade => {
                let (peak, block_count) =
                    (solved()?.peak().ok_or(Obstacle::NotLoadBearing)?, solved()?.member_count() as u32);
                StructureAction::Graded { request, grade: grade(peak.ratio).into(), block_count, peak }
            }
            Subject::Change(_) if !cx.switches.structures => self.predicted(Vec::new(), None, false),
            Subject::Change(_) if !may_fork || budget.is_exhausted() && budget.spent() > 0 => return Ok(None),
            Subject::Change(state) => {
                self.forecast = Some(Forecast::new(site, self.pos, state, budget, cx));
                return self.forecast(budget, cx);
            }
        }))
    }

    /// One site with every built block that the question concerns.
    fn site<'a>(&mut self, sites: &'a mut Sites, budget: &mut Budget, cx: &Context) -> Option<&'a Site> {
        let reach = i32::from(matches!(self.subject, Subject::Change(_)));
        let mut found = None;
        for pos in Bounds::between(self.pos, self.pos).grown(reach).cells() {
            let is_new = !self.is_enlisted && cx.world.cell(pos).is_some_and(is_member);
            let id = sites.owner(pos).or_else(|| is_new.then(|| sites.enlist(pos, Disturbance::Quiet, cx))?);
            found = id.map(|id| sites.merge(found.unwrap_or(id), id, budget)).or(found);
        }
        self.is_enlisted = true;
        let site = sites.site_mut(found?);
        site.last_used = cx.tick;
        Some(site)
    }

    fn forecast(&mut self, budget: &mut Budget, cx: &Context) -> Result<Option<StructureAction>, Obstacle> {
        let Some(Forecast { model, outcome, may_pop }) = &mut self.forecast else { return Ok(None) };
        let world = &*cx.world;
        let is_ground = |pos| pos != self.pos && stops_debris(world, pos);
        let settle = cx.config.structures.settle(world.materials().list(), &is_ground);
        if *may_pop {
            let is_loose = settle.drop_floating(&mut **model, budget).is_some();
            let overload = match if is_loose { Solve::Unconverged } else { model.solve(budget) } {
                Solve::Paused => return Ok(None),
                Solve::Done => trials::overload(&**model),
                Solve::Unconverged => None,
            };
            let pops_off = is_loose || overload.is_some();
            return Ok(Some(self.predicted(Vec::from_iter(pops_off.then_some(self.pos)), overload, pops_off)));
        }
        loop {
            match settle.step(&mut **model, budget) {
                Step::Fell(round) => outcome.rounds.push(round),
                Step::Paused => {}
                // The world would stop where the solve does.
                Step::Settled | Step::Unconverged => break,
            }
            if budget.is_exhausted() {
                return Ok(None);
            }
        }
        let (falls, failure) = (outcome.fallen(), outcome.rounds.iter().find_map(|round| round.worst()));
        Ok(Some(self.predicted(falls, failure, false)))
    }

    fn predicted(&self, falls: Vec<Pos>, failure: Option<Stress>, pops_off: bool) -> StructureAction {
        StructureAction::Predicted { request: self.request, falls, failure, pops_off }
    }
}

impl Forecast {
    fn new(site: Option<&Site>, pos: Pos, state: StateId, budget: &mut Budget, cx: &Context) -> Self {
        let materials = cx.world.materials();
        let mut model = match site {
            Some(site) => trials::fork(&*site.model, budget),
            None => cx.config.structures.new_model(materials.list().clone()),
        };
        let traits = materials.traits(state);
        let before = cx.world.cell(pos).filter(|cell| cell.traits.is_solid());
        let cell = Cell { state, traits, built: traits.is_solid() && before.is_none_or(|cell| cell.built) };
        let is_sound = site.is_none_or(|site| site.phase == Phase::Calm && trials::overload(&*site.model).is_none());
        let mut reader = Reader::new(cx.world, Some((pos, cell)));
        for at in Face::ALL.map(|face| pos.step(face)).into_iter().chain([pos]) {
            match reader.read(at) {
                Reading::Present(member) if at == pos || model.member(at).is_some() => model.set(at, Some(member)),
                Reading::Absent => model.set(at, None),
                _ => {}
            }
        }
        let may_pop = cx.config.structures.pop_off && is_member(cell) && before.is_none() && is_sound;
        Self { model, outcome: Outcome { rounds: Vec::new(), is_converged: true }, may_pop }
    }
}
