//! A site: built blocks that touch, in a load model of their own, and how far their judgement has come.

mod judgement;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub use self::judgement::{Finding, Rules};
use super::grant::Grant;
use super::trials::{PinTrial, Placement, PlacementTrial};
use crate::blame::{ActorId, Blame, Cause};
use crate::context::Context;
use crate::grid::{ChunkPos, Pos, SectionPos};
use crate::hash::HashSet;
use crate::load::settle::Adoption;
use crate::load::{LoadModel, Member, Solve, Stress};

/// More placements than this before one verdict are an editor's work, and none pops off.
const MAX_PLACEMENT_COUNT: usize = 64;

/// From this ratio on, a block shows cracks.
pub const CRACKING_RATIO: f64 = 0.9;

/// What a change may lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Disturbance {
    /// Nothing: the model only keeps up.
    Quiet,
    Judged(Blame),
    /// What it leaves floating or overloaded is adopted.
    Excused,
    /// The same, for a command that wants to know what that took.
    Adopted,
}

impl Disturbance {
    /// Where the load model is off, sites exist only to adopt and to answer questions.
    pub fn allowed(self, cx: &Context) -> Self {
        if cx.switches.structures || self == Self::Adopted { self } else { Self::Quiet }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Failing,
    Warning { until: u64 },
    Calm,
}

pub struct Site {
    pub model: Box<dyn LoadModel>,
    /// The cells to read from the world, again or for the first time.
    pub pending: VecDeque<Pos>,
    /// Those whose reading waits for a section.
    pub blocked: Vec<Pos>,
    pub awaited: Vec<SectionPos>,
    pub is_waiting: bool,
    /// Members, and cells that are pending or blocked.
    pub cell_count: usize,
    pub sections: HashSet<SectionPos>,
    /// The members that chunks which are not loaded hold up.
    pub borders: BTreeMap<ChunkPos, BTreeSet<Pos>>,
    /// Each pinned member as it would be without its pin.
    pub pins: BTreeMap<Pos, Member>,
    /// The last that was not quiet. It is taken up again when a border becomes known.
    pub last_disturbance: Disturbance,
    /// Present until the change that it names has been judged to the end.
    pub blame: Option<Blame>,
    pub phase: Phase,
    /// The last solve's end, until the model changes.
    pub solved: Option<Solve>,
    /// A site past the size limit has no model, and all its cells stay pending.
    pub held_until: Option<u64>,
    pub last_used: u64,
    pub last_turn: u64,
    /// The blocks that show cracks, worst first.
    pub strained: Vec<Stress>,
    pub grant: Grant,
    placements: Vec<Placement>,
    placement_count: usize,
    adoption: Option<Adoption>,
    has_adoption_begun: bool,
    /// A break or a blast is among what is being judged.
    has_loss: bool,
    is_commanded: bool,
    placement_trial: Option<PlacementTrial>,
    pin_trial: Option<PinTrial>,
}

impl Site {
    pub fn new(model: Box<dyn LoadModel>, tick: u64) -> Self {
        Self {
            model,
            pending: VecDeque::new(),
            blocked: Vec::new(),
            awaited: Vec::new(),
            is_waiting: false,
            cell_count: 0,
            sections: HashSet::default(),
            borders: BTreeMap::new(),
            pins: BTreeMap::new(),
            last_disturbance: Disturbance::Quiet,
            blame: None,
            phase: Phase::Calm,
            solved: None,
            held_until: None,
            last_used: tick,
            last_turn: 0,
            strained: Vec::new(),
            grant: Grant::default(),
            placements: Vec::new(),
            placement_count: 0,
            adoption: None,
            has_adoption_begun: false,
            has_loss: false,
            is_commanded: false,
            placement_trial: None,
            pin_trial: None,
        }
    }

    /// Some may be listed twice.
    pub fn cells(&self) -> Vec<Pos> {
        let mut cells = self.model.positions();
        cells.extend(self.pending.iter().chain(&self.blocked));
        cells
    }

    /// Whether the model is level with the mirror.
    pub fn is_read(&self) -> bool {
        self.pending.is_empty() && self.blocked.is_empty()
    }

    pub fn is_at_rest(&self) -> bool {
        self.held_until.is_some()
            || self.is_read() && self.solved.is_some() && self.unfinished().is_none() && self.pin_trial.is_none()
    }

    pub fn has_copy(&self) -> bool {
        self.placement_trial.is_some() || self.pin_trial.is_some()
    }

    pub fn may_need_copy(&self) -> bool {
        !self.placements.is_empty() || !self.pins.is_empty()
    }

    /// Whether a turn would get anywhere.
    pub fn has_work(&self, tick: u64, warning_ticks: u64) -> bool {
        let is_biding = self.is_warning(tick, warning_ticks) && self.is_read() && self.solved.is_some();
        !self.is_at_rest() && !self.is_waiting && !is_biding
    }

    fn is_warning(&self, tick: u64, warning_ticks: u64) -> bool {
        matches!(self.phase, Phase::Warning { until } if tick < until && warning_ticks > 0)
    }

    pub fn unfinished(&self) -> Option<Disturbance> {
        match self.adoption {
            Some(_) if self.is_commanded => Some(Disturbance::Adopted),
            Some(_) => Some(Disturbance::Excused),
            None => self.blame.map(Disturbance::Judged),
        }
    }

    pub fn disturb(&mut self, disturbance: Disturbance) {
        match disturbance {
            Disturbance::Quiet => return,
            // A change that is merely exempt calls off no collapse, and excuses nobody else's break.
            Disturbance::Excused if self.phase != Phase::Calm || self.has_loss && self.adoption.is_none() => return,
            Disturbance::Excused | Disturbance::Adopted => {
                self.adoption = Some(Adoption::default());
                self.is_commanded |= disturbance == Disturbance::Adopted;
            }
            // A player's edit explains a fall better than the machinery that runs meanwhile.
            Disturbance::Judged(blame) => {
                self.has_loss |= matches!(blame.cause, Cause::Break | Cause::Explosion);
                if self.has_loss && !self.has_adoption_begun && !self.is_commanded {
                    self.adoption = None;
                }
                if self.blame.is_none() || self.phase == Phase::Calm && blame.actor != ActorId::NOBODY {
                    self.blame = Some(blame);
                }
            }
        }
        self.last_disturbance = disturbance;
        self.unsolve();
    }

    pub fn unsolve(&mut self) {
        (self.solved, self.pin_trial) = (None, None);
    }

    pub fn note_placement(&mut self, placement: Placement) {
        self.placement_count += 1;
        self.placements.push(placement);
        if self.placement_count > MAX_PLACEMENT_COUNT {
            self.placements.clear();
        }
    }

    pub fn forget_placement(&mut self, pos: Pos) {
        self.placements.retain(|placement| placement.pos != pos);
    }

    /// Takes over the judgement of a site whose cells this one has been given.
    pub fn absorb(&mut self, other: Site) {
        // What is held still is not judged, and must not be later, when an unload cuts it down to size.
        if self.held_until.is_some() {
            return self.strained.extend(other.strained);
        }
        if self.last_disturbance == Disturbance::Quiet {
            self.last_disturbance = other.last_disturbance;
        }
        other.unfinished().into_iter().chain(other.blame.map(Disturbance::Judged)).for_each(|d| self.disturb(d));
        if other.phase < self.phase {
            (self.phase, self.blame) = (other.phase, other.blame);
        }
        self.placement_count += other.placement_count - other.placements.len();
        other.placements.into_iter().for_each(|placement| self.note_placement(placement));
        self.placements.sort_by_key(|placement| placement.blame);
        self.strained.extend(other.strained);
        self.last_used = self.last_used.max(other.last_used);
    }

    /// Ends the judgement.
    pub fn calm(&mut self) {
        (self.blame, self.phase, self.placement_trial, self.placement_count) = (None, Phase::Calm, None, 0);
        self.has_loss = false;
        self.placements.clear();
    }

    /// The blame of a judgement that a new site can take over. One of placements cannot: they could no longer pop off.
    pub fn open_blame(&self) -> Option<Blame> {
        self.blame.filter(|_| self.adoption.is_none() && (self.phase != Phase::Calm || self.placements.is_empty()))
    }

    /// Frees the model of a site that is past the size limit.
    pub fn hold(&mut self, empty: Box<dyn LoadModel>, until: u64) {
        let held = Site { pending: self.cells().into(), held_until: Some(until), ..Site::new(empty, self.last_used) };
        *self = Site { cell_count: self.cell_count, sections: std::mem::take(&mut self.sections), ..held };
    }
}
