//! The members, and how each has moved.

use std::sync::Arc;

use super::cells::{Around, Cells, VACANT};
use super::joint::{Action, Direction, Fabric, Motion, Rating, STILL, Vector, add_to, carried, stiffness_kn_m};
use super::outline::{NO_REGION, Region};
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::load::{Member, Mode, Stress, bytes_of};

/// A member's place in the lists of a [`Site`]. It is reused once the member has gone.
pub type Id = u32;

#[derive(Clone, Copy)]
pub struct Block {
    pub pos: Pos,
    pub member: Member,
    pub motion: Motion,
    /// Its strength factor when its structure was last solved whole.
    pub judged_strength: f32,
    pub region: Region,
}

impl Block {
    pub fn strength_factor(&self) -> f64 {
        self.member.condition.strength_factor()
    }
}

#[derive(Clone)]
pub struct Site {
    pub fabrics: Arc<[Fabric]>,
    pub cells: Cells,
    pub blocks: Vec<Block>,
    /// The ratio is -1 for an id that is not in use.
    pub ratings: Vec<Rating>,
    pub loads_kn: HashMap<Id, Vector>,
    /// The share of its buckling load that a member bears, where that is much.
    buckling: HashMap<Id, f32>,
    unused: Vec<Id>,
}

impl Site {
    pub fn new(fabrics: Arc<[Fabric]>) -> Self {
        let (cells, loads_kn, buckling) = Default::default();
        Self { fabrics, cells, blocks: Vec::new(), ratings: Vec::new(), loads_kn, buckling, unused: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.blocks.len() - self.unused.len()
    }

    pub fn block(&self, id: Id) -> &Block {
        &self.blocks[id as usize]
    }

    pub fn fabric(&self, id: Id) -> &Fabric {
        &self.fabrics[usize::from(self.block(id).member.material.0)]
    }

    pub fn insert(&mut self, pos: Pos, member: Member, around: &Around) -> Id {
        // Starting as part of a neighbour leaves the solve little to do.
        let motion = Direction::joined(around.present).next().map_or(STILL, |direction| {
            carried(&self.block(around.numbers[usize::from(direction.0)]).motion, direction.vector().map(|c| -c))
        });
        let block = Block { pos, member, motion, judged_strength: 1.0, region: NO_REGION };
        let id = self.unused.pop().unwrap_or_else(|| {
            // Doubling would leave up to half of the largest lists idle.
            if self.blocks.len() == self.blocks.capacity() {
                let more = self.blocks.len() / 8 + 4;
                self.blocks.reserve_exact(more);
                self.ratings.reserve_exact(more);
            }
            self.blocks.push(block);
            self.ratings.push(Rating::UNLOADED);
            self.blocks.len() as Id - 1
        });
        (self.blocks[id as usize], self.ratings[id as usize]) = (block, Rating::UNLOADED);
        self.cells.extend([(pos, id)]);
        id
    }

    pub fn remove(&mut self, id: Id) {
        self.cells.remove(self.block(id).pos);
        self.ratings[id as usize].ratio = -1.0;
        self.loads_kn.remove(&id);
        self.buckling.remove(&id);
        self.unused.push(id);
    }

    /// What each of a member's joints does to it, with the member at the other end or [`VACANT`] for ground.
    pub fn actions<'a>(&'a self, id: Id, around: &'a Around) -> impl Iterator<Item = (Id, Action)> + 'a {
        let (block, rigidity) = (self.block(id), self.fabric(id).rigidity_kn);
        let joints = Direction::joined(around.present).map(move |direction| {
            let other = around.numbers[usize::from(direction.0)];
            let stiffness = stiffness_kn_m(direction, rigidity, self.fabric(other).rigidity_kn);
            (other, Action::new(direction, stiffness, &block.motion, &self.block(other).motion))
        });
        joints.chain(
            block.member.ground.iter().map(move |face| (VACANT, self.ground_action(id, Direction::through(face)))),
        )
    }

    pub fn ground_action(&self, id: Id, direction: Direction) -> Action {
        Action::new(direction, self.fabric(id).rigidity_kn, &self.block(id).motion, &STILL)
    }

    /// Weight and outside force.
    pub fn load_kn(&self, id: Id) -> Vector {
        let [x, y, z] = self.loads_kn.get(&id).copied().unwrap_or_default();
        [x, y - self.fabric(id).weight_kn, z]
    }

    /// Rates a member from the motions as they stand, and returns the load on it that they leave unbalanced.
    pub fn rate(&mut self, id: Id) -> Motion {
        let (block, [x, y, z]) = (self.block(id), self.load_kn(id));
        let (mut rating, mut unbalanced) = (Rating::UNLOADED, [x, y, z, 0.0, 0.0, 0.0]);
        let limits = self.fabric(id).limits(block.strength_factor());
        for (_, action) in self.actions(id, &self.cells.around(block.pos)) {
            rating = rating.or_worse(action.rate(&limits));
            add_to(&mut unbalanced, &action.at_centre());
        }
        self.set_rating(id, rating);
        unbalanced
    }

    /// Stores the rating of a member's joints, unless buckling is the greater danger.
    pub fn set_rating(&mut self, id: Id, rating: Rating) {
        let buckling = self.buckling.get(&id).map(|&ratio| Rating { ratio, mode: Mode::Buckling });
        self.ratings[id as usize] = buckling.map_or(rating, |buckling| rating.or_worse(buckling));
    }

    pub fn set_buckling(&mut self, id: Id, ratio: Option<f32>) {
        if let Some(ratio) = ratio {
            self.buckling.insert(id, ratio);
        } else if !self.buckling.is_empty() {
            self.buckling.remove(&id);
        }
    }

    /// The force in a joint that would change the member's ratio by 1, or by all of it if that is more.
    pub fn scale_kn(&self, id: Id) -> f64 {
        let capacity_kn = self.fabric(id).capacity_kn(self.block(id).strength_factor());
        capacity_kn * f64::from(self.ratings[id as usize].ratio.max(1.0))
    }

    /// The member's region, or a neighbour's if it is too new to have one.
    pub fn region_near(&self, id: Id) -> Option<Region> {
        let region = |id| Some(self.block(id).region).filter(|&region| region != NO_REGION);
        region(id).or_else(|| self.cells.around(self.block(id).pos).neighbours().find_map(region))
    }

    pub fn stress(&self, id: Id) -> Stress {
        let Rating { ratio, mode } = self.ratings[id as usize];
        Stress { pos: self.block(id).pos, ratio: f64::from(ratio), mode }
    }

    pub fn heap_bytes(&self) -> usize {
        let maps =
            self.loads_kn.capacity() * size_of::<(Id, Vector)>() + self.buckling.capacity() * size_of::<(Id, f32)>();
        self.cells.heap_bytes() + bytes_of(&self.blocks) + bytes_of(&self.ratings) + bytes_of(&self.unused) + maps
    }
}
