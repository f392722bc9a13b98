//! What acts on a chunk's blocks over time, as the store keeps it while the chunk is away.

use std::collections::BTreeMap;

use super::Damage;
use super::records::Agent;
use crate::blame::Blame;
use crate::changes::Changes;
use crate::context::Context;
use crate::grid::Pos;
use crate::protocol::Stored;

record! {
    /// Each list is in canonical order.
    #[derive(Clone, Default)]
    pub struct Exposure {
        pub flames: Vec<SavedFlame>,
        pub warm: Vec<SavedWarmth>,
        pub snow: Vec<SavedBurden>,
        pub contents: Vec<SavedBurden>,
        pub scars: Vec<SavedScar>,
    }
}

record! {
    #[derive(Clone, Copy)]
    pub struct SavedFlame {
        pub pos: Pos,
        pub blame: Blame,
    }
}

record! {
    #[derive(Clone, Copy)]
    pub struct SavedWarmth {
        pub pos: Pos,
        pub temperature_k: f64,
        /// How far it has charred or melted, and how much of that its damage has.
        pub harm: f64,
        pub entered_harm: f64,
        pub blame: Blame,
    }
}

record! {
    /// Layers of snow or stacks of items, so that the settings of the day decide what they weigh.
    #[derive(Clone, Copy)]
    pub struct SavedBurden {
        pub pos: Pos,
        pub amount: f32,
    }
}

record! {
    #[derive(Clone, Copy)]
    pub struct SavedScar {
        pub pos: Pos,
        pub agent: Agent,
    }
}

impl Exposure {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Damage {
    /// After a repeated load, what is in memory is newer than what the store sends.
    pub(super) fn take_up_chunks(&mut self, changes: &Changes, cx: &mut Context) {
        for (chunk, exposure) in std::mem::take(&mut self.restored) {
            if changes.loaded.contains(&chunk) && cx.world.is_loaded(chunk) && !self.stored.contains_key(&chunk) {
                self.heat.restore(&exposure);
                self.burdens.restore(chunk, &exposure, cx);
                let scars = exposure.scars.iter().filter(|scar| scar.pos.chunk() == chunk);
                scars.for_each(|scar| cx.harms.scars.add(scar.pos, scar.agent, false));
                self.stored.insert(chunk, exposure);
            }
        }
    }

    /// Hands the store what has changed in the chunks that have been unloaded or, at a save, in all.
    pub(super) fn put_away_chunks(&mut self, changes: &Changes, cx: &mut Context) {
        let mut chunks = changes.unloaded.clone();
        if std::mem::take(&mut self.is_saved) {
            chunks.extend(self.stored.keys().copied().chain(self.burdens.chunks()).chain(cx.harms.scars.chunks()));
            chunks.extend(self.heat.chunks());
        }
        let mut exposures: BTreeMap<_, _> = chunks.into_iter().map(|chunk| (chunk, Exposure::default())).collect();
        if !exposures.is_empty() {
            self.heat.save(&mut exposures, cx);
        }
        for (chunk, mut exposure) in exposures {
            self.burdens.save(chunk, &mut exposure, cx.world);
            exposure.scars = cx.harms.scars.save(chunk, cx.world);
            if self.stored.remove(&chunk).unwrap_or_default() != exposure {
                cx.out.send(Stored::Exposure { chunk, exposure: exposure.clone() });
            }
            self.stored.extend((cx.world.is_loaded(chunk) && !exposure.is_empty()).then_some((chunk, exposure)));
        }
    }
}
