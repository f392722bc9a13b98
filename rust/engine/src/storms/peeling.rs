//! Tearing blocks out: one from the top of each column that the cursor visits.

use super::rule::{self, KICK_M_S, Verdict};
use super::surface::{Footing, Surface};
use super::tornado::Tornado;
use super::track::Track;
use super::wind::{Vortex, horizontal_speed};
use crate::blame::{Cause, Reason};
use crate::changes::Changes;
use crate::context::Context;
use crate::custody::{Fall, Fate};
use crate::flight::space::cell_at;
use crate::world::Marks;

/// In core radii.
const MAX_DISC: f64 = 4.0;

/// How many more blocks may go in this tick, and how many of them may fly.
pub(super) struct Allowance {
    pub blocks: u32,
    pub debris: usize,
}

/// Outside this radius the wind is too weak for anything.
pub(super) fn disc_radius_m(vortex: &Vortex, resistance_scale: f64) -> f64 {
    vortex.core_radius_m * (vortex.peak_m_s / rule::least_harmful_m_s(resistance_scale)).min(MAX_DISC)
}

/// What becomes of a block that is broken and not carried off.
pub(super) fn broken(cx: &Context) -> Fate {
    if cx.config.tornado.drop_items { Fate::Drop } else { Fate::Vanish }
}

pub(super) fn peel(
    tornado: &mut Tornado,
    allowance: &mut Allowance,
    surface: &mut Surface,
    track: &mut Track,
    cx: &mut Context,
) {
    let settings = &cx.config.tornado;
    let vortex = tornado.vortex(settings);
    let disc = disc_radius_m(&vortex, settings.resistance_scale);
    if disc < vortex.core_radius_m {
        return;
    }
    for _ in 0..settings.visits_per_tick {
        if allowance.blocks == 0 {
            break;
        }
        let [x, z] = rule::cursor(tornado.cursor, disc);
        tornado.cursor += 1;
        let column = cell_at([vortex.base[0] + x, 0.0, vortex.base[2] + z]);
        let Some((pos, cell)) = surface.top(column.x, column.z, cx.world) else { continue };
        let table = cx.world.materials().table();
        let block = table.block_of(cell.state);
        let wind = vortex.wind_at(pos.centre());
        let speed_m_s = horizontal_speed(wind);
        let verdict = rule::judge(speed_m_s, f64::from(block.blast_resistance), settings.resistance_scale);
        if verdict == Verdict::Stays || !cell.traits.role.is_block() || block.hardness < 0.0 {
            continue;
        }
        let Some(record) = track.get_mut(pos).filter(|record| !record.is_spared) else { continue };
        let footing = if record.scoured > settings.scour_depth.saturating_mul(2) {
            Footing::Earth
        } else {
            Footing::of(pos, cell, settings.scour_depth, cx.world)
        };
        if cx.world.marks(pos).pinned || !record.lose(footing, settings.scour_depth) {
            continue;
        }
        record.lowest_torn = record.lowest_torn.min(pos.y as i16);
        // The host cannot keep half of a door, a bed or a tall plant, and would drop its loot instead.
        let state = table.state(cell.state);
        let is_half = matches!(state.property("half"), Some("upper" | "lower")) || state.property("part").is_some();
        let fate = if verdict == Verdict::Debris && allowance.debris > 0 && !is_half {
            allowance.debris -= 1;
            Fate::Blow { velocity_m_s: [wind[0], wind[1] + KICK_M_S, wind[2]] }
        } else {
            broken(cx)
        };
        cx.remove(Fall { blocks: vec![pos], fate, reason: Reason::Wind { speed_m_s }, blame: tornado.blame });
        allowance.blocks -= 1;
        tornado.torn_count += 1;
    }
}

/// Leaves a claim's columns alone from the first refusal on. The block had not lost its support, so nothing else would
/// ever take its pin out.
pub(super) fn heed_refusals(changes: &Changes, track: &mut Track, cx: &mut Context) {
    for edit in changes.edits.iter().filter(|edit| edit.cause == Cause::Refusal && edit.blame.cause == Cause::Storm) {
        let marks = cx.world.marks(edit.pos);
        if marks.pinned
            && edit.pos.y >= i32::from(track.get(edit.pos).lowest_torn)
            && let Some(column) = track.get_mut(edit.pos)
        {
            column.is_spared = true;
            cx.remark(edit.pos, Marks { pinned: false, ..marks }, None);
        }
    }
}
