//! The dust, creaks and cracks at a roof that is about to give way.

use crate::blocks::StateId;
use crate::context::{Context, TICK_S};
use crate::grid::Pos;
use crate::protocol::{Particle, ShowAction, Sound};

/// Each crack is a packet to every player near, at each stage.
const MAX_CRACKS: usize = 24;
const STAGE_COUNT: u64 = 5;
const DUST_TICKS: u64 = 4;
const PUFFS_AT_ONCE: usize = 6;

pub(super) struct Omens {
    spots: Vec<(Pos, StateId)>,
    start_tick: u64,
    due_tick: u64,
    stage: u64,
}

pub(super) fn warning_ticks(cx: &Context) -> u64 {
    if cx.is_stopping { 0 } else { (cx.config.cave_ins.warning_seconds / TICK_S).round() as u64 }
}

impl Omens {
    /// Shown on an even sample of the cells.
    pub fn new(cells: &[Pos], cx: &Context) -> Self {
        let sample = cells.iter().step_by(cells.len().div_ceil(MAX_CRACKS).max(1));
        let spots = sample.filter_map(|&pos| Some((pos, cx.world.cell(pos)?.state))).collect();
        Self { spots, start_tick: cx.tick, due_tick: cx.tick + warning_ticks(cx), stage: 0 }
    }

    pub fn is_due(&self, cx: &Context) -> bool {
        cx.tick >= self.due_tick || cx.is_stopping
    }

    pub fn show(&mut self, cx: &mut Context) {
        if self.is_due(cx) || self.spots.is_empty() {
            return;
        }
        let age = cx.tick - self.start_tick;
        let stage = 1 + age * STAGE_COUNT / (self.due_tick - self.start_tick);
        if std::mem::replace(&mut self.stage, stage) != stage {
            let (pos, state) = self.spots[self.spots.len() / 2];
            let (volume, pitch) = (1.0 + 0.2 * stage as f32, 0.5 + 0.06 * stage as f32);
            cx.out.send(ShowAction::Play { sound: Sound::Creak, state, at: pos.centre(), volume, pitch });
            for &(pos, _) in &self.spots {
                cx.out.send(ShowAction::Crack { pos, stage: (stage * 9 / STAGE_COUNT) as u8 });
            }
        }
        if age.is_multiple_of(DUST_TICKS) {
            let stride = self.spots.len().div_ceil(PUFFS_AT_ONCE);
            for &(pos, state) in self.spots.iter().skip((age / DUST_TICKS) as usize % stride).step_by(stride) {
                let [x, y, z] = pos.centre();
                let (at, spread, count) = ([x, y - 0.6, z], [0.5, 0.05, 0.5], 2 + stage as u32);
                cx.out.send(ShowAction::Particles {
                    kind: Particle::Dust,
                    state,
                    at,
                    spread,
                    speed: 0.0,
                    count,
                    far: false,
                });
            }
        }
    }

    /// Wipes the cracks off the cells that are no longer in danger.
    pub fn retain(&mut self, mut is_in_danger: impl FnMut(Pos) -> bool, cx: &mut Context) {
        for (pos, _) in self.spots.extract_if(.., |&mut (pos, _)| !is_in_danger(pos)) {
            if self.stage > 0 {
                cx.out.send(ShowAction::Crack { pos, stage: 0 });
            }
        }
    }
}
