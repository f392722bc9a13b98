//! Runs: one clock that drives parts, cells and a structure, while their sim values are watched and recorded.

mod assembly;
mod clock;
mod compare;
mod load;
mod plot;
mod recorder;
mod recording;
mod rig;
mod structure;
mod values;
mod watch;

use std::fmt::Display;
use std::path::Path;

pub use corbel_engine::monitor::{Breach, Pace, Threshold};
use serde::Serialize;

pub use self::assembly::DRIVE_VALUES;
pub use self::clock::Clock;
use self::clock::{Frame, MAX_STEPS_PER_FRAME};
pub use self::compare::{Comparison, Difference};
pub use self::load::Options;
use self::recorder::Recorder;
pub use self::recording::{Recording, Series, Summary};
pub use self::rig::{LogLine, Rig};
pub use self::structure::Structure;
pub(crate) use self::values::Values;
use self::watch::Watch;
pub use self::watch::{Alert, DEFAULT_THRESHOLDS, MAX_ALERT_COUNT, POLL_RANGE_S};
use crate::part::figure;

/// Some 30,000 years, past which a step would be lost in the rounding of the time.
const MAX_ADVANCE_S: f64 = 1e12;
/// A live run that has fallen further behind than this runs slow, and does not try to catch up.
const MAX_LAG_WALL_S: f64 = 1.0;

/// Says what is wrong and where, for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// Names the file on each line of the fault.
    fn in_file(path: &Path, fault: impl Display) -> Self {
        let name = path.display().to_string().replace(char::is_control, "?");
        Self(fault.to_string().lines().map(|line| format!("{name}: {line}")).collect::<Vec<_>>().join("\n"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum State {
    Ready,
    Running,
    Paused,
    /// For good. The values and the recording can still be read.
    Stopped,
}

/// The methods that let time pass take a hook, for scripts. It is called before each frame, with the frame's length.
pub struct Run {
    name: String,
    state: State,
    clock: Clock,
    duration_s: Option<f64>,
    rig: Rig,
    watch: Watch,
    recorder: Recorder,
    /// Simulated time over the time scale, whether or not the run kept that pace.
    wall_s: f64,
    /// Simulated time that a live run is behind by.
    owed_s: f64,
}

impl Run {
    pub fn state(&self) -> State {
        if self.rig.is_stop_requested { State::Stopped } else { self.state }
    }

    /// Also resumes.
    pub fn start(&mut self) -> Result<(), Error> {
        self.check_not_stopped()?;
        self.state = State::Running;
        Ok(())
    }

    pub fn pause(&mut self) {
        if self.state != State::Stopped {
            (self.state, self.owed_s) = (State::Paused, 0.0);
        }
    }

    pub fn stop(&mut self) {
        self.state = State::Stopped;
    }

    fn check_not_stopped(&self) -> Result<(), Error> {
        if self.state() == State::Stopped { Err(Error::new("the run has stopped; start another")) } else { Ok(()) }
    }

    pub fn time_s(&self) -> f64 {
        self.rig.time_s
    }

    /// How long the part file says that the run should last.
    pub fn duration_s(&self) -> Option<f64> {
        self.duration_s
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn set_clock(&mut self, clock: Clock) -> Result<(), Error> {
        clock.check()?;
        (self.clock, self.owed_s) = (clock, 0.0);
        let step_s = clock.frame().step_s;
        if step_s > clock.step_s {
            self.rig.log(format!(
                "a frame has at most {MAX_STEPS_PER_FRAME} steps, so at this time scale each lasts {} s and not {} s",
                figure(step_s),
                figure(clock.step_s)
            ));
        }
        Ok(())
    }

    /// The simulated time between two calls of the hook.
    pub fn frame_s(&self) -> f64 {
        self.clock.frame().length_s()
    }

    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    pub fn rig_mut(&mut self) -> &mut Rig {
        &mut self.rig
    }

    /// A write from outside the run. Unlike a script's, a current holds until something else is asked for.
    pub fn set(&mut self, name: &str, number: f64) -> Result<(), Error> {
        self.check_not_stopped()?;
        self.rig.write(name, number, true)
    }

    /// Alerts, warnings and what scripts have logged, since the last call.
    pub fn take_log(&mut self) -> Vec<LogLine> {
        self.rig.take_log()
    }

    /// Runs for exactly that much simulated time, as fast as it can, or until the hook asks for a stop.
    pub fn advance(&mut self, length_s: f64, mut hook: impl FnMut(&mut Rig, f64)) -> Result<(), Error> {
        if !(0.0..=MAX_ADVANCE_S).contains(&length_s) {
            return Err(Error::new(format!(
                "a run advances by 0 to {MAX_ADVANCE_S:e} s, and not by {}",
                figure(length_s)
            )));
        }
        let (frame, end_s) = (self.clock.frame(), self.time_s() + length_s);
        let slack_s = 1e-6 * frame.step_s;
        self.step(((length_s + slack_s) / frame.length_s()) as u64, &mut hook)?;
        let rest_s = end_s - self.time_s();
        if rest_s > slack_s {
            self.run_frames(1, Frame::cut(rest_s, frame.step_s), &mut hook);
        }
        Ok(())
    }

    /// A run that was not running is left paused.
    pub fn step(&mut self, frame_count: u64, mut hook: impl FnMut(&mut Rig, f64)) -> Result<(), Error> {
        self.check_not_stopped()?;
        if self.state == State::Ready {
            self.state = State::Paused;
        }
        self.run_frames(frame_count, self.clock.frame(), &mut hook);
        Ok(())
    }

    /// Keeps a running run in step with the real clock, given the wall time since the last call.
    pub fn pace(&mut self, elapsed_wall_s: f64, mut hook: impl FnMut(&mut Rig, f64)) {
        if self.state() == State::Running && elapsed_wall_s > 0.0 {
            let frame = self.clock.frame();
            self.owed_s += elapsed_wall_s.min(MAX_LAG_WALL_S) * self.clock.time_scale;
            let frame_count = (self.owed_s / frame.length_s() + 1e-9) as u64;
            self.owed_s -= frame_count as f64 * frame.length_s();
            self.run_frames(frame_count, frame, &mut hook);
        }
    }

    /// Nothing here allocates or looks a name up, except to add a row to the recording or to raise an alert.
    fn run_frames(&mut self, count: u64, frame: Frame, hook: &mut dyn FnMut(&mut Rig, f64)) {
        let Self { rig, watch, recorder, .. } = self;
        let (start_s, start_wall_s, length_s) = (rig.time_s, self.wall_s, frame.length_s());
        let wall_length_s = length_s / self.clock.time_scale;
        for done in 1..=count {
            if rig.is_stop_requested {
                break;
            }
            if rig.time_s == 0.0 {
                recorder.record(0.0, 0.0, &rig.values.numbers);
            }
            hook(rig, length_s);
            rig.advance(frame.step_count, frame.step_s);
            // A product, since a sum of millions of frames would drift.
            rig.time_s = start_s + done as f64 * length_s;
            self.wall_s = start_wall_s + done as f64 * wall_length_s;
            recorder.record(rig.time_s, length_s, &rig.values.numbers);
            watch.poll(self.wall_s, rig);
        }
    }

    /// Of all that has happened so far.
    pub fn recording(&self) -> Recording {
        let (times_s, values) = self.recorder.read(self.time_s(), &self.rig.values);
        let watched = self.thresholds().iter().filter(|own| self.rig.values.slot(&own.value).is_some());
        Recording {
            format: Recording::FORMAT.into(),
            version: Recording::VERSION,
            name: self.name.clone(),
            clock: self.clock,
            thresholds: watched.cloned().collect(),
            alerts: self.alerts().to_vec(),
            times_s,
            values,
        }
    }
}
