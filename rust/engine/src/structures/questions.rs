//! Questions about structures. They read a site, or a copy of it, and change nothing in the world.

use std::collections::VecDeque;

use super::forecast::Foreseen;
use super::prediction::Prediction;
use super::scope::{Answer, Scope};
use super::site::Site;
use super::sites::Sites;
use super::{BlockReport, Obstacle, StructureAction};
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::context::Context;
use crate::grid::{Bounds, Pos};
use crate::load::settle::grade;
use crate::load::{LoadModel, Solve, Stress};
use crate::protocol::RequestId;
use crate::terrain::Terrain;

const MAX_WAITING_COUNT: usize = 256;
/// Each holds a copy of a model.
const MAX_FORECAST_COUNT: usize = 2;
/// A cube of 128 cells a side.
const MAX_REGION_CELL_COUNT: u64 = 1 << 21;
/// How long a question waits for a structure that keeps changing.
const PATIENCE_TICKS: u64 = 2400;

pub enum Subject {
    Block(Pos),
    Grade(Pos),
    Stresses(Bounds, usize),
    Change(Box<Prediction>),
}

struct Question {
    request: RequestId,
    subject: Subject,
    scope: Scope,
    tick: u64,
}

#[derive(Default)]
pub struct Questions(VecDeque<Question>);

impl Questions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hear(&mut self, request: RequestId, subject: Subject, cx: &mut Context) {
        let scope = match &subject {
            &Subject::Block(pos) | &Subject::Grade(pos) => Scope::block(pos),
            &Subject::Stresses(bounds, _) => Scope::built_within(bounds),
            Subject::Change(prediction) => Scope::around(prediction.pos),
        };
        let obstacle = if scope.region.cell_count() > MAX_REGION_CELL_COUNT {
            Obstacle::TooLarge
        } else if self.0.len() >= MAX_WAITING_COUNT {
            Obstacle::Busy
        } else {
            return self.0.push_back(Question { request, subject, scope, tick: cx.tick });
        };
        cx.out.send(StructureAction::Unanswered { request, obstacle });
    }

    /// Asks what would fall if that state were there.
    pub fn predict(&mut self, request: RequestId, pos: Pos, state: StateId, cx: &mut Context) {
        if state.0 as usize >= cx.world.materials().table().state_count() {
            cx.out.send(StructureAction::Unanswered { request, obstacle: Obstacle::UnknownState });
        } else if cx.custody.zones.allows_falls(pos) {
            self.hear(request, Subject::Change(Box::new(Prediction::new(pos, state))), cx);
        } else {
            cx.out.send(StructureAction::Predicted { request, falls: Vec::new(), failure: None, pops_off: false });
        }
    }

    pub fn counted_bytes(&self) -> u64 {
        self.0.iter().filter_map(Question::forecast_bytes).sum()
    }

    /// After sites were dropped, a block that has none may not have been looked at.
    pub fn ask_afresh(&mut self) {
        self.0.iter_mut().for_each(|question| question.scope.forget());
    }

    /// The oldest question always advances, and the others as far as the budget goes.
    pub fn advance(&mut self, sites: &mut Sites, terrain: &Terrain, budget: &mut Budget, cx: &mut Context) {
        let mut forecast_count = self.0.iter().filter_map(Question::forecast_bytes).count();
        self.0.retain_mut(|question| {
            if budget.is_exhausted() {
                return true;
            }
            forecast_count -= usize::from(question.forecast_bytes().is_some());
            let may_fork = forecast_count < MAX_FORECAST_COUNT;
            let Some(answer) = question.answer(sites, terrain, may_fork, budget, cx).transpose() else {
                forecast_count += usize::from(question.forecast_bytes().is_some());
                return true;
            };
            let request = question.request;
            cx.out.send(answer.unwrap_or_else(|obstacle| StructureAction::Unanswered { request, obstacle }));
            false
        });
    }
}

impl Question {
    fn forecast_bytes(&self) -> Option<u64> {
        if let Subject::Change(prediction) = &self.subject { prediction.forecast_bytes() } else { None }
    }

    fn answer(
        &mut self,
        sites: &mut Sites,
        terrain: &Terrain,
        may_fork: bool,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Answer<StructureAction> {
        if self.forecast_bytes().is_none() && cx.tick > self.tick + PATIENCE_TICKS {
            return Err(Obstacle::Busy);
        }
        let Self { request, subject, scope, .. } = self;
        let request = *request;
        Ok(match *subject {
            Subject::Change(ref mut prediction) => {
                let foreseen = prediction.advance(scope, sites, terrain, may_fork, budget, cx)?;
                foreseen.map(|Foreseen { falls, failure, pops_off }| StructureAction::Predicted {
                    request,
                    falls,
                    failure,
                    pops_off,
                })
            }
            _ if !scope.solve(&[], sites, budget, cx) => None,
            Subject::Block(pos) => {
                let cell = cx.world.cell(pos).ok_or(Obstacle::Unloaded)?;
                let block = BlockReport::new(cell, cx.world.marks(pos), cx.world.materials());
                let stress = solved_model(sites.site_of(pos)).map(|model| model.stress(pos));
                let (stress, obstacle) = (stress.ok().flatten(), stress.err());
                Some(StructureAction::Inspected { request, block, stress, obstacle })
            }
            Subject::Grade(pos) => {
                cx.world.cell(pos).ok_or(Obstacle::Unloaded)?;
                let model = solved_model(sites.site_of(pos))?;
                let (peak, block_count) = (model.peak().ok_or(Obstacle::NotLoadBearing)?, model.member_count() as u32);
                Some(StructureAction::Graded { request, grade: grade(peak.ratio).into(), block_count, peak })
            }
            Subject::Stresses(_, max_count) => {
                let stress = |&pos: &Pos| solved_model(sites.site_of(pos)).ok()?.stress(pos);
                let mut stresses: Vec<Stress> = scope.members().iter().filter_map(stress).collect();
                stresses.sort_by(|a, b| b.ratio.total_cmp(&a.ratio).then(a.pos.cmp(&b.pos)));
                stresses.truncate(max_count);
                Some(StructureAction::Stresses { request, stresses })
            }
        })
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
