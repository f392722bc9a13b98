//! Runs: one clock that drives parts, cells and a structure, while their sim values are watched and recorded.

mod assembly;
mod clock;
mod compare;
mod error;
mod load;
mod plot;
mod recorder;
mod recording;
mod rig;
mod structure;
mod values;
mod watch;

pub use corbel_engine::monitor::{Breach, Pace, Threshold};
use serde::Serialize;

pub use self::assembly::DRIVE_VALUES;
pub use self::clock::Clock;
use self::clock::{Elapsed, Frame, MAX_STEPS_PER_FRAME};
pub use self::compare::{Comparison, Difference};
pub use self::error::Error;
pub use self::load::Options;
use self::recorder::Recorder;
pub use self::recording::{Recording, Series, Summary};
pub use self::rig::{LogLine, Rig};
pub use self::structure::Structure;
pub(crate) use self::values::Values;
use self::watch::Watch;
pub use self::watch::{Alert, DEFAULT_THRESHOLDS, MAX_ALERT_COUNT, POLL_RANGE_S};
use crate::words::figure;

/// Some 30,000 years, past which a step would be lost in the rounding of the time.
const MAX_ADVANCE_S: f64 = 1e12;
/// A live run that has fallen further behind than this runs slow, and does not try to catch up.
const MAX_LAG_WALL_S: f64 = 1.0;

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
    simulated: Elapsed,
    /// Simulated time over the time scale, whether or not the run kept that pace.
    wall: Elapsed,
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
    pub fn advance(&mut self, length_s: f64, hook: impl FnMut(&mut Rig, f64)) -> Result<(), Error> {
        self.advance_towards(self.time_s() + length_s, u64::MAX, hook).map(drop)
    }

    /// The same up to a time, but for at most so many frames, so that the caller can look up. True once it is there.
    pub fn advance_towards(
        &mut self,
        end_s: f64,
        max_frame_count: u64,
        mut hook: impl FnMut(&mut Rig, f64),
    ) -> Result<bool, Error> {
        let length_s = end_s - self.time_s();
        if !(0.0..=MAX_ADVANCE_S).contains(&length_s) {
            return Err(Error::new(format!(
                "a run advances by 0 to {MAX_ADVANCE_S:e} s, and not by {}",
                figure(length_s)
            )));
        }
        let frame = self.clock.frame();
        // What the rounding of the times leaves over is no reason for another frame.
        let slack_s = 1e-6 * frame.step_s + 2e-9 + 4.0 * f64::EPSILON * end_s;
        let frame_count = ((length_s + slack_s) / frame.length_s()) as u64;
        self.step(frame_count.min(max_frame_count), &mut hook)?;
        let rest_s = end_s - self.simulated.exact_s();
        if rest_s > slack_s && frame_count < max_frame_count {
            self.run_frames(1, Frame::cut(rest_s, frame.step_s), &mut hook);
        }
        Ok(end_s - self.simulated.exact_s() <= slack_s)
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
        let Self { rig, watch, recorder, simulated, wall, .. } = self;
        let length_s = frame.length_s();
        let wall_length_s = length_s / self.clock.time_scale;
        for _ in 0..count {
            if rig.is_stop_requested {
                break;
            }
            if rig.time_s == 0.0 {
                recorder.record(0.0, 0.0, &rig.values.numbers);
            }
            hook(rig, length_s);
            rig.advance(frame.step_count, frame.step_s);
            simulated.add(length_s);
            wall.add(wall_length_s);
            rig.time_s = simulated.shown_s();
            recorder.record(rig.time_s, length_s, &rig.values.numbers);
            watch.poll(wall.exact_s(), rig);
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
