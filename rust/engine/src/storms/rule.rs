//! Which column the wind tries next, and whether its top block gives way.

use std::f64::consts::PI;

/// Added to the wind on release, so that a block lifts clear of its base.
pub const KICK_M_S: f64 = 6.0;
/// From this ratio of capacity to resistance, a block is carried off.
const DEBRIS_RATIO: f64 = 2.5;
/// The resistance of leaves. A wind that cannot beat it takes nothing, not even what has no resistance.
const LEAST_CAPACITY: f64 = 0.2;
const EF0_FLOOR_M_S: f64 = 29.0;
const EF0_CAPACITY: f64 = 0.35;

/// The blast resistance that a wind can beat.
pub fn capacity(speed_m_s: f64) -> f64 {
    let relative = speed_m_s / EF0_FLOOR_M_S;
    EF0_CAPACITY * relative * relative * relative
}

/// The slowest wind that strips leaves.
pub(super) fn least_harmful_m_s(resistance_scale: f64) -> f64 {
    EF0_FLOOR_M_S * libm::cbrt(LEAST_CAPACITY / (EF0_CAPACITY * resistance_scale))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Stays,
    Destroyed,
    Debris,
}

pub fn judge(speed_m_s: f64, resistance: f64, resistance_scale: f64) -> Verdict {
    let beaten = capacity(speed_m_s) * resistance_scale;
    if beaten < resistance || (resistance <= 0.0 && beaten < LEAST_CAPACITY) {
        Verdict::Stays
    } else if beaten < DEBRIS_RATIO * resistance {
        Verdict::Destroyed
    } else {
        Verdict::Debris
    }
}

/// The nth point of a golden-angle spiral, which covers a disc evenly and never takes the same patch twice running.
pub(super) fn cursor(n: u64, disc_radius_m: f64) -> [f64; 2] {
    let pass = ((PI * disc_radius_m * disc_radius_m).ceil() as u64).max(1);
    let radius = disc_radius_m * (((n % pass) as f64 + 0.5) / pass as f64).sqrt();
    let turns = (n as f64 * (3.0 - 5f64.sqrt()) / 2.0).fract();
    let (sin, cos) = libm::sincos(2.0 * PI * turns);
    [radius * cos, radius * sin]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn capacity_follows_the_cube_law_at_each_ratings_floor() {
        let rows = [(29.0, 0.35), (38.0, 0.7875), (50.0, 1.7938), (61.0, 3.2573), (75.0, 6.0542), (90.0, 10.4617)];
        for (speed, expected) in rows {
            assert!((capacity(speed) - expected).abs() < 5.1e-5, "at {speed} m/s");
        }
    }

    #[test]
    fn blocks_stay_break_or_fly_as_tabled() {
        use Verdict::*;
        let rows = [
            (29.0, 0.2, 1.0, 1.75, Destroyed),
            (29.0, 0.3, 1.0, 1.1667, Destroyed),
            (29.0, 0.5, 1.0, 0.7, Stays),
            (29.0, 0.2, 0.5, 0.875, Stays),
            (38.0, 0.3, 1.0, 2.6248, Debris),
            (50.0, 3.0, 2.0, 1.1959, Destroyed),
            (61.0, 3.0, 1.0, 1.0858, Destroyed),
            (75.0, 6.0, 1.0, 1.009, Destroyed),
            (90.0, 3.0, 1.0, 3.4872, Debris),
            (90.0, 6.0, 1.0, 1.7436, Destroyed),
            (90.0, 6.0, 2.0, 3.4872, Debris),
            (90.0, 1200.0, 1.0, 0.0087, Stays),
        ];
        for (speed, resistance, scale, ratio, verdict) in rows {
            assert!((capacity(speed) * scale / resistance - ratio).abs() < 5.1e-5);
            assert_eq!(judge(speed, resistance, scale), verdict, "{speed} m/s on {resistance}");
        }
    }

    #[test]
    fn each_block_breaks_and_flies_from_its_tabled_speed() {
        let rows = [
            (0.2, 24.06, 32.66),
            (0.3, 27.55, 37.39),
            (0.5, 32.66, 44.33),
            (0.6, 34.71, 47.11),
            (0.8, 38.20, 51.85),
            (1.8, 50.06, 67.94),
            (2.0, 51.85, 70.37),
            (3.0, 59.35, 80.55),
            (4.2, 66.39, 90.11),
            (6.0, 74.78, 101.49),
            (9.0, 85.60, 116.17),
            (1200.0, 437.29, 593.49),
        ];
        for (resistance, breaks, flies) in rows {
            let verdicts =
                [breaks - 0.01, breaks + 0.01, flies - 0.01, flies + 0.01].map(|v| judge(v, resistance, 1.0));
            assert_eq!(verdicts, [Verdict::Stays, Verdict::Destroyed, Verdict::Destroyed, Verdict::Debris]);
        }
    }

    #[test]
    fn both_thresholds_are_inclusive() {
        assert_eq!(judge(29.0, 0.35, 1.0), Verdict::Destroyed);
        assert_eq!(judge(29.0, 0.35, 2.5), Verdict::Debris);
    }

    #[test]
    fn what_has_no_resistance_goes_only_where_leaves_would() {
        let least = least_harmful_m_s(1.0);
        assert_eq!([least - 0.01, least + 0.01].map(|v| judge(v, 0.0, 1.0)), [Verdict::Stays, Verdict::Debris]);
    }

    #[test]
    fn the_cursor_visits_the_tabled_points() {
        let rows = [
            (0, 0.399, 0.0),
            (1, -0.509, 0.467),
            (2, 0.078, -0.888),
            (3, 0.642, 0.837),
            (100, 1.861, 5.338),
            (804, 12.9, 9.456),
        ];
        for (n, x, z) in rows {
            let point = cursor(n, 16.0);
            assert!((point[0] - x).abs() < 5.1e-4 && (point[1] - z).abs() < 5.1e-4, "point {n} is {point:?}");
        }
    }

    #[test]
    fn the_cursor_covers_its_disc_and_never_repeats_a_column() {
        let discs: [(i32, u64, &[f64]); 2] = [(16, 805, &[90.9, 100.0]), (32, 3217, &[90.5, 97.0, 99.3, 99.9, 100.0])];
        for (radius, pass, percents) in discs {
            let column = |n| cursor(n, f64::from(radius)).map(|c| c.floor() as i32);
            let mut left: BTreeSet<[i32; 2]> = (-radius..radius)
                .flat_map(|x| (-radius..radius).map(move |z| [x, z]))
                .filter(|[x, z]| (2 * x + 1).pow(2) + (2 * z + 1).pow(2) <= 4 * radius * radius)
                .collect();
            let total = left.len() as f64;
            for (round, percent) in (0..).zip(percents) {
                for n in round * pass..(round + 1) * pass {
                    assert_ne!(column(n), column(n + 1));
                    left.remove(&column(n));
                }
                assert!((100.0 * (1.0 - left.len() as f64 / total) - percent).abs() < 0.051);
            }
        }
    }
}
