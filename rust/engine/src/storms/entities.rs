//! Players, mobs and items in the wind.

use std::collections::BTreeMap;

use super::drag::drag;
use super::surface::Surface;
use super::wind::{Vortex, length, wind_of};
use super::{EntityKind, StormAction};
use crate::blame::ActorId;
use crate::config::storms::Entities;
use crate::context::{Context, GAME_GRAVITY_M_S2};
use crate::flight::space::cell_at;
use crate::grid::{Bounds, Pos, SectionPos};
use crate::hash::HashMap;

/// In one dimension. Players are always let in.
const MAX_COUNT: usize = 1024;
/// In core radii.
const REACH: f64 = 3.5;
/// A lighter wind moves nothing that is worth a packet.
const LEAST_WIND_M_S: f64 = 12.0;
const MOB_GRAVITY_M_S2: f64 = 32.0;
/// More than debris moves in a tick.
const DEBRIS_STRIDE_M: i32 = 7;

pub(super) struct Entity {
    pub kind: EntityKind,
    /// Of its feet.
    pub at: [f64; 3],
    pub velocity_m_s: [f64; 3],
    pub height_m: f64,
    pub width_m: f64,
}

impl Entity {
    /// The updraft that just lifts it, and its own gravity.
    fn weight(&self) -> (f64, f64) {
        match self.kind {
            EntityKind::Item => (10.0, GAME_GRAVITY_M_S2),
            _ if self.width_m * self.width_m * self.height_m > 1.5 => (60.0, MOB_GRAVITY_M_S2),
            _ => (30.0, MOB_GRAVITY_M_S2),
        }
    }

    pub fn middle(&self) -> [f64; 3] {
        [self.at[0], self.at[1] + self.height_m / 2.0, self.at[2]]
    }

    /// True if the middle of a piece of debris passes through its body.
    fn is_crossed(&self, from: [f64; 3], step: [f64; 3]) -> bool {
        let (middle, size) = (self.middle(), [self.width_m, self.height_m, self.width_m]);
        let (mut enters, mut leaves) = (0f64, 1f64);
        for i in 0..3 {
            let [a, b] = [-0.5, 0.5].map(|side| (middle[i] + side * size[i] - from[i]) / step[i]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        enters <= leaves
    }
}

/// The entities that the host has reported for this tick.
#[derive(Default)]
pub(super) struct Crowd {
    /// Storms that overlap ask for the same entity twice.
    entities: BTreeMap<i32, Entity>,
    /// The living ones that debris in each section could reach.
    targets: HashMap<SectionPos, Vec<i32>>,
}

impl Crowd {
    pub fn ask(vortex: &Vortex, actor: ActorId, cx: &mut Context) {
        if vortex.peak_m_s >= LEAST_WIND_M_S && cx.config.tornado.entities != Entities::NONE {
            let ([x, y, z], reach) = (vortex.base, REACH * vortex.core_radius_m);
            let (min, max) = ([x - reach, y - 32.0, z - reach], [x + reach, y + vortex.height_m, z + reach]);
            cx.out.send(StormAction::WantEntities { min, max, actor });
        }
    }

    pub fn add(&mut self, id: i32, entity: Entity, switches: &Entities) {
        let is_moved = match entity.kind {
            EntityKind::Player => switches.players,
            EntityKind::Animal => switches.animals,
            EntityKind::Villager => switches.villagers,
            EntityKind::Monster => switches.monsters,
            EntityKind::Item => switches.items,
            EntityKind::Other => switches.others,
        };
        let feet = cell_at(entity.at);
        if !(is_moved
            && feet.is_within_limit()
            && (self.entities.len() < MAX_COUNT || entity.kind == EntityKind::Player))
        {
            return;
        }
        if entity.kind != EntityKind::Item && !self.entities.contains_key(&id) {
            for at in Bounds::between(feet, feet).grown(DEBRIS_STRIDE_M).sections() {
                self.targets.entry(at).or_default().push(id);
            }
        }
        self.entities.insert(id, entity);
    }

    pub fn in_the_way(&self, from: [f64; 3], step: [f64; 3]) -> Option<&Entity> {
        let near = self.targets.get(&cell_at(from).section())?;
        near.iter().map(|id| &self.entities[id]).find(|entity| entity.is_crossed(from, step))
    }

    /// Gravity and movement are left to the game.
    pub fn push(&self, vortices: &[Vortex], surface: &mut Surface, cx: &mut Context) {
        for (&id, entity) in &self.entities {
            let wind = wind_of(vortices, entity.middle());
            let feet: Pos = cell_at(entity.at);
            if length(wind) >= LEAST_WIND_M_S && surface.is_under_sky(feet, cx.world) {
                let (terminal_m_s, gravity_m_s2) = entity.weight();
                cx.out.send(StormAction::Push {
                    id,
                    change_m_s: drag(entity.velocity_m_s, wind, terminal_m_s, gravity_m_s2),
                });
            }
        }
    }
}
