//! What the host reports of blasts, shots and crowds, and what the engine asks of it in turn.

use crate::blame::ActorId;
use crate::blocks::StateId;
use crate::grid::{Bounds, Pos};
use crate::protocol::RequestId;

record! {
    pub enum DamageEvent {
        /// In the same tick as the changes of the game's own crater, and only if it would break a solid block.
        /// TNT has a power of 4.
        Blast { centre: Pos, power: f32, actor: ActorId },
        /// A projectile has hit the block there.
        Shot { pos: Pos, missile: Missile, speed_m_s: f32, actor: ActorId },
        /// Where the players are, twice a second.
        Round { around: Vec<Pos>, sky: Sky },
        /// Answers WantWalkers, in place of the last answer.
        Walkers { walkers: Vec<Walker> },
        /// The stress is known only just after the structure's own Inspect has been answered.
        Examine { request: RequestId, pos: Pos },
        /// Answers AskLeave. A cell that is not loaded is refused.
        Leave { question: u32, refused: Vec<Pos> },
        /// Answers WantContents, for the cells that are loaded.
        Contents { holdings: Vec<Holding> },
        /// Just before a Round with rain: a cell of each chunk near the players on which no rain falls.
        Dry { cells: Vec<Pos> },
    }
}

record! {
    pub enum DamageAction {
        /// Asks for the players and mobs in these boxes, each once.
        WantWalkers { boxes: Vec<Bounds>, max_count: u32 },
        /// Turns a block into a poorer one, if it is as expected and the actor may change it. Not answered.
        Degrade { pos: Pos, expected: StateId, state: StateId, actor: ActorId },
        /// The strength share is what heat and rain leave of the block's strength for now. The masses are the live
        /// loads on this very block.
        Examined {
            request: RequestId,
            temperature_k: f64,
            strength_share: f64,
            stress: Option<StressState>,
            damaged_by: Vec<Agent>,
            crowd_kg: f64,
            snow_kg: f64,
            contents_kg: f64,
        },
        /// Asks in which of these cells the actor may not change a block. Nothing is harmed until the answer has come.
        AskLeave { question: u32, actor: ActorId, cells: Vec<Pos> },
        /// Asks how full these blocks are.
        WantContents { cells: Vec<Pos> },
    }
}

record! {
    pub enum Missile {
        Arrow,
        Trident,
        /// A snowball, an egg, a pearl, a potion and the like.
        Soft,
    }
}

record! {
    pub enum Sky { Clear, Rain, Thunder }
}

record! {
    #[derive(Clone, Copy)]
    pub struct Walker {
        pub id: i32,
        pub feet: [f64; 3],
        pub fall_speed_m_s: f32,
        pub width_m: f32,
        pub height_m: f32,
    }
}

record! {
    #[derive(Clone, Copy)]
    pub struct Holding {
        pub pos: Pos,
        /// A slot counts by the share of a full stack that is in it.
        pub stacks: f32,
    }
}

record! {
    /// What has damaged a block.
    pub enum Agent { Blast, Projectile, Fall, Debris, Heat }
}

record! {
    /// The stress in a block, averaged over its cell. Tension is positive.
    #[derive(Clone, Copy)]
    pub struct StressState {
        pub normal_kpa: [f64; 3],
        /// In the planes xy, yz and zx.
        pub shear_kpa: [f64; 3],
        pub principal_kpa: [f64; 3],
        pub von_mises_kpa: f64,
        /// How many times its load the block could bear at its worst joint. Infinite with no load.
        pub safety_factor: f64,
    }
}

impl DamageEvent {
    pub(crate) fn actor(&self) -> ActorId {
        match *self {
            Self::Blast { actor, .. } | Self::Shot { actor, .. } => actor,
            _ => ActorId::NOBODY,
        }
    }
}
