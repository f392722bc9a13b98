//! Live loads: the weight of players and mobs, as forces that the load model carries.

use std::collections::BTreeMap;

use super::records::{DamageAction, Walker};
use crate::blame::{ActorId, Blame, Cause};
use crate::changes::{Changes, LoadSource, OutsideLoad};
use crate::context::Context;
use crate::grid::{Bounds, Pos};
use crate::hash::HashMap;
use crate::load::GRAVITY_M_S2;
use crate::world::World;

/// Entities are looked for this far from a player.
const RANGE_BLOCKS: i32 = 32;
const ROUND_TICKS: u64 = 10;
/// Of an entity's bounding box, which is mostly air.
const BULK_DENSITY_KG_M3: f64 = 125.0;
const MAX_MASS_KG: f64 = 20_000.0;
/// Faster than the end of a jump.
const FALLING_M_S: f64 = 12.0;
/// The game's, for living things.
const FALL_ACCELERATION_M_S2: f64 = 32.0;
/// The distance over which legs stop a fall.
const GIVE_M: f64 = 0.5;
const MAX_DROP_M: f64 = 100.0;

/// The mass on each loaded block in a patch of 4 × 4 × 4 cells.
type Patch = BTreeMap<Pos, f64>;

#[derive(Default)]
pub struct Walkers {
    /// What the load model has been told.
    patches: BTreeMap<Pos, Patch>,
    /// For those who were falling at the last round: the height that they fell from.
    falling: HashMap<i32, f64>,
    /// A landing's force, as a mass, and the tick until which it acts.
    landings: Vec<(Pos, f64, u64)>,
}

impl Walkers {
    /// The load model forgets its loads at these times.
    pub fn follow(&mut self, changes: &Changes) {
        if changes.is_reset {
            *self = Self::default();
        } else if !changes.unloaded.is_empty() {
            self.patches.retain(|_, patch| patch.keys().all(|pos| !changes.unloaded.contains(&pos.chunk())));
        }
    }

    pub fn mass_kg(&self, pos: Pos) -> f64 {
        self.patches.get(&patch_of(pos)).and_then(|patch| patch.get(&pos)).copied().unwrap_or(0.0)
    }

    /// The host looks for entities only where something is built.
    pub fn ask(&mut self, around: &[Pos], cx: &mut Context) {
        let built_near = |&pos: &Pos| {
            let built = Bounds::between(pos, pos).grown(RANGE_BLOCKS).sections().filter(|&at| cx.world.has_built(at));
            Bounds::enclosing(built.flat_map(|at| [at.cell(0), at.cell(4095).offset(0, 16, 0)]))
        };
        let mut boxes: Vec<Bounds> = around.iter().filter_map(built_near).collect();
        boxes.sort_unstable_by_key(|bounds| (bounds.min, bounds.max));
        boxes.dedup();
        if boxes.is_empty() {
            self.weigh(Vec::new(), cx);
        } else {
            cx.out.send(DamageAction::WantWalkers { boxes, max_count: cx.config.damage.live_loads.max_entities });
        }
    }

    pub fn weigh(&mut self, mut walkers: Vec<Walker>, cx: &mut Context) {
        let config = &cx.config.damage.live_loads;
        walkers.sort_by_key(|walker| walker.id);
        walkers.truncate(config.max_entities as usize);
        self.landings.retain(|&(_, _, until)| cx.tick < until);
        let (mut patches, fell) = (BTreeMap::<Pos, Patch>::new(), std::mem::take(&mut self.falling));
        let mut load =
            |pos: Pos, mass_kg: f64| *patches.entry(patch_of(pos)).or_default().entry(pos).or_default() += mass_kg;
        for walker in &walkers {
            let (width_m, speed_m_s) = (f64::from(walker.width_m), f64::from(walker.fall_speed_m_s));
            let mass_kg = (BULK_DENSITY_KG_M3 * width_m * width_m * f64::from(walker.height_m)).min(MAX_MASS_KG);
            if speed_m_s > FALLING_M_S {
                self.falling.insert(walker.id, walker.feet[1] + speed_m_s * speed_m_s / (2.0 * FALL_ACCELERATION_M_S2));
            } else if let Some(pos) = support(walker, cx.world).filter(|&pos| mass_kg > 0.0 && !is_excused(pos, cx)) {
                load(pos, mass_kg);
                // It lasts as long as a warning, or the structure would be let off before it could fail.
                let until = cx.tick + u64::from(cx.config.structures.warning_ticks) + ROUND_TICKS;
                let drop_m = fell.get(&walker.id).map(|from| (from - walker.feet[1]).clamp(0.0, MAX_DROP_M));
                self.landings.extend(drop_m.map(|drop_m| (pos, mass_kg * drop_m / GIVE_M, until)));
            }
        }
        self.landings.iter().for_each(|&(pos, mass_kg, _)| load(pos, mass_kg));

        // Each change costs a solve, so a light patch is left out, and one whose total has hardly changed left as it is.
        let total_kg = |patch: &Patch| patch.values().sum::<f64>();
        patches.retain(|_, patch| total_kg(patch) >= config.least_kg);
        for (key, old) in &self.patches {
            let new = patches.get_mut(key);
            let is_alike = |new: &&mut Patch| (total_kg(new) - total_kg(old)).abs() < config.least_kg / 2.0;
            if let Some(new) = new.filter(is_alike).filter(|_| old.keys().all(|&pos| cx.world.is_built(pos))) {
                new.clone_from(old);
            }
            let left = old.keys().filter(|pos| patches.get(key).is_none_or(|new| !new.contains_key(pos)));
            left.for_each(|&pos| press(pos, LoadSource::Entities, 0.0, cx));
        }
        for (key, patch) in &patches {
            let changed =
                patch.iter().filter(|&(pos, kg)| self.patches.get(key).and_then(|old| old.get(pos)) != Some(kg));
            changed.for_each(|(&pos, &mass_kg)| press(pos, LoadSource::Entities, mass_kg, cx));
        }
        self.patches = patches;
    }
}

/// The built block under the middle of its feet or, at an edge, under a corner. A fence reaches above its cell.
fn support(walker: &Walker, world: &World) -> Option<Pos> {
    let ([x, y, z], half) = (walker.feet, f64::from(walker.width_m) / 2.0);
    let spots = [(0.0, 0.0), (-half, -half), (-half, half), (half, -half), (half, half)];
    let cells = spots.into_iter().flat_map(|(dx, dz)| [0.01, 0.51].map(|depth| [x + dx, y - depth, z + dz]));
    cells.map(|at| Pos::from(at.map(|part| part.floor() as i32))).find(|&pos| world.is_built(pos))
}

/// An old build was not made for live loads, and adoption leaves it no margin for them.
pub fn is_excused(pos: Pos, cx: &Context) -> bool {
    !cx.config.damage.live_loads.break_adopted && cx.world.is_adopted(pos)
}

pub fn weight_kn(mass_kg: f64) -> [f64; 3] {
    [0.0, -mass_kg * GRAVITY_M_S2 / 1000.0, 0.0]
}

pub fn press(pos: Pos, source: LoadSource, mass_kg: f64, cx: &mut Context) {
    if cx.world.is_built(pos) && (mass_kg == 0.0 || cx.custody.zones.allows_falls(pos)) {
        let cause = match source {
            LoadSource::Snow => Cause::Snow,
            LoadSource::Contents => Cause::Contents,
            _ => Cause::Crowd,
        };
        let blame = Blame { tick: cx.tick, at: pos, cause, actor: ActorId::NOBODY };
        cx.next.loads.push(OutsideLoad { pos, source, force_kn: weight_kn(mass_kg), blame });
    }
}

fn patch_of(pos: Pos) -> Pos {
    Pos::new(pos.x >> 2, pos.y >> 2, pos.z >> 2)
}
