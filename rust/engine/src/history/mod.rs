//! The history of a level: why each thing fell, and how to put it back.

mod journal;
mod pages;
mod records;
mod salvos;
mod scars;
mod tickets;
mod undo;

pub use records::{
    Blasted, End, Entry, HistoryAction, HistoryEvent, Incident, Leftover, Page, UndoVerdict, Unrestored,
};

use crate::blame::{Blame, Cause};
use crate::context::Context;
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::memory::{NOTE_BYTES, Room, UNDO_BYTES};
use crate::protocol::{RequestId, Shelf, StoreAction, Stored};
use crate::world::Marks;
use undo::Undo;

const SECONDS_PER_DAY: f64 = 86_400.0;
const MAX_LISTED: u32 = 100;
const MAX_PAGE_COUNT: u32 = 1 << 16;
/// Old incidents are looked for once a minute.
const PRUNE_TICKS: u64 = 1200;

/// What undoing has come to in one tick.
#[derive(Default)]
pub(crate) struct Progress {
    /// The incident whose undo has just begun.
    pub undone: Option<Blame>,
    /// The built blocks that one has just finished putting back, which must be made to stand.
    pub restored: Vec<Pos>,
}

#[derive(Default)]
pub struct History {
    /// Oldest first.
    incidents: Vec<Incident>,
    last_id: u32,
    is_saved: bool,
    journal: journal::Journal,
    salvos: salvos::Salvos,
    scars: scars::Scars,
    /// Whether each cell that this tick's explosions have changed was built, and its marks.
    blasted: HashMap<Pos, (bool, Marks)>,
    undo: Option<Undo>,
    last_step: u64,
}

impl History {
    pub(crate) fn new(level: crate::protocol::LevelId) -> Self {
        let last_step = u64::from(level.0) << 56;
        Self { is_saved: true, last_step, ..Self::default() }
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

    /// Blocks in flight are counted with their falls.
    pub(crate) fn counted_bytes(&self, in_flight_count: u64) -> u64 {
        let ended_count = (self.journal.draft_count() as u64).saturating_sub(in_flight_count);
        let note_count = ended_count + (self.scars.count() + self.incidents.len()) as u64;
        note_count * NOTE_BYTES + self.undo.as_ref().map_or(0, |undo| u64::from(undo.entry_count) * UNDO_BYTES)
    }

    pub(crate) fn is_undoing(&self) -> bool {
        self.undo.is_some()
    }

    /// True if a change at that cell is the undo's own.
    pub(crate) fn is_changing(&self, pos: Pos) -> bool {
        self.undo.as_ref().is_some_and(|undo| undo.is_changing(pos))
    }

    pub(crate) fn is_part_of(&self, blame: Blame, incident: Blame) -> bool {
        self.salvos.root(blame).is_same_chain(incident)
    }

    pub(crate) fn restore(&mut self, last_id: u32, mut incidents: Vec<Incident>) {
        // Each page is fetched or cleared by its number, so a count from a bad store must not be believed.
        for incident in &mut incidents {
            incident.page_count = incident.page_count.min(incident.journal_count).min(MAX_PAGE_COUNT);
        }
        (self.last_id, self.incidents) = (last_id, incidents);
    }

    pub(crate) fn hear_page(&mut self, incident: u32, page: Page, cx: &Context) {
        if let Some(undo) = self.undo.as_mut().filter(|undo| undo.incident == incident) {
            undo.read(page.into_entries(cx.world.materials().table()));
        }
    }

    pub(crate) fn tick(&mut self, events: Vec<HistoryEvent>, is_saving: bool, cx: &mut Context) -> Progress {
        cx.custody.take_facts().into_iter().for_each(|fact| self.note(fact, cx));
        // Before the events, so that an undo's first tick finds the pages that it asked for.
        let mut progress = Progress::default();
        let (answers, events): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|event| matches!(event, HistoryEvent::Done { .. }));
        if let Some(mut undo) = self.undo.take() {
            if undo.advance(answers, &mut self.last_step, cx) {
                let id = undo.incident;
                let (cells, unreached) = undo.finish(cx);
                self.append(id, unreached, cx);
                progress.restored = cells;
            } else {
                self.undo = Some(undo);
            }
        }
        events.into_iter().for_each(|event| self.hear(event, &mut progress, cx));
        self.blasted = HashMap::default();
        self.write_pages(is_saving, cx);
        if is_saving {
            let ids: Vec<u32> = self.incidents.iter().map(|incident| incident.id).collect();
            ids.into_iter().for_each(|id| self.write_scars(id, cx));
        }
        // A config that could not be read leaves physics off with the default limits, which are not the admin's.
        if cx.config.enabled && (!self.is_saved || cx.tick.is_multiple_of(PRUNE_TICKS)) {
            self.prune(cx);
        }
        if !std::mem::replace(&mut self.is_saved, true) {
            cx.out.send(Stored::Incidents { last_id: self.last_id, incidents: self.incidents.clone() });
        }
        progress
    }

    fn hear(&mut self, event: HistoryEvent, progress: &mut Progress, cx: &mut Context) {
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
            HistoryEvent::Undo { request, incident } => match self.begin_undo(request, incident, cx) {
                Ok(blame) => progress.undone = Some(blame),
                Err(verdict) => cx.out.send(HistoryAction::Undone {
                    request,
                    verdict,
                    restored_count: 0,
                    mended_count: 0,
                    left: Vec::new(),
                }),
            },
            HistoryEvent::Spilled { ticket, receipt } => self.journal.note_receipt(ticket, receipt, cx.tick),
            HistoryEvent::Collateral { ticket, pos, state, receipt } => {
                self.journal.note_collateral(ticket, pos, state, receipt, cx.tick)
            }
            HistoryEvent::Cratered { centre, power, actor, blocks } if cx.config.enabled => {
                let blame = Blame { tick: cx.tick, at: centre, cause: Cause::Explosion, actor };
                self.note_crater(blame, power.into(), blocks, cx)
            }
            HistoryEvent::Cratered { .. } | HistoryEvent::Done { .. } => {}
        }
    }

    /// The journal is used up, durably, before any block moves, so that no crash lets a block be remade twice.
    fn begin_undo(&mut self, request: RequestId, id: u32, cx: &mut Context) -> Result<Blame, UndoVerdict> {
        self.write_scars(id, cx);
        let is_busy = self.undo.is_some() || self.journal.is_open(id) || cx.is_stopping;
        let incident = self.incidents.iter_mut().rfind(|incident| incident.id == id).ok_or(UndoVerdict::Unknown)?;
        if incident.is_too_large {
            return Err(UndoVerdict::TooLarge);
        } else if is_busy {
            return Err(UndoVerdict::Busy);
        } else if incident.journal_count == 0 {
            return Err(UndoVerdict::NothingToUndo);
        }
        admit_undo(incident, cx)?;
        self.undo = Some(Undo::new(request, id, incident.journal_count));
        // What a pause or an unloaded chunk has held back would otherwise fall out of the restored building.
        cx.custody.call_off(|blame| self.salvos.root(blame).is_same_chain(incident.blame), false, cx.world, cx.next);
        (0..incident.page_count)
            .for_each(|number| cx.out.send(StoreAction::Fetch { shelf: Shelf::Page { incident: id, number } }));
        clear_pages(incident, cx);
        cx.out.send(StoreAction::Commit {});
        self.is_saved = false;
        Ok(incident.blame)
    }

    /// Forgets the oldest incidents until the rest are within the limits.
    fn prune(&mut self, cx: &mut Context) {
        let limits = &cx.config.history;
        let oldest_s = cx.unix_s.saturating_sub((limits.max_age_days * SECONDS_PER_DAY) as u64);
        for incident in
            self.incidents.iter_mut().filter(|incident| u64::from(incident.journal_count) > limits.max_blocks)
        {
            give_up(incident, cx);
            self.is_saved = false;
        }
        let mut count = self.incidents.len();
        // One that still grows may yet outgrow the limit, and must not have pushed the others out by then.
        let at_rest = self.incidents.iter().filter(|incident| !self.journal.is_open(incident.id));
        let mut block_count: u64 = at_rest.map(|incident| u64::from(incident.journal_count)).sum();
        let undoing = self.undo.as_ref().map(|undo| undo.incident);
        self.incidents.retain_mut(|incident| {
            let is_in_the_way = block_count > limits.max_blocks && incident.journal_count > 0;
            let is_over = count > limits.max_incidents as usize || is_in_the_way || incident.unix_s < oldest_s;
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

/// An undo holds its whole journal. One that is refused keeps it, for when there is more memory.
fn admit_undo(incident: &Incident, cx: &mut Context) -> Result<(), UndoVerdict> {
    let (bytes, memory_mb) = (u64::from(incident.journal_count) * UNDO_BYTES, cx.config.limits.memory_mb);
    if cx.room.take(bytes) {
        return Ok(());
    }
    cx.room.note_shortage();
    let (id, needed_mb) = (incident.id, bytes.div_ceil(1 << 20));
    tracing::warn!("Undoing incident {id} needs {needed_mb} MB, and less is left of {memory_mb} (limits.memoryMb)");
    Err(if bytes < Room::total_bytes(memory_mb) / 2 { UndoVerdict::Busy } else { UndoVerdict::TooLarge })
}

/// Half an undo would leave a ruin, so an incident that the history cannot hold keeps no journal at all.
fn give_up(incident: &mut Incident, cx: &mut Context) {
    clear_pages(incident, cx);
    incident.is_too_large = true;
}

fn clear_pages(incident: &mut Incident, cx: &mut Context) {
    for number in 0..std::mem::take(&mut incident.page_count) {
        cx.out.send(StoreAction::Clear { shelf: Shelf::Page { incident: incident.id, number } });
    }
    incident.journal_count = 0;
}
