//! Films a recording. Where to look is known only at its end, so what bears on the picture is kept until then.

use std::sync::Arc;

use corbel_engine::Engine;
use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::custody::CustodyAction;
use corbel_engine::flight::FlightAction;
use corbel_engine::grid::{Bounds, Pos, SectionPos};
use corbel_engine::hash::HashMap;
use corbel_engine::protocol::{Action, Batch, Event, LevelId, WorldEvent};
use corbel_engine::world::Cells;

use super::exhibit::Exhibit;
use super::recorder::{Change, Recorder};
use crate::output;

/// The picture holds what falls this near to the first block that does.
const RADIUS: i32 = 128;
const SURROUNDINGS: i32 = 4;
/// The film ends once it holds this many sections, changes, poses and parts: some hundreds of megabytes.
const MAX_WEIGHT: usize = 5_000_000;
const SECTION_WEIGHT: usize = 100;

type ChangeKind = fn(Pos, StateId) -> Change;

#[derive(Default)]
pub struct Footage {
    /// The level and the place of the first removal, and the table that its states belong to.
    subject: Option<(LevelId, Pos, Arc<BlockTable>)>,
    bounds: Option<Bounds>,
    /// Each as it was first seen.
    sections: HashMap<(LevelId, SectionPos), Cells>,
    cells: HashMap<(LevelId, Pos), StateId>,
    /// What the engine has asked to be done at a cell, until the host reports it.
    asked: HashMap<(LevelId, Pos), ChangeKind>,
    ticks: Vec<(Batch<Change>, Batch<Action>)>,
    weight: usize,
}

impl Footage {
    pub fn add(&mut self, engine: &Engine, events: Batch<Event>, mut actions: Batch<Action>) {
        if self.weight > MAX_WEIGHT {
            return;
        }
        let mut changes = Vec::new();
        for (level, event) in events {
            match event {
                Event::World(WorldEvent::Section { at, cells }) if !self.sections.contains_key(&(level, at)) => {
                    self.sections.insert((level, at), cells);
                    self.weight += SECTION_WEIGHT;
                }
                Event::World(WorldEvent::BlockChanged { pos, before, after, .. }) => {
                    self.cells.entry((level, pos)).or_insert(before);
                    changes.push((level, self.asked.remove(&(level, pos)).unwrap_or(Change::Edited)(pos, after)));
                }
                _ => {}
            }
        }
        for (level, action) in &actions {
            match *action {
                Action::Custody(CustodyAction::Remove { pos, .. }) => self.note(engine, *level, pos, Change::Fell),
                Action::Custody(CustodyAction::Land { pos, .. }) => self.note(engine, *level, pos, Change::Landed),
                Action::Flight(FlightAction::Show { ref parts, .. }) => self.weight += parts.len(),
                _ => {}
            }
        }
        actions.retain(|(_, action)| matches!(action, Action::Flight(_)));
        self.weight += changes.len() + actions.len();
        self.ticks.push((changes, actions));
    }

    fn note(&mut self, engine: &Engine, level: LevelId, pos: Pos, change: ChangeKind) {
        self.asked.insert((level, pos), change);
        if self.subject.is_none() {
            self.subject = engine.level(level).map(|open| (level, pos, open.world.materials().table().clone()));
        }
        let is_near = |first: Pos| Bounds::between(first, first).grown(RADIUS).contains(pos);
        if self.subject.as_ref().is_some_and(|&(subject, first, _)| subject == level && is_near(first)) {
            self.bounds = Some(self.bounds.unwrap_or(Bounds::between(pos, pos)).including(pos));
        }
    }

    pub fn develop(self, mut exhibit: Exhibit) -> Exhibit {
        let (Some((level, _, table)), Some(bounds)) = (self.subject, self.bounds) else {
            output::warn("nothing falls in this recording, so its pictures are empty");
            return exhibit;
        };
        if self.weight > MAX_WEIGHT {
            output::warn("the recording is too long to draw, so its pictures end early");
        }
        let bounds = bounds.grown(SURROUNDINGS);
        for pos in bounds.cells() {
            let in_section = || self.sections.get(&(level, pos.section())).map(|cells| cells.get(pos.index()));
            if let Some(state) = self.cells.get(&(level, pos)).copied().or_else(in_section) {
                exhibit.add_state(&table, pos, state);
            }
        }
        let mut recorder = Recorder::new(exhibit, bounds);
        for (changes, actions) in self.ticks {
            recorder.frame(&table, &of_level(changes, level), &of_level(actions, level));
        }
        recorder.finish()
    }
}

fn of_level<T>(batch: Batch<T>, level: LevelId) -> Vec<T> {
    batch.into_iter().filter_map(|(own, record)| (own == level).then_some(record)).collect()
}
