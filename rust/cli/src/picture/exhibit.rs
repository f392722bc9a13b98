//! What a picture shows: blocks, each there for a span of ticks, either in the grid or carried by a falling piece.

use std::ops::Range;

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::hash::HashMap;
use corbel_engine::load::{Mode, Stress};
use glam::{DAffine3, DQuat, DVec3};

use super::look::Look;
use super::swatch::Swatch;
use crate::context::UsageError;
use crate::output;

/// What a block is singled out for. It takes the place of the colour of its load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Ground,
    Anchor,
    Reinforced,
    Prop,
    /// Nothing joins it to the ground.
    Loose,
    /// The user took it out.
    Removed,
    Falls,
    Rubble,
}

impl Mark {
    fn swatch(self) -> Swatch {
        match self {
            Mark::Ground => Swatch::GROUND,
            Mark::Anchor => Swatch::ANCHOR,
            Mark::Reinforced => Swatch::REINFORCED,
            Mark::Prop => Swatch::PROP,
            Mark::Loose => Swatch::LOOSE,
            Mark::Removed => Swatch::REMOVED,
            Mark::Falls => Swatch::FALLS,
            Mark::Rubble => Swatch::RUBBLE,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    /// In the grid, or in its piece's own frame.
    pub pos: Pos,
    pub look: u32,
    pub mark: Option<Mark>,
    pub load: Option<(f32, Mode)>,
    /// The ticks at which it is there. Tick 0 is before anything has moved.
    pub life: Range<u32>,
    pub piece: Option<u32>,
}

impl Block {
    pub const FOREVER: u32 = u32::MAX;

    pub fn marked(&mut self, mark: impl Into<Option<Mark>>) -> &mut Self {
        self.mark = mark.into();
        self
    }

    pub fn loaded(&mut self, stress: Option<Stress>) -> &mut Self {
        self.load = stress.map(|stress| (stress.ratio as f32, stress.mode));
        self
    }

    /// For a picture of before and after: the block is there only before.
    pub fn goes(&mut self) -> &mut Self {
        self.life = 0..1;
        self
    }

    /// Without one, it keeps its material's colour. No mark hides an overload.
    pub fn swatch(&self) -> Option<Swatch> {
        let overloaded = self.load.filter(|&(ratio, _)| ratio > 1.0).map(|_| Swatch::OVERLOADED);
        overloaded.or(self.mark.map(Mark::swatch)).or(self.load.map(|(ratio, _)| Swatch::of_ratio(ratio)))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub tick: u32,
    /// Where the piece's pivot is.
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Pose {
    /// On the way from this pose to a later one.
    pub fn towards(self, next: Pose, tick: u32) -> Pose {
        let part = f64::from(tick - self.tick) / f64::from((next.tick - self.tick).max(1));
        Pose {
            tick,
            position: self.position.lerp(next.position, part),
            rotation: self.rotation.slerp(next.rotation, part),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Piece {
    /// The point of its own frame that the poses place.
    pub pivot: DVec3,
    /// In order of time, and never empty.
    pub track: Vec<Pose>,
}

impl Piece {
    /// From its own frame to the world.
    pub fn placement(&self, tick: u32) -> DAffine3 {
        let next = self.track.partition_point(|pose| pose.tick <= tick);
        let last = self.track[next.saturating_sub(1)];
        let pose = self.track.get(next).filter(|_| next > 0).map_or(last, |&next| last.towards(next, tick));
        DAffine3::from_rotation_translation(pose.rotation, pose.position) * DAffine3::from_translation(-self.pivot)
    }
}

#[derive(Default)]
pub struct Exhibit {
    pub title: String,
    /// One line with the result.
    pub caption: String,
    pub looks: Vec<Look>,
    pub blocks: Vec<Block>,
    pub pieces: Vec<Piece>,
    /// A point that an animation keeps in its frame, although nothing stands there.
    pub sky: Option<DVec3>,
    state_looks: HashMap<StateId, Option<u32>>,
}

impl Exhibit {
    const MAX_CELL_COUNT: u64 = 1 << 25;

    pub fn new(title: impl ToString, caption: impl ToString) -> Self {
        Self { title: output::plain(title.to_string()), caption: output::plain(caption.to_string()), ..Self::default() }
    }

    /// Adds a look for [`Self::add`].
    pub fn look(&mut self, look: Look) -> u32 {
        self.looks.push(look);
        self.looks.len() as u32 - 1
    }

    /// For [`Self::add_state`], in place of the state's own look.
    pub fn show_state_as(&mut self, state: StateId, look: Look) {
        let look = self.look(look);
        self.state_looks.insert(state, Some(look));
    }

    /// Adds a block that is there from first to last.
    pub fn add(&mut self, pos: Pos, look: u32) -> &mut Block {
        self.blocks.push_mut(Block { pos, look, mark: None, load: None, life: 0..Block::FOREVER, piece: None })
    }

    /// Like [`Self::add`], unless the state has nothing to draw.
    pub fn add_state(&mut self, table: &BlockTable, pos: Pos, state: StateId) -> Option<&mut Block> {
        let look = match self.state_looks.get(&state) {
            // A recording's table can be replaced part way through by a longer one.
            _ if state.0 as usize >= table.state_count() => None,
            Some(&known) => known,
            None => {
                let look = Look::of_state(table, state).map(|look| self.look(look));
                *self.state_looks.entry(state).or_insert(look)
            }
        }?;
        Some(self.add(pos, look))
    }

    /// Refuses a box of a world that is too large to draw.
    pub fn check_size(bounds: Bounds) -> Result<(), UsageError> {
        if bounds.cell_count() <= Self::MAX_CELL_COUNT {
            return Ok(());
        }
        let limit = output::thousands(Self::MAX_CELL_COUNT as usize);
        Err(UsageError(format!(
            "the box from {} to {} is too large to draw: the limit is {limit} cells",
            bounds.min, bounds.max
        )))
    }

    /// From this tick on nothing changes.
    pub fn last_tick(&self) -> u32 {
        let ticks = self.blocks.iter().flat_map(|block| [block.life.start, block.life.end]);
        ticks.filter(|&tick| tick != Block::FOREVER).max().unwrap_or(0)
    }

    pub fn has_loads(&self) -> bool {
        self.blocks.iter().any(|block| block.load.is_some())
    }

    /// Every swatch that a block has, with the whole scale if any has a load.
    pub fn legend(&self) -> Vec<Swatch> {
        let marks: std::collections::BTreeSet<Mark> = self.blocks.iter().filter_map(|block| block.mark).collect();
        let has_loads = self.has_loads();
        Swatch::load_scale().filter(|_| has_loads).chain(marks.into_iter().map(Mark::swatch)).collect()
    }
}
