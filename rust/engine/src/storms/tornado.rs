//! One tornado: where it is, where it is going, and how strong it is now.

use std::f64::consts::TAU;

use super::life::{CORE_RADII_M, PEAKS_M_S, Phase};
use super::surface::Surface;
use super::wind::Vortex;
use super::{MAX_LIFETIME_S, StormReport, Summons, ground};
use crate::blame::{Blame, Cause};
use crate::config::storms::Tornado as Settings;
use crate::context::{Context, TICK_S};
use crate::dice::Dice;
use crate::flight::space::cell_at;

const HEIGHT_M: f64 = 120.0;
/// The base follows the ground no faster than this, so that it glides over a ravine.
const CLIMB_M_S: f64 = 6.0;

record! {
    #[derive(Clone)]
    pub struct Tornado {
        pub id: u32,
        pub rating: u8,
        pub seed: u64,
        pub blame: Blame,
        pub base: [f64; 3],
        /// Until the ground under it is known, it stays at the height that it was summoned at.
        pub has_found_ground: bool,
        pub velocity_m_s: [f64; 3],
        pub heading_deg: f64,
        pub travelled_m: f64,
        /// Since touchdown, and so negative during the warning.
        pub age_ticks: i32,
        pub lifetime_ticks: i32,
        pub cursor: u64,
        pub torn_count: u64,
    }
}

/// Along x and z, for a compass bearing.
pub(super) fn direction(bearing_deg: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos(bearing_deg.to_radians());
    [sin, -cos]
}

/// The compass bearing of a direction along x and z.
pub fn bearing_deg([x, z]: [f64; 2]) -> f64 {
    libm::atan2(x, -z).to_degrees().rem_euclid(360.0)
}

impl Tornado {
    pub(super) fn new(id: u32, summons: Summons, age_s: f64, level_seed: u64, tick: u64) -> Self {
        let Summons { rating, at, heading_deg, lifetime_s, actor } = summons;
        Self {
            id,
            rating,
            seed: Dice::new(&[level_seed, u64::from(id)]).word(),
            blame: Blame { tick, at: cell_at(at), cause: Cause::Storm, actor },
            base: at,
            has_found_ground: false,
            velocity_m_s: [0.0; 3],
            heading_deg: heading_deg.rem_euclid(360.0),
            travelled_m: 0.0,
            // It is aged before its first tick.
            age_ticks: (age_s / TICK_S).round() as i32 - 1,
            lifetime_ticks: ((lifetime_s.min(MAX_LIFETIME_S) / TICK_S).round() as i32).max(1),
            cursor: 0,
            torn_count: 0,
        }
    }

    pub fn phase(&self) -> Phase {
        Phase::at(f64::from(self.age_ticks) / f64::from(self.lifetime_ticks), PEAKS_M_S[usize::from(self.rating)])
    }

    pub fn is_over(&self) -> bool {
        self.age_ticks >= self.lifetime_ticks || !cell_at(self.base).is_within_limit()
    }

    pub fn mature_radius_m(&self, settings: &Settings) -> f64 {
        CORE_RADII_M[usize::from(self.rating)] * settings.size_scale
    }

    pub fn vortex(&self, settings: &Settings) -> Vortex {
        let phase = self.phase();
        Vortex {
            base: self.base,
            peak_m_s: phase.wind_m_s,
            core_radius_m: phase.radius_share * self.mature_radius_m(settings),
            height_m: HEIGHT_M,
            travel_m_s: [self.velocity_m_s[0], self.velocity_m_s[2]],
        }
    }

    pub fn remaining_s(&self) -> f64 {
        f64::from(self.lifetime_ticks - self.age_ticks) * TICK_S
    }

    pub fn report(&self) -> StormReport {
        StormReport {
            storm: self.id,
            rating: self.rating,
            at: self.base,
            heading_deg: self.heading_deg,
            wind_m_s: self.phase().wind_m_s,
            remaining_s: self.remaining_s(),
            torn_count: self.torn_count,
        }
    }

    pub(super) fn advance(&mut self, surface: &mut Surface, cx: &mut Context) {
        let settings = &cx.config.tornado;
        self.age_ticks += 1;
        let speed = settings.travel_speed * self.phase().pace();
        let ([x, z], aside) = (direction(self.heading_deg), settings.wander * self.meander_slope());
        self.velocity_m_s = [speed * (x - aside * z), 0.0, speed * (z + aside * x)];
        self.travelled_m += speed * TICK_S;
        self.base[0] += self.velocity_m_s[0] * TICK_S;
        self.base[2] += self.velocity_m_s[2] * TICK_S;

        let radius = self.mature_radius_m(settings);
        let mut heights: Vec<i32> = [[0.0, 0.0], [-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]]
            .into_iter()
            .filter_map(|[x, z]| {
                let column = cell_at([self.base[0] + x * radius, 0.0, self.base[2] + z * radius]);
                ground::height_under(surface.top(column.x, column.z, cx.world)?.0, cx.world)
            })
            .collect();
        heights.sort_unstable();
        if let Some(&ground) = heights.get(heights.len().saturating_sub(1) / 2) {
            let step = if self.has_found_ground { CLIMB_M_S * TICK_S } else { f64::INFINITY };
            self.has_found_ground = true;
            self.base[1] += (f64::from(ground) - self.base[1]).clamp(-step, step);
        }
    }

    /// The slope of two sine waves along the course, whose amplitudes add up to 1.
    fn meander_slope(&self) -> f64 {
        let mut dice = Dice::new(&[self.seed]);
        let mut wave = |amplitude: f64, shortest_m: f64| {
            let per_m = TAU / dice.between(shortest_m, 2.0 * shortest_m);
            amplitude.copysign(dice.between(-1.0, 1.0)) * per_m * libm::cos(per_m * self.travelled_m)
        };
        wave(0.7, 110.0) + wave(0.3, 40.0)
    }
}
