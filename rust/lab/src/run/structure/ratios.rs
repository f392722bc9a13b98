//! The ratios of a structure, as the engine last told them.

use std::collections::BTreeSet;

use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::hash::HashMap;
use corbel_engine::load::Stress;
use corbel_engine::protocol::{Action, RequestId};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::structures::{StructureAction, StructureEvent};

use crate::run::Error;

/// The engine tells the stresses in a cube of this size at a time.
const CUBE_SIZE: usize = 128;
/// And takes this many such questions.
const MAX_CUBE_COUNT: usize = 256;
/// A block without strength has an infinite ratio, which no recording could hold.
const MAX_RATIO: f64 = 1e12;
const REQUEST: RequestId = RequestId(1);

#[derive(Default)]
pub struct Ratios {
    pub by_block: HashMap<Pos, f64>,
    pub peak: Option<Stress>,
    /// Something has changed since they were last asked for.
    pub is_stale: bool,
    ticks_since_asking: usize,
    awaited_count: usize,
    heard: Vec<Stress>,
    is_incomplete: bool,
}

impl Ratios {
    pub fn new(room: Bounds) -> Result<Self, Error> {
        if cubes(room).count() > MAX_CUBE_COUNT {
            return Err(Error::new(format!(
                "the structure spreads over more than {MAX_CUBE_COUNT} cubes of {CUBE_SIZE} blocks a side"
            )));
        }
        Ok(Self { is_stale: true, ..Self::default() })
    }

    pub fn is_awaited(&self) -> bool {
        self.awaited_count > 0
    }

    /// Before each tick. Asks for stale ratios, unless the last question was within that many ticks.
    pub fn ask(&mut self, sandbox: &mut Sandbox, whole: Bounds, pause_ticks: usize) {
        self.ticks_since_asking += 1;
        if self.ticks_since_asking > pause_ticks && !self.is_awaited() && std::mem::take(&mut self.is_stale) {
            self.ticks_since_asking = 0;
            for bounds in cubes(whole) {
                sandbox.send(StructureEvent::Stresses { request: REQUEST, bounds, max_count: u32::MAX });
                self.awaited_count += 1;
            }
        }
    }

    pub fn hear(&mut self, action: &Action, members: &BTreeSet<Pos>) {
        match action {
            Action::Structure(StructureAction::Stresses { stresses, .. }) => self.heard.extend(stresses),
            Action::Structure(StructureAction::Unanswered { request: REQUEST, .. }) => self.is_incomplete = true,
            _ => return,
        }
        self.awaited_count -= 1;
        if self.is_awaited() {
            return;
        }
        let heard = std::mem::take(&mut self.heard);
        // The engine gives up on a structure that keeps changing. Old ratios are then nearer the truth than none.
        if std::mem::take(&mut self.is_incomplete) {
            self.is_stale = true;
            return;
        }
        self.by_block.clear();
        self.peak = None;
        for mut stress in heard.into_iter().filter(|stress| members.contains(&stress.pos)) {
            stress.ratio = stress.ratio.min(MAX_RATIO);
            self.by_block.insert(stress.pos, stress.ratio);
            self.peak = self.peak.filter(|peak| peak.ratio >= stress.ratio).or(Some(stress));
        }
    }
}

fn cubes(whole: Bounds) -> impl Iterator<Item = Bounds> {
    let Bounds { min, max } = whole;
    let starts = |from: i32, to: i32| (from..=to).step_by(CUBE_SIZE);
    let last = CUBE_SIZE as i32 - 1;
    let corners = starts(min.x, max.x).flat_map(move |x| {
        starts(min.y, max.y).flat_map(move |y| starts(min.z, max.z).map(move |z| Pos::new(x, y, z)))
    });
    corners.map(move |min| Bounds { min, max: Bounds::between(min.offset(last, last, last), max).min })
}
