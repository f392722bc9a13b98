//! Load models: what each built block carries, and which give way. They know cells and materials, and nothing of the game.

pub mod classic;
pub mod elastic;
pub mod settle;

use crate::budget::Budget;
use crate::grid::{Face, Faces, Pos};

pub const GRAVITY_M_S2: f64 = 9.81;

/// An index into the list of materials that a model was made with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(pub u16);

/// What a block is made of, and how much of its cell it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Classic model: the block's weight and what it can carry, in the same arbitrary unit.
    pub mass: f64,
    pub max_load: f64,
    /// Divides a blast's intensity. About 1 for wood; not the game's figure.
    pub blast_resistance: f64,
    pub density_t_m3: f64,
    pub tension_mpa: f64,
    pub compression_mpa: f64,
    /// Shares load between blocks. Moduli are drawn together, which keeps the system well conditioned.
    pub modulus_gpa: f64,
    /// The true modulus, for buckling.
    pub buckling_modulus_gpa: f64,
    pub volume_m3: f64,
}

/// What has happened to one block. It scales strength and never stiffness, so a change needs no new solve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    /// From 0 (sound) to 1 (no strength left).
    pub damage: f64,
    pub reinforcement: f64,
    pub heat_factor: f64,
}

impl Condition {
    pub const SOUND: Condition = Condition { damage: 0.0, reinforcement: 1.0, heat_factor: 1.0 };

    pub fn strength_factor(self) -> f64 {
        self.reinforcement * self.heat_factor * (1.0 - self.damage)
    }
}

/// A block as a load model sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub material: MaterialId,
    /// The faces that are fixed to ground. An anchor has one although the cell there may be empty or another member.
    pub ground: Faces,
    pub condition: Condition,
}

/// How a block is loaded, where that is worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Compression,
    Tension,
    Bending,
    Shear,
    Buckling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stress {
    pub pos: Pos,
    /// Load over limit. Above 1 the block is overloaded; exactly 1 holds.
    pub ratio: f64,
    pub mode: Mode,
}

/// What a block does to the ground at one of its faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    pub pos: Pos,
    pub face: Face,
    /// The force on the ground; its y is negative under a weight.
    pub force_kn: [f64; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Solve {
    /// The stresses are those of the present members.
    Done,
    /// The budget ran out. Call again, with or without edits between.
    Paused,
    /// The iteration limit came before convergence. Nothing may be broken on these stresses.
    Unconverged,
}

/// Any number of structures, connected or not. The answer depends on the members and loads alone: caches and the order
/// of edits change the cost, and the result only within the model's tolerance.
pub trait LoadModel: Send + Sync {
    /// Adds, changes or removes a member. Cheap: the work waits for the next solve.
    fn set(&mut self, pos: Pos, member: Option<Member>);

    fn member(&self, pos: Pos) -> Option<Member>;

    fn member_count(&self) -> usize;

    /// Every member's position, in canonical order.
    fn positions(&self) -> Vec<Pos>;

    /// Sets the outside force at a member's centre, in place of the last one. It goes when the member does.
    fn set_load(&mut self, pos: Pos, force_kn: [f64; 3]);

    /// Removes and returns, in canonical order, the members that have no chain of joints to the ground.
    /// It always finishes, and charges the budget for what it did.
    fn take_floating(&mut self, budget: &mut Budget) -> Vec<(Pos, Member)>;

    /// Brings the stresses up to date. [`Self::take_floating`] must have run since the last edit.
    fn solve(&mut self, budget: &mut Budget) -> Solve;

    /// Like [`Self::solve`], but may stop as soon as it knows that something fails. Only [`Self::failing`] is then valid.
    fn solve_for_failure(&mut self, budget: &mut Budget) -> Solve {
        self.solve(budget)
    }

    /// Valid from a finished solve until the next edit, like all that follows.
    fn stress(&self, pos: Pos) -> Option<Stress>;

    /// The stress tensor, averaged over the member's cell, if the model knows of one. Tension is positive.
    fn tensor_kpa(&self, _pos: Pos) -> Option<[[f64; 3]; 3]> {
        None
    }

    /// The members whose ratio is above the threshold, in canonical order.
    fn stresses_above(&self, ratio: f64) -> Vec<Stress>;

    /// The greatest ratio; the first in canonical order among equals.
    fn peak(&self) -> Option<Stress>;

    /// The members that the next round of failure removes, in canonical order. Empty when nothing is overloaded.
    fn failing(&self) -> Vec<Stress>;

    /// For use after a pause. Edits that come faster than a structure can be solved would put its verdict off for ever,
    /// so now and then this gives what was failing when the last solve began, in canonical order.
    fn take_overdue(&mut self) -> Vec<Stress> {
        Vec::new()
    }

    /// In canonical order.
    fn reactions(&self) -> Vec<Reaction>;

    /// A copy with warm caches, for asking "what if".
    fn fork(&self) -> Box<dyn LoadModel>;

    fn heap_bytes(&self) -> usize;
}

fn bytes_of<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
