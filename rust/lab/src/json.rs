//! The JSON that `corbel law` and the agents' tools have in common.

use corbel_laws::catalogue::{self, Law, MODULES, Module};
use serde_json::{Value, json};

/// What JSON has no number for is given as text: `Infinity`, `-Infinity` or `NaN`.
pub fn number(value: f64) -> Value {
    // Adding zero takes the sign from a negative zero.
    if value.is_finite() { (value + 0.0).into() } else { catalogue::Value::Float(value).to_string().into() }
}

pub fn value(value: catalogue::Value) -> Value {
    match value {
        catalogue::Value::Float(own) => number(own),
        catalogue::Value::Bool(truth) => truth.into(),
    }
}

pub fn result(law: &Law, result: catalogue::Value) -> Value {
    json!({ "law": law.path(), "result": value(result), "unit": law.result_unit })
}

pub fn modules() -> Value {
    let entry = |module: &Module| json!({ "module": module.name, "doc": module.doc, "lawCount": module.laws.len() });
    json!({ "modules": MODULES.iter().map(entry).collect::<Value>() })
}
