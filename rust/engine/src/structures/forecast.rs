//! The built blocks that one change would bring down: the settle that it would start, run on a copy of its site.

use std::collections::BTreeMap;

use super::reading::{Reader, Reading, is_member, stops_debris};
use super::site::{Phase, Site};
use super::trials;
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::context::Context;
use crate::grid::{Face, Pos};
use crate::load::settle::{Outcome, Step};
use crate::load::{LoadModel, Reaction, Solve, Stress};
use crate::world::Cell;

pub struct Foreseen {
    pub falls: Vec<Pos>,
    pub failure: Option<Stress>,
    pub pops_off: bool,
}

pub struct Forecast {
    pos: Pos,
    caved: Vec<Pos>,
    model: Box<dyn LoadModel>,
    outcome: Outcome,
    may_pop: bool,
}

impl Forecast {
    /// The site is solved, and holds every member around the cell and around those that would cave in.
    pub fn new(
        site: Option<&Site>,
        (pos, state): (Pos, StateId),
        caved: Vec<Pos>,
        budget: &mut Budget,
        cx: &Context,
    ) -> Self {
        let materials = cx.world.materials();
        let mut model = match site {
            Some(site) => trials::fork(&*site.model, budget),
            None => cx.config.structures.new_model(materials.list().clone()),
        };
        let traits = materials.traits(state);
        let before = cx.world.cell(pos).filter(|cell| cell.traits.is_solid());
        let cell = Cell { state, traits, built: traits.is_solid() && before.is_none_or(|cell| cell.built) };
        let air = Cell { state: StateId::AIR, traits: materials.traits(StateId::AIR), built: false };
        let supposed: BTreeMap<Pos, Cell> =
            [(pos, cell)].into_iter().chain(caved.iter().map(|&at| (at, air))).collect();
        let mut reader = Reader::new(cx.world, Some(&supposed));
        budget.spend(256 * supposed.len() as u64);
        for at in supposed.keys().flat_map(|&at| Face::ALL.map(|face| at.step(face)).into_iter().chain([at])) {
            match reader.read(at) {
                Reading::Present(member) if at == pos || model.member(at).is_some() => model.set(at, Some(member)),
                Reading::Absent => model.set(at, None),
                _ => {}
            }
        }
        let is_sound = || site.is_none_or(|site| site.phase == Phase::Calm && trials::overload(&*site.model).is_none());
        let may_pop = cx.config.structures.pop_off
            && caved.is_empty()
            && is_member(cx.world, cell)
            && before.is_none()
            && is_sound();
        Self { pos, caved, model, outcome: Outcome { rounds: Vec::new(), is_converged: true }, may_pop }
    }

    /// What would still stand would press on the ground with these. Only for after the answer.
    pub fn reactions(&self) -> Vec<Reaction> {
        if self.outcome.is_converged && self.model.member_count() > 0 { self.model.reactions() } else { Vec::new() }
    }

    /// The answer, once it is known.
    pub fn step(&mut self, budget: &mut Budget, cx: &Context) -> Option<Foreseen> {
        let (world, model) = (&*cx.world, &mut *self.model);
        let is_ground = |pos| pos != self.pos && stops_debris(world, pos);
        let settle = cx.config.structures.settle(world.materials().list(), &is_ground);
        if self.may_pop {
            let is_loose = settle.drop_floating(model, budget).is_some();
            let failure = match (!is_loose).then(|| model.solve(budget)) {
                Some(Solve::Paused) => return None,
                Some(Solve::Done) => trials::overload(model),
                Some(Solve::Unconverged) | None => {
                    self.outcome.is_converged = false;
                    None
                }
            };
            let pops_off = is_loose || failure.is_some();
            let falls = Vec::from_iter(pops_off.then_some(self.pos));
            return Some(Foreseen { falls, failure, pops_off });
        }
        loop {
            match settle.step(model, budget) {
                Step::Fell(round) => self.outcome.rounds.push(round),
                Step::Paused => {}
                // The world would stop where the solve does.
                Step::Unconverged => {
                    self.outcome.is_converged = false;
                    break;
                }
                Step::Settled => break,
            }
            if budget.is_exhausted() {
                return None;
            }
        }
        let failure = self.outcome.rounds.iter().find_map(|round| round.worst());
        let mut falls = [self.outcome.fallen(), std::mem::take(&mut self.caved)].concat();
        falls.sort_unstable();
        falls.dedup();
        Some(Foreseen { falls, failure, pops_off: false })
    }
}
