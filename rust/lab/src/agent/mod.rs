//! The tools that `corbel mcp` offers to agents.

mod builds;
mod folder;
mod physics;
mod recordings;
mod runs;
mod session;

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use corbel_formats::Settings;
use corbel_laws::catalogue::nearest;
use corbel_mcp::{Notifier, Object, Tools};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::folder::Folder;
use self::session::Slot;

type Reply<T = Value> = Result<T, Box<dyn Error>>;
type Call = Box<dyn Fn(&Lab, Object) -> Reply + Send + Sync>;

const INSTRUCTIONS: &str = "\
Corbel is structural physics for Minecraft, with a lab for laws, battery cells and structures. Units are SI unless a \
name ends in another. Paths are relative to the folder that the server was given, and cannot leave it. There is one run \
at a time: start_run opens it, and it then follows the wall clock unless it is paused. The monitor's alerts arrive as \
log notifications, and once more as `alerts` in the next result of a tool that acts on the run.";

/// What the program that serves the tools supplies.
pub struct Host {
    /// Starts a program that calls [`crate::script::serve`].
    pub script_worker: Box<dyn Fn() -> Command + Send + Sync>,
    /// Starts `corbel` with the server's own settings. A command and its options are added to it.
    pub corbel: Box<dyn Fn() -> Command + Send + Sync>,
    pub settings: Settings,
}

/// Serves the tools on standard input and output until the client leaves. No path that it gives may lead out of `folder`.
pub fn serve(folder: &Path, host: Host) -> Result<(), Box<dyn Error + Send + Sync>> {
    let folder = Folder::open(folder)?;
    let (run, builds) = (Arc::new(Slot::default()), Arc::new(builds::Jobs::default()));
    let result = corbel_mcp::serve(|notifier| {
        run.keep_pace();
        let tools = [physics::tools(), runs::tools(), recordings::tools(), builds::tools()].into_iter().flatten();
        let (run, builds) = (run.clone(), builds.clone());
        Arc::new(Lab { tools: tools.collect(), folder, host, notifier, run, builds })
    });
    builds.end();
    result
}

struct Lab {
    tools: Vec<Tool>,
    folder: Folder,
    host: Host,
    notifier: Notifier,
    run: Arc<Slot>,
    builds: Arc<builds::Jobs>,
}

struct Tool {
    name: &'static str,
    description: &'static str,
    is_read_only: bool,
    schema: fn() -> Object,
    call: Call,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Nothing {}

impl Tool {
    /// The type of its arguments is both the schema that agents see and the check of what they send.
    fn new<A: DeserializeOwned + JsonSchema + 'static>(
        name: &'static str,
        call: fn(&Lab, A) -> Reply,
        description: &'static str,
    ) -> Self {
        let schema = || {
            let mut schema = schemars::schema_for!(A).as_object().cloned().unwrap_or_default();
            schema.shift_remove("title");
            schema.entry("properties").or_insert_with(|| Object::new().into());
            schema
        };
        let call = move |lab: &Lab, given| call(lab, serde_path_to_error::deserialize(Value::Object(given))?);
        Self { name, description, is_read_only: false, schema, call: Box::new(call) }
    }

    fn read_only(self) -> Self {
        Self { is_read_only: true, ..self }
    }
}

impl Tools for Lab {
    fn instructions(&self) -> String {
        INSTRUCTIONS.into()
    }

    fn list(&self) -> Vec<corbel_mcp::Tool> {
        let describe = |&Tool { name, description, is_read_only, schema, .. }: &Tool| corbel_mcp::Tool {
            name,
            description,
            schema: schema(),
            is_read_only,
        };
        self.tools.iter().map(describe).collect()
    }

    fn call(&self, name: &str, arguments: Object) -> Result<Value, String> {
        let Some(tool) = self.tools.iter().find(|tool| tool.name == name) else {
            let meant = nearest(name, self.tools.iter().map(|tool| tool.name)).unwrap_or_default();
            return Err(format!("there is no such tool; did you mean {meant}?"));
        };
        (tool.call)(self, arguments).map_err(|error| error.to_string())
    }
}
