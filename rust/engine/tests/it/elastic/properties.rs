//! What holds for any structure.

use corbel_engine::load::{GRAVITY_M_S2, LoadModel};

use super::shapes::*;

#[test]
fn reactions_balance_weight_and_outside_loads() {
    for seed in 0..6 {
        let shape = rubble(&mut Dice::new(seed), [3 + 3 * i32::from(seed), 12, 9], 50);
        let (mut sum, mut weight) = ([0.0; 3], 0.0);
        for member in shape.members.values() {
            let material = materials()[usize::from(member.material.0)];
            weight += material.density_t_m3 * material.volume_m3 * GRAVITY_M_S2;
        }
        for reaction in shape.solved(STEADY).reactions() {
            sum = [0, 1, 2].map(|axis| sum[axis] + reaction.force_kn[axis]);
        }
        for (axis, gravity) in [0.0, -weight, 0.0].into_iter().enumerate() {
            let applied = gravity + shape.loads_kn.values().map(|force| force[axis]).sum::<f64>();
            assert!((sum[axis] - applied).abs() < 1e-3 * weight, "seed {seed}: {sum:?} under {weight}");
        }
    }
}
