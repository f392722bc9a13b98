//! Passes a tick's changes to the sites that they concern.

use super::loads::Loads;
use super::reading::{is_member, may_hold};
use super::site::Disturbance;
use super::sites::Sites;
use super::trials::Placement;
use crate::blame::Cause;
use crate::changes::{Changes, Edit};
use crate::context::Context;
use crate::grid::{Bounds, Face};

pub fn route(changes: &Changes, sites: &mut Sites, loads: &mut Loads, cx: &mut Context) {
    if changes.is_reset {
        sites.empty_model = None;
        *loads = Loads::default();
        sites.restart(|_| true, false, cx);
    }
    if !changes.unloaded.is_empty() {
        let mut unloaded = changes.unloaded.clone();
        unloaded.sort_unstable();
        loads.retain(|pos| unloaded.binary_search(&pos.chunk()).is_err());
        sites.restart(|site| site.sections.iter().any(|at| unloaded.binary_search(&at.chunk()).is_ok()), true, cx);
    }
    changes.loaded.iter().for_each(|&chunk| sites.learn(chunk, cx));
    for suspect in changes.suspects.iter().filter(|suspect| suspect.is_built) {
        sites.resume(suspect.pos, Disturbance::Judged(suspect.blame), cx);
    }
    if !cx.switches.structures {
        sites.all.values_mut().for_each(|site| site.calm());
    }
    for edit in &changes.edits {
        if !edit.after.built {
            loads.remove(edit.pos);
        }
        route_edit(edit, &changes.edits, sites, cx);
    }
    for &(pos, blame) in &changes.remarked {
        sites.touch(pos, blame.map_or(Disturbance::Quiet, Disturbance::Judged).allowed(cx), cx);
    }
    for load in &changes.standing_loads {
        let disturbance = if load.is_news { Disturbance::Excused.allowed(cx) } else { Disturbance::Quiet };
        loads.set(load.pos, Some(load.source), load.force_kn, disturbance, sites, cx);
    }
    for load in &changes.loads {
        loads.apply(load.pos, Some(load.source), load.force_kn, load.blame, sites, cx);
    }
}

fn route_edit(edit: &Edit, edits: &[Edit], sites: &mut Sites, cx: &Context) {
    let &Edit { pos, before, after, cause, blame, .. } = edit;
    let owner = sites.owner(pos);
    let (is_member, may_hold) = (|cell| is_member(cx.world, cell), |cell| may_hold(cx.world, cell));
    let is_near_built = || Bounds::between(pos, pos).grown(1).sections().any(|at| cx.world.has_built(at));
    // A site's own removals left its model when they were decided.
    if owner.is_none()
        && (cause == Cause::Collapse && is_member(before) && !after.traits.is_solid() || !is_near_built())
    {
        return;
    }
    let disturbance = match cause {
        Cause::Refusal => Disturbance::Quiet,
        _ if edit.is_judged => Disturbance::Judged(blame).allowed(cx),
        // Ground that held nothing. As an exempt change it would excuse what the storm tears out beside it.
        Cause::Storm => Disturbance::Quiet,
        _ => Disturbance::Excused.allowed(cx),
    };
    if let Some(id) = owner.filter(|_| !is_reshaping(edit, cx)) {
        sites.site_mut(id).forget_placement(pos);
    }
    if may_hold(before) || may_hold(after) {
        Face::ALL.into_iter().for_each(|face| _ = sites.touch(pos.step(face), disturbance, cx));
    }
    if owner.is_none() && is_member(before) && !is_member(after) {
        pos.around().for_each(|near| _ = sites.touch(near, disturbance, cx));
    }
    let is_beside_site = || pos.around().any(|near| sites.owner(near).is_some());
    if owner.is_some() || is_member(after) && (disturbance != Disturbance::Quiet || is_beside_site()) {
        let may_pop = cx.config.structures.pop_off && cause == Cause::Place && !before.traits.is_solid();
        let id = sites.enlist(pos, disturbance, cx);
        // A block that is back without a pin means that the collapse was called off, and it would only fail again.
        if let Some(id) = id.filter(|_| cause == Cause::Refusal && !cx.world.marks(pos).pinned) {
            sites.site_mut(id).calm();
        }
        if let Some(id) = id.filter(|_| may_pop && matches!(disturbance, Disturbance::Judged(_))) {
            let beside =
                Face::ALL.into_iter().filter_map(|face| edits.binary_search_by_key(&pos.step(face), |e| e.pos).ok());
            let reshaped = beside.map(|i| &edits[i]).filter(|edit| is_reshaping(edit, cx));
            let reshaped = reshaped.map(|edit| (edit.pos, [edit.before, edit.after].map(|cell| cell.traits.material)));
            sites.site_mut(id).note_placement(Placement { pos, blame, reshaped: reshaped.collect() });
        }
    }
}

fn is_reshaping(edit: &Edit, cx: &Context) -> bool {
    let table = cx.world.materials().table();
    edit.cause == Cause::Other && table.owner(edit.before.state) == table.owner(edit.after.state)
}
