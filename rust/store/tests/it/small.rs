//! A table of a few blocks, with which an engine starts in a millisecond, and seeded dice.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::protocol::{Batch, Event, LevelId, RequestId, ServerEvent};
use corbel_store::Session;

const NAMES: &str = "air bedrock stone dirt sand gravel cobblestone stone_bricks cracked_stone_bricks oak_planks oak_log \
    oak_leaves glass iron_block obsidian diamond_ore ice oak_slab chest barrel shulker_box torch water fire";

pub static TABLE: LazyLock<Arc<BlockTable>> = LazyLock::new(|| {
    let vanilla = corbel_formats::vanilla::table();
    let block = |name| {
        let mut block = vanilla.block(vanilla.find(name).expect(name)).clone();
        if name == "fire" {
            block.states.retain(|state| state.default);
        }
        block
    };
    Arc::new(BlockTable::new(NAMES.split_whitespace().map(block).collect()).unwrap())
});

pub fn state(name: &str) -> StateId {
    TABLE.parse_state(name).expect(name)
}

/// Every test runs on this day, since the history has dates in it and forgets by them.
pub const TODAY_S: u64 = 1_800_000_000;

pub fn session_in(folder: &Path) -> Session {
    let mut session = Session::open(Some(folder)).unwrap();
    session.stop_clock(TODAY_S);
    session
}

/// What a server says first.
pub fn greeting(config: &[u8]) -> Batch<Event> {
    static JSON: LazyLock<Vec<u8>> =
        LazyLock::new(|| serde_json::to_vec(&TABLE.blocks().map(|(_, block)| block).collect::<Vec<_>>()).unwrap());
    [ServerEvent::Table { json: JSON.clone() }, ServerEvent::Configure { request: RequestId(0), file: config.into() }]
        .map(|event| (LevelId(0), event.into()))
        .into()
}

/// SplitMix64, so that a seed means the same for ever.
pub struct Dice(pub u64);

impl Dice {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count as u64) as usize
    }

    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1) as usize) as i32
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}
