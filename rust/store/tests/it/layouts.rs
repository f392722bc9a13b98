//! The formats as text, made from the declarations themselves. A sample file can miss a change that this cannot: two
//! fields of one type that swap places, a name put into the middle of an enum, or a setting's range that shrinks.

use std::collections::BTreeSet;

use corbel_engine::config::schema_file;
use corbel_engine::materials::FAMILIES;
use corbel_engine::protocol::{Event, Record, Shape, Shelf, Stored, Wire};
use corbel_engine::storms;
use serde_json::{Value, json};

pub fn of_store() -> String {
    describe(&[Shelf::shape(), Stored::shape(), storms::Saved::shape()])
}

/// Of the actions a recording holds only a hash.
pub fn of_recording() -> String {
    describe(&[Event::shape(), storms::Saved::shape()])
}

/// A line for each struct, and for each variant with its number.
fn describe(roots: &[Shape]) -> String {
    let mut lines = BTreeSet::new();
    roots.iter().for_each(|root| drop(name_of(root, &mut lines)));
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Adds the lines of the shape, and of all within it.
fn name_of(shape: &Shape, lines: &mut BTreeSet<String>) -> String {
    let mut add = |prefix: String, Record { name, fields, .. }: &Record| {
        let fields = Vec::from_iter(fields.iter().map(|(name, field)| format!("{name}: {}", name_of(field, lines))));
        lines.insert(format!("{prefix}{name}({})", fields.join(", ")));
    };
    match shape {
        Shape::Struct(record) => {
            add(String::new(), record);
            record.name.into()
        }
        Shape::Union(name, records) => {
            records.iter().enumerate().for_each(|(i, record)| add(format!("{name} {i:02} "), record));
            (*name).into()
        }
        Shape::Choice(name, variants) => {
            lines.extend(variants.iter().enumerate().map(|(i, variant)| format!("{name} {i:02} {variant}")));
            (*name).into()
        }
        Shape::List(item) => format!("[{}]", name_of(item, lines)),
        plain => format!("{plain:?}"),
    }
}

/// A line for each key: its path, and then both ends of its range or each of its names.
pub fn of_config() -> String {
    let mut lines = String::new();
    add_settings(&serde_json::from_str(&schema_file()).unwrap(), &[], &mut lines);
    lines
}

fn add_settings(schema: &Value, path: &[&str], lines: &mut String) {
    if let Some(members) = schema["properties"].as_object() {
        for (key, member) in members.iter().filter(|(key, _)| *key != "$schema") {
            add_settings(member, &[path, &[key]].concat(), lines);
        }
    } else if schema["additionalProperties"].is_object() {
        let key = match path[path.len() - 1] {
            "families" => "wool",
            "blocks" => "#minecraft:planks",
            "dimensions" => "minecraft:the_nether",
            "biomes" => "minecraft:plains",
            map => panic!("give {map} a sample key"),
        };
        add_settings(&schema["additionalProperties"], &[path, &[key]].concat(), lines);
    } else {
        *lines += &format!("{}\n", json!([path, values_of(schema, path[path.len() - 1])]));
    }
}

fn values_of(schema: &Value, key: &str) -> Vec<Value> {
    let list = |name| schema[name].as_array().cloned().unwrap_or_default();
    match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
        _ if !list("oneOf").is_empty() => list("oneOf").iter().flat_map(|choice| values_of(choice, key)).collect(),
        _ if !list("enum").is_empty() => list("enum"),
        _ if !schema["const"].is_null() => vec![schema["const"].clone()],
        Some("boolean") => vec![false.into(), true.into()],
        Some("integer" | "number") => vec![schema["minimum"].clone(), schema["maximum"].clone()],
        Some("array") => vec![json!([]), values_of(&schema["items"], key).into()],
        Some("string") if key == "family" => FAMILIES.iter().map(|family| family.name.into()).collect(),
        Some("string") => vec!["minecraft:stick".into()],
        _ => panic!("{key} is of a new kind: {schema}"),
    }
}
