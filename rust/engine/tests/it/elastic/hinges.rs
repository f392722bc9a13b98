//! A frame hinges where its buckled shape stores the most energy, be it in bending, shear, torsion or stretch.

use corbel_engine::grid::{Face, Pos};
use corbel_engine::load::elastic::Options;

use super::plain::{envelope, solve_envelope};
use super::shapes::*;
use super::system::{Joint, System};

fn blocks(joint: &Joint) -> impl Iterator<Item = usize> {
    [Some(joint.blocks.0), joint.blocks.1].into_iter().flatten()
}

/// For each block, the moment that its stress adds for each radian that it turns.
fn softenings(system: &System, motions: &[f64]) -> Vec<[[f64; 3]; 3]> {
    let mut softenings = vec![[[0.0; 3]; 3]; motions.len() / 6];
    for joint in &system.joints {
        let (actions, axis) = (joint.actions(motions), |spring: usize, i: usize| joint.springs[spring].1[6 + i]);
        let force = [0, 1, 2].map(|i| (0..3).map(|spring| actions[spring] * axis(spring, i)).sum::<f64>());
        let arm = [0, 1, 2].map(|i| axis(0, i).round() / 2.0);
        let trace: f64 = (0..3).map(|i| arm[i] * force[i]).sum();
        for (block, at) in blocks(joint).flat_map(|block| (0..9).map(move |at| (block, at))) {
            let (a, b) = (at / 3, at % 3);
            softenings[block][a][b] += (arm[a] * force[b] + arm[b] * force[a]) / 2.0 - f64::from(a == b) * trace;
        }
    }
    softenings
}

/// The load over the one that buckles the frame, and the shape that it takes, by power iteration.
fn buckled(system: &System) -> (f64, Vec<f64>) {
    let rows = envelope(system);
    let softenings = softenings(system, &solve_envelope(rows.clone(), system.loads.clone()));
    let size = |shape: &[f64]| shape.iter().map(|value| value * value).sum::<f64>().sqrt();
    let (mut share, mut shape) = (0.0, vec![1.0; rows.len()]);
    for _ in 0..200 {
        let moment = |block: usize, a: usize| (0..3).map(|b| softenings[block][a][b] * shape[6 * block + 3 + b]).sum();
        let loads = (0..shape.len()).map(|i| if i % 6 < 3 { 0.0 } else { moment(i / 6, i % 6 - 3) });
        let next = solve_envelope(rows.clone(), loads.collect());
        share = size(&next);
        // Keeping some of the last shape rules out those that only a reversed load would buckle.
        shape = shape.iter().zip(next).map(|(last, next)| last + next / share).collect();
        let size = size(&shape);
        shape.iter_mut().for_each(|value| *value /= size);
    }
    (share, shape)
}

#[test]
fn each_block_of_a_buckling_frame_is_rated_by_the_energy_in_its_worst_joint() {
    let post = |height: i32| Shape::default().with([0, 0, 0], [0, height - 1, 0], WOOL);
    let portal = post(3).with([1, 2, 0], [1, 2, 0], WOOL).with([2, 0, 0], [2, 2, 0], WOOL);
    let table = post(2).with([0, 0, 0], [2, 1, 3], WOOL).without([1, 0, 0], [1, 0, 3]).without([0, 0, 1], [2, 0, 2]);
    let tripod = post(1).with([2, 0, 0], [2, 0, 0], WOOL).with([0, 0, 3], [0, 0, 3], WOOL);
    let mast =
        tripod.with([0, 1, 0], [2, 1, 0], METAL).with([0, 1, 1], [0, 1, 3], METAL).with([0, 2, 0], [0, 4, 0], METAL);
    let frames = [
        ("a stub loaded at its edge", post(3).with([1, 0, 0], [1, 2, 0], WOOL), [0, 2, 0]),
        ("a portal, whose beam twists", portal, [0, 2, 0]),
        ("a table, which sways", table.without([1, 1, 1], [1, 1, 2]), [0, 1, 0]),
        ("a post tied at its head", post(4).fixed([0, 3, 0], [0, 3, 0], Face::West), [0, 2, 0]),
        ("a post held at both ends", post(5).fixed([0, 4, 0], [0, 4, 0], Face::Up), [0, 2, 0]),
        ("a mast on a tripod, whose legs stretch", mast, [0, 4, 0]),
    ];
    for (what, mut frame, tip) in frames {
        // So far past buckling, and so strong, that buckling gives every block its ratio.
        frame.loads_kn.insert(Pos::from(tip), [0.0, -1e9, 0.0]);
        frame.members.values_mut().for_each(|member| member.condition.reinforcement = 1e9);
        let system = System::new(&materials(), &frame.members, &frame.loads_kn);
        let (share, shape) = buckled(&system);
        let mut energies = vec![0.0_f64; frame.members.len()];
        for joint in &system.joints {
            let energy = joint.actions(&shape).iter().zip(&joint.springs).map(|(f, (k, _))| f * f / k).sum();
            blocks(joint).for_each(|block| energies[block] = energies[block].max(energy));
        }
        let most = energies.iter().copied().fold(0.0, f64::max);

        let model = frame.solved(Options::default());
        assert!((peak(&model) / share - 1.0).abs() < 0.01, "{what}: {} where {share} is exact", peak(&model));
        for ((pos, ratio), energy) in ratios(&model).into_iter().zip(energies) {
            // A ratio falls with the fourth power of the energy.
            let (found, exact) = ((ratio / share).sqrt().sqrt().max(0.1), (energy / most).max(0.1));
            assert!((found - exact).abs() < 0.002, "{what}: {found} at {pos} where {exact} is exact");
        }
    }
}
