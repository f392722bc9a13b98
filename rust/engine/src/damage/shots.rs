//! What projectiles do: nothing if the blow is elastic, damage if it dents, and in the end a poorer block or none.

use corbel_laws::impact::{self, COOL_DOWN_S, Impact};
use corbel_laws::material::Material;
use corbel_laws::presets;

use super::records::{DamageAction, Missile};
use super::{meter, substance};
use crate::blame::{Blame, Reason};
use crate::blocks::StateId;
use crate::context::{Context, TICK_S};
use crate::custody::{Fall, Fate};
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::world::{Marks, World};

const MAX_WAITING_COUNT: usize = 4096;
/// A shot waits this long for its section, and a degraded block is expected for as long.
const PATIENCE_TICKS: u64 = 100;
/// A lighter scratch is not recorded, so that no number of them adds up.
const LEAST_DAMAGE: f64 = 0.01;
/// The least section that a block is taken to have, in m².
const LEAST_SECTION_M2: f64 = 0.25;
/// Each block, and what a crack makes of it. The rest shatter.
const POORER: &[(&str, &str)] = &[
    ("minecraft:stone", "minecraft:cobblestone"),
    ("minecraft:stone_bricks", "minecraft:cracked_stone_bricks"),
    ("minecraft:cracked_stone_bricks", "minecraft:cobblestone"),
    ("minecraft:cobblestone", "minecraft:gravel"),
    ("minecraft:deepslate", "minecraft:cobbled_deepslate"),
    ("minecraft:cobbled_deepslate", "minecraft:gravel"),
];

struct Shot {
    blame: Blame,
    missile: Missile,
    energy_j: f64,
}

#[derive(Default)]
pub struct Shots {
    waiting: Vec<Shot>,
    /// The tick of each block's last impact, while it ignores others.
    struck: HashMap<Pos, u64>,
    /// What the host was told to make of a block, and when.
    degrading: HashMap<Pos, (StateId, u64)>,
}

impl Missile {
    /// Its mass in kg, and the radius in m and the material of its point.
    fn build(self) -> (f64, f64, &'static Material) {
        match self {
            Self::Arrow => (0.15, 0.005, &presets::STEEL),
            Self::Trident => (4.0, 0.01, &presets::STEEL),
            Self::Soft => (0.4, 0.06, &presets::WOOL),
        }
    }
}

impl Shot {
    fn damage(&self, state: StateId, cx: &Context) -> f64 {
        let ((_, radius_m, striker), materials) = (self.missile.build(), cx.world.materials());
        let (target, _) = substance::of(state, materials);
        let size_m = [1.0, 1.0, materials.material(state).volume_m3.clamp(LEAST_SECTION_M2, 1.0)];
        let dent = Impact { energy_j: self.energy_j, striker, radius_m, target, size_m }.dent();
        if dent.is_none_or(|dent| dent.lasting_depth_m == 0.0) {
            return 0.0;
        }
        let cracking_j =
            self.energy_j * impact::target_share(striker, target) * cx.config.damage.projectiles.crack_share;
        cracking_j / (impact::griffith_threshold_j(target, size_m) * cx.world.marks(self.blame.at).reinforcement)
    }
}

impl Shots {
    pub fn hear(&mut self, blame: Blame, missile: Missile, speed_m_s: f64, world: &World) {
        let energy_j = impact::energy_j(missile.build().0, f64::INFINITY, speed_m_s);
        if energy_j > 0.0 && energy_j.is_finite() && world.is_built(blame.at) && self.waiting.len() < MAX_WAITING_COUNT
        {
            self.waiting.push(Shot { blame, missile, energy_j });
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    /// A degraded block starts afresh, once the host has made it.
    pub fn follow(&mut self, cx: &mut Context) {
        let is_made =
            |pos: &Pos, (state, _): &mut (StateId, u64)| cx.world.cell(*pos).is_some_and(|c| c.state == *state);
        let mut made: Vec<Pos> = self.degrading.extract_if(is_made).map(|(pos, _)| pos).collect();
        made.sort_unstable();
        made.into_iter().for_each(|pos| cx.remark(pos, Marks { damage: 0.0, ..cx.world.marks(pos) }, None));
        self.degrading.retain(|_, &mut (_, tick)| cx.tick < tick + PATIENCE_TICKS);
    }

    pub fn tick(&mut self, is_on: bool, cx: &mut Context) {
        self.struck.retain(|_, tick| ((cx.tick - *tick) as f64) < COOL_DOWN_S / TICK_S);
        let mut shots = std::mem::take(&mut self.waiting);
        // Of the shots that reach a block together the hardest counts, in whatever order they were reported.
        shots.sort_by(|a, b| {
            let harder = b.energy_j.total_cmp(&a.energy_j);
            a.blame.at.cmp(&b.blame.at).then(harder).then((a.missile, a.blame).cmp(&(b.missile, b.blame)))
        });
        let mut breaks_left = cx.config.damage.projectiles.breaks_per_tick;
        for shot in shots.into_iter().filter(|_| is_on) {
            if !cx.world.want(shot.blame.at.section()) {
                self.strike(&shot, &mut breaks_left, cx);
            } else if cx.tick < shot.blame.tick + PATIENCE_TICKS {
                self.waiting.push(shot);
            }
        }
    }

    fn strike(&mut self, shot: &Shot, breaks_left: &mut u32, cx: &mut Context) {
        let &Shot { blame, energy_j, .. } = shot;
        let pos = blame.at;
        let Some(cell) = cx.world.cell(pos).filter(|&cell| meter::is_exposed(pos, cell, cx)) else { return };
        let damage = shot.damage(cell.state, cx);
        if damage < LEAST_DAMAGE || self.struck.contains_key(&pos) {
            return;
        }
        self.struck.insert(pos, cx.tick);
        if meter::add(pos, damage, blame, cx) || *breaks_left == 0 {
            return;
        }
        *breaks_left -= 1;
        let table = cx.world.materials().table();
        let poorer = POORER.iter().find(|(name, _)| *name == table.block_of(cell.state).name);
        if let Some(state) = poorer.and_then(|(_, name)| table.parse_state(name)) {
            self.degrading.insert(pos, (state, cx.tick));
            cx.out.send(DamageAction::Degrade { pos, expected: cell.state, state, actor: blame.actor });
        } else {
            // It drops and does not fly, so it can strike nothing in turn.
            cx.remove(Fall { blocks: vec![pos], fate: Fate::Drop, reason: Reason::Shot { energy_j }, blame });
        }
    }
}
