//! Puts a scene or a schematic into the sandbox, as built blocks on ground that cannot give way.

use std::sync::Arc;

use corbel_engine::blocks::{Block, BlockTable, PistonReaction, State, StateId};
use corbel_engine::config::Config;
use corbel_engine::config::materials::Override;
use corbel_engine::damage::DamageEvent;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::{Material, MaterialId};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::RequestId;
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_engine::scene::Scene;
use corbel_engine::structures::StructureEvent;
use corbel_formats::Build;
use corbel_formats::standing::infer_ground_y;

use super::Structure;
use crate::run::load::read_file;
use crate::run::{Error, Options};

/// Around the structure, for its rubble and for the blocks that scripts place.
const MARGIN: i32 = 32;
const MAX_SIZE: i32 = 2000;
const MAX_HEIGHT: i32 = 2000;
/// A scene's ground is looked for in a box of at most this many cells, and else only beside its blocks.
const MAX_GROUND_SEARCH_COUNT: u64 = 1 << 22;
const MAX_ADOPTION_TICKS: u64 = 20_000;
const MAX_SETTINGS_BYTES: usize = 1 << 20;
const SCENE_GROUND: StateId = StateId(1);
/// The engine takes no block for smaller.
const LEAST_VOLUME_M3: f64 = 1.0 / 64.0;

fn settings(options: &Options, table: &BlockTable) -> Result<Config, Error> {
    let mut config = match &options.settings {
        Some(path) => {
            Config::read(&read_file(path, MAX_SETTINGS_BYTES)?, table).map_err(|e| Error::in_file(path, e))?
        }
        None => Config::default(),
    };
    config.structures.model = options.model.unwrap_or(config.structures.model);
    // The structure is placed in one tick, and must be judged whole and not handed back.
    (config.enabled, config.structures.pop_off) = (true, false);
    // There is nobody to warn.
    config.tornado.warning_seconds = 0.0;
    config.dimensions.clear();
    config.dimensions.entry(Dimension::default().name).or_default().cave_ins = Some(false);
    Ok(config)
}

/// An empty world, loaded around the box.
fn open(materials: Materials, config: Config, bounds: Bounds, count: usize) -> Result<(Sandbox, Bounds), Error> {
    let (size, limit) = (bounds.size(), config.structures.max_blocks);
    if size.x.max(size.z) > MAX_SIZE || bounds.min.y < -MAX_HEIGHT || bounds.max.y > MAX_HEIGHT {
        let limits = format!("{MAX_SIZE} blocks across, between the heights -{MAX_HEIGHT} and {MAX_HEIGHT}");
        return Err(Error::new(format!("the structure is too large: it may be {limits}")));
    } else if count > limit as usize {
        return Err(Error::new(format!(
            "{count} blocks bear load, which is over the limit of {limit}; raise structures.maxBlocks in the settings"
        )));
    }
    let room = bounds.grown(MARGIN);
    let dimension = Dimension { heights: room.min.y & !15..=room.max.y | 15, ..Dimension::default() };
    let mut sandbox = Sandbox::new(Arc::new(materials), config, dimension);
    sandbox.load(room.grown(1));
    Ok((sandbox, room))
}

fn adopt(sandbox: &mut Sandbox, blocks: &[(Pos, StateId)], bounds: Bounds) -> Result<(), Error> {
    blocks.iter().for_each(|&(pos, state)| sandbox.generate(Bounds::between(pos, pos), state));
    sandbox.send(StructureEvent::Adopt { request: RequestId::default(), bounds });
    let is_adopted = sandbox.settle(MAX_ADOPTION_TICKS).is_some() && sandbox.level().world.built_count() > 0;
    is_adopted.then_some(()).ok_or_else(|| Error::new("the build is too large to adopt"))
}

fn bounds_of(blocks: &[(Pos, StateId)]) -> Result<Bounds, Error> {
    Bounds::enclosing(blocks.iter().map(|&(pos, _)| pos)).ok_or_else(|| Error::new("there is no block that bears load"))
}

impl Structure {
    pub fn of_build(build: &Build, options: &Options) -> Result<Self, Error> {
        let config = settings(options, &build.table)?;
        let materials = Materials::new(build.table.clone(), &config);
        if let Some(y) = options.ground_y.filter(|y| !(0..build.size.y).contains(y)) {
            let top = build.size.y - 1;
            return Err(Error::new(format!("the ground at {y} is outside the build, whose layers are 0 to {top}")));
        }
        let ground_y = options.ground_y.unwrap_or_else(|| infer_ground_y(build, &materials));
        let (solids, trim): (Vec<_>, Vec<_>) = (build.cells.iter().copied().filter(|(pos, _)| pos.y >= ground_y))
            .partition(|&(_, state)| materials.traits(state).is_solid());
        let bounds = bounds_of(&solids)?;
        let (mut sandbox, room) = open(materials, config, bounds, solids.len())?;
        let bedrock = build.table.parse_state("bedrock").ok_or_else(|| Error::new("the block table has no bedrock"))?;
        sandbox.generate(
            Bounds::between(Pos { y: ground_y - 2, ..room.min }, Pos { y: ground_y - 1, ..room.max }),
            bedrock,
        );
        for (pos, state) in trim.into_iter().filter(|&(pos, _)| room.contains(pos)) {
            sandbox.generate(Bounds::between(pos, pos), state);
        }
        if options.adopt {
            adopt(&mut sandbox, &solids, bounds)?;
        } else {
            solids.iter().for_each(|&(pos, state)| sandbox.place(pos, state));
        }
        Self::new(sandbox, &solids, bounds, room, Vec::new())
    }

    /// Its ratios at first are those as built. The scene's own edit is made in the first tick.
    pub fn of_scene(scene: &Scene, options: &Options) -> Result<Self, Error> {
        if options.ground_y.is_some() || options.adopt {
            return Err(Error::new(
                "a scene is run as it is built, on its own ground: it takes no layer and no adoption",
            ));
        }
        // The settings may name the game's blocks, of which a scene has none.
        let mut config = settings(options, &corbel_formats::vanilla::table())?;
        (config.materials, config.structures.buckling) = (Default::default(), false);
        (config.structures.bending_depth, config.structures.debris_scale) = (false, 0.0);
        let table = scene_table(&scene.materials, &mut config)?;
        let state = |material: MaterialId| StateId(SCENE_GROUND.0 + 1 + u32::from(material.0));
        let blocks: Vec<_> = scene.members().map(|(pos, member)| (pos, state(member.material))).collect();
        let placements: Vec<_> = scene.placements.iter().map(|&(pos, material)| (pos, state(material))).collect();
        let bounds = bounds_of(&[&blocks[..], &placements].concat())?;
        let (mut sandbox, room) = open(Materials::new(table, &config), config, bounds, blocks.len())?;

        let beside = blocks.iter().chain(&placements).flat_map(|(pos, _)| pos.around());
        let search = (room.cell_count() <= MAX_GROUND_SEARCH_COUNT).then(|| room.cells());
        let ground: Vec<Pos> = search.into_iter().flatten().chain(beside).filter(|&pos| scene.is_ground(pos)).collect();
        ground.into_iter().for_each(|pos| sandbox.generate(Bounds::between(pos, pos), SCENE_GROUND));
        blocks.iter().for_each(|&(pos, state)| sandbox.place(pos, state));
        let names = ["air", "ground"].map(str::to_owned).into_iter().chain(scene.material_names.iter().cloned());
        let mut structure = Self::new(sandbox, &blocks, bounds, room, names.collect())?;

        scene.breaks.iter().filter(|&&pos| room.contains(pos)).for_each(|&pos| structure.change(pos, StateId::AIR));
        placements.into_iter().for_each(|(pos, state)| structure.change(pos, state));
        if let Some(blast) = scene.blast {
            let (centre, power) = (blast.centre, blast.power as f32);
            structure.sandbox.send(DamageEvent::Blast { centre, power, actor: Sandbox::PLAYER });
            structure.survey.is_stale = true;
        }
        Ok(structure)
    }
}

/// Air, ground and a block of one state for each material, whose values go into the config.
fn scene_table(materials: &[Material], config: &mut Config) -> Result<Arc<BlockTable>, Error> {
    let block = |name: String, hardness: f32, state: State| Block {
        name,
        tags: Vec::new(),
        hardness,
        blast_resistance: 6.0,
        friction: 0.6,
        sound: "stone".into(),
        piston: PistonReaction::Normal,
        burnable: false,
        block_entity: false,
        states: vec![State { default: true, ..state }],
    };
    let mut blocks = vec![
        block("minecraft:air".into(), 0.0, State { air: true, replaceable: true, ..State::default() }),
        block("minecraft:bedrock".into(), -1.0, State { volume: 1.0, ..State::default() }),
    ];
    for (index, material) in materials.iter().enumerate() {
        let (name, volume) = (format!("scene:m{index}"), material.volume_m3.max(LEAST_VOLUME_M3));
        let values = Override {
            density_t_per_m3: Some(material.density_t_m3 * material.volume_m3 / volume),
            tension_mpa: Some(material.tension_mpa),
            compression_mpa: Some(material.compression_mpa),
            modulus_gpa: Some(material.modulus_gpa),
            buckling_modulus_gpa: Some(material.buckling_modulus_gpa),
            // The engine scales these two by the volume, which a scene has already allowed for.
            mass: Some(material.mass / volume),
            max_load: Some(material.max_load / volume.max(0.25)),
            blast_resistance: Some(material.blast_resistance),
            ..Override::default()
        };
        config.materials.blocks.insert(name.clone(), values);
        blocks.push(block(name, 1.5, State { volume: volume as f32, ..State::default() }));
    }
    BlockTable::new(blocks).map(Arc::new).map_err(|fault| Error::new(fault.to_string()))
}
