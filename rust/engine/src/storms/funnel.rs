//! What a tornado looks and sounds like, in the particles and sounds that every client has.

use std::f64::consts::TAU;

use super::life::Stage;
use super::tornado::{Tornado, direction};
use super::wind::length;
use crate::blocks::StateId;
use crate::context::{Context, TICK_S};
use crate::dice::Dice;
use crate::protocol::{Particle, ShowAction, Sound};

/// The visible funnel is lower than the wind, so that it fits on the screen of a player nearby.
const HEIGHT_M: f64 = 72.0;
/// Smoke hangs where it is put for about five seconds. It is put ahead by half of that, to be centred on the storm.
/// The other particles last half as long.
const SMOKE_LEAD_S: f64 = 2.5;
/// For each tick. A client keeps 16,384 particles, and smoke lasts about 105 ticks.
const SMOKE_COUNT: f64 = 70.0;
/// Storms nearer to each other than this are seen together, and share a player's packets.
const SIGHT_M: f64 = 384.0;
const ROAR_TICKS: u64 = 60;
/// Its multiples fill the range from 0 to 1 evenly, however few are taken.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

/// The funnel as it is in this tick.
struct Funnel {
    base: [f64; 3],
    radius_m: f64,
    /// How far down from the cloud it reaches, and how far it leans and snakes, each from 0 to 1.
    descent: f64,
    lean: f64,
    snaking: f64,
    forward: [f64; 2],
    age_s: f64,
}

impl Funnel {
    /// The centre and the radius at a share of the height: a stem that flares into the cloud.
    fn ring(&self, up: f64) -> ([f64; 3], f64) {
        let ahead = self.lean * 0.3 * HEIGHT_M * up * up;
        let aside = (1.5 + 6.0 * self.snaking) * up.sqrt() * libm::sin(5.0 * up - 0.25 * self.age_s);
        let ([x, y, z], [east, south]) = (self.base, self.forward);
        let centre = [x + ahead * east - aside * south, y + up * HEIGHT_M, z + ahead * south + aside * east];
        (
            centre,
            self.radius_m * (0.2 + 0.7 * up * up.sqrt()) + (14.0 + 1.1 * self.radius_m) * (up * up) * (up * up) * up,
        )
    }
}

fn on_ring([x, y, z]: [f64; 3], radius_m: f64, turns: f64) -> [f64; 3] {
    let (sin, cos) = libm::sincos(TAU * turns);
    [x + radius_m * cos, y, z - radius_m * sin]
}

/// `lifted` holds the states that the tornado has lately torn out, which colour it.
pub(super) fn draw(tornado: &Tornado, lifted: &[StateId], all: &[Tornado], cx: &mut Context) {
    let (settings, phase) = (&cx.config.tornado, tornado.phase());
    let is_near =
        |other: &&Tornado| length([other.base[0] - tornado.base[0], other.base[2] - tornado.base[2]]) < SIGHT_M;
    let company = all.iter().filter(is_near).count() as u32;
    // A quarter of what a player may be sent is left for sounds and for what falls.
    let packets = settings.funnel_packets.min(cx.config.limits.effects_per_player * 3 / 4 / company.max(1));
    let (descent, lean, snaking) = match phase.stage {
        Stage::DustWhirl => (0.45, 0.15, 0.0),
        Stage::Organising => ((0.45 + 8.0 * phase.progress).min(1.0), 0.15, 0.0),
        Stage::Mature => (1.0, 0.15, 0.0),
        Stage::Shrinking => (1.0, 0.15 + 0.55 * phase.progress, 0.3 * phase.progress),
        Stage::Decay => {
            (1.0 - 0.7 * phase.progress * phase.progress, 0.7 + 0.3 * phase.progress, 0.3 + 0.7 * phase.progress)
        }
    };
    let (radius_m, forward) = (tornado.vortex(settings).core_radius_m, direction(tornado.heading_deg));
    let age_s = f64::from(tornado.age_ticks) * TICK_S;
    let funnel = Funnel { base: tornado.base, radius_m, descent, lean, snaking, forward, age_s };
    let smoke_count = (SMOKE_COUNT * descent * phase.radius_share.sqrt() * 2.0
        / f64::from(packets.max(2) * company.max(1)))
    .ceil() as u32;

    let mut dice = Dice::new(&[tornado.seed, cx.tick]);
    for packet in 0..packets {
        let serial = cx.tick * u64::from(packets) + u64::from(packet);
        let (share, turns) =
            (((serial / 8) as f64 * GOLDEN_RATIO + (serial % 8) as f64 / 8.0).fract(), dice.between(0.0, 1.0));
        let state = lifted.get(dice.word() as usize % lifted.len().max(1)).copied();
        let mut burst = |kind, at: [f64; 3], spread, speed, count| {
            let lead_s = match kind {
                Particle::Smoke if count == 0 => 0.0,
                Particle::Smoke => SMOKE_LEAD_S,
                _ => SMOKE_LEAD_S / 2.0,
            };
            let at = std::array::from_fn(|i| at[i] + lead_s * tornado.velocity_m_s[i]);
            let state = state.unwrap_or(StateId::AIR);
            cx.out.send(ShowAction::Particles { kind, state, at, spread, speed, count, far: true });
        };
        match (serial % 8, state) {
            // The wall. More of it is high up, where it is wide.
            (0 | 2 | 4 | 6, _) => {
                let up = 1.0 - funnel.descent * share * (0.45 + 0.55 * share);
                let (centre, radius) = funnel.ring(up);
                let at = on_ring(centre, 0.75 * radius, turns);
                // Smoke that hangs still would smear the stem along the track. Only a single puff can be sent moving.
                if up < dice.between(0.3, 0.7) {
                    burst(Particle::Smoke, at, tornado.velocity_m_s.map(|part| part * TICK_S), 1.0, 0);
                } else {
                    burst(Particle::Smoke, at, [0.16 * radius, 1.5, 0.16 * radius], 0.005, smoke_count);
                }
            }
            // A puff that is thrown round the wall, which shows the spin.
            (1, _) | (5, None) => {
                let (centre, radius) = funnel.ring(1.0 - funnel.descent * share);
                let [x, _, z] = on_ring([0.0; 3], 1.0, turns + 0.29);
                burst(Particle::Cloud, on_ring(centre, radius, turns), [x, 0.35, z], 0.7, 0);
            }
            // What it has lifted, low in the stem.
            (5, Some(_)) if phase.stage != Stage::DustWhirl => {
                let (centre, radius) = funnel.ring(0.7 * share);
                burst(Particle::Dust, on_ring(centre, radius, turns), [0.25 * radius, 2.0, 0.25 * radius], 0.0, 14);
            }
            // The skirt.
            (slot, _) => {
                let [x, y, z] = funnel.base;
                let at = on_ring([x, y + 1.0 + 5.0 * share, z], radius_m * (0.6 + 0.8 * share), turns);
                let kind = if slot == 3 || state.is_none() { Particle::Cloud } else { Particle::Dust };
                burst(kind, at, [0.2 * radius_m, 1.0, 0.2 * radius_m], 0.05, 10);
            }
        }
    }
    if (cx.tick.wrapping_sub(tornado.blame.tick)).is_multiple_of(ROAR_TICKS) && packets > 0 {
        // The game fades a sound over 16 blocks for each unit of volume: 260 blocks at 100 m/s.
        let (volume, pitch) = ((4.0 + phase.wind_m_s / 8.0) as f32, (0.85 - phase.wind_m_s / 300.0) as f32);
        cx.out.send(ShowAction::Play { sound: Sound::Roar, state: StateId::AIR, at: tornado.base, volume, pitch });
    }
}
