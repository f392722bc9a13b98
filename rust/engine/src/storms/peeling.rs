//! Tearing blocks out: one from the top of each column that the cursor visits, and those that debris smashes.

use super::ground::{Footing, holds_nothing};
use super::rule::{self, KICK_M_S, Verdict};
use super::surface::Surface;
use super::tornado::Tornado;
use super::track::Track;
use super::wind::horizontal_speed;
use crate::blame::{Cause, Reason};
use crate::blocks::StateId;
use crate::context::Context;
use crate::custody::{Fall, Fate};
use crate::damage::blows::{Blow, Toll};
use crate::flight::space::cell_at;
use crate::grid::Pos;
use crate::world::Cell;

/// In core radii.
const MAX_DISC: f64 = 4.0;

/// One tornado's turn at the blocks.
pub(super) struct Peeling<'a> {
    pub tornado: &'a mut Tornado,
    pub surface: &'a mut Surface,
    pub track: &'a mut Track,
    /// How many more blocks may go in this tick, and how many of them may fly.
    pub blocks_left: u32,
    pub debris_left: usize,
    /// The last solid block that went.
    pub lifted: Option<StateId>,
}

impl Peeling<'_> {
    pub fn peel(&mut self, cx: &mut Context) {
        let settings = &cx.config.tornado;
        let vortex = self.tornado.vortex(settings);
        // Further out, the wind is too weak for anything.
        let disc = (vortex.peak_m_s / rule::least_harmful_m_s(settings.resistance_scale)).min(MAX_DISC);
        if disc < 1.0 {
            return;
        }
        for _ in 0..settings.visits_per_tick {
            if self.blocks_left == 0 {
                break;
            }
            let [x, z] = rule::cursor(self.tornado.cursor, disc * vortex.core_radius_m);
            self.tornado.cursor += 1;
            let column = cell_at([vortex.base[0] + x, 0.0, vortex.base[2] + z]);
            let Some((pos, cell)) = self.surface.top(column.x, column.z, cx.world) else { continue };
            let block = cx.world.materials().table().block_of(cell.state);
            let wind = vortex.wind_at(pos.centre());
            let speed_m_s = horizontal_speed(wind);
            let verdict = rule::judge(speed_m_s, f64::from(block.blast_resistance), settings.resistance_scale);
            if verdict != Verdict::Stays && cell.traits.role.is_block() && block.hardness >= 0.0 {
                let release = (verdict == Verdict::Debris).then_some([wind[0], wind[1] + KICK_M_S, wind[2]]);
                self.tear(pos, cell, speed_m_s, release, cx);
            }
        }
    }

    /// Debris cracks and smashes what stands, and leaves the ground to the wind.
    pub fn strike(&mut self, blow: Blow, cx: &mut Context) {
        let Some(cell) = cx.world.cell(blow.pos).filter(|cell| cell.traits.is_solid()) else { return };
        let settings = &cx.config.tornado;
        if !cx.custody.zones.allows(blow.pos, Cause::Storm)
            || self.track.has_claim(blow.pos.chunk())
            || Footing::of(blow.pos, cell, self.track.is_in_scour(blow.pos), cx.world) != Footing::Standing
        {
            return;
        }
        match blow.strike(self.blocks_left > 0, cx) {
            Toll::Holds => {}
            Toll::Cracks => self.blocks_left -= 1,
            Toll::GivesWay(_) => {
                let speed_m_s = horizontal_speed(self.tornado.vortex(settings).wind_at(blow.pos.centre()));
                self.tear(blow.pos, cell, speed_m_s, None, cx);
            }
        }
    }

    fn tear(&mut self, pos: Pos, cell: Cell, speed_m_s: f64, release: Option<[f64; 3]>, cx: &mut Context) {
        let settings = &cx.config.tornado;
        if self.track.is_spent(pos) {
            return;
        }
        let footing = Footing::of(pos, cell, self.track.is_in_scour(pos), cx.world);
        if cx.world.marks(pos).pinned || !self.track.enter(pos, footing, settings.scour_depth) {
            return;
        }
        // The host cannot keep half of a door, a bed or a tall plant, and would drop its loot instead.
        let state = cx.world.materials().table().state(cell.state);
        let is_half = matches!(state.property("half"), Some("upper" | "lower")) || state.property("part").is_some();
        let fate = match release.filter(|_| self.debris_left > 0 && !is_half) {
            Some(velocity_m_s) => {
                self.debris_left -= 1;
                Fate::Blow { velocity_m_s }
            }
            None if settings.drop_items => Fate::Drop,
            None => Fate::Vanish,
        };
        let is_harmless = cell.traits.is_solid() && holds_nothing(pos, cx.world);
        let fall = Fall { blocks: vec![pos], fate, reason: Reason::Wind { speed_m_s }, blame: self.tornado.blame };
        if cx.remove(fall).is_none() {
            return;
        }
        // Most of what a storm takes is topsoil, and looking for cave-ins after each clod would cost more than the storm.
        if let Some(edit) = cx.next.edits.last_mut().filter(|_| is_harmless) {
            edit.is_judged = false;
        }
        self.blocks_left -= 1;
        self.tornado.torn_count += 1;
        self.lifted = cell.traits.is_solid().then_some(cell.state).or(self.lifted);
    }
}
