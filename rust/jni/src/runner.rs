//! The engine's thread and its workers. Whatever goes wrong on them ends the engine and is reported, and nothing else.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use corbel_engine::protocol::{self, Action, LevelId, ServerAction};
use corbel_store::Session;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tracing::Dispatch;
use tracing::dispatcher::with_default;

use crate::injection::{Fault, Saboteur};
use crate::lock;
use crate::logging::{self, Log};
use crate::mailbox::Mailbox;
use crate::memory::{self, Allowance};
use crate::thrift::Thrift;

const MAX_AUTOMATIC_THREADS: usize = 8;
const STACK_BYTES: usize = 8 << 20;

/// Engines that did not end when they were closed. A thread cannot be killed, so each keeps its store until it does.
static ABANDONED: Mutex<Vec<Arc<Shared>>> = Mutex::new(Vec::new());

#[derive(Default)]
struct Shared {
    store_folder: Option<PathBuf>,
    mailbox: Mailbox,
    injected: Mutex<Option<Fault>>,
}

pub struct Runner {
    shared: Arc<Shared>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Runner {
    pub fn start(store_folder: Option<PathBuf>) -> std::io::Result<Self> {
        let shared = Arc::new(Shared { store_folder, ..Shared::default() });
        let (own, mut allowance) = (shared.clone(), Allowance::open());
        let thread = thread::Builder::new().name("corbel-engine".into()).stack_size(STACK_BYTES).spawn(move || {
            let mut session = None;
            // It is told only when the store has been closed, which the server would otherwise wait for.
            let failure = guarded(|| run(&own, &mut session, &mut allowance));
            let closing_failure = guarded(|| {
                session.into_iter().for_each(Session::close);
                Ok(())
            });
            drop(allowance);
            own.mailbox.end(failure, closing_failure);
        })?;
        Ok(Self { shared, thread: Mutex::new(Some(thread)) })
    }

    pub fn mailbox(&self) -> &Mailbox {
        &self.shared.mailbox
    }

    /// False if the thread has not ended in time. It is then left to itself.
    pub fn stop(&self, timeout: Duration) -> bool {
        if !self.mailbox().close(timeout) {
            lock(&ABANDONED).push(self.shared.clone());
            return false;
        }
        lock(&self.thread).take().is_none_or(|thread| thread.join().is_ok())
    }

    /// For the next tick.
    pub fn inject(&self, fault: Fault) {
        *lock(&self.shared.injected) = Some(fault);
    }
}

fn is_still_held(store_folder: &Path) -> bool {
    let mut abandoned = lock(&ABANDONED);
    abandoned.retain(|shared| !shared.mailbox.has_ended());
    abandoned.iter().any(|shared| shared.store_folder.as_deref() == Some(store_folder))
}

/// Returns what went wrong, if anything did.
fn guarded(work: impl FnOnce() -> Result<(), Box<dyn Error>>) -> Option<String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.err().map(|error| error.to_string()),
        Err(payload) => Some(logging::describe_panic(&*payload)),
    }
}

fn run(shared: &Shared, session: &mut Option<Session>, allowance: &mut Allowance) -> Result<(), Box<dyn Error>> {
    let folder = shared.store_folder.as_deref();
    if folder.is_some_and(is_still_held) {
        return Err(
            "the last engine has not ended, and still holds the store. If that lasts, restart the server".into()
        );
    }
    let log = Arc::new(Log::default());
    let dispatch = Dispatch::new(log.clone());
    let session = session.insert(with_default(&dispatch, || Session::open(folder))?);
    let mut workers = Workers::start(1, &dispatch)?;
    let (mut thrift, mut saboteur) = (Thrift::default(), Saboteur::default());
    while let Some(bytes) = shared.mailbox.next_batch(session.engine().is_idle()) {
        let mut events = protocol::decode_within(&bytes, session.engine().max_change_count())?;
        drop(bytes);
        events.extend(thrift.orders().map(|order| (LevelId::default(), order.into())));
        let injected = lock(&shared.injected).take();
        saboteur.before_tick(injected, session);
        let mut actions = workers.pool.install(|| {
            if injected == Some(Fault::WorkerPanic) {
                (0..64).into_par_iter().for_each(|job| assert!(job < 63, "injected on a worker"));
            }
            session.tick(events)
        })?;

        let limits = &session.engine().config().limits;
        if actions.iter().any(|(_, action)| matches!(action, Action::Server(ServerAction::Configured { .. }))) {
            allowance.set(u64::from(limits.memory_mb) << 20);
        }
        let shortage = thrift.weigh(memory::used_bytes(), memory::limit_bytes())?;
        actions.extend(log.take().into_iter().chain(shortage).map(|line| (LevelId::default(), line.into())));
        shared.mailbox.finish_tick(&actions);

        let thread_count = thread_count(limits.threads);
        if thread_count != workers.pool.current_num_threads() {
            workers = Workers::start(thread_count, &dispatch)?;
        }
    }
    Ok(())
}

fn thread_count(configured: u32) -> usize {
    // Asking reads files on Linux, so it is done once.
    static SPARE: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
        (thread::available_parallelism().map_or(1, usize::from) - 1).clamp(1, MAX_AUTOMATIC_THREADS)
    });
    if configured == 0 { *SPARE } else { configured as usize }
}

/// A pool whose threads have ended when it has been dropped. The fields drop in order.
struct Workers {
    pool: ThreadPool,
    _threads: JoinOnDrop,
}

struct JoinOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Workers {
    fn start(count: usize, dispatch: &Dispatch) -> Result<Self, rayon::ThreadPoolBuildError> {
        let mut threads = JoinOnDrop(Vec::new());
        let pool = ThreadPoolBuilder::new()
            .num_threads(count)
            .spawn_handler(|worker| {
                let dispatch = dispatch.clone();
                let builder =
                    thread::Builder::new().name(format!("corbel-worker-{}", worker.index())).stack_size(STACK_BYTES);
                threads.0.push(builder.spawn(move || with_default(&dispatch, || worker.run()))?);
                Ok(())
            })
            .build()?;
        Ok(Self { pool, _threads: threads })
    }
}
