//! An admin's hand on the physics: pause, stop, trial mode, bypass, zones and recordings.

mod zones;

pub use zones::{Zone, ZoneKind, Zones};

use crate::blame::ActorId;
use crate::protocol::RequestId;

record! {
    /// Each is answered by Controlled, except where it says otherwise. Zones belong to the record's level.
    pub enum ControlEvent {
        Ask { request: RequestId },
        /// Nothing starts to fall, storms hold still, and decided falls wait. What is in the air lands.
        Pause { request: RequestId },
        Resume { request: RequestId },
        /// A pause that also ends every storm and calls off every decided fall. From the command until the answer,
        /// the host answers each Remove with Stale.
        Stop { request: RequestId },
        /// Falls are worked out and entered in the history, and no block is changed.
        Trial { request: RequestId, is_on: bool },
        /// Switches physics off for one player's own edits.
        Bypass { request: RequestId, actor: ActorId, is_on: bool },
        /// Replaces the zone of that name. Nothing changes if the level has too many.
        SetZone { request: RequestId, zone: Zone },
        RemoveZone { request: RequestId, name: String },
        /// Starts as soon as no block is in the air. Answered by Recording, then and again when it ends.
        Record { request: RequestId, file: String },
        /// Answered by Recording.
        EndRecording { request: RequestId },
        /// Checks a recording on a thread of its own. Answered by Replayed.
        Replay { request: RequestId, file: String },
        /// Answered by Timed.
        AskTimes { request: RequestId },
    }
}

record! {
    pub enum ControlAction {
        Controlled { request: RequestId, has_changed: bool, switches: ServerSwitches, zones: Vec<Zone> },
        /// The fault is empty unless the recording could not start or was cut short.
        Recording { request: RequestId, is_running: bool, file: String, tick_count: u64, fault: String },
        /// The fault is empty if every tick gave the recorded actions.
        Replayed { request: RequestId, tick_count: u64, hash: u64, fault: String },
        /// The engine's own ticks over the last minute.
        Timed { request: RequestId, median_us: u32, p99_us: u32, worst_us: u32 },
    }
}

record! {
    #[derive(Clone, Default)]
    pub struct ServerSwitches {
        pub is_paused: bool,
        pub is_trial: bool,
        /// The UUIDs of players who have physics off, sorted.
        pub bypassing: Vec<String>,
    }
}

impl ServerSwitches {
    pub fn is_bypassing(&self, uuid: &str) -> bool {
        self.bypassing.binary_search_by(|other| other.as_str().cmp(uuid)).is_ok()
    }

    pub(crate) fn set_bypass(&mut self, uuid: &str, is_on: bool) {
        self.bypassing.retain(|other| other != uuid);
        self.bypassing.extend(is_on.then(|| uuid.to_owned()));
        self.bypassing.sort();
    }
}
