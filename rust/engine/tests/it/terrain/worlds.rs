//! Real generated terrain and real builds, which are not in the repository.

use std::collections::BTreeMap;

use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::grid::{ChunkPos, Face};
use corbel_engine::materials::{Classes, Materials, Role};
use corbel_engine::protocol::{Action, WorldAction};
use corbel_engine::sandbox::{Column, Dimension};
use corbel_formats::Build;

use super::*;
use crate::support::{TABLE, shared};

struct Land {
    chunks: BTreeMap<ChunkPos, Column>,
    materials: Arc<Materials>,
    dimension: Dimension,
}

impl Land {
    fn open(name: &str) -> Option<Land> {
        let world = corbel_formats::World::open(&shared(&format!("worlds/{name}"))?).unwrap();
        let scan = world.scan(|chunk| (chunk.min_section_y..).zip(chunk.sections.into_iter().map(Arc::new)).collect());
        Some(Land {
            chunks: scan.finished.into_iter().collect(),
            materials: Arc::new(Materials::new(TABLE.clone(), &Config::default())),
            dimension: Dimension { name: world.dimension().into(), ..Dimension::default() },
        })
    }

    fn state(&self, pos: Pos) -> StateId {
        let section = self.chunks.get(&pos.chunk()).and_then(|column| column.iter().find(|(y, _)| *y == pos.y >> 4));
        section.map_or(state("bedrock"), |(_, cells)| cells.get(pos.index()))
    }

    fn is(&self, pos: Pos, class: Classes) -> bool {
        self.materials.traits(self.state(pos)).classes.has(class)
    }

    fn role(&self, pos: Pos) -> Role {
        self.materials.traits(self.state(pos)).role
    }

    /// A fresh copy of the chunks within a range.
    fn copy(&self, centre: Pos, range: i32) -> Sandbox {
        let mut world = Sandbox::new(self.materials.clone(), Config::default(), self.dimension.clone());
        let is_near =
            |chunk: &ChunkPos| (chunk.x - centre.chunk().x).abs().max((chunk.z - centre.chunk().z).abs()) <= range;
        self.chunks
            .iter()
            .filter(|(chunk, _)| is_near(chunk))
            .for_each(|(&chunk, column)| world.add_chunk(chunk, column.clone()));
        world
    }

    fn after_digging(&self, cells: &[Pos]) -> Sandbox {
        let mut world = self.copy(cells[0], 3);
        cells.iter().for_each(|&pos| world.dig(pos));
        settle(&mut world);
        world
    }

    /// An even sample of the cells of the given blocks that pass a test.
    fn sample(&self, count: usize, is_block: impl Fn(&str) -> bool, passes: impl Fn(Pos) -> bool) -> Vec<Pos> {
        let mut found = Vec::new();
        for (chunk, (y, cells)) in self.chunks.iter().flat_map(|(chunk, column)| column.iter().map(move |s| (chunk, s)))
        {
            let wanted: Vec<bool> =
                cells.palette().iter().map(|&state| is_block(TABLE.block_of(state).path())).collect();
            let indices = (0..4096).filter(|&index| wanted[cells.slot(index)]);
            found.extend(indices.map(|index| chunk.section(*y).cell(index)).filter(|&pos| passes(pos)));
        }
        assert!(!found.is_empty());
        let count = count.min(found.len());
        (0..count).map(|i| found[i * found.len() / count]).collect()
    }
}

const WORLDS: [&str; 8] = [
    "birch-caves-1.19.4",
    "dark-forest-26.1",
    "end-1.21",
    "flat-village-1.21.11",
    "ice-spikes-1.21.11",
    "nether-bastion-1.18.1",
    "outpost-1.20.4",
    "plains-village-26.1",
];

#[test]
fn installing_changes_no_block() {
    for land in WORLDS.into_iter().filter_map(Land::open) {
        let mut world = land.copy(Pos::default(), i32::MAX);
        // The first tick tells the host which blasts to leave to the engine.
        let is_notice = |action: &Action| matches!(action, Action::World(WorldAction::Sheltering { .. }));
        assert!(world.tick().iter().all(is_notice));
        assert!((1..6000).all(|_| world.tick().is_empty()));
    }
}

#[test]
fn ordinary_mining_is_quiet_and_never_reaches_the_surface() {
    let Some(land) = Land::open("birch-caves-1.19.4") else { return };
    let tunnel = |start: Pos| Bounds::between(start, start.offset(99, 1, 0));
    let is_solid = |pos: Pos| pos.x == 40 && tunnel(pos).grown(1).cells().all(|pos| land.role(pos) == Role::Solid);
    let start = land.sample(1, |block| block == "stone", is_solid)[0];
    let mut world = land.copy(start, i32::MAX);
    for pos in (0..200).map(|i| start.offset(i / 2, 1 - i % 2, 0)) {
        world.dig(pos);
        settle(&mut world);
    }
    assert_quiet(&mut world);

    let is_wall = |pos: Pos| pos.y < 45 && Face::HORIZONTAL.iter().any(|&face| land.role(pos.step(face)) == Role::Air);
    let mut quiet_count = 0;
    for wall in land.sample(200, |block| ["stone", "deepslate", "tuff", "dripstone_block"].contains(&block), is_wall) {
        let world = land.after_digging(&[wall]);
        quiet_count += usize::from(world.removals.is_empty());
        let is_under_ground =
            |pos: &Pos| (pos.y..320).any(|y| world.materials().traits(world.state(Pos { y, ..*pos })).is_solid());
        assert!(fallen(&world).iter().all(is_under_ground), "{wall}");
    }
    assert!(quiet_count >= 194, "{quiet_count}");
}

#[test]
fn what_floats_by_nature_loses_only_what_is_beside_the_break() {
    let cases = [
        ("end-1.21", "end_stone", Role::Air),
        ("nether-bastion-1.18.1", "netherrack", Role::Air),
        ("nether-bastion-1.18.1", "glowstone", Role::Air),
        ("ice-spikes-1.21.11", "ice", Role::Liquid),
    ];
    for (name, block, below) in cases {
        let Some(land) = Land::open(name) else { return };
        for pos in land.sample(40, |name| name == block, |pos| land.role(pos.below()) == below) {
            let world = land.after_digging(&[pos]);
            let near = Bounds::between(pos, pos).grown(8);
            let lost = fallen(&world).into_iter().filter(|&cell| land.state(cell) == state(block));
            assert_eq!(lost.filter(|&cell| !near.contains(cell)).count(), 0, "{block} at {pos}");
        }
    }
}

#[test]
fn nearly_every_cut_tree_comes_down_whole() {
    let (mut whole_count, mut joined_count, mut count) = (0, 0, 0);
    for land in ["birch-caves-1.19.4", "dark-forest-26.1", "plains-village-26.1"].into_iter().filter_map(Land::open) {
        let is_log = |pos| land.is(pos, Classes::LOG);
        let is_trunk =
            |pos: Pos| land.state(pos.below()) == state("dirt") && (1..4).all(|dy| is_log(pos.offset(0, dy, 0)));
        for foot in land.sample(60, |block| block.ends_with("_log") && !block.starts_with("stripped"), is_trunk) {
            // At chest height, through the whole trunk.
            let at = foot.above();
            let cut: Vec<Pos> =
                Bounds::between(at.offset(-1, 0, -1), at.offset(1, 0, 1)).cells().filter(|&pos| is_log(pos)).collect();
            let (mut logs, mut open) = (BTreeSet::new(), cut.clone());
            while let Some(pos) = open.pop() {
                open.extend(pos.around().filter(|&near| near.y > at.y && is_log(near) && logs.insert(near)));
            }
            // The corner post of a house is no tree, and at the edge of the world what cannot be seen holds.
            let is_seen = logs.iter().flat_map(|pos| pos.around()).all(|pos| land.chunks.contains_key(&pos.chunk()));
            if is_seen && logs.iter().any(|pos| land.is(pos.above(), Classes::LEAVES)) {
                // Of trees that have grown together, its own logs are at least those over its trunk.
                let is_over_cut = |pos: &Pos| cut.contains(&Pos { y: at.y, ..*pos });
                let is_rooted =
                    |pos: &Pos| land.is(pos.below(), Classes::VIABLE) && !land.is(pos.below(), Classes::LEAVES);
                let is_other_foot = |pos: &Pos| is_rooted(pos) && !logs.contains(&pos.below()) && !is_over_cut(pos);
                if logs.iter().any(is_other_foot) {
                    logs.retain(is_over_cut);
                    joined_count += 1;
                }
                let fallen = fallen(&land.after_digging(&cut));
                whole_count += usize::from(fallen.is_superset(&logs));
                count += 1;
            }
        }
    }
    eprintln!("{whole_count} of {count} trees came down whole; {joined_count} had grown into another");
    assert!(whole_count * 100 >= count * 95);
    assert!(count > 0 || shared("worlds/dark-forest-26.1").is_none(), "no tree was found");
}

#[test]
fn all_that_a_cut_detaches_from_a_real_build_comes_down_under_any_budget() {
    for (name, cut_y) in [("big-oak.nbt", 4), ("cartographer-tower.nbt", 12)] {
        let Some(path) = shared(&format!("builds/{name}")) else { return };
        let build = Build::read(&path).unwrap();
        let outcomes = [3_000_000, 300].map(|work_per_tick| {
            let mut config = Config::default();
            config.limits.work_per_tick = work_per_tick;
            let mut world = flat_world(config);
            let is_solid = |world: &Sandbox, state| world.materials().traits(state).is_solid();
            // Structure blocks are the game's scaffolding, and never reach a world.
            let cells = build.cells.iter().filter(|(_, state)| TABLE.block_of(*state).hardness >= 0.0);
            let solids: BTreeMap<Pos, StateId> = cells.filter(|(_, state)| is_solid(&world, *state)).copied().collect();
            solids.iter().for_each(|(&pos, &state)| world.generate(Bounds::between(pos, pos), state));
            let (mut above, mut open) =
                (BTreeSet::new(), Vec::from_iter(solids.keys().copied().filter(|pos| pos.y == cut_y)));
            open.iter().for_each(|&pos| world.dig(pos));
            while let Some(pos) = open.pop() {
                open.extend(
                    pos.around().filter(|&near| near.y > cut_y && solids.contains_key(&near) && above.insert(near)),
                );
            }
            let ticks = settle(&mut world);
            let left: Vec<_> =
                above.difference(&fallen(&world)).map(|pos| (*pos, TABLE.describe(solids[pos]))).collect();
            assert!(
                above.len() > 1000 && left.is_empty(),
                "{name}: {} of {}: {:?}",
                left.len(),
                above.len(),
                &left[..left.len().min(8)]
            );
            ticks
        });
        assert!(outcomes[0] < outcomes[1]);
    }
}
