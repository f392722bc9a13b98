//! Sites take turns within the tick's budget: read one after another, judged in parallel, and applied in a fixed order.

use rayon::prelude::*;

use super::reading::stops_debris;
use super::site::{Disturbance, Finding, Rules, Site};
use super::sites::SiteId;
use super::trials::Pop;
use super::{StructureAction, Structures, show};
use crate::blame::{Blame, Reason};
use crate::blocks::StateId;
use crate::budget::Budget;
use crate::context::Context;
use crate::custody::{Fall, Fate};
use crate::grid::Pos;
use crate::load::settle::Round;
use crate::world::Marks;

/// A shorter turn would be mostly overhead. With more busy sites than such turns, those that waited longest go first.
const MIN_TURN_UNITS: u64 = 20_000;
const TURN_OVERHEAD_UNITS: u64 = 100;

impl Structures {
    pub(super) fn take_turns(&mut self, mut budget: Budget, cx: &mut Context) {
        let warning_ticks = if cx.is_stopping { 0 } else { u64::from(cx.config.structures.warning_ticks) };
        loop {
            let busy = self.sites.all.iter().filter(|(_, site)| site.has_work(cx.tick, warning_ticks));
            let mut busy: Vec<(u64, SiteId)> = busy.map(|(&id, site)| (site.last_turn, id)).collect();
            if busy.is_empty() {
                return;
            }
            busy.sort_unstable();
            busy.truncate((budget.left() / MIN_TURN_UNITS).max(1) as usize);
            // Shares are fixed before anyone spends, so a site that overdraws takes nothing from the others.
            let share = budget.left() / busy.len() as u64;
            let mut turns: Vec<(SiteId, Budget)> = Vec::new();
            for (_, id) in busy {
                let mut own = Budget::new(share);
                if self.sites.all.contains_key(&id) {
                    let id = self.sites.read(id, &self.loads, cx, &mut own);
                    self.turn_count += 1;
                    let site = self.sites.site_mut(id);
                    site.last_turn = self.turn_count;
                    site.admit_copy(cx.config, cx.room);
                    budget.spend(TURN_OVERHEAD_UNITS + own.spent());
                    turns.push((id, Budget::new(own.left())));
                }
            }
            for (id, findings, spent) in self.judge(turns, warning_ticks, cx) {
                budget.spend(spent);
                findings.into_iter().for_each(|finding| self.apply(id, finding, cx));
                if let Some(site) = self.sites.all.get_mut(&id) {
                    site.admit(cx.tick, cx.config, cx.room);
                    show::refresh(site, cx);
                }
            }
            if budget.is_exhausted() {
                return;
            }
        }
    }

    fn judge(
        &mut self,
        mut turns: Vec<(SiteId, Budget)>,
        warning_ticks: u64,
        cx: &Context,
    ) -> Vec<(SiteId, Vec<Finding>, u64)> {
        turns.sort_by_key(|&(id, _)| id);
        let ready = self.sites.all.iter_mut().filter(|(_, site)| site.is_read() && !site.is_at_rest());
        let ready: Vec<(SiteId, &mut Site, Budget)> = ready
            .filter_map(|(&id, site)| Some((id, site, turns[turns.binary_search_by_key(&id, |turn| turn.0).ok()?].1)))
            .collect();
        let world = &*cx.world;
        let is_ground = |pos| stops_debris(world, pos);
        let settle = cx.config.structures.settle(world.materials().list(), &is_ground);
        let rules = Rules { settle, tick: cx.tick, warning_ticks };
        let judge =
            |(id, site, mut budget): (SiteId, &mut Site, Budget)| (id, site.judge(&rules, &mut budget), budget.spent());
        ready.into_par_iter().map(judge).collect()
    }

    fn apply(&mut self, id: SiteId, finding: Finding, cx: &mut Context) {
        match finding {
            Finding::Fell(round, blame) => {
                round.fallen().for_each(|pos| self.sites.disown(id, pos));
                let site = self.sites.site_mut(id);
                // What the solve no longer needs goes towards the fall.
                site.admit(cx.tick, cx.config, cx.room);
                show::gone(site, cx);
                bring_down(&round, blame, cx);
                if cx.is_trial {
                    self.damaged_in_trial.extend(round.damaged.iter().map(|&(pos, _)| pos));
                } else {
                    round.damaged.iter().for_each(|&(pos, damage)| cx.harms.raise_to(pos, damage, blame, cx.world));
                }
            }
            Finding::Forgotten(cells) => cells.into_iter().for_each(|pos| self.sites.disown(id, pos)),
            Finding::Popped(Pop { pos, reason, blame }) => {
                self.sites.disown(id, pos);
                let weak = if let Reason::Placement { stress } = reason { stress.pos } else { pos };
                let weak = cx.world.cell(weak).map_or(StateId::AIR, |cell| cell.state);
                let will_go = !cx.is_trial && cx.custody.zones.allows(pos, reason.cause());
                if cx.remove(Fall { blocks: vec![pos], fate: Fate::Refund, reason, blame }).is_some() && will_go {
                    cx.out.send(StructureAction::Popped { actor: blame.actor, pos, reason, weak });
                }
            }
            Finding::Helped { anchors, reinforced, is_commanded } => {
                if is_commanded {
                    self.commands.note_help(&anchors, reinforced.keys().copied());
                }
                // What an exempt change leaves hanging was meant to stand on something, so it is held only until it does.
                for pos in anchors {
                    mark(pos, cx, |marks| *if is_commanded { &mut marks.anchored } else { &mut marks.pinned } = true);
                    self.sites.enlist(pos, Disturbance::Quiet, cx);
                }
                reinforced.into_iter().for_each(|(pos, to)| mark(pos, cx, |marks| marks.reinforcement = to));
            }
            Finding::Strained(strained) => show::cracks(self.sites.site_mut(id), strained, cx),
            Finding::Stands(footings) => cx.next.footings.extend((!footings.reactions.is_empty()).then_some(footings)),
            Finding::Unpinned(cells) => {
                for pos in cells {
                    mark(pos, cx, |marks| marks.pinned = false);
                    self.sites.enlist(pos, Disturbance::Quiet, cx);
                }
            }
            Finding::Unconverged(Blame { at, .. }) => {
                tracing::warn!("The solve of the structure at {at} did not converge, so nothing there was broken");
            }
        }
    }
}

fn mark(pos: Pos, cx: &mut Context, change: impl FnOnce(&mut Marks)) {
    let mut marks = cx.world.marks(pos);
    change(&mut marks);
    cx.world.set_marks(pos, marks);
}

/// What failed goes first, and then each piece that it held, turning about it.
fn bring_down(round: &Round, blame: Blame, cx: &mut Context) {
    if let Some(stress) = round.worst() {
        show::snap(stress.pos, cx);
        let blocks = round.failed.iter().map(|failure| failure.stress.pos).collect();
        cx.remove(Fall { blocks, fate: Fate::Fly { hinge: None }, reason: Reason::Overload { stress }, blame });
    }
    for piece in round.pieces() {
        let mean =
            |axis: usize| piece.hinge.iter().map(|pos| pos.centre()[axis]).sum::<f64>() / piece.hinge.len() as f64;
        let hinge = (!piece.hinge.is_empty()).then(|| [0, 1, 2].map(mean));
        cx.remove(Fall { blocks: piece.cells, fate: Fate::Fly { hinge }, reason: Reason::CutOff {}, blame });
    }
}
