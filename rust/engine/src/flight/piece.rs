//! A rigid piece: its blocks, its mass and shape, and how it comes apart.

use rapier3d::math::{Matrix, Pose, Rotation, Vector};
use rapier3d::prelude::{ColliderBuilder, MassProperties, SharedShape};

use super::grain::Grain;
use super::site::{Medium, Site};
use super::space::{Tile, along, boxes, cell_at};
use crate::context::Context;
use crate::custody::Carried;
use crate::damage::Agent;
use crate::damage::blows::{Blow, Striker, mass_kg};
use crate::grid::{Bounds, Pos};
use crate::load::settle::{Contact, pieces};
use crate::materials::Traits;
use crate::world::World;

/// Taken off each side of a box, so that a piece slides down a shaft of its own size.
const CLEARANCE_M: f32 = 0.04;
/// A more intricate piece collides by its largest boxes alone, and its other blocks are torn off where they touch.
const MAX_BOXES: usize = 160;
const MAX_HINGE_SLACK_M: f32 = 6.0;
/// A piece whose centre is this many times its breadth above the hinge tips even as its whole base crumbles.
const TOWER_SLENDERNESS: f32 = 3.0;
const FRICTION: f32 = 0.7;
/// The sudden change of speed that cracks a piece of stone: a drop of 0.6 m. It goes as √(strength / density).
const STONE_CRACKS_M_S: f64 = 4.5;
const STONE_MPA_PER_T_M3: f64 = 1.25;
/// At this many times the speed that cracks it, a block is thrown clear on its own.
const SHATTER_FACTOR: f32 = 2.5;
/// How much of a blow reaches the rest of a piece before the crack does.
const TRANSMITTED: f32 = 0.2;

pub(super) struct Member {
    pub block: Carried,
    /// Reached from its origin through open cells.
    cell: Pos,
    /// From the piece's centre of mass, before any turn.
    offset: Vector,
    mass_t: f32,
    cracks_m_s: f32,
}

impl Member {
    pub fn new(block: Carried, cx: &Context) -> Self {
        let materials = cx.world.materials();
        let material = materials.material(block.state());
        let tenacity = material.tension_mpa / material.density_t_m3.max(0.01) / STONE_MPA_PER_T_M3;
        Self {
            cell: block.origin(),
            offset: Vector::ZERO,
            mass_t: (mass_kg(block.state(), materials) / 1000.0) as f32,
            cracks_m_s: (STONE_CRACKS_M_S * tenacity.sqrt()).clamp(3.0, 12.0) as f32,
            block,
        }
    }
}

/// Where a piece is and how it moves, in the frame whose origin is the corner of `frame`.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub frame: Pos,
    pub centre: Vector,
    pub rotation: Rotation,
    pub velocity: Vector,
    pub spin: Vector,
}

impl Motion {
    pub fn local(frame: Pos, point: [f64; 3]) -> Vector {
        between(<[i32; 3]>::from(frame).map(f64::from), point)
    }

    pub fn point(&self, offset: Vector) -> [f64; 3] {
        let (local, frame) = (self.centre + self.rotation * offset, <[i32; 3]>::from(self.frame));
        std::array::from_fn(|i| f64::from(frame[i]) + f64::from(local[i]))
    }

    pub fn velocity_at(&self, offset: Vector) -> Vector {
        self.velocity + self.spin.cross(self.rotation * offset)
    }

    /// The same motion, told of another point of the piece.
    pub fn about(&self, offset: Vector) -> Self {
        Self { centre: self.centre + self.rotation * offset, velocity: self.velocity_at(offset), ..*self }
    }
}

pub(super) fn between(from: [f64; 3], to: [f64; 3]) -> Vector {
    Vector::from_array(std::array::from_fn(|i| (to[i] - from[i]) as f32))
}

/// The groups of members that touch, each in canonical order.
pub(super) fn connected(mut members: Vec<Member>, cx: &mut Context) -> Vec<Vec<Member>> {
    cx.budget.spend(15 * members.len() as u64);
    members.sort_unstable_by_key(|member| member.block.origin());
    let cells: Vec<Pos> = members.iter().map(|member| member.block.origin()).collect();
    let mut members: Vec<Option<Member>> = members.into_iter().map(Some).collect();
    let mut take = |pos: &Pos| members[cells.binary_search(pos).ok()?].take();
    pieces(&cells, &[], Contact::Any).iter().map(|piece| piece.cells.iter().filter_map(&mut take).collect()).collect()
}

pub(super) struct Piece {
    /// In canonical order of their origins.
    pub members: Vec<Member>,
    /// Where its centre of mass was while it stood.
    pub home: [f64; 3],
    pub radius_m: f32,
    pub start: u64,
    mass_t: f32,
    inertia: Matrix,
    cracks_m_s: f32,
    full_count: usize,
}

impl Piece {
    pub fn new(mut members: Vec<Member>, start: u64) -> Self {
        let first = members[0].block.origin().centre();
        let mass_t: f32 = members.iter().map(|member| member.mass_t).sum();
        let moment: Vector = members.iter().map(|m| m.mass_t * between(first, m.block.origin().centre())).sum();
        let home = std::array::from_fn(|i| first[i] + f64::from(moment[i] / mass_t));
        let (mut inertia, mut radius_m, mut cracks_m_s) = (Matrix::ZERO, 0f32, 0.0);
        for member in &mut members {
            let r = between(home, member.block.origin().centre());
            let spread = Matrix::from_cols(r * r.x, r * r.y, r * r.z);
            inertia += (Matrix::IDENTITY * (r.length_squared() + 1.0 / 6.0) - spread) * member.mass_t;
            (member.offset, radius_m) = (r, radius_m.max(r.length() + 0.87));
            cracks_m_s += member.cracks_m_s * member.mass_t / mass_t;
        }
        Self { full_count: members.len(), members, home, radius_m, start, mass_t, inertia, cracks_m_s }
    }

    /// False for a piece that simply drops: one that is squat and balanced over the hinge, or does not reach it, and a
    /// span that has failed at both ends, which has the middle of its hinge in the air.
    pub fn turns_about(&self, hinge: [f64; 3], world: &World) -> bool {
        let arm = between(hinge, self.home);
        let lean = Vector::new(arm.x, 0.0, arm.z).length() + arm.y.max(0.0);
        let breadth = (self.inertia.y_axis.y / self.mass_t).sqrt();
        // The hinge is the middle of all that gave way, which is more on a longer lever.
        let slack = (arm.length() / 2.0).clamp(2.0, MAX_HINGE_SLACK_M);
        let (middle, mut view) = (cell_at(hinge), world.view());
        lean > 0.5 * breadth
            && self.members.iter().any(|member| (member.offset + arm).length() < slack + 1.0)
            && (arm.y > TOWER_SLENDERNESS * breadth
                || Bounds::between(middle, middle)
                    .grown(slack as i32)
                    .cells()
                    .any(|pos| view.traits(pos).is_some_and(Traits::is_solid)))
    }

    pub fn collider(&self, cx: &mut Context) -> ColliderBuilder {
        let mut boxes = boxes(&self.members.iter().map(|member| member.block.origin()).collect::<Vec<_>>());
        boxes.sort_by_key(|bounds| std::cmp::Reverse(bounds.cell_count()));
        boxes.truncate(MAX_BOXES);
        cx.budget.spend(500 + 10 * self.members.len() as u64 + 50 * boxes.len() as u64);
        compound(&boxes, self.home, CLEARANCE_M).mass_properties(MassProperties::with_inertia_matrix(
            Vector::ZERO,
            self.mass_t,
            self.inertia,
        ))
    }

    pub fn extent(&self) -> Option<Bounds> {
        Bounds::enclosing(self.members.iter().map(|member| member.cell))
    }

    /// It has lost so many blocks that its shape and its picture must be made again.
    pub fn is_worn(&self) -> bool {
        8 * self.members.len() < 7 * self.full_count
    }

    /// Moves each block's cell after the piece. A block that cannot follow, or that has met a liquid, comes off.
    pub fn track(&mut self, motion: &Motion, site: &mut Site, cx: &mut Context) {
        cx.budget.spend(3 * self.members.len() as u64);
        let torn: Vec<Member> = self.members.extract_if(.., |member| !member.follow(motion, site, cx)).collect();
        torn.into_iter().for_each(|member| member.come_off(motion, self.start, site, cx));
    }

    /// True if the velocity of any of its blocks differs by that much between the two motions.
    pub fn is_jolted(&self, free: &Motion, now: &Motion, limit_m_s: f32) -> bool {
        let most = (now.velocity - free.velocity).length() + (now.spin - free.spin).length() * self.radius_m;
        most >= limit_m_s && self.members.iter().any(|member| member.jolt_m_s(free, now) >= limit_m_s)
    }

    /// Compares the piece's motion with what it would have been had it met nothing. If it has been hit hard enough, the
    /// blocks at the blow come off, and the rest is returned in halves, with the motion that they go on with.
    pub fn crack(
        &mut self,
        free: &Motion,
        now: &Motion,
        site: &mut Site,
        cx: &mut Context,
    ) -> Option<(Vec<Vec<Member>>, Motion)> {
        if !self.is_jolted(free, now, self.cracks_m_s) {
            return None;
        }
        let after = Motion {
            velocity: free.velocity.lerp(now.velocity, TRANSMITTED),
            spin: free.spin.lerp(now.spin, TRANSMITTED),
            ..*now
        };
        let (mut rest, mut blows, mut lost_kj) = (Vec::new(), Vec::new(), 0.0);
        for member in std::mem::take(&mut self.members) {
            let velocity = free.velocity_at(member.offset);
            let obstacle = member.obstacle(velocity, site, cx);
            let block = &member.block;
            blows.extend(obstacle.map(|step| (member.cell + step, step, block.state(), block.origin(), block.blame())));
            if obstacle.is_some() || member.jolt_m_s(free, now) > SHATTER_FACTOR * self.cracks_m_s {
                member.come_off(free, self.start, site, cx);
            } else {
                lost_kj += 0.5
                    * member.mass_t
                    * (velocity.length_squared() - after.velocity_at(member.offset).length_squared());
                rest.push(member);
            }
        }
        // The blocks that came off bring their own energy. This is what the rest has lost through them.
        let rest_t: f32 = rest.iter().map(|member| member.mass_t).sum();
        let closing_m_s = f64::from((2.0 * lost_kj.max(0.0) / rest_t.max(f32::MIN_POSITIVE)).sqrt());
        let mass_kg = 1000.0 * f64::from(rest_t) / blows.len().max(1) as f64;
        for (pos, step, state, origin, blame) in blows {
            let striker = Striker { mass_kg, ..Striker::block(state, cx.world.materials()) };
            let blow = Blow { pos, direction: Some(step), striker, closing_m_s, agent: Agent::Fall, blame };
            if site.impacts.strike(blow, origin, cx).is_some() {
                site.heap.touch(Tile::of(pos));
            }
        }
        Some((halves(rest).into_iter().flat_map(|half| connected(half, cx)).collect(), after))
    }
}

/// Cut across the longest side.
fn halves(members: Vec<Member>) -> [Vec<Member>; 2] {
    let Some(bounds) = Bounds::enclosing(members.iter().map(|member| member.block.origin())) else {
        return Default::default();
    };
    let (min, size) = (<[i32; 3]>::from(bounds.min), <[i32; 3]>::from(bounds.size()));
    let axis = (0..3).max_by_key(|&axis| size[axis]).unwrap_or(0);
    let is_low = |member: &Member| <[i32; 3]>::from(member.block.origin())[axis] < min[axis] + size[axis] / 2;
    <(Vec<_>, Vec<_>)>::into(members.into_iter().partition(is_low))
}

pub(super) fn compound(boxes: &[Bounds], centre: [f64; 3], clearance_m: f32) -> ColliderBuilder {
    let shape = |bounds: &Bounds| {
        let (low, high) = (between(centre, bounds.min.centre()), between(centre, bounds.max.centre()));
        let half = (high - low) / 2.0 + (0.5 - clearance_m);
        (Pose::from_translation((low + high) / 2.0), SharedShape::cuboid(half.x, half.y, half.z))
    };
    ColliderBuilder::compound(boxes.iter().map(shape).collect()).friction(FRICTION)
}

impl Member {
    fn jolt_m_s(&self, free: &Motion, now: &Motion) -> f32 {
        (now.velocity_at(self.offset) - free.velocity_at(self.offset)).length()
    }

    /// Steps towards where the piece has taken the block. False if it has been left behind.
    fn follow(&mut self, motion: &Motion, site: &mut Site, cx: &mut Context) -> bool {
        let at = motion.point(self.offset);
        if !between(self.cell.centre(), at).abs().cmplt(Vector::splat(8.0)).all() {
            return false;
        }
        let target = cell_at(at);
        while self.cell != target {
            let gap = <[i32; 3]>::from(target - self.cell);
            let steps = [1, 0, 2].into_iter().filter(|&axis| gap[axis] != 0);
            let next = steps.map(|axis| self.cell + along(axis, gap[axis].signum())).find_map(|next| {
                Some((next, site.medium(next, cx))).filter(|&(_, medium)| medium.is_open() || medium == Medium::Foliage)
            });
            let Some((next, medium)) = next else {
                return between(self.cell.centre(), at).abs().max_element() < 1.0;
            };
            match medium {
                Medium::Foliage => site.impacts.brush_aside(next, self.block.blame(), cx),
                Medium::Liquid => return false,
                _ => {}
            }
            self.cell = next;
        }
        self.cell.y >= *cx.world.heights().start()
    }

    /// The step to a solid that the block is moving against.
    fn obstacle(&self, velocity: Vector, site: &Site, cx: &mut Context) -> Option<Pos> {
        let axes = [1, 0, 2].into_iter().filter(|&axis| velocity[axis].abs() > 0.35 * velocity.length());
        axes.map(|axis| along(axis, if velocity[axis] > 0.0 { 1 } else { -1 }))
            .find(|&step| site.medium(self.cell + step, cx) == Medium::Solid)
    }

    pub fn come_off(self, motion: &Motion, start: u64, site: &mut Site, cx: &mut Context) {
        const AXES: [&str; 3] = ["x", "y", "z"];
        let velocity = motion.velocity_at(self.offset);
        let velocity = if velocity.is_finite() { velocity.to_array().map(f64::from) } else { [0.0; 3] };
        let at = Some(motion.point(self.offset)).filter(|at| at.iter().all(|c| c.is_finite()));
        let mut grain = Grain::new(self.block, self.cell, at.unwrap_or(self.cell.centre()), velocity, start);
        let own = cx.world.materials().table().state(grain.state).property("axis");
        if let Some(axis) = AXES.iter().position(|&axis| Some(axis) == own) {
            let turned = (motion.rotation * Vector::AXES[axis]).abs().max_position();
            grain.state = site.heap.variant(grain.state, "axis", AXES[turned], cx);
        }
        site.grains.push(grain);
    }
}
