//! Blocks in the wind. None of them is ever put back.

use super::drag;
use super::entities::{Crowd, Entity};
use super::surface::Surface;
use super::wind::{AIR_KG_M3, Vortex, length, wind_of};
use crate::blocks::StateId;
use crate::context::{Context, GAME_GRAVITY_M_S2, TICK_S};
use crate::custody::{Carried, Fate, Lifted};
use crate::damage::Agent;
use crate::damage::blows::{Blow, Striker};
use crate::flight::impact::is_door;
use crate::flight::space::cell_at;
use crate::flight::{FlightAction, Part, Pose};
use crate::grid::{Bounds, Pos};
use crate::materials::{Materials, Role};
use crate::terrain::fall_damage;
use crate::world::View;

const LIFETIME_TICKS: u32 = 400;
/// Of a cube, face on.
const DRAG_COEFFICIENT: f64 = 1.05;
/// A board at 40 m/s takes five half-hearts.
const JOULES_PER_HALF_HEART: f64 = 2500.0;
/// Debris may have one picture in this many. The rest are for what the storm brings down.
const PICTURE_SHARE: u32 = 3;
/// Sets the pictures of debris apart from those of falling pieces.
const PICTURE_BIT: u64 = 1 << 55;

struct Piece {
    block: Carried,
    at: [f64; 3],
    velocity_m_s: [f64; 3],
    terminal_m_s: f64,
    age_ticks: u32,
    is_shown: bool,
}

#[derive(Default)]
pub(super) struct Debris {
    pieces: Vec<Piece>,
    shown_count: u32,
}

/// A whole cubic metre would never fly, so a piece falls like the boards or clods that its block is torn into.
fn terminal_m_s(state: StateId, materials: &Materials) -> f64 {
    match materials.material(state).density_t_m3 {
        _ if !materials.traits(state).is_solid() => 15.0,
        ..0.4 => 15.0,
        ..2.0 => 20.0,
        _ => 30.0,
    }
}

/// Where the wind takes a piece in one tick.
struct Course {
    velocity_m_s: [f64; 3],
    /// It stays above everything, as most debris does, so no cell need be read.
    is_clear: bool,
}

fn moved(at: [f64; 3], step: [f64; 3]) -> [f64; 3] {
    std::array::from_fn(|i| at[i] + step[i])
}

struct Hit {
    pos: Pos,
    /// The last open cell.
    before: Pos,
    /// How much of the segment lies before it.
    share: f64,
}

/// The first cell along a segment that stops debris, or that is not known.
fn sweep(from: [f64; 3], step: [f64; 3], view: &mut View, materials: &Materials) -> Option<Hit> {
    let mut cell: [i32; 3] = cell_at(from).into();
    let mut crossings: [f64; 3] = std::array::from_fn(|i| {
        let gap = if step[i] > 0.0 { f64::from(cell[i]) + 1.0 - from[i] } else { from[i] - f64::from(cell[i]) };
        if step[i] == 0.0 { f64::INFINITY } else { gap / step[i].abs() }
    });
    loop {
        let axis = (1..3).fold(0, |first, i| if crossings[i] < crossings[first] { i } else { first });
        let (share, before) = (crossings[axis], Pos::from(cell));
        if share > 1.0 {
            return None;
        }
        cell[axis] += if step[axis] > 0.0 { 1 } else { -1 };
        crossings[axis] += 1.0 / step[axis].abs();
        let is_open = view.traits(cell.into()).is_some_and(|traits| match traits.role {
            Role::Air => true,
            Role::Attachment => !view.cell(cell.into()).is_some_and(|cell| is_door(cell.state, materials)),
            Role::Solid | Role::Liquid => false,
        });
        if !is_open {
            return Some(Hit { pos: cell.into(), before, share });
        }
    }
}

impl Piece {
    fn picture(&self) -> u64 {
        self.block.ticket().0 | PICTURE_BIT
    }

    /// Each piece tumbles about an axis of its own.
    fn pose(&self) -> Pose {
        const AXES: [[f32; 3]; 4] = [[0.6, 0.8, 0.0], [0.0, 0.6, 0.8], [-0.8, 0.0, 0.6], [0.48, -0.6, 0.64]];
        let (sin, w) = libm::sincosf(0.12 * self.age_ticks as f32);
        let [x, y, z] = AXES[self.block.ticket().0 as usize % AXES.len()].map(|part| part * sin);
        Pose { at: self.at, x, y, z, w }
    }

    /// What gives a square metre its terminal speed: 16 kg for wood.
    fn mass_kg(&self) -> f64 {
        AIR_KG_M3 * DRAG_COEFFICIENT * self.terminal_m_s * self.terminal_m_s / (2.0 * GAME_GRAVITY_M_S2)
    }

    fn energy_j(&self, speed_m_s: f64) -> f64 {
        corbel_laws::impact::energy_j(self.mass_kg(), f64::INFINITY, speed_m_s)
    }

    fn course(&self, vortices: &[Vortex], surface: &Surface) -> Course {
        let velocity_m_s = drag::blown(self.velocity_m_s, wind_of(vortices, self.at), self.terminal_m_s);
        let end = moved(self.at, velocity_m_s.map(|part| part * TICK_S));
        Course { velocity_m_s, is_clear: surface.is_clear(Bounds::between(cell_at(self.at), cell_at(end))) }
    }

    /// Grass and flowers weigh nothing.
    fn blow(&self, &Hit { pos, before, .. }: &Hit, materials: &Materials) -> Option<Blow> {
        let (state, direction) = (self.block.state(), pos - before);
        let along = <[i32; 3]>::from(direction).into_iter().zip(self.velocity_m_s);
        materials.traits(state).is_solid().then(|| Blow {
            pos,
            direction: Some(direction),
            striker: Striker::fragment(state, self.mass_kg(), materials),
            closing_m_s: along.map(|(step, speed)| f64::from(step) * speed).sum(),
            agent: Agent::Debris,
            blame: self.block.blame(),
        })
    }

    /// Never more than the whole block would do by falling on it.
    fn hurt(&self, entity: &Entity, cx: &Context) -> Option<FlightAction> {
        let closing: [f64; 3] = std::array::from_fn(|i| self.velocity_m_s[i] - entity.velocity_m_s[i]);
        let hardness = cx.world.materials().table().block_of(self.block.state()).hardness;
        let most = fall_damage(hardness, 1000.0, &cx.config.cave_ins);
        let half_hearts = most.min((self.energy_j(length(closing)) / JOULES_PER_HALF_HEART) as u32) as f32;
        let (min, max) = (entity.middle().map(|c| c - 0.1), entity.middle().map(|c| c + 0.1));
        (half_hearts > 0.0).then_some(FlightAction::Hurt { min, max, half_hearts, actor: self.block.blame().actor })
    }
}

impl Debris {
    pub fn count(&self) -> usize {
        self.pieces.len()
    }

    pub fn take_up(&mut self, blown: Vec<Lifted>, cx: &mut Context) {
        for Lifted { fate, blocks, .. } in blown {
            let Fate::Blow { velocity_m_s } = fate else { continue };
            for block in blocks {
                let (at, terminal_m_s) = (block.origin().centre(), terminal_m_s(block.state(), cx.world.materials()));
                let piece = Piece { block, at, velocity_m_s, terminal_m_s, age_ticks: 0, is_shown: false };
                if self.count() < cx.config.tornado.max_debris as usize {
                    self.pieces.push(piece);
                } else {
                    self.end(piece, cx);
                }
            }
        }
    }

    /// Moves every piece by one tick, and returns the blows of those that have hit a block.
    pub fn fly(&mut self, vortices: &[Vortex], crowd: &Crowd, surface: &Surface, cx: &mut Context) -> Vec<Blow> {
        // In a loop of their own, the divisions of one piece overlap with those of the next.
        let mut courses = Vec::from_iter(self.pieces.iter().map(|piece| piece.course(vortices, surface))).into_iter();
        let (mut view, mut blows, mut hurts) = (cx.world.view(), Vec::new(), Vec::new());
        let ended = self.pieces.extract_if(.., |piece| {
            let Course { velocity_m_s, is_clear } = courses.next().expect("each piece has a course");
            let step = velocity_m_s.map(|part| part * TICK_S);
            let hit = if is_clear { None } else { sweep(piece.at, step, &mut view, cx.world.materials()) };
            piece.age_ticks += 1;
            let is_old = cx.is_stopping
                || piece.age_ticks >= LIFETIME_TICKS
                || piece.at[1] < f64::from(*cx.world.heights().start());
            // It hangs in the air until the section ahead has arrived.
            if hit.as_ref().is_some_and(|hit| view.traits(hit.pos).is_none() && cx.world.is_loaded(hit.pos.chunk())) {
                return is_old;
            }
            piece.velocity_m_s = velocity_m_s;
            let share = hit.as_ref().map_or(1.0, |hit| hit.share);
            if let Some(entity) = crowd.in_the_way(piece.at, step.map(|part| part * share)) {
                hurts.extend(piece.hurt(entity, cx));
                return true;
            }
            let Some(hit) = hit else {
                piece.at = moved(piece.at, step);
                return is_old;
            };
            piece.at = hit.before.centre();
            blows.extend(piece.blow(&hit, cx.world.materials()));
            true
        });
        let ended: Vec<Piece> = ended.collect();
        let awaited = view.into_gaps().awaited;
        cx.world.want_all(awaited);
        hurts.into_iter().for_each(|hurt| cx.out.send(hurt));
        ended.into_iter().for_each(|piece| self.end(piece, cx));
        self.draw(cx);
        blows
    }

    fn draw(&mut self, cx: &mut Context) {
        for piece in &mut self.pieces {
            if piece.is_shown {
                cx.out.send(FlightAction::Move { picture: piece.picture(), pose: piece.pose() });
            } else if piece.age_ticks == 1 && self.shown_count < cx.config.limits.max_pictures / PICTURE_SHARE {
                (piece.is_shown, self.shown_count) = (true, self.shown_count + 1);
                let parts = vec![Part { offset: [0.0; 3], state: piece.block.state() }];
                cx.out.send(FlightAction::Show { picture: piece.picture(), parts, pose: piece.pose() });
            }
        }
    }

    fn end(&mut self, piece: Piece, cx: &mut Context) {
        if piece.is_shown {
            self.shown_count -= 1;
            cx.out.send(FlightAction::Hide { picture: piece.picture() });
        }
        cx.release(piece.block, cell_at(piece.at), cx.config.tornado.drop_items);
    }
}
