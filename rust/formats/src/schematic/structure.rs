//! The game's own structure files: a list of blocks with their positions.

use corbel_engine::grid::Pos;
use serde::Deserialize;

use super::draft::{Draft, Size, not_in_palette};
use super::{Build, Format};
use crate::nbt::{Capped, Document, Palette, Triple};
use crate::{Fault, limits};

#[derive(Deserialize)]
struct Structure<'a> {
    size: Triple,
    #[serde(borrow)]
    palette: Option<Palette<'a>>,
    /// Variants, such as a shipwreck's kinds of wood. The first is read.
    #[serde(borrow, default)]
    palettes: Capped<Palette<'a>, 64>,
    blocks: Capped<Placed, { limits::BLOCK_COUNT }>,
}

#[derive(Deserialize)]
struct Placed {
    pos: Triple,
    state: u32,
}

pub fn read(document: Document) -> Result<Build, Fault> {
    let structure: Structure = document.parse()?;
    let size = Size::new(structure.size.0.map(i64::from))?;
    let mut draft = Draft::default();
    let palette = structure.palettes.0.into_iter().next().or(structure.palette).unwrap_or_default();
    let slots = draft.slots(&palette)?;
    for Placed { pos, state } in structure.blocks.0 {
        let pos = Pos::from(pos.0);
        if !size.contains(pos) {
            return Err(Fault::damaged(format_args!("the block at {pos} is outside the declared size")));
        }
        draft.put(pos, *slots.get(state as usize).ok_or_else(|| not_in_palette(state))?)?;
    }
    draft.finish(Format::Structure, size)
}
