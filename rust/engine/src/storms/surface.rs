//! The top of the world, as the wind finds it.

use std::collections::hash_map::Entry;

use crate::changes::Changes;
use crate::grid::{Bounds, ChunkPos, Pos, SectionPos};
use crate::hash::{HashMap, HashSet};
use crate::materials::{Classes, Role};
use crate::world::{Cell, World};

pub(super) const COLUMN_COUNT: usize = 256;

/// Where a cell's column is among those of its chunk.
pub(super) fn column_index(pos: Pos) -> usize {
    pos.index() % COLUMN_COUNT
}

/// Heights above which one chunk has only air. Each rises as soon as a block appears, and may lag when one goes.
struct Skyline {
    ceiling: i16,
    tops: Box<[i16; COLUMN_COUNT]>,
}

#[derive(Default)]
pub(super) struct Surface {
    skylines: HashMap<ChunkPos, Skyline>,
    /// The chunks that have been surveyed in this tick, so that one whose sky is awaited is not asked for at each visit.
    surveyed: HashSet<ChunkPos>,
}

impl Surface {
    pub fn follow(&mut self, changes: &Changes) {
        self.surveyed.clear();
        if changes.is_reset {
            self.skylines.clear();
        }
        changes.unloaded.iter().for_each(|chunk| _ = self.skylines.remove(chunk));
        // A block whose removal was refused or called off comes back by an edit alone.
        let restored = changes.edits.iter().filter(|edit| edit.after.traits.role != Role::Air).map(|edit| edit.pos);
        for pos in restored.chain(changes.filled.iter().copied()) {
            if let (Some(Skyline { ceiling, tops }), Ok(y)) = (self.skylines.get_mut(&pos.chunk()), pos.y.try_into()) {
                *ceiling = (*ceiling).max(y);
                tops[column_index(pos)] = tops[column_index(pos)].max(y);
            }
        }
    }

    /// The highest cell of a column that is not air. `None` if there is none, or it is not known yet.
    pub fn top(&mut self, x: i32, z: i32, world: &mut World) -> Option<(Pos, Cell)> {
        let column = Pos::new(x, 0, z);
        let top = &mut self.skyline(column.chunk(), world)?.tops[column_index(column)];
        while i32::from(*top) >= *world.heights().start() {
            let pos = Pos { y: (*top).into(), ..column };
            let Some(cell) = world.cell(pos) else {
                world.want(pos.section());
                break;
            };
            if cell.traits.role != Role::Air {
                return Some((pos, cell));
            }
            *top -= 1;
        }
        None
    }

    /// True if no solid or liquid is above a cell but leaves on their trees. What is not known counts as a roof.
    pub fn is_under_sky(&mut self, pos: Pos, world: &mut World) -> bool {
        let Some(skyline) = self.skyline(pos.chunk(), world) else { return false };
        let mut above = (pos.y + 1).max(*world.heights().start())..=skyline.tops[column_index(pos)].into();
        let mut view = world.view();
        let is_open = |cell: Cell| match cell.traits.role {
            Role::Air | Role::Attachment => true,
            Role::Liquid => false,
            Role::Solid => cell.traits.classes.has(Classes::LEAVES) && !cell.built,
        };
        let is_under_sky = above.all(|y| view.cell(Pos { y, ..pos }).is_some_and(is_open));
        let awaited = view.into_gaps().awaited;
        world.want_all(awaited);
        is_under_sky
    }

    /// True only if the box is above the tops of all its columns. It asks the host for nothing.
    pub fn is_clear(&self, Bounds { min, max }: Bounds) -> bool {
        for z in min.z >> 4..(max.z >> 4) + 1 {
            for x in min.x >> 4..(max.x >> 4) + 1 {
                let Some(Skyline { ceiling, tops }) = self.skylines.get(&ChunkPos { x, z }) else { return false };
                let within = |low: i32, high: i32, chunk: i32| {
                    (low - 16 * chunk).max(0) as usize..(high - 16 * chunk).min(15) as usize + 1
                };
                let rows = within(min.z, max.z, z).map(|row| &tops[16 * row..][within(min.x, max.x, x)]);
                if min.y <= i32::from(*ceiling) && rows.flatten().any(|&top| min.y <= i32::from(top)) {
                    return false;
                }
            }
        }
        true
    }

    fn skyline(&mut self, chunk: ChunkPos, world: &mut World) -> Option<&mut Skyline> {
        match self.skylines.entry(chunk) {
            Entry::Occupied(known) => Some(known.into_mut()),
            Entry::Vacant(place) if world.is_loaded(chunk) && self.surveyed.insert(chunk) => {
                Some(place.insert(Skyline::survey(chunk, world)?))
            }
            Entry::Vacant(_) => None,
        }
    }
}

impl Skyline {
    /// Reads down to the first section that holds anything. `None` while one on the way is awaited.
    fn survey(chunk: ChunkPos, world: &mut World) -> Option<Self> {
        let mut ceiling = *world.heights().start() - 1;
        for at in world.section_heights().rev().map(|y| chunk.section(y)) {
            let Some(cells) = world.section(at) else {
                // Most of these are sky, which costs the host next to nothing.
                world.want_all((at.y - 7..=at.y).map(|y| chunk.section(y)));
                return None;
            };
            let is_filled = |state| world.materials().traits(state).role != Role::Air;
            if cells.palette().iter().copied().any(is_filled)
                && let Some(last) = (0..SectionPos::CELL_COUNT).rfind(|&index| is_filled(cells.get(index)))
            {
                ceiling = at.cell(last).y;
                break;
            }
        }
        Some(Self { ceiling: ceiling as i16, tops: Box::new([ceiling as i16; COLUMN_COUNT]) })
    }
}
