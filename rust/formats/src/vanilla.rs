//! The built-in tables, which `scripts/block-table` generates.

use std::io::Read;
use std::sync::{Arc, LazyLock};

use corbel_engine::blocks::BlockTable;
use flate2::read::GzDecoder;

/// Every block of Minecraft 26.2, with the game's own state ids. Unpacked on first use.
pub fn table() -> Arc<BlockTable> {
    static TABLE: LazyLock<Arc<BlockTable>> = LazyLock::new(|| {
        let json = unpack(include_bytes!("../data/blocks.json.gz"));
        Arc::new(BlockTable::from_json(&json).expect("the built-in table is generated in this shape"))
    });
    Arc::clone(&TABLE)
}

/// The numeric id, data value and state of every block from before 1.13.
pub(crate) fn legacy_ids() -> &'static [(u16, u8, String)] {
    static IDS: LazyLock<Vec<(u16, u8, String)>> = LazyLock::new(|| {
        let json = unpack(include_bytes!("../data/legacy-ids.json.gz"));
        serde_json::from_slice(&json).expect("the built-in table is generated in this shape")
    });
    &IDS
}

fn unpack(gzip: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(gzip).read_to_end(&mut bytes).expect("the built-in tables are generated as gzip");
    bytes
}
