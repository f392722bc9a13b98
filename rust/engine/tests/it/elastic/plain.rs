//! The fast solver against a plain one that shares no code with it: one matrix, factored within its envelope.

use std::collections::BTreeMap;

use corbel_engine::grid::{Bounds, Face, Pos};
use corbel_engine::load::{GRAVITY_M_S2, LoadModel, Member};

use super::shapes::*;

type Form = [f64; 12];

/// A joint's six springs: axial, two in shear, torsion and two in bending. Each has its stiffness, and its stretch as
/// a linear form in the twelve unknowns of the two blocks.
struct Joint {
    blocks: (usize, Option<usize>),
    factor: f64,
    springs: [(f64, Form); 6],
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
}

/// Each row runs from its first entry to the diagonal.
fn solve_envelope(mut rows: Vec<Vec<f64>>, mut x: Vec<f64>) -> Vec<f64> {
    let shared = |a: &[f64], b: &[f64]| a.iter().rev().zip(b.iter().rev()).map(|(a, b)| a * b).sum::<f64>();
    for i in 0..rows.len() {
        let (done, rest) = rows.split_at_mut(i);
        let row = &mut rest[0];
        let width = row.len() - 1;
        for at in 0..width {
            let (diagonal, other) = done[i - width + at].split_last().unwrap();
            row[at] = (row[at] - shared(&row[..at], other)) / diagonal;
        }
        row[width] = (row[width] - shared(&row[..width], &row[..width])).sqrt();
        x[i] = (x[i] - shared(&row[..width], &x[..i])) / row[width];
    }
    for (i, row) in rows.iter().enumerate().rev() {
        let (diagonal, row) = row.split_last().unwrap();
        x[i] /= diagonal;
        for (back, value) in row.iter().rev().enumerate() {
            x[i - 1 - back] -= value * x[i];
        }
    }
    x
}

pub fn exact_ratios(shape: &Shape) -> BTreeMap<Pos, f64> {
    let (materials, members): (_, Vec<(Pos, Member)>) = (materials(), shape.members.clone().into_iter().collect());
    let material = |i: usize| materials[usize::from(members[i].1.material.0)];
    let section = |i: usize| material(i).volume_m3.clamp(0.25, 1.0);
    let rigidity = |i: usize| material(i).modulus_gpa * 1e6 * section(i);
    let (mut joints, mut loads) = (Vec::new(), Vec::new());
    for (i, &(pos, member)) in members.iter().enumerate() {
        joints.extend(member.ground.iter().map(|face| joint((i, None), face.normal(), [rigidity(i); 2])));
        for other in pos.around().filter(|&other| other > pos) {
            let Ok(j) = members.binary_search_by_key(&other, |member| member.0) else { continue };
            if Bounds::between(pos, other).cells().filter(|cell| shape.members.contains_key(cell)).count() == 2 {
                joints.push(joint((i, Some(j)), other - pos, [rigidity(i), rigidity(j)]));
            }
        }
        let [x, y, z] = shape.loads_kn.get(&pos).copied().unwrap_or_default();
        loads.extend([x, y - material(i).density_t_m3 * material(i).volume_m3 * GRAVITY_M_S2, z, 0.0, 0.0, 0.0]);
    }

    // Each row is kept backwards from its diagonal while it grows.
    let mut rows = vec![Vec::new(); loads.len()];
    for joint in &joints {
        for (a, row) in joint.unknowns() {
            for (b, column) in joint.unknowns().filter(|unknown| unknown.1 <= row) {
                let width = rows[row].len().max(row - column + 1);
                rows[row].resize(width, 0.0);
                rows[row][row - column] += joint.springs.iter().map(|(k, form)| k * form[a] * form[b]).sum::<f64>();
            }
        }
    }
    rows.iter_mut().for_each(|row| row.reverse());
    let motions = solve_envelope(rows, loads);

    let mut ratios = vec![0.0_f64; members.len()];
    for joint in &joints {
        let stretch = |form: &Form| joint.unknowns().map(|(a, unknown)| form[a] * motions[unknown]).sum::<f64>();
        let [n, v1, v2, t, m1, m2] = joint.springs.each_ref().map(|(k, form)| k * stretch(form));
        let (v, m) = ((v1 * v1 + v2 * v2).sqrt(), (m1 * m1 + m2 * m2).sqrt());
        for i in [Some(joint.blocks.0), joint.blocks.1].into_iter().flatten() {
            let (area, scale) = (section(i) * joint.factor, 1e3 * members[i].1.condition.strength_factor());
            let (tension, compression) = (material(i).tension_mpa * scale, material(i).compression_mpa * scale);
            let shear = (v + 4.8 * t.abs()) / area / (tension + 0.6 * (-n).max(0.0) / area);
            let normal = ((n + 6.0 * m) / tension).max((6.0 * m - n) / compression) / area;
            ratios[i] = ratios[i].max(shear).max(normal);
        }
    }
    members.iter().map(|member| member.0).zip(ratios).collect()
}

#[track_caller]
fn assert_exact(shape: &Shape, what: &str) {
    assert_close(&ratios(&shape.solved(STEADY)), &exact_ratios(shape), what);
}

#[test]
fn mixed_rubble_matches_a_plain_solve() {
    for seed in 0..12 {
        let size = [[4, 6, 4], [9, 30, 9], [7, 70, 7]][usize::from(seed % 3)];
        assert_exact(&rubble(&mut Dice::new(seed), size, 22 + 5 * i32::from(seed)), &format!("seed {seed}"));
    }
}

#[test]
fn mixed_scaffolds_match_a_plain_solve() {
    for seed in 0..12 {
        assert_exact(&scaffold(&mut Dice::new(seed), 10 + 8 * usize::from(seed)), &format!("seed {seed}"));
    }
}

#[test]
fn a_house_matches_a_plain_solve() {
    assert_exact(&house(11, 6), "house");
}

#[test]
fn a_slender_tower_of_stiff_and_soft_storeys_matches_a_plain_solve() {
    let storey = |shape: Shape, y: i32| shape.with([0, y, 0], [2, y + 2, 2], if y % 2 == 0 { METAL } else { WOOL });
    let tower = (0..300).step_by(3).fold(Shape::default(), storey);
    assert_exact(&tower.with([3, 299, 1], [9, 299, 1], WOOD), "tower");
}

#[test]
fn a_bridge_3000_long_is_exact_and_costs_no_more_than_its_blocks() {
    let beam = Shape::default().with([0, 9, 0], [2999, 9, 0], STONE).fixed([0, 9, 0], [0, 9, 0], Face::West);
    let mut model = beam.clone().with([-900_000, 0, 900_000], [-900_000, 0, 900_000], STONE).solved(STEADY);
    assert!(model.heap_bytes() < 600 * 3000, "{} bytes", model.heap_bytes());
    model.set(Pos::new(-900_000, 0, 900_000), None);
    let by_statics = |pos: &Pos| (*pos, 3.0 * 2.4 * GRAVITY_M_S2 * f64::from((3000 - pos.x).pow(2)) / 3000.0);
    assert_close(&ratios(&model), &beam.members.keys().map(by_statics).collect(), "bridge");
}
