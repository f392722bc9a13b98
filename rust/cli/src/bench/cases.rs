//! The work that `corbel bench` times. Setting it up is not timed.

use std::sync::Arc;

use anyhow::{Context as _, ensure};
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::Solve;
use corbel_engine::load::settle::{ModelKind, ModelOptions};
use corbel_engine::materials::Materials;
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_engine::scene::Scene;
use corbel_lab::timing::{hash, state_hash, time_ms};
use serde_json::{Value, json};

const MAX_TICKS: u64 = 2000;

pub struct Case {
    pub name: &'static str,
    pub run: fn() -> anyhow::Result<Trial>,
}

pub struct Trial {
    pub ms: f64,
    /// Solved, or dug.
    pub blocks: usize,
    pub fallen: usize,
    pub hash: u64,
}

pub const ALL: &[Case] = &[
    Case { name: "classic solve", run: || solve(ModelKind::Classic) },
    Case { name: "classic collapse", run: || collapse(ModelKind::Classic) },
    Case { name: "elastic solve", run: || solve(ModelKind::Elastic) },
    Case { name: "elastic collapse", run: || collapse(ModelKind::Elastic) },
    Case { name: "tunnel", run: || dig((0..200).map(|i| Pos::new(i / 2 - 50, 1 - i % 2, 0)).map(|at| vec![at])) },
    Case { name: "cave-in", run: || dig([Bounds::between(Pos::new(0, 0, 0), Pos::new(19, 3, 19)).cells().collect()]) },
];

/// Two stone floors, 41 blocks square, on a grid of pillars. The edit takes out all the pillars of one corner.
fn warehouse() -> anyhow::Result<Scene> {
    const BAY: i32 = 4;
    let stone = |from: [i32; 3], to: [i32; 3]| json!({"from": from, "to": to, "material": "stone"});
    let grid = |count: i32| (0..count * count).map(move |i| (i / count * BAY, i % count * BAY));
    let floors = (1..=2).map(|storey| stone([0, storey * 4, 0], [10 * BAY, storey * 4, 10 * BAY]));
    let pillars = grid(11).map(|(x, z)| stone([x, 1, z], [x, 8, z]));
    let scene = json!({
        "materials": {"stone": {
            "mass": 3, "maxLoad": 160,
            "elastic": {"density": 2.4, "tension": 2.5, "compression": 60, "modulus": 30},
        }},
        "ground": [{"from": [0, 0, 0], "to": [10 * BAY, 0, 10 * BAY]}],
        "blocks": floors.chain(pillars).collect::<Value>(),
        "break": grid(3).map(|(x, z)| json!([x, 1, z])).collect::<Value>(),
    });
    Ok(Scene::parse(scene.to_string().as_bytes())?)
}

fn solve(kind: ModelKind) -> anyhow::Result<Trial> {
    let scene = warehouse()?;
    let mut model = kind.build(scene.materials.clone(), ModelOptions::SCENE);
    scene.fill(&mut *model);
    let (ms, (solve, _)) = time_ms(|| Scene::solve(&mut *model));
    ensure!(solve == Solve::Done, "the {kind} solve did not converge");
    Ok(Trial { ms, blocks: scene.block_count(), fallen: 0, hash: state_hash(&*model) })
}

fn collapse(kind: ModelKind) -> anyhow::Result<Trial> {
    let scene = warehouse()?;
    let mut model = kind.build(scene.materials.clone(), ModelOptions::SCENE);
    scene.fill(&mut *model);
    let (_, floating) = Scene::solve(&mut *model);
    let (ms, edit) = time_ms(|| scene.edit(&mut *model, &floating));
    ensure!(edit.collapse.is_converged, "the {kind} collapse did not converge");
    Ok(Trial { ms, blocks: scene.block_count(), fallen: edit.collapse.fallen().len(), hash: state_hash(&*model) })
}

/// In solid stone, with the whole engine. All comes to rest after each batch of blocks.
fn dig(batches: impl IntoIterator<Item = Vec<Pos>>) -> anyhow::Result<Trial> {
    let (table, config) = (corbel_formats::vanilla::table(), Config::default());
    let mut world = Sandbox::new(Arc::new(Materials::new(table.clone(), &config)), config, Dimension::default());
    for (block, top) in [("stone", 47), ("bedrock", -64)] {
        let bounds = Bounds::between(Pos::new(-80, -64, -32), Pos::new(79, top, 47));
        world.generate(bounds, table.parse_state(block).context("vanilla has it")?);
    }
    world.tick();
    let (mut ms, mut blocks, mut tick_counts) = (0.0, 0, Vec::new());
    for batch in batches {
        batch.iter().for_each(|&pos| world.dig(pos));
        let (own_ms, ticks) = time_ms(|| world.settle(MAX_TICKS));
        tick_counts.push(ticks.context("a dig did not come to rest")?);
        (ms, blocks) = (ms + own_ms, blocks + batch.len());
    }
    let places = world.removals.iter().flat_map(|own| [own.pos.x, own.pos.y, own.pos.z]).map(|at| at as u64);
    Ok(Trial { ms, blocks, fallen: world.removals.len(), hash: hash(places.chain(tick_counts)) })
}
