//! Runs each of the engine's main kernels once, on one thread, for `scripts/instructions` to count.

use std::hint::black_box;
use std::sync::Arc;

use corbel_engine::blame::ActorId;
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::LoadModel;
use corbel_engine::load::classic::{Classic, ClassicOptions};
use corbel_engine::load::elastic::{Elastic, Options};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::Stored;
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_engine::scene::Scene;
use corbel_engine::storms::{Summons, saved_as_mature};

/// A hollow tower with two floors, of 5,400 blocks.
const TOWER: &str = r#"{
    "name": "tower",
    "materials": {"stone": {"mass": 3, "maxLoad": 2000}},
    "ground": [{"from": [0, 0, 0], "to": [23, 0, 23]}],
    "blocks": [
        {"from": [0, 1, 0], "to": [23, 48, 23], "material": "stone"},
        {"from": [1, 1, 1], "to": [22, 23, 22], "material": "air"},
        {"from": [1, 25, 1], "to": [22, 47, 22], "material": "air"}
    ]
}"#;

/// Callgrind counts from the start of this function to its end, and the names come out in the same order.
#[inline(never)]
fn counted(work: &mut dyn FnMut()) {
    black_box(work)();
    black_box(());
}

fn count(name: &str, mut work: impl FnMut()) {
    println!("{name}");
    counted(&mut work);
}

fn load_model(name: &str, scene: &Scene, mut model: impl LoadModel) {
    scene.fill(&mut model);
    count(&format!("{name}-solve"), || _ = black_box(Scene::solve(&mut model)));
    count(&format!("{name}-edits"), || {
        for y in 1..20 {
            model.set(Pos::new(0, y, y), None);
            _ = black_box(Scene::solve(&mut model));
        }
    });
}

fn world_kernels() {
    let (table, config) = (corbel_formats::vanilla::table(), Config::default());
    let [stone, dirt] = ["stone", "dirt"].map(|name| table.parse_state(name).expect("vanilla has it"));
    let mut world = Sandbox::new(Arc::new(Materials::new(table, &config)), config, Dimension::default());
    let cuboid = |from: [i32; 3], to: [i32; 3]| Bounds::between(from.into(), to.into());
    world.generate(cuboid([-48, -32, -48], [47, -1, 47]), stone);
    world.generate(cuboid([-48, -1, -48], [47, -1, 47]), dirt);
    let settle = |world: &mut Sandbox| _ = world.settle(1000).expect("it comes to rest");
    settle(&mut world);

    count("digs", || {
        for pos in cuboid([-40, -20, 0], [39, -19, 0]).cells() {
            world.dig(pos);
            settle(&mut world);
        }
    });
    cuboid([-1, 0, -1], [1, 29, 1]).cells().for_each(|pos| world.place(pos, stone));
    settle(&mut world);
    count("collapse", || {
        cuboid([0, 1, -1], [1, 1, 1]).cells().for_each(|pos| world.dig(pos));
        settle(&mut world);
    });
    assert_eq!(world.state(Pos::new(0, 29, 0)), StateId::AIR, "the tower fell");

    let storm = Summons { rating: 5, at: [0.0; 3], heading_deg: 90.0, lifetime_s: 120.0, actor: ActorId::NOBODY };
    world.send(Stored::Underway { falls: Vec::new(), storms: saved_as_mature(&[storm], 1) });
    count("storm", || (0..60).for_each(|_| _ = world.tick()));
    assert!(world.level().storms.debris_count() > 0, "the storm tore blocks out");
}

fn main() {
    let scene = Scene::parse(TOWER.as_bytes()).expect("the scene is sound");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread can be had");
    pool.install(|| {
        load_model("classic", &scene, Classic::new(scene.materials.clone(), ClassicOptions::default()));
        load_model("elastic", &scene, Elastic::new(scene.materials.clone(), Options::default()));
        world_kernels();
    });
}
