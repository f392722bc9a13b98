//! Serves a running server's requests to record and to replay.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use corbel_engine::Engine;
use corbel_engine::control::{ControlAction, ControlEvent};
use corbel_engine::protocol::{self, Action, Batch, Event, LevelId, RequestId};

use super::snapshot::Snapshot;
use super::writer::Writer;
use super::{Replay, hash_of};
use crate::PanicSite;

const EXTENSION: &str = "corbelrec";
/// A new engine forgets warnings and unfinished solves, so a recording waits this long for an idle one.
const PATIENT_TICKS: u32 = 200;
const MAX_WAIT_TICKS: u32 = 1200;

/// Ends with the number of ticks, their hash, and the fault if there was one.
type ReplayThread = JoinHandle<(u64, u64, String)>;

struct Order {
    request: RequestId,
    name: String,
}

#[derive(Default)]
pub struct Desk {
    folder: Option<PathBuf>,
    snapshot: Snapshot,
    waiting: Option<(Order, u32)>,
    recording: Option<(Order, Writer)>,
    replaying: Option<(RequestId, ReplayThread)>,
    is_closing: Arc<AtomicBool>,
    answers: Vec<ControlAction>,
    pub injected_panic: Option<PanicSite>,
}

impl Desk {
    pub fn new(store_folder: Option<&Path>) -> Self {
        Self { folder: store_folder.map(|folder| folder.join("recordings")), ..Self::default() }
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let name = name.strip_suffix(&format!(".{EXTENSION}")).unwrap_or(name);
        if !(1..=64).contains(&name.len()) || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
            return Err(io::Error::other("a name is up to 64 letters, digits, - and _"));
        }
        let folder =
            self.folder.as_ref().ok_or_else(|| io::Error::other("this server has no folder for Corbel's data"))?;
        Ok(folder.join(name).with_extension(EXTENSION))
    }

    fn report(&mut self, order: &Order, is_running: bool, tick_count: u64, fault: String) {
        let file = self.path(&order.name).map_or_else(|_| order.name.clone(), |path| path.display().to_string());
        self.answers.push(ControlAction::Recording { request: order.request, is_running, file, tick_count, fault });
    }

    /// Sees every event from the host.
    pub fn hear(&mut self, level: LevelId, event: &Event) {
        self.snapshot.follow_event(level, event);
        match event {
            Event::Control(ControlEvent::Record { request, file }) => {
                let order = Order { request: *request, name: file.clone() };
                if self.recording.is_some() || self.waiting.is_some() {
                    self.report(&order, false, 0, "another recording is running".into());
                } else {
                    self.waiting = Some((order, 0));
                }
            }
            Event::Control(ControlEvent::EndRecording { request }) => {
                if let Some((order, _)) = self.waiting.take() {
                    self.report(&order, false, 0, "it was ended before it could start".into());
                }
                match &mut self.recording {
                    Some((order, _)) => order.request = *request,
                    None => self.report(
                        &Order { request: *request, name: String::new() },
                        false,
                        0,
                        "nothing is being recorded".into(),
                    ),
                }
                self.end(Ok(()));
            }
            Event::Control(ControlEvent::Replay { request, file }) => match self.start_replay(file) {
                Ok(thread) => self.replaying = Some((*request, thread)),
                Err(error) => self.answers.push(ControlAction::Replayed {
                    request: *request,
                    tick_count: 0,
                    hash: 0,
                    fault: error.to_string(),
                }),
            },
            _ => {}
        }
    }

    fn start_replay(&self, name: &str) -> io::Result<ReplayThread> {
        if self.replaying.is_some() {
            return Err(io::Error::other("another replay is running"));
        }
        let mut replay = Replay::open(BufReader::new(File::open(self.path(name)?)?)).map_err(io::Error::other)?;
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(8 << 20).build().map_err(io::Error::other)?;
        let is_closing = self.is_closing.clone();
        let injected_panic = self.injected_panic;
        thread::Builder::new().name("corbel-replay".into()).spawn(move || {
            pool.install(|| assert!(injected_panic != Some(PanicSite::Replay), "injected in a replay"));
            let fault =
                pool.install(|| replay.run(|| is_closing.load(Ordering::Relaxed))).err().map(|error| error.to_string());
            (replay.tick_count(), replay.hash(), fault.unwrap_or_default())
        })
    }

    /// If a recording that was asked for can start now: its file, and the first batch for the new engine.
    pub fn due(&mut self, engine: &Engine) -> Option<(Writer, Batch<Event>)> {
        let (order, waited_ticks) = self.waiting.take()?;
        let is_quiet = engine.is_idle() || (waited_ticks > PATIENT_TICKS && engine.is_drained());
        let writer = match self.path(&order.name) {
            Ok(path) if is_quiet => Writer::create(&path),
            Ok(_) if waited_ticks < MAX_WAIT_TICKS => {
                self.waiting = Some((order, waited_ticks + 1));
                return None;
            }
            Ok(_) => Err(io::Error::other(
                "blocks were in the air for a whole minute. Start it before the storm or the collapse",
            )),
            Err(error) => Err(error),
        };
        self.report(&order, writer.is_ok(), 0, writer.as_ref().err().map(ToString::to_string).unwrap_or_default());
        let writer = writer.ok()?;
        self.waiting = Some((order, 0));
        Some((writer, self.snapshot.events()))
    }

    /// Every tick from now on goes into that file.
    pub fn begin(&mut self, writer: Writer) {
        self.recording = self.waiting.take().map(|(order, _)| (order, writer));
    }

    /// Runs a tick, and records it if a recording is on. One that panics or faults is the last in its file.
    pub fn tick(&mut self, engine: &mut Engine, batch: Batch<Event>) -> Result<Batch<Action>, corbel_engine::Fault> {
        let mut bytes = Vec::new();
        if self.recording.is_some() {
            assert!(self.injected_panic != Some(PanicSite::Recorder), "injected in the recorder");
            protocol::encode(&batch, &mut bytes);
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| engine.tick(batch)));
        if let Some((_, writer)) = &mut self.recording
            && let Err(error) = writer.add(&bytes, if let Ok(Ok(actions)) = &outcome { hash_of(actions) } else { 0 })
        {
            self.end(Err(error));
        }
        let actions = outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        actions.iter().for_each(|(_, action)| self.snapshot.follow_action(action));
        Ok(actions)
    }

    fn end(&mut self, cause: io::Result<()>) {
        if let Some((order, writer)) = self.recording.take() {
            let tick_count = writer.tick_count;
            let fault = cause.and(writer.finish()).err().map(|error| error.to_string());
            self.report(&order, false, tick_count, fault.unwrap_or_default());
        }
    }

    pub fn take_answers(&mut self) -> Vec<ControlAction> {
        if let Some((request, thread)) = self.replaying.take_if(|(_, thread)| thread.is_finished()) {
            let (tick_count, hash, fault) = thread.join().unwrap_or_else(|_| (0, 0, "the engine panicked".into()));
            self.answers.push(ControlAction::Replayed { request, tick_count, hash, fault });
        }
        std::mem::take(&mut self.answers)
    }

    pub fn close(&mut self) {
        self.end(Ok(()));
        self.is_closing.store(true, Ordering::Relaxed);
        self.replaying.take().into_iter().for_each(|(_, thread)| drop(thread.join()));
    }
}
