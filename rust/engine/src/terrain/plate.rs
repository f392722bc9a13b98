//! What a cave's roof can carry. Like a plate under a point load, one that is `h` thick takes
//! `tensile strength × h² / 1.5` of the weight that stands near one place, however wide the cave.

use super::facts::Facts;
use crate::grid::{Bounds, Pos};
use crate::hash::HashMap;
use crate::materials::Materials;
use crate::world::{View, World};

/// Ground that is solid for longer than this carries anything.
pub(super) const MAX_THICKNESS: i32 = 12;
/// Rock that reaches this far down beside a void is the cave's wall, and not just a thicker part of its roof.
pub(super) const WALL_HEIGHT: i32 = 8;
const POINT_LOAD_FACTOR: f64 = 1.5;
const KN_M2_PER_MPA: f64 = 1000.0;

/// The ground under one footing, where there is a void below it.
#[derive(Clone, Copy)]
pub(super) struct Plate {
    pub thickness: i32,
    pub capacity_kn: f64,
}

impl Plate {
    /// Footings within this many cells load it as one.
    pub fn radius(self) -> i32 {
        self.thickness.max(2)
    }
}

pub(super) struct Plates<'a> {
    pub view: View<'a>,
    /// Cell visits since this was last reset.
    pub work: u64,
    materials: &'a Materials,
    known: HashMap<Pos, Option<Plate>>,
    /// Sorted cells that are taken to be empty, and one that is taken to be built.
    supposed: (&'a [Pos], Option<Pos>),
}

impl<'a> Plates<'a> {
    pub fn new(world: &'a World) -> Self {
        Self::supposing(world, &[], None)
    }

    pub fn supposing(world: &'a World, gone: &'a [Pos], placed: Option<Pos>) -> Self {
        Self {
            view: world.view(),
            work: 0,
            materials: world.materials(),
            known: HashMap::default(),
            supposed: (gone, placed),
        }
    }

    pub fn facts(&mut self, pos: Pos) -> Facts {
        self.work += 1;
        if self.supposed.0.binary_search(&pos).is_ok() {
            return Facts::EMPTY;
        } else if self.supposed.1 == Some(pos) {
            return Facts::SOLID.with(Facts::BUILT, true);
        }
        self.view.cell(pos).map_or(Facts::UNSEEN, |cell| Facts::of(cell, false))
    }

    /// `None` if the cell is not natural ground, or needs to span nothing.
    pub fn under(&mut self, ground: Pos) -> Option<Plate> {
        if let Some(&known) = self.known.get(&ground) {
            return known;
        }
        let plate = self.measure(ground);
        self.known.insert(ground, plate);
        plate
    }

    fn measure(&mut self, ground: Pos) -> Option<Plate> {
        let (mut thickness, mut tension_sum_mpa) = (0, 0.0);
        loop {
            let here = ground.offset(0, -thickness, 0);
            let facts = self.facts(here);
            if !facts.joins() {
                break;
            }
            // A built block under the roof takes the weight on, and is the load model's to judge.
            if facts.is(Facts::FLOATING) || facts.is(Facts::BUILT) || thickness == MAX_THICKNESS {
                return None;
            }
            let marks = self.view.marks(here);
            if marks.pinned || marks.anchored {
                return None;
            }
            tension_sum_mpa += self.materials.material(self.view.cell(here)?.state).tension_mpa;
            thickness += 1;
        }
        let capacity_kn = tension_sum_mpa * KN_M2_PER_MPA * f64::from(thickness) / POINT_LOAD_FACTOR;
        (thickness > 0 && !self.has_wall_near(ground.offset(0, -thickness, 0), (thickness + 1) / 2))
            .then_some(Plate { thickness, capacity_kn })
    }

    /// Weight spreads as it goes down, so a wall or a prop this near to the top of the void takes it without any bending.
    fn has_wall_near(&mut self, void: Pos, radius: i32) -> bool {
        let height = (1..WALL_HEIGHT).find(|&dy| self.facts(void.offset(0, -dy, 0)).joins()).unwrap_or(WALL_HEIGHT);
        let mut tops = Bounds::between(void.offset(-radius, 0, -radius), void.offset(radius, 0, radius)).cells();
        tops.any(|top| (0..height).all(|dy| self.facts(top.offset(0, -dy, 0)).joins()))
    }
}
