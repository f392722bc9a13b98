//! Blocks that have lost their support and have not fallen yet.

use std::collections::BTreeMap;

use super::area::Area;
use super::omens::Omens;
use crate::blame::Blame;
use crate::context::Context;
use crate::grid::Pos;
use crate::hash::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WarningId(u64);

pub(super) struct Warning {
    pub cells: Vec<Pos>,
    pub blame: Blame,
    area: Area,
    omens: Omens,
    /// Its time is up, and its last hearing has been asked for.
    is_called: bool,
}

#[derive(Default)]
pub(super) struct Warnings {
    open: BTreeMap<WarningId, Warning>,
    last_id: u64,
}

impl Warnings {
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn get(&self, id: WarningId) -> Option<&Warning> {
        self.open.get(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Warning> {
        self.open.values()
    }

    pub fn near(&self, area: &Area) -> Vec<WarningId> {
        self.open.iter().filter(|(_, warning)| area.is_near(&warning.area)).map(|(&id, _)| id).collect()
    }

    pub fn cells(&self, ids: &[WarningId]) -> impl Iterator<Item = Pos> {
        ids.iter().filter_map(|&id| self.get(id)).flat_map(|warning| warning.cells.iter().copied())
    }

    /// The omens are shown at the weak place, which is some of the cells.
    pub fn add(&mut self, cells: Vec<Pos>, weak_place: &[Pos], blame: Blame, cx: &Context) {
        self.last_id += 1;
        let (area, omens) = (Area::of(cells.iter().copied()), Omens::new(weak_place, cx));
        self.open.insert(WarningId(self.last_id), Warning { cells, blame, area, omens, is_called: false });
    }

    /// Calls the warning off for all but the cells that are still in danger, and returns the others.
    pub fn narrow(&mut self, id: WarningId, in_danger: &HashSet<Pos>, cx: &mut Context) -> Vec<(Pos, Blame)> {
        let Some(warning) = self.open.get_mut(&id) else { return Vec::new() };
        warning.omens.retain(|pos| in_danger.contains(&pos), cx);
        let blame = warning.blame;
        let freed = warning.cells.extract_if(.., |pos| !in_danger.contains(pos)).map(|pos| (pos, blame)).collect();
        if warning.cells.is_empty() {
            self.open.remove(&id);
        }
        freed
    }

    pub fn clear(&mut self, cx: &mut Context) {
        std::mem::take(&mut self.open).into_values().for_each(|mut warning| warning.omens.retain(|_| false, cx));
    }

    /// The warnings whose time has just run out.
    pub fn call_due(&mut self, cx: &Context) -> Vec<(WarningId, Area)> {
        let due = self.open.iter_mut().filter(|(_, warning)| !warning.is_called && warning.omens.is_due(cx));
        due.map(|(&id, warning)| {
            warning.is_called = true;
            (id, warning.area.clone())
        })
        .collect()
    }

    pub fn show(&mut self, cx: &mut Context) {
        self.open.values_mut().for_each(|warning| warning.omens.show(cx));
    }
}
