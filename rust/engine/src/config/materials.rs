//! Settings of materials.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::families::{FAMILIES, Family};
use super::nearest;
use crate::blocks::BlockTable;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Materials {
    /// Changes to whole families, by the names in docs/materials.md: `"wool": { "strength": 2 }`.
    pub families: BTreeMap<String, Override>,
    /// Changes by block or by #tag: `"#minecraft:planks": { "strength": 1.5 }, "minecraft:glass": { "exempt": true }`.
    /// A block wins over a tag, a tag over one with more blocks, and any of them over a family.
    pub blocks: BTreeMap<String, Override>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Override {
    /// Takes every value from this family, except those given beside it.
    pub family: Option<String>,
    /// On: the block never falls, and holds what touches it, as obsidian does.
    pub exempt: Option<bool>,
    /// Multiplies the strengths in tension and compression, and the classic model's greatest load.
    #[schemars(range(min = 0.001, max = 1000))]
    pub strength: Option<f64>,
    /// Tonnes for each cubic metre. Stone has 2.4.
    #[schemars(range(min = 0.001, max = 100))]
    pub density_t_per_m3: Option<f64>,
    /// Strength when pulled or bent, in MPa. Stone has 3. Four times as much doubles an overhang.
    #[schemars(range(min = 0.001, max = 100_000))]
    pub tension_mpa: Option<f64>,
    /// Strength when pressed, in MPa. Stone has 8.
    #[schemars(range(min = 0.001, max = 100_000))]
    pub compression_mpa: Option<f64>,
    /// Stiffness in sharing load, in GPa: a stiffer block takes more of it. Stone has 10.
    #[schemars(range(min = 0.05, max = 100))]
    pub modulus_gpa: Option<f64>,
    /// Stiffness against buckling, in GPa. Stone has 10. Eight times as much doubles a free column.
    #[schemars(range(min = 0.001, max = 100_000))]
    pub buckling_modulus_gpa: Option<f64>,
    /// Weight in the classic model. Stone has 3.
    #[schemars(range(min = 0.001, max = 1000))]
    pub mass: Option<f64>,
    /// The greatest load in the classic model. Stone has 100.
    #[schemars(range(min = 0.001, max = 1_000_000))]
    pub max_load: Option<f64>,
    /// Divides the damage from a blast. Wood has 1 and stone 1.5; this is not the game's own figure.
    #[schemars(range(min = 0.01, max = 1000))]
    pub blast_resistance: Option<f64>,
}

/// A key of [`Materials::blocks`], in lower case and with its namespace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Selector {
    Block(String),
    Tag(String),
}

impl Selector {
    pub(crate) fn parse(key: &str) -> Self {
        let key = key.trim().to_ascii_lowercase();
        let full = |name: &str| if name.contains(':') { name.to_owned() } else { format!("minecraft:{name}") };
        key.strip_prefix('#').map_or_else(|| Self::Block(full(&key)), |tag| Self::Tag(full(tag)))
    }

    /// Why it selects nothing, if so.
    fn fault(&self, table: &BlockTable, tags: &BTreeSet<&str>) -> Option<String> {
        Some(match self {
            Self::Block(name) if table.find(name).is_some() => return None,
            Self::Tag(name) if tags.contains(name.as_str()) => return None,
            Self::Block(name) if name.contains('[') => "a setting is for a whole block: leave out the [...]".to_owned(),
            Self::Block(name) if tags.contains(name.as_str()) => format!("{name:?} is a tag: write \"#{name}\""),
            Self::Tag(name) if table.find(name).is_some() => format!("{name:?} is a block: leave out the #"),
            Self::Block(name) => {
                let blocks: Vec<_> = table.blocks().map(|(_, block)| block.name.as_str()).collect();
                format!("there is no block {name:?}; {}", advice(name, "", blocks.into_iter()))
            }
            Self::Tag(name) => format!("there is no block tag {name:?}; {}", advice(name, "#", tags.iter().copied())),
        })
    }
}

impl Materials {
    /// What the schema cannot see, such as a block that the game does not have. Keys are paths below this section.
    pub(super) fn check(&self, table: &BlockTable) -> Vec<(Vec<String>, String)> {
        let mut faults = Vec::new();
        let mut report = |path: &[&str], fault: Option<String>| {
            faults.extend(fault.map(|fault| (path.iter().map(|&key| key.to_owned()).collect(), fault)));
        };
        let repeated = |earlier: &String| format!("{earlier:?} means the same: keep one of the two");

        let mut seen = BTreeMap::new();
        for key in self.families.keys() {
            let earlier = seen.insert(key.to_ascii_lowercase(), key);
            report(&["families", key], family_fault(key).or(earlier.map(repeated)));
        }
        let tags = table.blocks().flat_map(|(_, block)| &block.tags).map(String::as_str).collect();
        let mut seen = BTreeMap::new();
        for key in self.blocks.keys() {
            let earlier = seen.insert(Selector::parse(key), key);
            report(&["blocks", key], Selector::parse(key).fault(table, &tags).or(earlier.map(repeated)));
        }
        for (section, overrides) in [("families", &self.families), ("blocks", &self.blocks)] {
            for (key, own) in overrides {
                report(&[section, key, "family"], own.family.as_deref().and_then(family_fault));
            }
        }
        faults
    }
}

fn family_fault(name: &str) -> Option<String> {
    let names = || FAMILIES.iter().map(|family| family.name);
    Family::named(name).is_none().then(|| match nearest(name, names()) {
        Some(meant) => format!("there is no family {name:?}; the nearest is \"{meant}\""),
        None => format!("there is no family {name:?}; there are {}", names().collect::<Vec<_>>().join(", ")),
    })
}

/// Compares names without their namespaces, so that a mod's block is found by its short name.
fn advice<'a>(name: &str, mark: &str, mut known: impl Iterator<Item = &'a str> + Clone) -> String {
    fn path(name: &str) -> &str {
        name.rsplit(':').next().unwrap_or(name)
    }
    match nearest(path(name), known.clone().map(path)).and_then(|meant| known.find(|name| path(name) == meant)) {
        Some(meant) => format!("the nearest is \"{mark}{meant}\""),
        None => "if its mod is gone, take it out".to_owned(),
    }
}
