//! Adoption: making a build that was never meant to carry its weight stand as it is.

use std::collections::BTreeMap;

use super::pieces::{Contact, pieces};
use crate::budget::Budget;
use crate::grid::{Face, Pos};
use crate::load::{LoadModel, Member, Mode, Solve, Stress};

/// What is this near its limit is reinforced too, or it would show cracks and fail at the first small edit.
const STRAINED_RATIO: f64 = 0.9;
const TARGET_RATIO: f64 = 0.7;

/// Friction makes shear strength less than proportional to reinforcement, and a solve shows only the worst way to
/// buckle, so several passes may be needed.
const MAX_PASS_COUNT: u32 = 64;

/// What adoption gave a model. It never removes a member.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adoption {
    /// The members that now count as standing on ground.
    pub anchors: Vec<Pos>,
    /// The new reinforcement of each member that needed some.
    pub reinforced: BTreeMap<Pos, f64>,
    pass_count: u32,
}

impl Adoption {
    /// Adopts the whole model, whatever it costs.
    pub fn finish(model: &mut dyn LoadModel) -> Self {
        let mut adoption = Self::default();
        while adoption.step(model, &mut Budget::unlimited()) == Solve::Paused {}
        adoption
    }

    /// Works until the model stands or the budget runs out.
    pub fn step(&mut self, model: &mut dyn LoadModel, budget: &mut Budget) -> Solve {
        loop {
            self.anchor_floating(model, budget);
            let solve = model.solve(budget);
            if solve != Solve::Done {
                return solve;
            }
            let strained = model.stresses_above(STRAINED_RATIO);
            budget.spend(16 * strained.len() as u64);
            self.pass_count += 1;
            if self.pass_count > MAX_PASS_COUNT || !self.relieve(model, &strained) {
                self.anchors.sort_unstable();
                return Solve::Done;
            }
        }
    }

    /// Stands each floating piece on its lowest layer.
    fn anchor_floating(&mut self, model: &mut dyn LoadModel, budget: &mut Budget) {
        // A model that joins only faces leaves parts of a touching piece afloat, and those get anchors of their own.
        for contact in [Contact::Any, Contact::Face] {
            let floating = model.take_floating(budget);
            if floating.is_empty() {
                return;
            }
            let cells: Vec<Pos> = floating.iter().map(|&(pos, _)| pos).collect();
            floating.into_iter().for_each(|(pos, member)| model.set(pos, Some(member)));
            for piece in pieces(&cells, &[], contact) {
                for &pos in piece.cells.iter().take_while(|pos| pos.y == piece.cells[0].y) {
                    self.anchor(model, pos);
                }
            }
            budget.spend(32 * cells.len() as u64);
        }
        let floating = model.take_floating(budget);
        debug_assert!(floating.is_empty(), "every model joins members that share a face");
    }

    /// Returns whether anything could be done.
    fn relieve(&mut self, model: &mut dyn LoadModel, strained: &[Stress]) -> bool {
        let mut is_changed = false;
        for stress in strained {
            let Some(mut member) = model.member(stress.pos) else { continue };
            if stress.mode == Mode::Buckling {
                // Buckling is a matter of stiffness, which no reinforcement adds. A hinge at a footing is held higher up.
                let mut column =
                    (0..).map(|up| stress.pos.offset(0, up, 0)).map_while(|pos| Some((pos, model.member(pos)?)));
                let free = column.find(|(_, member)| !member.ground.contains(Face::Down)).map(|(pos, _)| pos);
                is_changed |= free.is_some_and(|pos| self.anchor(model, pos));
            } else if stress.ratio.is_finite() {
                member.condition.reinforcement *= stress.ratio / TARGET_RATIO;
                self.reinforced.insert(stress.pos, member.condition.reinforcement);
                model.set(stress.pos, Some(member));
                is_changed = true;
            }
        }
        is_changed
    }

    fn anchor(&mut self, model: &mut dyn LoadModel, pos: Pos) -> bool {
        let Some(member) = model.member(pos).filter(|member| !member.ground.contains(Face::Down)) else {
            return false;
        };
        model.set(pos, Some(Member { ground: member.ground.with(Face::Down), ..member }));
        self.anchors.push(pos);
        true
    }
}
