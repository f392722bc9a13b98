//! The history of a level: why each thing fell, and how to put it back.

mod journal;
mod pages;
mod records;
mod undo;

pub use records::{End, Entry, HistoryAction, HistoryEvent, Incident, Leftover, Page, UndoVerdict, Unrestored};

use crate::context::Context;
use crate::grid::Pos;
use crate::protocol::{RequestId, Shelf, StoreAction, Stored};
use undo::Undo;

const SECONDS_PER_DAY: f64 = 86_400.0;
const MAX_LISTED: u32 = 100;
/// Old incidents are looked for once a minute.
const PRUNE_TICKS: u64 = 1200;

pub struct History {
    /// Oldest first.
    incidents: Vec<Incident>,
    last_id: u32,
    is_saved: bool,
    journal: journal::Journal,
    undo: Option<Undo>,
    last_step: u64,
}

impl History {
    pub(crate) fn new(level: crate::protocol::LevelId) -> Self {
        let last_step = u64::from(level.0) << 56;
        Self { incidents: Vec::new(), last_id: 0, is_saved: true, journal: Default::default(), undo: None, last_step }
    }

    /// Oldest first.
    pub fn incidents(&self) -> &[Incident] {
        &self.incidents
    }

    fn incident(&mut self, id: u32) -> Option<&mut Incident> {
        self.incidents.iter_mut().rfind(|incident| incident.id == id)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.journal.is_empty() && self.undo.is_none()
    }

    pub(crate) fn is_undoing(&self) -> bool {
        self.undo.is_some()
    }

    /// True if a change at that cell is the undo's own.
    pub(crate) fn is_changing(&self, pos: Pos) -> bool {
        self.undo.as_ref().is_some_and(|undo| undo.is_changing(pos))
    }

    pub(crate) fn restore(&mut self, last_id: u32, incidents: Vec<Incident>) {
        (self.last_id, self.incidents) = (last_id, incidents);
    }

    pub(crate) fn hear_page(&mut self, incident: u32, page: Page, cx: &Context) {
        if let Some(undo) = self.undo.as_mut().filter(|undo| undo.incident == incident) {
            undo.read(page.into_entries(cx.world.materials().table()));
        }
    }

    /// Returns the built blocks that an undo has just finished putting back, which must be made to stand.
    pub(crate) fn tick(&mut self, events: Vec<HistoryEvent>, is_saving: bool, cx: &mut Context) -> Vec<Pos> {
        cx.custody.take_facts().into_iter().for_each(|fact| self.note(fact, cx));
        // Before the events, so that an undo's first tick finds the pages that it asked for.
        let mut restored = Vec::new();
        let (answers, events): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|event| matches!(event, HistoryEvent::Done { .. }));
        if let Some(mut undo) = self.undo.take() {
            if undo.advance(answers, &mut self.last_step, cx) {
                let id = undo.incident;
                let (cells, unreached) = undo.finish(cx);
                self.append(id, unreached, cx);
                restored = cells;
            } else {
                self.undo = Some(undo);
            }
        }
        events.into_iter().for_each(|event| self.hear(event, cx));
        self.write_pages(is_saving, cx);
        // A config that could not be read leaves physics off with the default limits, which are not the admin's.
        if cx.config.enabled && (!self.is_saved || cx.tick.is_multiple_of(PRUNE_TICKS)) {
            self.prune(cx);
        }
        if !std::mem::replace(&mut self.is_saved, true) {
            cx.out.send(Stored::Incidents { last_id: self.last_id, incidents: self.incidents.clone() });
        }
        restored
    }

    fn hear(&mut self, event: HistoryEvent, cx: &mut Context) {
        match event {
            HistoryEvent::List { request, within, skip, count } => {
                let listed = || {
                    self.incidents
                        .iter()
                        .rev()
                        .filter(|incident| within.is_none_or(|within| within.touches(incident.bounds)))
                };
                let incidents = listed().skip(skip as usize).take(count.min(MAX_LISTED) as usize).cloned().collect();
                cx.out.send(HistoryAction::Listed { request, incidents, total_count: listed().count() as u32 });
            }
            HistoryEvent::Undo { request, incident } => {
                if let Err(verdict) = self.begin_undo(request, incident, cx) {
                    cx.out.send(HistoryAction::Undone { request, verdict, restored_count: 0, left: Vec::new() });
                }
            }
            HistoryEvent::Spilled { ticket, receipt } => self.journal.note_receipt(ticket, receipt, cx.tick),
            HistoryEvent::Collateral { ticket, pos, state, receipt } => {
                self.journal.note_collateral(ticket, pos, state, receipt, cx.tick)
            }
            HistoryEvent::Done { .. } => {}
        }
    }

    /// The journal is used up, durably, before any block moves, so that no crash lets a block be remade twice.
    fn begin_undo(&mut self, request: RequestId, id: u32, cx: &mut Context) -> Result<(), UndoVerdict> {
        let is_busy = self.undo.is_some() || self.journal.is_open(id) || cx.is_stopping;
        let incident = self.incident(id).ok_or(UndoVerdict::Unknown)?;
        if is_busy {
            return Err(UndoVerdict::Busy);
        } else if incident.journal_count == 0 {
            return Err(UndoVerdict::NothingToUndo);
        }
        // What a pause or an unloaded chunk has held back would otherwise fall out of the restored building.
        cx.custody.call_off(|blame| blame.is_same_chain(incident.blame), false, cx.world, cx.next);
        (0..incident.page_count)
            .for_each(|number| cx.out.send(StoreAction::Fetch { shelf: Shelf::Page { incident: id, number } }));
        clear_pages(incident, cx);
        cx.out.send(StoreAction::Commit {});
        (self.undo, self.is_saved) = (Some(Undo::new(request, id)), false);
        Ok(())
    }

    /// Forgets the oldest incidents until the rest are within the limits.
    fn prune(&mut self, cx: &mut Context) {
        let limits = &cx.config.history;
        let oldest_s = cx.unix_s.saturating_sub((limits.max_age_days * SECONDS_PER_DAY) as u64);
        let mut count = self.incidents.len();
        let mut block_count: u64 = self.incidents.iter().map(|incident| u64::from(incident.journal_count)).sum();
        let undoing = self.undo.as_ref().map(|undo| undo.incident);
        self.incidents.retain_mut(|incident| {
            let is_over =
                count > limits.max_incidents as usize || block_count > limits.max_blocks || incident.unix_s < oldest_s;
            if !is_over || self.journal.is_open(incident.id) || undoing == Some(incident.id) {
                return true;
            }
            (count, block_count) = (count - 1, block_count - u64::from(incident.journal_count));
            clear_pages(incident, cx);
            self.is_saved = false;
            false
        });
    }
}

fn clear_pages(incident: &mut Incident, cx: &mut Context) {
    for number in 0..std::mem::take(&mut incident.page_count) {
        cx.out.send(StoreAction::Clear { shelf: Shelf::Page { incident: incident.id, number } });
    }
    incident.journal_count = 0;
}
