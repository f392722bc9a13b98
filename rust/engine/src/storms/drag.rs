//! How the wind carries things.

use super::wind::length;
use crate::context::{GAME_GRAVITY_M_S2, TICK_S};

/// What one tick of drag adds to a velocity. The step is implicit, so it never overshoots the wind.
pub fn drag(velocity: [f64; 3], wind: [f64; 3], terminal_m_s: f64, gravity_m_s2: f64) -> [f64; 3] {
    let relative = [wind[0] - velocity[0], wind[1] - velocity[1], wind[2] - velocity[2]];
    let grip = gravity_m_s2 * length(relative) * TICK_S / (terminal_m_s * terminal_m_s);
    relative.map(|part| part * grip / (1.0 + grip))
}

/// A piece of debris's velocity one tick later.
pub fn blown(velocity: [f64; 3], wind: [f64; 3], terminal_m_s: f64) -> [f64; 3] {
    let change = drag(velocity, wind, terminal_m_s, GAME_GRAVITY_M_S2);
    [velocity[0] + change[0], velocity[1] + change[1] - GAME_GRAVITY_M_S2 * TICK_S, velocity[2] + change[2]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storms::rule::KICK_M_S;
    use crate::storms::wind::tests::EXAMPLE;

    #[test]
    fn debris_gains_on_the_wind_and_settles_at_its_terminal_speed() {
        let first = blown([0.0; 3], [50.0, 0.0, 0.0], 20.0);
        assert!((first[0] - 4.5455).abs() < 5e-5 && (first[1] + 0.8).abs() < 1e-12 && first[2] == 0.0);
        let last = (0..500).fold([0.0; 3], |velocity, _| blown(velocity, [0.0; 3], 20.0));
        assert!((last[1] + 20.404).abs() < 5e-4);
    }

    #[test]
    fn debris_flies_the_tabled_paths() {
        for (terminal, expected_top, expected_ticks) in [(20.0, 50.2, 124), (15.0, 52.2, 153), (30.0, 51.0, 109)] {
            let (mut vortex, mut at, mut top, mut ticks) = (EXAMPLE, [20.0, 1.0, 0.0], 0f64, 0);
            let mut velocity = vortex.wind_at(at);
            velocity[1] += KICK_M_S;
            while at[1] > 0.0 {
                velocity = blown(velocity, vortex.wind_at(at), terminal);
                at = std::array::from_fn(|i| at[i] + velocity[i] * TICK_S);
                vortex.base[0] += 0.5;
                (top, ticks) = (top.max(at[1]), ticks + 1);
            }
            assert!((top - expected_top).abs() < 0.051 && ticks == expected_ticks, "{top} m, {ticks} ticks");
            assert!(terminal != 20.0 || ((at[0] + 65.0).abs() < 0.051 && (at[2] + 32.5).abs() < 0.051), "{at:?}");
        }
    }
}
