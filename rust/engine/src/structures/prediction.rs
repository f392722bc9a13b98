//! What one change would bring down in all. Built blocks that fall may have held rock, and that rock other built
//! blocks, so it goes back and forth between a [`Forecast`] and the rules for natural ground.

use super::Obstacle;
use super::forecast::{Forecast, Foreseen};
use super::grant::model_bytes;
use super::scope::{Answer, Scope};
use super::sites::Sites;
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::context::Context;
use crate::grid::Pos;
use crate::load::{Reaction, Stress};
use crate::terrain::{self, Terrain};

/// The search for a cave-in cannot pause, so it has a budget of its own.
const CAVE_IN_UNITS: u64 = 5_000_000;
const MAX_PASS_COUNT: u32 = 32;

pub struct Prediction {
    pub pos: Pos,
    state: StateId,
    stage: Stage,
    /// What the change itself brings down as a cave-in, and all that fell in earlier passes. It loads nothing.
    gone: Vec<Pos>,
    pass_count: u32,
    first_failure: Option<Stress>,
}

enum Stage {
    Digging,
    /// Waits for the built blocks around the change and around all that is gone.
    Solving,
    Forecasting {
        forecast: Forecast,
        bytes: u64,
    },
    /// Seeks rock that these falls would bring down, or that would break under what is left standing.
    Following {
        falls: Vec<Pos>,
        reactions: Vec<Reaction>,
    },
}

impl Prediction {
    pub fn new(pos: Pos, state: StateId) -> Self {
        Self { pos, state, stage: Stage::Digging, gone: Vec::new(), pass_count: 0, first_failure: None }
    }

    /// The memory of the copy of a model that it holds, if any.
    pub fn forecast_bytes(&self) -> Option<u64> {
        if let Stage::Forecasting { bytes, .. } = self.stage { Some(bytes) } else { None }
    }

    pub fn advance(
        &mut self,
        scope: &mut Scope,
        sites: &mut Sites,
        terrain: &Terrain,
        may_fork: bool,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Answer<Foreseen> {
        let is_dig = self.state == StateId::AIR;
        let (dug, placed) = (is_dig.then_some(self.pos), (!is_dig).then_some(self.pos));
        loop {
            self.stage = match &mut self.stage {
                Stage::Digging => {
                    let Some(caved) = cave_in(dug.as_slice(), budget, cx)? else { return Ok(None) };
                    self.gone = caved;
                    Stage::Solving
                }
                Stage::Solving if !scope.solve(&self.gone, sites, budget, cx) => return Ok(None),
                Stage::Solving if !cx.switches.structures => {
                    Stage::Following { falls: self.gone.clone(), reactions: Vec::new() }
                }
                Stage::Solving => {
                    let site = scope.members().iter().find_map(|&pos| sites.site_of(pos));
                    if site.is_some_and(|site| site.held_until.is_some()) {
                        return Err(Obstacle::TooLarge);
                    } else if !may_fork {
                        return Ok(None);
                    }
                    cx.world.cell(self.pos).ok_or(Obstacle::Unloaded)?;
                    let bytes = model_bytes(site.map_or(0, |site| site.cell_count), cx.config);
                    if !cx.room.take(bytes) {
                        return Err(Obstacle::TooLarge);
                    }
                    let forecast = Forecast::new(site, (self.pos, self.state), self.gone.clone(), budget, cx);
                    Stage::Forecasting { forecast, bytes }
                }
                Stage::Forecasting { forecast, .. } => {
                    let Some(foreseen) = forecast.step(budget, cx) else { return Ok(None) };
                    if foreseen.pops_off {
                        return Ok(Some(foreseen));
                    }
                    self.first_failure = self.first_failure.or(foreseen.failure);
                    Stage::Following { falls: foreseen.falls, reactions: forecast.reactions() }
                }
                Stage::Following { falls, reactions } => {
                    let mut lost: Vec<Pos> = falls.iter().copied().chain(dug).collect();
                    lost.sort_unstable();
                    let is_new = self.pass_count > 0 || falls.len() != self.gone.len();
                    let Some(mut more) = cave_in(if is_new { &lost } else { &[] }, budget, cx)? else {
                        return Ok(None);
                    };
                    if more.is_empty() {
                        let Some(breaches) = terrain.foresee_breaches(&lost, placed, reactions, budget, cx) else {
                            return Ok(None);
                        };
                        (more, self.first_failure) = (breaches.cells, self.first_failure.or(breaches.first));
                    }
                    let falls = std::mem::take(falls);
                    if more.is_empty() || self.pass_count == MAX_PASS_COUNT {
                        return Ok(Some(Foreseen { falls, failure: self.first_failure, pops_off: false }));
                    }
                    self.gone = [falls, more].concat();
                    self.gone.sort_unstable();
                    self.gone.dedup();
                    (self.stage, self.pass_count) = (Stage::Solving, self.pass_count + 1);
                    scope.forget();
                    // The search for a cave-in may have overdrawn the budget.
                    return Ok(None);
                }
            };
        }
    }
}

/// What the loss of some blocks would bring down by the rule for natural ones.
fn cave_in(dug: &[Pos], budget: &mut Budget, cx: &mut Context) -> Answer<Vec<Pos>> {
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
