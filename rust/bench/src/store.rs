//! What a million built blocks take on disk, and how long the engine's thread takes to save them.

use std::sync::Arc;

use anyhow::ensure;
use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::{BlockTable, StateId};
use corbel_engine::config::Config;
use corbel_engine::grid::Pos;
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{Event, LevelId, ServerEvent, WorldEvent};
use corbel_store::Session;

use crate::harness::{Bench, note, time_ms};
use crate::inputs;

const BLOCK_COUNT: usize = 1_000_000;

pub fn run(bench: &mut Bench) {
    for name in ["cottage-v2.schem", "mansion.litematic", inputs::CATHEDRAL] {
        bench.case(&format!("store/{name}"), || {
            let build = inputs::build(name)?;
            let materials = Materials::new(build.table.clone(), &Config::default());
            let solids: Vec<_> = build.cells.iter().filter(|cell| materials.traits(cell.1).is_solid()).collect();
            // Copies stand apart and off the grid of sections, as the houses of a server do.
            let step = build.size.offset(21, 0, 21);
            let copy = |i: i32| {
                solids.iter().map(move |&&(pos, state)| (pos.offset(i % 40 * step.x, i % 16, i / 40 * step.z), state))
            };
            save(&build.table, (0..).flat_map(copy).take(BLOCK_COUNT))
        });
    }
}

fn save(table: &Arc<BlockTable>, blocks: impl Iterator<Item = (Pos, StateId)>) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let mut session = Session::open(Some(folder.path()))?;
    let mut tick = |events: Vec<Event>| session.tick(events.into_iter().map(|event| (LevelId(0), event)).collect());
    let json = serde_json::to_vec(&table.blocks().map(|(_, block)| block).collect::<Vec<_>>())?;
    // With no config the physics is off, and only the ledgers are kept.
    let opened = WorldEvent::LevelOpened { name: "minecraft:overworld".into(), min_y: -64, max_y: 319, seed: 0 };
    tick(vec![ServerEvent::Table { json }.into(), opened.into()])?;
    let mut loaded = std::collections::BTreeSet::new();
    let place = |(pos, after): (Pos, StateId)| {
        let load = loaded.insert(pos.chunk()).then_some(WorldEvent::ChunkLoaded { chunk: pos.chunk() });
        let change =
            WorldEvent::BlockChanged { pos, before: StateId::AIR, after, cause: Cause::Place, actor: ActorId(1) };
        load.into_iter().chain([change]).map(Event::from)
    };
    tick(blocks.flat_map(place).collect())?;
    let (save_ms, saved) = time_ms(|| tick(vec![ServerEvent::Saved {}.into()]));
    saved?;
    ensure!(session.engine().census().built_blocks == BLOCK_COUNT as u64, "not every block is built");

    let bytes_per_block = || -> std::io::Result<f64> {
        Ok(std::fs::metadata(folder.path().join("store-1.redb"))?.len() as f64 / BLOCK_COUNT as f64)
    };
    let open = bytes_per_block()?;
    session.close();
    note(format_args!(
        "{:.2} bytes a block after a stop, {open:.2} while running; saved in {save_ms:.0} ms",
        bytes_per_block()?
    ));
    Ok(())
}
