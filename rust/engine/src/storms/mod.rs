//! Tornadoes.

mod debris;
mod dice;
mod drag;
pub mod life;
mod peeling;
mod records;
mod rule;
mod surface;
mod tornado;
mod track;
mod wind;

pub use records::{EntityKind, StormAction, StormEvent, StormReport};
pub use tornado::bearing_deg;

use self::debris::Debris;
use self::dice::Dice;
use self::peeling::Allowance;
use self::surface::Surface;
use self::tornado::Tornado;
use self::track::{SavedTrack, Track};
use self::wind::Vortex;
use crate::blame::{ActorId, Blame, Cause};
use crate::changes::Changes;
use crate::context::{Context, TICK_S};
use crate::custody::Lifted;
use crate::flight::space::cell_at;
use crate::grid::Pos;
use crate::protocol::Wire;

const MAX_LIFETIME_S: f64 = 3600.0;
/// With more removals than this waiting for the host, the wind asks for no more.
const MAX_BACKLOG: usize = 4096;

record! {
    /// The variant is the format's version.
    pub enum Saved {
        First { last_id: u32, tornadoes: Vec<Tornado>, track: Vec<SavedTrack> },
    }
}

#[derive(Default)]
pub struct Storms {
    last_id: u32,
    tornadoes: Vec<Tornado>,
    surface: Surface,
    track: Track,
    debris: Debris,
}

struct Summons {
    rating: u8,
    at: [f64; 3],
    heading_deg: f64,
    lifetime_s: f64,
    actor: ActorId,
}

impl Storms {
    pub fn reports(&self) -> Vec<StormReport> {
        self.tornadoes.iter().map(Tornado::report).collect()
    }

    pub fn debris_count(&self) -> usize {
        self.debris.len()
    }

    pub(crate) fn tick(&mut self, changes: &Changes, events: Vec<StormEvent>, blown: Vec<Lifted>, cx: &mut Context) {
        events.into_iter().for_each(|event| self.hear(event, cx));
        peeling::heed_refusals(changes, &mut self.track, cx);
        self.tornadoes.retain(|tornado| cx.switches.storms && !tornado.is_over());
        if self.tornadoes.is_empty() && cx.custody.waiting_count() == 0 {
            (self.surface, self.track) = Default::default();
        }
        self.surface.follow(changes, cx.tick);
        if !cx.is_stopping {
            self.tornadoes.iter_mut().for_each(|tornado| tornado.advance(&mut self.surface, cx));
        }
        let vortices: Vec<Vortex> = self.tornadoes.iter().map(|tornado| tornado.vortex(&cx.config.tornado)).collect();
        self.debris.take_up(blown, cx);
        self.debris.fly(&vortices, cx);
        if cx.config.tornado.break_blocks && !cx.is_stopping && cx.custody.waiting_count() < MAX_BACKLOG {
            self.peel(cx);
        }
    }

    /// The storms take turns to go first, so that under the server's cap none is starved.
    fn peel(&mut self, cx: &mut Context) {
        let settings = &cx.config.tornado;
        let mut left = settings.server_blocks_per_tick;
        let mut debris = (settings.max_debris as usize).saturating_sub(self.debris.len());
        let count = self.tornadoes.len();
        for turn in 0..count {
            let tornado = &mut self.tornadoes[(turn + cx.tick as usize) % count];
            let granted = settings.blocks_per_tick.min(left);
            let mut allowance = Allowance { blocks: granted, debris };
            peeling::peel(tornado, &mut allowance, &mut self.surface, &mut self.track, cx);
            (left, debris) = (left - (granted - allowance.blocks), allowance.debris);
        }
    }

    fn hear(&mut self, event: StormEvent, cx: &mut Context) {
        let is_meant = |storm: u32, tornado: &Tornado| storm == 0 || storm == tornado.id;
        match event {
            StormEvent::Summon { request, rating, at, heading_deg, lifetime_s, actor } => {
                let storm = self.summon(Summons { rating, at, heading_deg, lifetime_s, actor }, cx).unwrap_or(0);
                cx.out.send(StormAction::Summoned { request, storm });
            }
            StormEvent::Stop { request, storm } => {
                let count = self.tornadoes.extract_if(.., |tornado| is_meant(storm, tornado)).count() as u32;
                cx.out.send(StormAction::Obeyed { request, count });
            }
            StormEvent::Steer { request, storm, heading_deg } => {
                let mut count = 0;
                for tornado in self.tornadoes.iter_mut().filter(|t| is_meant(storm, t) && heading_deg.is_finite()) {
                    tornado.heading_deg = heading_deg.rem_euclid(360.0);
                    count += 1;
                }
                cx.out.send(StormAction::Obeyed { request, count });
            }
            StormEvent::List { request } => cx.out.send(StormAction::Listed { request, storms: self.reports() }),
            StormEvent::Entity { .. } | StormEvent::Player { .. } => {}
        }
    }

    fn summon(&mut self, summons: Summons, cx: &Context) -> Option<u32> {
        let Summons { rating, at, heading_deg, lifetime_s, actor } = summons;
        let settings = &cx.config.tornado;
        let is_sound = usize::from(rating) < life::PEAKS_M_S.len()
            && heading_deg.is_finite()
            && at.iter().all(|c| c.abs() < f64::from(Pos::LIMIT));
        if !(is_sound && cx.switches.storms && self.tornadoes.len() < settings.max_storms as usize) {
            return None;
        }
        let lifetime_s = if lifetime_s > 0.0 { lifetime_s.min(MAX_LIFETIME_S) } else { settings.lifetime_seconds };
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        self.tornadoes.push(Tornado {
            id: self.last_id,
            rating,
            seed: Dice::new(&[cx.seed, u64::from(self.last_id)]).word(),
            blame: Blame { tick: cx.tick, at: cell_at(at), cause: Cause::Storm, actor },
            base: at,
            velocity_m_s: [0.0; 3],
            heading_deg: heading_deg.rem_euclid(360.0),
            travelled_m: 0.0,
            age_ticks: -((settings.warning_seconds / TICK_S).round() as i32) - 1,
            lifetime_ticks: ((lifetime_s / TICK_S).round() as i32).max(1),
            cursor: 0,
            torn_count: 0,
        });
        Some(self.last_id)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.tornadoes.is_empty() && self.debris.len() == 0
    }

    pub(crate) fn count(&self) -> usize {
        self.tornadoes.len()
    }

    pub(crate) fn save(&self) -> Vec<u8> {
        Saved::First { last_id: self.last_id, tornadoes: self.tornadoes.clone(), track: self.track.save() }.to_bytes()
    }

    pub(crate) fn restore(&mut self, saved: &[u8]) {
        match Saved::from_bytes(saved) {
            Ok(Saved::First { last_id, mut tornadoes, track }) => {
                tornadoes.retain(|t| usize::from(t.rating) < life::PEAKS_M_S.len() && t.lifetime_ticks > 0);
                // Actors are numbered afresh at each start.
                tornadoes.iter_mut().for_each(|tornado| tornado.blame.actor = ActorId::NOBODY);
                (self.last_id, self.tornadoes) = (last_id, tornadoes);
                self.track.restore(track);
            }
            Err(_) if saved.is_empty() => {}
            Err(error) => tracing::warn!("The saved tornadoes cannot be read, so they have blown over: {error}"),
        }
    }
}
