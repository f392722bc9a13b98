//! Turns a parsed file into the exact JSON that the settings' types take. What can mean only one thing is accepted in
//! any spelling; all else is a problem with its line.

use std::collections::BTreeMap;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use serde_json::{Map, Value};

use super::schema::{Kind, Node};
use super::{Problem, nearest};

pub(super) struct Converter<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    path: Vec<String>,
    pub lines: BTreeMap<Vec<String>, usize>,
    pub problems: Vec<Problem>,
}

/// `cave_ins`, `CaveIns` and `cave-ins` are all `caveIns`.
fn folded(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase).collect()
}

fn game_id(typed: &str) -> String {
    let id = typed.trim().to_lowercase().replace(' ', "_");
    let (mark, name) = id.strip_prefix('#').map_or(("", id.as_str()), |tag| ("#", tag));
    if name.contains(':') { id.clone() } else { format!("{mark}minecraft:{name}") }
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(60).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// The paths of all settings with that name, for a key that is in the wrong group.
fn homes(key: &str, node: Node, prefix: &str) -> Vec<String> {
    let Kind::Group(members) = node.kind() else { return Vec::new() };
    let search = |(name, member): (&str, Node)| {
        let path = format!("{prefix}{name}");
        if folded(name) == folded(key) || folded(&path) == folded(key) {
            vec![path]
        } else {
            homes(key, member, &(path + "."))
        }
    };
    members.into_iter().flat_map(search).collect()
}

impl<'a> Converter<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect();
        Self { text, line_starts, path: Vec::new(), lines: BTreeMap::new(), problems: Vec::new() }
    }

    fn line(&self, at: &impl Ranged) -> usize {
        self.line_starts.partition_point(|&start| start <= at.start())
    }

    fn complain(&mut self, at: &impl Ranged, fault: String) {
        self.problems.push(Problem { line: Some(self.line(at)), path: self.path.clone(), fault });
    }

    pub fn convert(&mut self, value: &ast::Value, node: Node) -> Option<Value> {
        let kind = node.kind();
        let source = &self.text[value.start()..value.end()];
        let word = value.as_string_lit().map_or(source, |text| text.value.trim());
        let converted = match (value, &kind) {
            (ast::Value::NullKeyword(_), _) if node.is_optional() => Some(Value::Null),
            (ast::Value::Object(object), Kind::Group(_) | Kind::Map { .. }) => Some(self.object(object, &kind)),
            (ast::Value::Array(array), Kind::List(item)) => {
                Some(array.elements.iter().filter_map(|element| self.convert(element, *item)).collect())
            }
            (ast::Value::StringLit(_), Kind::List(item)) => {
                return self.convert(value, *item).map(|only| vec![only].into());
            }
            (ast::Value::StringLit(_), Kind::Text { is_id }) => {
                Some(if *is_id { game_id(word) } else { word.into() }.into())
            }
            (_, Kind::Choice(choices)) => {
                choices.iter().find(|choice| folded(choice.0) == folded(word)).map(|choice| choice.0.into())
            }
            (_, Kind::Switch) => match word.to_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Some(true.into()),
                "false" | "no" | "off" | "0" => Some(false.into()),
                _ => None,
            },
            (_, &Kind::Number { is_whole, min, max }) => (word.parse::<f64>().ok())
                .filter(|&number| {
                    number.is_finite() && min.is_none_or(|min| number >= min) && max.is_none_or(|max| number <= max)
                })
                // "1.000" in a whole number is a thousand in half the world.
                .filter(|number| !is_whole || (number.fract() == 0.0 && !word.ends_with(".000")))
                .map(|number| if is_whole { Value::from(number as i64) } else { Value::from(number) }),
            _ => None,
        };
        if converted.is_none() {
            let is_punctuated =
                matches!(kind, Kind::Number { .. }) && (word.contains([',', ' ']) || word.ends_with(".000"));
            let hint = if is_punctuated { ". Write it like 1000 or 0.5" } else { "" };
            self.complain(value, format!("it is {}, and must be {}{hint}", shortened(source), kind.describe()));
        }
        converted
    }

    fn object(&mut self, object: &ast::Object, kind: &Kind) -> Value {
        let mut members = Map::new();
        for property in &object.properties {
            let Some((key, node)) = self.member(property, kind) else { continue };
            self.path.push(key.clone());
            let first_line = *self
                .lines
                .entry(self.path.clone())
                .or_insert(self.line_starts.partition_point(|&start| start <= property.start()));
            if let Some(value) = self.convert(&property.value, node)
                && members.insert(key, value.clone()).is_some_and(|first| first != value)
            {
                self.complain(
                    property,
                    format!("it is also set on line {first_line}, to something else. Keep one of the two"),
                );
            }
            self.path.pop();
        }
        members.into()
    }

    fn member(&mut self, property: &ast::ObjectProp, kind: &Kind) -> Option<(String, Node)> {
        let typed = property.name.as_str().trim();
        // The schema's address for editors, and the usual ways to put a comment in plain JSON.
        if typed == "$schema"
            || typed.starts_with("//")
            || matches!(folded(typed).trim_start_matches('$'), "comment" | "comments")
        {
            return None;
        }
        let members = match kind {
            Kind::Map { values, is_keyed_by_id } => {
                return Some((if *is_keyed_by_id { game_id(typed) } else { typed.into() }, *values));
            }
            Kind::Group(members) => members,
            _ => return None,
        };
        let found = members.iter().find(|(name, _)| folded(name) == folded(typed));
        if found.is_none() {
            let names = || members.iter().map(|member| member.0);
            let advice = match (homes(typed, Node::root(), ""), nearest(typed, names())) {
                (homes, _) if !homes.is_empty() => {
                    format!("It belongs at {}, each group in its own {{ }}", homes.join(" or "))
                }
                (_, Some(name)) => format!("Did you mean \"{name}\"?"),
                _ => format!("Here you can set {}", names().collect::<Vec<_>>().join(", ")),
            };
            self.complain(property, format!("there is no setting \"{}\". {advice}", shortened(typed)));
        }
        found.map(|&(name, node)| (name.into(), node))
    }
}
