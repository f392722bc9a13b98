//! Rain weakens the built blocks that it falls on, for as long as it lasts.

use std::collections::BTreeSet;

use super::harms;
use super::records::Sky;
use crate::blame::{ActorId, Blame, Cause};
use crate::context::Context;
use crate::grid::{Bounds, ChunkPos, Pos};
use crate::world::Weakening;

const RANGE_BLOCKS: i32 = 16;
const SURVEY_TICKS: u64 = 40;

#[derive(Default)]
pub struct Weather {
    wet: BTreeSet<Pos>,
    share: f64,
    next_tick: u64,
}

impl Weather {
    pub fn survey(&mut self, around: &[Pos], sky: Sky, dry: &[Pos], cx: &mut Context) {
        let share = match sky {
            Sky::Clear => 1.0,
            Sky::Rain => 0.95,
            Sky::Thunder => 0.88,
        };
        let mut wet = BTreeSet::new();
        if sky != Sky::Clear {
            if cx.tick < self.next_tick && !around.is_empty() {
                return;
            }
            self.next_tick = cx.tick + SURVEY_TICKS;
            let near = around.iter().flat_map(|&pos| Bounds::between(pos, pos).grown(RANGE_BLOCKS).sections());
            let mut chunks: BTreeSet<ChunkPos> =
                near.filter(|&at| cx.world.has_built(at)).map(|at| at.chunk()).collect();
            dry.iter().for_each(|pos| _ = chunks.remove(&pos.chunk()));
            for chunk in chunks.into_iter().take(cx.config.damage.weather.max_chunks as usize) {
                wet.extend(roofs(chunk, cx));
            }
        }
        let (dried, tick) = (self.wet.difference(&wet).map(|&pos| (pos, 1.0)), cx.tick);
        let wetted = wet.iter().filter(|pos| share != self.share || !self.wet.contains(pos));
        for (pos, share) in dried.chain(wetted.map(|&pos| (pos, share))) {
            let blame = Blame { tick, at: pos, cause: Cause::Rain, actor: ActorId::NOBODY };
            harms::weaken(pos, Weakening::Rain, share, blame, cx);
        }
        (self.wet, self.share) = (wet, share);
    }
}

/// The built blocks that are the highest solids of their columns. None until the chunk's sections have arrived.
fn roofs(chunk: ChunkPos, cx: &mut Context) -> Vec<Pos> {
    let heights = cx.world.section_heights().skip_while(|&y| !cx.world.has_built(chunk.section(y)));
    let sections: Vec<_> = heights.map(|y| chunk.section(y)).collect();
    if cx.world.want_all(sections.iter().copied()) {
        return Vec::new();
    }
    let (mut roofs, mut is_covered) = (Vec::new(), [[false; 16]; 16]);
    let is_solid = |state| cx.world.materials().traits(state).is_solid();
    for &at in sections.iter().rev() {
        let Some(cells) = cx.world.section(at).filter(|cells| cells.palette().iter().any(|&state| is_solid(state)))
        else {
            continue;
        };
        for (y, x, z) in (0..16).rev().flat_map(|y| (0..256).map(move |column| (y, column / 16, column % 16))) {
            let (pos, is_covered) = (at.cell(0).offset(x, y, z), &mut is_covered[x as usize][z as usize]);
            if !*is_covered && is_solid(cells.get(pos.index())) {
                *is_covered = true;
                roofs.extend(cx.world.cell(pos).filter(|&cell| harms::is_exposed(pos, cell, cx)).map(|_| pos));
            }
        }
    }
    roofs
}
