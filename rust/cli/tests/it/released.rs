//! `released.txt` lists the names that users' programs rely on: options, JSON fields, sim values, script functions, laws
//! and the agents' tools. None may go. `CORBEL_UPDATE=1` adds new ones to it, and takes none away.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use corbel_laws::catalogue;
use serde_json::{Value, json};

use crate::agent::Agent;
use crate::builds::{Scratch, example};
use crate::habits::COMMANDS;
use crate::replay::RECORDING;
use crate::run::{corbel, corbel_on};

/// Their keys are names of blocks or of sim values.
const MAPS: [&str; 3] = [".values", ".fallsByBlock", ".params"];
const SCENE: &str = r#"{
  "materials": {"stone": {"mass": 3, "maxLoad": 100}},
  "ground": [{"from": [0, 0, 0], "to": [0, 0, 0]}],
  "blocks": [{"from": [0, 1, 0], "to": [0, 9, 0], "material": "stone"}],
  "blast": {"at": [1, 3, 0], "power": 2.5}
}"#;
const FAULTY_SCRIPT: &str = r#"pub fn on_update(dt) { println!("once"); panic!("no") }"#;

#[derive(Default)]
struct Names(BTreeSet<String>);

impl Names {
    fn add_fields(&mut self, path: &str, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.add_fields(&format!("{path}[]"), item)),
            Value::Object(fields) => {
                for (key, field) in fields {
                    let path = format!("{path}.{}", if MAPS.iter().any(|map| path.ends_with(map)) { "*" } else { key });
                    self.add_fields(&path, field);
                    self.0.insert(path);
                }
            }
            _ => {}
        }
    }

    fn add_options(&mut self) {
        for command in COMMANDS {
            let help = corbel([command, "--help"]).stdout;
            let options = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
            self.0.extend(options.map(|option| format!("option {command} --{option}")));
        }
    }

    /// Between them, these runs print the fields of every command.
    fn add_reports(&mut self, scratch: &Scratch) {
        let [map, recording] = ["map.png", "run.json"].map(|name| scratch.path(name).display().to_string());
        let (scene, script) = (scratch.path("scene.json"), scratch.file("faulty.rn", FAULTY_SCRIPT));
        let lab = format!("{} --duration 1 --time-scale 0.1 --watch battery.soc>0", script.display());
        for (command, input, options) in [
            ("check", example("house.nbt"), String::new()),
            ("check", example("tower.nbt"), "--adopt --break 0,0,0 --no-suggestions".into()),
            // Too high for a prop, so it is reinforced.
            ("check", scratch.overhang("stone", 1), "--place 9,500,0=obsidian --place 10,500,0:16,500,0=stone".into()),
            ("survey", example("mine"), format!("--dig 26,3,31:27,9,32 --mine 200 --strict --map {map}")),
            ("storm", example("house.nbt"), "--rating EF0 --from -90,0 --to -89,0".into()),
            ("scene", scene.clone(), "--model classic".into()),
            ("scene", scene, "--time".into()),
            ("replay", RECORDING.into(), String::new()),
            ("script", example("lab/cell.toml"), format!("{lab} --export {recording}")),
            ("script", example("lab/cell.toml"), format!("{lab} --compare {recording}")),
        ] {
            let run = corbel_on(command, input, &format!("--json {options}"));
            self.add_fields(&format!("json {command}"), &serde_json::from_str(&run.stdout).expect(&run.stderr));
        }
        for line in ["bench --runs 1", "law", "law optics", "law optics.bragg_angle", "law numerics.erf 1"] {
            let command = line.split(' ').next().unwrap();
            self.add_fields(&format!("json {command}"), &corbel(line.split(' ').chain(["--json"])).json());
        }
        self.add_fields("json recording", &serde_json::from_slice(&fs::read(recording).unwrap()).unwrap());
    }

    fn add_tools(&mut self, scratch: &Scratch) {
        scratch.file("cell.toml", fs::read(example("lab/cell.toml")).unwrap());
        scratch.file("r.0.0.mca", fs::read(example("mine/region/r.0.0.mca")).unwrap());
        let mut agent = Agent::new(&scratch.path(""));
        let soc = "battery.soc";
        let calls = [
            ("calculate_physics", json!({"equation": "kinetic_energy", "params": {"mass": 1, "velocity": 1}})),
            ("query_material", json!({"material": "steel"})),
            ("list_laws", json!({})),
            ("list_laws", json!({"module": "control"})),
            ("call_law", json!({"law": "numerics.erf", "arguments": [1]})),
            ("check_build", json!({"path": "build.nbt"})),
            ("survey_world", json!({"path": "r.0.0.mca"})),
            ("start_run", json!({"files": ["cell.toml", "scene.json"], "paused": true, "stepS": 1, "timeScale": 1})),
            ("watch_sim_value", json!({"name": soc, "above": 0})),
            ("attach_script", json!({ "source": FAULTY_SCRIPT })),
            ("step_run", json!({"seconds": 6})),
            ("attach_script", json!({"source": "pub fn on_init() {}"})),
            ("detach_script", json!({"name": "script"})),
            ("run_status", json!({})),
            ("list_sim_values", json!({})),
            ("get_sim_value", json!({ "name": soc })),
            ("set_sim_value", json!({"name": soc, "value": 0})),
            ("get_trend", json!({ "name": soc })),
            ("export_recording", json!({"path": "run.csv"})),
            ("plot_recording", json!({"path": "run.svg"})),
            ("compare_runs", json!({"other": "run.json"})),
            ("watch_sim_value", json!({ "name": soc })),
            // So slowly that no frame, and so no news, can come before the pause.
            ("resume_run", json!({"timeScale": 0.001})),
            ("pause_run", json!({})),
            ("stop_run", json!({"export": "last.json"})),
        ];
        for tool in agent.ask("tools/list", json!({}))["tools"].as_array().unwrap() {
            let (name, arguments) = (tool["name"].as_str().unwrap(), &tool["inputSchema"]["properties"]);
            assert!(calls.iter().any(|call| call.0 == name), "nothing here calls {name}");
            self.0.extend(arguments.as_object().unwrap().keys().map(|key| format!("tool {name} takes {key}")));
        }
        for (tool, arguments) in calls {
            let result = agent.call(tool, arguments);
            self.add_fields(&format!("tool {tool} gives result"), &result);
            if tool == "list_sim_values" {
                self.0.extend(result["values"].as_object().unwrap().keys().map(|name| format!("value {name}")));
            }
        }
    }
}

#[test]
fn no_released_name_is_removed_or_renamed() {
    let (mut names, scratch) = (Names::default(), Scratch::new());
    scratch.file("scene.json", SCENE);
    names.add_options();
    names.add_reports(&scratch);
    names.add_tools(&scratch);
    names.0.extend(corbel_lab::script::signatures().map(|signature| format!("function {signature}")));
    let laws = catalogue::all().chain(corbel_laws::equations::ALL);
    names.0.extend(laws.map(|law| format!("law {law} gives {}", law.result())));

    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    let path = Path::new(&folder).join("tests/it/released.txt");
    let released: BTreeSet<String> = fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    let gone: Vec<_> = released.difference(&names.0).collect();
    assert!(gone.is_empty(), "these were released, and must keep working: {gone:#?}");
    if std::env::var_os("CORBEL_UPDATE").is_some() {
        fs::write(path, names.0.into_iter().map(|name| name + "\n").collect::<String>()).unwrap();
    } else {
        let new: Vec<_> = names.0.difference(&released).collect();
        assert!(new.is_empty(), "if these are meant to last, run this test with CORBEL_UPDATE=1: {new:#?}");
    }
}
