//! Follows each removed block to its end, and writes the incident's pages.

use std::collections::BTreeMap;

use super::tickets::Tickets;
use super::{End, Entry, History, HistoryAction, Incident, Page, give_up};
use crate::blame::{Blame, Reason};
use crate::blocks::StateId;
use crate::context::Context;
use crate::custody::{Fact, Ticket};
use crate::grid::{Bounds, Pos};
use crate::protocol::Stored;
use crate::world::Marks;

/// An incident is at rest when none of its blocks has moved for this long, which also gives receipts time to arrive.
const QUIET_TICKS: u64 = 20;
const ENTRIES_PER_PAGE: usize = 8192;
/// A page ends early once its receipts come to this, since the store limits the size of a value.
const RECEIPT_BYTES_PER_PAGE: usize = 4 << 20;
/// The game refuses larger block entities.
pub(super) const MAX_RECEIPT_BYTES: usize = 2 << 20;

/// An entry that is not yet on a page.
struct Draft {
    entry: Entry,
    /// `None` while the block is in the air.
    ended_tick: Option<u64>,
    collateral: Vec<Entry>,
}

#[derive(Default)]
struct Open {
    /// In the order of removal.
    drafts: BTreeMap<Ticket, Draft>,
    last_tick: u64,
    in_flight_count: usize,
}

#[derive(Default)]
pub(super) struct Journal {
    open: BTreeMap<u32, Open>,
    /// Of the drafts.
    tickets: Tickets,
}

impl Journal {
    pub fn is_open(&self, incident: u32) -> bool {
        self.open.contains_key(&incident)
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn draft_count(&self) -> usize {
        self.open.values().map(|open| open.drafts.len()).sum()
    }

    /// A busy host takes many ticks to drop a large piece, so each receipt keeps its incident open for the next.
    fn draft_for_receipt(&mut self, ticket: Ticket, tick: u64) -> Option<&mut Draft> {
        let open = self.open.get_mut(&self.tickets.incident(ticket)?)?;
        open.last_tick = tick;
        open.drafts.get_mut(&ticket)
    }

    fn end(&mut self, ticket: Ticket, end: End, tick: u64) {
        if let Some(open) = self.tickets.incident(ticket).and_then(|id| self.open.get_mut(&id))
            && let Some(draft) = open.drafts.get_mut(&ticket).filter(|draft| draft.ended_tick.is_none())
        {
            (draft.entry.end, draft.ended_tick) = (end, Some(tick));
            (open.in_flight_count, open.last_tick) = (open.in_flight_count - 1, tick);
        }
    }

    fn begin(&mut self, incident: u32, ticket: Ticket, entry: Entry, ended_tick: Option<u64>) {
        let open = self.open.entry(incident).or_default();
        open.drafts.insert(ticket, Draft { entry, ended_tick, collateral: Vec::new() });
        open.in_flight_count += usize::from(ended_tick.is_none());
        self.tickets.insert(ticket, incident);
    }

    pub fn note_receipt(&mut self, ticket: Ticket, bytes: Vec<u8>, tick: u64) {
        if let Some(Draft { entry: Entry { end: End::Broken { receipt, .. }, .. }, .. }) =
            self.draft_for_receipt(ticket, tick)
        {
            *receipt = (bytes.len() <= MAX_RECEIPT_BYTES).then_some(bytes);
        }
    }

    pub fn note_collateral(&mut self, ticket: Ticket, origin: Pos, state: StateId, receipt: Vec<u8>, tick: u64) {
        if let Some(draft) = self.draft_for_receipt(ticket, tick).filter(|_| receipt.len() <= MAX_RECEIPT_BYTES) {
            let end = End::Broken { with_loot: true, receipt: Some(receipt) };
            draft.collateral.push(Entry { origin, state, built: false, marks: Marks::NONE, end });
        }
    }
}

impl Incident {
    /// Returns its id.
    fn count_block(&mut self) -> u32 {
        self.block_count += 1;
        self.id
    }
}

impl History {
    pub(super) fn note(&mut self, fact: Fact, cx: &Context) {
        match fact {
            // The player was told at once, and has the block back.
            Fact::Removed { reason: Reason::Placement { .. }, .. } => {}
            Fact::Removed { ticket, pos, state, built, marks, reason, blame } => {
                let id = self.open_incident(pos, state, reason, blame, false, cx).count_block();
                let entry =
                    Entry { origin: pos, state, built, marks, end: End::Broken { with_loot: true, receipt: None } };
                self.journal.begin(id, ticket, entry, None);
            }
            Fact::Spared { pos, state, reason, blame } => {
                self.open_incident(pos, state, reason, blame, true, cx).count_block();
            }
            Fact::Harmed { pos, state, marks, added, poorer, blame } => {
                // An arrow's dent is no incident, but a blast is one even if all that it does is crack.
                if let Some(reason) = poorer.map(|(_, reason)| reason).or_else(|| self.salvos.reason(blame)) {
                    self.open_incident(pos, state, reason, blame, false, cx);
                }
                let end = End::Scarred { state: poorer.map_or(state, |(poorer, _)| poorer), added };
                self.scars.add(Entry { origin: pos, state, built: false, marks, end }, self.salvos.root(blame));
            }
            Fact::Landed { ticket, pos, state, built } => {
                self.journal.end(ticket, End::Landed { pos, state, built }, cx.tick)
            }
            Fact::Broken { ticket, with_loot } => {
                self.journal.end(ticket, End::Broken { with_loot, receipt: None }, cx.tick)
            }
        }
    }

    /// For a block that the game has broken by itself.
    pub(super) fn note_ended(&mut self, entry: Entry, reason: Reason, blame: Blame, cx: &mut Context) {
        let ticket = cx.custody.new_ticket();
        let id = self.open_incident(entry.origin, entry.state, reason, blame, false, cx).count_block();
        self.journal.begin(id, ticket, entry, Some(cx.tick));
    }

    fn open_incident(
        &mut self,
        pos: Pos,
        state: StateId,
        reason: Reason,
        blame: Blame,
        is_trial: bool,
        cx: &Context,
    ) -> &mut Incident {
        let blame = self.salvos.root(blame);
        let is_same = |incident: &Incident| incident.blame.is_same_chain(blame) && incident.is_trial == is_trial;
        let place = self.incidents.iter().rposition(is_same).unwrap_or_else(|| {
            self.last_id += 1;
            self.incidents.push(Incident {
                id: self.last_id,
                unix_s: cx.unix_s,
                blame,
                actor_name: cx.actors.get(&blame.actor).map(|actor| actor.name.clone()).unwrap_or_default(),
                reason,
                first_pos: pos,
                first_block: cx.world.materials().table().block_of(state).name.clone(),
                bounds: Bounds::between(pos, pos),
                block_count: 0,
                journal_count: 0,
                page_count: 0,
                is_trial,
                is_too_large: false,
            });
            self.incidents.len() - 1
        });
        let incident = &mut self.incidents[place];
        incident.bounds = incident.bounds.including(pos);
        self.journal.open.entry(incident.id).or_default().last_tick = cx.tick;
        incident
    }

    /// Writes out the incidents that are at rest, and full pages of those that go on. With `is_saving`, all that has ended.
    pub(super) fn write_pages(&mut self, is_saving: bool, cx: &mut Context) {
        for (id, mut open) in std::mem::take(&mut self.journal.open) {
            let is_quiet = cx.tick >= open.last_tick + QUIET_TICKS;
            let awaits_receipt = |draft: &Draft| {
                !is_quiet
                    && !cx.is_stopping
                    && matches!(draft.entry.end, End::Broken { with_loot: true, receipt: None })
            };
            let is_at_rest =
                open.in_flight_count == 0 && (is_quiet || is_saving && !open.drafts.values().any(awaits_receipt));
            let has_full_page = open.drafts.len() - open.in_flight_count >= 2 * ENTRIES_PER_PAGE;
            if is_at_rest || is_saving || has_full_page {
                let is_complete = |draft: &Draft| {
                    draft.ended_tick.is_some_and(|ended| {
                        if is_saving { !awaits_receipt(draft) } else { cx.tick >= ended + QUIET_TICKS }
                    })
                };
                let drafts = open.drafts.extract_if(.., |_, draft| is_complete(draft));
                let drafts = drafts.inspect(|&(ticket, _)| self.journal.tickets.remove(ticket));
                let entries = drafts.flat_map(|(_, draft)| [draft.entry].into_iter().chain(draft.collateral)).collect();
                self.append(id, entries, cx);
            }
            if is_at_rest {
                self.write_scars(id, cx);
            }
            match self.incident(id) {
                Some(incident) if is_at_rest => cx.out.send(HistoryAction::Happened { incident: incident.clone() }),
                _ if is_at_rest => {}
                _ => drop(self.journal.open.insert(id, open)),
            }
        }
        if self.journal.is_empty() {
            self.journal.tickets = Tickets::default();
        }
    }

    pub(super) fn write_scars(&mut self, id: u32, cx: &mut Context) {
        let blame = self.incident(id).filter(|incident| !incident.is_trial).map(|incident| incident.blame);
        if let Some(scars) = blame.map(|blame| self.scars.take(blame)).filter(|scars| !scars.is_empty()) {
            self.append(id, scars, cx);
        }
    }

    pub(super) fn append(&mut self, id: u32, entries: Vec<Entry>, cx: &mut Context) {
        self.is_saved = false;
        let Some(incident) = self.incident(id).filter(|incident| !incident.is_too_large) else { return };
        if cx.config.enabled && u64::from(incident.journal_count) + entries.len() as u64 > cx.config.history.max_blocks
        {
            return give_up(incident, cx);
        }
        let mut entries = entries.into_iter();
        while entries.len() > 0 {
            let page = Page::new(take_page(&mut entries), cx.world.materials().table());
            incident.journal_count += page.entries.len() as u32;
            cx.out.send(Stored::Page { incident: id, number: incident.page_count, page });
            incident.page_count += 1;
        }
    }
}

fn take_page(entries: &mut impl Iterator<Item = Entry>) -> Vec<Entry> {
    let (mut page, mut receipt_bytes) = (Vec::new(), 0);
    while page.len() < ENTRIES_PER_PAGE
        && receipt_bytes < RECEIPT_BYTES_PER_PAGE
        && let Some(entry) = entries.next()
    {
        if let End::Broken { receipt: Some(receipt), .. } = &entry.end {
            receipt_bytes += receipt.len();
        }
        page.push(entry);
    }
    page
}
