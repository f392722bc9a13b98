//! Pausing. A solve is written as ordinary loops in `async` functions, and the compiler turns those into a state that
//! can be put down and taken up again. There is no executor and nothing waits: a pause only returns to the caller.

use std::pin::Pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use rayon::prelude::*;

/// The least work between two chances to pause, in budget units. Large enough to keep several threads busy.
pub const STRIDE: u64 = 150_000;
/// Less work than this is not worth waking another thread for.
const PARALLEL_FROM: u64 = 3_000;

/// A task's view of its budget.
#[derive(Default)]
pub struct Pace {
    allowed: AtomicU64,
    spent: AtomicU64,
    held_bytes: AtomicUsize,
}

impl Pace {
    /// Charges work, and pauses if that used up the budget.
    pub async fn spend(&self, units: u64) {
        let mut exhausted = self.spent.fetch_add(units, Relaxed) + units >= self.allowed.load(Relaxed);
        std::future::poll_fn(|_| if std::mem::take(&mut exhausted) { Poll::Pending } else { Poll::Ready(()) }).await;
    }

    /// Works through the items in parallel, pausing between batches. The results are in the items' order.
    pub async fn each<I: Send, R: Send>(&self, items: Vec<I>, units: u64, work: impl Fn(I) -> R + Sync) -> Vec<R> {
        let count = items.len().max(1);
        let mut results = Vec::with_capacity(count);
        let mut items = items.into_iter();
        while items.len() > 0 {
            // Threads wait for each other at the end of a batch, so it takes all that the budget allows.
            let left = self.allowed.load(Relaxed).saturating_sub(self.spent.load(Relaxed));
            let affordable = (left.max(STRIDE).min(units) * count as u64).div_ceil(units.max(1)) as usize;
            let size = affordable.max(1).next_multiple_of(2).min(items.len());
            let batch = items.by_ref().take(size);
            if size == 1 || units < PARALLEL_FROM {
                results.extend(batch.map(&work));
            } else {
                results.par_extend(batch.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(&work));
            }
            self.spend(units * size as u64 / count as u64).await;
        }
        results
    }

    /// Notes the memory that the task holds.
    pub fn hold(&self, bytes: usize) {
        self.held_bytes.store(bytes, Relaxed);
    }
}

pub type Resumable<'a, R> = Pin<Box<dyn Future<Output = R> + Send + 'a>>;

pub struct Task<R> {
    /// Whether it has enough work for several threads.
    pub is_parallel: bool,
    pace: Arc<Pace>,
    /// Never locked: the mutex only lets a model that holds a task be shared between threads.
    future: Mutex<Resumable<'static, R>>,
}

impl<R> Task<R> {
    pub fn new<F: Future<Output = R> + Send + 'static>(is_parallel: bool, start: impl FnOnce(Arc<Pace>) -> F) -> Self {
        let pace = Arc::<Pace>::default();
        Self { is_parallel, future: Mutex::new(Box::pin(start(pace.clone()))), pace }
    }

    /// Runs until done or until that many units are spent. Returns what it spent, and the result if there is one.
    pub fn advance(&mut self, units: u64) -> (u64, Option<R>) {
        self.pace.allowed.store(units, Relaxed);
        let future = self.future.get_mut().unwrap_or_else(PoisonError::into_inner);
        let result = match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        };
        (self.pace.spent.swap(0, Relaxed), result)
    }

    pub fn heap_bytes(&self) -> usize {
        self.pace.held_bytes.load(Relaxed)
    }
}
