//! What harms built blocks: blasts, projectiles, heat, weight and weather. Lasting harm goes to a block's one damage
//! meter, and the load model decides what that brings down.

mod anvils;
mod blasts;
pub(crate) mod blows;
mod burdens;
mod cracks;
mod exposure;
mod harms;
mod heat;
mod records;
mod scars;
mod shelter;
mod shots;
mod substance;
mod survey;
mod walkers;
mod weather;

use std::collections::BTreeMap;

use corbel_laws::stress::Tensor;

use self::anvils::Anvils;
use self::blasts::Blasts;
use self::burdens::Burdens;
use self::cracks::Cracks;
pub use self::exposure::Exposure;
pub use self::harms::Harms;
use self::heat::Heat;
pub use self::records::{Agent, DamageAction, DamageEvent, Holding, Missile, Sky, StressState, Walker};
pub(crate) use self::shelter::Shelter;
use self::shots::Shots;
use self::survey::Survey;
use self::walkers::Walkers;
use self::weather::Weather;
use crate::blame::{ActorId, Blame, Cause};
use crate::changes::{Changes, LoadSource};
use crate::context::Context;
use crate::grid::{ChunkPos, Pos};
use crate::observer::Change;
use crate::structures::Structures;
use crate::world::World;

/// Of events and of noted changes. A tick's further ones are ignored.
const MAX_WAITING_COUNT: usize = 65_536;
/// Players beyond these are passed over in a round.
const MAX_ROUND_COUNT: usize = 256;

#[derive(Default)]
pub struct Damage {
    events: Vec<DamageEvent>,
    noted: Vec<Change>,
    blasts: Blasts,
    shots: Shots,
    anvils: Anvils,
    heat: Heat,
    walkers: Walkers,
    burdens: Burdens,
    survey: Survey,
    weather: Weather,
    cracks: Cracks,
    restored: Vec<(ChunkPos, Exposure)>,
    /// What the store has for the loaded chunks.
    stored: BTreeMap<ChunkPos, Exposure>,
    is_saved: bool,
}

impl Damage {
    pub(crate) fn hear(&mut self, event: DamageEvent) {
        if self.events.len() < MAX_WAITING_COUNT {
            self.events.push(event);
        }
    }

    /// What the store has of a chunk that has just been loaded.
    pub(crate) fn restore(&mut self, chunk: ChunkPos, exposure: Exposure) {
        self.restored.push((chunk, exposure));
    }

    /// The game has saved. The records follow in the tick.
    pub(crate) fn save(&mut self) {
        self.is_saved = true;
    }

    /// Flames, water and snow make no edits, and anvils fall by the game's rules, so they are picked out of the game's changes here.
    pub(crate) fn observe(&mut self, change: &Change, world: &World) {
        let path = |state| world.materials().table().block_of(state).name.strip_prefix("minecraft:");
        let matters = |state| match path(state) {
            Some("fire" | "soul_fire" | "lava" | "snow") => true,
            Some("water") => self.heat.warm_count() > 0,
            path => path.is_some_and(anvils::is_anvil),
        };
        if (matters(change.before) || matters(change.after)) && self.noted.len() < MAX_WAITING_COUNT {
            self.noted.push(Change { ..*change });
        }
    }

    /// In a trial nothing is harmed, since harm would outlast it.
    pub(crate) fn tick(&mut self, changes: &Changes, structures: &Structures, cx: &mut Context) {
        let config = &cx.config.damage;
        let is_on = cx.switches.structures && !cx.is_trial && !cx.is_stopping;
        self.take_up_chunks(changes, cx);
        self.cracks.follow(changes, structures, cx);
        self.walkers.follow(changes);
        self.heat.follow(changes, cx);
        self.burdens.follow(changes, cx);
        blows::follow(cx);
        harms::give_up_waiting(cx);
        for change in std::mem::take(&mut self.noted) {
            self.heat.observe(&change, is_on && config.heat.enabled, cx);
            self.burdens.observe(&change, is_on && config.live_loads.enabled, cx);
            if let Some(blow) = self.anvils.observe(&change, cx).filter(|_| cx.config.falling.damage_blocks) {
                self.shots.hear(blow, cx.world);
            }
        }
        let mut dry = Vec::new();
        for event in std::mem::take(&mut self.events) {
            let blame = |at, cause, actor| Blame { tick: cx.tick, at, cause, actor };
            match event {
                DamageEvent::Blast { centre, power, actor } => {
                    self.blasts.hear(blame(centre, Cause::Explosion, actor), power.into())
                }
                DamageEvent::Shot { pos, missile, speed_m_s, actor } => {
                    if config.projectiles.enabled && (actor != ActorId::NOBODY || config.projectiles.from_mobs) {
                        self.shots.hear(missile.blow(speed_m_s.into(), blame(pos, Cause::Projectile, actor)), cx.world);
                    }
                }
                // The load model takes no change of load while it is paused, so the last ones must stay on record.
                DamageEvent::Round { .. } | DamageEvent::Walkers { .. } if !cx.switches.structures => {}
                DamageEvent::Round { mut around, sky } => {
                    around.truncate(MAX_ROUND_COUNT);
                    self.walkers.ask(if is_on && config.live_loads.enabled { &around } else { &[] }, cx);
                    let near = if is_on { survey::near(&around, cx.world) } else { Vec::new() };
                    self.survey.advance(&near, &mut self.burdens, &mut self.heat, cx);
                    self.burdens.ask(if config.live_loads.enabled { &near } else { &[] }, cx);
                    let sky = if is_on && config.weather.enabled { sky } else { Sky::Clear };
                    self.weather.survey(&around, sky, &std::mem::take(&mut dry), cx);
                }
                DamageEvent::Dry { cells } => dry = cells,
                DamageEvent::Walkers { walkers } => {
                    self.walkers.weigh(if is_on && config.live_loads.enabled { walkers } else { Vec::new() }, cx)
                }
                DamageEvent::Contents { holdings } if is_on => self.burdens.weigh(&holdings, cx),
                DamageEvent::Contents { .. } => {}
                DamageEvent::Leave { question, refused } => harms::hear_leave(question, refused, cx),
                DamageEvent::Examine { request, pos } => cx.out.send(DamageAction::Examined {
                    request,
                    temperature_k: self.temperature_k(pos),
                    strength_share: cx.world.weakening(pos),
                    stress: stress_state(pos, structures),
                    damaged_by: cx.harms.scars.of(pos, cx.world),
                    crowd_kg: self.walkers.mass_kg(pos),
                    snow_kg: self.burdens.mass_kg(pos, LoadSource::Snow, cx),
                    contents_kg: self.burdens.mass_kg(pos, LoadSource::Contents, cx),
                }),
            }
        }
        self.blasts.tick(changes, is_on && config.blasts.enabled, cx);
        self.shots.tick(is_on, cx);
        self.put_away_chunks(changes, cx);
        self.heat.tick(is_on && config.heat.enabled, cx);
    }

    pub fn temperature_k(&self, pos: Pos) -> f64 {
        self.heat.temperature_k(pos)
    }

    pub fn warm_count(&self) -> usize {
        self.heat.warm_count()
    }

    /// Heat does not count: a hearth is warm for ever.
    pub(crate) fn is_idle(&self) -> bool {
        self.blasts.is_idle() && self.shots.is_idle()
    }
}

fn stress_state(pos: Pos, structures: &Structures) -> Option<StressState> {
    let model = structures.solved_model(pos)?;
    let tensor = Tensor::symmetric_part(model.tensor_kpa(pos)?);
    Some(StressState {
        normal_kpa: [0, 1, 2].map(|i| tensor.0[i][i]),
        shear_kpa: [0, 1, 2].map(|i| tensor.0[i][(i + 1) % 3]),
        principal_kpa: tensor.principal(),
        von_mises_kpa: tensor.von_mises(),
        safety_factor: 1.0 / model.stress(pos)?.ratio,
    })
}
