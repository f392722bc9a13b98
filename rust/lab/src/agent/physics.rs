//! The tools that need no run: formulas, laws and materials.

use corbel_laws::catalogue::{self, Law, nearest};
use corbel_laws::material::Material;
use corbel_laws::{appearance, equations, presets};
use corbel_mcp::Object;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Lab, Reply, Tool};
use crate::json::{self, number};

pub fn tools() -> Vec<Tool> {
    let tools = [
        Tool::new("calculate_physics", calculate, "Works out one of nine everyday equations, and shows the formula."),
        Tool::new(
            "query_material",
            material,
            "Gives a material's appearance and its mechanical and thermal constants.",
        ),
        Tool::new(
            "list_laws",
            list,
            "Lists the modules of laws, or the laws of one, or those that mention some words.",
        ),
        Tool::new("call_law", call, "Calls any law that list_laws shows."),
    ];
    tools.map(Tool::read_only).into()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Calculate {
    #[schemars(description = signatures(), extend("enum" = equations::ALL.iter().map(|law| law.name).collect::<Vec<_>>()))]
    equation: String,
    /// Every parameter of the equation, by name, as a number.
    #[serde(default)]
    params: Object,
}

fn signatures() -> String {
    let signatures: Vec<String> = equations::ALL.iter().map(|law| law.to_string().replace("equations.", "")).collect();
    format!("One of: {}", signatures.join("; "))
}

fn calculate(_: &Lab, Calculate { equation, params }: Calculate) -> Reply {
    let law = equations::find(&equation)?;
    let arguments = by_name(law, &params)?;
    Ok(json!({
        "equation": law.name,
        "result": json::value(law.call(&arguments)?),
        "unit": law.result_unit,
        "formula": equations::filled(law, &arguments),
        "params": params,
    }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Query {
    /// Such as Steel, Concrete or WoodPlanks. The default is Plastic.
    material: Option<String>,
}

fn material(_: &Lab, Query { material }: Query) -> Reply {
    let name = material.as_deref().unwrap_or(appearance::PLASTIC.name);
    let (own_look, preset) = (appearance::named(name), presets::named(name));
    let look = own_look.unwrap_or(appearance::PLASTIC);
    let mut notes = Vec::new();
    if own_look.is_none() {
        notes.push("It has no appearance of its own, so Plastic's is given.".to_owned());
    }
    if preset.is_none() {
        let meant = nearest(name, presets::ALL.iter().flat_map(|(names, _)| names.iter().copied())).unwrap_or_default();
        notes.push(format!("It maps to no mechanical preset; the nearest name that does is {meant}."));
    }
    let constants = |own: Material| -> Object {
        Material::KEYS.iter().zip(own.values()).map(|(&key, value)| (key.to_owned(), number(value))).collect()
    };
    let derived = |own: Material| {
        json!({
            "shear_modulus": number(own.shear_modulus()),
            "bulk_modulus": number(own.bulk_modulus()),
            "lame_lambda": number(own.lame_lambda()),
            "thermal_diffusivity": own.thermal_diffusivity(),
            "sound_speed": own.sound_speed(),
            "fracture_energy": own.fracture_energy(),
            "brittle": own.is_brittle(),
        })
    };
    Ok(json!({
        "material": name,
        "roughness": look.roughness,
        "metallic": look.metallic,
        "reflectance": look.reflectance,
        "description": look.description,
        "preset": presets::ALL.iter().find(|(_, own)| Some(*own) == preset).map(|(names, _)| names[0]),
        "mechanical": preset.map(constants),
        "derived": preset.map(derived),
        "notes": notes,
    }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct List {
    /// Such as thermodynamics.
    module: Option<String>,
    /// Words that must all be in the laws' names and descriptions.
    search: Option<String>,
}

fn list(_: &Lab, List { module, search }: List) -> Reply {
    if module.is_none() && search.is_none() {
        return Ok(json::modules());
    }
    let module = module.map(|name| catalogue::module(&name)).transpose()?;
    let search = search.unwrap_or_default().to_lowercase();
    let mentions = |law: &Law, word: &str| law.name.contains(word) || law.doc.to_lowercase().contains(word);
    let laws = catalogue::all()
        .filter(|law| module.is_none_or(|module| module.name == law.module))
        .filter(|law| search.split_whitespace().all(|word| mentions(law, word)))
        .map(|law| json!({"law": law.path(), "signature": law.to_string(), "unit": law.result_unit, "doc": law.doc}));
    Ok(json!({ "laws": laws.collect::<Value>() }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Call {
    /// MODULE.FUNCTION, such as thermodynamics.ideal_gas_pressure.
    law: String,
    /// Numbers: a list in the order of the signature, or an object by name.
    #[serde(default)]
    #[schemars(extend("type" = ["array", "object"], "items" = {"type": "number"}))]
    arguments: Value,
}

fn call(_: &Lab, Call { law, arguments }: Call) -> Reply {
    let law = catalogue::find(&law)?;
    let in_order = |(index, value)| as_number(value).map_err(|found| law.wrong_argument(index, &found));
    let arguments = match &arguments {
        Value::Null => Vec::new(),
        Value::Array(values) => values.iter().enumerate().map(in_order).collect::<Result<_, _>>()?,
        Value::Object(values) => by_name(law, values)?,
        _ => return Err(format!("arguments must be a list or an object, for {law}").into()),
    };
    Ok(json::result(law, law.call(&arguments)?))
}

fn as_number(value: &Value) -> Result<f64, String> {
    value.as_f64().ok_or_else(|| value.to_string())
}

fn by_name(law: &Law, values: &Object) -> Reply<Vec<f64>> {
    Ok(law.arrange(values.iter().map(|(name, value)| (name.as_str(), as_number(value))))?)
}
