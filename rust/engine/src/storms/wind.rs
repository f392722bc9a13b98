//! The wind field: a travelling Rankine vortex, with an inflow near the ground and an updraft.

pub(super) const AIR_KG_M3: f64 = 1.225;
/// The inflow and the updraft as shares of the swirl, as in studies of wind-borne missiles.
const INFLOW: f64 = 0.5;
const UPDRAFT: f64 = 0.67;
/// In core radii. The wind fades to nothing over the last of them.
const REACH: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vortex {
    /// Where the axis meets the ground.
    pub base: [f64; 3],
    /// The strongest horizontal wind at the ground.
    pub peak_m_s: f64,
    pub core_radius_m: f64,
    pub height_m: f64,
    /// Along x and z.
    pub travel_m_s: [f64; 2],
}

impl Vortex {
    /// Beyond this distance from the axis the air is still.
    pub fn reach_m(&self) -> f64 {
        REACH * self.core_radius_m
    }

    #[inline]
    fn reaches(&self, at: [f64; 3]) -> bool {
        let (x, z) = (at[0] - self.base[0], at[2] - self.base[2]);
        x * x + z * z < self.reach_m() * self.reach_m()
    }

    /// Ground that lies lower than the base has the wind of the base's own height.
    pub fn wind_at(&self, at: [f64; 3]) -> [f64; 3] {
        let (x, height, z) = (at[0] - self.base[0], (at[1] - self.base[1]).max(0.0), at[2] - self.base[2]);
        if !self.reaches(at) {
            return [0.0; 3];
        }
        let radius = length([x, z]);
        let q = radius / self.core_radius_m;
        let [out_x, out_z] = if radius > 0.0 { [x / radius, z / radius] } else { [0.0; 2] };
        let travel = length(self.travel_m_s);
        let shortening = if travel > self.peak_m_s { self.peak_m_s / travel } else { 1.0 };

        let peak_swirl = (self.peak_m_s - travel * shortening) / (1.0 + INFLOW * INFLOW).sqrt();
        let (swirl, carried) = if q <= 1.0 { (peak_swirl * q, shortening) } else { (peak_swirl / q, shortening / q) };
        let inflow = INFLOW * swirl * (2.0 - 2.0 * height / self.core_radius_m).clamp(0.0, 1.0);
        let envelope = (REACH - q).min(1.0) * ((self.height_m - height) / (0.2 * self.height_m)).clamp(0.0, 1.0);
        [
            swirl * out_z - inflow * out_x + carried * self.travel_m_s[0],
            UPDRAFT * swirl,
            -swirl * out_x - inflow * out_z + carried * self.travel_m_s[1],
        ]
        .map(|part| part * envelope)
    }
}

/// Where storms overlap, their winds add.
pub(super) fn wind_of(vortices: &[Vortex], at: [f64; 3]) -> [f64; 3] {
    vortices
        .iter()
        .filter(|vortex| vortex.reaches(at))
        .map(|vortex| vortex.wind_at(at))
        .fold([0.0; 3], |a, b| [a[0] + b[0], a[1] + b[1], a[2] + b[2]])
}

pub fn horizontal_speed(wind: [f64; 3]) -> f64 {
    length([wind[0], wind[2]])
}

pub(super) fn length<const N: usize>(vector: [f64; N]) -> f64 {
    vector.iter().map(|part| part * part).sum::<f64>().sqrt()
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::storms::rule::capacity;

    pub const EXAMPLE: Vortex =
        Vortex { base: [0.0; 3], peak_m_s: 75.0, core_radius_m: 20.0, height_m: 120.0, travel_m_s: [10.0, 0.0] };

    #[test]
    fn the_field_gives_the_tabled_winds() {
        let rows = [
            ([0.0, 0.0, 0.0], [10.0, 0.0, 0.0], 10.00, 0.014),
            ([10.0, 0.0, 0.0], [-4.53, 19.48, -29.07], 29.42, 0.365),
            ([20.0, 0.0, 0.0], [-19.07, 38.95, -58.14], 61.19, 3.287),
            ([0.0, 0.0, 20.0], [68.14, 38.95, -29.07], 74.08, 5.834),
            ([0.0, 0.0, -20.0], [-48.14, 38.95, 29.07], 56.23, 2.552),
            ([40.0, 0.0, 0.0], [-9.53, 19.48, -29.07], 30.59, 0.411),
            ([90.0, 0.0, 0.0], [-2.12, 4.33, -6.46], 6.80, 0.005),
            ([100.0, 0.0, 0.0], [0.0, 0.0, 0.0], 0.0, 0.0),
            ([20.0, 30.0, 0.0], [10.0, 38.95, -58.14], 58.99, 2.946),
            ([20.0, 108.0, 0.0], [5.0, 19.48, -29.07], 29.50, 0.368),
        ];
        for (at, expected, speed, beaten) in rows {
            let wind = EXAMPLE.wind_at(at);
            assert!((0..3).all(|i| (wind[i] - expected[i]).abs() < 0.0051), "{wind:?} at {at:?}");
            assert!((horizontal_speed(wind) - speed).abs() < 0.0051, "at {at:?}");
            assert!((capacity(horizontal_speed(wind)) - beaten).abs() < 0.00051, "at {at:?}");
        }
    }

    #[test]
    fn the_strongest_wind_is_the_rated_one_at_the_right_rear() {
        let speed = |tenths: &i32| {
            let (sin, cos) = libm::sincos((f64::from(*tenths) / 10.0).to_radians());
            horizontal_speed(EXAMPLE.wind_at([20.0 * cos, 0.0, 20.0 * sin]))
        };
        let strongest = (0..3600).max_by(|a, b| speed(a).total_cmp(&speed(b))).unwrap();
        assert_eq!(strongest, 1166);
        assert!((speed(&strongest) - 75.0).abs() < 1e-4);
    }

    #[test]
    fn a_storm_that_outruns_its_own_wind_blows_no_harder_than_its_rating() {
        let hasty = Vortex { peak_m_s: 4.0, ..EXAMPLE };
        assert_eq!(hasty.wind_at([5.0, 0.0, 0.0]), [4.0, 0.0, 0.0]);
    }
}
