//! Records about the whole server.

use super::RequestId;
use crate::blame::ActorId;
use crate::monitor::Breach;

record! {
    pub enum ServerEvent {
        /// The block-state table as JSON. It comes before any level, and again when data packs are reloaded.
        Table { json: Vec<u8> },
        /// The config file's bytes, as found. Physics is off until one has been accepted.
        Configure { request: RequestId, file: Vec<u8> },
        AskDefaults { request: RequestId },
        AskCensus { request: RequestId },
        /// Comes before the first record that names this player, and again when a field changes.
        Actor { id: ActorId, uuid: String, name: String, creative: bool },
        /// The game has saved its worlds, with every change reported so far.
        Saved {},
        /// The server is about to stop. All that is in flight lands at once, and nothing more is lifted.
        Stopping {},
        /// The native library adds this now and then, for the dates in the history.
        Clock { unix_s: u64 },
        AskPrices { request: RequestId },
        /// From another mod, for a block or a #tag. The config's entry for the same name wins.
        Material { name: String, density_t_m3: f64, tension_mpa: f64, compression_mpa: f64, modulus_gpa: f64 },
        /// The native library adds these when memory runs short. Being in the batch, they are replayed too.
        DropCaches {},
        HoldLargest {},
    }
}

record! {
    pub enum ServerAction {
        Log { severity: Severity, text: String },
        /// With any problem, the file was refused and the settings are those from before.
        Configured { request: RequestId, problems: Vec<String>, settings: HostSettings },
        /// What to write on first start: the commented config file, and its JSON Schema.
        Defaults { request: RequestId, config: String, schema: String },
        Counted { request: RequestId, census: Census },
        /// After Stopping: every block has an owner in the world again. Save, then close.
        Drained {},
        /// The engine has failed and will answer nothing more. The host puts back the blocks that it holds.
        Failed { cause: String },
        Priced { request: RequestId, reinforce_item: String, reinforce_count: u32, repair_item: String, repair_count: u32 },
        /// From the monitor, outside the engine. If it is the last, no more follow within the hour.
        Alert { breaches: Vec<Breach>, is_last: bool },
    }
}

record! {
    pub enum Severity { Info, Warning, Error }
}

record! {
    /// The settings that the host acts on itself.
    #[derive(Clone)]
    pub struct HostSettings {
        pub enabled: bool,
        pub model: String,
        pub apply_budget_us: u32,
        pub max_pictures: u32,
        pub max_effects_per_player: u32,
    }
}

record! {
    /// What the engine holds now, and the books since it started, over all levels.
    #[derive(Clone, Default)]
    pub struct Census {
        pub ticks: u64,
        pub sections: u64,
        pub built_blocks: u64,
        pub structures: u64,
        pub storms: u64,
        pub waiting_to_fall: u64,
        pub in_flight: u64,
        pub removed: u64,
        pub landed: u64,
        pub dropped: u64,
        pub destroyed: u64,
        /// Nothing more will move until something happens.
        pub is_idle: bool,
    }
}
