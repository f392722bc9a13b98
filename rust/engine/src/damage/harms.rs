//! Harm that waits for the host's leave.

use crate::blame::Blame;
use crate::grid::Pos;
use crate::protocol::Outbox;
use crate::world::{Marks, World};

#[derive(Default)]
pub struct Harms {}

impl Harms {
    pub fn is_idle(&self) -> bool {
        true
    }

    /// For the classic model's debris, which has brought the block's damage in the model to this.
    pub fn raise_to(&mut self, pos: Pos, damage: f64, _: Blame, world: &mut World) {
        world.set_marks(pos, Marks { damage, ..world.marks(pos) });
    }

    /// Puts this tick's harm to the host.
    pub fn ask(&mut self, _tick: u64, _: &mut Outbox) {}
}
