//! Storms and the players under them: where natural ones form, and who is warned.

use std::collections::BTreeMap;

use super::life::MATURE;
use super::tornado::{Tornado, bearing_deg, direction};
use super::wind::length;
use super::{StormAction, Summons};
use crate::blame::ActorId;
use crate::config::storms::Tornado as Settings;
use crate::context::{Context, TICK_S};
use crate::dice::Dice;

/// The host reports each player once a second.
const REPORT_TICKS: u64 = 20;
const WARNING_TICKS: u64 = 100;
/// In mature core radii: as far out as the wind does any harm.
const DANGER: f64 = 4.0;
/// In percent, from EF0 to EF5. In the United States about 80% are EF0 or EF1, and under 1% are EF4 or EF5.
const ODDS: [f64; 6] = [48.0, 33.0, 13.5, 4.6, 0.8, 0.1];
/// A natural storm forms this far from a player, and no nearer to any other.
const FORMS_M: std::ops::Range<f64> = 96.0..192.0;

struct Player {
    at: [f64; 3],
    seen: u64,
    /// When they were last warned, and the newest storm that there was then.
    warned: Option<(u64, u32)>,
}

#[derive(Default)]
pub(super) struct Weather {
    players: BTreeMap<ActorId, Player>,
}

impl Weather {
    pub fn see(&mut self, actor: ActorId, at: [f64; 3], tick: u64) {
        let player = self.players.entry(actor).or_insert(Player { at, seen: tick, warned: None });
        (player.at, player.seen) = (at, tick);
    }

    pub fn forget_absent(&mut self, tick: u64) {
        self.players.retain(|_, player| tick <= player.seen + 2 * REPORT_TICKS);
    }

    /// One second's chance of a storm near a player in a thunderstorm. The players share one chance between them, and
    /// the course is drawn without regard to any of them.
    pub fn brew(&self, actor: ActorId, biome: &str, cx: &Context) -> Option<Summons> {
        let (natural, at) = (&cx.config.tornado.natural, self.players.get(&actor)?.at);
        let by_name = natural.biomes.get(biome).or_else(|| natural.biomes.get(biome.strip_prefix("minecraft:")?));
        let likelihood = by_name.copied().unwrap_or(natural.other_biomes);
        let chance = likelihood / (60.0 * natural.mean_minutes * self.players.len() as f64);
        let mut dice = Dice::new(&[cx.seed, cx.tick, u64::from(actor.0), at[0].to_bits(), at[2].to_bits()]);
        if !natural.enabled || dice.between(0.0, 1.0) >= chance {
            return None;
        }
        let mut roll = dice.between(0.0, 100.0);
        let rating = ODDS.iter().take_while(|&&odds| {
            roll -= odds;
            roll >= 0.0
        });
        let rating = (rating.count() as u8).min(natural.max_rating);
        let ([x, z], distance) = (direction(dice.between(0.0, 360.0)), dice.between(FORMS_M.start, FORMS_M.end));
        let at = [at[0] + x * distance, at[1], at[2] + z * distance];
        let is_clear =
            self.players.values().all(|player| length([player.at[0] - at[0], player.at[2] - at[2]]) >= FORMS_M.start);
        let (heading_deg, lifetime_s) =
            (dice.between(0.0, 360.0), dice.between(0.7, 1.5) * cx.config.tornado.lifetime_seconds);
        is_clear.then_some(Summons { rating, at, heading_deg, lifetime_s, actor: ActorId::NOBODY })
    }

    /// Tells each player in a storm's path of the one that will reach them first.
    pub fn warn(&mut self, tornadoes: &[Tornado], cx: &mut Context) {
        let Some(newest) = tornadoes.last().map(|tornado| tornado.id) else { return };
        for (&actor, player) in &mut self.players {
            if player.warned.is_some_and(|(tick, known)| known == newest && cx.tick < tick + WARNING_TICKS) {
                continue;
            }
            let arrivals = tornadoes.iter().filter_map(|t| Some((t, arrival_s(t, player.at, &cx.config.tornado)?)));
            if let Some((tornado, arrival_s)) = arrivals.min_by(|a, b| a.1.total_cmp(&b.1)) {
                let towards = [tornado.base[0] - player.at[0], tornado.base[2] - player.at[2]];
                let (rating, bearing_deg, distance_m) = (tornado.rating, bearing_deg(towards), length(towards));
                cx.out.send(StormAction::Warn { actor, rating, bearing_deg, distance_m, arrival_s });
                player.warned = Some((cx.tick, newest));
            }
        }
    }
}

/// When its harmful wind reaches a place, if it holds its course and lives that long.
fn arrival_s(tornado: &Tornado, at: [f64; 3], settings: &Settings) -> Option<f64> {
    let ([x, z], [dx, dz]) = (direction(tornado.heading_deg), [at[0] - tornado.base[0], at[2] - tornado.base[2]]);
    let radius = DANGER * tornado.mature_radius_m(settings) + 2.0 * settings.wander;
    let (ahead, aside) = (dx * x + dz * z, dx * z - dz * x);
    let half_chord = (radius * radius - aside * aside).sqrt();
    if aside.abs() > radius || ahead < -half_chord {
        return None;
    }
    let age_s = f64::from(tornado.age_ticks) * TICK_S;
    if ahead <= half_chord {
        return Some((-age_s).max(0.0));
    }
    // Distances are in seconds at full speed, which it gains as the square of its age until it is mature.
    let growth_s = MATURE.start * f64::from(tornado.lifetime_ticks) * TICK_S;
    let young_s = age_s.clamp(0.0, growth_s);
    let covered = young_s * young_s * young_s / (3.0 * growth_s * growth_s) + (age_s - growth_s).max(0.0);
    let goal = covered + (ahead - half_chord) / settings.travel_speed;
    let then_s =
        if goal < growth_s / 3.0 { libm::cbrt(3.0 * goal * growth_s * growth_s) } else { goal + 2.0 * growth_s / 3.0 };
    Some(then_s - age_s).filter(|&wait_s| wait_s < tornado.remaining_s())
}
