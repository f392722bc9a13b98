//! Single blocks: how they fly, strike, slide down a heap and come to rest.

use std::collections::BTreeMap;

use super::heap::Landing;
use super::show::Picture;
use super::site::{Medium, Site, floats};
use super::space::{along, boxes};
use super::{FlightAction, Pose, TERMINAL_M_S};
use crate::blame::ActorId;
use crate::blocks::StateId;
use crate::config::flight::Ending;
use crate::context::{Context, GAME_GRAVITY_M_S2, TICK_S};
use crate::custody::Carried;
use crate::damage::Agent;
use crate::damage::blows::{Blow, Striker};
use crate::grid::{Bounds, Face, Pos};
use crate::materials::Classes;
use crate::terrain::fall_damage;

/// A drop of half a block. Anything slower is not a blow.
const LEAST_BLOW_M_S: f64 = 4.0;
/// The weight of a blow passes through this many blocks of fresh rubble to the floor under them.
const CUSHION_DEPTH: i32 = 4;
const SINKING_M_S: f64 = 5.0;
const MAX_SLIDES: u8 = 24;
/// Cells that a buried block looks through for a place of its own.
const MAX_SEARCH: usize = 96;
/// How long a block that was crushed in its place waits for the piece that it held to be launched.
const CRUSHED_WAIT_TICKS: u64 = 10;
/// How long an overdue block waits for the host to send a section.
const MAX_WAIT_TICKS: u8 = 20;

pub(super) struct Grain {
    pub block: Carried,
    /// As it will land: a log that has turned lies along another axis.
    pub state: StateId,
    /// Reached from its origin through open cells.
    pub cell: Pos,
    at: [f64; 3],
    pub velocity_m_s: [f64; 3],
    /// The height at which it last lay on something.
    fell_from: i32,
    pub start: u64,
    slide_count: u8,
    wait_ticks: u8,
    picture: Option<Picture>,
}

enum Progress {
    Moving,
    Waiting,
    AtRest,
    /// There is no place for it.
    Homeless,
    InTheVoid,
}

/// Cells in which a block has come down hard, by how much that hurts and whose doing it is.
type Hurts = BTreeMap<(u32, ActorId), Vec<Pos>>;

impl Grain {
    /// A block that has been falling since it left its origin. It is put inside its cell.
    pub fn new(block: Carried, cell: Pos, at: [f64; 3], velocity_m_s: [f64; 3], start: u64) -> Self {
        let centre = cell.centre();
        let at = std::array::from_fn(|i| at[i].clamp(centre[i] - 0.499, centre[i] + 0.499));
        let (state, fell_from) = (block.state(), block.origin().y);
        Self { block, state, cell, at, velocity_m_s, fell_from, start, slide_count: 0, wait_ticks: 0, picture: None }
    }

    pub fn at_rest(block: Carried, cell: Pos, start: u64) -> Self {
        Self { fell_from: cell.y, ..Self::new(block, cell, cell.centre(), [0.0; 3], start) }
    }

    /// Moves every grain by one tick, the lowest first so that each finds those under it already down.
    pub fn step_all(pieces: &[Bounds], site: &mut Site, cx: &mut Context) {
        let mut grains = std::mem::take(&mut site.grains);
        grains.sort_by_key(|grain| (grain.cell.y, grain.block.origin().y));
        site.grains.reserve(grains.len());
        let mut hurts = Hurts::new();
        for mut grain in grains {
            cx.budget.spend(10);
            let progress = if site.is_overdue(grain.start, cx) {
                grain.hurry(site, cx)
            } else {
                grain.step(pieces, Some(&mut hurts), site, cx)
            };
            if matches!(progress, Progress::Moving | Progress::Waiting) {
                grain.draw(matches!(progress, Progress::Moving), site, cx);
                site.grains.push(grain);
            } else {
                grain.end(progress, site, cx);
            }
        }
        for ((half_hearts, actor), mut cells) in hurts {
            cells.sort_unstable();
            for Bounds { min, max } in boxes(&cells) {
                // A little less than the cells, to spare whoever only touches them from the far side of a wall.
                let (min, max) = (min.centre().map(|c| c - 0.49), max.centre().map(|c| c + 0.49));
                cx.out.send(FlightAction::Hurt { min, max, half_hearts: half_hearts as f32, actor });
            }
        }
    }

    fn draw(&mut self, has_moved: bool, site: &mut Site, cx: &mut Context) {
        let pose = Pose::upright(self.at);
        match &self.picture {
            Some(picture) if has_moved => picture.move_to(pose, cx),
            Some(_) => {}
            None => {
                let centre = self.block.origin().centre();
                self.picture = site.show.draw([(&self.block, self.state)].into_iter(), centre, pose, cx);
            }
        }
    }

    /// Goes all the way down within this tick, and harms nothing.
    fn hurry(&mut self, site: &mut Site, cx: &mut Context) -> Progress {
        loop {
            self.velocity_m_s = [0.0, -TERMINAL_M_S, 0.0];
            match self.step(&[], None, site, cx) {
                Progress::Moving => {}
                Progress::Waiting if self.wait_ticks >= MAX_WAIT_TICKS => return Progress::Homeless,
                Progress::Waiting => {
                    self.wait_ticks += 1;
                    cx.world.want_all(cx.world.section_heights().map(|y| self.cell.chunk().section(y)));
                    return Progress::Waiting;
                }
                ended => return ended,
            }
        }
    }

    fn step(
        &mut self,
        pieces: &[Bounds],
        mut hurts: Option<&mut Hurts>,
        site: &mut Site,
        cx: &mut Context,
    ) -> Progress {
        let mut medium = site.medium(self.cell, cx);
        if medium == Medium::Awaited {
            return Progress::Waiting;
        } else if !medium.is_open() {
            if !self.find_room(site, cx) {
                return Progress::Homeless;
            }
            medium = site.medium(self.cell, cx);
        }
        let [x, y, z] = self.velocity_m_s;
        let y = (y - GAME_GRAVITY_M_S2 * TICK_S).max(-TERMINAL_M_S);
        self.velocity_m_s = [x, y, z];
        if medium == Medium::Liquid {
            (self.velocity_m_s, self.fell_from) = ([0.5 * x, y.clamp(-SINKING_M_S, 0.0), 0.5 * z], self.cell.y);
        }
        [0, 2].into_iter().for_each(|axis| self.drift(axis, site, cx));
        if self.velocity_m_s[1] > 0.0 {
            self.drift(1, site, cx);
            self.fell_from = self.fell_from.max(self.cell.y);
            return Progress::Moving;
        }
        let target = self.at[1] + self.velocity_m_s[1] * TICK_S;
        while target < f64::from(self.cell.y) + 0.5 {
            let below = self.cell.below();
            match site.medium(below, cx) {
                Medium::Awaited => return Progress::Waiting,
                Medium::Foliage => site.impacts.brush_aside(below, self.block.blame(), cx),
                Medium::Air => {}
                Medium::Liquid if !floats(self.state, cx) => {}
                Medium::Liquid | Medium::Solid => {
                    self.at[1] = f64::from(self.cell.y) + 0.5;
                    let has_gone_through = hurts.as_deref_mut().is_some_and(|hurts| self.hit_floor(hurts, site, cx));
                    return if has_gone_through {
                        Progress::Moving
                    } else {
                        self.settle(pieces, hurts.is_none(), site, cx)
                    };
                }
            }
            if target >= f64::from(self.cell.y) {
                break;
            }
            (self.cell, self.at[1]) = (below, f64::from(self.cell.y) - 1e-3);
            // Asked for early, so that it is there when the block is.
            if below.y & 15 == 15 {
                cx.world.want(below.offset(0, -16, 0).section());
            }
        }
        self.at[1] = target;
        if self.cell.y < *cx.world.heights().start() { Progress::InTheVoid } else { Progress::Moving }
    }

    /// Moves sideways or up, as far as the next thing in the way.
    fn drift(&mut self, axis: usize, site: &mut Site, cx: &mut Context) {
        let speed = self.velocity_m_s[axis].clamp(-TERMINAL_M_S, TERMINAL_M_S);
        let (direction, target) = (along(axis, if speed > 0.0 { 1 } else { -1 }), self.at[axis] + speed * TICK_S);
        while (target - self.cell.centre()[axis]).abs() > 0.5 {
            let next = self.cell + direction;
            match site.medium(next, cx) {
                Medium::Air | Medium::Liquid => {}
                Medium::Foliage => site.impacts.brush_aside(next, self.block.blame(), cx),
                Medium::Solid | Medium::Awaited => {
                    self.velocity_m_s[axis] = self.strike(next, direction, speed.abs(), site, cx).copysign(speed);
                    self.at[axis] = self.cell.centre()[axis];
                    return;
                }
            }
            self.cell = next;
        }
        self.at[axis] = target;
    }

    /// Returns the speed that is left, which is none unless the target gives way.
    fn strike(&self, pos: Pos, direction: Pos, speed_m_s: f64, site: &mut Site, cx: &mut Context) -> f64 {
        if speed_m_s < LEAST_BLOW_M_S {
            return 0.0;
        }
        let (striker, blame) = (Striker::block(self.state, cx.world.materials()), self.block.blame());
        let blow = Blow { pos, direction: Some(direction), striker, closing_m_s: speed_m_s, agent: Agent::Fall, blame };
        site.show.crash(self.cell, self.state, blow.energy_j());
        site.impacts.strike(blow, self.block.origin(), cx).map_or(0.0, |used| speed_m_s * (1.0 - used).sqrt())
    }

    /// True if the floor has given way.
    fn hit_floor(&mut self, hurts: &mut Hurts, site: &mut Site, cx: &mut Context) -> bool {
        let speed_m_s = -self.velocity_m_s[1];
        let fallen_m = f64::from(std::mem::replace(&mut self.fell_from, self.cell.y) - self.cell.y);
        let cushion = (0..CUSHION_DEPTH).take_while(|&d| site.heap.has(self.cell.offset(0, -1 - d, 0))).count() as i32;
        // Nobody stands on rubble that is not there yet, so higher up a fresh heap there is nobody to hurt.
        if cushion < CUSHION_DEPTH && cx.config.falling.hurt_entities {
            let hardness = cx.world.materials().table().block_of(self.state).hardness;
            let half_hearts = fall_damage(hardness, fallen_m, &cx.config.cave_ins);
            if half_hearts > 0 {
                hurts.entry((half_hearts, self.block.blame().actor)).or_default().push(self.cell);
            }
        }
        let left_m_s = self.strike(self.cell.offset(0, -1 - cushion, 0), along(1, -1), speed_m_s, site, cx);
        self.velocity_m_s = [0.0, -left_m_s, 0.0];
        cushion == 0 && left_m_s > 0.0
    }

    /// Slides one step down the heap if it is steeper than 45°, and otherwise stays.
    fn settle(&mut self, pieces: &[Bounds], is_hurried: bool, site: &mut Site, cx: &mut Context) -> Progress {
        let origin = self.block.origin();
        // Were it to settle under the piece that it held, it would wedge that piece upright again.
        let is_under_a_piece = || pieces.iter().any(|bounds| bounds.contains(self.cell));
        if self.cell == origin && !is_hurried && (site.clock < self.start + CRUSHED_WAIT_TICKS || is_under_a_piece()) {
            return Progress::Waiting;
        }
        let first = self.block.ticket().0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62;
        let is_afloat = floats(self.state, cx);
        for turn in (0..4).take_while(|_| self.slide_count < MAX_SLIDES) {
            let side = self.cell.step(Face::HORIZONTAL[(first as usize + turn) % 4]);
            let is_free = |medium| medium == Medium::Air || (medium == Medium::Liquid && !is_afloat);
            match site.medium(side.below(), cx) {
                Medium::Awaited if !is_hurried => return Progress::Waiting,
                medium if is_free(medium) && site.medium(side, cx).is_open() => {
                    self.slide_count += 1;
                    self.move_to(side.below());
                    return Progress::Moving;
                }
                _ => {}
            }
        }
        if self.is_fit(self.cell, cx) {
            Progress::AtRest
        } else if self.find_room(site, cx) {
            Progress::Moving
        } else {
            Progress::Homeless
        }
    }

    /// A block that could land where it started could fall for ever. So could two that swap places on a building.
    fn is_fit(&self, pos: Pos, cx: &Context) -> bool {
        let origin = self.block.origin();
        pos.y < origin.y || (pos.y == origin.y && pos != origin && !cx.world.is_built(pos.below()))
    }

    fn move_to(&mut self, pos: Pos) {
        (self.cell, self.at, self.fell_from) = (pos, pos.centre(), pos.y);
    }

    /// For a block whose cell is taken or unfit: the top of the rubble over it, else the nearest cell that it can reach
    /// through open cells and fresh rubble.
    fn find_room(&mut self, site: &mut Site, cx: &mut Context) -> bool {
        let mut top = self.cell;
        while self.is_fit(top.above(), cx) && site.heap.has_filled(top.above()) {
            top = top.above();
        }
        let ceiling = top.y.max(self.block.origin().y + 1);
        let may_dive = !floats(self.state, cx) || site.medium(self.block.origin(), cx) == Medium::Liquid;
        let mut seen = Vec::with_capacity(MAX_SEARCH + 6);
        seen.push(top);
        let mut next = 0;
        while let Some(&from) = seen.get(next).filter(|_| seen.len() < MAX_SEARCH) {
            next += 1;
            for pos in Face::ALL.map(|face| from.step(face)) {
                let medium = site.medium(pos, cx);
                let is_open = medium == Medium::Air || (medium == Medium::Liquid && may_dive);
                if is_open && self.is_fit(pos, cx) {
                    let fell_from = self.fell_from;
                    self.move_to(pos);
                    self.fell_from = fell_from;
                    return true;
                } else if pos.y <= ceiling && (is_open || site.heap.has_filled(pos)) && !seen.contains(&pos) {
                    seen.push(pos);
                }
            }
        }
        false
    }

    fn end(self, progress: Progress, site: &mut Site, cx: &mut Context) {
        let Self { block, state, cell, start, picture, .. } = self;
        site.show.hide(picture, cx);
        let (materials, ending) = (cx.world.materials(), cx.config.falling.ending);
        let traits = materials.traits(state);
        // The game would let a tree's leaves decay, and leave hanging whatever had landed on them.
        let withers = traits.classes.has(Classes::LEAVES)
            && materials.table().state(state).property("persistent") != Some("true");
        let origin = block.origin();
        match progress {
            Progress::AtRest if ending == Ending::Rubble && traits.is_solid() && !withers => {
                site.heap.add(Landing { block, pos: cell, state, start });
            }
            Progress::InTheVoid => cx.release(block, origin, false),
            _ => {
                let pos = if cx.world.is_loaded(cell.chunk()) { cell } else { origin };
                cx.release(block, pos, ending != Ending::Vanish);
            }
        }
    }
}
