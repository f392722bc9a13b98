//! Faults that tests bring about on purpose. No command or setting reaches them.

use std::sync::{Condvar, Mutex, PoisonError};

use corbel_store::PanicSite;

use crate::lock;

const LEAK_BYTES_PER_TICK: usize = 256 << 10;

/// For the whole library, since a hung engine has no handle any more.
static IS_STALLED: Mutex<bool> = Mutex::new(false);
static RESUMED: Condvar = Condvar::new();

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    CallerPanic,
    EnginePanic,
    WorkerPanic,
    SessionPanic(PanicSite),
    /// The engine stops in its next tick, until `Resume`.
    Stall,
    /// The same, and as if it had begun long ago.
    Hang,
    Resume,
    Leak,
}

impl Fault {
    /// By the codes of `Engine.PanicSite` and `Engine.Fault` in Java.
    pub const ALL: [Self; 11] = [
        Self::CallerPanic,
        Self::EnginePanic,
        Self::WorkerPanic,
        Self::SessionPanic(PanicSite::Commit),
        Self::SessionPanic(PanicSite::Recorder),
        Self::SessionPanic(PanicSite::Replay),
        Self::SessionPanic(PanicSite::Close),
        Self::Stall,
        Self::Hang,
        Self::Resume,
        Self::Leak,
    ];
}

pub fn set_stalled(is_stalled: bool) {
    *lock(&IS_STALLED) = is_stalled;
    RESUMED.notify_all();
}

/// The faults' share of the engine's thread.
#[derive(Default)]
pub struct Saboteur {
    leaked: Option<Vec<Vec<u8>>>,
}

impl Saboteur {
    pub fn before_tick(&mut self, fault: Option<Fault>, session: &mut corbel_store::Session) {
        match fault {
            Some(Fault::EnginePanic) => panic!("injected on the engine's thread"),
            Some(Fault::SessionPanic(site)) => session.inject_panic(site),
            Some(Fault::Stall | Fault::Hang) => drop(
                RESUMED.wait_while(lock(&IS_STALLED), |is_stalled| *is_stalled).unwrap_or_else(PoisonError::into_inner),
            ),
            Some(Fault::Leak) => self.leaked = Some(Vec::new()),
            Some(Fault::Resume) => self.leaked = None,
            _ => {}
        }
        self.leaked.iter_mut().for_each(|leaked| leaked.push(Vec::with_capacity(LEAK_BYTES_PER_TICK)));
    }
}
