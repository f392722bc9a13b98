//! A plain client of `corbel mcp`. The tests in `e2e/` use the official one.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::builds::example;
use crate::run::command;

pub struct Agent {
    server: Child,
    answers: BufReader<ChildStdout>,
    request_count: u32,
}

impl Agent {
    pub fn new(folder: &Path) -> Self {
        let mut server = command().arg("mcp").arg(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut agent = Self { answers: BufReader::new(server.stdout.take().unwrap()), server, request_count: 0 };
        let client = json!({"name": "test", "version": "1"});
        agent.ask("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}));
        agent.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        agent
    }

    fn send(&mut self, message: Value) {
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.request_count += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.request_count, "method": method, "params": params}));
        let mut messages =
            (&mut self.answers).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        messages.find(|message| message["id"] == self.request_count).expect("the server answers")["result"].take()
    }

    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let mut result = self.ask("tools/call", json!({"name": tool, "arguments": arguments}));
        assert!(result["structuredContent"].is_object(), "{tool}: {result}");
        result["structuredContent"].take()
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.server.wait();
    }
}

#[test]
fn times_have_no_rounding_noise_however_a_run_is_stepped() {
    let mut agent = Agent::new(&example("lab"));
    agent.call("start_run", json!({"files": ["cell.toml"], "stepS": 1.0 / 60.0, "timeScale": 1, "paused": true}));
    let mut step = |arguments: Value| agent.call("step_run", arguments)["timeS"].take();
    assert_eq!([0.1, 0.1, 0.1, 249.7].map(|seconds| step(json!({ "seconds": seconds }))), [0.1, 0.2, 0.3, 250.0]);
    assert_eq!([(); 3].map(|()| step(json!({}))), [250.016_666_667, 250.033_333_333, 250.05]);
}
