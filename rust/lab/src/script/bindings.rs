//! The names that a script can use. None of them reaches a file, the network, a clock or the environment.

use corbel_laws::catalogue::{self, Law, nearest};
use rune::runtime::{InstAddress, Memory, Object, Output, Value, VmResult};
use rune::{Context, ContextError, Module};

use super::functions::FUNCTIONS;
use super::wire::Datum;
use super::worker;

const MAX_TEXT_CHARACTERS: usize = 2000;

type Unary = fn(f64) -> f64;

/// Rune's floats have roots and powers, but none of these.
const MATH: [(&str, Unary); 9] = [
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log10", libm::log10),
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
];

/// Of every function but the laws, such as `sim::get(name)`.
pub fn signatures() -> impl Iterator<Item = String> {
    FUNCTIONS.iter().map(ToString::to_string).chain(MATH.map(|(name, _)| format!("math::{name}(x)")))
}

pub fn context() -> Result<Context, ContextError> {
    let mut context = Context::with_config(false)?;
    context.install(Module::with_crate("realism")?)?;
    for laws in catalogue::MODULES {
        let mut module = Module::with_crate_item("realism", [laws.name])?;
        for law in laws.laws {
            bind(&mut module, law.name, move |values| call_law(law, values))?;
        }
        context.install(module)?;
    }
    for own in FUNCTIONS.chunk_by(|a, b| a.module == b.module) {
        let mut module = Module::with_crate(own[0].module)?;
        for function in own {
            bind(&mut module, function.name, move |values| {
                function.check_count(values.len())?;
                into_value(worker::call(function, values.iter().map(into_datum).collect())?)
            })?;
        }
        context.install(module)?;
    }

    let mut math = Module::with_crate("math")?;
    for (name, function) in MATH {
        bind(&mut math, name, move |values| match values {
            [value] if let Some(number) = number(value) => Ok(function(number).into()),
            _ => Err(format!("math::{name} takes one number")),
        })?;
    }
    context.install(math)?;

    // Rune's printing macros expand to these.
    let mut io = Module::with_crate_item("std", ["io"])?;
    for name in ["print", "println", "dbg"] {
        bind(&mut io, name, log)?;
    }
    context.install(io)?;
    Ok(context)
}

/// What to say of a path that names nothing, if it looks like one of ours.
pub fn advice(path: &str) -> Option<String> {
    let parts: Vec<&str> = path.split("::").filter(|part| !part.is_empty()).collect();
    let (&name, modules) = parts.split_last()?;
    let module = modules.last().copied().unwrap_or_default();
    let own = FUNCTIONS.iter().map(|function| (function.module, function.name));
    let own = own.chain(MATH.iter().map(|&(name, _)| ("math", name)));
    if let Some(meant) = nearest(name, own.filter(|own| own.0 == module).map(|own| own.1)) {
        return Some(format!("there is no function {module}::{name}; did you mean {module}::{meant}?"));
    }
    let is_law = |law: &Law| law.module == module || strsim::osa_distance(law.name, name) <= name.len() / 8;
    if !parts.contains(&"realism") && !catalogue::all().any(is_law) {
        return None;
    }
    let wanted = if matches!(module, "" | "realism") { name.to_owned() } else { format!("{module}.{name}") };
    Some(match catalogue::find(&wanted) {
        Ok(law) => format!("there is no {}; did you mean realism::{}::{}?", parts.join("::"), law.module, law.name),
        Err(error) => error.to_string().replace('.', "::").replace("did you mean ", "did you mean realism::"),
    })
}

fn bind(
    module: &mut Module,
    name: &'static str,
    function: impl Fn(&[Value]) -> Result<Value, String> + Send + Sync + 'static,
) -> Result<(), ContextError> {
    let handler = move |stack: &mut dyn Memory, address: InstAddress, count: usize, out: Output| {
        match function(rune::vm_try!(stack.slice_at(address, count))) {
            Ok(value) => rune::vm_try!(out.store(stack, value)),
            Err(message) => return VmResult::panic(message),
        }
        VmResult::Ok(())
    };
    module.raw_function(name, handler).build().map(drop)
}

fn call_law(law: &Law, values: &[Value]) -> Result<Value, String> {
    let argument = |(index, value)| number(value).ok_or_else(|| law.wrong_argument(index, &shown(value)));
    let arguments = values.iter().enumerate().map(argument).collect::<Result<Vec<_>, _>>();
    match arguments.and_then(|arguments| law.call(&arguments)).map_err(|error| error.to_string())? {
        catalogue::Value::Float(number) => Ok(number.into()),
        catalogue::Value::Bool(truth) => Ok(truth.into()),
    }
}

fn log(values: &[Value]) -> Result<Value, String> {
    let words: Vec<String> = values.iter().take(16).map(shown).collect();
    let function = FUNCTIONS.iter().find(|function| function.name == "log").expect("the table has it");
    into_value(worker::call(function, vec![Datum::Text(shortened(&words.join(" ")))])?)
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().ok().or_else(|| value.as_integer::<i64>().ok().map(|whole| whole as f64))
}

pub fn shown(value: &Value) -> String {
    value.borrow_string_ref().map_or_else(|_| shortened(&format!("{value:?}")), |text| shortened(&text))
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_TEXT_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The function that it is passed to names any other kind of value as wrong.
fn into_datum(value: &Value) -> Datum {
    let text = || value.borrow_string_ref().map_or(Datum::Nothing, |text| Datum::Text(shortened(&text)));
    number(value).map_or_else(text, Datum::from)
}

fn into_value(datum: Datum) -> Result<Value, String> {
    fn convert(datum: Datum) -> Result<Value, rune::runtime::RuntimeError> {
        match datum {
            Datum::Nothing => Ok(().into()),
            Datum::Whole(number) => Ok(number.into()),
            Datum::Float(bits) => Ok(f64::from_bits(bits).into()),
            Datum::Text(text) => rune::to_value(text),
            Datum::Optional(inner) => rune::to_value(inner.map(|inner| convert(*inner)).transpose()?),
            Datum::Object(fields) => {
                let mut object = Object::new();
                for (key, datum) in fields {
                    object.insert(key.try_into()?, convert(datum)?)?;
                }
                rune::to_value(object)
            }
        }
    }
    convert(datum).map_err(|error| error.to_string())
}
