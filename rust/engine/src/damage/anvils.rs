//! Anvils that the game drops. It reports only that one left a cell and that one landed, and the height gives the blow.

use std::collections::BTreeMap;

use super::blows::{Blow, Striker};
use super::records::Agent;
use crate::blame::Cause;
use crate::context::{Context, GAME_GRAVITY_M_S2};
use crate::grid::Pos;
use crate::observer::Change;

/// Longer than a fall through the whole height of the overworld.
const PATIENCE_TICKS: u64 = 300;
const MAX_FALLING_COUNT: usize = 1024;

/// When each left its cell, by x, z and then y.
#[derive(Default)]
pub struct Anvils(BTreeMap<[i32; 3], u64>);

pub fn is_anvil(path: &str) -> bool {
    matches!(path, "anvil" | "chipped_anvil" | "damaged_anvil")
}

impl Anvils {
    /// The blow, if this change is a landing.
    pub fn observe(&mut self, change: &Change, cx: &Context) -> Option<Blow> {
        let &Change { pos: Pos { x, y, z }, before, after, blame, is_judged } = change;
        let materials = cx.world.materials();
        let [was_anvil, is_anvil] = [before, after].map(|state| is_anvil(materials.table().block_of(state).path()));
        if was_anvil == is_anvil {
            return None;
        }
        self.0.retain(|_, &mut tick| cx.tick < tick + PATIENCE_TICKS);
        if was_anvil && blame.cause == Cause::Other && self.0.len() < MAX_FALLING_COUNT {
            self.0.insert([x, z, y], cx.tick);
        }
        if was_anvil || blame.cause != Cause::Landing {
            return None;
        }
        // The lowest of a column lands first.
        let (&from, _) = self.0.range([x, z, y]..=[x, z, i32::MAX]).next()?;
        self.0.remove(&from);
        is_judged.then(|| Blow {
            pos: change.pos.below(),
            direction: Some(Pos::new(0, -1, 0)),
            striker: Striker::block(after, materials),
            closing_m_s: (2.0 * GAME_GRAVITY_M_S2 * f64::from(from[2] - y)).sqrt(),
            agent: Agent::Fall,
            blame,
        })
    }
}
