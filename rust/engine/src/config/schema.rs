//! The JSON Schema of the settings, read as a tree of the few kinds of value that they use.

use std::sync::LazyLock;

use serde_json::Value;

use super::Config;

pub(super) static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let settings = schemars::generate::SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<Config>().to_value()
});

/// One setting, or a group of them.
#[derive(Clone, Copy)]
pub(super) struct Node(&'static Value);

pub(super) enum Kind {
    Switch,
    Number {
        is_whole: bool,
        min: Option<f64>,
        max: Option<f64>,
    },
    Text {
        is_id: bool,
    },
    /// Each name with what it means.
    Choice(Vec<(&'static str, &'static str)>),
    List(Node),
    Group(Vec<(&'static str, Node)>),
    Map {
        values: Node,
        is_keyed_by_id: bool,
    },
}

impl Node {
    pub fn root() -> Self {
        Self(&SCHEMA)
    }

    pub fn description(self) -> String {
        self.0["description"].as_str().unwrap_or_default().replace('\n', " ")
    }

    /// True if `null` means "not set".
    pub fn is_optional(self) -> bool {
        let null = Value::from("null");
        items(&self.0["type"]).contains(&null) || items(&self.0["anyOf"]).iter().any(|option| option["type"] == null)
    }

    pub fn kind(self) -> Kind {
        let schema = self.0;
        if let Some(inner) =
            items(&schema["anyOf"]).iter().chain(items(&schema["allOf"])).find(|option| option["type"] != "null")
        {
            return Self(inner).kind();
        }
        let names = |option: &'static Value| {
            let meaning = option["description"].as_str().filter(|_| option.get("const").is_some()).unwrap_or_default();
            items(&option["enum"])
                .iter()
                .chain([&option["const"]])
                .filter_map(move |name| Some((name.as_str()?, meaning)))
        };
        let choices: Vec<_> = items(&schema["oneOf"]).iter().chain([schema]).flat_map(names).collect();
        match items(&schema["type"]).first().unwrap_or(&schema["type"]).as_str() {
            _ if !choices.is_empty() => Kind::Choice(choices),
            Some("boolean") => Kind::Switch,
            Some(number @ ("integer" | "number")) => Kind::Number {
                is_whole: number == "integer",
                min: schema["minimum"].as_f64(),
                max: schema["maximum"].as_f64(),
            },
            Some("array") => Kind::List(Self(&schema["items"])),
            Some("object") if schema["additionalProperties"].is_object() => {
                Kind::Map { values: Self(&schema["additionalProperties"]), is_keyed_by_id: schema["x-ids"] == true }
            }
            Some("object") => {
                let members = schema["properties"].as_object().into_iter().flatten();
                Kind::Group(members.map(|(key, member)| (key.as_str(), Self(member))).collect())
            }
            _ => Kind::Text { is_id: schema["x-ids"] == true },
        }
    }
}

fn items(list: &'static Value) -> &'static [Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

impl Kind {
    /// Completes "it must be …".
    pub fn describe(&self) -> String {
        match self {
            Kind::Switch => "true or false".into(),
            Kind::Number { is_whole, min, max } => {
                let number = if *is_whole { "a whole number" } else { "a number" };
                match (min, max) {
                    (Some(min), Some(max)) if min == max => min.to_string(),
                    (Some(min), Some(max)) => format!("{number} from {min} to {max}"),
                    (Some(min), None) => format!("{number} from {min} up"),
                    (None, Some(max)) => format!("{number} up to {max}"),
                    (None, None) => number.into(),
                }
            }
            Kind::Text { .. } => "text in quotes".into(),
            Kind::Choice(choices) => {
                format!("one of {}", choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", "))
            }
            Kind::List(item) => format!("a list in [ ], each item {}", item.kind().describe()),
            Kind::Group(_) | Kind::Map { .. } => "settings in { }".into(),
        }
    }
}
