//! MCEdit schematics, from before 1.13: a numeric id and a data value for each cell.

use corbel_engine::grid::Pos;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::draft::{Draft, Size};
use super::{Build, Format};
use crate::nbt::{Document, Entries, Entry};
use crate::{Fault, limits, vanilla};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic<'a> {
    width: i32,
    height: i32,
    length: i32,
    materials: Option<String>,
    blocks: &'a [u8],
    #[serde(default)]
    data: &'a [u8],
    /// The high four bits of each id, two to a byte.
    #[serde(default)]
    add_blocks: &'a [u8],
    /// The same, one to a byte, from early versions of Schematica.
    #[serde(default)]
    add: &'a [u8],
    #[serde(rename = "WEOffsetX")]
    world_edit_offset: Option<IgnoredAny>,
    #[serde(rename = "WEOriginX")]
    world_edit_origin: Option<IgnoredAny>,
    #[serde(default)]
    schematica_mapping: Entries<i32, { limits::PALETTE_LENGTH }>,
    #[serde(default, rename = "BlockIDs")]
    block_ids: Entries<String, { limits::PALETTE_LENGTH }>,
}

const ID_COUNT: usize = 4096;

pub fn read(document: Document) -> Result<Build, Fault> {
    let schematic: Schematic = document.parse()?;
    if schematic.materials.as_deref().is_some_and(|materials| materials.eq_ignore_ascii_case("pocket")) {
        return Err(Fault::Unsupported("the schematic has Pocket Edition's block ids".into()));
    }
    let size = Size::of_shorts([schematic.width, schematic.height, schematic.length])?;
    let cell_count = size.cell_count()?;
    if schematic.blocks.len() < cell_count || (1..cell_count).contains(&schematic.data.len()) {
        return Err(size.shortfall());
    }
    let mut slots = vec![None; ID_COUNT * 16];
    let mut draft = Draft::default();
    draft.fill(Pos::default(), size, |draft, cell| {
        let (id, data) = (schematic.id(cell), schematic.data.get(cell).map_or(0, |data| data & 15));
        Ok(match &mut slots[usize::from(id) * 16 + usize::from(data)] {
            Some(slot) => *slot,
            unmet => *unmet.insert(draft.slot(&schematic.name(id, data))?),
        })
    })?;
    draft.finish(Format::Legacy, size)
}

impl Schematic<'_> {
    fn id(&self, cell: usize) -> u16 {
        // WorldEdit puts the first of two cells in the low half of the byte; MCEdit and Schematica, in the high half.
        let is_world_edit = self.world_edit_offset.is_some() || self.world_edit_origin.is_some();
        let high = match self.add_blocks.get(cell / 2) {
            Some(&pair) if cell.is_multiple_of(2) == is_world_edit => pair,
            Some(&pair) => pair >> 4,
            None => self.add.get(cell).copied().unwrap_or(0),
        };
        u16::from(high & 15) << 8 | u16::from(self.blocks[cell])
    }

    fn name(&self, id: u16, data: u8) -> String {
        let from_schematica = self.schematica_mapping.0.iter().find(|entry| entry.1 == i32::from(id));
        let from_mcedit = || self.block_ids.0.iter().find(|entry| entry.0.parse() == Ok(id)).map(|entry| &entry.1);
        let own_name = from_schematica.map(|Entry(name, _)| name).or_else(from_mcedit);
        // High bits of the data value often hold only a passing state, such as a leaf's decay.
        let usual_name = [data, data & 7, data & 3, 0]
            .iter()
            .find_map(|&data| vanilla::legacy_ids().iter().find(|entry| (entry.0, entry.1) == (id, data)))
            .or_else(|| vanilla::legacy_ids().iter().find(|entry| entry.0 == id));
        match (own_name, usual_name) {
            (Some(name), _) if name.contains(':') && !name.starts_with("minecraft:") => name.clone(),
            // A stair's shape was not saved, and the table's choice is a corner.
            (_, Some((_, _, name))) => name.replace("shape=outer_right", "shape=straight"),
            (Some(name), None) => name.clone(),
            (None, None) => format!("unknown:id_{id}"),
        }
    }
}
