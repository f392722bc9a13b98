//! Puts a scene or a schematic into the sandbox, as built blocks on ground that cannot give way.

use std::sync::Arc;

use corbel_engine::blocks::{Block, BlockTable, PistonReaction, State, StateId};
use corbel_engine::config::Config;
use corbel_engine::config::materials::Override;
use corbel_engine::damage::DamageEvent;
use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::{Material, MaterialId};
use corbel_engine::materials::Materials;
use corbel_engine::sandbox::{Dimension, Sandbox};
use corbel_engine::scene::Scene;
use corbel_formats::limits::STAGED_SIDE_LENGTH;
use corbel_formats::{Build, Site, SiteError, chunks_of};

use super::Structure;
use crate::run::{Error, Options};

/// Around the structure, for its rubble and for the blocks that scripts place.
const MARGIN: i32 = 32;
const MAX_HEIGHT: i32 = 2000;
/// A scene's ground is looked for in a box of at most this many cells, and else only beside its blocks.
const MAX_GROUND_SEARCH_COUNT: u64 = 1 << 22;
const SCENE_GROUND: StateId = StateId(1);
/// The engine takes no block for smaller.
const LEAST_VOLUME_M3: f64 = 1.0 / 64.0;

fn settings(options: &Options, table: &BlockTable) -> Result<Config, Error> {
    let mut config = options.settings.config(table).map_err(Error::new)?;
    config.structures.model = options.model.unwrap_or(config.structures.model);
    // The structure is placed in one tick, and must be judged whole and not handed back.
    (config.enabled, config.structures.pop_off) = (true, false);
    // There is nobody to warn.
    config.tornado.warning_seconds = 0.0;
    config.dimensions.clear();
    config.dimensions.entry(Dimension::default().name).or_default().cave_ins = Some(false);
    Ok(config)
}

/// The room around a structure of so many blocks, and a world that is high enough for it.
fn room(config: &Config, bounds: Bounds, count: usize) -> Result<(Bounds, Dimension), Error> {
    let (size, limit) = (bounds.size(), config.structures.max_blocks);
    if size.x.max(size.z) > STAGED_SIDE_LENGTH || bounds.min.y < -MAX_HEIGHT || bounds.max.y > MAX_HEIGHT {
        let limits = format!("{STAGED_SIDE_LENGTH} blocks across, between the heights -{MAX_HEIGHT} and {MAX_HEIGHT}");
        return Err(Error::new(format!("the structure is too large: it may be {limits}")));
    } else if count > limit as usize {
        return Err(Error::new(format!(
            "{count} blocks bear load, which is over the limit of {limit}; raise structures.maxBlocks in the settings"
        )));
    }
    let room = bounds.grown(MARGIN);
    Ok((room, Dimension { heights: room.min.y & !15..=room.max.y | 15, ..Dimension::default() }))
}

fn bounds_of(blocks: &[(Pos, StateId)]) -> Result<Bounds, Error> {
    Bounds::enclosing(blocks.iter().map(|&(pos, _)| pos)).ok_or_else(|| Error::new("there is no block that bears load"))
}

impl Structure {
    pub fn of_build(build: Build, options: &Options) -> Result<Self, Error> {
        let config = settings(options, &build.table)?;
        let site = Site::new(build, config, options.ground_y).map_err(|fault| match fault {
            SiteError::GroundOutside { .. } => Error::misuse(fault),
            SiteError::TooLarge { .. } => Error::new(fault),
        })?;
        let solids: Vec<_> = site.solids().collect();
        let bounds = bounds_of(&solids)?;
        let (room, dimension) = room(&site.config, bounds, solids.len())?;
        let mut sandbox = site.sandbox(site.config.clone(), dimension, chunks_of(room.grown(1)));
        if !options.adopt {
            solids.iter().for_each(|&(pos, state)| sandbox.place(pos, state));
        } else if !site.adopt(&mut sandbox) {
            return Err(Error::new("the build is too large to adopt"));
        }
        Self::new(sandbox, &solids, bounds, room, Vec::new())
    }

    /// Its ratios at first are those as built. The scene's own edit is made in the first tick.
    pub fn of_scene(scene: &Scene, options: &Options) -> Result<Self, Error> {
        if options.ground_y.is_some() || options.adopt {
            return Err(Error::misuse(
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
        let (room, dimension) = room(&config, bounds, blocks.len())?;
        let mut sandbox = Sandbox::new(Arc::new(Materials::new(table, &config)), config, dimension);
        sandbox.load(room.grown(1));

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
            structure.ratios.is_stale = true;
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
    BlockTable::new(blocks).map(Arc::new).map_err(Error::new)
}
