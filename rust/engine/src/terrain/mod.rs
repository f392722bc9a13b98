//! Cave-ins: natural blocks, judged by the reach rule.

use crate::changes::Changes;
use crate::context::Context;

#[derive(Default)]
pub struct Terrain {}

impl Terrain {
    pub(crate) fn tick(&mut self, _changes: &Changes, _cx: &mut Context) {}

    pub(crate) fn is_idle(&self) -> bool {
        true
    }
}
