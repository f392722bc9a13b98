//! Why a block fell: what failed, and who or what set it off.

use crate::grid::Pos;
use crate::load::{Mode, Stress};

/// The host's number for a player, for as long as the server runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub u32);
wire_newtype!(ActorId(u32));

impl ActorId {
    pub const NOBODY: ActorId = ActorId(0);
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Actor {
    pub uuid: String,
    pub name: String,
    pub creative: bool,
}

record! {
    /// How a block came to change.
    pub enum Cause {
        /// Fluids, decay, editors and whatever else the host cannot name.
        Other,
        Place,
        Break,
        Explosion,
        Fire,
        Piston,
        /// One of the game's own falling blocks has landed.
        Landing,
        Growth,
        Command,
        /// A mob has taken or put a block.
        Mob,
        /// This and the rest are Corbel's own, and a host never sends them. The load model has removed a block.
        Collapse,
        CaveIn,
        Storm,
        /// A falling piece has smashed a block.
        Impact,
        /// A block that fell has come to rest.
        Rubble,
        /// A removal was refused, so the block is back, and pinned.
        Refusal,
        /// This and the rest name what wore a structure down, and are never the cause of an edit.
        Projectile,
        Crowd,
        Snow,
        Contents,
        Rain,
    }
}

record! {
    /// The change that set a chain of falls off. Every link of the chain carries it, so it also names the incident.
    #[derive(Clone, Copy, Eq, PartialOrd, Ord, Hash)]
    pub struct Blame {
        pub tick: u64,
        pub at: Pos,
        pub cause: Cause,
        pub actor: ActorId,
    }
}

impl Blame {
    /// Actors are numbered afresh at each start, so a blame that comes from the store names none.
    pub(crate) fn anonymous(self) -> Blame {
        Blame { actor: ActorId::NOBODY, ..self }
    }

    /// Also across a restart, which a storm or a parked fall outlasts.
    pub(crate) fn is_same_chain(self, other: Blame) -> bool {
        self.anonymous() == other.anonymous()
    }
}

record! {
    /// What made one fall happen.
    #[derive(Copy)]
    pub enum Reason {
        Overload { stress: Stress },
        /// The block was just placed, and would have overloaded that one.
        Placement { stress: Stress },
        /// Built, and nothing joins it to the ground any more.
        CutOff {},
        /// Natural, and no pillar is within its reach any more.
        CaveIn { reach: u8 },
        /// Natural, and it touches nothing that stands.
        Island {},
        Wind { speed_m_s: f64 },
        Impact { energy_j: f64 },
        Blast { power: f64 },
        Shot { energy_j: f64 },
        /// Charred, melted or quenched.
        Heat { temperature_k: f64 },
    }
}

impl Reason {
    /// The cause of the edits that such a fall makes.
    pub fn cause(self) -> Cause {
        match self {
            Self::Overload { .. } | Self::Placement { .. } | Self::CutOff {} => Cause::Collapse,
            Self::CaveIn { .. } | Self::Island {} => Cause::CaveIn,
            Self::Wind { .. } => Cause::Storm,
            Self::Impact { .. } | Self::Blast { .. } | Self::Shot { .. } | Self::Heat { .. } => Cause::Impact,
        }
    }
}

wire_choice!(Mode { Compression, Tension, Bending, Shear, Buckling });
wire_struct!(Stress { pos: Pos, ratio: f64, mode: Mode });
