//! What has damaged each block, for those who ask.

use super::exposure::SavedScar;
use super::records::Agent;
use crate::grid::{ChunkPos, Pos};
use crate::hash::HashMap;
use crate::world::World;

const AGENTS: [Agent; 5] = [Agent::Blast, Agent::Projectile, Agent::Fall, Agent::Debris, Agent::Heat];

/// A bit for each agent. An entry counts only while its block has damage, and is cleared out at the next save.
#[derive(Default)]
pub struct Scars(HashMap<ChunkPos, HashMap<Pos, u8>>);

fn agents(bits: u8) -> impl Iterator<Item = Agent> {
    AGENTS.into_iter().filter(move |&agent| bits & 1 << agent as u8 != 0)
}

impl Scars {
    pub fn add(&mut self, pos: Pos, agent: Agent, was_sound: bool) {
        let bits = self.0.entry(pos.chunk()).or_default().entry(pos).or_default();
        *bits = if was_sound { 0 } else { *bits } | 1 << agent as u8;
    }

    pub fn of(&self, pos: Pos, world: &World) -> Vec<Agent> {
        let bits = self.0.get(&pos.chunk()).and_then(|chunk| chunk.get(&pos));
        bits.filter(|_| world.marks(pos).damage > 0.0).map_or(Vec::new(), |&bits| agents(bits).collect())
    }

    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.0.keys().copied()
    }

    /// A chunk that has been unloaded is forgotten.
    pub fn save(&mut self, chunk: ChunkPos, world: &World) -> Vec<SavedScar> {
        let Some(mut scars) = self.0.remove(&chunk) else { return Vec::new() };
        let is_loaded = world.is_loaded(chunk);
        scars.retain(|&pos, _| !is_loaded || world.marks(pos).damage > 0.0);
        let each = scars.iter().flat_map(|(&pos, &bits)| agents(bits).map(move |agent| SavedScar { pos, agent }));
        let mut saved: Vec<SavedScar> = each.collect();
        saved.sort_unstable_by_key(|scar| (scar.pos, scar.agent));
        self.0.extend((is_loaded && !scars.is_empty()).then_some((chunk, scars)));
        saved
    }
}
