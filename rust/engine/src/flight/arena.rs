//! Rigid-body worlds. Each has an origin of its own near its pieces, since the solver's 32-bit floats could not tell
//! one block from the next at the edge of the game's world, and colliders only for the ground that is in their way.

use std::collections::BTreeMap;

use rapier3d::math::{Rotation, Vector};
use rapier3d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SphericalJointBuilder};
use rayon::prelude::*;

use super::piece::{self, Member, Motion, Piece, between};
use super::show::Picture;
use super::site::{Site, is_foliage};
use super::space::{Mask, Tile, cell_at};
use super::{Pose, TERMINAL_M_S};
use crate::changes::Changes;
use crate::context::{Context, GAME_GRAVITY_M_S2, TICK_S};
use crate::dice::Dice;
use crate::grid::{Bounds, Pos};
use crate::protocol::{ShowAction, Sound};

/// A piece that sets off within this many blocks of an arena's origin joins it.
const REACH: i32 = 256;
/// Fewer blocks are not worth a body.
const MIN_BLOCKS: usize = 3;
/// In all pieces together, as a multiple of the largest piece.
const MAX_LARGEST_PIECES: usize = 3;
/// No point moves further in one step of the solver, so nothing jumps a roof.
const MAX_STRIDE_M: f32 = 0.45;
const MAX_STEPS_PER_TICK: u32 = 5;
/// The cosine of half the angle at which a hinge tears, which is 50°.
const HINGE_TEARS: f32 = 0.9063;
/// A hinge cannot hold a piece down. A jolt of this size means that the piece has met something and is levering on it.
const HINGE_JAMS_M_S: f32 = 2.5;
/// Nothing real is cut so evenly that it balances. This is the speed of its centre as it starts to tip.
const TIPPING_M_S: f32 = 0.5;
const STILL_M_S: f32 = 0.25;
const STILL_TICKS: u32 = 6;

struct Body {
    piece: Piece,
    handle: RigidBodyHandle,
    /// The fixed body that it turns about.
    hinge: Option<RigidBodyHandle>,
    /// As of the last tick.
    motion: Motion,
    extent: Bounds,
    still_ticks: u32,
    picture: Option<Picture>,
}

struct Ground {
    mask: Mask,
    collider: Option<ColliderHandle>,
    is_stale: bool,
    last_needed: u64,
}

struct Arena {
    frame: Pos,
    physics: PhysicsWorld,
    bodies: Vec<Body>,
    ground: BTreeMap<Tile, Ground>,
    /// Steps of the solver in this tick; none while a section is awaited.
    step_count: u32,
}

#[derive(Default)]
pub(super) struct Arenas {
    arenas: Vec<Arena>,
    body_count: usize,
    block_count: usize,
}

fn pose(motion: &Motion) -> Pose {
    let [x, y, z, w] = motion.rotation.to_array();
    Pose { at: motion.point(Vector::ZERO), x, y, z, w }
}

impl Body {
    /// Of its fastest point, or a little more.
    fn speed_m_s(&self) -> f32 {
        self.motion.velocity.length() + self.motion.spin.length() * self.piece.radius_m
    }
}

impl Arenas {
    pub fn is_empty(&self) -> bool {
        self.arenas.is_empty()
    }

    /// The cells in and next to each piece.
    pub fn extents(&self) -> Vec<Bounds> {
        self.arenas.iter().flat_map(|arena| &arena.bodies).map(|body| body.extent.grown(1)).collect()
    }

    pub fn has_room(&self, block_count: usize, cx: &Context) -> bool {
        let (settings, largest) = (&cx.config.falling, cx.config.falling.max_piece_blocks as usize);
        (MIN_BLOCKS..=largest).contains(&block_count)
            && self.body_count < settings.max_pieces as usize
            && self.block_count + block_count <= MAX_LARGEST_PIECES * largest
    }

    pub fn launch(&mut self, piece: Piece, hinge: Option<[f64; 3]>, site: &mut Site, cx: &mut Context) {
        let home = cell_at(piece.home);
        let is_near = |arena: &Arena| Bounds::between(arena.frame, arena.frame).grown(REACH).contains(home);
        let index = self.arenas.iter().position(is_near).unwrap_or_else(|| {
            self.arenas.push(Arena::new(home));
            self.arenas.len() - 1
        });
        let frame = self.arenas[index].frame;
        let centre = Motion::local(frame, piece.home);
        let mut motion =
            Motion { frame, centre, rotation: Rotation::IDENTITY, velocity: Vector::ZERO, spin: Vector::ZERO };
        if let Some(hinge) = hinge {
            let arm = between(hinge, piece.home);
            let lean = Vector::new(arm.x, 0.0, arm.z);
            let towards = if lean.length() > 0.02 {
                lean.normalize()
            } else {
                let angle = Dice::new(&[cx.seed, cx.tick, home.index() as u64]).between(0.0, std::f64::consts::TAU);
                Vector::new(libm::cos(angle) as f32, 0.0, libm::sin(angle) as f32)
            };
            motion.spin = Vector::Y.cross(towards) * TIPPING_M_S / arm.length().max(1.0);
            motion.velocity = motion.spin.cross(arm);
            let state = piece.members[0].block.state();
            cx.out.send(ShowAction::Play { sound: Sound::Snap, state, at: hinge, volume: 2.0, pitch: 0.7 });
        }
        self.add(index, piece, motion, hinge, site, cx);
    }

    fn add(
        &mut self,
        index: usize,
        piece: Piece,
        motion: Motion,
        hinge: Option<[f64; 3]>,
        site: &mut Site,
        cx: &mut Context,
    ) {
        let Some(extent) = piece.extent() else { return };
        let Arena { frame, physics, bodies, .. } = &mut self.arenas[index];
        let body = RigidBodyBuilder::dynamic()
            .pose(rapier3d::math::Pose::from_parts(motion.centre, motion.rotation))
            .linvel(motion.velocity)
            .angvel(motion.spin)
            .can_sleep(false);
        let (handle, _) = physics.insert(body, piece.collider(cx));
        let hinge = hinge.map(|hinge| {
            let post = physics.insert_body(RigidBodyBuilder::fixed().translation(Motion::local(*frame, hinge)));
            physics.insert_impulse_joint(
                post,
                handle,
                SphericalJointBuilder::new().local_anchor2(between(piece.home, hinge)),
            );
            post
        });
        let blocks = piece.members.iter().map(|member| (&member.block, member.block.state()));
        let picture = site.show.draw(blocks, piece.home, pose(&motion), cx);
        self.body_count += 1;
        self.block_count += piece.members.len();
        bodies.push(Body { piece, handle, hinge, motion, extent, still_ticks: 0, picture });
    }

    /// Notes where the ground has changed, and breaks up the pieces over a chunk that has gone.
    pub fn follow(&mut self, changes: &Changes, site: &mut Site, cx: &mut Context) {
        let changed = std::mem::take(&mut site.heap.changed);
        for arena in &mut self.arenas {
            let is_all_stale = changes.is_reset || !changes.loaded.is_empty() || !changes.unloaded.is_empty();
            arena.ground.values_mut().filter(|_| is_all_stale).for_each(|ground| ground.is_stale = true);
            for tile in changes.edits.iter().map(|edit| Tile::of(edit.pos)).chain(changed.iter().copied()) {
                arena.ground.entry(tile).and_modify(|ground| ground.is_stale = true);
            }
            for body in arena.bodies.iter_mut().filter(|_| !changes.unloaded.is_empty()) {
                if body.extent.sections().any(|at| changes.unloaded.contains(&at.chunk())) {
                    let members = std::mem::take(&mut body.piece.members);
                    members.into_iter().for_each(|member| member.come_off(&body.motion, body.piece.start, site, cx));
                }
            }
        }
    }

    pub fn step(&mut self, site: &mut Site, cx: &mut Context) {
        self.arenas.iter_mut().for_each(|arena| arena.prepare(site, cx));
        self.arenas.par_iter_mut().for_each(|arena| (0..arena.step_count).for_each(|_| arena.physics.step()));
        let mut fragments = Vec::new();
        for (index, arena) in self.arenas.iter_mut().enumerate() {
            let pairs = arena.physics.contact_pairs().map(|pair| 30 + 100 * pair.manifolds().len() as u64);
            cx.budget
                .spend(u64::from(arena.step_count) * (1000 + 100 * arena.bodies.len() as u64 + pairs.sum::<u64>()));
            for mut body in std::mem::take(&mut arena.bodies) {
                let Some((groups, motion)) = arena.advance(&mut body, site, cx) else {
                    arena.bodies.push(body);
                    continue;
                };
                for handle in body.hinge.into_iter().chain([body.handle]) {
                    arena.physics.remove_body(handle);
                }
                site.show.hide(body.picture, cx);
                fragments
                    .extend(groups.into_iter().map(|group| (index, group, motion, body.piece.home, body.piece.start)));
            }
        }
        let bodies = self.arenas.iter().flat_map(|arena| &arena.bodies);
        (self.body_count, self.block_count) =
            (bodies.clone().count(), bodies.map(|body| body.piece.members.len()).sum());
        for (index, members, motion, home, start) in fragments {
            if self.has_room(members.len(), cx) {
                let piece = Piece::new(members, start);
                let motion = motion.about(between(home, piece.home));
                self.add(index, piece, motion, None, site, cx);
            } else {
                members.into_iter().for_each(|member| member.come_off(&motion, start, site, cx));
            }
        }
        self.arenas.retain(|arena| !arena.bodies.is_empty());
    }
}

impl Arena {
    fn new(frame: Pos) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vector::new(0.0, -GAME_GRAVITY_M_S2 as f32, 0.0);
        physics.integration_parameters.normalized_max_linear_velocity = TERMINAL_M_S as f32;
        // The short steps do the same work for less.
        physics.integration_parameters.max_ccd_substeps = 0;
        Self { frame, physics, bodies: Vec::new(), ground: BTreeMap::new(), step_count: 0 }
    }

    /// Makes the colliders that the pieces could reach in this tick, and chooses the length of the solver's steps.
    fn prepare(&mut self, site: &Site, cx: &mut Context) {
        let (mut is_ready, mut fastest_m_s) = (true, 0f32);
        for index in 0..self.bodies.len() {
            let (extent, speed_m_s) = (self.bodies[index].extent, self.bodies[index].speed_m_s());
            fastest_m_s = fastest_m_s.max(speed_m_s);
            let reach = extent.grown(2 + (speed_m_s * TICK_S as f32).min(6.0) as i32);
            cx.world.want_all(reach.grown(8).sections());
            for tile in Tile::covering(reach) {
                is_ready &= self.lay(tile, site, cx);
            }
        }
        for (_, ground) in self.ground.extract_if(.., |_, ground| ground.last_needed + 20 < site.clock) {
            ground.collider.and_then(|collider| self.physics.remove_collider(collider));
        }
        let step_count = ((fastest_m_s * TICK_S as f32 / MAX_STRIDE_M) as u32).min(MAX_STEPS_PER_TICK - 1) + 1;
        self.physics.integration_parameters.dt = TICK_S as f32 / step_count as f32;
        self.step_count = if is_ready { step_count } else { 0 };
    }

    /// False while the tile's section is awaited.
    fn lay(&mut self, tile: Tile, site: &Site, cx: &mut Context) -> bool {
        cx.budget.spend(5);
        let blank = Ground { mask: Mask::default(), collider: None, is_stale: true, last_needed: 0 };
        let (ground, bounds) = (self.ground.entry(tile).or_insert(blank), tile.bounds());
        ground.last_needed = site.clock;
        if !ground.is_stale {
            return true;
        } else if cx.world.want(bounds.min.section()) {
            return false;
        }
        let (world, mut mask) = (&*cx.world, site.heap.mask(tile));
        match world.section(bounds.min.section()) {
            None => mask = Mask::FULL,
            Some(cells) if cells.palette().iter().any(|&state| world.materials().traits(state).is_solid()) => {
                for pos in bounds.cells() {
                    let traits = world.materials().traits(cells.get(pos.index()));
                    if traits.is_solid() && !(is_foliage(traits, pos, world) && site.impacts.may_break(pos, false, cx))
                    {
                        mask.set(pos, true);
                    }
                }
                cx.budget.spend(200);
            }
            Some(_) => {}
        }
        if mask != ground.mask {
            ground.collider.and_then(|collider| self.physics.remove_collider(collider));
            ground.collider = (!mask.is_empty()).then(|| {
                let boxes = mask.boxes();
                cx.budget.spend(200 + 50 * boxes.len() as u64);
                let corner = Motion::local(self.frame, <[i32; 3]>::from(bounds.min).map(f64::from));
                self.physics.insert_collider(piece::compound(&boxes, [0.0; 3], 0.0).translation(corner), None)
            });
        }
        (ground.mask, ground.is_stale) = (mask, false);
        true
    }

    /// Takes in what the solver did to a body. If that is the end of it, returns what is left of it in groups.
    fn advance(&mut self, body: &mut Body, site: &mut Site, cx: &mut Context) -> Option<(Vec<Vec<Member>>, Motion)> {
        if self.step_count > 0 {
            let (solved, before) = (&self.physics.bodies[body.handle], body.motion);
            let (centre, rotation) = (solved.translation(), *solved.rotation());
            body.motion = Motion { centre, rotation, velocity: solved.linvel(), spin: solved.angvel(), ..before };
            let free = Motion {
                velocity: before.velocity + self.physics.gravity * TICK_S as f32,
                spin: before.spin,
                ..body.motion
            };
            // A block that is torn off in the very tick of a blow has not felt that blow yet.
            body.piece.track(&free, site, cx);
            let is_jammed = body.hinge.is_some() && body.piece.is_jolted(&free, &body.motion, HINGE_JAMS_M_S);
            if is_jammed {
                // It meets the same obstacle in the next tick, free to turn about it.
                body.motion = Motion { velocity: before.velocity, spin: before.spin, ..body.motion };
                self.physics.bodies[body.handle].set_linvel(before.velocity, true);
                self.physics.bodies[body.handle].set_angvel(before.spin, true);
            } else if let Some(fragments) = body.piece.crack(&free, &body.motion, site, cx) {
                return Some(fragments);
            }
            body.still_ticks = if body.speed_m_s() < STILL_M_S { body.still_ticks + 1 } else { 0 };
            if (is_jammed || body.still_ticks >= STILL_TICKS || rotation.w.abs() < HINGE_TEARS)
                && let Some(post) = body.hinge.take()
            {
                self.physics.remove_body(post);
                body.still_ticks = 0;
            }
        }
        let is_over = body.still_ticks >= STILL_TICKS || site.is_overdue(body.piece.start, cx);
        let Some(extent) = body.piece.extent().filter(|_| !is_over) else {
            let members = std::mem::take(&mut body.piece.members);
            members.into_iter().for_each(|member| member.come_off(&body.motion, body.piece.start, site, cx));
            return Some((Vec::new(), body.motion));
        };
        if body.piece.is_worn() {
            return Some((piece::connected(std::mem::take(&mut body.piece.members), cx), body.motion));
        }
        body.extent = extent;
        body.picture.iter().filter(|_| self.step_count > 0).for_each(|picture| picture.move_to(pose(&body.motion), cx));
        None
    }
}
