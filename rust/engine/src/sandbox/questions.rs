//! Answers what the engine asks about claims and containers.

use super::{Machine, Sandbox};
use crate::damage::{DamageEvent, Holding};
use crate::grid::Pos;

impl<M: Machine> Sandbox<M> {
    pub(super) fn give_leave(&mut self, question: u32, cells: &[Pos]) {
        let is_refused =
            |pos: &Pos| !self.loaded.contains(&pos.chunk()) || self.claims.iter().any(|claim| claim.contains(*pos));
        let refused = cells.iter().copied().filter(is_refused).collect();
        self.send(DamageEvent::Leave { question, refused });
    }

    pub(super) fn tell_contents(&mut self, cells: &[Pos]) {
        let loaded = cells.iter().filter(|pos| self.loaded.contains(&pos.chunk()));
        let holdings = loaded.map(|&pos| Holding { pos, stacks: self.contents.get(&pos).copied().unwrap_or(0.0) });
        let holdings = holdings.collect();
        self.send(DamageEvent::Contents { holdings });
    }
}
