//! Turns the game's block changes into edits, and decides which blocks are built.

use crate::blame::{Blame, Cause};
use crate::blocks::{BlockId, StateId};
use crate::changes::Edit;
use crate::custody::Custody;
use crate::grid::{Face, Pos};
use crate::hash::HashMap;
use crate::materials::{Classes, Role};
use crate::world::{Cell, Marks, World};

/// A piston takes two ticks; the rest is slack.
const PISTON_TICKS: u64 = 10;

pub(crate) struct Change {
    pub pos: Pos,
    pub before: StateId,
    pub after: StateId,
    pub blame: Blame,
    pub is_judged: bool,
}

/// A built block that a piston may be moving.
struct Departure {
    block: BlockId,
    marks: Marks,
    is_adopted: bool,
    tick: u64,
}

#[derive(Default)]
pub(crate) struct Observer {
    departures: HashMap<Pos, Departure>,
}

impl Observer {
    pub fn forget_before(&mut self, tick: u64) {
        self.departures.retain(|_, departure| departure.tick + PISTON_TICKS > tick);
    }

    /// Brings the mirror and the ledger up to date, and returns the edit if it can move anything.
    pub fn observe(&mut self, change: Change, world: &mut World, custody: &mut Custody) -> Option<Edit> {
        let Change { pos, before, after, mut blame, is_judged } = change;
        let was_leaving = custody.leaving(pos).is_some();
        if was_leaving && !custody.follow_change(pos, after, world) {
            return None;
        }
        world.set_state(pos, after);
        let materials = world.materials().clone();
        let table = materials.table();
        let (was, now) = (materials.traits(before), materials.traits(after));
        let was_built = was.is_solid() && world.is_built(pos);
        let is_moving = |state| table.block_of(state).name == "minecraft:moving_piston";

        let mut cause = blame.cause;
        if let Some(faller) = custody.landing(pos).filter(|_| now.is_solid() && cause != Cause::Place) {
            (cause, blame) = (Cause::Rubble, faller);
        }
        if was_built && !is_moving(before) && (cause == Cause::Piston || is_moving(after)) {
            let marks = Marks { anchored: false, pinned: false, ..world.marks(pos) };
            let (block, is_adopted) = (table.owner(before), world.is_adopted(pos));
            self.departures.insert(pos, Departure { block, marks, is_adopted, tick: blame.tick });
        }
        let mut has_adopted_arrived = false;
        let (is_built, marks) = if !now.is_solid() {
            (false, Marks::NONE)
        } else if is_moving(after) {
            // It counts as floating, so it holds its neighbours until it arrives, whatever it turns out to be.
            (false, Marks::NONE)
        } else if is_moving(before) {
            let arrival = self.arrival(pos, before, after, world);
            has_adopted_arrived = arrival.as_ref().is_some_and(|arrival| arrival.is_adopted);
            arrival.map_or((false, Marks::NONE), |arrival| (true, arrival.marks))
        } else if was.is_solid() {
            (was_built, world.marks(pos))
        } else {
            let has_formed = was.role == Role::Liquid && cause != Cause::Command;
            let has_settled =
                has_formed || matches!(cause, Cause::Landing | Cause::Rubble | Cause::Growth | Cause::Mob);
            let is_on_built = || world.is_built(pos.below()) && custody.leaving(pos.below()).is_none();
            ((cause == Cause::Place && is_judged) || (has_settled && is_on_built()), Marks::NONE)
        };
        world.set_built(pos, is_built.then_some(after));
        world.set_marks(pos, marks);
        if has_adopted_arrived {
            world.set_adopted(pos);
        }

        // The status follows the block that really stood here, but the mirror had air in its place.
        let before = if was_leaving { world.air() } else { Cell { state: before, traits: was, built: was_built } };
        // Flowing water is the commonest change of all, and matters only to what floats on it.
        if !before.traits.is_solid() && !now.is_solid() {
            let carries = world.is_built(pos.above())
                || world.cell(pos.above()).is_some_and(|cell| cell.traits.classes.has(Classes::BUOYANT));
            if before.traits.bears_like(now) || !carries {
                return None;
            }
        }
        let after = Cell { state: after, traits: now, built: is_built };
        Some(Edit { pos, before, after, cause, blame, is_judged })
    }

    /// The built block that has arrived here, if it was one. A moving block faces the way that its piston
    /// does, whether pushed or pulled, so it came from one of two cells.
    fn arrival(&mut self, pos: Pos, moving: StateId, arrived: StateId, world: &World) -> Option<Departure> {
        let table = world.materials().table();
        let facing = match table.state(moving).property("facing")? {
            "down" => Face::Down,
            "up" => Face::Up,
            "north" => Face::North,
            "south" => Face::South,
            "west" => Face::West,
            _ => Face::East,
        };
        // A piston's own base is a moving block while it retracts.
        let origin = [pos.step(facing.opposite()), pos.step(facing), pos].into_iter().find(|origin| {
            self.departures.get(origin).is_some_and(|departure| departure.block == table.owner(arrived))
        })?;
        self.departures.remove(&origin)
    }
}
