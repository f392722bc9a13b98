//! What the host has said once and will not say again. With the store, it brings a new engine up to date.

use std::collections::{BTreeMap, BTreeSet};

use corbel_engine::blame::ActorId;
use corbel_engine::grid::ChunkPos;
use corbel_engine::protocol::{Action, Batch, Event, LevelId, RequestId, ServerAction, ServerEvent, WorldEvent};

#[derive(Default)]
pub struct Snapshot {
    table: Option<Event>,
    offered_configs: BTreeMap<RequestId, Event>,
    config: Option<Event>,
    materials: BTreeMap<String, Event>,
    actors: BTreeMap<ActorId, Event>,
    levels: BTreeMap<LevelId, (Event, BTreeSet<ChunkPos>)>,
}

impl Snapshot {
    pub fn follow_event(&mut self, level: LevelId, event: &Event) {
        let chunks = self.levels.get_mut(&level).map(|(_, chunks)| chunks);
        match (event, chunks) {
            (Event::Server(ServerEvent::Table { .. }), _) => self.table = Some(event.clone()),
            (Event::Server(ServerEvent::Configure { request, .. }), _) => {
                drop(self.offered_configs.insert(*request, event.clone()))
            }
            (Event::Server(ServerEvent::Material { name, .. }), _) => {
                drop(self.materials.insert(name.clone(), event.clone()))
            }
            (Event::Server(ServerEvent::Actor { id, .. }), _) => drop(self.actors.insert(*id, event.clone())),
            (Event::World(WorldEvent::LevelOpened { .. }), None) => {
                drop(self.levels.insert(level, (event.clone(), BTreeSet::new())))
            }
            (Event::World(WorldEvent::LevelClosed {}), _) => drop(self.levels.remove(&level)),
            (Event::World(WorldEvent::ChunkLoaded { chunk }), Some(chunks)) => drop(chunks.insert(*chunk)),
            (Event::World(WorldEvent::ChunkUnloaded { chunk }), Some(chunks)) => drop(chunks.remove(chunk)),
            _ => {}
        }
    }

    pub fn follow_action(&mut self, action: &Action) {
        if let Action::Server(ServerAction::Configured { request, problems, .. }) = action
            && let Some(offered) = self.offered_configs.remove(request)
            && problems.is_empty()
        {
            self.config = Some(offered);
        }
    }

    pub fn events(&self) -> Batch<Event> {
        let server = self
            .table
            .iter()
            .chain(&self.config)
            .chain(self.materials.values())
            .chain(self.actors.values())
            .map(|event| (LevelId::default(), event.clone()));
        let levels = self.levels.iter().flat_map(|(&level, (opened, chunks))| {
            let loads = chunks.iter().map(|&chunk| WorldEvent::ChunkLoaded { chunk }.into());
            [opened.clone()].into_iter().chain(loads).map(move |event| (level, event))
        });
        server.chain(levels).collect()
    }
}
