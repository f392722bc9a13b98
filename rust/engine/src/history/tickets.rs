//! Finds the incident of a ticket.

use std::collections::hash_map::Entry;
use std::num::NonZeroU32;

use crate::custody::Ticket;
use crate::hash::HashMap;

/// Tickets are issued and retired nearly in order. Stored apart, each would cost several cache misses.
const RUN_LENGTH: u64 = 16;

/// Incidents are numbered from 1.
#[derive(Default)]
pub(super) struct Tickets(HashMap<u64, [Option<NonZeroU32>; RUN_LENGTH as usize]>);

fn place(ticket: Ticket) -> (u64, usize) {
    (ticket.0 / RUN_LENGTH, (ticket.0 % RUN_LENGTH) as usize)
}

impl Tickets {
    pub fn incident(&self, ticket: Ticket) -> Option<u32> {
        let (run, index) = place(ticket);
        self.0.get(&run)?[index].map(NonZeroU32::get)
    }

    pub fn insert(&mut self, ticket: Ticket, incident: u32) {
        let (run, index) = place(ticket);
        self.0.entry(run).or_default()[index] = NonZeroU32::new(incident);
    }

    pub fn remove(&mut self, ticket: Ticket) {
        let (run, index) = place(ticket);
        if let Entry::Occupied(mut run) = self.0.entry(run) {
            run.get_mut()[index] = None;
            if run.get().iter().all(Option::is_none) {
                run.remove();
            }
        }
    }
}
