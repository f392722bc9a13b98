//! Films the engine: runs a sandbox, and turns what it tells its host into an exhibit's blocks and pieces.

use std::ops::Range;

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::flight::{self, FlightAction, Part};
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::hash::HashMap;
use corbel_engine::protocol::Action;
use corbel_engine::sandbox::Sandbox;
use glam::{DQuat, DVec3};

use super::exhibit::{Exhibit, Mark, Piece, Pose};
use super::look::Look;
use crate::context::UsageError;

/// A wait in which nothing moves, as for a warning or a long solve, is cut to this length.
const MAX_STILL_TICKS: u32 = 10;
/// The longest that a large piece takes to leave the grid.
const MAX_LIFTING_TICKS: u32 = 40;
/// Pieces past this many blocks in all are not drawn. They still land.
const MAX_BLOCK_COUNT: usize = 3_000_000;

/// A cell, and what is in it now.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Fell(Pos, StateId),
    Landed(Pos, StateId),
    Edited(Pos, StateId),
}

pub struct Recorder {
    exhibit: Exhibit,
    /// Changes to the grid outside it are not shown.
    bounds: Bounds,
    tick: u32,
    still_ticks: u32,
    /// Indices of the exhibit's blocks: those now in the grid, and those that have left it and are not yet in a piece.
    standing: HashMap<Pos, usize>,
    lifted: HashMap<Pos, usize>,
    /// For each of the engine's pictures, its piece and its blocks.
    flying: HashMap<u64, (usize, Range<usize>)>,
}

impl Recorder {
    /// Starts from an exhibit that holds the blocks as they stand.
    pub fn new(exhibit: Exhibit, bounds: Bounds) -> Self {
        let standing = exhibit.blocks.iter().enumerate().filter(|(_, block)| block.life.contains(&1));
        let standing = standing.map(|(index, block)| (block.pos, index)).collect();
        Self {
            exhibit,
            bounds,
            tick: 0,
            still_ticks: 0,
            standing,
            lifted: HashMap::default(),
            flying: HashMap::default(),
        }
    }

    /// Starts from a box of the sandbox's world as it is now.
    pub fn of_world(mut exhibit: Exhibit, sandbox: &Sandbox, bounds: Bounds) -> Result<Self, UsageError> {
        Exhibit::check_size(bounds)?;
        for pos in bounds.cells() {
            exhibit.add_state(sandbox.materials().table(), pos, sandbox.state(pos));
        }
        Ok(Self::new(exhibit, bounds))
    }

    /// Shows a block as taken out by the user. Call it before the first tick.
    pub fn dig(&mut self, pos: Pos) {
        if let Some(index) = self.standing.remove(&pos) {
            self.exhibit.blocks[index].marked(Mark::Removed).goes();
        }
    }

    /// Takes the place of [`Sandbox::tick`].
    pub fn tick(&mut self, sandbox: &mut Sandbox) -> Vec<Action> {
        let (removal_count, landing_count) = (sandbox.removals.len(), sandbox.landings.len());
        let actions = sandbox.tick().to_vec();
        let fell = sandbox.removals[removal_count..].iter().map(|removal| Change::Fell(removal.pos, StateId::AIR));
        let landed = sandbox.landings[landing_count..].iter().map(|&pos| Change::Landed(pos, sandbox.state(pos)));
        self.frame(sandbox.materials().table(), &fell.chain(landed).collect::<Vec<_>>(), &actions);
        actions
    }

    /// Records one tick.
    pub(super) fn frame(&mut self, table: &BlockTable, changes: &[Change], actions: &[Action]) {
        let is_still =
            changes.iter().all(|change| matches!(change, Change::Edited(pos, _) if !self.bounds.contains(*pos)))
                && !actions.iter().any(|action| matches!(action, Action::Flight(_)));
        self.still_ticks = if is_still { self.still_ticks + 1 } else { 0 };
        self.tick += u32::from(self.still_ticks <= MAX_STILL_TICKS);
        for &change in changes {
            match change {
                Change::Fell(pos, left) => {
                    let fallen = self.replace(table, pos, left, None);
                    if let Some(block) =
                        fallen.map(|index| &mut self.exhibit.blocks[index]).filter(|block| block.load.is_none())
                    {
                        block.mark.get_or_insert(Mark::Falls);
                    }
                    self.lifted.extend(fallen.map(|index| (pos, index)));
                }
                Change::Landed(pos, state) => drop(self.replace(table, pos, state, Some(Mark::Rubble))),
                Change::Edited(pos, state) => drop(self.replace(table, pos, state, None)),
            }
        }
        for action in actions {
            match *action {
                Action::Flight(FlightAction::Show { picture, ref parts, pose }) => {
                    self.show(table, picture, parts, pose)
                }
                Action::Flight(FlightAction::Move { picture, pose }) => self.advance(picture, pose),
                Action::Flight(FlightAction::Hide { picture }) => self.hide(picture),
                _ => {}
            }
        }
    }

    /// Takes the place of [`Sandbox::settle`].
    pub fn settle(&mut self, sandbox: &mut Sandbox, max_ticks: u64) -> Option<u64> {
        (1..=max_ticks).find(|_| {
            self.tick(sandbox);
            sandbox.is_idle()
        })
    }

    /// Shows something that is no block, such as smoke, at a place for some ticks from now.
    pub fn puff(&mut self, at: [f64; 3], look: &Look, ticks: u32) {
        let known = self.exhibit.looks.iter().position(|own| own == look);
        let look = known.map_or_else(|| self.exhibit.look(look.clone()), |index| index as u32);
        let (pos, piece) = (cell(at.into()), self.exhibit.pieces.len() as u32);
        let pose = Pose { tick: self.tick, position: at.into(), rotation: DQuat::IDENTITY };
        self.exhibit.pieces.push(Piece { pivot: pos.centre().into(), track: vec![pose] });
        let block = self.exhibit.add(pos, look);
        (block.piece, block.life) = (Some(piece), self.tick..self.tick + ticks);
        self.still_ticks = 0;
    }

    pub fn finish(self) -> Exhibit {
        self.exhibit
    }

    /// Returns the index of the block that was there.
    fn replace(&mut self, table: &BlockTable, pos: Pos, state: StateId, mark: Option<Mark>) -> Option<usize> {
        let former = self.standing.remove(&pos).inspect(|&index| self.exhibit.blocks[index].life.end = self.tick);
        self.lifted.remove(&pos);
        let index = self.exhibit.blocks.len();
        if self.bounds.contains(pos)
            && let Some(block) = self.exhibit.add_state(table, pos, state)
        {
            block.marked(mark).life.start = self.tick;
            self.standing.insert(pos, index);
        }
        former
    }

    fn show(&mut self, table: &BlockTable, picture: u64, parts: &[Part], pose: flight::Pose) {
        self.hide(picture);
        let Some(first) = parts.first().filter(|_| self.exhibit.blocks.len() < MAX_BLOCK_COUNT) else { return };
        let (pose, first_offset) = (self.pose(pose), DVec3::from(first.offset));
        // The piece's own frame is laid on the grid where it starts, unturned.
        let pivot = DVec3::from(cell(pose.position + first_offset).centre()) - first_offset;
        let (piece, start) = (self.exhibit.pieces.len(), self.exhibit.blocks.len());
        self.exhibit.pieces.push(Piece { pivot, track: vec![pose] });
        for part in parts {
            let pos = cell(pivot + DVec3::from(part.offset));
            let Some(block) = self.exhibit.add_state(table, pos, part.state) else { continue };
            (block.piece, block.life.start) = (Some(piece as u32), self.tick);
            let look = block.look;
            // A removal is acknowledged before its block flies. The block is left standing for that while.
            if pose.rotation.is_near_identity()
                && let Some(lifted) = self.lifted.remove(&pos).map(|index| &mut self.exhibit.blocks[index])
                && lifted.look == look
                && self.tick - lifted.life.end <= MAX_LIFTING_TICKS
            {
                lifted.life.end = self.tick;
            }
        }
        self.flying.insert(picture, (piece, start..self.exhibit.blocks.len()));
    }

    fn advance(&mut self, picture: u64, pose: flight::Pose) {
        let pose = self.pose(pose);
        if let Some(&(piece, _)) = self.flying.get(&picture) {
            let track = &mut self.exhibit.pieces[piece].track;
            track.pop_if(|last| last.tick == pose.tick);
            track.push(pose);
        }
    }

    fn hide(&mut self, picture: u64) {
        if let Some((_, blocks)) = self.flying.remove(&picture) {
            self.exhibit.blocks[blocks].iter_mut().for_each(|block| block.life.end = self.tick);
        }
    }

    fn pose(&self, flight::Pose { at, x, y, z, w }: flight::Pose) -> Pose {
        Pose {
            tick: self.tick,
            position: at.into(),
            rotation: DQuat::from_array([x, y, z, w].map(f64::from)).normalize(),
        }
    }
}

fn cell(point: DVec3) -> Pos {
    Pos::from(point.floor().to_array().map(|n| n as i32))
}
