//! The config's overrides, from the least specific to the most: the family, tags from the largest down, the block.

use std::cmp::Reverse;

use super::rules::family_of;
use super::{Family, Makeup};
use crate::blocks::{Block, BlockId, BlockTable};
use crate::config::materials::{Materials, Override, Selector};
use crate::hash::HashMap;

pub struct Overrides<'a> {
    families: Vec<(&'static Family, &'a Override)>,
    tags: Vec<(String, &'a Override)>,
    blocks: HashMap<BlockId, &'a Override>,
}

impl<'a> Overrides<'a> {
    /// Names that the table lacks select nothing. Reading the config has reported them.
    pub fn new(table: &BlockTable, settings: &'a Materials) -> Self {
        let families = settings.families.iter().filter_map(|(name, own)| Some((Family::named(name)?, own))).collect();
        let (mut tags, mut blocks) = (Vec::new(), HashMap::default());
        for (key, own) in &settings.blocks {
            match Selector::parse(key) {
                Selector::Tag(tag) => tags.push((tag, own)),
                Selector::Block(name) => blocks.extend(table.find(&name).map(|id| (id, own))),
            }
        }
        tags.sort_by_cached_key(|(tag, _)| Reverse(table.blocks().filter(|(_, block)| block.has_tag(tag)).count()));
        Self { families, tags, blocks }
    }

    pub fn makeup(&self, id: BlockId, block: &Block) -> Makeup {
        let by_tag = self.tags.iter().filter(|(tag, _)| block.has_tag(tag)).map(|&(_, own)| own);
        let chosen: Vec<&Override> = by_tag.chain(self.blocks.get(&id).copied()).collect();
        // To name a family is to set every value, so less specific values no longer count.
        let renamed =
            chosen.iter().enumerate().rev().find_map(|(i, own)| Some((i, Family::named(own.family.as_ref()?)?)));
        let (first, family) = renamed.unwrap_or_else(|| (0, family_of(block)));
        let of_family = self.families.iter().find(|(own, _)| own.name == family.name).map(|&(_, own)| own);
        let base = of_family.and_then(|own| Family::named(own.family.as_ref()?)).unwrap_or(family);

        let mut material = base.material;
        for own in of_family.iter().chain(&chosen[first..]) {
            let set = |value: &mut f64, given: Option<f64>| *value = given.unwrap_or(*value);
            set(&mut material.density_t_m3, own.density_t_per_m3);
            set(&mut material.modulus_gpa, own.modulus_gpa);
            set(&mut material.buckling_modulus_gpa, own.buckling_modulus_gpa);
            set(&mut material.mass, own.mass);
            set(&mut material.blast_resistance, own.blast_resistance);
        }
        // A strength in its own unit is final, unless a factor is given with it or by something more specific.
        let scaled = |usual: f64, given: fn(&Override) -> Option<f64>| {
            let (mut value, mut factor) = (usual, 1.0);
            for own in of_family.iter().chain(&chosen[first..]) {
                (value, factor) = given(own).map_or((value, factor), |given| (given, 1.0));
                factor = own.strength.unwrap_or(factor);
            }
            value * factor
        };
        material.tension_mpa = scaled(material.tension_mpa, |own| own.tension_mpa);
        material.compression_mpa = scaled(material.compression_mpa, |own| own.compression_mpa);
        material.max_load = scaled(material.max_load, |own| own.max_load);

        let is_exempt = of_family.iter().chain(&chosen).rev().find_map(|own| own.exempt).unwrap_or(false);
        Makeup { family, material, is_exempt }
    }
}
