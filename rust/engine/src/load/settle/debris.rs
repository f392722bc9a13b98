//! The classic model's debris: a falling block damages the first one beneath it.

use crate::budget::Budget;
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::load::{LoadModel, Material, Member};

const MIN_DROP_M: i32 = 2;
const MAX_DROP_M: i32 = 128;

#[derive(Clone, Copy)]
pub struct Debris<'a> {
    /// The damage is `mass × drop × scale / capacity`.
    pub scale: f64,
    /// Those of the model.
    pub materials: &'a [Material],
    /// Whether a cell that holds no member stops what falls on it.
    pub is_ground: &'a (dyn Fn(Pos) -> bool + Sync),
}

impl Debris<'_> {
    /// Drops members that have left the model, in canonical order.
    pub(super) fn shed(
        &self,
        model: &mut dyn LoadModel,
        fallen: impl Iterator<Item = (Pos, Member)>,
        damaged: &mut Vec<(Pos, f64)>,
        budget: &mut Budget,
    ) {
        // For each column, the height from which it was last searched and what stopped that search.
        let mut columns: HashMap<(i32, i32), (i32, Option<i32>)> = HashMap::default();
        for (pos, falling) in fallen {
            let (searched, floor) = columns.entry((pos.x, pos.z)).or_insert((i32::MIN, None));
            let unseen = (pos.y - MAX_DROP_M).max(*searched)..pos.y;
            *floor = (unseen.rev().inspect(|_| budget.spend(2)))
                .find(|&y| model.member(Pos { y, ..pos }).is_some() || (self.is_ground)(Pos { y, ..pos }))
                .or(*floor);
            *searched = pos.y;
            let Some(y) = floor.filter(|y| (MIN_DROP_M..=MAX_DROP_M).contains(&(pos.y - y))) else { continue };
            let target = Pos { y, ..pos };
            let Some(mut hit) = model.member(target) else { continue };
            let material = |member: Member| &self.materials[usize::from(member.material.0)];
            let capacity = material(hit).max_load * hit.condition.strength_factor();
            let impact = material(falling).mass * f64::from(pos.y - y) * self.scale;
            if impact > 0.0 && capacity > 0.0 {
                hit.condition.damage = (hit.condition.damage + impact / capacity).min(1.0);
                model.set(target, Some(hit));
                damaged.push((target, hit.condition.damage));
            }
        }
    }
}
