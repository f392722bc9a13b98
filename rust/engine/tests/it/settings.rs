//! Every documented key matters: a play that comes out one way without it comes out another way with it.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hasher};

use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::blocks::StateId;
use corbel_engine::config::{self, Config};
use corbel_engine::damage::{DamageEvent, Missile, Sky, Walker};
use corbel_engine::grid::Pos;
use corbel_engine::protocol::{Action, RequestId, ServerEvent, Wire};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::{EntityKind, StormAction, StormEvent};
use corbel_engine::structures::StructureEvent;
use serde_json::{Value, json};

use crate::support::{TABLE, cuboid, flat_world, state};

const REQUEST: RequestId = RequestId(1);

/// A world, and a hash of all that its engine has told it.
struct Run(Sandbox, DefaultHasher);

type Play = fn(&mut Run);

impl Run {
    fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            let actions = self.0.tick().to_vec();
            actions.iter().for_each(|action| self.1.write(&action.to_bytes()));
            if actions.iter().any(|action| matches!(action, Action::Storm(StormAction::WantEntities { .. }))) {
                use EntityKind::*;
                for (id, kind) in (1..).zip([Player, Animal, Villager, Monster, Item, Other]) {
                    let at = [f64::from(id) - 4.0, 1.0, -8.0];
                    self.0.send(StormEvent::Entity {
                        id,
                        kind,
                        at,
                        velocity_m_s: [0.0; 3],
                        height_m: 1.0,
                        width_m: 0.6,
                    });
                }
            }
        }
    }

    fn place(&mut self, from: [i32; 3], to: [i32; 3], block: &str) {
        cuboid(from, to).cells().for_each(|pos| self.0.place(pos, state(block)));
    }

    fn dig(&mut self, from: [i32; 3], to: [i32; 3]) {
        cuboid(from, to).cells().for_each(|pos| self.0.dig(pos));
    }
}

/// A creative player builds a deck on two legs over a glass floor, overreaches, and takes a leg away.
fn building(run: &mut Run) {
    run.0.send(ServerEvent::Actor { id: Sandbox::PLAYER, uuid: "1".into(), name: "a".into(), creative: true });
    run.place([1, 0, -2], [11, 0, 2], "glass");
    for x in [0, 12] {
        run.place([x, 0, 0], [x, 8, 0], "stone");
    }
    run.place([0, 9, 0], [12, 10, 0], "stone");
    run.place([-20, 0, 0], [-20, 2, 0], "stone");
    run.ticks(15);
    run.place([-19, 2, 0], [-9, 2, 0], "stone");
    (0..3).for_each(|_| run.0.send(StructureEvent::Reinforce { request: REQUEST, pos: Pos::new(-20, 0, 0) }));
    run.ticks(15);
    run.0.send(StructureEvent::Inspect { request: REQUEST, pos: Pos::new(0, 9, 0) });
    run.dig([12, 0, 0], [12, 8, 0]);
    run.ticks(120);
}

/// A column past its buckling height, and a heavy tower on a thin roof.
fn towers(run: &mut Run) {
    run.0.generate(cuboid([10, -6, 10], [18, -2, 18]), StateId::AIR);
    run.place([13, 0, 13], [15, 29, 15], "stone");
    run.place([-20, 0, 0], [-20, 79, 0], "stone");
    run.ticks(110);
}

/// A room too wide in stone, one in dirt, and a dig beside a roof that has always been too wide.
fn mining(run: &mut Run) {
    run.0.generate(cuboid([20, -20, 20], [40, -8, 40]), state("dirt"));
    run.0.generate(cuboid([-40, -12, -40], [-20, -10, -20]), StateId::AIR);
    run.dig([-8, -12, -8], [8, -10, 8]);
    run.dig([24, -16, 24], [33, -14, 33]);
    run.dig([-30, -9, -30], [-30, -9, -30]);
    run.ticks(100);
}

/// A block appears in mid-air, with no player and with one; and a player cuts a natural post.
fn appearing(run: &mut Run) {
    run.0.generate(cuboid([20, 0, 0], [20, 4, 0]), state("stone"));
    run.0.generate(cuboid([-20, 0, 0], [-20, 4, 0]), state("stone"));
    run.0.generate(cuboid([-19, 4, 0], [-14, 4, 0]), state("stone"));
    run.0.set(Pos::new(-13, 4, 0), state("stone"), Cause::Growth, Sandbox::PLAYER);
    run.0.set(Pos::new(0, 9, 0), state("stone"), Cause::Growth, ActorId::NOBODY);
    run.dig([20, 0, 0], [20, 0, 0]);
    run.ticks(100);
}

/// Two storms over soil, a natural shed, a built wall of glass and brick, and a slender built tower.
fn storms(run: &mut Run) {
    run.0.generate(cuboid([-30, -3, -30], [30, 0, 30]), state("dirt"));
    run.0.generate(cuboid([-6, 1, 4], [6, 3, 12]), state("oak_planks"));
    run.place([-16, 1, -14], [16, 6, -13], "stone_bricks");
    run.place([10, 1, 0], [10, 28, 0], "stone");
    for x in [-3.0, 3.0] {
        let (at, actor) = ([x, 1.0, 0.0], Sandbox::PLAYER);
        run.0.send(StormEvent::Summon { request: REQUEST, rating: 3, at, heading_deg: 90.0, lifetime_s: 0.0, actor });
    }
    run.ticks(110);
}

/// Thunder over a player in the plains and one in a biome that is not listed.
fn thunder(run: &mut Run) {
    run.0.load(cuboid([-200, 0, -200], [200, 0, 200]));
    run.0.generate(cuboid([-192, -16, -192], [191, -1, 191]), state("stone"));
    for second in 0..12 {
        let biome = ["minecraft:plains", "pack:prairie"][second % 2].into();
        run.0.send(StormEvent::Player { actor: Sandbox::PLAYER, at: [0.0; 3], biome, is_thundering: true });
        run.ticks(20);
        run.0.send(StormEvent::List { request: REQUEST });
        run.0.send(StormEvent::Stop { request: REQUEST, storm: 0 });
    }
}

/// Blasts, shots, flames, a crowd, snow and rain, each on its own stretch of a low wall.
fn harm(run: &mut Run) {
    let (actor, nobody, at) = (Sandbox::PLAYER, ActorId::NOBODY, |x| Pos::new(x, 0, 0));
    run.place([-20, 0, 0], [-10, 0, 0], "stone");
    run.place([0, 0, 0], [3, 0, 0], "glass");
    run.place([6, 0, 0], [12, 0, 0], "oak_log");
    run.place([14, 0, 0], [14, 0, 0], "barrel");
    run.0.contents.insert(at(14), 27.0);
    run.0.generate(cuboid([20, 0, 0], [20, 0, 0]), state("stone"));
    run.0.send(StructureEvent::Adopt { request: REQUEST, bounds: cuboid([20, 0, 0], [20, 0, 0]) });
    run.ticks(10);
    for x in [-19, -11] {
        run.0.set(at(x), StateId::AIR, Cause::Explosion, actor);
        run.0.send(DamageEvent::Blast { centre: at(x), power: 2.0, actor });
    }
    for (x, missile, actor) in [(0, Missile::Arrow, actor), (1, Missile::Arrow, nobody), (3, Missile::Trident, actor)] {
        run.0.send(DamageEvent::Shot { pos: at(x), missile, speed_m_s: 60.0, actor });
    }
    for (x, block) in [(6, "fire"), (8, "lava"), (10, "snow")] {
        run.0.set(at(x).above(), state(block), Cause::Other, nobody);
    }
    let golem = Walker { id: 1, feet: [12.5, 1.0, 0.5], fall_speed_m_s: 0.0, width_m: 1.4, height_m: 2.7 };
    for _ in 0..8 {
        run.0.send(DamageEvent::Round { around: vec![at(0)], sky: Sky::Rain });
        run.0.send(DamageEvent::Walkers { walkers: vec![golem, Walker { id: 2, feet: [20.5, 1.0, 0.5], ..golem }] });
        run.ticks(10);
    }
    for x in [6, 8, 10, 12, 14, 20] {
        run.0.send(StructureEvent::Inspect { request: REQUEST, pos: at(x) });
        run.0.send(DamageEvent::Examine { request: REQUEST, pos: at(x) });
    }
    run.ticks(5);
}

/// What every rule reads about stone.
fn stone(run: &mut Run) {
    let (materials, stone) = (run.0.materials(), state("stone"));
    run.1.write(format!("{:?} {:?}", materials.material(stone), materials.traits(stone).classes).as_bytes());
}

/// What Java is told, and acts on in its own tests.
fn host(run: &mut Run) {
    let file = serde_json::to_vec(run.0.engine().config()).unwrap();
    run.0.send(ServerEvent::Configure { request: REQUEST, file });
    run.0.send(ServerEvent::AskPrices { request: REQUEST });
    run.ticks(1);
}

/// Each play with the settings that it starts from, and the changes that must show in it.
fn cases() -> Vec<(Play, Value, Value)> {
    let quick = json!({ "tornado": { "warningSeconds": 0.5, "lifetimeSeconds": 8 } });
    let natural = json!({ "tornado": { "natural": { "enabled": true, "meanMinutes": 0.01 } } });
    let material = json!({
        "family": "wool", "exempt": true, "strength": 2, "densityTPerM3": 1, "tensionMpa": 1, "compressionMpa": 1, "modulusGpa": 1,
        "bucklingModulusGpa": 1, "mass": 1, "maxLoad": 1, "blastResistance": 9,
    });
    let entities = json!({ "players": false, "animals": false, "villagers": false, "monsters": false, "items": false, "others": true });
    vec![
        (
            building,
            json!({}),
            json!({
                "enabled": false, "preset": "hardcore", "creativePhysics": false,
                "structures": { "model": "classic", "popOff": false, "warningTicks": 5, "maxBlocks": 10, "maxReinforcement": 1.5 },
                "falling": { "ending": "drops", "hurtEntities": false, "maxPieces": 0, "maxPieceBlocks": 4, "lifetimeSeconds": 1 },
                "caveIns": { "damageScaling": 3 },
                "dimensions": { "minecraft:overworld": { "structures": false } },
                "limits": { "workPerTick": 100, "overloadsPerTick": 1 },
            }),
        ),
        (
            building,
            json!({ "structures": { "model": "classic", "popOff": false } }),
            json!({ "structures": { "bendingDepth": true, "debrisScale": 5 } }),
        ),
        (
            harm,
            json!({ "damage": { "weather": { "enabled": true } } }),
            json!({
                "damage": {
                    "blasts": { "enabled": false, "perTick": 1, "maxPower": 1 },
                    "projectiles": { "enabled": false, "fromMobs": true, "crackShare": 0.005, "breaksPerTick": 0 },
                    "heat": { "enabled": false, "hearths": true, "surfaceClock": 10, "conductionClock": 1, "maxWarmBlocks": 0 },
                    "liveLoads": { "enabled": false, "leastKg": 1000, "maxEntities": 0, "freeSnowLayers": 0, "stackKg": 100, "breakAdopted": true },
                    "weather": { "enabled": false, "maxChunks": 0 },
                },
            }),
        ),
        (towers, json!({}), json!({ "structures": { "buckling": false }, "caveIns": { "thinRoofsBreak": false } })),
        (
            mining,
            json!({}),
            json!({
                "caveIns": {
                    "strict": true, "hardnessScaling": 9, "blastResistanceScaling": 3, "protectedReachMinimum": 5, "warningSeconds": 1,
                    "neighborDisruption": [],
                },
                "dimensions": { "minecraft:overworld": { "caveIns": false } },
            }),
        ),
        (
            appearing,
            json!({ "caveIns": { "strict": true, "neighborDisruption": [] } }),
            json!({
                "caveIns": { "disruption": ["growth"], "entityDisruption": ["growth"], "entityNeighborDisruption": ["break"] },
            }),
        ),
        (
            storms,
            quick,
            json!({
                "tornado": {
                    "breakBlocks": false, "resistanceScale": 0.5, "dropItems": true, "blocksPerTick": 3, "visitsPerTick": 9,
                    "serverBlocksPerTick": 3, "maxStorms": 1, "maxDebris": 0, "scourDepth": 0, "warningSeconds": 2, "lifetimeSeconds": 4,
                    "travelSpeed": 9, "wander": 30, "sizeScale": 0.5, "windLoads": false, "funnelPackets": 0,
                    "entities": entities,
                },
                "dimensions": { "minecraft:overworld": { "tornado": false } },
            }),
        ),
        (
            thunder,
            natural,
            json!({
                "tornado": { "natural": { "enabled": false, "maxRating": 0, "meanMinutes": 9000, "biomes": { "minecraft:plains": 0 } } },
            }),
        ),
        (
            thunder,
            json!({ "tornado": { "natural": { "enabled": true, "meanMinutes": 0.01, "otherBiomes": 0 } } }),
            json!({
                "tornado": { "natural": { "otherBiomes": 50 } },
            }),
        ),
        (
            stone,
            json!({}),
            json!({ "materials": { "families": { "stone": material }, "blocks": { "minecraft:stone": material } } }),
        ),
        (
            host,
            json!({}),
            json!({
                "prices": { "reinforceItem": "stick", "reinforceCount": 2, "repairItem": "stick", "repairCount": 2 },
                "limits": { "serverThreadMs": 5, "maxPictures": 1, "effectsPerPlayer": 1 },
            }),
        ),
    ]
}

/// The version takes one value, and the number of threads must change nothing. The rest have tests of their own.
const NOT_PLAYED: [&str; 17] = [
    "caveIns.maxBlockUpdates",
    "falling.damageBlocks",
    "tornado.debrisDamage",
    "version",
    "limits.threads",
    "limits.memoryMb",
    "limits.maxSections",
    "history.maxAgeDays",
    "history.maxIncidents",
    "history.maxBlocks",
    "monitor.enabled",
    "monitor.pollSeconds",
    "monitor.coolDownSeconds",
    "monitor.maxAlertsPerHour",
    "monitor.blocksFallen",
    "monitor.backlog",
    "monitor.engineMs",
];

/// Each single setting in a tree of them, as its path and its value.
fn leaves(tree: &Value) -> Vec<(Vec<&str>, &Value)> {
    let Some(members) = tree.as_object() else { return vec![(Vec::new(), tree)] };
    members
        .iter()
        .flat_map(|(key, member)| {
            leaves(member).into_iter().map(move |(path, value)| ([vec![&**key], path].concat(), value))
        })
        .collect()
}

fn outcome(play: Play, settings: &Value) -> u64 {
    let config = Config::read(settings.to_string().as_bytes(), &TABLE).unwrap();
    let mut run = Run(flat_world(config), DefaultHasher::new());
    play(&mut run);
    run.1.finish()
}

#[test]
fn changing_any_key_changes_what_happens() {
    let mut idle = Vec::new();
    for (play, base, changes) in cases() {
        let usual = outcome(play, &base);
        assert_eq!(outcome(play, &base), usual, "a play comes out the same each time");
        for (path, value) in leaves(&changes) {
            let mut settings = base.clone();
            *path.iter().fold(&mut settings, |group, &key| &mut group[key]) = value.clone();
            idle.extend((outcome(play, &settings) == usual).then(|| path.join(".")));
        }
    }
    assert_eq!(idle, [""; 0]);
}

#[test]
fn every_documented_key_is_played() {
    let (mut documented, mut group) = (BTreeSet::new(), String::new());
    for line in config::reference_page().lines() {
        match (line.starts_with("## "), line.split('`').nth(1)) {
            (true, name) => group = name.map_or(String::new(), |name| format!("{name}.")),
            (false, Some(key)) if line.starts_with("| `") => drop(documented.insert(format!("{group}{key}"))),
            _ => {}
        }
    }
    let is_name = |key: &&str| key.contains(':') || *key == "stone";
    let general =
        |path: Vec<&str>| path.iter().map(|key| if is_name(key) { "NAME" } else { key }).collect::<Vec<_>>().join(".");
    let played: BTreeSet<String> = (cases().iter().flat_map(|(_, _, changes)| leaves(changes)))
        .map(|(path, _)| general(path).trim_end_matches(".NAME").to_owned())
        .chain(NOT_PLAYED.map(String::from))
        .collect();
    assert_eq!(documented.symmetric_difference(&played).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_mirror_keeps_to_its_limit() {
    let held = |max_sections| {
        let mut config = Config::default();
        config.limits.max_sections = max_sections;
        let mut world = flat_world(config);
        for x in (-40..40).step_by(16) {
            world.dig(Pos::new(x, -1, 0));
            world.settle(200).unwrap();
        }
        world.engine().census().sections
    };
    let all = held(4096);
    assert!(held(all as u32 - 2) <= all - 2);
}
