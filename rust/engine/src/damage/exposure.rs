//! What acts on a chunk's blocks over time, as the store keeps it while the chunk is away.

use super::records::Agent;
use crate::blame::Blame;
use crate::grid::Pos;

record! {
    /// Each list is in canonical order.
    #[derive(Clone, Default)]
    pub struct Exposure {
        pub flames: Vec<SavedFlame>,
        pub warm: Vec<SavedWarmth>,
        pub snow: Vec<SavedBurden>,
        pub contents: Vec<SavedBurden>,
        pub scars: Vec<SavedScar>,
    }
}

record! {
    #[derive(Clone, Copy)]
    pub struct SavedFlame {
        pub pos: Pos,
        pub blame: Blame,
    }
}

record! {
    #[derive(Clone, Copy)]
    pub struct SavedWarmth {
        pub pos: Pos,
        pub temperature_k: f64,
        /// How far it has charred or melted, and how much of that its damage has.
        pub harm: f64,
        pub entered_harm: f64,
        pub blame: Blame,
    }
}

record! {
    /// Layers of snow or stacks of items, so that the settings of the day decide what they weigh.
    #[derive(Clone, Copy)]
    pub struct SavedBurden {
        pub pos: Pos,
        pub amount: f32,
    }
}

record! {
    #[derive(Clone, Copy)]
    pub struct SavedScar {
        pub pos: Pos,
        pub agent: Agent,
    }
}

impl Exposure {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
