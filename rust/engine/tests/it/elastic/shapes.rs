//! Materials and structures to test with.

use std::collections::BTreeMap;
use std::sync::Arc;

use corbel_engine::budget::Budget;
use corbel_engine::grid::{Face, Faces, Pos};
use corbel_engine::load::elastic::{Elastic, Options};
use corbel_engine::load::{Condition, LoadModel, Material, MaterialId, Member, Solve};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::cuboid;

pub const STONE: MaterialId = MaterialId(0);
pub const WOOD: MaterialId = MaterialId(1);
pub const METAL: MaterialId = MaterialId(2);
pub const SOIL: MaterialId = MaterialId(3);
pub const GLASS: MaterialId = MaterialId(4);
pub const WOOL: MaterialId = MaterialId(5);
pub const LEAVES: MaterialId = MaterialId(6);
pub const SLAB: MaterialId = MaterialId(7);
pub const FENCE: MaterialId = MaterialId(8);
/// Stone that is eight times as stiff against buckling.
pub const GRANITE: MaterialId = MaterialId(9);

pub const STEADY: Options = Options { buckling: false, shared_peak: false, wide_vectors: true };

pub fn materials() -> Arc<[Material]> {
    let material = |density_t_m3, tension_mpa, compression_mpa, modulus_gpa| Material {
        mass: 1.0,
        max_load: 1.0,
        blast_resistance: 1.0,
        density_t_m3,
        tension_mpa,
        compression_mpa,
        modulus_gpa,
        buckling_modulus_gpa: modulus_gpa,
        volume_m3: 1.0,
    };
    let (stone, wood) = (material(2.4, 3.0, 8.0, 10.0), material(0.6, 1.6, 3.0, 4.0));
    Arc::new([
        stone,
        wood,
        material(7.8, 50.0, 60.0, 40.0),
        material(1.6, 0.12, 0.6, 0.5),
        material(2.5, 1.0, 3.0, 1.0),
        material(0.2, 0.08, 0.15, 0.2),
        material(0.03, 0.08, 0.1, 0.2),
        Material { volume_m3: 0.5, ..stone },
        Material { volume_m3: 0.0625, ..wood },
        Material { buckling_modulus_gpa: 80.0, ..stone },
    ])
}

pub fn member(material: MaterialId) -> Member {
    Member { material, ground: Faces::NONE, condition: Condition::SOUND }
}

/// The member for that cell of a site whose ground is below y = 0.
pub fn standing(pos: Pos, material: MaterialId) -> Member {
    Member { ground: if pos.y == 0 { Faces::NONE.with(Face::Down) } else { Faces::NONE }, ..member(material) }
}

#[derive(Clone, Default)]
pub struct Shape {
    pub members: BTreeMap<Pos, Member>,
    pub loads_kn: BTreeMap<Pos, [f64; 3]>,
}

impl Shape {
    pub fn with(mut self, from: [i32; 3], to: [i32; 3], material: MaterialId) -> Self {
        self.members.extend(cuboid(from, to).cells().map(|pos| (pos, standing(pos, material))));
        self
    }

    pub fn without(mut self, from: [i32; 3], to: [i32; 3]) -> Self {
        for pos in cuboid(from, to).cells() {
            self.members.remove(&pos);
        }
        self
    }

    /// Fixes that face of the members in the box to ground.
    pub fn fixed(mut self, from: [i32; 3], to: [i32; 3], face: Face) -> Self {
        for pos in cuboid(from, to).cells() {
            self.members.entry(pos).and_modify(|member| member.ground = member.ground.with(face));
        }
        self
    }

    pub fn model(&self, options: Options) -> Elastic {
        let mut model = Elastic::new(materials(), options);
        self.members.iter().for_each(|(&pos, &member)| model.set(pos, Some(member)));
        self.loads_kn.iter().for_each(|(&pos, &force)| model.set_load(pos, force));
        model
    }

    pub fn solved(&self, options: Options) -> Elastic {
        let mut model = self.model(options);
        solve(&mut model);
        model
    }

    /// Without what floats.
    pub fn grounded(mut self) -> Self {
        for (pos, _) in self.model(STEADY).take_floating(&mut Budget::unlimited()) {
            self.members.remove(&pos);
            self.loads_kn.remove(&pos);
        }
        self
    }
}

/// Returns the work that it took.
pub fn solve(model: &mut dyn LoadModel) -> u64 {
    let mut budget = Budget::unlimited();
    model.take_floating(&mut budget);
    assert_eq!(model.solve(&mut budget), Solve::Done);
    budget.spent()
}

pub fn ratios(model: &dyn LoadModel) -> BTreeMap<Pos, f64> {
    model.stresses_above(-1.0).iter().map(|stress| (stress.pos, stress.ratio)).collect()
}

pub fn peak(model: &dyn LoadModel) -> f64 {
    model.peak().map_or(0.0, |stress| stress.ratio)
}

/// The promised accuracy: within 0.01, or 1% if that is more.
#[track_caller]
pub fn assert_close(found: &BTreeMap<Pos, f64>, exact: &BTreeMap<Pos, f64>, what: &str) {
    assert!(found.keys().eq(exact.keys()), "{what}: {} members where {} were expected", found.len(), exact.len());
    for ((pos, found), exact) in found.iter().zip(exact.values()) {
        assert!((found - exact).abs() <= 0.01 * exact.max(1.0), "{what}: {found} at {pos} where {exact} is exact");
    }
}

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn below(&mut self, limit: i32) -> i32 {
        self.0.random_range(0..limit)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as i32) as usize]
    }

    pub fn material(&mut self) -> MaterialId {
        self.pick(&[STONE, WOOD, METAL, SOIL, GLASS, WOOL, LEAVES, SLAB, FENCE])
    }

    pub fn force_kn(&mut self) -> [f64; 3] {
        [(); 3].map(|()| f64::from(self.below(101) - 50))
    }
}

/// Blocks of every material, scattered through a box: all kinds of joint, and the worst contrasts in stiffness.
pub fn rubble(dice: &mut Dice, size: [i32; 3], percent_full: i32) -> Shape {
    let mut shape = Shape::default();
    for pos in cuboid([0; 3], size.map(|side| side - 1)).cells() {
        if dice.below(100) < percent_full {
            shape.members.insert(pos, standing(pos, dice.material()));
            if dice.below(50) == 0 {
                shape.loads_kn.insert(pos, dice.force_kn());
            }
        }
    }
    shape.grounded()
}

/// Posts, beams and plates of any material, each growing out of those before.
pub fn scaffold(dice: &mut Dice, piece_count: usize) -> Shape {
    let mut shape = Shape::default().with([0, 0, 0], [0, 8, 0], STONE);
    for _ in 0..piece_count {
        let from = dice.pick(&shape.members.keys().copied().collect::<Vec<_>>());
        let mut reach = [0; 3];
        for _ in 0..dice.pick(&[1, 1, 2]) {
            reach[dice.below(3) as usize] = dice.below(19) - 9;
        }
        let to = from + Pos::from(reach);
        shape = shape.with(from.into(), [to.x, to.y.max(0), to.z], dice.material());
    }
    shape
}

/// Stone walls with windows, a wooden floor every four blocks, a balcony and a stair roof.
pub fn house(side: i32, storey_count: i32) -> Shape {
    let (far, top) = (side - 1, 4 * storey_count);
    let mut shape =
        Shape::default().with([0, 0, 0], [far, top, far], STONE).without([1, 0, 1], [far - 1, top, far - 1]);
    for y in (4..=top).step_by(4) {
        shape = shape.with([1, y, 1], [far - 1, y, far - 1], WOOD);
        for x in (2..far - 2).step_by(4) {
            shape = shape.with([x, y - 2, 0], [x + 1, y - 1, 0], GLASS).without([x, y - 2, far], [x + 1, y - 1, far]);
        }
    }
    for step in 0..(side + 1) / 2 {
        for x in [step, far - step] {
            shape = shape.with([x, top + 1 + step, 0], [x, top + 1 + step, far], WOOD);
        }
    }
    shape.with([-3, 4, 2], [-1, 4, 5], SLAB)
}
