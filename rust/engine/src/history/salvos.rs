//! The game's explosions. Those that follow each other in one place are one incident, with their craters and with all
//! that they bring down.

use std::collections::VecDeque;

use super::journal::MAX_RECEIPT_BYTES;
use super::{Blasted, End, Entry, History};
use crate::blame::{Blame, Cause, Reason};
use crate::context::Context;
use crate::grid::{Bounds, Pos};
use crate::world::Marks;

/// Longer than TNT's fuse.
const GAP_TICKS: u64 = 100;
const MAX_SALVO_COUNT: usize = 1024;
const MAX_REACH: f64 = 256.0;

struct Salvo {
    first: Blame,
    power: f64,
    last_tick: u64,
    area: Bounds,
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Salvos(VecDeque<Salvo>);

impl Salvos {
    fn add(&mut self, blame: Blame, power: f64) {
        let area = Bounds::between(blame.at, blame.at).grown((2.0 * power + 2.0).clamp(0.0, MAX_REACH) as i32);
        let goes_on = |salvo: &&mut Salvo| {
            salvo.first.actor == blame.actor && blame.tick <= salvo.last_tick + GAP_TICKS && salvo.area.touches(area)
        };
        if let Some(salvo) = self.0.iter_mut().rfind(goes_on) {
            (salvo.last_tick, salvo.area) = (blame.tick, salvo.area.including(area.min).including(area.max));
        } else {
            if self.0.len() == MAX_SALVO_COUNT {
                self.0.pop_front();
            }
            self.0.push_back(Salvo { first: blame, power, last_tick: blame.tick, area });
        }
    }

    fn find(&self, blame: Blame) -> Option<&Salvo> {
        if blame.cause != Cause::Explosion {
            return None;
        }
        self.0.iter().rfind(|salvo| {
            (salvo.first.actor == blame.actor && salvo.area.contains(blame.at))
                && (salvo.first.tick..=salvo.last_tick).contains(&blame.tick)
        })
    }

    /// The blame that names the incident.
    pub fn root(&self, blame: Blame) -> Blame {
        self.find(blame).map_or(blame, |salvo| salvo.first)
    }

    pub fn reason(&self, blame: Blame) -> Option<Reason> {
        self.find(blame).map(|salvo| Reason::Blast { power: salvo.power })
    }
}

impl History {
    /// What the ledger had for a cell that an explosion is changing. Its receipt follows later in the batch.
    pub(crate) fn note_blasted(&mut self, pos: Pos, built: bool, marks: Marks) {
        self.blasted.entry(pos).or_insert((built, marks));
    }

    pub(super) fn note_crater(&mut self, blame: Blame, power: f64, blocks: Vec<Blasted>, cx: &mut Context) {
        self.salvos.add(blame, power);
        for Blasted { pos, state, receipt } in blocks {
            let (built, marks) = self.blasted.remove(&pos).unwrap_or((false, Marks::NONE));
            let receipt = (1..=MAX_RECEIPT_BYTES).contains(&receipt.len()).then_some(receipt);
            let entry = Entry { origin: pos, state, built, marks, end: End::Broken { with_loot: true, receipt } };
            self.note_ended(entry, Reason::Blast { power }, blame, cx);
        }
    }
}
