//! The records of storms.

use crate::blame::ActorId;
use crate::protocol::RequestId;

record! {
    pub enum StormEvent {
        /// The rating is from 0 to 5. The heading is a compass bearing: 0 is north, towards -z, and 90 is east.
        /// With a lifetime of 0 the config's is used.
        Summon { request: RequestId, rating: u8, at: [f64; 3], heading_deg: f64, lifetime_s: f64, actor: ActorId },
        /// Storm 0 means all.
        Stop { request: RequestId, storm: u32 },
        Steer { request: RequestId, storm: u32, heading_deg: f64 },
        List { request: RequestId },
        /// Answers WantEntities, once for each entity. Velocities are in metres a second.
        Entity { id: i32, kind: EntityKind, at: [f64; 3], velocity_m_s: [f64; 3], height_m: f32, width_m: f32 },
        /// Sent once a second for each player in the level.
        Player { actor: ActorId, at: [f64; 3], biome: String, is_thundering: bool },
    }
}

record! {
    pub enum StormAction {
        /// Storm 0 if there was no room for another, or storms are off here.
        Summoned { request: RequestId, storm: u32 },
        /// Answers Stop and Steer, with how many storms obeyed.
        Obeyed { request: RequestId, count: u32 },
        Listed { request: RequestId, storms: Vec<StormReport> },
        /// The host leaves out spectators, flying players, and entities that a claim protects from the actor.
        WantEntities { min: [f64; 3], max: [f64; 3], actor: ActorId },
        /// Adds to an entity's velocity. A player is not kicked for flying while pushes keep coming.
        Push { id: i32, change_m_s: [f64; 3] },
        /// The bearing is from the player to the storm.
        Warn { actor: ActorId, rating: u8, bearing_deg: f64, distance_m: f64, arrival_s: f64 },
    }
}

record! {
    pub enum EntityKind { Player, Animal, Villager, Monster, Item, Other }
}

record! {
    #[derive(Clone)]
    pub struct StormReport {
        pub storm: u32,
        pub rating: u8,
        pub at: [f64; 3],
        pub heading_deg: f64,
        pub wind_m_s: f64,
        pub remaining_s: f64,
        pub torn_count: u64,
    }
}
