//! Pictures, dust and sound. Nothing here is read by the simulation, so no cap on it can change an outcome.

use std::collections::BTreeMap;

use super::space::Tile;
use super::{FlightAction, Part, Pose};
use crate::blocks::StateId;
use crate::context::Context;
use crate::custody::Carried;
use crate::grid::{Face, Pos};
use crate::hash::HashSet;
use crate::protocol::{Particle, ShowAction, Sound};

const MAX_CRASHES_PER_TICK: usize = 6;
/// From about one block of stone that has fallen ten.
const CRASH_J: f64 = 400_000.0;
/// The top byte of a ticket is its level's, which keeps the pictures of different levels apart too.
const LEVEL_BITS: u64 = 0xff << 56;

impl Pose {
    pub(crate) fn upright(at: [f64; 3]) -> Self {
        Self { at, x: 0.0, y: 0.0, z: 0.0, w: 1.0 }
    }
}

#[must_use = "a picture stays until it is hidden"]
pub(super) struct Picture {
    id: u64,
    part_count: usize,
}

impl Picture {
    pub fn move_to(&self, pose: Pose, cx: &mut Context) {
        cx.out.send(FlightAction::Move { picture: self.id, pose });
    }
}

struct Crash {
    pos: Pos,
    state: StateId,
    energy_j: f64,
}

#[derive(Default)]
pub(super) struct Show {
    last_id: u64,
    part_count: usize,
    crashes: BTreeMap<Tile, Crash>,
}

impl Show {
    pub fn room(&self, cx: &Context) -> usize {
        (cx.config.limits.max_pictures as usize).saturating_sub(self.part_count)
    }

    /// Draws as many of the blocks as there is room for. Each is placed by its origin, counted from `centre`.
    pub fn draw<'a>(
        &mut self,
        blocks: impl Iterator<Item = (&'a Carried, StateId)>,
        centre: [f64; 3],
        pose: Pose,
        cx: &mut Context,
    ) -> Option<Picture> {
        let room = self.room(cx);
        let mut blocks: Vec<_> = blocks.take_while(|_| room > 0).collect();
        let level = blocks.first()?.0.ticket().0 & LEVEL_BITS;
        if blocks.len() > 1 {
            let cells: HashSet<Pos> = blocks.iter().map(|(block, _)| block.origin()).collect();
            let hidden_faces = |pos: Pos| Face::ALL.iter().filter(|&&face| cells.contains(&pos.step(face))).count();
            // Equals are shuffled, so that what is left out is spread over the whole piece.
            blocks.sort_by_cached_key(|(block, _)| {
                (hidden_faces(block.origin()), (block.ticket().0 as u32).wrapping_mul(0x9e37_79b9))
            });
            blocks.truncate(room);
        }
        let part = |&(block, state): &(&Carried, StateId)| {
            let at = block.origin().centre();
            Part { offset: std::array::from_fn(|i| at[i] - centre[i]), state }
        };
        self.last_id += 1;
        self.part_count += blocks.len();
        let picture = Picture { id: level | self.last_id, part_count: blocks.len() };
        cx.out.send(FlightAction::Show { picture: picture.id, parts: blocks.iter().map(part).collect(), pose });
        Some(picture)
    }

    pub fn hide(&mut self, picture: Option<Picture>, cx: &mut Context) {
        if let Some(Picture { id, part_count }) = picture {
            self.part_count -= part_count;
            cx.out.send(FlightAction::Hide { picture: id });
        }
    }

    pub fn crash(&mut self, pos: Pos, state: StateId, energy_j: f64) {
        self.crashes.entry(Tile::of(pos)).or_insert(Crash { pos, state, energy_j: 0.0 }).energy_j += energy_j;
    }

    /// Plays the loudest of this tick's crashes.
    pub fn end_tick(&mut self, cx: &mut Context) {
        let mut crashes: Vec<Crash> = std::mem::take(&mut self.crashes).into_values().collect();
        crashes.sort_by(|a, b| b.energy_j.total_cmp(&a.energy_j));
        for Crash { pos, state, energy_j } in crashes.into_iter().take(MAX_CRASHES_PER_TICK) {
            let (at, size) = (pos.centre(), (energy_j / CRASH_J).sqrt().min(4.0));
            let sound = if energy_j < CRASH_J { Sound::Thud } else { Sound::Crash };
            let (volume, pitch) = ((0.6 + size) as f32, (1.0 - 0.12 * size) as f32);
            cx.out.send(ShowAction::Play { sound, state, at, volume, pitch });
            let (spread, count) = ([0.4 + 0.5 * size, 0.3, 0.4 + 0.5 * size], 8 + (16.0 * size) as u32);
            cx.out.send(ShowAction::Particles {
                kind: Particle::Chips,
                state,
                at,
                spread,
                speed: 0.15,
                count,
                far: false,
            });
            if sound == Sound::Crash {
                let count = count / 4;
                cx.out.send(ShowAction::Particles {
                    kind: Particle::Smoke,
                    state,
                    at,
                    spread,
                    speed: 0.02,
                    count,
                    far: true,
                });
            }
        }
    }
}
