//! Which members hang together, kept up to date edit by edit.
//!
//! Two members that touch, if only by a corner, have either a joint or a member between them that touches both. So a
//! structure is a set of members connected by touch.

use std::collections::{BTreeMap, VecDeque};

use super::cells::Around;
use super::site::{Id, Site};
use crate::budget::Budget;
use crate::hash::{HashMap, HashSet};
use crate::load::bytes_of;

/// Handed out in turn, so an old one comes round again only after four billion others.
pub type StructureId = u32;

/// The budget units for reading one member's neighbours.
pub const VISIT_UNITS: u64 = 15;

#[derive(Clone, Default)]
pub struct Structure {
    pub members: Vec<Id>,
    /// How many of the members have a face on the ground.
    pub footing_count: usize,
}

#[derive(Clone, Default)]
pub struct Structures {
    pub all: BTreeMap<StructureId, Structure>,
    /// For each member: its structure, and its place in that structure's list.
    homes: Vec<(StructureId, u32)>,
    next_id: StructureId,
    /// Members beside a removal that may have parted their structure. Every part has at least one.
    suspects: HashSet<Id>,
}

/// One of several searches that run side by side.
struct Search {
    /// The search that took this one over when they met, or itself.
    leader: usize,
    found: Vec<Id>,
    frontier: VecDeque<Id>,
}

impl Structures {
    pub fn of(&self, id: Id) -> StructureId {
        self.homes[id as usize].0
    }

    /// Adds a new member. Returns its structure, and calls `absorbed` with each other structure that this took in.
    pub fn add(&mut self, site: &Site, id: Id, around: &Around, mut absorbed: impl FnMut(StructureId)) -> StructureId {
        self.homes.reserve_exact(site.blocks.capacity().saturating_sub(self.homes.len()));
        self.homes.resize(site.blocks.len(), (0, 0));
        let mut home = None;
        for neighbour in around.neighbours() {
            let other = self.of(neighbour);
            let own = *home.get_or_insert(other);
            if own != other {
                let size = |structure| self.all[&structure].members.len();
                let (large, small) = if size(own) >= size(other) { (own, other) } else { (other, own) };
                for member in self.all.remove(&small).unwrap_or_default().members {
                    self.enter(site, member, large);
                }
                absorbed(small);
                home = Some(large);
            }
        }
        let home = home.unwrap_or_else(|| self.new_id());
        self.enter(site, id, home);
        home
    }

    /// Takes out a member that is still on the site.
    pub fn remove(&mut self, site: &Site, id: Id, around: &Around) {
        self.leave(site, id);
        if self.suspects.remove(&id) || !around.holds_together() {
            self.suspects.extend(around.neighbours());
        }
    }

    pub fn change_footing(&mut self, id: Id, had: bool, has: bool) {
        let structure = self.all.entry(self.of(id)).or_default();
        structure.footing_count = structure.footing_count + usize::from(has) - usize::from(had);
    }

    /// Gives every part that removals have cut off a structure of its own. Returns each new structure with its old one.
    pub fn divide(&mut self, site: &Site, budget: &mut Budget) -> Vec<(StructureId, StructureId)> {
        let mut suspects: Vec<_> = std::mem::take(&mut self.suspects).into_iter().map(|id| (self.of(id), id)).collect();
        suspects.sort_unstable();
        let mut parted = Vec::new();
        for suspects in suspects.chunk_by(|a, b| a.0 == b.0) {
            for part in separate_parts(site, suspects.iter().map(|suspect| suspect.1), budget) {
                let home = self.new_id();
                for id in part {
                    self.leave(site, id);
                    self.enter(site, id, home);
                }
                parted.push((home, suspects[0].0));
            }
        }
        parted
    }

    fn new_id(&mut self) -> StructureId {
        loop {
            self.next_id = self.next_id.wrapping_add(1);
            if !self.all.contains_key(&self.next_id) {
                return self.next_id;
            }
        }
    }

    fn enter(&mut self, site: &Site, id: Id, home: StructureId) {
        let structure = self.all.entry(home).or_default();
        self.homes[id as usize] = (home, structure.members.len() as u32);
        structure.members.push(id);
        structure.footing_count += usize::from(!site.block(id).member.ground.is_empty());
    }

    fn leave(&mut self, site: &Site, id: Id) {
        let (home, place) = self.homes[id as usize];
        let structure = self.all.entry(home).or_default();
        structure.members.swap_remove(place as usize);
        structure.footing_count -= usize::from(!site.block(id).member.ground.is_empty());
        if let Some(&moved) = structure.members.get(place as usize) {
            self.homes[moved as usize].1 = place;
        } else if structure.members.is_empty() {
            self.all.remove(&home);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        let lists: usize = self.all.values().map(|structure| bytes_of(&structure.members) + 64).sum();
        lists + bytes_of(&self.homes) + self.suspects.capacity() * size_of::<Id>()
    }
}

/// Searches outward from all the seeds in step, until at most one search is still going. Returns the parts that were
/// searched to their end. So the cost follows the smaller parts and the way round a hole, and not the whole structure.
fn separate_parts(site: &Site, seeds: impl Iterator<Item = Id>, budget: &mut Budget) -> Vec<Vec<Id>> {
    let mut searches: Vec<Search> =
        seeds.enumerate().map(|(leader, id)| Search { leader, found: vec![id], frontier: [id].into() }).collect();
    let mut finders: HashMap<Id, usize> = searches.iter().map(|search| (search.found[0], search.leader)).collect();
    let mut turns: VecDeque<usize> = (0..searches.len()).collect();
    let (mut going_count, mut parts, mut reader) = (searches.len(), Vec::new(), site.cells.reader());
    while going_count > 1
        && let Some(turn) = turns.pop_front()
    {
        if searches[turn].leader != turn {
            continue;
        }
        let Some(id) = searches[turn].frontier.pop_front() else {
            parts.push(std::mem::take(&mut searches[turn].found));
            going_count -= 1;
            continue;
        };
        turns.push_back(turn);
        budget.spend(2 * VISIT_UNITS);
        let mut own = turn;
        for neighbour in reader.around(site.block(id).pos).neighbours() {
            let mut other = *finders.entry(neighbour).or_insert_with(|| {
                searches[own].found.push(neighbour);
                searches[own].frontier.push_back(neighbour);
                own
            });
            while searches[other].leader != other {
                other = searches[other].leader;
            }
            if other != own {
                if searches[other].found.len() > searches[own].found.len() {
                    std::mem::swap(&mut own, &mut other);
                }
                let taken = Search { leader: own, found: Vec::new(), frontier: VecDeque::new() };
                let taken = std::mem::replace(&mut searches[other], taken);
                searches[own].found.extend(taken.found);
                searches[own].frontier.extend(taken.frontier);
                going_count -= 1;
            }
        }
    }
    parts
}
