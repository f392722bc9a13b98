//! Keeps one structure's ratios true as it is edited, at the least cost.
//!
//! After a few edits, only a window around them is solved, with everything else held still. That leaves loads
//! unbalanced on the window's rim: the debt. If all the debt since the last whole solve would change no ratio by much,
//! either close by or through the [`Outline`], that is the answer. If not, the window grows, or all is solved.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Options;
use super::buckling::WATCHED_SHARE;
use super::equilibrium::{self, Outcome, Request, TOLERANCE};
use super::frame::Frame;
use super::joint::{Motion, imbalance};
use super::outline::{NO_REGION, Outline, Region};
use super::pace::Task;
use super::site::{Id, Site};
use super::solver::lanes::Instructions;
use super::structures::{StructureId, Structures, VISIT_UNITS};
use super::window::{Window, has_detour};
use crate::budget::Budget;
use crate::grid::Pos;
use crate::load::{Mode, Stress, bytes_of};

/// A smaller structure is always solved whole.
const LOCAL_FROM: usize = 600;
/// The outline and the buckling load go stale, so after this many edits all is solved again.
const EDIT_LIMIT: usize = 128;
/// Likewise once ratios in compression have grown by this much, if buckling is on.
const SQUEEZE_LIMIT: f32 = 0.1;
/// How many touches a window reaches from its seeds, and how much further each time that it grows.
const REACH: u32 = 3;
const GROWTH_LIMIT: u32 = 5;
/// The estimated error that debt may cause beside the rim, where nearly all of it can land on one joint, and further
/// off, where the estimate is rougher. The rest of the tolerance is a margin.
const NEAR_ERROR: f64 = 0.7 * TOLERANCE;
const FAR_ERROR: f64 = 0.5 * TOLERANCE;
/// After this many whole solves in a row have been overtaken by edits, the last one's verdict is taken. The first may
/// have begun before the last verdict's failures were removed; the second cannot have.
const OVERTAKEN_LIMIT: u32 = 2;

#[derive(Default)]
pub struct Upkeep {
    /// Present while edits can be dealt with locally.
    local: Option<Local>,
    /// Whether more has changed than `edits` tells.
    is_stale: bool,
    /// Cells changed since the last task began.
    edits: Vec<Pos>,
    pub task: Option<Task<Outcome>>,
    /// The estimated error of the worst ratio.
    error: f64,
    pub is_unconverged: bool,
    /// How many whole solves in a row were out of date when they ended.
    overtaken_count: u32,
    /// What the last of those found overloaded.
    overdue: Vec<Stress>,
}

#[derive(Clone)]
struct Local {
    outline: Arc<Outline>,
    debt: BTreeMap<Id, Debt>,
    /// For each region with a weakened member, how many times that magnifies an error.
    frailties: BTreeMap<Region, f64>,
    edit_count: usize,
    squeeze: f32,
    /// Where the next window goes, while the present edits are not settled.
    seeds: Vec<Pos>,
    growth_count: u32,
}

#[derive(Clone)]
struct Debt {
    load: Motion,
    /// The greatest in the window that left it.
    frailty: f64,
}

/// How many times a member of that strength magnifies an error in its forces, beside a sound one.
fn frailty(strength_factor: f64) -> f64 {
    1.0 / strength_factor.clamp(1e-3, 1.0)
}

impl Upkeep {
    pub fn note_edit(&mut self, pos: Pos) {
        if self.edits.len() >= EDIT_LIMIT {
            self.note_upheaval();
        }
        if !self.is_stale && !self.edits.contains(&pos) {
            self.edits.push(pos);
        }
    }

    /// Notes a change that only a whole solve can follow.
    pub fn note_upheaval(&mut self) {
        (self.is_stale, self.local) = (true, None);
        self.edits.clear();
    }

    pub fn forget(&mut self, id: Id) {
        if let Some(local) = &mut self.local {
            local.debt.remove(&id);
        }
    }

    pub fn note_strength(&mut self, region: Region, strength_factor: f64) {
        if let Some(local) = self.local.as_mut().filter(|_| strength_factor < 1.0 && region != NO_REGION) {
            let known = local.frailties.entry(region).or_default();
            *known = known.max(frailty(strength_factor));
        }
    }

    /// A change of strength moves no force, but a member that has lost nearly all of it magnifies the last solve's error.
    pub fn is_too_coarse_for(&self, site: &Site, id: Id) -> bool {
        let (block, ratio) = (site.block(id), site.stress(id).ratio);
        let strength = block.strength_factor();
        strength > 0.0 && self.error * f64::from(block.judged_strength) > strength * TOLERANCE * ratio.max(1.0)
    }

    /// If edits have outrun the solves for too long, the members that the last one found overloaded.
    pub fn take_overdue(&mut self) -> Option<Vec<Stress>> {
        (self.overtaken_count >= OVERTAKEN_LIMIT).then(|| {
            self.overtaken_count = 0;
            std::mem::take(&mut self.overdue)
        })
    }

    pub fn has_work(&self) -> bool {
        self.is_edited() || self.task.is_some() || self.local.as_ref().is_some_and(|local| !local.seeds.is_empty())
    }

    fn is_edited(&self) -> bool {
        self.is_stale || !self.edits.is_empty()
    }

    pub fn begin(
        &mut self,
        home: StructureId,
        site: &Site,
        structures: &Structures,
        options: Options,
        budget: &mut Budget,
    ) {
        let members = &structures.all[&home].members;
        let window = self.window(site, |id| structures.of(id) == home, members.len() / 6, budget);
        let instructions = Instructions::choose(options.wide_vectors);
        let is_window = window.is_some();
        let (buckling, outline) = (!is_window && options.buckling, !is_window && members.len() >= LOCAL_FROM);
        let request = Request { instructions, is_window, buckling, outline };
        let frame = if let Some(window) = window {
            Frame::copy(site, &window.free, &window.rim)
        } else {
            self.note_upheaval();
            Frame::copy(site, members, &[])
        };
        self.is_stale = false;
        budget.spend(Frame::COPY_UNITS * frame.parts.len() as u64);
        self.task = Some(Task::new(frame.tiles.len() > 1, |pace| equilibrium::solve(frame, request, pace)));
    }

    fn window(
        &mut self,
        site: &Site,
        is_own: impl Fn(Id) -> bool,
        limit: usize,
        budget: &mut Budget,
    ) -> Option<Window> {
        let local = self.local.as_mut()?;
        local.edit_count += self.edits.len();
        if local.edit_count > EDIT_LIMIT || !self.edits.iter().all(|&pos| has_detour(site, pos, budget)) {
            return None;
        }
        local.seeds.append(&mut self.edits);
        let near = |&pos: &Pos| site.cells.around(pos).neighbours().chain(site.cells.get(pos)).collect::<Vec<_>>();
        let reach = REACH * (1 + local.growth_count);
        budget.spend(VISIT_UNITS * local.seeds.len() as u64);
        let window =
            Window::around(site, local.seeds.iter().flat_map(near).filter(|&id| is_own(id)), reach, limit, budget)?;
        (!window.free.is_empty()).then_some(window)
    }

    /// Takes in what a task found. The structure may have been edited since it began.
    pub fn conclude(
        &mut self,
        outcome: Outcome,
        home: StructureId,
        site: &mut Site,
        structures: &Structures,
        options: Options,
        budget: &mut Budget,
    ) {
        let Outcome { frame, request, ratings, error, buckling, outline } = outcome;
        let (free, held) = frame.parts.split_at(frame.free_count);
        let is_edited = self.is_edited();
        let remains =
            |site: &Site, id: Id, pos: Pos| !is_edited || site.cells.get(pos) == Some(id) && structures.of(id) == home;
        let (mut hinges, mut squeeze) = (buckling.hinges.iter().peekable(), 0.0_f32);
        let (mut reconditioned, mut overloaded, mut weakened) = (Vec::new(), Vec::new(), Vec::new());
        for (i, (part, rating)) in free.iter().zip(ratings).enumerate() {
            let hinge = hinges.next_if(|hinge| hinge.0 == i);
            if !remains(site, part.id, part.pos) {
                continue;
            }
            let block = &mut site.blocks[part.id as usize];
            block.motion = part.motion;
            let strength_factor = block.strength_factor();
            if strength_factor != part.strength_factor {
                reconditioned.push(part.id);
            }
            if request.is_window {
                self.forget(part.id);
                if rating.mode == Mode::Compression {
                    squeeze = squeeze.max(rating.ratio - site.ratings[part.id as usize].ratio);
                }
            } else {
                block.judged_strength = part.strength_factor as f32;
                block.region = outline.as_ref().map_or(NO_REGION, |outline| outline.1[i]);
                weakened.extend((strength_factor < 1.0).then_some((block.region, strength_factor)));
                site.set_buckling(part.id, hinge.map(|hinge| hinge.1));
            }
            site.set_rating(part.id, rating);
            if is_edited && strength_factor <= part.strength_factor {
                overloaded.extend(Some(site.stress(part.id)).filter(|stress| stress.ratio > 1.0));
            }
        }
        budget.spend(2 * free.len() as u64 + 2 * VISIT_UNITS * (held.len() + reconditioned.len()) as u64);
        for &id in &reconditioned {
            site.rate(id);
        }

        if !request.is_window {
            (self.error, self.is_unconverged) = (error.unwrap_or(0.0), error.is_none());
            if is_edited && !self.is_unconverged {
                (self.overtaken_count, self.overdue) = (self.overtaken_count + 1, overloaded);
            }
            let may_go_local = !self.is_stale && buckling.share < WATCHED_SHARE;
            self.local = outline.filter(|_| may_go_local).map(|(outline, _)| Local::new(outline));
            weakened.into_iter().for_each(|(region, strength_factor)| self.note_strength(region, strength_factor));
        } else if let Some(local) = &mut self.local {
            let strengths = reconditioned.iter().map(|&id| site.block(id).strength_factor());
            let frailty = frailty(free.iter().map(|part| part.strength_factor).chain(strengths).fold(1.0, f64::min));
            self.error = self.error.max(error.unwrap_or(0.0));
            for part in held {
                if remains(site, part.id, part.pos) {
                    local.debt.insert(part.id, Debt { load: site.rate(part.id), frailty });
                }
            }
            local.squeeze += squeeze;
            if error.is_none() || options.buckling && local.squeeze > SQUEEZE_LIMIT {
                self.note_upheaval();
            } else if !is_edited {
                match local.judge(site, budget) {
                    Some(error) => self.error = self.error.max(error),
                    None => self.note_upheaval(),
                }
            }
        }
        if reconditioned.iter().any(|&id| self.is_too_coarse_for(site, id)) {
            self.note_upheaval();
        }
        if !self.has_work() {
            (self.overtaken_count, self.overdue) = (0, Vec::new());
        }
    }

    /// A copy that starts any task in hand afresh.
    pub fn fork(&self) -> Self {
        let is_stale = self.is_stale || self.task.is_some() && self.local.is_none();
        let (local, edits) = (self.local.clone(), self.edits.clone());
        Self { local, is_stale, edits, error: self.error, is_unconverged: self.is_unconverged, ..Self::default() }
    }

    pub fn heap_bytes(&self) -> usize {
        let local = self.local.as_ref().map_or(0, |local| local.outline.heap_bytes() + 96 * local.debt.len());
        size_of::<Self>()
            + local
            + bytes_of(&self.edits)
            + bytes_of(&self.overdue)
            + self.task.as_ref().map_or(0, Task::heap_bytes)
    }
}

impl Local {
    fn new(outline: Outline) -> Self {
        let (debt, frailties, seeds) = Default::default();
        Self { outline: Arc::new(outline), debt, frailties, edit_count: 0, squeeze: 0.0, seeds, growth_count: 0 }
    }

    /// Estimates what the debt does to the ratios. If that is too much it leaves seeds for a larger window, or returns
    /// nothing if no window is likely to do.
    fn judge(&mut self, site: &Site, budget: &mut Budget) -> Option<f64> {
        let frailty = |region| self.frailties.get(&region).copied().unwrap_or(1.0);
        let (mut near, mut troubled, mut loads) = (0.0_f64, Vec::new(), Vec::with_capacity(self.debt.len()));
        for (&id, debt) in &self.debt {
            let (pos, region) = (site.block(id).pos, site.region_near(id)?);
            let effect = debt.frailty.max(frailty(region)) * imbalance(&debt.load, site.scale_kn(id));
            if effect > NEAR_ERROR {
                troubled.push(pos);
            }
            near = near.max(effect);
            loads.push((pos, region, debt.load));
        }
        let (far, places) = self.outline.effect(loads.into_iter(), frailty, FAR_ERROR);
        budget.spend(self.outline.units() + 5 * self.debt.len() as u64);
        troubled.extend(places);
        if troubled.is_empty() {
            self.seeds.clear();
            self.growth_count = 0;
            return Some(near.max(far));
        }
        self.growth_count += 1;
        let is_worth_trying = self.growth_count <= GROWTH_LIMIT && troubled.len() < site.count() / 50;
        self.seeds.append(&mut troubled);
        is_worth_trying.then_some(0.0)
    }
}
