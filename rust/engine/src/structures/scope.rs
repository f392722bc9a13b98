//! The built blocks that a question is about, and the wait until their sites are solved.

use super::Obstacle;
use super::reading::is_member;
use super::site::Disturbance;
use super::sites::Sites;
use crate::budget::Budget;
use crate::context::Context;
use crate::grid::{Bounds, Pos, SectionPos};

/// `Ok(None)` while it is not known yet.
pub type Answer<T> = Result<Option<T>, Obstacle>;

pub struct Scope {
    pub region: Bounds,
    /// Whether sections with nothing built in them are needed too.
    needs_ground: bool,
    /// Whether the sites must become one, as a block that is placed between them would make them.
    joins_sites: bool,
    /// Known once they have been given to sites. One that has no site now was found to float.
    members: Option<Vec<Pos>>,
}

impl Scope {
    pub fn block(pos: Pos) -> Self {
        Self { region: Bounds::between(pos, pos), needs_ground: true, joins_sites: false, members: None }
    }

    pub fn around(pos: Pos) -> Self {
        Self { region: Bounds::between(pos, pos).grown(1), needs_ground: true, joins_sites: true, members: None }
    }

    pub fn built_within(region: Bounds) -> Self {
        Self { region, needs_ground: false, joins_sites: false, members: None }
    }

    pub fn members(&self) -> &[Pos] {
        self.members.as_deref().unwrap_or_default()
    }

    /// Has the members sought again.
    pub fn forget(&mut self) {
        self.members = None;
    }

    /// Gives sites to the members in the region and around those other cells. Returns whether they are all solved.
    pub fn solve(&mut self, others: &[Pos], sites: &mut Sites, budget: &mut Budget, cx: &mut Context) -> bool {
        let region = self.region;
        let sections: Vec<SectionPos> =
            region.grown(1).sections().filter(|&at| self.needs_ground || cx.world.has_built(at)).collect();
        if cx.world.want_all(sections) {
            return false;
        }
        let members = self.members.get_or_insert_with(|| {
            let mut view = cx.world.view();
            let cells = region.cells().chain(others.iter().flat_map(|pos| pos.around()));
            let members: Vec<Pos> =
                cells.filter(|&pos| view.cell(pos).is_some_and(|cell| is_member(cx.world, cell))).collect();
            budget.spend(region.cell_count() + 26 * others.len() as u64);
            for &pos in &members {
                if sites.owner(pos).is_none() {
                    sites.enlist(pos, Disturbance::Quiet, cx);
                }
            }
            members
        });
        let (mut joined, mut is_solved) = (None, true);
        for &pos in members.iter() {
            let Some(mut id) = sites.owner(pos) else { continue };
            if self.joins_sites {
                id = *joined.insert(sites.merge(joined.unwrap_or(id), id, budget));
            }
            let site = sites.site_mut(id);
            site.last_used = cx.tick;
            is_solved &= site.solved.is_some() || site.held_until.is_some();
        }
        budget.spend(2 * members.len() as u64);
        is_solved
    }
}
