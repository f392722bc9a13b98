//! The map of risky roofs.

use std::path::Path;
use std::sync::Mutex;

use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::terrain::{Roof, roofs};
use corbel_engine::world::{Cells, World};
use rayon::prelude::*;

use super::land::{Land, around};
use super::report::RoofCounts;
use super::rock::is_rock;
use crate::picture::{Map, SCALE, Swatch};
use crate::{files, output};

const LEGEND: [Swatch; 4] = [
    Swatch::new("no roof", [0xdd, 0xdd, 0xd8]),
    Swatch::new("sound", SCALE[1]),
    Swatch::new("at the limit of its reach", SCALE[4]),
    Swatch::new("no pillar in reach", SCALE[6]),
];

fn swatch(roof: &Roof) -> usize {
    match roof.spare_reach {
        Some(1..) => 1,
        Some(0) => 2,
        None => 3,
    }
}

pub fn draw(land: &Land, chunks: &[ChunkPos], path: &Path, world: &Path) -> anyhow::Result<RoofCounts> {
    let bar = output::progress("Mapping", Some(chunks.len() as u64));
    let sheet = Mutex::new((Map::new(LEGEND.into()), [0; LEGEND.len()]));
    chunks.par_iter().for_each(|&chunk| {
        let roofs = roofs_of(land, chunk);
        let (map, counts) = &mut *sheet.lock().expect("marking a map cannot panic");
        (0..256).map(|column| chunk.section(0).cell(column)).for_each(|pos| map.mark(pos.x, pos.z, 0));
        for roof in &roofs {
            map.mark(roof.pos.x, roof.pos.z, swatch(roof));
            counts[swatch(roof)] += 1;
        }
        bar.inc(1);
    });
    let (map, [_, sound, at_limit, unsupported]) = sheet.into_inner().expect("marking a map cannot panic");
    map.save(path, &files::name(world), "The weakest roof in each column")?;
    Ok(RoofCounts { sound, at_limit, unsupported })
}

fn roofs_of(land: &Land, chunk: ChunkPos) -> Vec<Roof> {
    let heights = &land.dimension.heights;
    let mut mirror = World::new(land.materials.clone(), heights.clone());
    for (pos, column) in around(chunk).filter_map(|pos| Some((pos, land.column(pos)?))) {
        mirror.load_chunk(pos);
        mirror.section_heights().for_each(|y| mirror.install(pos.section(y), Cells::uniform(Default::default())));
        column.into_iter().for_each(|(y, cells)| mirror.install(pos.section(y), Cells::clone(&cells)));
    }
    let corner = |column, y| Pos { y, ..chunk.section(0).cell(column) };
    let bounds = Bounds::between(corner(0, *heights.start()), corner(255, *heights.end()));
    let mut roofs = roofs(&mirror, &land.config.cave_ins, bounds);
    roofs.retain(|roof| mirror.cell(roof.pos).is_some_and(|cell| is_rock(land.materials.table(), cell.state)));
    roofs
}
