//! What is generated from the settings' types: the default file, its schema and the reference page.

use serde_json::Value;

use super::Preset;
use super::schema::{Kind, Node, SCHEMA};

const COMMENT_COLUMNS: usize = 110;

/// A setting's value under each preset, the standard one first.
#[derive(Clone)]
struct Values(Vec<(Value, Value)>);

impl Values {
    fn of_presets() -> Self {
        let presets =
            [Preset::Standard].into_iter().chain(Preset::ALL.into_iter().filter(|&preset| preset != Preset::Standard));
        let configs = presets.map(|preset| serde_json::to_value(preset.config()).expect("settings are plain data"));
        Self(configs.map(|config| (config["preset"].clone(), config)).collect())
    }

    fn member(&self, key: &str) -> Self {
        let of = |(preset, group): &(Value, Value)| {
            (preset.clone(), if key == "preset" { self.0[0].1[key].clone() } else { group[key].clone() })
        };
        Self(self.0.iter().map(of).collect())
    }

    fn standard(&self) -> String {
        self.0[0].1.to_string().replace("\",\"", "\", \"")
    }

    /// "gentle: 40", for each preset that differs.
    fn exceptions(&self) -> Vec<String> {
        let differing = self.0.iter().filter(|(_, value)| *value != self.0[0].1);
        differing.map(|(preset, value)| format!("{}: {value}", preset.as_str().unwrap_or_default())).collect()
    }
}

/// The description, with the meaning of each choice.
fn explanation(node: Node) -> String {
    let Kind::Choice(choices) = node.kind() else { return node.description() };
    let explain = |(name, meaning): (&str, &str)| {
        format!(" \"{name}\"{} {}", if meaning.is_empty() { "." } else { ":" }, meaning.replace('\n', " "))
    };
    let text = node.description() + &choices.into_iter().map(explain).collect::<String>();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn schema_file() -> String {
    let mut schema = SCHEMA.clone();
    schema["properties"]["$schema"] = serde_json::json!({ "type": "string" });
    schema["allowTrailingCommas"] = true.into();
    format!("{schema:#}\n")
}

/// Every setting with its default and its explanation.
pub fn default_file() -> String {
    let mut file = String::from(
        "// Corbel's settings. After a change, run /corbel reload. Comments and trailing commas are fine.\n\
         // A setting behind // follows the preset: take the // away to set it yourself.\n\
         {\n  \"$schema\": \"corbel.schema.json\",\n",
    );
    write_members(&mut file, Node::root(), &Values::of_presets(), "  ");
    file + "}\n"
}

fn write_members(file: &mut String, group: Node, values: &Values, indent: &str) {
    let Kind::Group(members) = group.kind() else { return };
    for (key, node) in members {
        let values = values.member(key);
        let is_group = matches!(node.kind(), Kind::Group(_));
        file.extend(is_group.then_some('\n'));
        write_comment(file, &explanation(node), indent);
        if is_group {
            *file += &format!("{indent}\"{key}\": {{\n");
            write_members(file, node, &values, &format!("{indent}  "));
            *file += &format!("{indent}}},\n");
        } else {
            let mark = if values.exceptions().is_empty() { "" } else { "// " };
            *file += &format!("{indent}{mark}\"{key}\": {},\n", values.standard());
        }
    }
}

fn write_comment(file: &mut String, text: &str, indent: &str) {
    let mut words = text.split_whitespace().peekable();
    while let Some(first) = words.next() {
        let mut line = format!("{indent}// {first}");
        while let Some(word) = words.next_if(|word| line.len() + word.len() < COMMENT_COLUMNS) {
            line = line + " " + word;
        }
        *file += &(line + "\n");
    }
}

/// The tables of `docs/settings.md`, in Markdown.
pub fn reference_page() -> String {
    let mut page = String::new();
    write_table(&mut page, "", Node::root(), Node::root(), &Values::of_presets());
    page
}

fn write_table(page: &mut String, path: &str, parent: Node, group: Node, values: &Values) {
    let Kind::Group(members) = group.kind() else { return };
    *page += &if path.is_empty() {
        "\n## Top level\n\n".into()
    } else {
        format!("\n## `{path}`\n\n{}\n\n", parent.description())
    };
    *page += "| Key | Default | Takes | What it does |\n|---|---|---|---|\n";
    let mut below = String::new();
    for (key, node) in members {
        let (values, path) = (values.member(key), if path.is_empty() { key.into() } else { format!("{path}.{key}") });
        match node.kind() {
            Kind::Group(_) => write_table(&mut below, &path, node, node, &values),
            Kind::Map { values: entry, .. } if matches!(entry.kind(), Kind::Group(_)) => {
                write_table(&mut below, &format!("{path}.NAME"), node, entry, &values.member("NAME"));
            }
            kind => {
                let default =
                    if values.0[0].1.is_null() { "not set".into() } else { format!("`{}`", values.standard()) };
                let defaults = [vec![default], values.exceptions()].concat().join("; ");
                *page += &format!("| `{key}` | {defaults} | {} | {} |\n", kind.describe(), explanation(node));
            }
        }
    }
    *page += &below;
}
