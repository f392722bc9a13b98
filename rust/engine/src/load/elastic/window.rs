//! The members near some edits.

use super::site::{Id, Site};
use super::structures::VISIT_UNITS;
use crate::budget::Budget;
use crate::grid::Pos;
use crate::hash::HashSet;

/// A way round that takes more members than this to find is not near.
const DETOUR_LIMIT: usize = 400;

pub struct Window {
    pub free: Vec<Id>,
    /// The other members that touch a free one.
    pub rim: Vec<Id>,
}

impl Window {
    /// The members within that many touches of the seeds, unless there are more than the limit.
    pub fn around(
        site: &Site,
        seeds: impl Iterator<Item = Id>,
        reach: u32,
        limit: usize,
        budget: &mut Budget,
    ) -> Option<Self> {
        let (mut seen, mut reader) = (HashSet::with_capacity_and_hasher(512, Default::default()), site.cells.reader());
        let mut window = Self { free: Vec::new(), rim: seeds.filter(|&id| seen.insert(id)).collect() };
        for _ in 0..reach {
            let start = window.free.len();
            window.free.append(&mut window.rim);
            if window.free.len() > limit {
                return None;
            }
            for &id in &window.free[start..] {
                window.rim.extend(reader.around(site.block(id).pos).neighbours().filter(|&id| seen.insert(id)));
            }
            budget.spend(VISIT_UNITS * (window.free.len() - start) as u64);
        }
        Some(window)
    }
}

/// Whether the members around a cell are connected close by without it. If not, filling or emptying the cell makes or
/// cuts a path for loads.
pub fn has_detour(site: &Site, cell: Pos, budget: &mut Budget) -> bool {
    let around = site.cells.around(cell);
    if around.holds_together() {
        return true;
    }
    let mut missing: Vec<Id> = around.neighbours().collect();
    let mut queue: Vec<Id> = missing.pop().into_iter().collect();
    let mut seen: HashSet<Id> = queue.iter().copied().chain(site.cells.get(cell)).collect();
    for next in 0..DETOUR_LIMIT {
        let Some(&id) = queue.get(next) else { return false };
        budget.spend(VISIT_UNITS);
        queue.extend(site.cells.around(site.block(id).pos).neighbours().filter(|&id| seen.insert(id)));
        missing.retain(|id| !seen.contains(id));
        if missing.is_empty() {
            return true;
        }
    }
    false
}
