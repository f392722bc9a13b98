//! Litematica: any number of regions, each with its own palette.

use corbel_engine::grid::Pos;
use serde::Deserialize;

use super::draft::{Draft, Size, not_in_palette};
use super::{Build, Format};
use crate::nbt::{self, Document, Entries, Entry, Palette};
use crate::{Fault, limits};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct File<'a> {
    #[serde(default)]
    version: i32,
    #[serde(borrow)]
    regions: Entries<Region<'a>, { limits::REGION_COUNT }>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Region<'a> {
    position: Vector,
    size: Vector,
    #[serde(borrow)]
    block_state_palette: Palette<'a>,
    block_states: &'a [u8],
}

#[derive(Clone, Copy, Deserialize)]
struct Vector {
    x: i32,
    y: i32,
    z: i32,
}

impl Vector {
    fn along(self, axis: usize) -> i64 {
        [self.x, self.y, self.z][axis].into()
    }
}

impl Region<'_> {
    fn side(&self, axis: usize) -> i64 {
        self.size.along(axis).abs()
    }

    /// A negative size runs back from the position. The blocks are stored from the lowest corner all the same.
    fn start(&self, axis: usize) -> i64 {
        self.position.along(axis) + (self.size.along(axis) + 1).min(0)
    }
}

const AXES: [usize; 3] = [0, 1, 2];

pub fn read(document: Document) -> Result<Build, Fault> {
    let file: File = document.parse()?;
    let regions =
        || file.regions.0.iter().map(|Entry(_, region)| region).filter(|r| AXES.iter().all(|&a| r.side(a) > 0));
    let start = AXES.map(|axis| regions().map(|region| region.start(axis)).min().unwrap_or(0));
    let end = AXES.map(|axis| regions().map(|region| region.start(axis) + region.side(axis)).max().unwrap_or(0));
    let whole = Size::new(AXES.map(|axis| end[axis] - start[axis]))?;

    let mut draft = Draft::default();
    let mut total_cell_count = 0;
    for region in regions() {
        let size = Size::new(AXES.map(|axis| region.side(axis)))?;
        let cell_count = size.cell_count()? as u64;
        total_cell_count += cell_count;
        if total_cell_count > limits::CELL_COUNT {
            return Err(Fault::TooLarge(format!("the regions are over the limit of {} cells", limits::CELL_COUNT)));
        }
        let slots = draft.slots(&region.block_state_palette)?;
        let bits = u64::from(nbt::index_bits(slots.len()).max(2));
        let words = region.block_states.as_chunks::<8>().0;
        if (words.len() as u64) < (cell_count * bits).div_ceil(64) {
            return Err(size.shortfall());
        }
        let word = |i: usize| words.get(i).map_or(0, |&word| u128::from(u64::from_be_bytes(word)));
        let corner = Pos::from(AXES.map(|axis| (region.start(axis) - start[axis]) as i32));
        draft.fill(corner, size, |_, cell| {
            // Unlike in a chunk, an index may span two words.
            let bit = cell as u64 * bits;
            let first = (bit / 64) as usize;
            let index = ((word(first) | word(first + 1) << 64) >> (bit % 64)) as usize & ((1 << bits) - 1);
            slots.get(index).copied().ok_or_else(|| not_in_palette(index))
        })?;
    }
    draft.finish(Format::Litematica { version: file.version }, whole)
}
