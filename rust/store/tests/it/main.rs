//! The store's promises, tested with the real engine behind a sandbox.

mod fixtures;
mod layouts;
mod monitor;
mod mutations;
mod recording;
mod saving;
mod simulation;
mod small;
#[allow(dead_code)]
#[path = "../../../engine/tests/it/support.rs"]
mod support;
mod targets;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use corbel_engine::Engine;
use corbel_engine::config::Config;
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{Action, Batch, Event, LevelId, RequestId, ServerEvent};
use corbel_engine::sandbox::{Dimension, Machine, Sandbox};
use corbel_store::Session;
use support::{TABLE, cuboid, state};

/// A session that has had its table and its config, as a server gives them.
#[derive(Default)]
struct Server(Session);

impl Server {
    fn start(folder: &Path) -> Self {
        static JSON: LazyLock<Vec<u8>> =
            LazyLock::new(|| serde_json::to_vec(&TABLE.blocks().map(|(_, block)| block).collect::<Vec<_>>()).unwrap());
        let mut server = Self(small::session_in(folder));
        let events = [
            ServerEvent::Table { json: JSON.clone() },
            ServerEvent::Configure { request: RequestId(0), file: b"{}".into() },
        ];
        server.tick(events.into_iter().map(|event| (LevelId(0), event.into())).collect());
        server
    }

    fn close(&mut self) {
        std::mem::take(&mut self.0).close();
    }

    fn kill(&mut self) {
        *self = Self::default();
    }
}

impl Machine for Server {
    fn engine(&self) -> &Engine {
        self.0.engine()
    }

    fn tick(&mut self, events: Batch<Event>) -> Batch<Action> {
        self.0.tick(events).unwrap()
    }
}

type World = Sandbox<Server>;

/// Stone up to y = -1.
fn world_in(folder: &Path) -> World {
    let mut world = Sandbox::on(
        Server::start(folder),
        Arc::new(Materials::new(TABLE.clone(), &Config::default())),
        Dimension::default(),
    );
    world.generate(cuboid([-48, -64, -48], [47, -1, 47]), state("stone"));
    world.generate(cuboid([-48, -64, -48], [47, -64, 47]), state("bedrock"));
    world
}

/// Ends the server one way or another, and starts it again.
fn restart(world: &mut World, folder: &Path, end: impl FnOnce(&mut Server)) {
    world.reboot(|server| {
        end(server);
        *server = Server::start(folder);
    });
    world.tick();
}

fn save(world: &mut World) {
    world.send(ServerEvent::Saved {});
    world.tick();
}
