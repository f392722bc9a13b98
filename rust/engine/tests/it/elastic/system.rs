//! The elastic model written out plainly as one matrix, sharing no code with the engine's. The benchmarks use it too.

use std::collections::BTreeMap;

use corbel_engine::grid::{Bounds, Pos};
use corbel_engine::load::{GRAVITY_M_S2, Material, Member};

type Form = [f64; 12];

/// A joint's six springs: axial, two in shear, torsion and two in bending. Each has its stiffness, and its stretch as
/// a linear form in the twelve unknowns of the two blocks.
pub struct Joint {
    pub blocks: (usize, Option<usize>),
    factor: f64,
    pub springs: [(f64, Form); 6],
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

fn unit(v: [f64; 3]) -> [f64; 3] {
    v.map(|c| c / v.iter().map(|c| c * c).sum::<f64>().sqrt())
}

fn joint(blocks: (usize, Option<usize>), offset: Pos, rigidities: [f64; 2]) -> Joint {
    let d = <[i32; 3]>::from(offset).map(f64::from);
    let square: f64 = d.iter().map(|c| c * c).sum();
    let factor = [1.0, 0.5, 0.25][square as usize - 1];
    let k = factor * 2.0 / (1.0 / rigidities[0] + 1.0 / rigidities[1]) / square.sqrt();
    let n = unit(d);
    let s = unit(cross(n, [0.3, 0.5, 0.9]));
    let t = cross(n, s);
    let form = |parts: [[f64; 3]; 4]| -> Form { std::array::from_fn(|i| parts[i / 3][i % 3]) };
    let gap = |e: [f64; 3]| {
        let lever = cross(d, e).map(|c| -c / 2.0);
        form([e.map(|c| -c), lever, e, lever])
    };
    let turn = |e: [f64; 3]| form([[0.0; 3], e.map(|c| -c), [0.0; 3], e]);
    let (shear, torsion, bending) = (0.4 * k, 0.4 * 0.141 * k, k / 12.0);
    let springs =
        [(k, gap(n)), (shear, gap(s)), (shear, gap(t)), (torsion, turn(n)), (bending, turn(s)), (bending, turn(t))];
    Joint { blocks, factor, springs }
}

impl Joint {
    /// Pairs of a place in a form and an unknown.
    fn unknowns(&self) -> impl Iterator<Item = (usize, usize)> {
        let blocks = [Some(self.blocks.0), self.blocks.1];
        (0..12).filter_map(move |i| Some((i, 6 * blocks[i / 6]? + i % 6)))
    }

    /// The force or moment in each spring.
    pub fn actions(&self, motions: &[f64]) -> [f64; 6] {
        let stretch = |form: &Form| self.unknowns().map(|(a, unknown)| form[a] * motions[unknown]).sum::<f64>();
        self.springs.each_ref().map(|(k, form)| k * stretch(form))
    }
}

pub struct System {
    blocks: Vec<(Pos, Member, Material)>,
    pub joints: Vec<Joint>,
    /// Six for each block.
    pub loads: Vec<f64>,
}

fn section(material: &Material) -> f64 {
    material.volume_m3.clamp(0.25, 1.0)
}

impl System {
    pub fn new(materials: &[Material], members: &BTreeMap<Pos, Member>, loads_kn: &BTreeMap<Pos, [f64; 3]>) -> Self {
        let blocks: Vec<_> =
            members.iter().map(|(&pos, &member)| (pos, member, materials[usize::from(member.material.0)])).collect();
        let rigidity = |i: usize| blocks[i].2.modulus_gpa * 1e6 * section(&blocks[i].2);
        let (mut joints, mut loads) = (Vec::new(), Vec::new());
        for (i, &(pos, member, material)) in blocks.iter().enumerate() {
            joints.extend(member.ground.iter().map(|face| joint((i, None), face.normal(), [rigidity(i); 2])));
            for other in pos.around().filter(|&other| other > pos) {
                let Ok(j) = blocks.binary_search_by_key(&other, |block| block.0) else { continue };
                if Bounds::between(pos, other).cells().filter(|cell| members.contains_key(cell)).count() == 2 {
                    joints.push(joint((i, Some(j)), other - pos, [rigidity(i), rigidity(j)]));
                }
            }
            let [x, y, z] = loads_kn.get(&pos).copied().unwrap_or_default();
            loads.extend([x, y - material.density_t_m3 * material.volume_m3 * GRAVITY_M_S2, z, 0.0, 0.0, 0.0]);
        }
        Self { blocks, joints, loads }
    }

    /// Rows, columns and values, to be summed into the lower triangle. What only rounding keeps from zero is left out.
    pub fn entries(&self) -> Vec<(usize, usize, f64)> {
        let mut entries = Vec::new();
        for joint in &self.joints {
            for (a, row) in joint.unknowns() {
                for (b, column) in joint.unknowns().filter(|unknown| unknown.1 <= row) {
                    let value: f64 = joint.springs.iter().map(|(k, form)| k * form[a] * form[b]).sum();
                    entries.extend((value.abs() > 1e-12 * joint.springs[0].0).then_some((row, column, value)));
                }
            }
        }
        entries
    }

    pub fn ratios(&self, motions: &[f64]) -> BTreeMap<Pos, f64> {
        let mut ratios = vec![0.0_f64; self.blocks.len()];
        for joint in &self.joints {
            let [n, v1, v2, t, m1, m2] = joint.actions(motions);
            let (v, m) = ((v1 * v1 + v2 * v2).sqrt(), (m1 * m1 + m2 * m2).sqrt());
            for i in [Some(joint.blocks.0), joint.blocks.1].into_iter().flatten() {
                let (_, member, material) = &self.blocks[i];
                let (area, scale) = (section(material) * joint.factor, 1e3 * member.condition.strength_factor());
                let (tension, compression) = (material.tension_mpa * scale, material.compression_mpa * scale);
                let shear = (v + 4.8 * t.abs()) / area / (tension + 0.6 * (-n).max(0.0) / area);
                let normal = ((n + 6.0 * m) / tension).max((6.0 * m - n) / compression) / area;
                ratios[i] = ratios[i].max(shear).max(normal);
            }
        }
        self.blocks.iter().map(|block| block.0).zip(ratios).collect()
    }
}
