//! What players see and hear. The host may leave any of it out, by distance or by budget: no outcome depends on it.

use crate::blocks::StateId;
use crate::grid::Pos;

record! {
    pub enum ShowAction {
        /// Scattered about a place, as the game's particle command does. The state gives dust and chips their look.
        /// With a count of 0 there is one particle, and the spread times the speed is its velocity in blocks a tick.
        /// Far ones are meant to be seen from the whole view distance.
        Particles { kind: Particle, state: StateId, at: [f64; 3], spread: [f64; 3], speed: f32, count: u32, far: bool },
        /// The state gives a sound its material. A volume above 1 carries 16 blocks for each unit.
        Play { sound: Sound, state: StateId, at: [f64; 3], volume: f32, pitch: f32 },
        /// Stages 1 to 10 are drawn on the block until stage 0 clears them, also for players who arrive later.
        Crack { pos: Pos, stage: u8 },
    }
}

record! {
    pub enum Particle {
        /// Trickles down slowly.
        Dust,
        /// Bits of a block, thrown about.
        Chips,
        Cloud,
        /// Large and long-lived.
        Smoke,
    }
}

record! {
    pub enum Sound { Creak, Snap, Thud, Crash, Roar }
}
