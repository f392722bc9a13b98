//! The straight line that a storm is sent along.

use corbel_engine::blame::ActorId;
use corbel_engine::config::storms::Tornado;
use corbel_engine::context::TICK_S;
use corbel_engine::grid::{Bounds, ChunkPos, Pos};
use corbel_engine::storms::life::{CORE_RADII_M, MATURE};
use corbel_engine::storms::{MAX_LIFETIME_S, Summons, bearing_deg};
use corbel_formats::chunks_of;
use glam::DVec2;

use super::Args;
use crate::context::UsageError;

/// Every chunk along the path is held in memory.
const MAX_LENGTH_M: f64 = 2048.0;
const MAX_VIEW_HALF_WIDTH_M: f64 = 40.0;
/// How long a tornado blows that has nowhere to go.
const STANDING_S: f64 = 20.0;

pub struct Path {
    from: DVec2,
    to: DVec2,
    /// To either side of the line, as far as the wind can take a block.
    half_width_m: f64,
    pub ticks: u64,
}

impl Path {
    pub fn new(args: &Args, settings: &Tornado) -> Result<Self, UsageError> {
        let [from, to] = [args.from, args.to].map(|column| DVec2::from(column.map(f64::from)) + 0.5);
        let length_m = from.distance(to);
        let longest_m = MAX_LENGTH_M.min(settings.travel_speed * MAX_LIFETIME_S * (MATURE.end - MATURE.start));
        if length_m > longest_m {
            let speed = settings.travel_speed;
            return Err(UsageError(format!(
                "--from and --to are {length_m:.0} blocks apart, and the longest path is {longest_m:.0} (at a travelSpeed of {speed})"
            )));
        }
        let seconds = if length_m > 0.0 { length_m / settings.travel_speed } else { STANDING_S };
        let half_width_m = 4.0 * CORE_RADII_M[usize::from(args.rating)] * settings.size_scale + settings.wander;
        Ok(Self { from, to, half_width_m, ticks: (seconds / TICK_S).ceil() as u64 })
    }

    /// A tornado that is mature for just as long as the path takes.
    pub fn summons(&self, rating: u8) -> Summons {
        Summons {
            rating,
            at: [self.from.x, 64.0, self.from.y],
            heading_deg: bearing_deg((self.to - self.from).into()),
            lifetime_s: self.ticks as f64 * TICK_S / (MATURE.end - MATURE.start),
            actor: ActorId::NOBODY,
        }
    }

    /// What a picture shows of the land along the line, between two heights.
    pub fn view(&self, heights: [i32; 2]) -> Bounds {
        self.bounds(self.half_width_m.min(MAX_VIEW_HALF_WIDTH_M), heights)
    }

    fn bounds(&self, margin_m: f64, [low, high]: [i32; 2]) -> Bounds {
        let corner = |at: DVec2, y| Pos::new(at.x.floor() as i32, y, at.y.floor() as i32);
        Bounds::between(corner(self.from.min(self.to) - margin_m, low), corner(self.from.max(self.to) + margin_m, high))
    }

    /// The chunks that the wind can reach, with two more around them for what falls.
    pub fn chunks(&self) -> Vec<ChunkPos> {
        let (reach_m, line) = (self.half_width_m + 44.0, self.to - self.from);
        let is_near = |chunk: &ChunkPos| {
            let middle = DVec2::new(chunk.x.into(), chunk.z.into()) * 16.0 + 8.0 - self.from;
            let along = (middle.dot(line) / line.length_squared().max(1.0)).clamp(0.0, 1.0);
            middle.distance(line * along) <= reach_m
        };
        chunks_of(self.bounds(reach_m, [0, 0])).filter(is_near).collect()
    }
}
