//! The scene file: one JSON object, checked as it is read.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::SceneError;
use crate::grid::Pos;
use crate::load::Material;

/// Scenes may carry notes and recorded results of any shape, so only the nested objects refuse unknown keys.
#[derive(Deserialize)]
#[serde(expecting = "a scene: an object with materials, ground and blocks")]
pub struct File {
    pub name: Option<String>,
    pub materials: BTreeMap<String, MaterialEntry>,
    #[serde(default)]
    pub ground: Vec<GroundBox>,
    pub blocks: Vec<BlockBox>,
    #[serde(default, rename = "break")]
    pub breaks: Vec<Coordinates>,
    #[serde(default)]
    pub place: Vec<Placement>,
    pub blast: Option<Charge>,
    #[serde(flatten)]
    pub others: BTreeMap<String, IgnoredAny>,
}

/// Scripts that compute positions often write them as `3.0`.
#[derive(Deserialize)]
#[serde(try_from = "[f64; 3]")]
pub struct Coordinates(pub Pos);

impl TryFrom<[f64; 3]> for Coordinates {
    type Error = String;

    fn try_from(numbers: [f64; 3]) -> Result<Self, String> {
        match numbers.into_iter().find(|&number| f64::from(number as i32) != number) {
            Some(number) => Err(format!("{number} is not a whole number in the range of a coordinate")),
            None => Ok(Self(numbers.map(|number| number as i32).into())),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundBox {
    pub from: Coordinates,
    pub to: Coordinates,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockBox {
    pub from: Coordinates,
    pub to: Coordinates,
    pub material: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub at: Coordinates,
    pub material: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub at: Coordinates,
    pub power: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MaterialEntry {
    mass: Option<f64>,
    max_load: Option<f64>,
    blast_resistance: Option<f64>,
    elastic: Option<ElasticEntry>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct ElasticEntry {
    density: f64,
    tension: f64,
    compression: f64,
    modulus: f64,
    volume: Option<f64>,
}

/// The measure by which a material given for one model is run under the other.
const STONE: ElasticEntry = ElasticEntry { density: 2.4, tension: 3.0, compression: 8.0, modulus: 10.0, volume: None };
const STONE_MASS: f64 = 3.0;
const STONE_MAX_LOAD: f64 = 100.0;

/// Sums and products of values up to this stay finite.
const MAX_VALUE: f64 = 1e15;

impl File {
    pub fn parse(bytes: &[u8]) -> Result<Self, SceneError> {
        let text = crate::text::decode(bytes);
        let file: File = match text.trim_start().chars().next() {
            Some('{') => serde_json::from_str(&text)?,
            Some(_) => {
                return Err(SceneError::invalid(
                    "the file",
                    "is not a scene, which is a JSON object and begins with {",
                ));
            }
            None => return Err(SceneError::invalid("the file", "is empty")),
        };
        const KEYS: [&str; 6] = ["materials", "ground", "blocks", "break", "place", "blast"];
        for key in file.others.keys() {
            let stem = |key: &str| key.trim().to_ascii_lowercase().trim_end_matches('s').to_owned();
            if let Some(meant) = KEYS.iter().find(|known| stem(known) == stem(key)) {
                return Err(SceneError::invalid(
                    format!("{key:?}"),
                    format!("is not a key of a scene; write {meant:?}"),
                ));
            }
        }
        Ok(file)
    }
}

impl MaterialEntry {
    pub fn resolve(&self, name: &str) -> Result<Material, SceneError> {
        let (mass, max_load, elastic) = match (self.mass.zip(self.max_load), self.elastic) {
            (Some((mass, max_load)), Some(elastic)) => (mass, max_load, elastic),
            (Some((mass, max_load)), None) => {
                let scale = max_load / STONE_MAX_LOAD;
                (
                    mass,
                    max_load,
                    ElasticEntry { tension: STONE.tension * scale, compression: STONE.compression * scale, ..STONE },
                )
            }
            (None, Some(elastic)) => (
                self.mass.unwrap_or(STONE_MASS * (elastic.density / STONE.density) * elastic.volume.unwrap_or(1.0)),
                self.max_load.unwrap_or(STONE_MAX_LOAD * elastic.compression / STONE.compression),
                elastic,
            ),
            (None, None) => {
                return Err(SceneError::invalid(format!("material {name:?}"), "needs mass and maxLoad, or elastic"));
            }
        };
        let check = |key: &str, value: f64, least: f64, most: f64| {
            (least..=most).contains(&value).then_some(value).ok_or_else(|| {
                SceneError::invalid(
                    format!("material {name:?}"),
                    format!("has {key} {value}; it must be from {least} to {most}"),
                )
            })
        };
        self.mass.map(|mass| check("mass", mass, 0.0, MAX_VALUE)).transpose()?;
        self.max_load.map(|load| check("maxLoad", load, 0.0, MAX_VALUE)).transpose()?;
        let modulus_gpa = check("modulus", elastic.modulus, 1e-6, 1e6)?;
        Ok(Material {
            mass,
            max_load,
            blast_resistance: check("blastResistance", self.blast_resistance.unwrap_or(1.0), 0.0, MAX_VALUE)?,
            density_t_m3: check("density", elastic.density, 0.0, 1e6)?,
            tension_mpa: check("tension", elastic.tension, 0.0, MAX_VALUE)?,
            compression_mpa: check("compression", elastic.compression, 0.0, MAX_VALUE)?,
            modulus_gpa,
            buckling_modulus_gpa: modulus_gpa,
            volume_m3: check("volume", elastic.volume.unwrap_or(1.0), 0.0, 1.0)?,
        })
    }
}
