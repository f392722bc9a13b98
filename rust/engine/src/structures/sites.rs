//! Which site each built block belongs to. A site grows by reading the mirror, joins those that it meets, and is
//! dropped when idle. It is only a cache: all that it knows can be read again.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use super::grant::LARGE_CELL_COUNT;
use super::reading::{Reader, Reading, is_member};
use super::site::{Disturbance, Site};
use super::{Loads, show};
use crate::budget::Budget;
use crate::changes::Suspect;
use crate::context::Context;
use crate::grid::{ChunkPos, Face, Pos, SectionPos};
use crate::hash::{HashMap, HashSet};
use crate::load::LoadModel;

/// A site that nothing has touched for this long is dropped, well before the mirror drops its sections.
const IDLE_TICKS: u64 = 600;
/// A site past the size limit is measured again after this long, if anything disturbs it.
const HELD_TICKS: u64 = 1200;
/// A site waits this long for memory, which is time for the caches to be dropped.
const STARVING_TICKS: u64 = 40;
/// Past this, or their share of the memory limit, the sites that have been idle longest go early.
const MAX_IDLE_SITE_COUNT: usize = 1024;
/// Past this, what waits for a chunk stays as it is until something disturbs it again.
const MAX_DOUBT_COUNT: usize = 1 << 16;
/// Sections asked for ahead of a site's reading, in one tick.
const MAX_PREFETCH_COUNT: usize = 512;
const UNITS_PER_READING: u64 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SiteId(u64);

#[derive(Clone, Copy)]
struct Owner {
    site: SiteId,
    is_pending: bool,
}

#[derive(Default)]
pub struct Sites {
    pub all: BTreeMap<SiteId, Site>,
    owners: HashMap<Pos, Owner>,
    last_id: u64,
    /// New sites get copies of it, which share its list of materials. A reset clears it.
    pub empty_model: Option<Box<dyn LoadModel>>,
    /// Cells to judge again when a chunk is loaded.
    doubts: BTreeMap<ChunkPos, BTreeMap<Pos, Disturbance>>,
    doubt_count: usize,
}

fn new_model(cx: &Context) -> Box<dyn LoadModel> {
    cx.config.structures.new_model(cx.world.materials().list().clone())
}

impl Sites {
    pub fn owner(&self, pos: Pos) -> Option<SiteId> {
        self.owners.get(&pos).map(|owner| owner.site)
    }

    pub fn site_of(&self, pos: Pos) -> Option<&Site> {
        self.owner(pos).map(|id| &self.all[&id])
    }

    pub fn site_mut(&mut self, id: SiteId) -> &mut Site {
        self.all.get_mut(&id).expect("a site outlives its ownership of cells")
    }

    /// Has a cell read again, or for the first time if it is built.
    pub fn enlist(&mut self, pos: Pos, disturbance: Disturbance, cx: &Context) -> Option<SiteId> {
        let id = match self.owner(pos) {
            Some(id) => id,
            None if !cx.world.cell(pos).map_or(cx.world.is_built(pos), |cell| is_member(cx.world, cell)) => {
                return None;
            }
            None => pos.around().find_map(|near| self.owner(near)).unwrap_or_else(|| {
                self.last_id += 1;
                let model = self.empty_model.get_or_insert_with(|| new_model(cx)).fork();
                self.all.insert(SiteId(self.last_id), Site::new(model, cx.tick));
                SiteId(self.last_id)
            }),
        };
        let site = self.all.get_mut(&id)?;
        site.last_used = cx.tick;
        if site.held_until.is_none() {
            site.disturb(disturbance);
            claim(&mut self.owners, id, site, pos);
        }
        Some(id)
    }

    /// The same, except that a quiet change starts no site.
    pub fn touch(&mut self, pos: Pos, disturbance: Disturbance, cx: &Context) -> Option<SiteId> {
        if disturbance == Disturbance::Quiet && self.owner(pos).is_none() {
            None
        } else {
            self.enlist(pos, disturbance, cx)
        }
    }

    /// For a cell that has left its site's model.
    pub fn disown(&mut self, id: SiteId, pos: Pos) {
        if self.owners.remove(&pos).is_some() {
            let site = self.site_mut(id);
            site.cell_count -= 1;
            site.forget_placement(pos);
        }
    }

    /// Joins two sites, and returns the one that remains. The smaller is read again into the larger.
    pub fn merge(&mut self, a: SiteId, b: SiteId, budget: &mut Budget) -> SiteId {
        if a == b {
            return a;
        }
        let weight = |id| (self.all[&id].held_until.is_some(), self.all[&id].cell_count);
        let (kept, gone) = if weight(a) >= weight(b) { (a, b) } else { (b, a) };
        let gone = self.all.remove(&gone).expect("both were just weighed");
        let site = self.all.get_mut(&kept).expect("both were just weighed");
        let cells = gone.cells();
        budget.spend(8 * cells.len() as u64);
        for pos in &cells {
            self.owners.remove(pos);
        }
        cells.into_iter().for_each(|pos| claim(&mut self.owners, kept, site, pos));
        site.absorb(gone);
        kept
    }

    /// Reads a site's pending cells into its model, and finds their neighbours. Returns the site that they are now in.
    pub fn read(&mut self, mut id: SiteId, loads: &Loads, cx: &mut Context, budget: &mut Budget) -> SiteId {
        let mut reader = Reader::new(cx.world, None);
        let mut met = Vec::new();
        while let Some(site) = self.all.get_mut(&id).filter(|site| site.held_until.is_none() && !is_too_large(site, cx))
            && site.admit(cx.tick, cx.config, cx.room)
            && let Some(pos) = site.pending.pop_front()
        {
            budget.spend(UNITS_PER_READING);
            match reader.read(pos) {
                Reading::Awaited => site.blocked.push(pos),
                Reading::Absent => {
                    site.model.set(pos, None);
                    site.pins.remove(&pos);
                    self.disown(id, pos);
                }
                Reading::Present(member) => {
                    self.owners.insert(pos, Owner { site: id, is_pending: false });
                    if site.model.member(pos) != Some(member) {
                        site.model.set(pos, Some(member));
                    }
                    if let Some(force_kn) = loads.on(pos) {
                        site.model.set_load(pos, force_kn);
                    }
                    match reader.unpinned {
                        Some(unpinned) => site.pins.insert(pos, unpinned),
                        None => site.pins.remove(&pos),
                    };
                    for &chunk in &reader.unloaded {
                        site.borders.entry(chunk).or_default().insert(pos);
                    }
                    for &near in &reader.neighbours {
                        match self.owners.get(&near) {
                            None => claim(&mut self.owners, id, site, near),
                            Some(owner) => met.extend((owner.site != id).then_some(near)),
                        }
                    }
                    for near in met.drain(..) {
                        id = self.merge(id, self.owners[&near].site, budget);
                    }
                }
            }
            if budget.is_exhausted() {
                break;
            }
        }
        let awaited = reader.into_awaited();
        let site = self.site_mut(id);
        site.awaited.extend(awaited);
        site.is_waiting = site.pending.is_empty() && !site.blocked.is_empty() || site.grant.refused_since.is_some();
        if site.held_until.is_none() && is_too_large(site, cx) {
            let (near, limit) = (site.cells()[0], cx.config.max_structure_blocks());
            tracing::warn!(
                "The structure at {near} is held still: it has over {limit} blocks (structures.maxBlocks, \
                 limits.memoryMb), or is spread too widely to mirror (limits.maxSections)"
            );
            hold(site, cx);
        }
        id
    }

    pub fn hold_largest(&mut self, cx: &mut Context) {
        let busy = self.all.values_mut().filter(|site| !site.is_at_rest() && site.cell_count >= LARGE_CELL_COUNT);
        busy.max_by_key(|site| site.cell_count).into_iter().for_each(|site| hold_for_memory(site, cx));
    }

    /// One in a tick, since what that frees may be enough for the others.
    pub fn hold_starved(&mut self, cx: &mut Context) {
        let is_starved =
            |site: &&mut Site| site.grant.refused_since.is_some_and(|tick| cx.tick >= tick + STARVING_TICKS);
        if let Some(site) = self.all.values_mut().filter(is_starved).max_by_key(|site| site.cell_count) {
            hold_for_memory(site, cx);
        }
    }

    /// Asks for the sections that the busy sites lack, and wakes those that have them all.
    pub fn gather_sections(&mut self, cx: &mut Context) {
        let mut missing: Vec<SectionPos> = Vec::new();
        for site in self.all.values_mut().filter(|site| !site.is_at_rest()) {
            let known_count = missing.len();
            site.awaited.retain(|&at| cx.world.want(at));
            missing.extend(site.sections.iter().filter(|&&at| cx.world.want(at)).chain(&site.awaited));
            site.is_waiting = missing.len() > known_count;
            if !site.is_waiting {
                site.pending.extend(site.blocked.drain(..));
            }
        }
        // The ledgers show where a structure may go on, which saves a round trip to the host for each section.
        missing.sort_unstable();
        missing.dedup();
        let mut seen: HashSet<SectionPos> = missing.iter().copied().collect();
        for i in 0..MAX_PREFETCH_COUNT {
            let Some(&at) = missing.get(i) else { break };
            if cx.world.has_built(at) {
                let sides = Face::ALL.map(|face| {
                    let by = face.normal();
                    SectionPos { x: at.x + by.x, y: at.y + by.y, z: at.z + by.z }
                });
                missing.extend(sides.into_iter().filter(|&side| seen.insert(side) && cx.world.want(side)));
            }
        }
    }

    pub fn drop_idle(&mut self, cx: &mut Context) {
        let resting = self.all.iter().filter(|(_, site)| site.is_at_rest());
        let mut resting: Vec<_> = resting.map(|(&id, site)| (std::cmp::Reverse(site.last_used), id)).collect();
        resting.sort_unstable();
        // Apart, so that a solved site does not cut a hold short.
        let [mut solved_bytes, mut held_bytes] =
            [3, 8].map(|part| (u64::from(cx.config.limits.memory_mb) << 20) / part);
        for (rank, (_, id)) in resting.into_iter().enumerate() {
            let site = &self.all[&id];
            let room_bytes = if site.held_until.is_some() { &mut held_bytes } else { &mut solved_bytes };
            let is_crowded_out = *room_bytes == 0 || rank >= MAX_IDLE_SITE_COUNT;
            *room_bytes = room_bytes.saturating_sub(site.counted_bytes());
            let end = site.held_until.unwrap_or(site.last_used + IDLE_TICKS);
            if cx.tick >= end || site.cell_count == 0 || is_crowded_out {
                let (put_off, cells) = (site.unfinished(), self.dismantle(id, cx));
                put_off.into_iter().for_each(|put_off| seeds(&cells).for_each(|pos| self.resume(pos, put_off, cx)));
            }
        }
    }

    /// Drops a site, and returns its cells. What it could not know is remembered.
    fn dismantle(&mut self, id: SiteId, cx: &mut Context) -> Vec<Pos> {
        let Some(mut site) = self.all.remove(&id) else { return Vec::new() };
        show::cracks(&mut site, Vec::new(), cx);
        let mut cells = site.cells();
        cells.sort_unstable();
        cells.retain(|pos| self.owners.remove(pos).is_some());
        if self.owners.len() < self.owners.capacity() / 4 {
            self.owners.shrink_to_fit();
        }
        for (chunk, border) in site.borders {
            seeds(&Vec::from_iter(border)).for_each(|pos| self.doubt(chunk, pos, site.last_disturbance));
        }
        cells
    }

    /// Drops the sites that are picked, and starts afresh on what they had not finished, if that is to be kept.
    pub fn restart(&mut self, is_picked: impl Fn(&Site) -> bool, keeps_blame: bool, cx: &mut Context) {
        let picked = self.all.iter().filter(|(_, site)| is_picked(site)).map(|(&id, site)| (id, site.unfinished()));
        let picked: Vec<_> = picked.collect();
        let dropped: Vec<_> = picked.into_iter().map(|(id, unfinished)| (self.dismantle(id, cx), unfinished)).collect();
        for (cells, unfinished) in dropped {
            if let Some(unfinished) = unfinished.filter(|d| keeps_blame || !matches!(d, Disturbance::Judged(_))) {
                seeds(&cells).for_each(|pos| self.resume(pos, unfinished, cx));
            }
        }
    }

    /// Judges again what a chunk held up while it was unknown.
    pub fn learn(&mut self, chunk: ChunkPos, cx: &Context) {
        let mut doubts = Vec::from_iter(self.doubts.remove(&chunk).unwrap_or_default());
        self.doubt_count -= doubts.len();
        for site in self.all.values_mut() {
            let border = site.borders.remove(&chunk).into_iter().flatten();
            doubts.extend(border.map(|pos| (pos, site.last_disturbance)));
        }
        doubts.into_iter().for_each(|(pos, disturbance)| self.resume(pos, disturbance, cx));
    }

    /// Enough blocks to find every judgement again that is under way or waits for its own chunk.
    pub fn suspects(&self) -> Vec<Suspect> {
        let mut suspects = Vec::new();
        for (site, blame) in self.all.values().filter_map(|site| Some((site, site.open_blame()?))) {
            let mut cells = site.cells();
            cells.sort_unstable();
            suspects.extend(seeds(&cells).map(|pos| Suspect { pos, is_built: true, blame }));
        }
        // A suspect is judged when its own chunk is there. One that waits for another would be judged for nothing.
        let in_own_chunk =
            self.doubts.iter().flat_map(|(&chunk, cells)| cells.iter().filter(move |(pos, _)| pos.chunk() == chunk));
        for (&pos, &disturbance) in in_own_chunk {
            if let Disturbance::Judged(blame) = disturbance {
                suspects.push(Suspect { pos, is_built: true, blame });
            }
        }
        suspects
    }

    pub fn resume(&mut self, pos: Pos, disturbance: Disturbance, cx: &Context) {
        if cx.world.is_loaded(pos.chunk()) {
            self.enlist(pos, disturbance.allowed(cx), cx);
        } else {
            self.doubt(pos.chunk(), pos, disturbance);
        }
    }

    fn doubt(&mut self, chunk: ChunkPos, pos: Pos, disturbance: Disturbance) {
        if disturbance != Disturbance::Quiet && self.doubt_count < MAX_DOUBT_COUNT {
            self.doubt_count += usize::from(self.doubts.entry(chunk).or_default().insert(pos, disturbance).is_none());
        }
    }
}

fn hold(site: &mut Site, cx: &mut Context) {
    show::cracks(site, Vec::new(), cx);
    site.hold(new_model(cx), cx.tick + HELD_TICKS);
}

/// An adoption is only put off: without it the first change after the hold could bring an old build down.
fn hold_for_memory(site: &mut Site, cx: &mut Context) {
    if let Some(near) = site.pending.front().copied().or_else(|| site.cells().first().copied()) {
        tracing::warn!(
            "The structure at {near} is held still for a minute: it needs more memory than is left (limits.memoryMb)"
        );
    }
    let adoption = site.unfinished().filter(|unfinished| !matches!(unfinished, Disturbance::Judged(_)));
    hold(site, cx);
    adoption.into_iter().for_each(|adoption| site.disturb(adoption));
}

fn is_too_large(site: &Site, cx: &Context) -> bool {
    // Each section may need several neighbours, and a site that the mirror cannot hold would wait for ever.
    site.model.member_count() > cx.config.max_structure_blocks() as usize
        || site.sections.len() > cx.config.limits.max_sections as usize / 8
}

/// Gives a cell to a site, to be read.
fn claim(owners: &mut HashMap<Pos, Owner>, id: SiteId, site: &mut Site, pos: Pos) {
    let entry = owners.entry(pos);
    match &entry {
        Entry::Occupied(owner) if owner.get().is_pending => return,
        Entry::Occupied(_) => {}
        Entry::Vacant(_) => {
            site.cell_count += 1;
            site.sections.insert(pos.section());
        }
    }
    entry.insert_entry(Owner { site: id, is_pending: true });
    site.pending.push_back(pos);
    site.unsolve();
}

/// Enough of some sorted cells to find them all again: at least one of each piece within each chunk.
fn seeds(cells: &[Pos]) -> impl Iterator<Item = Pos> {
    cells.iter().copied().filter(|pos| {
        let earlier = [Face::Down, Face::West, Face::North].map(|face| pos.step(face));
        !earlier.iter().any(|near| near.chunk() == pos.chunk() && cells.binary_search(near).is_ok())
    })
}
