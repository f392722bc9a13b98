//! Falling pieces, from the moment that they leave the world until they are rubble.

mod records;
pub(crate) mod space;

pub use records::{FlightAction, Part, Pose};

use crate::changes::Changes;
use crate::context::Context;
use crate::custody::{Bounce, Lifted};

#[derive(Default)]
pub struct Flight {}

impl Flight {
    pub(crate) fn tick(&mut self, _changes: &Changes, fallen: Vec<Lifted>, bounces: Vec<Bounce>, cx: &mut Context) {
        let fallen = fallen.into_iter().flat_map(|lifted| lifted.blocks);
        for block in fallen.chain(bounces.into_iter().map(|bounce| bounce.block)) {
            let origin = block.origin();
            cx.release(block, origin, true);
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        true
    }
}
