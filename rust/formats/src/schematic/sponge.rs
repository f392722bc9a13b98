//! Sponge schematics, as WorldEdit writes them: a palette, and a varint for each cell.

use corbel_engine::grid::Pos;
use serde::Deserialize;

use super::draft::{Draft, Size, not_in_palette};
use super::{Build, Format};
use crate::nbt::{Document, Entries, Entry};
use crate::{Fault, limits};

type Palette = Entries<u32, { limits::PALETTE_LENGTH }>;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic<'a> {
    version: Option<i32>,
    width: i32,
    height: i32,
    length: i32,
    /// Versions 1 and 2.
    #[serde(default)]
    palette: Palette,
    block_data: Option<&'a [u8]>,
    /// Version 3.
    #[serde(borrow)]
    blocks: Option<Blocks<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Blocks<'a> {
    #[serde(alias = "BlockPalette")]
    palette: Palette,
    #[serde(alias = "BlockData")]
    data: &'a [u8],
}

pub fn read(document: Document) -> Result<Build, Fault> {
    decode(document.parse()?)
}

/// Version 3 puts the schematic inside the root compound.
pub fn read_wrapped(document: Document) -> Result<Build, Fault> {
    #[derive(Deserialize)]
    struct Root<'a> {
        #[serde(borrow, rename = "Schematic")]
        schematic: Schematic<'a>,
    }
    decode(document.parse::<Root>()?.schematic)
}

fn decode(schematic: Schematic) -> Result<Build, Fault> {
    let size = Size::of_shorts([schematic.width, schematic.height, schematic.length])?;
    let cell_count = size.cell_count()?;
    let version = schematic.version.unwrap_or(1);
    let mut draft = Draft::default();
    let blocks = schematic.blocks.or(schematic.block_data.map(|data| Blocks { palette: schematic.palette, data }));
    match blocks {
        Some(Blocks { data, .. }) if data.len() < cell_count => return Err(size.shortfall()),
        Some(Blocks { palette, mut data }) => {
            // The numbers need not be consecutive: some writers use the game's own.
            let mut slots = Vec::with_capacity(palette.0.len());
            for Entry(name, index) in &palette.0 {
                slots.push((*index, draft.slot(name)?));
            }
            slots.sort_by_key(|&(index, _)| index);
            draft.fill(Pos::default(), size, |_, _| {
                let index = varint(&mut data)?.ok_or_else(|| size.shortfall())?;
                match slots.get(index as usize) {
                    Some(&(own, slot)) if own == index => Ok(slot),
                    _ => match slots.binary_search_by_key(&index, |&(index, _)| index) {
                        Ok(i) => Ok(slots[i].1),
                        Err(_) => Err(not_in_palette(index)),
                    },
                }
            })?;
        }
        // Version 3 may hold only biomes or entities.
        None if version == 3 => {}
        None if version > 3 => return Err(Fault::Unsupported(format!("Sponge schematics of version {version}"))),
        None => return Err(Fault::damaged("the schematic has no BlockData")),
    }
    draft.finish(Format::Sponge { version }, size)
}

#[inline]
fn varint(data: &mut &[u8]) -> Result<Option<u32>, Fault> {
    let mut value = 0;
    for shift in [0, 7, 14, 21, 28] {
        let Some(&byte) = data.split_off_first() else { return Ok(None) };
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(Some(value));
        }
    }
    Err(Fault::damaged("a block's palette index is longer than five bytes"))
}
