//! Tells the ground from what stands on it. Villages and old builds are natural too, so shape must decide.

use crate::grid::{Bounds, Face, Pos};
use crate::materials::{Classes, Role};
use crate::world::{Cell, View, World};

/// How far under a column's top its ground is looked for.
const MAX_COVER: i32 = 96;
/// How far under a block the bed of [`holds_nothing`] is looked for.
const MAX_BED_DEPTH: i32 = 8;
const EARTH_TAGS: [&str; 4] =
    ["minecraft:mineable/shovel", "minecraft:base_stone_overworld", "minecraft:base_stone_nether", "minecraft:nylium"];

/// What a block is to the limit on scouring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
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

/// The height of the ground or the water under whatever grows or is built in the column with this top.
pub(super) fn height_under(top: Pos, world: &mut World) -> Option<i32> {
    let mut view = world.view();
    let ground = (0..MAX_COVER).map(|depth| top.offset(0, -depth, 0)).find(|&pos| {
        view.cell(pos)
            .is_none_or(|cell| cell.traits.role == Role::Liquid || (is_rock(cell) && is_bedded(pos, &mut view)))
    });
    let awaited = view.into_gaps().awaited;
    (!world.want_all(awaited)).then_some(ground.unwrap_or(top).y + 1)
}

/// True if nothing can miss this block: nothing lies on it, and it and every solid that touches it are natural and
/// stand on unbroken columns over one full natural bed.
pub(super) fn holds_nothing(pos: Pos, world: &World) -> bool {
    const MIDDLE: u16 = 1 << 4;
    const FULL: u16 = (1 << 9) - 1;
    let around = Bounds { min: pos.offset(-1, -MAX_BED_DEPTH, -1), max: pos.offset(1, 1, 1) };
    let (mut view, is_near_built) = (world.view(), around.sections().any(|at| world.has_built(at)));
    // A bit for each of the nine columns that is solid in a layer, unless there is more than plain ground in it.
    let mut layer = |dy: i32| {
        let (mut solids, mut others) = (0, 0);
        for (dz, dx, bit) in (0..9).map(|i| (i / 3 - 1, i % 3 - 1, 1u16 << i)) {
            let near = pos.offset(dx, dy, dz);
            let traits = view.traits(near)?;
            // Scoured ground is ragged, and a branch on what each cell holds would cost more than all the rest.
            let is_tree = traits.classes.has(Classes::LEAVES) | traits.classes.has(Classes::LOG);
            solids |= bit * u16::from(traits.is_solid());
            others |= bit * u16::from(is_tree | (is_near_built && world.is_built(near)));
        }
        (solids & others == 0).then_some(solids)
    };
    let mut above = 0;
    for dy in (-MAX_BED_DEPTH..=1).rev() {
        match layer(dy) {
            Some(solids) if dy == 1 && solids & MIDDLE != 0 => return false,
            Some(FULL) if dy < 0 => return true,
            Some(solids) if above & !solids == 0 => above = solids,
            _ => return false,
        }
    }
    false
}

fn is_rock(cell: Cell) -> bool {
    cell.traits.is_solid() && !cell.built && !cell.traits.classes.has(Classes::LEAVES)
}

fn is_bedded(pos: Pos, view: &mut View) -> bool {
    (0..9).all(|i| view.cell(pos.offset(i % 3 - 1, -1, i / 3 - 1)).is_none_or(is_rock))
}
