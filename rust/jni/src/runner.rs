//! The engine's thread and its workers. Whatever goes wrong on them ends the engine and is reported, and nothing else.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use corbel_engine::protocol::{self, LevelId};
use corbel_store::Session;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tracing::Dispatch;
use tracing::dispatcher::with_default;

use crate::lock;
use crate::logging::{self, Log};
use crate::mailbox::Mailbox;

const MAX_AUTOMATIC_THREADS: usize = 8;
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum PanicSite {
    Engine,
    Worker,
}

#[derive(Default)]
struct Shared {
    mailbox: Mailbox,
    injected_panic: Mutex<Option<PanicSite>>,
}

pub struct Runner {
    shared: Arc<Shared>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Runner {
    pub fn start(store_folder: Option<PathBuf>) -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let own = shared.clone();
        let thread = thread::Builder::new().name("corbel-engine".into()).stack_size(STACK_BYTES).spawn(move || {
            let log = Arc::new(Log::default());
            let mut session = None;
            let failure = guarded(|| run(&own, store_folder, &mut session, &log));
            let closing_failure = guarded(|| {
                session.into_iter().for_each(Session::close);
                Ok(())
            });
            own.mailbox.end(failure.or(closing_failure));
        })?;
        Ok(Self { shared, thread: Mutex::new(Some(thread)) })
    }

    pub fn mailbox(&self) -> &Mailbox {
        &self.shared.mailbox
    }

    /// False if the thread has not ended in time. It is then left to itself.
    pub fn stop(&self, timeout: Duration) -> bool {
        self.mailbox().close(timeout) && lock(&self.thread).take().is_none_or(|thread| thread.join().is_ok())
    }

    pub fn inject_panic(&self, site: PanicSite) {
        *lock(&self.shared.injected_panic) = Some(site);
    }
}

/// Returns what went wrong, if anything did.
fn guarded(work: impl FnOnce() -> Result<(), Box<dyn Error>>) -> Option<String> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.err().map(|error| error.to_string()),
        Err(payload) => Some(logging::describe_panic(&*payload)),
    }
}

fn run(
    shared: &Shared,
    store_folder: Option<PathBuf>,
    session: &mut Option<Session>,
    log: &Arc<Log>,
) -> Result<(), Box<dyn Error>> {
    let dispatch = Dispatch::new(log.clone());
    let session = session.insert(with_default(&dispatch, || Session::open(store_folder.as_deref()))?);
    let mut workers = Workers::start(1, &dispatch)?;
    while let Some(bytes) = shared.mailbox.next_batch() {
        let events = protocol::decode(&bytes)?;
        let injected = lock(&shared.injected_panic).take();
        assert!(injected != Some(PanicSite::Engine), "injected on the engine's thread");
        let mut actions = workers.pool.install(|| {
            assert!(injected != Some(PanicSite::Worker), "injected on a worker");
            session.tick(events)
        })?;
        actions.extend(log.take().into_iter().map(|line| (LevelId::default(), line.into())));
        shared.mailbox.finish_tick(&actions);

        let thread_count = thread_count(session.engine().config().limits.threads);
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
