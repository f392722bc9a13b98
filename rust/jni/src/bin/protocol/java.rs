//! Java source for the protocol: a writer method for each event, and a record with a reader for each action.

use std::collections::BTreeMap;

use corbel_engine::protocol::{Action, Event, Record, Shape, Wire};

pub const PACKAGE: &str = "dev.corbel.protocol";
/// These channels end in the native library.
const PRIVATE_CHANNELS: [&str; 1] = ["Store"];

/// Each class's name and source.
pub fn sources() -> BTreeMap<String, String> {
    let mut java = Java::default();
    java.events();
    java.actions();
    java.classes.insert("Wire".into(), include_str!("Wire.java.txt").into());
    let header = format!("// Generated from the engine's declarations. Do not edit.\npackage {PACKAGE};\n\n");
    let imports = "import java.nio.*;\nimport java.util.*;\n\n";
    java.classes.into_iter().map(|(class, body)| (class, format!("{header}{imports}{body}"))).collect()
}

#[derive(Default)]
struct Java {
    classes: BTreeMap<String, String>,
}

/// Each public channel's number, name, type and records.
fn channels(shape: Shape) -> impl Iterator<Item = (usize, &'static str, &'static str, Vec<Record>)> {
    let Shape::Union(_, channels) = shape else { unreachable!("a batch's records are a union of channels") };
    channels.into_iter().enumerate().filter(|(_, channel)| !PRIVATE_CHANNELS.contains(&channel.name)).map(
        |(number, mut channel)| {
            let Some((_, Shape::Union(class, records))) = channel.fields.pop() else {
                unreachable!("a channel is a union")
            };
            (number, channel.name, class, records)
        },
    )
}

impl Java {
    fn events(&mut self) {
        let mut body =
            String::from("/** Writes events. A position is three ints, so that a block change allocates nothing. */\n");
        body += "public final class Events {\n    private Events() {}\n";
        for (channel, channel_name, _, records) in channels(Event::shape()) {
            body +=
                &format!("\n    public static final class {channel_name} {{\n        private {channel_name}() {{}}\n");
            for (kind, record) in records.iter().enumerate() {
                let fields = flattened(record);
                let parameters = self.parameters(&fields);
                let head = ["level".into(), channel.to_string(), kind.to_string()].map(|byte| (byte, Shape::Byte));
                let (all, indent) = ([&head, &fields[..]].concat(), "            ");
                let writes = self.placed_writes(&all, indent).unwrap_or_else(|| self.writes(&all, indent));
                let separator = if fields.is_empty() { "" } else { ", " };
                body += &format!(
                    "\n{}        public static void {}(ByteBuffer out, int level{separator}{parameters}) {{\n\
                     {writes}        }}\n",
                    doc(record, "        "),
                    lower_first(record.name),
                );
            }
            body += "    }\n";
        }
        self.classes.insert("Events".into(), body + "}\n");
    }

    fn actions(&mut self) {
        let mut cases = String::new();
        for (channel, _, class, records) in channels(Action::shape()) {
            self.union(class, &records, true);
            cases += &format!("            case {channel} -> {class}.read(level, in);\n");
        }
        let body = format!(
            "/** One record of a batch from the engine. */\npublic interface Action {{\n    int level();\n\n    \
             static Action read(ByteBuffer in) {{\n        int level = in.get() & 0xff;\n        return switch (in.get()) {{\n\
             {cases}            default -> throw new IllegalStateException(\"unknown channel\");\n        }};\n    }}\n}}\n"
        );
        self.classes.insert("Action".into(), body);
    }

    fn union(&mut self, class: &str, records: &[Record], is_action: bool) {
        let (mut members, mut cases) = (String::new(), String::new());
        for (kind, record) in records.iter().enumerate() {
            let fields = named(record);
            let (mut parameters, mut reads) = (vec![self.parameters(&fields)], vec![self.reads(&fields)]);
            if is_action {
                parameters.insert(0, "int level".into());
                reads.insert(0, "level".into());
            }
            let list =
                |parts: Vec<String>| parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
            let name = record.name;
            members +=
                &format!("{}    record {name}({}) implements {class} {{}}\n\n", doc(record, "    "), list(parameters));
            cases += &format!("            case {kind} -> new {name}({});\n", list(reads));
        }
        let (parent, level) = if is_action { (" extends Action", "int level, ") } else { ("", "") };
        let body = format!(
            "public sealed interface {class}{parent} {{\n{members}    static {class} read({level}ByteBuffer in) {{\n        \
             return switch (in.get()) {{\n{cases}            default -> throw new IllegalStateException(\"unknown {class}\");\n        \
             }};\n    }}\n}}\n"
        );
        self.classes.insert(class.into(), body);
    }

    /// The Java type of a shape, declared on first use.
    fn type_of(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Bool => "boolean".into(),
            Shape::Byte | Shape::Int => "int".into(),
            Shape::Long => "long".into(),
            Shape::Float => "float".into(),
            Shape::Double => "double".into(),
            Shape::Text => "String".into(),
            Shape::List(item) => match **item {
                Shape::Byte => "byte[]".into(),
                Shape::Bool | Shape::Int | Shape::Long | Shape::Float | Shape::Double => self.type_of(item) + "[]",
                _ => format!("List<{}>", self.type_of(item)),
            },
            Shape::Choice(class, names) => {
                let names: Vec<String> = names.iter().map(|name| constant(name)).collect();
                let body = format!(
                    "public enum {class} {{\n    {};\n\n    static final {class}[] ALL = values();\n}}\n",
                    names.join(",\n    ")
                );
                self.classes.insert(class.to_string(), body);
                class.to_string()
            }
            Shape::Struct(record) => {
                let (class, fields) = (record.name, named(record));
                let (parameters, reads, writes) =
                    (self.parameters(&fields), self.reads(&fields), self.writes(&fields, "        "));
                let body = format!(
                    "public record {class}({parameters}) {{\n    static {class} read(ByteBuffer in) {{\n        \
                     return new {class}({reads});\n    }}\n\n    void write(ByteBuffer out) {{\n{writes}    }}\n}}\n"
                );
                self.classes.insert(class.into(), body);
                class.into()
            }
            Shape::Union(class, records) => {
                self.union(class, records, false);
                class.to_string()
            }
        }
    }

    fn parameters(&mut self, fields: &[(String, Shape)]) -> String {
        fields.iter().map(|(name, shape)| format!("{} {name}", self.type_of(shape))).collect::<Vec<_>>().join(", ")
    }

    fn reads(&mut self, fields: &[(String, Shape)]) -> String {
        fields.iter().map(|(_, shape)| self.read(shape)).collect::<Vec<_>>().join(", ")
    }

    fn read(&mut self, shape: &Shape) -> String {
        let class = self.type_of(shape);
        match shape {
            Shape::Bool => "in.get() != 0".into(),
            Shape::Byte => "in.get() & 0xff".into(),
            Shape::Int | Shape::Long | Shape::Float | Shape::Double => format!("in.get{}()", upper_first(&class)),
            Shape::Text => "Wire.readText(in)".into(),
            Shape::List(item) => match class.strip_suffix("[]") {
                Some(number) => format!("Wire.read{}s(in)", upper_first(number)),
                None => format!("Wire.readList(in, () -> {})", self.read(item)),
            },
            Shape::Choice(..) => format!("{class}.ALL[in.get()]"),
            Shape::Struct(_) | Shape::Union(..) => format!("{class}.read(in)"),
        }
    }

    fn writes(&mut self, fields: &[(String, Shape)], indent: &str) -> String {
        fields.iter().map(|(name, shape)| format!("{indent}{};\n", self.write(name, shape))).collect()
    }

    /// For a record of one size, such as a block change: moving the buffer's position only once is quicker.
    fn placed_writes(&mut self, fields: &[(String, Shape)], indent: &str) -> Option<String> {
        let (mut writes, mut offset) = (String::new(), 0);
        for (name, shape) in fields {
            let write = self.write(name, shape).replacen('(', &format!("(recordStart + {offset}, "), 1);
            writes += &format!("{indent}{write};\n");
            offset += match shape {
                Shape::Bool | Shape::Byte | Shape::Choice(..) => 1,
                Shape::Int | Shape::Float => 4,
                Shape::Long | Shape::Double => 8,
                Shape::Text | Shape::List(_) | Shape::Struct(_) | Shape::Union(..) => return None,
            };
        }
        Some(format!("{indent}int recordStart = Wire.reserve(out, {offset});\n{writes}"))
    }

    fn write(&mut self, value: &str, shape: &Shape) -> String {
        let class = self.type_of(shape);
        match shape {
            Shape::Bool => format!("out.put((byte) ({value} ? 1 : 0))"),
            Shape::Byte => format!("out.put((byte) {value})"),
            Shape::Int | Shape::Long | Shape::Float | Shape::Double => {
                format!("out.put{}({value})", upper_first(&class))
            }
            Shape::List(item) if !class.ends_with("[]") => {
                let each = format!("{value}Item");
                format!("Wire.write(out, {value}, {each} -> {})", self.write(&each, item))
            }
            Shape::Text | Shape::List(_) => format!("Wire.write(out, {value})"),
            Shape::Choice(..) => format!("out.put((byte) {value}.ordinal())"),
            Shape::Struct(_) => format!("{value}.write(out)"),
            Shape::Union(..) => "Wire.refuseToWrite()".into(),
        }
    }
}

fn named(record: &Record) -> Vec<(String, Shape)> {
    record.fields.iter().map(|(name, shape)| (camel(name), shape.clone())).collect()
}

fn flattened(record: &Record) -> Vec<(String, Shape)> {
    let flatten = |(name, shape): (String, Shape)| match shape {
        Shape::Struct(pos) if pos.name.ends_with("Pos") => {
            pos.fields.into_iter().map(|(axis, shape)| (name.clone() + &upper_first(axis), shape)).collect()
        }
        shape => vec![(name, shape)],
    };
    named(record).into_iter().flat_map(flatten).collect()
}

fn doc(record: &Record, indent: &str) -> String {
    if record.doc.is_empty() { String::new() } else { format!("{indent}/**{} */\n", record.doc) }
}

fn camel(snake: &str) -> String {
    lower_first(&snake.split('_').map(upper_first).collect::<String>())
}

fn constant(name: &str) -> String {
    let parts =
        name.char_indices().map(|(i, c)| if i > 0 && c.is_uppercase() { format!("_{c}") } else { c.to_string() });
    parts.collect::<String>().to_uppercase()
}

fn upper_first(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

fn lower_first(name: &str) -> String {
    name[..1].to_lowercase() + &name[1..]
}
