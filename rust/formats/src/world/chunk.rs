//! The NBT of one chunk, as the game has saved it since 1.18.

use std::sync::Arc;

use corbel_engine::blocks::StateId;
use corbel_engine::grid::{ChunkPos, Pos, SectionPos};
use corbel_engine::sandbox::Column;
use corbel_engine::world::Cells;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::states::States;
use crate::Fault;
use crate::nbt::{self, Capped, Document, Palette};

#[derive(Clone, Debug)]
pub enum Stored {
    /// The game never generated it.
    Absent,
    /// The game began it, at the edge of explored land. Its blocks are unknown: neither air nor final.
    Unfinished,
    Finished(Chunk),
}

#[derive(Clone, Debug)]
pub struct Chunk {
    pub pos: ChunkPos,
    pub min_section_y: i32,
    /// From the bottom up, without gaps.
    pub sections: Vec<Cells>,
    /// Of all but air.
    pub block_count: u64,
}

impl Chunk {
    /// None outside the chunk, and above or below its sections.
    pub fn state_at(&self, pos: Pos) -> Option<StateId> {
        let section = self.sections.get(usize::try_from(pos.section().y - self.min_section_y).ok()?)?;
        (pos.chunk() == self.pos).then(|| section.get(pos.index()))
    }

    pub fn into_column(self) -> Column {
        (self.min_section_y..).zip(self.sections.into_iter().map(Arc::new)).collect()
    }
}

/// Read first, since most chunks at a world's edge need nothing more.
#[derive(Deserialize)]
struct Outline {
    #[serde(rename = "Status")]
    status: Option<String>,
    /// As some servers write it.
    #[serde(rename = "status")]
    lower_case_status: Option<String>,
    #[serde(rename = "xPos")]
    x: Option<i32>,
    #[serde(rename = "zPos")]
    z: Option<i32>,
    #[serde(rename = "Level")]
    level: Option<IgnoredAny>,
    sections: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Contents<'a> {
    #[serde(rename = "yPos")]
    min_section_y: Option<i8>,
    #[serde(borrow)]
    sections: Capped<Section<'a>, 256>,
}

#[derive(Deserialize)]
struct Section<'a> {
    #[serde(rename = "Y")]
    y: i8,
    /// Missing from a section that holds only light.
    #[serde(borrow)]
    block_states: Option<BlockStates<'a>>,
}

#[derive(Deserialize)]
struct BlockStates<'a> {
    #[serde(borrow)]
    palette: Palette<'a>,
    #[serde(default)]
    data: &'a [u8],
}

/// Where a chunk says that it is.
pub fn own_position(bytes: &[u8]) -> Option<ChunkPos> {
    let outline: Outline = Document::check(bytes).and_then(Document::parse).ok()?;
    Some(ChunkPos { x: outline.x?, z: outline.z? })
}

pub fn decode(bytes: &[u8], pos: ChunkPos, states: &States) -> Result<Stored, Fault> {
    let document = Document::check(bytes)?;
    let outline: Outline = document.parse()?;
    match (outline.status.or(outline.lower_case_status).as_deref(), outline.sections) {
        (Some("full" | "minecraft:full"), _) => {}
        (Some(_), _) | (None, Some(_)) => return Ok(Stored::Unfinished),
        (None, None) if outline.level.is_some() => {
            return Err(Fault::Unsupported(
                "it was last saved before 1.18; the game's Optimize World updates it".into(),
            ));
        }
        (None, None) => return Err(Fault::NotWorld("it holds no terrain, like the files in entities/ and poi/")),
    }
    // A renamed region file moves all its chunks, as in the game. One chunk in another's place is a broken header.
    if let (Some(x), Some(z)) = (outline.x, outline.z)
        && ((x ^ pos.x) | (z ^ pos.z)) & 31 != 0
    {
        return Err(Fault::damaged(format_args!("its place in the file holds chunk {x},{z}")));
    }

    let contents: Contents = document.parse()?;
    let stored = || contents.sections.0.iter().filter_map(|section| Some((section.y, section.block_states.as_ref()?)));
    let bottom = i32::from(stored().map(|(y, _)| y).chain(contents.min_section_y).min().unwrap_or(0));
    let top = stored().map(|(y, _)| i32::from(y) + 1).max().unwrap_or(bottom);
    let mut sections = vec![Cells::uniform(StateId::AIR); (top - bottom) as usize];
    for (y, blocks) in stored() {
        let palette = states.resolve(&blocks.palette)?;
        let bits = if palette.len() <= 1 { 0 } else { nbt::index_bits(palette.len()).max(4) };
        sections[(i32::from(y) - bottom) as usize] = Cells::from_packed(palette, bits as u8, &nbt::words(blocks.data))
            .map_err(|cause| Fault::damaged(format_args!("in section {y}, {cause}")))?;
    }
    let air_count: usize = sections.iter().map(|cells| cells.count(|state| states.table().state(state).air)).sum();
    let block_count = (sections.len() * SectionPos::CELL_COUNT - air_count) as u64;
    Ok(Stored::Finished(Chunk { pos, min_section_y: bottom, sections, block_count }))
}
