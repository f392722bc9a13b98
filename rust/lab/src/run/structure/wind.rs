//! The engine's tornadoes, and a steady wind that is the same everywhere and presses on blocks as theirs does.

use std::collections::{BTreeMap, BTreeSet};

use corbel_engine::grid::{Face, Pos};
use corbel_engine::hash::HashMap;
use corbel_engine::protocol::RequestId;
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::life::PEAKS_M_S;
use corbel_engine::storms::{MAX_EAVES, MAX_LIFETIME_S, StormEvent, wind_force_kn};

use super::Structure;
use crate::run::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    pub speed_m_s: f64,
    /// The compass bearing that it blows towards: 0 is north, towards -z, and 90 is east.
    pub heading_deg: f64,
}

impl Wind {
    pub fn forces_kn(self, members: &BTreeSet<Pos>, sandbox: &Sandbox) -> BTreeMap<Pos, [f64; 3]> {
        // The direction of a wind whose square rounds to 0 is lost.
        if self.speed_m_s < 1e-6 {
            return BTreeMap::new();
        }
        let (east, north) = libm::sincos(self.heading_deg.to_radians());
        let velocity_m_s = [self.speed_m_s * east, 0.0, -self.speed_m_s * north];
        let mut tops: HashMap<(i32, i32), i32> = HashMap::default();
        for pos in members {
            tops.entry((pos.x, pos.z)).and_modify(|top| *top = pos.y.max(*top)).or_insert(pos.y);
        }
        let materials = sandbox.materials();
        let is_outdoors = |pos: Pos, face: Face| {
            let ray = std::iter::successors(Some(pos.step(face)), |cell| Some(cell.step(face)));
            ray.take(if face == Face::Up { 1 } else { MAX_EAVES })
                .take_while(|&cell| !materials.traits(sandbox.state(cell)).is_solid())
                .any(|cell| tops.get(&(cell.x, cell.z)).is_none_or(|&top| top < cell.y))
        };
        let force = |&pos: &Pos| {
            let side_m = libm::cbrt(materials.material(sandbox.state(pos)).volume_m3);
            (pos, wind_force_kn(velocity_m_s, side_m * side_m, |face| is_outdoors(pos, face)))
        };
        members.iter().map(force).filter(|&(_, force_kn)| force_kn != [0.0; 3]).collect()
    }
}

impl Structure {
    /// What is not given stays as it is.
    pub(crate) fn set_wind(&mut self, speed_m_s: Option<f64>, heading_deg: Option<f64>) {
        let wind = Wind {
            speed_m_s: speed_m_s.unwrap_or(self.wind.speed_m_s),
            heading_deg: heading_deg.map_or(self.wind.heading_deg, |heading_deg| heading_deg.rem_euclid(360.0)),
        };
        self.has_new_forces |= wind != std::mem::replace(&mut self.wind, wind);
    }

    /// It touches down on that column in the next tick, and then lives as one on a server does.
    pub fn summon_tornado(
        &mut self,
        rating: f64,
        [x, z]: [i32; 2],
        heading_deg: f64,
        lifetime_s: f64,
    ) -> Result<(), Error> {
        let max_count = self.sandbox.engine().config().tornado.max_storms as usize;
        let Some(rating) = (0..PEAKS_M_S.len() as u8).find(|&own| f64::from(own) == rating) else {
            return Err(Error::new("a tornado's rating is a whole number from 0 to 5"));
        };
        if !(heading_deg.is_finite() && lifetime_s > 0.0 && lifetime_s <= MAX_LIFETIME_S) {
            return Err(Error::new(format!(
                "a tornado needs a finite heading, and a lifetime above 0 and up to {MAX_LIFETIME_S} s"
            )));
        } else if self.tornado_count >= max_count {
            return Err(Error::new(format!("tornado.maxStorms in the settings allows {max_count} at a time")));
        }
        let (request, at) = (RequestId::default(), Pos::new(x, self.bounds.min.y, z).centre());
        self.sandbox.send(StormEvent::Summon { request, rating, at, heading_deg, lifetime_s, actor: Sandbox::PLAYER });
        (self.tornado_count, self.ratios.is_stale) = (self.tornado_count + 1, true);
        Ok(())
    }

    /// After each tick. The engine loads the blocks by itself, so no ratio lasts while a tornado does.
    pub(super) fn follow_tornadoes(&mut self) {
        let reports = self.sandbox.level().storms.reports();
        self.ratios.is_stale |= self.tornado_count > 0;
        self.tornado_count = reports.len();
        self.tornado_m_s = reports.iter().map(|report| report.wind_m_s).fold(0.0, f64::max);
    }
}
