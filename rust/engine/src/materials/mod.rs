//! What each block state is to the physics, derived from the block table and the config.

mod classes;
mod families;
mod role;

use std::borrow::Cow;
use std::sync::Arc;

pub use classes::Classes;
pub use role::Role;

use crate::blocks::{Block, BlockTable, StateId};
use crate::config::Config;
pub use crate::config::families::{FAMILIES, Family};
use crate::grid::{Face, Faces};
use crate::hash::HashMap;
use crate::load::{Condition, Material, MaterialId, Member};

/// All that the inner loops ask about a state, small enough to pass by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub role: Role,
    pub classes: Classes,
    /// How far a pillar may be, in cells.
    pub reach: u8,
    /// Of a solid.
    pub material: MaterialId,
}

impl Traits {
    #[inline]
    pub fn is_solid(self) -> bool {
        self.role == Role::Solid
    }

    /// True if a change between the two can move nothing: a door swings, a furnace lights, a torch is put up.
    pub fn bears_like(self, other: Traits) -> bool {
        match (self.role, other.role) {
            (Role::Solid, Role::Solid) => {
                (self.material, self.reach) == (other.material, other.reach) && self.classes.bear_like(other.classes)
            }
            (Role::Air | Role::Attachment, Role::Air | Role::Attachment) | (Role::Liquid, Role::Liquid) => true,
            _ => false,
        }
    }
}

/// What a floating block is to a load model, and the first of every list. Were it rigid, one on a roof would take the
/// weight of all that settles under it. Being soft, it takes little where there is another way to the ground.
const ANCHOR: Material = Material {
    mass: 0.0,
    max_load: 1e15,
    blast_resistance: 1e15,
    density_t_m3: 0.0,
    tension_mpa: 1e9,
    compression_mpa: 1e9,
    modulus_gpa: 0.2,
    buckling_modulus_gpa: 100.0,
    volume_m3: 1.0,
};

pub struct Materials {
    table: Arc<BlockTable>,
    traits: Vec<Traits>,
    /// By block.
    families: Vec<&'static Family>,
    list: Arc<[Material]>,
}

impl Materials {
    pub fn new(table: Arc<BlockTable>, config: &Config) -> Self {
        let mut list = vec![ANCHOR];
        let mut ids: HashMap<[u64; 9], MaterialId> = HashMap::default();
        let mut traits = Vec::with_capacity(table.state_count());
        let mut families = Vec::new();
        let overrides = families::Overrides::new(&table, &config.materials);
        for (id, block) in table.blocks() {
            let makeup = overrides.makeup(id, block);
            families.push(makeup.family);
            let block = if makeup.is_exempt { Cow::Owned(tagged_as_floating(block)) } else { Cow::Borrowed(block) };
            let (role, family, classes) = (role::of(&block), makeup.of_states(&block), classes::of(&block, config));
            for state in &block.states {
                let role = role(state);
                let material = family(state);
                // Past the last id, which takes a pack with 65,536 different materials, the rest share that one.
                let material = *ids.entry(bits(&material)).or_insert_with(|| {
                    list.extend((list.len() <= usize::from(u16::MAX)).then_some(material));
                    MaterialId((list.len() - 1) as u16)
                });
                let (classes, reach) = classes(state, role);
                traits.push(Traits { role, classes, reach, material });
            }
        }
        Self { table, traits, families, list: list.into() }
    }

    pub fn table(&self) -> &Arc<BlockTable> {
        &self.table
    }

    #[inline]
    pub fn traits(&self, state: StateId) -> Traits {
        self.traits[state.0 as usize]
    }

    /// What a load model is made with.
    pub fn list(&self) -> &Arc<[Material]> {
        &self.list
    }

    /// A floating block as a member: weightless, unbreakable, and fixed where it is.
    pub fn anchor(&self) -> Member {
        Member { material: MaterialId(0), ground: Faces::NONE.with(Face::Down), condition: Condition::SOUND }
    }

    /// What the block is made of, for naming it. The config may have changed its values: [`Self::material`] has those.
    pub fn family(&self, state: StateId) -> &'static Family {
        self.families[self.table.owner(state).0 as usize]
    }

    pub fn material(&self, state: StateId) -> &Material {
        &self.list[usize::from(self.traits(state).material.0)]
    }
}

/// To exempt a block in the config is to give it the tag that a data pack would.
fn tagged_as_floating(block: &Block) -> Block {
    let mut block = block.clone();
    block.tags.push("corbel:floats".to_owned());
    block
}

fn bits(material: &Material) -> [u64; 9] {
    let Material {
        mass,
        max_load,
        blast_resistance,
        density_t_m3,
        tension_mpa,
        compression_mpa,
        modulus_gpa,
        buckling_modulus_gpa,
        volume_m3,
    } = *material;
    [
        mass,
        max_load,
        blast_resistance,
        density_t_m3,
        tension_mpa,
        compression_mpa,
        modulus_gpa,
        buckling_modulus_gpa,
        volume_m3,
    ]
    .map(f64::to_bits)
}
