//! Real builds and worlds, which are not in the repository.

use corbel_engine::config::Config;
use corbel_engine::grid::Pos;
use corbel_engine::load::LoadModel;
use corbel_engine::load::elastic::{Elastic, Options};
use corbel_engine::load::settle::Settle;
use corbel_engine::materials::Materials;
use corbel_formats::standing::Standing;
use corbel_formats::{Build, World};

use crate::shared::shared;

#[test]
fn every_real_build_has_its_recorded_size_and_block_count() {
    let Some(folder) = shared("builds") else { return };
    for (name, format, size, block_count) in [
        ("gothic-cathedral.litematic", "Litematica v7", [188, 131, 75], 111_635),
        ("hill-castle.schematic", "legacy MCEdit", [86, 82, 101], 113_270),
        ("stone-cathedral.nbt", "vanilla structure", [45, 32, 38], 10_863),
        ("mansion.litematic", "Litematica v5", [39, 41, 40], 7815),
        ("timber-house.schem", "Sponge v2", [21, 28, 20], 3201),
        ("viking-house.schematic", "legacy MCEdit", [23, 35, 23], 2492),
        ("cottage-v2.schem", "Sponge v2", [17, 12, 12], 627),
        ("cottage-v3.schem", "Sponge v3", [17, 12, 12], 627),
        ("tall-house.nbt", "vanilla structure", [19, 21, 26], 1831),
        ("cartographer-tower.nbt", "vanilla structure", [22, 48, 21], 2545),
        ("floating-castle-tower.nbt", "vanilla structure", [29, 48, 31], 8238),
        ("stone-bridge.nbt", "vanilla structure", [9, 9, 31], 697),
        ("wood-bridge.nbt", "vanilla structure", [5, 7, 27], 340),
        ("big-oak.nbt", "vanilla structure", [26, 22, 22], 2391),
        ("letters-multi-region.litematic", "Litematica v5", [29, 14, 1], 122),
        ("terrain-column.schem", "Sponge v3", [32, 384, 32], 101_763),
    ] {
        let build = Build::read(&folder.join(name)).unwrap();
        let found = (build.format.to_string(), build.size, build.cells.len());
        assert_eq!(found, (format.to_owned(), Pos::from(size), block_count), "{name}");
        assert_eq!(build.unknown_blocks, [""; 0], "{name}");
    }
}

#[test]
fn the_two_cottages_are_the_same_blocks() {
    let Some(folder) = shared("builds") else { return };
    let [old, new] = ["cottage-v2.schem", "cottage-v3.schem"].map(|name| Build::read(&folder.join(name)).unwrap());
    assert_eq!(old.cells, new.cells);
}

#[test]
fn every_real_world_has_its_recorded_chunks_extent_and_block_count() {
    let Some(folder) = shared("worlds") else { return };
    for (name, dimension, (finished, stored), [min, max], block_count) in [
        ("plains-village-26.1", "overworld", (225, 702), [[-256, -64, -240], [-17, 319, -1]], 6_728_836),
        (
            "dark-forest-26.1",
            "overworld",
            (72 + 86, 380 + 417),
            [[-160, -64, 0], [127, 319, 143]],
            2_283_970 + 3_106_522,
        ),
        ("flat-village-1.21.11", "overworld", (466, 923), [[0, -64, 0], [495, 319, 287]], 480_595),
        ("ice-spikes-1.21.11", "overworld", (70, 378), [[1024, -64, 512], [1183, 319, 623]], 2_186_219),
        ("birch-caves-1.19.4", "overworld", (144, 529), [[0, -64, 0], [191, 319, 191]], 4_371_676),
        ("outpost-1.20.4", "overworld", (5, 5), [[-1520, -64, -1392], [-1441, 319, -1345]], 163_228),
        ("nether-bastion-1.18.1", "the_nether", (288, 557), [[-288, 0, -256], [-1, 255, -1]], 6_768_931),
        ("end-1.21", "the_end", (225, 676), [[0, 0, 0], [239, 255, 239]], 219_167),
    ] {
        let world = World::open(&folder.join(name)).unwrap();
        let scan = world.scan(|chunk| {
            let corner = chunk.pos.section(chunk.min_section_y).cell(0);
            ([corner, corner.offset(15, 16 * chunk.sections.len() as i32 - 1, 15)], chunk.block_count)
        });
        assert!(
            scan.bad.is_empty() && world.unknown_blocks().is_empty(),
            "{:?} {:?}",
            scan.bad,
            world.unknown_blocks()
        );
        assert_eq!(world.dimension(), format!("minecraft:{dimension}"));
        assert_eq!((scan.finished.len(), scan.finished.len() + scan.unfinished_count), (finished, stored), "{name}");
        let bounds =
            corbel_engine::grid::Bounds::enclosing(scan.finished.iter().flat_map(|(_, found)| found.0)).unwrap();
        assert_eq!([bounds.min, bounds.max], [min, max].map(Pos::from), "{name}");
        assert_eq!(scan.finished.iter().map(|(_, found)| found.1).sum::<u64>(), block_count, "{name}");
    }
}

#[test]
fn real_houses_stand_in_the_default_materials() {
    let Some(folder) = shared("builds") else { return };
    for name in [
        "cottage-v2.schem",
        "cottage-v3.schem",
        "timber-house.schem",
        "viking-house.schematic",
        "tall-house.nbt",
        "mansion.litematic",
        "stone-cathedral.nbt",
    ] {
        let build = Build::read(&folder.join(name)).unwrap();
        let materials = Materials::new(build.table.clone(), &Config::default());
        let standing = Standing::new(&build, &materials, None);
        let mut model = Elastic::new(materials.list().clone(), Options::default());
        standing.fill(&mut model);
        assert!(Settle::default().finish(&mut model).is_converged);
        let lost_count = standing.members.len() - model.member_count();
        println!("{name} loses {lost_count} of {}; the peak is then {:?}", standing.members.len(), model.peak());
        assert!(100 * lost_count < standing.members.len(), "{name}");
    }
}
