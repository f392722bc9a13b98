//! Blows that the game deals, by a projectile or an anvil, from the host's report until they are struck.

use corbel_laws::presets;

use super::blows::{Blow, POINT_RADIUS_M, Striker, Toll};
use super::harms::{self, End};
use super::records::{Agent, Missile};
use crate::blame::Blame;
use crate::context::Context;
use crate::world::World;

const MAX_WAITING_COUNT: usize = 4096;
/// A shot waits this long for its section.
const PATIENCE_TICKS: u64 = 100;

#[derive(Default)]
pub struct Shots {
    waiting: Vec<Blow>,
}

impl Missile {
    pub(super) fn blow(self, closing_m_s: f64, blame: Blame) -> Blow {
        let (mass_kg, radius_m, material) = match self {
            Self::Arrow => (0.15, POINT_RADIUS_M, &presets::STEEL),
            Self::Trident => (4.0, 0.01, &presets::STEEL),
            Self::Soft => (0.4, 0.06, &presets::WOOL),
        };
        let striker = Striker { mass_kg, radius_m, material };
        Blow { pos: blame.at, direction: None, striker, closing_m_s, agent: Agent::Projectile, blame }
    }
}

impl Shots {
    pub fn hear(&mut self, blow: Blow, world: &World) {
        let is_blow = blow.energy_j() > 0.0 && blow.energy_j().is_finite();
        if is_blow && world.is_built(blow.pos) && self.waiting.len() < MAX_WAITING_COUNT {
            self.waiting.push(blow);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn tick(&mut self, is_on: bool, cx: &mut Context) {
        let mut shots = std::mem::take(&mut self.waiting);
        // The order in which they were reported decides nothing.
        shots.sort_by(|a, b| {
            let harder = b.energy_j().total_cmp(&a.energy_j());
            let sharper = a.striker.radius_m.total_cmp(&b.striker.radius_m);
            a.pos.cmp(&b.pos).then(harder).then(sharper).then(a.blame.cmp(&b.blame))
        });
        let mut breaks_left = cx.config.damage.projectiles.breaks_per_tick;
        for blow in shots.into_iter().filter(|_| is_on) {
            if !cx.world.want(blow.pos.section()) {
                breaks_left -= u32::from(strike(&blow, breaks_left > 0, cx));
            } else if cx.tick < blow.blame.tick + PATIENCE_TICKS {
                self.waiting.push(blow);
            }
        }
    }
}

/// True if the block has cracked.
fn strike(blow: &Blow, may_crack: bool, cx: &mut Context) -> bool {
    let Some(cell) = cx.world.cell(blow.pos).filter(|&cell| harms::is_exposed(blow.pos, cell, cx)) else {
        return false;
    };
    let toll = blow.strike(may_crack, cx);
    if let Toll::GivesWay(_) = toll {
        // It drops and does not fly, so it can strike nothing in turn.
        cx.harms.add(blow.pos, cell.state, blow.agent, 1.0, End::Drops(blow.reason()), blow.blame);
    }
    toll != Toll::Holds
}
