//! Blasts in a live world. The game has made its crater in the ground; this breaks and cracks the built blocks.

use std::collections::VecDeque;

use super::harms::{self, End};
use super::records::Agent;
use crate::blame::{Blame, Cause, Reason};
use crate::changes::Changes;
use crate::context::Context;
use crate::grid::{Bounds, Faces, Pos};
use crate::load::settle::{Blast, ModelKind, ModelOptions};
use crate::load::{Condition, Member};
use crate::memory::NOTE_BYTES;

const MAX_WAITING_COUNT: usize = 4096;
/// A blast waits this long for its sections, and then goes ahead with what is known.
const PATIENCE_TICKS: u64 = 100;

struct Charge {
    blame: Blame,
    power: f64,
    /// What the game broke, in canonical order. It stood when the blast passed, so it still counts as cover.
    crater: Vec<Pos>,
}

#[derive(Default)]
pub struct Blasts {
    heard: Vec<(Blame, f64)>,
    waiting: VecDeque<Charge>,
}

impl Charge {
    fn reach(&self) -> Bounds {
        Bounds::between(self.blame.at, self.blame.at).grown((1.5 * self.power) as i32)
    }

    fn detonate(&self, cx: &mut Context) {
        let (reach, materials) = (self.reach(), cx.world.materials().clone());
        cx.budget.spend(8 * reach.cell_count());
        let built: Vec<Pos> = reach.cells().filter(|&pos| cx.world.is_built(pos)).collect();
        // A harm for each, and as much again while they are worked out.
        if !cx.room.take(2 * NOTE_BYTES * built.len() as u64) {
            return cx.room.note_refusal("a blast", built.len(), self.blame.at, cx.tick);
        }
        let options = ModelOptions { bending_depth: false, buckling: false, shared_peak: false };
        let mut targets = ModelKind::Classic.build(materials.list().clone(), options);
        for pos in built {
            if let Some(cell) = cx.world.cell(pos).filter(|&cell| harms::is_exposed(pos, cell, cx)) {
                let condition = Condition { heat_factor: cx.world.weakening(pos), ..Condition::SOUND };
                targets.set(pos, Some(Member { material: cell.traits.material, ground: Faces::NONE, condition }));
            }
        }
        let is_cover = |pos: Pos| {
            cx.world.cell(pos).is_none_or(|cell| cell.traits.is_solid()) || self.crater.binary_search(&pos).is_ok()
        };
        let hits =
            Blast { centre: self.blame.at, power: self.power }.hits(&*targets, materials.list(), reach, is_cover);
        let end = End::Drops(Reason::Blast { power: self.power });
        for hit in hits {
            if let Some(cell) = cx.world.cell(hit.pos) {
                cx.harms.add(hit.pos, cell.state, Agent::Blast, hit.damage, end, self.blame);
            }
        }
    }
}

impl Blasts {
    pub fn hear(&mut self, blame: Blame, power: f64) {
        if power > 0.0 && self.heard.len() + self.waiting.len() < MAX_WAITING_COUNT {
            self.heard.push((blame, power));
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn tick(&mut self, changes: &Changes, is_on: bool, cx: &mut Context) {
        if !is_on {
            return *self = Self::default();
        }
        self.admit(changes, cx);
        let mut left = cx.config.damage.blasts.per_tick;
        while left > 0
            && let Some(charge) = self.waiting.pop_front_if(|charge| {
                !cx.world.want_all(charge.reach().sections()) || cx.tick > charge.blame.tick + PATIENCE_TICKS
            })
        {
            charge.detonate(cx);
            left = if cx.budget.is_exhausted() { 0 } else { left - 1 };
        }
    }

    fn admit(&mut self, changes: &Changes, cx: &mut Context) {
        if self.heard.is_empty() {
            return;
        }
        let broken =
            changes.edits.iter().filter(|edit| edit.cause == Cause::Explosion && edit.before.traits.is_solid());
        let broken: Vec<Pos> = broken.map(|edit| edit.pos).collect();
        self.heard.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (blame, power) in self.heard.drain(..) {
            let mut charge = Charge { blame, power: power.min(cx.config.damage.blasts.max_power), crater: Vec::new() };
            let reach = charge.reach();
            if reach.sections().any(|at| cx.world.has_built(at)) {
                charge.crater.extend(broken.iter().filter(|&&pos| reach.contains(pos)));
                cx.world.want_all(reach.sections());
                self.waiting.push_back(charge);
            }
        }
    }
}
