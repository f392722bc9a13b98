//! Where batches wait between the server thread and the engine's. The lock is only ever held to move bytes.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use corbel_engine::protocol::{self, Action, LevelId, ServerAction, Wire};

use crate::{lock, memory};

/// Further batches join the last, so an engine that falls behind runs fewer ticks and misses no event.
const MAX_WAITING_TICKS: usize = 4;
const MAX_WAITING_BYTES: usize = 256 << 20;
/// A batch takes about this many times its size while it is decoded and run.
const GROWTH_FACTOR: usize = 8;
/// So much may always wait, since an engine needs a tick to give memory up.
const MIN_WAITING_BYTES: usize = 1 << 20;
/// An engine that finishes no tick for both of these has hung. A sprinting server runs that many ticks while the store
/// writes once, and a computer that sleeps lets that much time pass.
const MAX_STALLED_TICKS: u32 = 2400;
const MAX_STALLED_TIME: Duration = Duration::from_secs(120);
/// An idle engine looks for its next tick by itself, since waking a thread costs the server more than the rest of that tick.
const DOZE_TIME: Duration = Duration::from_millis(60);
/// Actions are handed over in parcels of whole records, of about this size.
const PARCEL_BYTES: usize = 32 << 10;

#[derive(Default)]
struct State {
    inbox: VecDeque<Vec<u8>>,
    outbox: VecDeque<Vec<u8>>,
    is_running_tick: bool,
    is_dozing: bool,
    stalled_ticks: u32,
    stalled_since: Option<Instant>,
    /// Only a test adds any.
    extra_stalled_time: Duration,
    is_closing: bool,
    has_failed: bool,
    has_ended: bool,
    /// A fault of the last steps, when nobody takes actions any more.
    closing_failure: Option<String>,
}

impl State {
    /// Nothing that was waiting reaches the world after a failure, which is told once.
    fn fail(&mut self, cause: String) {
        if !std::mem::replace(&mut self.has_failed, true) {
            let mut parcel = Vec::new();
            protocol::encode(&[(LevelId::default(), Action::from(ServerAction::Failed { cause }))], &mut parcel);
            self.inbox = VecDeque::new();
            self.outbox = VecDeque::from([parcel]);
        }
    }

    fn waiting_bytes(&self) -> usize {
        self.inbox.iter().chain(&self.outbox).map(Vec::len).sum()
    }
}

#[derive(Default)]
pub struct Mailbox {
    state: Mutex<State>,
    changed: Condvar,
}

impl Mailbox {
    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut lock(&self.state));
        self.changed.notify_all();
        result
    }

    /// The server's call. Returns how many bytes of actions it wrote, or the capacity that the next parcel needs.
    pub fn exchange(&self, events: &[u8], actions: &mut [u8]) -> Result<usize, usize> {
        self.exchange_at(Instant::now(), memory::spare_bytes(), events, actions)
    }

    fn exchange_at(&self, now: Instant, spare_bytes: u64, events: &[u8], actions: &mut [u8]) -> Result<usize, usize> {
        let mut state = lock(&self.state);
        state.stalled_ticks = state.stalled_ticks.saturating_add(1);
        let stalled_time = now - *state.stalled_since.get_or_insert(now) + state.extra_stalled_time;
        let waiting_bytes = state.waiting_bytes() + events.len();
        if state.stalled_ticks > MAX_STALLED_TICKS && stalled_time > MAX_STALLED_TIME {
            state.fail(format!("the engine has not finished a tick in {} s", stalled_time.as_secs()));
        } else if waiting_bytes > MAX_WAITING_BYTES {
            state.fail(format!("more than {} MB of batches were waiting", MAX_WAITING_BYTES >> 20));
        } else if waiting_bytes > MIN_WAITING_BYTES && (GROWTH_FACTOR * waiting_bytes) as u64 > spare_bytes {
            state.fail(format!(
                "{} MB of batches were waiting, more than the engine can run within limits.memoryMb",
                waiting_bytes >> 20
            ));
        }
        if !state.has_failed {
            match state.inbox.get_mut(MAX_WAITING_TICKS - 1) {
                Some(last) => last.extend_from_slice(events),
                None => state.inbox.push_back(events.to_vec()),
            }
        }
        let mut written = 0;
        while let Some(parcel) = state.outbox.pop_front_if(|parcel| written + parcel.len() <= actions.len()) {
            actions[written..written + parcel.len()].copy_from_slice(&parcel);
            written += parcel.len();
        }
        let result = match state.outbox.front() {
            Some(parcel) if written == 0 => Err(parcel.len()),
            _ => Ok(written),
        };
        let lets_it_doze = state.is_dozing && events.is_empty() && (1..=2).contains(&state.inbox.len());
        drop(state);
        if !lets_it_doze {
            self.changed.notify_all();
        }
        result
    }

    pub fn age_stall(&self) {
        lock(&self.state).extra_stalled_time = MAX_STALLED_TIME;
    }

    fn wait_until(&self, timeout: Duration, is_done: impl Fn(&State) -> bool) -> bool {
        let waited = self.changed.wait_timeout_while(lock(&self.state), timeout, |state| !is_done(state));
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }

    pub fn await_batches(&self, timeout: Duration) -> bool {
        self.changed.notify_all();
        self.wait_until(timeout, |state| state.has_failed || (state.inbox.is_empty() && !state.is_running_tick))
    }

    /// Lets the engine's thread run out of batches, and waits for it to end.
    pub fn close(&self, timeout: Duration) -> bool {
        self.update(|state| state.is_closing = true);
        self.wait_until(timeout, |state| state.has_ended)
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.state).has_ended
    }

    pub fn take_closing_failure(&self) -> Option<String> {
        lock(&self.state).closing_failure.take()
    }

    /// The engine's call. Blocks until there is a batch; `None` when there will be no more.
    pub fn next_batch(&self, is_idle: bool) -> Option<Vec<u8>> {
        let is_waiting = |state: &mut State| state.inbox.is_empty() && !state.is_closing && !state.has_failed;
        let mut state = lock(&self.state);
        if is_idle {
            state.is_dozing = true;
            state =
                self.changed.wait_timeout_while(state, DOZE_TIME, is_waiting).unwrap_or_else(PoisonError::into_inner).0;
            state.is_dozing = false;
        }
        state = self.changed.wait_while(state, is_waiting).unwrap_or_else(PoisonError::into_inner);
        let batch = state.inbox.pop_front();
        state.is_running_tick = batch.is_some();
        batch
    }

    pub fn finish_tick(&self, actions: &[(LevelId, Action)]) {
        let mut parcels: Vec<Vec<u8>> = Vec::new();
        for (level, action) in actions {
            if parcels.last().is_none_or(|parcel| parcel.len() >= PARCEL_BYTES) {
                parcels.push(Vec::new());
            }
            let parcel = parcels.last_mut().expect("one was just added");
            level.write(parcel);
            action.write(parcel);
        }
        self.update(|state| {
            (state.is_running_tick, state.stalled_ticks, state.stalled_since) = (false, 0, None);
            if !state.has_failed {
                state.outbox.extend(parcels);
            }
        });
    }

    /// The last call of the engine's thread.
    pub fn end(&self, failure: Option<String>, closing_failure: Option<String>) {
        self.update(|state| {
            failure.into_iter().for_each(|cause| state.fail(cause));
            state.closing_failure = closing_failure.filter(|_| !state.has_failed);
            state.has_ended = true;
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn actions_after(mailbox: &Mailbox, events: &[u8]) -> Vec<Action> {
        actions_at(mailbox, Instant::now(), events)
    }

    fn actions_at(mailbox: &Mailbox, now: Instant, events: &[u8]) -> Vec<Action> {
        let mut buffer = [0; 1 << 10];
        let written = mailbox.exchange_at(now, u64::MAX, events, &mut buffer).unwrap();
        protocol::decode(&buffer[..written]).unwrap().into_iter().map(|(_, action)| action).collect()
    }

    #[test]
    fn an_engine_that_falls_behind_gets_every_event_in_order_in_fewer_ticks() {
        let mailbox = Mailbox::default();
        (0..100).for_each(|tick| assert_eq!(actions_after(&mailbox, &[tick]), []));
        mailbox.close(Duration::ZERO);
        let batches: Vec<Vec<u8>> = std::iter::from_fn(|| mailbox.next_batch(false)).collect();
        assert_eq!(batches.len(), MAX_WAITING_TICKS);
        assert_eq!(batches.concat(), (0..100).collect::<Vec<u8>>());
    }

    #[test]
    fn an_idle_engine_gets_its_empty_ticks_whether_it_dozes_or_sleeps() {
        let mailbox = Mailbox::default();
        for pause in [DOZE_TIME / 4, 2 * DOZE_TIME] {
            std::thread::scope(|scope| {
                let engine = scope.spawn(|| mailbox.next_batch(true));
                std::thread::sleep(pause);
                actions_after(&mailbox, &[]);
                assert_eq!(engine.join().unwrap(), Some(Vec::new()));
            });
        }
    }

    /// What an engine that finishes no tick says to a server whose ticks take that long.
    fn actions_of_a_stall(mailbox: &Mailbox, tick_time: Duration) -> Vec<Action> {
        let start = Instant::now();
        (0..2 * MAX_STALLED_TICKS).flat_map(|tick| actions_at(mailbox, start + tick * tick_time, &[])).collect()
    }

    #[test]
    fn one_slow_tick_beside_a_sprinting_server_is_no_hang() {
        assert_eq!(actions_of_a_stall(&Mailbox::default(), Duration::from_micros(100)), []);
    }

    #[test]
    fn a_hung_engine_is_reported_once_and_its_late_answer_is_dropped() {
        let mailbox = Mailbox::default();
        let actions = actions_of_a_stall(&mailbox, Duration::from_millis(50));
        assert!(
            matches!(&actions[..], [Action::Server(ServerAction::Failed { cause })] if cause.contains("not finished"))
        );
        mailbox.finish_tick(&[(LevelId(0), ServerAction::Drained {}.into())]);
        assert_eq!(actions_after(&mailbox, &[]), []);
    }

    #[test]
    fn actions_that_do_not_fit_wait_for_a_larger_buffer() {
        let mailbox = Mailbox::default();
        let actions = vec![(LevelId(0), Action::from(ServerAction::Drained {})); 50_000];
        mailbox.finish_tick(&actions);
        let exchange = |buffer: &mut [u8]| mailbox.exchange_at(Instant::now(), u64::MAX, &[], buffer);
        let mut buffer = vec![0; exchange(&mut [0; 16]).unwrap_err()];
        let mut received = Vec::new();
        while let written @ 1.. = exchange(&mut buffer).unwrap() {
            received.extend(protocol::decode::<Action>(&buffer[..written]).unwrap());
        }
        assert_eq!(received, actions);
    }
}
