//! The wind's pressure on built blocks, as outside loads for the load model.

use std::collections::BTreeMap;

use super::surface::Surface;
use super::wind::{AIR_KG_M3, Vortex, horizontal_speed, length};
use crate::blame::{Blame, Cause};
use crate::changes::{Changes, LoadSource, OutsideLoad};
use crate::context::Context;
use crate::flight::space::cell_at;
use crate::grid::{Bounds, Face, Pos, SectionPos};
use crate::materials::Role;

/// Every change of load means a new solve, so a survey of the wind takes this long and is handed over whole.
const SURVEY_TICKS: usize = 20;
/// Pressure coefficients of a flat-sided building.
const WINDWARD: f64 = 0.8;
const LEEWARD: f64 = 0.5;
const UPLIFT: f64 = 0.7;
/// About 0.25 kPa, a twentieth of the weight of planks.
const LEAST_WIND_M_S: f64 = 20.0;
/// A load that has changed by less than this share of itself is left as it is.
const TOLERANCE: f64 = 0.1;
/// A wall under deeper eaves than this is indoors.
pub const MAX_EAVES: usize = 4;
const MAX_LOADED_BLOCKS: usize = 1 << 18;

type Forces = BTreeMap<Pos, ([f64; 3], Blame)>;

#[derive(Default)]
pub(super) struct Loads {
    /// What the load model has.
    applied: Forces,
    found: Forces,
    /// The storms as they were when this survey began, and the sections that it has yet to look at.
    storms: Vec<(Vortex, Blame)>,
    unsurveyed: Vec<SectionPos>,
    ticks_left: usize,
}

impl Loads {
    pub fn is_idle(&self) -> bool {
        self.applied.is_empty()
    }

    pub fn tick(&mut self, storms: &[(Vortex, Blame)], changes: &Changes, surface: &mut Surface, cx: &mut Context) {
        let settings = &cx.config.tornado;
        let is_on = settings.break_blocks && settings.wind_loads && cx.switches.structures && !cx.is_stopping;
        let has_lost_a_storm = self.storms.iter().any(|(_, blame)| storms.iter().all(|(_, own)| own != blame));
        if !is_on || has_lost_a_storm || changes.is_reset {
            (self.found, self.storms, self.unsurveyed, self.ticks_left) = Default::default();
            return self.hand_over(cx);
        }
        // A load goes when its block does.
        changes.edits.iter().filter(|edit| !edit.after.built).for_each(|edit| _ = self.applied.remove(&edit.pos));
        if self.ticks_left == 0 && self.unsurveyed.is_empty() {
            self.hand_over(cx);
            self.begin(storms, cx);
        }
        for _ in 0..self.unsurveyed.len().div_ceil(self.ticks_left.max(1)) {
            let Some(at) = self.unsurveyed.pop() else { break };
            self.survey(at, surface, cx);
            if cx.budget.is_exhausted() {
                break;
            }
        }
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    fn begin(&mut self, storms: &[(Vortex, Blame)], cx: &mut Context) {
        self.storms = storms.to_vec();
        self.ticks_left = if storms.is_empty() { 0 } else { SURVEY_TICKS };
        for (vortex, _) in storms.iter().filter(|(vortex, _)| vortex.peak_m_s >= LEAST_WIND_M_S) {
            let (base, reach) = (cell_at(vortex.base), vortex.reach_m() as i32);
            let around =
                Bounds::between(base.offset(-reach, -48, -reach), base.offset(reach, vortex.height_m as i32, reach));
            self.unsurveyed.extend(around.sections().filter(|&at| cx.world.has_built(at)));
        }
        self.unsurveyed.sort_unstable();
        self.unsurveyed.dedup();
        cx.world.want_all(self.unsurveyed.iter().copied());
    }

    fn survey(&mut self, at: SectionPos, surface: &mut Surface, cx: &mut Context) {
        let mut view = cx.world.view();
        let built = (0..SectionPos::CELL_COUNT).map(|index| at.cell(index));
        let built: Vec<_> =
            built.filter_map(|pos| Some((pos, view.cell(pos).filter(|cell| cell.built)?.state))).collect();
        cx.budget.spend((SectionPos::CELL_COUNT + 60 * built.len()) as u64);
        for (pos, state) in built {
            if !cx.custody.zones.allows(pos, Cause::Storm) {
                continue;
            }
            let winds = self.storms.iter().map(|(vortex, blame)| (vortex.wind_at(pos.centre()), *blame));
            let strongest = winds.max_by(|a, b| horizontal_speed(a.0).total_cmp(&horizontal_speed(b.0)));
            let Some((wind, blame)) = strongest.filter(|&(wind, _)| horizontal_speed(wind) >= LEAST_WIND_M_S) else {
                continue;
            };
            let side_m = libm::cbrt(cx.world.materials().material(state).volume_m3);
            let force_kn = force_kn(wind, side_m * side_m, |face| is_outdoors(pos, face, surface, cx));
            if force_kn != [0.0; 3] && self.found.len() < MAX_LOADED_BLOCKS {
                self.found.insert(pos, (force_kn, blame));
            }
        }
    }

    fn hand_over(&mut self, cx: &mut Context) {
        let mut send =
            |pos, force_kn, blame| cx.next.loads.push(OutsideLoad { pos, source: LoadSource::Wind, force_kn, blame });
        for (pos, (_, blame)) in self.applied.extract_if(.., |pos, _| !self.found.contains_key(pos)) {
            send(pos, [0.0; 3], blame);
        }
        for (pos, (force, blame)) in std::mem::take(&mut self.found) {
            let old = self.applied.get(&pos).map_or([0.0; 3], |&(old, _)| old);
            if length([force[0] - old[0], force[1] - old[1], force[2] - old[2]]) > TOLERANCE * length(force) {
                self.applied.insert(pos, (force, blame));
                send(pos, force, blame);
            }
        }
    }
}

/// True if open air leads straight out from the face to a cell under the sky.
fn is_outdoors(pos: Pos, face: Face, surface: &mut Surface, cx: &mut Context) -> bool {
    let mut outside = pos;
    for _ in 0..if face == Face::Up { 1 } else { MAX_EAVES } {
        outside = outside.step(face);
        if !cx.world.cell(outside).is_some_and(|cell| matches!(cell.traits.role, Role::Air | Role::Attachment)) {
            cx.world.want(outside.section());
            return false;
        } else if surface.is_under_sky(outside, cx.world) {
            return true;
        }
    }
    false
}

/// A push on the faces that meet the wind, and suction on those in its lee and on top.
pub fn force_kn(wind: [f64; 3], area_m2: f64, mut is_exposed: impl FnMut(Face) -> bool) -> [f64; 3] {
    let speed_m_s = horizontal_speed(wind);
    let pressure_kn = 0.5 * AIR_KG_M3 * speed_m_s * speed_m_s * area_m2 / 1000.0;
    let mut share = |face, coefficient| if is_exposed(face) { coefficient } else { 0.0 };
    let mut along = |part_m_s: f64, back: Face| {
        let windward = if part_m_s > 0.0 { back } else { back.opposite() };
        pressure_kn * part_m_s / speed_m_s * (share(windward, WINDWARD) + share(windward.opposite(), LEEWARD))
    };
    let (x, z) = (along(wind[0], Face::West), along(wind[2], Face::North));
    [x, pressure_kn * share(Face::Up, UPLIFT), z]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_exposed_faces_take_the_winds_pressure() {
        let is_close = |a: [f64; 3], b: [f64; 3]| (0..3).all(|i| (a[i] - b[i]).abs() < 1e-3);
        // The dynamic pressure at 90 m/s is 4.961 kPa.
        let wind = [-90.0, 40.0, 0.0];
        assert!(is_close(force_kn(wind, 1.0, |_| true), [-6.450, 3.473, 0.0]));
        assert!(is_close(force_kn(wind, 1.0, |face| face == Face::East), [-3.969, 0.0, 0.0]));
        assert!(is_close(force_kn(wind, 0.5, |face| face == Face::West), [-1.240, 0.0, 0.0]));
        assert!(is_close(force_kn(wind, 1.0, |_| false), [0.0; 3]));
    }
}
