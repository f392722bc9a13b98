//! A steady wind, the same everywhere, which presses on blocks as a tornado's does.

use std::collections::{BTreeMap, BTreeSet};

use corbel_engine::grid::{Face, Pos};
use corbel_engine::hash::HashMap;
use corbel_engine::sandbox::Sandbox;
use corbel_engine::storms::{MAX_EAVES, wind_force_kn};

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
