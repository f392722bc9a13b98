//! What one block carries, in full.

use super::Elastic;
use super::cells::VACANT;
use crate::grid::Pos;
use crate::load::{Mode, Stress};

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    pub stress: Stress,
    pub joints: Vec<JointLoad>,
    /// The stress tensor, averaged over the cell. Tension is positive.
    pub tensor_kpa: [[f64; 3]; 3],
}

/// What one joint does to the block, at the joint's midpoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointLoad {
    /// The offset to the cell at the other end.
    pub toward: Pos,
    pub is_ground: bool,
    pub force_kn: [f64; 3],
    pub moment_kn_m: [f64; 3],
    /// Tension is positive.
    pub axial_kn: f64,
    pub shear_kn: f64,
    pub bending_kn_m: f64,
    pub torque_kn_m: f64,
    /// By this block's strengths.
    pub ratio: f64,
    pub mode: Mode,
}

impl Elastic {
    /// As of the last finished solve.
    pub fn inspect(&self, pos: Pos) -> Option<Inspection> {
        let (site, id) = (&self.site, self.site.cells.get(pos)?);
        let mut inspection = Inspection { stress: site.stress(id), joints: Vec::new(), tensor_kpa: [[0.0; 3]; 3] };
        for (other, action) in site.actions(id, &site.cells.around(pos)) {
            let rating = action.rate(&site.fabric(id).limits(site.block(id).strength_factor()));
            action.add_stress(&mut inspection.tensor_kpa);
            inspection.joints.push(JointLoad {
                toward: action.direction.offset(),
                is_ground: other == VACANT,
                force_kn: action.force_kn,
                moment_kn_m: action.moment_kn_m,
                axial_kn: action.axial_kn,
                shear_kn: action.shear_kn(),
                bending_kn_m: action.bending_kn_m(),
                torque_kn_m: action.torque_kn_m,
                ratio: f64::from(rating.ratio),
                mode: rating.mode,
            });
        }
        Some(inspection)
    }
}
