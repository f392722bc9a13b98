//! Tornadoes.

mod records;

pub use records::{EntityKind, StormAction, StormEvent, StormReport};

use crate::changes::Changes;
use crate::context::Context;
use crate::custody::Lifted;

#[derive(Default)]
pub struct Storms {}

impl Storms {
    pub(crate) fn tick(
        &mut self,
        _changes: &Changes,
        _events: Vec<StormEvent>,
        _blown: Vec<Lifted>,
        _cx: &mut Context,
    ) {
    }

    pub(crate) fn is_idle(&self) -> bool {
        true
    }

    pub(crate) fn count(&self) -> usize {
        0
    }

    pub(crate) fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    pub(crate) fn restore(&mut self, _saved: &[u8]) {}
}
