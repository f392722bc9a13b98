//! What a block looks like. The game's textures and models are not ours to ship, so colour goes by the words in a
//! block's name and shape by its properties. Neither has any effect on the physics.

use corbel_engine::blocks::{Block, BlockTable, State, StateId};
use serde::Serialize;

use super::swatch::{Rgb, rgb};
use crate::words;

/// The lowest and the highest corner of a box, in sixteenths of the cell.
pub type Cuboid = [[u8; 3]; 2];

const CUBE: Cuboid = [[0, 0, 0], [16, 16, 16]];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Look {
    pub name: String,
    pub colour: Rgb,
    pub shape: Vec<Cuboid>,
}

impl Look {
    /// A whole block of a material that is known only by name.
    pub fn cube(name: &str) -> Self {
        Self { name: name.to_owned(), colour: colour(name, ""), shape: vec![CUBE] }
    }

    /// What a build is stood on.
    pub fn ground() -> Self {
        Self { colour: rgb(0xa9bd8c), ..Self::cube("ground") }
    }

    /// Nothing for air, and for what can be walked through.
    pub fn of_state(table: &BlockTable, id: StateId) -> Option<Self> {
        let (block, state) = (table.block_of(id), table.state(id));
        (state.volume > 0.0 || state.liquid).then(|| Self {
            name: words::block(&block.name),
            colour: colour(block.path(), &block.sound),
            shape: shape(block, state),
        })
    }

    pub fn is_cube(&self) -> bool {
        self.shape == [CUBE]
    }
}

/// The first entry that a name holds as whole words decides.
#[rustfmt::skip]
const COLOURS: &[(&str, u32)] = &[
    ("water", 0x5b8fd9), ("lava", 0xe8701a), ("leaves", 0x4f8a35), ("grass", 0x7cb252), ("moss", 0x62833a),
    ("red_sand", 0xbe6721), ("red_sandstone", 0xb5621f), ("nether_brick", 0x3d1f25), ("nether_bricks", 0x3d1f25),
    ("ice", 0x9dc0f7), ("light_blue", 0x4aaed6), ("light_gray", 0x989890), ("white", 0xe6e9e9), ("orange", 0xe8781e),
    ("magenta", 0xb84ab0), ("yellow", 0xf0c330), ("lime", 0x74b626), ("pink", 0xe890ab), ("gray", 0x4b5054),
    ("cyan", 0x1d8791), ("purple", 0x7a33a8), ("blue", 0x3b42a0), ("brown", 0x74492b), ("green", 0x566e22),
    ("red", 0xa12e28), ("black", 0x232327), ("glass", 0xc4e4ee), ("dark_oak", 0x4d3219), ("pale_oak", 0xe2d8d5),
    ("spruce", 0x755632), ("birch", 0xcdbb82), ("jungle", 0xa47552), ("acacia", 0xac5c33), ("mangrove", 0x773631),
    ("cherry", 0xe2b2ac), ("bamboo", 0xc4b050), ("crimson", 0x6a344b), ("warped", 0x2d6b66), ("oak_log", 0x7a5f36),
    ("oak", 0xb08d55), ("deepslate", 0x55555a), ("blackstone", 0x36303a), ("basalt", 0x55555c), ("obsidian", 0x241a36),
    ("bedrock", 0x484848), ("netherrack", 0x6f3131), ("end_stone", 0xdcdfa2), ("sandstone", 0xd9cc9d), ("sand", 0xdcd0a4),
    ("granite", 0x9a6a58), ("diorite", 0xc1c1c2), ("calcite", 0xdfe0dc), ("quartz", 0xece6df), ("snow", 0xf4fafa),
    ("prismarine", 0x60a395), ("purpur", 0xa97ea9), ("mossy", 0x7b876a), ("mud", 0x8a6a50), ("cobblestone", 0x858585),
    ("stone", 0x9a9a9a), ("brick", 0x9b5b4a), ("bricks", 0x9b5b4a), ("terracotta", 0x985e44), ("gravel", 0x8d8684),
    ("dirt", 0x8a6344), ("soil", 0x8a6344), ("podzol", 0x62431f), ("farmland", 0x6b472a), ("clay", 0xa1a7b4),
    ("oxidized", 0x55a387), ("copper", 0xc06c50), ("gold", 0xf2cf3f), ("iron", 0xd4d4d4), ("metal", 0xc3c7cc),
    ("diamond", 0x68e3dc), ("hay", 0xbd9f20), ("glowstone", 0xf0c870), ("wool", 0xe6e9e9), ("wood", 0xb08d55),
];

fn colour(name: &str, sound: &str) -> Rgb {
    let by_words = |text: &str| {
        let padded = format!("_{text}_");
        COLOURS.iter().find(|(words, _)| padded.contains(&format!("_{words}_"))).map(|&(_, hex)| hex)
    };
    rgb(by_words(name).or_else(|| by_words(sound)).unwrap_or(0x9a9a9a))
}

fn shape(block: &Block, state: &State) -> Vec<Cuboid> {
    let is = |name, value| state.property(name) == Some(value);
    let layer = |low, high| [[0, low, 0], [16, high, 16]];
    if state.volume >= 0.8 || state.liquid {
        vec![CUBE]
    } else if let (Some(facing), true) = (state.property("facing"), block.has_tag("minecraft:stairs")) {
        let (base, [low, high]) = if is("half", "top") { (layer(8, 16), [0, 8]) } else { (layer(0, 8), [8, 16]) };
        let step = match facing {
            "north" => [[0, low, 0], [16, high, 8]],
            "south" => [[0, low, 8], [16, high, 16]],
            "west" => [[0, low, 0], [8, high, 16]],
            _ => [[8, low, 0], [16, high, 16]],
        };
        vec![base, step]
    } else if state.property("north").is_some() {
        post_with_arms(state, if block.has_tag("minecraft:walls") { 4 } else { 2 })
    } else {
        let height = ((state.volume * 16.0).round() as u8).clamp(1, 16);
        vec![if is("type", "top") || is("half", "top") { layer(16 - height, 16) } else { layer(0, height) }]
    }
}

/// A wall, a fence or a pane.
fn post_with_arms(state: &State, half_width: u8) -> Vec<Cuboid> {
    let (near, far) = (8 - half_width, 8 + half_width);
    let joins = |side| !matches!(state.property(side), None | Some("false" | "none"));
    let reach = |low, high| (if joins(low) { 0 } else { near }, if joins(high) { 16 } else { far });
    let (along_x, along_z) = (reach("west", "east"), reach("north", "south"));
    let run_x = [[along_x.0, 0, near], [along_x.1, 16, far]];
    let run_z = [[near, 0, along_z.0], [far, 16, along_z.1]];
    match (along_x == (near, far), along_z == (near, far)) {
        (true, _) => vec![run_z],
        (false, true) => vec![run_x],
        (false, false) => vec![run_x, run_z],
    }
}
