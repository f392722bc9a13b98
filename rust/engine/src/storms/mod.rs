//! Tornadoes: their wind, what it tears out, carries and pushes over, and what players see of it.

mod debris;
mod drag;
mod entities;
mod funnel;
mod ground;
pub mod life;
mod loads;
mod peeling;
mod records;
mod rule;
mod surface;
mod tornado;
mod track;
mod weather;
mod wind;

use std::collections::BTreeMap;

pub use loads::{MAX_EAVES, force_kn as wind_force_kn};
pub use records::{EntityKind, StormAction, StormEvent, StormReport};
pub use tornado::bearing_deg;

use self::debris::Debris;
use self::entities::{Crowd, Entity};
use self::loads::Loads;
use self::peeling::Peeling;
use self::surface::Surface;
use self::tornado::Tornado;
use self::track::{SavedTrack, Track};
use self::weather::Weather;
use self::wind::Vortex;
use crate::blame::{ActorId, Blame, Cause};
use crate::blocks::StateId;
use crate::changes::Changes;
use crate::context::Context;
use crate::custody::Lifted;
use crate::damage::blows::Blow;
use crate::flight::space::cell_at;
use crate::protocol::Wire;

/// How many of the blocks that a tornado has lately torn out give it its colour.
const COLOUR_COUNT: usize = 24;
pub const MAX_LIFETIME_S: f64 = 3600.0;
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
    loads: Loads,
    weather: Weather,
    colours: BTreeMap<u32, Vec<StateId>>,
}

/// What a tornado is made from. The fields are those of [`StormEvent::Summon`].
#[derive(Clone, Copy, Debug)]
pub struct Summons {
    pub rating: u8,
    pub at: [f64; 3],
    pub heading_deg: f64,
    pub lifetime_s: f64,
    pub actor: ActorId,
}

/// The saved state of a level in which these tornadoes have just matured, for a trial that skips their growth.
pub fn saved_as_mature(storms: &[Summons], seed: u64) -> Vec<u8> {
    let mature =
        |(id, summons): (u32, &Summons)| Tornado::new(id, *summons, life::MATURE.start * summons.lifetime_s, seed, 0);
    let tornadoes = (1..).zip(storms).map(mature).collect();
    Saved::First { last_id: storms.len() as u32, tornadoes, track: Vec::new() }.to_bytes()
}

impl Storms {
    pub fn reports(&self) -> Vec<StormReport> {
        self.tornadoes.iter().map(Tornado::report).collect()
    }

    pub fn debris_count(&self) -> usize {
        self.debris.count()
    }

    /// Blocks of natural ground that the wind has taken, or been refused.
    pub fn scoured_count(&self) -> u64 {
        self.track.scoured_count
    }

    pub(crate) fn tick(&mut self, changes: &Changes, events: Vec<StormEvent>, blown: Vec<Lifted>, cx: &mut Context) {
        let mut crowd = Crowd::default();
        self.weather.forget_absent(cx.tick);
        for event in &events {
            if let StormEvent::Player { actor, at, .. } = *event {
                self.weather.see(actor, at, cx.tick);
            }
        }
        events.into_iter().for_each(|event| self.hear(event, &mut crowd, cx));
        changes.withheld.iter().for_each(|&pos| self.track.spare(pos));
        self.tornadoes.retain(|tornado| cx.switches.storms && !tornado.is_over());
        self.colours.retain(|&id, _| self.tornadoes.iter().any(|tornado| tornado.id == id));
        if self.tornadoes.is_empty() && cx.custody.waiting_count() == 0 {
            self.surface = Surface::default();
            self.track.clear();
        }
        self.surface.follow(changes);
        if !cx.is_stopping && !cx.is_paused {
            self.tornadoes.iter_mut().for_each(|tornado| tornado.advance(&mut self.surface, cx));
        }
        let storms: Vec<(Vortex, Blame)> =
            self.tornadoes.iter().map(|t| (t.vortex(&cx.config.tornado), t.blame)).collect();
        let vortices: Vec<Vortex> = storms.iter().map(|&(vortex, _)| vortex).collect();
        self.debris.take_up(blown, cx);
        let blows = self.debris.fly(&vortices, &crowd, &self.surface, cx);
        self.loads.tick(&storms, changes, &mut self.surface, cx);
        if cx.is_stopping {
            return;
        }
        if cx.config.tornado.break_blocks && !cx.is_paused && cx.custody.waiting_count() < MAX_BACKLOG {
            self.peel(blows, cx);
        }
        if !cx.is_paused {
            crowd.push(&vortices, &mut self.surface, cx);
            self.weather.warn(&self.tornadoes, cx);
        }
        for (tornado, vortex) in self.tornadoes.iter().zip(&vortices) {
            Crowd::ask(vortex, tornado.blame.actor, cx);
            let colours = self.colours.entry(tornado.id).or_default();
            if colours.is_empty() {
                let foot = cell_at(tornado.base);
                let ground = self.surface.top(foot.x, foot.z, cx.world).filter(|(_, cell)| cell.traits.is_solid());
                colours.extend(ground.map(|(_, cell)| cell.state));
            }
            funnel::draw(tornado, colours, &self.tornadoes, cx);
        }
    }

    /// The storms take turns to go first, so that under the server's cap none is starved.
    fn peel(&mut self, mut blows: Vec<Blow>, cx: &mut Context) {
        let settings = &cx.config.tornado;
        let mut debris_left = (settings.max_debris as usize).saturating_sub(self.debris.count());
        let count = self.tornadoes.len();
        for turn in 0..count {
            let tornado = &mut self.tornadoes[(turn + cx.tick as usize) % count];
            let (colours, blame) = (self.colours.entry(tornado.id).or_default(), tornado.blame);
            let (surface, track, granted) =
                (&mut self.surface, &mut self.track, settings.blocks_per_tick.min(*cx.storm_blocks_left));
            let mut peeling = Peeling { tornado, surface, track, blocks_left: granted, debris_left, lifted: None };
            for blow in blows.extract_if(.., |blow| blow.blame == blame && settings.debris_damage) {
                peeling.strike(blow, cx);
            }
            peeling.peel(cx);
            *cx.storm_blocks_left -= granted - peeling.blocks_left;
            debris_left = peeling.debris_left;
            colours.extend(peeling.lifted);
            colours.drain(..colours.len().saturating_sub(COLOUR_COUNT));
        }
    }

    fn hear(&mut self, event: StormEvent, crowd: &mut Crowd, cx: &mut Context) {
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
            StormEvent::Entity { id, kind, at, velocity_m_s, height_m, width_m } => {
                let entity = Entity { kind, at, velocity_m_s, height_m: height_m.into(), width_m: width_m.into() };
                if cx.custody.zones.allows(cell_at(at), Cause::Storm) {
                    crowd.add(id, entity, &cx.config.tornado.entities);
                }
            }
            StormEvent::Player { actor, biome, is_thundering, .. } => {
                if is_thundering
                    && !cx.is_paused
                    && let Some(summons) = self.weather.brew(actor, &biome, cx)
                    && cx.custody.zones.allows(cell_at(summons.at), Cause::Storm)
                {
                    self.summon(summons, cx);
                }
            }
        }
    }

    fn summon(&mut self, mut summons: Summons, cx: &Context) -> Option<u32> {
        let settings = &cx.config.tornado;
        let is_sound = usize::from(summons.rating) < life::PEAKS_M_S.len()
            && summons.at.iter().chain([&summons.heading_deg]).all(|figure| figure.is_finite())
            && cell_at(summons.at).is_within_limit();
        if !(is_sound && cx.switches.storms && self.tornadoes.len() < settings.max_storms as usize) {
            return None;
        }
        if summons.lifetime_s <= 0.0 {
            summons.lifetime_s = settings.lifetime_seconds;
        }
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        self.tornadoes.push(Tornado::new(self.last_id, summons, -settings.warning_seconds, cx.seed, cx.tick));
        Some(self.last_id)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.tornadoes.is_empty() && self.debris.count() == 0 && self.loads.is_idle()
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
