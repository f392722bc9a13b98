//! What a cell of the world is to a load model.

use std::collections::BTreeMap;

use crate::grid::{ChunkPos, Face, Faces, Pos, SectionPos};
use crate::load::{Condition, Member};
use crate::materials::{Classes, Role};
use crate::world::{Cell, View, World};

const UNBREAKABLE: Condition = Condition { reinforcement: 1e12, ..Condition::SOUND };

/// The moving parts of a piston count too. As rigid ground they would draw load from a whole building.
pub fn is_member(world: &World, cell: Cell) -> bool {
    let is_piston_part =
        || matches!(world.materials().table().block_of(cell.state).path(), "piston_head" | "moving_piston");
    cell.built || cell.traits.classes.has(Classes::FLOATING) && is_piston_part()
}

fn is_ground(world: &World, cell: Cell) -> bool {
    cell.traits.is_solid() && !is_member(world, cell) && !cell.traits.classes.has(Classes::LEAVES)
}

/// Whether it can hold a member without being one.
pub fn may_hold(world: &World, cell: Cell) -> bool {
    is_ground(world, cell) || cell.traits.role == Role::Liquid
}

/// Whether debris stops at a cell in which it has found no member.
pub fn stops_debris(world: &World, pos: Pos) -> bool {
    world.cell(pos).is_none_or(|cell| is_ground(world, cell))
}

pub enum Reading {
    /// A section that it depends on is on its way.
    Awaited,
    Absent,
    Present(Member),
}

pub struct Reader<'a> {
    world: &'a World,
    view: View<'a>,
    /// Read in place of what the world has.
    supposed: Option<&'a BTreeMap<Pos, Cell>>,
    /// Of the last member read: the members that it touches by a face, an edge or a corner,
    pub neighbours: Vec<Pos>,
    /// the chunks beside it that are not loaded,
    pub unloaded: Vec<ChunkPos>,
    /// and, if it is pinned, what it would be without the pin.
    pub unpinned: Option<Member>,
}

impl<'a> Reader<'a> {
    pub fn new(world: &'a World, supposed: Option<&'a BTreeMap<Pos, Cell>>) -> Self {
        Self { world, view: world.view(), supposed, neighbours: Vec::new(), unloaded: Vec::new(), unpinned: None }
    }

    pub fn into_awaited(self) -> Vec<SectionPos> {
        self.view.into_gaps().awaited
    }

    #[inline]
    fn cell(&mut self, pos: Pos) -> Option<Cell> {
        self.supposed.and_then(|supposed| supposed.get(&pos).copied()).or_else(|| self.view.cell(pos))
    }

    pub fn read(&mut self, pos: Pos) -> Reading {
        self.neighbours.clear();
        self.unloaded.clear();
        self.unpinned = None;
        let world = self.world;
        let cell = match self.cell(pos) {
            Some(cell) if is_member(world, cell) => cell,
            None if world.is_loaded(pos.chunk()) => return Reading::Awaited,
            _ => return Reading::Absent,
        };
        let mut is_awaited = false;
        for at in pos.around() {
            match self.cell(at) {
                Some(other) => self.neighbours.extend(is_member(world, other).then_some(at)),
                None if world.is_loaded(at.chunk()) => is_awaited = true,
                None => self.unloaded.push(at.chunk()),
            }
        }
        if is_awaited {
            return Reading::Awaited;
        }
        if cell.traits.classes.has(Classes::FLOATING) {
            return Reading::Present(Member { condition: UNBREAKABLE, ..world.materials().anchor() });
        }
        let is_afloat = cell.traits.classes.has(Classes::BUOYANT)
            && self.cell(pos.below()).is_some_and(|below| below.traits.role == Role::Liquid);
        let is_held_by = |face: &Face| self.cell(pos.step(*face)).is_none_or(|other| is_ground(world, other));
        let ground: Faces = Face::ALL.into_iter().filter(is_held_by).collect();
        let marks = self.view.marks(pos);
        let condition = Condition { heat_factor: world.weakening(pos), ..marks.condition() };
        let mut member = Member { material: cell.traits.material, ground, condition };
        if is_afloat || marks.anchored || !self.unloaded.is_empty() {
            member.ground = ground.with(Face::Down);
        }
        // Taking the unknown for rigid ground draws load to this block that it may never really carry.
        if !self.unloaded.is_empty() {
            member.condition = UNBREAKABLE;
        }
        if marks.pinned {
            self.unpinned = Some(member);
            member = Member { ground: ground.with(Face::Down), condition: UNBREAKABLE, ..member };
        }
        Reading::Present(member)
    }
}
