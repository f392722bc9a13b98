//! What players see and hear of strain: cracks near the limit, and creaks and dust past it.

use super::site::{CRACKING_RATIO, Phase, Site};
use crate::context::Context;
use crate::grid::Pos;
use crate::load::{Solve, Stress};
use crate::protocol::{Particle, ShowAction, Sound};

/// For each site, the worst blocks only.
const MAX_CRACK_COUNT: usize = 64;
const MAX_DUSTY_COUNT: usize = 6;
const CREAK_INTERVAL_TICKS: u64 = 5;

/// From 3 at the cracking ratio to 7 at the limit, and the deepest only past it.
pub fn stage(stress: &Stress) -> u8 {
    if stress.ratio > 1.0 { 10 } else { 3 + (4.0 * (stress.ratio - CRACKING_RATIO) / (1.0 - CRACKING_RATIO)) as u8 }
}

/// Damage shows through whatever the load does.
fn draw(pos: Pos, stage: u8, cx: &mut Context) {
    let damage = if cx.world.cell(pos).is_some_and(|cell| cell.built) { cx.world.marks(pos).damage } else { 0.0 };
    cx.out.send(ShowAction::Crack { pos, stage: stage.max((damage * 10.0) as u8) });
}

/// Shows these cracks in place of the site's last ones.
pub fn cracks(site: &mut Site, mut strained: Vec<Stress>, cx: &mut Context) {
    strained.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
    strained.truncate(MAX_CRACK_COUNT);
    strained.shrink_to_fit();
    let stage_in = |list: &[Stress], pos: Pos| list.iter().find(|stress| stress.pos == pos).map(stage);
    for old in site.strained.iter().filter(|old| stage_in(&strained, old.pos).is_none()) {
        draw(old.pos, 0, cx);
    }
    for new in strained.iter().filter(|new| stage_in(&site.strained, new.pos) != Some(stage(new))) {
        draw(new.pos, stage(new), cx);
    }
    site.strained = strained;
}

/// Brings the cracks up to date after a change that is not judged, such as a repair. It opens no new one.
pub fn refresh(site: &mut Site, cx: &mut Context) {
    if site.solved == Some(Solve::Done) && site.is_read() && site.unfinished().is_none() {
        let now = site.strained.iter().filter_map(|old| site.model.stress(old.pos));
        let strained = now.filter(|stress| stress.ratio >= CRACKING_RATIO).collect();
        cracks(site, strained, cx);
    }
}

/// Clears the cracks of blocks that have left the site.
pub fn gone(site: &mut Site, cx: &mut Context) {
    for stress in site.strained.extract_if(.., |stress| site.model.member(stress.pos).is_none()) {
        cx.out.send(ShowAction::Crack { pos: stress.pos, stage: 0 });
    }
}

/// Creaks and dust at the weak places of a site that is about to fail, rising in pitch.
pub fn warn(site: &Site, cx: &mut Context) {
    let Phase::Warning { until } = site.phase else { return };
    let length = u64::from(cx.config.structures.warning_ticks);
    let elapsed = (cx.tick + length).saturating_sub(until);
    if !elapsed.is_multiple_of(CREAK_INTERVAL_TICKS) {
        return;
    }
    for (rank, stress) in site.strained.iter().filter(|stress| stress.ratio > 1.0).take(MAX_DUSTY_COUNT).enumerate() {
        let Some(state) = cx.world.cell(stress.pos).map(|cell| cell.state) else { continue };
        let at = stress.pos.centre();
        let (spread, count) = ([0.5, 0.4, 0.5], 12);
        cx.out.send(ShowAction::Particles { kind: Particle::Dust, state, at, spread, speed: 0.0, count, far: false });
        if rank == 0 {
            let pitch = 0.6 + 0.4 * (elapsed as f32 / length.max(1) as f32).min(1.0);
            cx.out.send(ShowAction::Play { sound: Sound::Creak, state, at, volume: 1.5, pitch });
        }
    }
}

/// For a block that is giving way, while it is still in the mirror.
pub fn snap(pos: Pos, cx: &mut Context) {
    let Some(state) = cx.world.cell(pos).map(|cell| cell.state) else { return };
    let (at, spread) = (pos.centre(), [0.4; 3]);
    cx.out.send(ShowAction::Play { sound: Sound::Snap, state, at, volume: 2.0, pitch: 0.8 });
    cx.out.send(ShowAction::Particles { kind: Particle::Chips, state, at, spread, speed: 0.15, count: 24, far: false });
}
