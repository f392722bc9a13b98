//! Heat stands still while its chunk is away, and goes on from there.

use std::collections::BTreeMap;

use super::{AMBIENT_K, Heat, LAVA_K, source_k};
use crate::context::Context;
use crate::damage::exposure::{Exposure, SavedFlame, SavedWarmth};
use crate::grid::{ChunkPos, Pos};

/// What has come from the store, until its section is there to check it against.
#[derive(Default)]
pub struct Dormant {
    flames: Vec<SavedFlame>,
    warm: Vec<SavedWarmth>,
}

impl Heat {
    pub fn restore(&mut self, exposure: &Exposure) {
        let is_sound = |saved: &&SavedWarmth| {
            (AMBIENT_K - 1.0..=LAVA_K + 1.0).contains(&saved.temperature_k)
                && (0.0..=1.0).contains(&saved.harm)
                && (0.0..=saved.harm).contains(&saved.entered_harm)
        };
        self.dormant.flames.extend(&exposure.flames);
        self.dormant.warm.extend(exposure.warm.iter().filter(is_sound));
    }

    pub(super) fn wake(&mut self, cx: &mut Context) {
        for saved in std::mem::take(&mut self.dormant.warm) {
            if cx.world.want(saved.pos.section()) {
                self.dormant.warm.push(saved);
            } else if let Some(cell) = cx.world.cell(saved.pos)
                && let Some(slot) = self.warm_up(saved.pos, cell, saved.blame.anonymous(), cx)
            {
                let warm = &mut self.warm[slot as usize];
                (warm.body.temperature_k, warm.harm, warm.entered_harm) =
                    (saved.temperature_k, saved.harm, saved.entered_harm);
            }
        }
        for saved @ SavedFlame { pos, blame } in std::mem::take(&mut self.dormant.flames) {
            if cx.world.want(pos.section()) {
                self.dormant.flames.push(saved);
            } else if let Some(temperature_k) = cx.world.cell(pos).and_then(|cell| source_k(cell.state, cx)) {
                // What it heats may be in a chunk that comes later.
                let source = super::Source { temperature_k, last_seen: cx.tick, blame: blame.anonymous() };
                self.sources.entry(pos).or_insert(source);
            }
        }
    }

    fn flames(&self) -> impl Iterator<Item = SavedFlame> {
        let awake = self.sources.iter().map(|(&pos, source)| SavedFlame { pos, blame: source.blame });
        awake.chain(self.dormant.flames.iter().copied())
    }

    fn warmth(&self) -> impl Iterator<Item = SavedWarmth> {
        let awake = self.warm.iter().map(|warm| SavedWarmth {
            pos: warm.pos,
            temperature_k: warm.body.temperature_k,
            harm: warm.harm,
            entered_harm: warm.entered_harm,
            blame: warm.blame,
        });
        awake.chain(self.dormant.warm.iter().copied())
    }

    /// Some may be listed many times.
    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.flames().map(|flame| flame.pos.chunk()).chain(self.warmth().map(|warm| warm.pos.chunk()))
    }

    /// Fills in the exposures of these chunks, and forgets those of them that have been unloaded.
    pub fn save(&mut self, exposures: &mut BTreeMap<ChunkPos, Exposure>, cx: &mut Context) {
        for flame in self.flames() {
            exposures.entry(flame.pos.chunk()).and_modify(|exposure| exposure.flames.push(flame));
        }
        for warm in self.warmth() {
            exposures.entry(warm.pos.chunk()).and_modify(|exposure| exposure.warm.push(warm));
        }
        for (&chunk, Exposure { flames, warm, .. }) in exposures {
            flames.sort_by_key(|flame| flame.pos);
            warm.sort_by_key(|warm| warm.pos);
            if !cx.world.is_loaded(chunk) {
                flames.iter().for_each(|flame| _ = self.sources.remove(&flame.pos));
                warm.iter().for_each(|warm| self.forget(warm.pos, cx));
            }
        }
        let is_here = |pos: Pos| cx.world.is_loaded(pos.chunk());
        self.dormant.flames.retain(|flame| is_here(flame.pos));
        self.dormant.warm.retain(|warm| is_here(warm.pos));
    }
}
