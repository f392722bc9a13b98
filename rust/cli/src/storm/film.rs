//! Films a storm, with its funnel as one puff for each packet of smoke that a client would be sent.

use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::protocol::{Action, Particle, ShowAction};
use corbel_engine::sandbox::Sandbox;
use glam::DVec3;

use crate::context::UsageError;
use crate::picture::{Exhibit, Look, Recorder};

/// Shorter than in the game, or the funnel would hide what it does.
const PUFF_TICKS: u32 = 50;
/// Smoke further than this outside the filmed box is left out.
const MARGIN: i32 = 24;
/// Above the lowest ground. It takes in the whole funnel.
const SKY_HEIGHT: i32 = 76;
const MAX_PUFF_COUNT: usize = 40_000;

pub struct Film {
    recorder: Recorder,
    sky: Bounds,
    smoke: Look,
    puff_count: usize,
}

impl Film {
    pub fn new(mut exhibit: Exhibit, sandbox: &Sandbox, view: Bounds) -> Result<Self, UsageError> {
        let smoke = Look { colour: [196, 192, 188], shape: vec![[[1; 3], [15; 3]]], ..Look::cube("smoke") };
        let middle = (DVec3::from(view.min.centre()) + DVec3::from(view.max.centre())) / 2.0;
        let top = Pos { y: view.min.y + SKY_HEIGHT, ..view.min };
        exhibit.sky = Some(middle.with_y(top.y.into()));
        Ok(Self {
            recorder: Recorder::of_world(exhibit, sandbox, view)?,
            sky: view.grown(MARGIN).including(top),
            smoke,
            puff_count: 0,
        })
    }

    /// Takes the place of [`Sandbox::tick`].
    pub fn tick(&mut self, sandbox: &mut Sandbox) {
        for action in self.recorder.tick(sandbox) {
            if let Action::Show(ShowAction::Particles { kind: Particle::Smoke, at, .. }) = action
                && self.sky.contains(Pos::from(at.map(|c| c.floor() as i32)))
                && self.puff_count < MAX_PUFF_COUNT
            {
                self.recorder.puff(at, &self.smoke, PUFF_TICKS);
                self.puff_count += 1;
            }
        }
    }

    pub fn finish(self) -> Exhibit {
        self.recorder.finish()
    }
}
