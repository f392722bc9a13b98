//! The physics of one joint, in metres, tonnes and kN.

use crate::grid::{Face, Pos};
use crate::load::{GRAVITY_M_S2, Material, Mode};

const SHEAR_SHARE: f64 = 0.4;
const BENDING_SHARE: f64 = 1.0 / 12.0;
const TORSION_SHARE: f64 = 0.4 * 0.141;
/// Stress over moment, and over torque, in a unit square.
const BENDING_STRESS: f64 = 6.0;
const TORSION_STRESS: f64 = 4.8;
const FRICTION: f64 = 0.6;
/// A block with no strength left is given this much, so that its ratio is large and finite.
const LEAST_STRENGTH_KPA: f64 = 1e-6;

/// A translation and a small rotation, or a force and a moment.
pub type Motion = [f64; 6];
pub type Vector = [f64; 3];

pub const STILL: Motion = [0.0; 6];

/// One of the 27 cells of a 3 × 3 × 3 cube, seen from its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(pub u8);

/// For each direction, the cells between the middle and that neighbour.
const BETWEEN: [u32; 27] = {
    let mut table = [0; 27];
    let mut pair = 0;
    while pair < 27 * 27 {
        let (far, near) = (Direction((pair % 27) as u8), Direction((pair / 27) as u8));
        let (a, b) = (far.offset(), near.offset());
        let on_the_way = (b.x == 0 || b.x == a.x) && (b.y == 0 || b.y == a.y) && (b.z == 0 || b.z == a.z);
        if on_the_way && near.0 != far.0 && near.0 != Direction::HERE.0 {
            table[far.0 as usize] |= 1 << near.0;
        }
        pair += 1;
    }
    table
};

/// For each direction: the offset, the unit normal, the contact factor's inverse, and the factor over the length.
const GEOMETRY: [(Vector, Vector, f64, f64); 27] = {
    let mut table = [([0.0; 3], [0.0; 3], 1.0, 1.0); 27];
    let mut i = 0;
    while i < 27 {
        let Pos { x, y, z } = Direction(i as u8).offset();
        let (factor, length) = match x * x + y * y + z * z {
            2 => (0.5, std::f64::consts::SQRT_2),
            3 => (0.25, 1.732_050_807_568_877_2),
            _ => (1.0, 1.0),
        };
        let d = [x as f64, y as f64, z as f64];
        table[i] = (d, [d[0] / length, d[1] / length, d[2] / length], 1.0 / factor, factor / length);
        i += 1;
    }
    table
};

impl Direction {
    pub const HERE: Direction = Direction(13);

    pub const fn of(offset: Pos) -> Self {
        Self((13 + offset.x + 3 * offset.y + 9 * offset.z) as u8)
    }

    pub const fn through(face: Face) -> Self {
        Self::of(face.normal())
    }

    pub const fn offset(self) -> Pos {
        let i = self.0 as i32;
        Pos::new(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1)
    }

    pub const fn vector(self) -> Vector {
        GEOMETRY[self.0 as usize].0
    }

    /// How many times smaller than a face the contact is.
    #[inline(always)]
    pub const fn narrowness(self) -> f64 {
        GEOMETRY[self.0 as usize].2
    }

    /// The directions whose bits are set.
    pub fn each(mask: u32) -> impl Iterator<Item = Direction> {
        bits(u64::from(mask)).map(|bit| Direction(bit as u8))
    }

    /// Of the neighbours present, those that the middle block has a joint with.
    pub fn joined(present: u32) -> impl Iterator<Item = Direction> {
        let open = (0..27).fold(0, |open, i| open | u32::from(present & BETWEEN[i] == 0) << i);
        Self::each(present & open & !(1 << Self::HERE.0))
    }
}

/// The places of the set bits, lowest first.
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// A material in the units of the solve.
#[derive(Clone, Copy, Debug)]
pub struct Fabric {
    pub weight_kn: f64,
    pub section_m2: f64,
    /// Modulus times section.
    pub rigidity_kn: f64,
    pub buckling_rigidity_kn: f64,
    pub tension_kpa: f64,
    pub compression_kpa: f64,
}

/// What a face joint of one block can bear.
pub struct Limits {
    tension_kn: f64,
    per_tension_kn: f64,
    per_compression_kn: f64,
}

impl Fabric {
    pub fn of(material: &Material) -> Self {
        // Whatever a material says, the system stays finite and positive definite.
        let within = |value: f64, low: f64, high: f64| if value.is_nan() { low } else { value.clamp(low, high) };
        let section_m2 = within(material.volume_m3, 0.25, 1.0);
        let rigidity = |gpa: f64| within(gpa, 1e-4, 1e4) * 1e6 * section_m2;
        Self {
            weight_kn: within(material.density_t_m3 * material.volume_m3, 0.0, 1e9) * GRAVITY_M_S2,
            section_m2,
            rigidity_kn: rigidity(material.modulus_gpa),
            buckling_rigidity_kn: rigidity(material.buckling_modulus_gpa),
            tension_kpa: within(material.tension_mpa, 0.0, 1e15) * 1e3,
            compression_kpa: within(material.compression_mpa, 0.0, 1e15) * 1e3,
        }
    }

    #[inline]
    pub fn limits(&self, strength_factor: f64) -> Limits {
        let limit = |strength_kpa: f64| self.section_m2 * (strength_kpa * strength_factor).max(LEAST_STRENGTH_KPA);
        let tension_kn = limit(self.tension_kpa);
        Limits { tension_kn, per_tension_kn: 1.0 / tension_kn, per_compression_kn: 1.0 / limit(self.compression_kpa) }
    }

    /// The force that takes a face joint of this block to its weaker limit.
    pub fn capacity_kn(&self, strength_factor: f64) -> f64 {
        self.section_m2 * (self.tension_kpa.min(self.compression_kpa) * strength_factor).max(LEAST_STRENGTH_KPA)
    }
}

#[inline]
pub fn stiffness_kn_m(direction: Direction, rigidity_kn: f64, other_rigidity_kn: f64) -> f64 {
    GEOMETRY[direction.0 as usize].3 * 2.0 * (rigidity_kn * other_rigidity_kn) / (rigidity_kn + other_rigidity_kn)
}

/// What a joint does to one of its two blocks, at the joint's midpoint.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    pub direction: Direction,
    pub force_kn: Vector,
    pub moment_kn_m: Vector,
    /// Tension is positive.
    pub axial_kn: f64,
    pub torque_kn_m: f64,
    shear: Vector,
    bending: Vector,
}

impl Action {
    #[inline(always)]
    pub fn new(direction: Direction, stiffness_kn_m: f64, own: &Motion, other: &Motion) -> Self {
        let (d, n, ..) = GEOMETRY[direction.0 as usize];
        let swing = cross(triple(|i| 0.5 * (own[3 + i] + other[3 + i])), d);
        let gap = triple(|i| stiffness_kn_m * (other[i] - own[i] - swing[i]));
        let turn = triple(|i| stiffness_kn_m * (other[3 + i] - own[3 + i]));
        let (axial_kn, twist) = (dot(gap, n), dot(turn, n));
        let shear = triple(|i| SHEAR_SHARE * (gap[i] - axial_kn * n[i]));
        let bending = triple(|i| BENDING_SHARE * (turn[i] - twist * n[i]));
        let torque_kn_m = TORSION_SHARE * twist;
        Self {
            direction,
            force_kn: triple(|i| shear[i] + axial_kn * n[i]),
            moment_kn_m: triple(|i| bending[i] + torque_kn_m * n[i]),
            axial_kn,
            torque_kn_m,
            shear,
            bending,
        }
    }

    #[inline(always)]
    pub fn shear_kn(&self) -> f64 {
        length(self.shear)
    }

    #[inline(always)]
    pub fn bending_kn_m(&self) -> f64 {
        length(self.bending)
    }

    /// The force, and the moment about the block's centre.
    #[inline(always)]
    pub fn at_centre(&self) -> Motion {
        let (f, m) = (self.force_kn, self.moment_kn_m);
        let lever = cross(self.direction.vector(), f);
        [f[0], f[1], f[2], m[0] + 0.5 * lever[0], m[1] + 0.5 * lever[1], m[2] + 0.5 * lever[2]]
    }

    #[inline(always)]
    pub fn force_squared(&self) -> f64 {
        dot(self.force_kn, self.force_kn)
    }

    /// The most that this action, added to any other, can change a stress, times the joint's area.
    #[inline(always)]
    pub fn severity_kn(&self) -> f64 {
        let normal = self.axial_kn.abs() + BENDING_STRESS * self.bending_kn_m();
        normal.max(self.shear_kn() + TORSION_STRESS * self.torque_kn_m.abs())
    }

    /// Twice the energy that the joint stores, times its stiffness.
    pub fn effort(&self) -> f64 {
        self.axial_kn * self.axial_kn
            + dot(self.shear, self.shear) / SHEAR_SHARE
            + dot(self.bending, self.bending) / BENDING_SHARE
            + self.torque_kn_m * self.torque_kn_m / TORSION_SHARE
    }

    /// Adds this joint's part of the block's stress tensor, averaged over its cell.
    #[inline]
    pub fn add_stress(&self, tensor_kpa: &mut [Vector; 3]) {
        let (d, f) = (self.direction.vector(), self.force_kn);
        for (a, row) in tensor_kpa.iter_mut().enumerate() {
            *row = triple(|b| row[b] + 0.25 * (d[a] * f[b] + d[b] * f[a]));
        }
    }

    #[inline(always)]
    pub fn rate(&self, limits: &Limits) -> Rating {
        // As for a face joint with the same stresses. The factor is a power of two, so nothing is rounded.
        let scale = self.direction.narrowness();
        let (axial, flexure) = (scale * self.axial_kn, scale * BENDING_STRESS * self.bending_kn_m());
        let sliding = scale * (self.shear_kn() + TORSION_STRESS * self.torque_kn_m.abs());
        let crushed = (flexure - axial) * limits.per_compression_kn;
        let torn = (flexure + axial) * limits.per_tension_kn;
        let slid = sliding / (limits.tension_kn + FRICTION * if axial < 0.0 { -axial } else { 0.0 });
        let (normal, mode) = if torn > crushed { (torn, Mode::Tension) } else { (crushed, Mode::Compression) };
        let mode = if flexure > axial.abs() { Mode::Bending } else { mode };
        Rating { ratio: normal as f32, mode }.or_worse(Rating { ratio: slid as f32, mode: Mode::Shear })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub ratio: f32,
    pub mode: Mode,
}

impl Rating {
    pub const UNLOADED: Rating = Rating { ratio: 0.0, mode: Mode::Compression };

    #[inline(always)]
    pub fn or_worse(self, other: Rating) -> Rating {
        if other.ratio > self.ratio { other } else { self }
    }
}

/// The ratio that an unbalanced force and moment would give a joint of that capacity.
#[inline]
pub fn imbalance(unbalanced: &Motion, capacity_kn: f64) -> f64 {
    let [fx, fy, fz, mx, my, mz] = *unbalanced;
    (length([fx, fy, fz]) + BENDING_STRESS * length([mx, my, mz])) / capacity_kn
}

/// The motion of a point that is rigidly attached at that offset.
#[inline(always)]
pub fn carried(motion: &Motion, offset: Vector) -> Motion {
    let [x, y, z, rx, ry, rz] = *motion;
    let swing = cross([rx, ry, rz], offset);
    [x + swing[0], y + swing[1], z + swing[2], rx, ry, rz]
}

/// A force and moment that act at that offset, as they act here.
#[inline(always)]
pub fn gathered(load: &Motion, offset: Vector) -> Motion {
    let [x, y, z, mx, my, mz] = *load;
    let lever = cross(offset, [x, y, z]);
    [x, y, z, mx + lever[0], my + lever[1], mz + lever[2]]
}

#[inline(always)]
pub fn add_to(sum: &mut Motion, part: &Motion) {
    for (sum, part) in sum.iter_mut().zip(part) {
        *sum += part;
    }
}

#[inline(always)]
pub fn triple(f: impl Fn(usize) -> f64) -> Vector {
    [f(0), f(1), f(2)]
}

#[inline(always)]
pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub fn length(a: Vector) -> f64 {
    dot(a, a).sqrt()
}

#[inline(always)]
fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
