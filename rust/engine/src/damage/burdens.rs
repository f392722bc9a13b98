//! The live loads that stay: snow, and what containers hold.

use std::collections::BTreeMap;

use super::exposure::{Exposure, SavedBurden};
use super::records::{DamageAction, Holding};
use super::walkers::{is_excused, press, weight_kn};
use crate::blocks::StateId;
use crate::changes::{Changes, LoadSource, StandingLoad};
use crate::context::Context;
use crate::grid::{ChunkPos, Pos, SectionPos};
use crate::observer::Change;
use crate::world::World;

const SNOW_LAYER_KG: f64 = 25.0;
/// Each change costs a solve, so a smaller one in a container is left for later.
const LEAST_CHANGE_KG: f64 = 100.0;
/// Containers that are weighed in one round. The rest take turns.
const MAX_WEIGHED_COUNT: usize = 128;
/// Other mods have containers that hold millions.
const MAX_STACKS: f32 = 256.0;

/// What the load model has been told, by the built block that bears it.
#[derive(Default)]
struct Chunk {
    snow_layers: BTreeMap<Pos, f32>,
    /// `None` for a block that was not seen being placed, until it has been weighed.
    stacks: BTreeMap<Pos, Option<f32>>,
}

#[derive(Default)]
pub struct Burdens {
    chunks: BTreeMap<ChunkPos, Chunk>,
    turn: usize,
}

fn mass_kg(source: LoadSource, amount: f32, cx: &Context) -> f64 {
    let config = &cx.config.damage.live_loads;
    match source {
        _ if !config.enabled => 0.0,
        LoadSource::Snow => SNOW_LAYER_KG * (f64::from(amount) - f64::from(config.free_snow_layers)).max(0.0),
        _ => config.stack_kg * f64::from(amount),
    }
}

/// The layers of snow that this state is, if they weigh anything.
pub fn snow_layers(state: StateId, cx: &Context) -> f32 {
    let table = cx.world.materials().table();
    let layers = table.state(state).property("layers").filter(|_| table.block_of(state).name == "minecraft:snow");
    let count: u8 = layers.and_then(|count| count.parse().ok()).unwrap_or(0);
    if u32::from(count) > cx.config.damage.live_loads.free_snow_layers { count.into() } else { 0.0 }
}

/// For a load that was there already, so that nothing falls for it.
fn stand(pos: Pos, source: LoadSource, amount: f32, is_news: bool, cx: &mut Context) {
    let mass_kg = if cx.custody.zones.allows_falls(pos) { mass_kg(source, amount, cx) } else { 0.0 };
    cx.next.standing_loads.push(StandingLoad { pos, source, force_kn: weight_kn(mass_kg), is_news });
}

/// For a load that has just changed.
fn bear(pos: Pos, source: LoadSource, amount: f32, cx: &mut Context) {
    if is_excused(pos, cx) {
        stand(pos, source, amount, amount > 0.0, cx);
    } else {
        press(pos, source, mass_kg(source, amount, cx), cx);
    }
}

impl Chunk {
    fn restate(&self, cx: &mut Context) {
        self.snow_layers.iter().for_each(|(&pos, &layers)| stand(pos, LoadSource::Snow, layers, false, cx));
        let filled =
            self.stacks.iter().filter_map(|(&pos, stacks)| Some((pos, stacks.filter(|&stacks| stacks > 0.0)?)));
        filled.for_each(|(pos, stacks)| stand(pos, LoadSource::Contents, stacks, false, cx));
    }
}

impl Burdens {
    pub fn follow(&mut self, changes: &Changes, cx: &mut Context) {
        for edit in &changes.edits {
            if !edit.after.built {
                if let Some(chunk) = self.chunks.get_mut(&edit.pos.chunk()).filter(|_| edit.before.built) {
                    chunk.snow_layers.remove(&edit.pos);
                    chunk.stacks.remove(&edit.pos);
                }
            } else if cx.world.materials().table().block_of(edit.after.state).block_entity {
                let stacks = &mut self.chunks.entry(edit.pos.chunk()).or_default().stacks;
                stacks.entry(edit.pos).or_insert((edit.is_judged && !edit.before.built).then_some(0.0));
            }
        }
        // The load model forgets its loads at such a time.
        if changes.is_reset {
            self.chunks.values().for_each(|chunk| chunk.restate(cx));
        }
    }

    /// What a block bears from that source.
    pub fn mass_kg(&self, pos: Pos, source: LoadSource, cx: &Context) -> f64 {
        let amount = self.chunks.get(&pos.chunk()).and_then(|chunk| match source {
            LoadSource::Snow => chunk.snow_layers.get(&pos).copied(),
            _ => chunk.stacks.get(&pos).copied().flatten(),
        });
        mass_kg(source, amount.unwrap_or(0.0), cx)
    }

    /// Snow that must bring nothing down is left for a survey to find.
    pub fn observe(&mut self, change: &Change, is_on: bool, cx: &mut Context) {
        let (pos, layers) = (change.pos.below(), snow_layers(change.after, cx));
        if is_on && change.is_judged {
            if self.set_snow(pos, layers, cx.world) {
                bear(pos, LoadSource::Snow, layers, cx);
            }
        } else if layers == 0.0 {
            self.find_snow(pos, layers, cx);
        }
    }

    pub fn find_snow(&mut self, pos: Pos, layers: f32, cx: &mut Context) {
        if self.set_snow(pos, layers, cx.world) {
            stand(pos, LoadSource::Snow, layers, layers > 0.0, cx);
        }
    }

    /// The blocks on which the snow of that section lies, as far as is known.
    pub fn under_snow(&self, at: SectionPos) -> Vec<Pos> {
        let bearers = self.chunks.get(&at.chunk()).into_iter().flat_map(|chunk| chunk.snow_layers.keys().copied());
        bearers.filter(|pos| pos.above().section() == at).collect()
    }

    /// True if that is a change.
    fn set_snow(&mut self, pos: Pos, layers: f32, world: &World) -> bool {
        if layers > 0.0 && world.is_built(pos) {
            self.chunks.entry(pos.chunk()).or_default().snow_layers.insert(pos, layers) != Some(layers)
        } else {
            self.chunks.get_mut(&pos.chunk()).is_some_and(|chunk| chunk.snow_layers.remove(&pos).is_some())
        }
    }

    pub fn find_container(&mut self, pos: Pos) {
        self.chunks.entry(pos.chunk()).or_default().stacks.entry(pos).or_default();
    }

    /// The sections are sorted.
    pub fn ask(&mut self, near: &[SectionPos], cx: &mut Context) {
        let mut chunks: Vec<ChunkPos> = near.iter().map(|at| at.chunk()).collect();
        chunks.sort_unstable();
        chunks.dedup();
        let known = chunks.iter().filter_map(|chunk| self.chunks.get(chunk)).flat_map(|chunk| chunk.stacks.keys());
        let mut cells: Vec<Pos> = known.copied().filter(|pos| near.binary_search(&pos.section()).is_ok()).collect();
        if !cells.is_empty() && cx.config.damage.live_loads.stack_kg > 0.0 {
            self.turn %= cells.len();
            cells.rotate_left(self.turn);
            cells.truncate(MAX_WEIGHED_COUNT);
            self.turn += cells.len();
            cx.out.send(DamageAction::WantContents { cells });
        }
    }

    pub fn weigh(&mut self, holdings: &[Holding], cx: &mut Context) {
        let source = LoadSource::Contents;
        for &Holding { pos, stacks } in holdings.iter().filter(|holding| holding.stacks >= 0.0) {
            let known = self.chunks.get_mut(&pos.chunk()).and_then(|chunk| chunk.stacks.get_mut(&pos));
            let (Some(known), stacks) = (known, stacks.min(MAX_STACKS)) else { continue };
            let now_kg = mass_kg(source, stacks, cx);
            match known.map(|before| mass_kg(source, before, cx)) {
                None => stand(pos, source, stacks, true, cx),
                Some(kg) if (now_kg - kg).abs() >= LEAST_CHANGE_KG || now_kg == 0.0 && kg > 0.0 => {
                    bear(pos, source, stacks, cx)
                }
                Some(_) => continue,
            }
            *known = Some(stacks);
        }
    }

    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> {
        self.chunks.keys().copied()
    }

    /// A chunk that has been unloaded is forgotten.
    pub fn save(&mut self, at: ChunkPos, exposure: &mut Exposure, world: &World) {
        let Some(mut chunk) = self.chunks.remove(&at) else { return };
        let is_loaded = world.is_loaded(at);
        chunk.snow_layers.retain(|&pos, _| !is_loaded || world.is_built(pos));
        chunk.stacks.retain(|&pos, _| !is_loaded || world.is_built(pos));
        exposure.snow.extend(chunk.snow_layers.iter().map(|(&pos, &amount)| SavedBurden { pos, amount }));
        let weighed = chunk.stacks.iter().filter_map(|(&pos, &stacks)| Some(SavedBurden { pos, amount: stacks? }));
        exposure.contents.extend(weighed);
        if is_loaded && !(chunk.snow_layers.is_empty() && chunk.stacks.is_empty()) {
            self.chunks.insert(at, chunk);
        }
    }

    pub fn restore(&mut self, at: ChunkPos, exposure: &Exposure, cx: &mut Context) {
        let is_sound = |saved: &&SavedBurden| {
            saved.pos.chunk() == at && (0.0..=MAX_STACKS).contains(&saved.amount) && cx.world.is_built(saved.pos)
        };
        let chunk = Chunk {
            snow_layers: exposure.snow.iter().filter(is_sound).map(|saved| (saved.pos, saved.amount)).collect(),
            stacks: exposure.contents.iter().filter(is_sound).map(|saved| (saved.pos, Some(saved.amount))).collect(),
        };
        chunk.restate(cx);
        self.chunks.insert(at, chunk);
    }
}
