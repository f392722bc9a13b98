//! The one run that an agent has open, and the thread that keeps it in step with the wall clock.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use corbel_mcp::{Level, Notifier};
use serde_json::{Value, json};

use super::Reply;
use crate::run::{Run, State};
use crate::script::Scripts;

const PACE_INTERVAL: Duration = Duration::from_millis(16);
/// A run that cannot keep up falls behind, and so does not keep the tools waiting.
const MAX_PACE_S: f64 = 0.1;
/// Of each kind of news that waits for the next result. The oldest goes first.
const MAX_NEWS_COUNT: usize = 50;

#[derive(Default)]
pub struct Slot(Mutex<Option<Session>>);

impl Slot {
    pub fn keep_pace(self: &Arc<Self>) {
        let slot = Arc::downgrade(self);
        thread::spawn(move || {
            let mut last = Instant::now();
            loop {
                thread::sleep(PACE_INTERVAL);
                let Some(slot) = slot.upgrade() else { return };
                let mut open = slot.lock();
                let wall_s = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64();
                if let Some(session) = &mut *open {
                    session.run.pace(wall_s.min(MAX_PACE_S), |rig, dt_s| session.scripts.update(rig, dt_s));
                    session.gather();
                }
            }
        });
    }

    pub fn lock(&self) -> MutexGuard<'_, Option<Session>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does something with the run. The result, an object, gains the run's state and its news.
    pub fn with(&self, work: impl FnOnce(&mut Session) -> Reply) -> Reply {
        let mut open = self.lock();
        let session = open.as_mut().ok_or("there is no run; start one with start_run")?;
        let result = work(session)?;
        Ok(session.report(result))
    }
}

pub struct Session {
    pub run: Run,
    pub scripts: Scripts,
    notifier: Notifier,
    told_alert_count: usize,
    has_told_end: bool,
    alerts: VecDeque<Value>,
    faults: VecDeque<Value>,
    log: VecDeque<Value>,
}

impl Session {
    pub fn new(run: Run, notifier: Notifier) -> Self {
        let (scripts, [alerts, faults, log]) = Default::default();
        Self { run, scripts, notifier, told_alert_count: 0, has_told_end: false, alerts, faults, log }
    }

    pub fn report(&mut self, mut result: Value) -> Value {
        self.gather();
        result["state"] = json!(self.run.state());
        result["timeS"] = self.run.time_s().into();
        for (key, news) in [("alerts", &mut self.alerts), ("scriptFaults", &mut self.faults), ("log", &mut self.log)] {
            if !news.is_empty() {
                result[key] = news.drain(..).collect();
            }
        }
        result
    }

    /// Tells the client what has happened, and keeps it for the next result too, since not every client listens.
    pub fn gather(&mut self) {
        for alert in self.run.alerts().iter().skip(self.told_alert_count) {
            let mut data = json!(alert);
            data["message"] = alert.to_string().into();
            self.notifier.send(Level::Warning, "monitor", data.clone());
            keep(&mut self.alerts, data);
        }
        self.told_alert_count = self.run.alerts().len();
        for fault in self.scripts.take_faults() {
            let data = json!(fault);
            self.notifier.send(Level::Error, "script", data.clone());
            keep(&mut self.faults, data);
        }
        self.run.take_log().into_iter().for_each(|line| keep(&mut self.log, json!(line)));
        if self.run.state() == State::Stopped && !std::mem::replace(&mut self.has_told_end, true) {
            self.notifier.send(Level::Info, "run", json!({"state": State::Stopped, "timeS": self.run.time_s()}));
        }
    }
}

fn keep(news: &mut VecDeque<Value>, item: Value) {
    if news.len() == MAX_NEWS_COUNT {
        news.pop_front();
    }
    news.push_back(item);
}
