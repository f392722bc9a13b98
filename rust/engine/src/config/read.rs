//! Reads a config file as people really save it.

use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde_json::Value;

use super::convert::Converter;
use super::schema::Node;
use super::{Config, FORMAT_VERSION, Problem, Problems, nearest};
use crate::blocks::BlockTable;

const MAX_FILE_BYTES: usize = 1 << 20;
const VANILLA_DIMENSIONS: [&str; 3] = ["minecraft:overworld", "minecraft:the_nether", "minecraft:the_end"];

impl Config {
    /// What the file leaves out comes from its preset. A file with any problem is refused whole.
    pub fn read(file: &[u8], table: &BlockTable) -> Result<Config, Problems> {
        if file.len() > MAX_FILE_BYTES {
            return Err(Problems::of_file(
                None,
                format!("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20),
            ));
        }
        let text = decode(file);
        // With commas optional, a decimal comma or a split number could be read as something else.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let parsed = jsonc_parser::parse_to_ast(&text, &CollectOptions::default(), &options).map_err(|error| {
            let found = text.lines().nth(error.line_display() - 1).unwrap_or_default().trim();
            let found: String = found.chars().take(80).collect();
            let fault = format!(
                "{} at column {}, in: {found}. Check the commas, quotes and brackets up to there",
                error.kind(),
                error.column_display()
            );
            Problems::of_file(Some(error.line_display()), fault)
        })?;
        let root = parsed.value.ok_or_else(|| {
            Problems::of_file(
                None,
                "the file is empty. Write {} for the defaults, or delete it to get them written out",
            )
        })?;
        refuse_newer(&root)?;

        let mut converter = Converter::new(&text);
        let given = converter.convert(&root, Node::root()).filter(Value::is_object);
        let mut problems = converter.problems;
        let config = match given.map(over_preset) {
            Some(Ok(config)) => config,
            Some(Err(error)) if problems.is_empty() => return Err(Problems::of_file(None, error.to_string())),
            _ => return Err(Problems::new(problems)),
        };
        for (path, fault) in config.check(table) {
            let line = (1..=path.len()).rev().find_map(|depth| converter.lines.get(&path[..depth]).copied());
            problems.push(Problem { line, path, fault });
        }
        problems.sort_by_key(|problem| problem.line);
        if problems.is_empty() { Ok(config) } else { Err(Problems::new(problems)) }
    }

    /// What the schema cannot see, with the path to each.
    fn check(&self, table: &BlockTable) -> Vec<(Vec<String>, String)> {
        let misspelt_dimensions =
            self.dimensions.keys().filter(|id| !VANILLA_DIMENSIONS.contains(&id.as_str())).filter_map(|id| {
                // Data packs may add dimensions of any name, so only a near miss of one of the game's own is refused.
                let name = id.strip_prefix("minecraft:")?;
                let names = VANILLA_DIMENSIONS.map(|id| &id["minecraft:".len()..]);
                let is_part = |own: &&str| own.ends_with(name) || name.ends_with(own.trim_start_matches("the_"));
                let meant = names.into_iter().find(is_part).or_else(|| nearest(name, names))?;
                Some((
                    vec!["dimensions".into(), id.clone()],
                    format!("there is no such dimension. Did you mean \"minecraft:{meant}\"?"),
                ))
            });
        let materials = self.materials.check(table).into_iter();
        materials
            .map(|(path, fault)| ([vec!["materials".into()], path].concat(), fault))
            .chain(misspelt_dimensions)
            .collect()
    }
}

/// Before anything else, since the keys of a later format would only be a list of baffling problems.
fn refuse_newer(root: &ast::Value) -> Result<(), Problems> {
    let version = root.as_object().and_then(|file| file.get_number("version")?.value.parse::<u32>().ok());
    match version {
        Some(version) if version > FORMAT_VERSION => Err(Problems::of_file(
            None,
            format!(
                "the file has version {version}, so it is for a newer Corbel, and this one reads up to \
                 {FORMAT_VERSION}. Install that one again, or move the file away to get the defaults"
            ),
        )),
        _ => Ok(()),
    }
}

fn over_preset(given: Value) -> serde_json::Result<Config> {
    let preset: Option<super::Preset> = serde_json::from_value(given["preset"].clone())?;
    let mut merged = serde_json::to_value(preset.unwrap_or_default().config())?;
    merge(&mut merged, given);
    serde_json::from_value(merged)
}

fn merge(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            over.into_iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value))
        }
        (base, over) => *base = over,
    }
}

fn decode(file: &[u8]) -> String {
    let text = crate::text::straighten(&crate::text::decode(file));
    // Admins know YAML's comments best.
    text.lines().map(|line| if line.trim_start().starts_with('#') { "" } else { line }).collect::<Vec<_>>().join("\n")
}
