//! The top of the world, as the wind finds it.

use crate::changes::Changes;
use crate::grid::{ChunkPos, Face, Pos};
use crate::hash::HashMap;
use crate::materials::{Classes, Role};
use crate::world::{Cell, View, World};

/// Attachments and liquids make no edits, so what is known of the sky is looked at again this often.
const REFRESH_TICKS: u64 = 32;
/// The same for the tops of columns. Until then, only what lies this near above one is noticed.
const TOP_REFRESH_TICKS: u64 = 512;
const TOP_HEADROOM: i32 = 2;
const NO_TOP: i16 = i16::MAX;
/// How far under a column's top its ground is looked for.
const MAX_COVER: i32 = 96;
/// How far under a block the bed of [`holds_nothing`] is looked for.
const MAX_BED_DEPTH: i32 = 8;
const EARTH_TAGS: [&str; 4] =
    ["minecraft:mineable/shovel", "minecraft:base_stone_overworld", "minecraft:base_stone_nether", "minecraft:nylium"];

#[derive(Default)]
pub(super) struct Surface {
    /// For each chunk, a height above which there is only air.
    ceilings: HashMap<ChunkPos, i32>,
    /// For each column, the highest block that it was last found to have or has gained since.
    tops: HashMap<ChunkPos, Box<[i16; 256]>>,
}

impl Surface {
    pub fn follow(&mut self, changes: &Changes, tick: u64) {
        if changes.is_reset {
            *self = Self::default();
        }
        let is_fresh =
            |chunk: &ChunkPos, ticks| !tick.wrapping_add((chunk.x + 5 * chunk.z) as u64).is_multiple_of(ticks);
        self.ceilings.retain(|chunk, _| is_fresh(chunk, REFRESH_TICKS));
        self.tops.retain(|chunk, _| is_fresh(chunk, TOP_REFRESH_TICKS));
        for pos in changes.edits.iter().filter(|edit| edit.after.traits.is_solid()).map(|edit| edit.pos) {
            self.ceilings.entry(pos.chunk()).and_modify(|ceiling| *ceiling = pos.y.max(*ceiling));
            if let Some(top) = self.tops.get_mut(&pos.chunk()).map(|tops| &mut tops[pos.index() & 255]) {
                *top = (pos.y as i16).max(*top);
            }
        }
    }

    /// `None` while the chunk's sky is not known. It is asked for, if the chunk is loaded.
    pub fn ceiling(&mut self, chunk: ChunkPos, world: &mut World) -> Option<i32> {
        if let Some(&ceiling) = self.ceilings.get(&chunk) {
            return Some(ceiling);
        }
        if !world.is_loaded(chunk) {
            return None;
        }
        let mut ceiling = *world.heights().start() - 1;
        for y in world.section_heights().rev() {
            let Some(cells) = world.section(chunk.section(y)) else {
                // Most of these are sky, which costs the host next to nothing.
                world.want_all((y - 7..=y).map(|y| chunk.section(y)));
                return None;
            };
            if cells.palette().iter().any(|&state| world.materials().traits(state).role != Role::Air) {
                ceiling = y * 16 + 15;
                break;
            }
        }
        self.ceilings.insert(chunk, ceiling);
        Some(ceiling)
    }

    /// The highest cell of a column that is not air.
    pub fn top(&mut self, x: i32, z: i32, world: &mut World) -> Option<(Pos, Cell)> {
        let column = Pos::new(x, 0, z);
        let (chunk, index) = (column.chunk(), column.index());
        if let Some(top) = self.tops.get_mut(&chunk).map(|tops| &mut tops[index]).filter(|top| **top != NO_TOP) {
            return highest(Pos { y: i32::from(*top) + TOP_HEADROOM, ..column }, world)
                .inspect(|found| *top = found.0.y as i16);
        }
        let found = highest(Pos { y: self.ceiling(chunk, world)?, ..column }, world)?;
        self.tops.entry(chunk).or_insert_with(|| Box::new([NO_TOP; 256]))[index] = found.0.y as i16;
        Some(found)
    }

    /// True if no solid or liquid is above a cell but leaves on their trees. What is not known counts as a roof.
    pub fn is_under_sky(&mut self, pos: Pos, world: &mut World) -> bool {
        let Some(ceiling) = self.ceiling(pos.chunk(), world) else { return false };
        let mut view = world.view();
        let is_open = |cell: Cell| match cell.traits.role {
            Role::Air | Role::Attachment => true,
            Role::Liquid => false,
            Role::Solid => cell.traits.classes.has(Classes::LEAVES) && !cell.built,
        };
        let lowest = (pos.y + 1).max(*world.heights().start());
        let is_under_sky =
            (lowest..=ceiling.min(*world.heights().end())).all(|y| view.cell(Pos { y, ..pos }).is_some_and(is_open));
        let awaited = view.into_gaps().awaited;
        world.want_all(awaited);
        is_under_sky
    }

    /// The height of the ground or the water under whatever grows or is built in a column.
    pub fn ground_height(&mut self, x: i32, z: i32, world: &mut World) -> Option<i32> {
        let (top, _) = self.top(x, z, world)?;
        let mut view = world.view();
        let ground = (0..MAX_COVER).map(|depth| top.offset(0, -depth, 0)).find(|&pos| {
            view.cell(pos)
                .is_none_or(|cell| cell.traits.role == Role::Liquid || (is_rock(cell) && is_bedded(pos, &mut view)))
        });
        let awaited = view.into_gaps().awaited;
        (!world.want_all(awaited)).then_some(ground.unwrap_or(top).y + 1)
    }
}

/// The first cell that is not air, from this one down.
fn highest(mut pos: Pos, world: &mut World) -> Option<(Pos, Cell)> {
    pos.y = pos.y.min(*world.heights().end());
    while pos.y >= *world.heights().start() {
        let Some(cells) = world.section(pos.section()) else {
            world.want(pos.section());
            return None;
        };
        for _ in 0..=pos.y & 15 {
            let state = cells.get(pos.index());
            let traits = world.materials().traits(state);
            if traits.role != Role::Air {
                return Some((pos, Cell { state, traits, built: traits.is_solid() && world.is_built(pos) }));
            }
            pos.y -= 1;
        }
    }
    None
}

fn is_rock(cell: Cell) -> bool {
    cell.traits.is_solid() && !cell.built && !cell.traits.classes.has(Classes::LEAVES)
}

fn is_bedded(pos: Pos, view: &mut View) -> bool {
    (0..9).all(|i| view.cell(pos.offset(i % 3 - 1, -1, i / 3 - 1)).is_none_or(is_rock))
}

/// True if nothing can miss this block: nothing lies on it, and it and every solid that touches it are natural and
/// stand on unbroken columns over one full natural bed.
pub(super) fn holds_nothing(pos: Pos, world: &World) -> bool {
    let view = &mut world.view();
    // One bit for each of the nine columns, set if it is solid in that layer.
    let mut layer = |dy: i32| {
        (0..9).try_fold(0u16, |solids, i| {
            let cell = view.cell(pos.offset(i % 3 - 1, dy, i / 3 - 1))?;
            let is_plain = is_rock(cell) && !cell.traits.classes.has(Classes::LOG);
            (is_plain || !cell.traits.is_solid()).then_some(solids | u16::from(is_plain) << i)
        })
    };
    let Some(mut above) = layer(1).filter(|solids| solids & 1 << 4 == 0) else { return false };
    for dy in (-MAX_BED_DEPTH..=0).rev() {
        match layer(dy) {
            Some(0x1ff) if dy < 0 => return true,
            Some(solids) if above & !solids == 0 => above = solids,
            _ => return false,
        }
    }
    false
}

/// What a block is to the limit on scouring. Villages and old builds are natural too, so shape must decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footing {
    /// Something that stands on the ground or grows from it.
    Standing,
    /// Anything natural on a full bed of natural blocks: unusual ground, or the lowest course of a wall.
    Bedded,
    /// Soil or rock that is neither a roof nor a thin wall.
    Earth,
}

impl Footing {
    /// `is_in_scour` says that ground as high has been stripped next to it, which would make it pass for a wall.
    pub fn of(pos: Pos, cell: Cell, is_in_scour: bool, world: &World) -> Self {
        if !is_rock(cell) {
            return Self::Standing;
        }
        let view = &mut world.view();
        let block = world.materials().table().block_of(cell.state);
        let mut is_open = |face: Face| view.traits(pos.step(face)).is_some_and(|traits| !traits.is_solid());
        let is_thin = !is_in_scour
            && (is_open(Face::Down) || [Face::North, Face::West].iter().any(|&f| is_open(f) && is_open(f.opposite())));
        if !is_thin && EARTH_TAGS.iter().any(|tag| block.has_tag(tag)) {
            Self::Earth
        } else if is_in_scour || is_bedded(pos, view) {
            Self::Bedded
        } else {
            Self::Standing
        }
    }
}
