//! What happens between a block's removal and its rest.

mod books;
mod impacts;
mod landings;
mod pieces;

use std::collections::{BTreeMap, BTreeSet};

use corbel_engine::blame::{ActorId, Blame, Cause, Reason};
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::config::flight::Ending;
use corbel_engine::custody::{CustodyAction, SavedBlock, SavedFall};
use corbel_engine::flight::FlightAction;
use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::protocol::{Action, Stored};
use corbel_engine::sandbox::{Sandbox, Tally};
use corbel_engine::world::Marks;
use proptest::prelude::*;

use crate::support::{TABLE, cuboid, empty_world, flat_world, seeded, state};

/// Lets blocks fall that nothing has judged, as a fall left over from the last run of the server does.
pub fn let_go(world: &mut Sandbox, cells: impl IntoIterator<Item = Pos>) {
    let name = |pos| TABLE.block_of(world.state(pos)).name.clone();
    let blocks = cells.into_iter().map(|pos| SavedBlock { pos, name: name(pos) }).collect();
    let blame = Blame { tick: 0, at: Pos::default(), cause: Cause::Break, actor: ActorId::NOBODY };
    let falls = vec![SavedFall { reason: Reason::CutOff {}, blame, blocks }];
    world.send(Stored::Underway { falls, storms: Vec::new() });
}

fn drop_box(world: &mut Sandbox, bounds: Bounds, block: &str) {
    world.generate(bounds, state(block));
    let_go(world, bounds.cells());
}

/// Placed by a player, all in one tick.
pub fn lay(world: &mut Sandbox, cells: impl IntoIterator<Item = Pos>, block: &str) {
    cells.into_iter().for_each(|pos| world.place(pos, state(block)));
    world.settle(400).expect("the build is judged");
}

/// Every action until the world is at rest.
pub fn play(world: &mut Sandbox, max_ticks: u32) -> Vec<Action> {
    let mut actions = Vec::new();
    for _ in 0..max_ticks {
        actions.extend_from_slice(world.tick());
        if world.is_idle() {
            assert_eq!(world.kept_count(), 0);
            return actions;
        }
    }
    panic!("still moving after {max_ticks} ticks, with {} blocks in the air", world.kept_count());
}

fn total(world: &Sandbox) -> Tally {
    world.tallies.values().fold(Tally::default(), |sum, own| Tally {
        removed: sum.removed + own.removed,
        landed: sum.landed + own.landed,
        dropped: sum.dropped + own.dropped,
        destroyed: sum.destroyed + own.destroyed,
    })
}

/// Where each landed block came from and went.
fn journeys(actions: &[Action]) -> Vec<(Pos, Pos)> {
    let mut origins = BTreeMap::new();
    let journey = |action: &Action| match *action {
        Action::Custody(CustodyAction::Remove { ticket, pos, .. }) => origins.insert(ticket, pos).and(None),
        Action::Custody(CustodyAction::Land { ticket, pos, .. }) => Some((origins[&ticket], pos)),
        _ => None,
    };
    actions.iter().filter_map(journey).collect()
}

/// The worst hurt dealt to a player who stands in that cell.
pub fn hurt_at(actions: &[Action], feet: Pos) -> f32 {
    let [x, y, z] = feet.centre();
    let (low, high) = ([x - 0.3, y - 0.5, z - 0.3], [x + 0.3, y + 1.3, z + 0.3]);
    let hurt = |action: &Action| match *action {
        Action::Flight(FlightAction::Hurt { min, max, half_hearts, .. })
            if (0..3).all(|i| min[i] <= high[i] && low[i] <= max[i]) =>
        {
            half_hearts
        }
        _ => 0.0,
    };
    actions.iter().map(hurt).fold(0.0, f32::max)
}

/// The most blocks drawn at one time. Every picture must be shown once, moved only while shown, and hidden in the end.
pub fn most_drawn(actions: &[Action]) -> usize {
    let (mut shown, mut count, mut most) = (BTreeMap::new(), 0, 0);
    for action in actions {
        match action {
            Action::Flight(FlightAction::Show { picture, parts, .. }) => {
                assert!(shown.insert(picture, parts.len()).is_none());
                count += parts.len();
                most = most.max(count);
            }
            Action::Flight(FlightAction::Move { picture, .. }) => assert!(shown.contains_key(picture)),
            Action::Flight(FlightAction::Hide { picture }) => count -= shown.remove(picture).unwrap(),
            _ => {}
        }
    }
    assert!(shown.is_empty(), "pictures are left over");
    most
}
