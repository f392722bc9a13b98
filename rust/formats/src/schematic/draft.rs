//! What the readers of schematics share: sizes, palettes and cells, gathered within the limits.

use std::collections::BTreeSet;

use corbel_engine::blocks::StateId;
use corbel_engine::grid::Pos;
use corbel_engine::hash::HashMap;

use super::{Build, Format};
use crate::names::Resolved;
use crate::nbt::Palette;
use crate::{Fault, limits, names, vanilla};

/// A size that is within the limits.
#[derive(Clone, Copy)]
pub struct Size(Pos);

impl Size {
    pub fn new(sides: [i64; 3]) -> Result<Self, Fault> {
        let [x, y, z] = sides;
        if sides.iter().any(|&side| side < 0) {
            return Err(Fault::damaged(format_args!("the declared size, {x} x {y} x {z}, is negative")));
        }
        if sides.iter().any(|&side| side > limits::SIDE_LENGTH.into()) {
            let limit = limits::SIDE_LENGTH;
            return Err(Fault::TooLarge(format!(
                "the declared size, {x} x {y} x {z}, is over the limit of {limit} a side"
            )));
        }
        Ok(Self(Pos::new(x as i32, y as i32, z as i32)))
    }

    /// From sides that are unsigned shorts, which NBT can only hold as signed ones.
    pub fn of_shorts(sides: [i32; 3]) -> Result<Self, Fault> {
        Self::new(sides.map(|side| i16::try_from(side).map_or(side.into(), |short| short.cast_unsigned().into())))
    }

    /// For a format that stores every cell.
    pub fn cell_count(self) -> Result<usize, Fault> {
        let Pos { x, y, z } = self.0;
        match x as u64 * y as u64 * z as u64 {
            count @ ..=limits::CELL_COUNT => Ok(count as usize),
            _ => {
                let limit = limits::CELL_COUNT;
                Err(Fault::TooLarge(format!("the declared size, {x} x {y} x {z}, is over the limit of {limit} cells")))
            }
        }
    }

    /// The fault of data that is too short for this size.
    pub fn shortfall(self) -> Fault {
        let Pos { x, y, z } = self.0;
        Fault::damaged(format_args!("the file holds too few blocks for its declared size, {x} x {y} x {z}"))
    }

    pub fn contains(self, pos: Pos) -> bool {
        (0..self.0.x).contains(&pos.x) && (0..self.0.y).contains(&pos.y) && (0..self.0.z).contains(&pos.z)
    }
}

/// A palette entry that a draft knows.
#[derive(Clone, Copy)]
pub enum Slot {
    Empty,
    Block(u32),
}

#[derive(Default)]
pub struct Draft {
    /// The states that the file names. Those of unknown blocks are resolved again when the table has a place for them.
    names: Vec<(String, Resolved)>,
    slots: HashMap<String, Slot>,
    /// Until the end, a cell holds an index into `names`.
    cells: Vec<(Pos, StateId)>,
}

impl Draft {
    pub fn slot(&mut self, name: &str) -> Result<Slot, Fault> {
        if let Some(&slot) = self.slots.get(name) {
            return Ok(slot);
        }
        if self.slots.len() == limits::PALETTE_LENGTH {
            let limit = limits::PALETTE_LENGTH;
            return Err(Fault::TooLarge(format!("the file has more than the limit of {limit} block states")));
        }
        let table = vanilla::table();
        let resolved = names::resolve(&table, name)?;
        let state = resolved.state;
        let slot = if table.state(state).air || table.block_of(state).path() == "structure_void" {
            Slot::Empty
        } else {
            self.names.push((name.to_owned(), resolved));
            Slot::Block(self.names.len() as u32 - 1)
        };
        self.slots.insert(name.to_owned(), slot);
        Ok(slot)
    }

    pub fn slots(&mut self, palette: &Palette) -> Result<Vec<Slot>, Fault> {
        palette.0.iter().map(|name| self.slot(&name.0)).collect()
    }

    #[inline]
    pub fn put(&mut self, pos: Pos, slot: Slot) -> Result<(), Fault> {
        if let Slot::Block(index) = slot {
            if self.cells.len() == limits::BLOCK_COUNT {
                return Err(Fault::TooLarge(format!(
                    "the build has more than the limit of {} blocks",
                    limits::BLOCK_COUNT
                )));
            }
            self.cells.push((pos, StateId(index)));
        }
        Ok(())
    }

    /// Fills a box in the order that all formats store one: x fastest, then z, then y.
    pub fn fill(
        &mut self,
        corner: Pos,
        size: Size,
        mut slot_at: impl FnMut(&mut Self, usize) -> Result<Slot, Fault>,
    ) -> Result<(), Fault> {
        let mut at = Pos::default();
        for index in 0..size.cell_count()? {
            let slot = slot_at(self, index)?;
            self.put(corner + at, slot)?;
            at = match at {
                Pos { x, y, z } if x + 1 < size.0.x => Pos::new(x + 1, y, z),
                Pos { y, z, .. } if z + 1 < size.0.z => Pos::new(0, y, z + 1),
                Pos { y, .. } => Pos::new(0, y + 1, 0),
            };
        }
        Ok(())
    }

    pub fn finish(self, format: Format, size: Size) -> Result<Build, Fault> {
        let Self { names, mut cells, .. } = self;
        // Where regions overlap, the later block wins.
        cells.reverse();
        cells.sort_by_key(|&(pos, _)| pos);
        cells.dedup_by_key(|&mut (pos, _)| pos);

        let mut is_used = vec![false; names.len()];
        cells.iter().for_each(|&(_, index)| is_used[index.0 as usize] = true);
        let used = names.iter().zip(is_used).filter(|(_, is_used)| *is_used);
        let unknown: BTreeSet<String> = used.filter_map(|((_, resolved), _)| resolved.unknown.clone()).collect();
        let table = names::extended(&vanilla::table(), &unknown);
        let mut states = Vec::with_capacity(names.len());
        for (name, resolved) in &names {
            states.push(if resolved.unknown.is_some() { names::resolve(&table, name)?.state } else { resolved.state });
        }
        cells.iter_mut().for_each(|(_, state)| *state = states[state.0 as usize]);
        let unknown_blocks = unknown.into_iter().take(limits::UNKNOWN_BLOCK_COUNT).collect();
        Ok(Build { format, size: size.0, cells, table, unknown_blocks })
    }
}

#[cold]
pub fn not_in_palette(index: impl std::fmt::Display) -> Fault {
    Fault::damaged(format_args!("a block refers to entry {index} of the palette, which has none"))
}
