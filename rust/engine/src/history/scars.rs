//! Harm to blocks that still stand. It waits here for its incident, since a fire chars long before anything falls.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry::{Occupied, Vacant};

use super::{End, Entry};
use crate::blame::Blame;
use crate::grid::Pos;

/// Past this the oldest chain's are forgotten, and can only be repaired by hand.
const MAX_SCAR_COUNT: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Scars {
    by_chain: BTreeMap<Blame, BTreeMap<Pos, Entry>>,
    count: usize,
}

impl Scars {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn add(&mut self, scar: Entry, blame: Blame) {
        self.count += usize::from(merge(self.by_chain.entry(blame.anonymous()).or_default(), scar));
        while self.count > MAX_SCAR_COUNT
            && let Some((_, oldest)) = self.by_chain.pop_first()
        {
            self.count -= oldest.len();
        }
    }

    pub fn take(&mut self, blame: Blame) -> Vec<Entry> {
        let scars = self.by_chain.remove(&blame.anonymous()).unwrap_or_default();
        self.count -= scars.len();
        scars.into_values().collect()
    }
}

/// Adds a scar to the earlier one at its cell. True if there was none.
pub(super) fn merge(scars: &mut BTreeMap<Pos, Entry>, later: Entry) -> bool {
    let first = match scars.entry(later.origin) {
        Vacant(place) => {
            place.insert(later);
            return true;
        }
        Occupied(place) => place.into_mut(),
    };
    if let (End::Scarred { state, added }, End::Scarred { state: left, added: more }) = (&mut first.end, later.end) {
        *added += more;
        // Only a degradation says for certain what the block was.
        if later.state != left {
            if first.state == *state {
                first.state = later.state;
            }
            *state = left;
        }
    }
    false
}
