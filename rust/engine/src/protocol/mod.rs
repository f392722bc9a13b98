//! The batches that cross the bridge: events from the game, and actions for it. A batch is a run of records, each its
//! level (one byte), its channel, its kind and its fields. The Java side is generated from these declarations.

#[macro_use]
mod macros;
mod server;
mod show;
mod store;
mod wire;
mod world;

use std::collections::BTreeSet;

pub use server::{Census, HostSettings, ServerAction, ServerEvent, Severity};
pub use show::{Particle, ShowAction, Sound};
pub use store::{Shelf, StoreAction, Stored};
pub use wire::{Reader, Record, Shape, Wire, WireError};
pub use world::{WorldAction, WorldEvent};

use crate::control::{ControlAction, ControlEvent};
use crate::custody::{CustodyAction, CustodyEvent};
use crate::damage::{DamageAction, DamageEvent};
use crate::flight::FlightAction;
use crate::history::{HistoryAction, HistoryEvent};
use crate::storms::{StormAction, StormEvent};
use crate::structures::{StructureAction, StructureEvent};

/// The host's number for a dimension, for as long as that is open. Records about the whole server ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelId(pub u8);
wire_newtype!(LevelId(u8));

/// The host's number for a question, which the answer repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(pub u32);
wire_newtype!(RequestId(u32));

channels! {
    pub enum Event {
        Server(ServerEvent),
        World(WorldEvent),
        Custody(CustodyEvent),
        Structure(StructureEvent),
        Storm(StormEvent),
        Store(Stored),
        Control(ControlEvent),
        History(HistoryEvent),
        Damage(DamageEvent),
    }
}

channels! {
    pub enum Action {
        Server(ServerAction),
        World(WorldAction),
        Custody(CustodyAction),
        Structure(StructureAction),
        Storm(StormAction),
        Store(StoreAction),
        Flight(FlightAction),
        Show(ShowAction),
        Control(ControlAction),
        History(HistoryAction),
        Damage(DamageAction),
    }
}

/// The records of one tick, in order.
pub type Batch<T> = Vec<(LevelId, T)>;

pub fn encode<T: Wire>(batch: &[(LevelId, T)], out: &mut Vec<u8>) {
    for (level, record) in batch {
        level.write(out);
        record.write(out);
    }
}

/// Reads a whole batch or none of it, so that a malformed one changes nothing.
pub fn decode<T: Wire>(bytes: &[u8]) -> Result<Batch<T>, WireError> {
    decode_picked(bytes, |_, _| true)
}

/// The same for events, of which only so many may be changed blocks. A level that has more is told that it missed some.
pub fn decode_within(bytes: &[u8], max_change_count: u64) -> Result<Batch<Event>, WireError> {
    let (mut change_count, mut flooded) = (0, BTreeSet::new());
    let mut batch = decode_picked(bytes, |level, event| {
        let is_change = matches!(event, Event::World(WorldEvent::BlockChanged { .. }));
        change_count += u64::from(is_change);
        let is_lost = is_change && change_count > max_change_count;
        flooded.extend(is_lost.then_some(level));
        !is_lost
    })?;
    // Last, since a section that came earlier in the batch may have missed a change too.
    batch.extend(flooded.into_iter().map(|level| (level, WorldEvent::ChangesLost {}.into())));
    Ok(batch)
}

fn decode_picked<T: Wire>(bytes: &[u8], mut is_picked: impl FnMut(LevelId, &T) -> bool) -> Result<Batch<T>, WireError> {
    let mut input = Reader::new(bytes);
    let mut batch = Vec::new();
    while input.remaining() > 0 {
        let (level, record) = (LevelId::read(&mut input)?, T::read(&mut input)?);
        batch.extend(is_picked(level, &record).then_some((level, record)));
    }
    Ok(batch)
}

/// Where the parts of one level put their actions.
pub struct Outbox<'a> {
    level: LevelId,
    actions: &'a mut Batch<Action>,
}

impl<'a> Outbox<'a> {
    pub fn new(level: LevelId, actions: &'a mut Batch<Action>) -> Self {
        Self { level, actions }
    }

    pub fn send(&mut self, action: impl Into<Action>) {
        self.actions.push((self.level, action.into()));
    }
}
