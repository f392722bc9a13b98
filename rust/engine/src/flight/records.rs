//! What the host is told of things in flight: falling pieces and wind-borne debris.

use crate::blame::ActorId;
use crate::blocks::StateId;

record! {
    pub enum FlightAction {
        /// A picture of a rigid piece. It is never saved and drops nothing, and the host may draw less of it or none.
        /// Its parts come most visible first.
        Show { picture: u64, parts: Vec<Part>, pose: Pose },
        Move { picture: u64, pose: Pose },
        Hide { picture: u64 },
        /// Hurts each living entity that touches the box, unless a claim protects it from the actor.
        Hurt { min: [f64; 3], max: [f64; 3], half_hearts: f32, actor: ActorId },
    }
}

record! {
    /// One block of a picture.
    #[derive(Clone, Copy)]
    pub struct Part {
        /// From the piece's own origin to the block's centre, before any turn.
        pub offset: [f64; 3],
        pub state: StateId,
    }
}

record! {
    /// Where a piece's origin is, and its turn about that point as a unit quaternion.
    #[derive(Clone, Copy)]
    pub struct Pose {
        pub at: [f64; 3],
        pub x: f32,
        pub y: f32,
        pub z: f32,
        pub w: f32,
    }
}
