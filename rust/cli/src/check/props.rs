//! Where a prop might help. These are guesses from the shape alone, and a solve judges each.

use std::collections::VecDeque;

use corbel_engine::blocks::StateId;
use corbel_engine::budget::Budget;
use corbel_engine::grid::{Bounds, Face, Pos};
use corbel_engine::hash::HashMap;
use corbel_engine::load::Stress;
use corbel_engine::load::settle::{Contact, pieces};
use corbel_formats::Site;

use super::analysis::Solved;
use super::edits::Edits;

/// How far from the worst place to look for something that hangs.
const SEARCH_RADII: [i32; 4] = [3, 7, 15, 63];
/// The height of the overworld.
const MAX_PROP_LENGTH: i32 = 384;

/// A column that stands on the ground or on a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub bounds: Bounds,
    pub state: StateId,
}

pub struct Prospector<'a> {
    pub site: &'a Site,
    pub edits: &'a Edits,
    pub solved: &'a Solved,
}

impl Prospector<'_> {
    /// Ways to hold up these cells, each with one prop for every piece that has room for it.
    pub fn for_floating(&self, cells: &[Pos]) -> Vec<Vec<Prop>> {
        let picks: Vec<[Prop; 3]> =
            pieces(cells, &[], Contact::Any).iter().filter_map(|piece| self.under_piece(&piece.cells)).collect();
        let mut ways: Vec<Vec<Prop>> = (0..3).map(|way| picks.iter().map(|props| props[way]).collect()).collect();
        ways.dedup();
        ways
    }

    /// Ways to ease the worst place, each a single prop.
    pub fn for_overload(&self, worst: Stress, budget: &mut Budget) -> Vec<Vec<Prop>> {
        let mut ways: Vec<Vec<Prop>> = Vec::new();
        for way in self
            .near_overload(worst, budget)
            .into_iter()
            .filter_map(|top| self.column_down_from(top))
            .map(|prop| vec![prop])
        {
            if !ways.contains(&way) {
                ways.push(way);
            }
        }
        if !ways.iter().all(|way| self.refills(&way[0])) {
            ways.retain(|way| !self.refills(&way[0]));
        }
        ways
    }

    /// To put back all that the user took out is poor advice, unless nothing else will do.
    fn refills(&self, prop: &Prop) -> bool {
        !self.edits.removed.is_empty() && self.edits.removed.iter().all(|&pos| prop.bounds.contains(pos))
    }

    fn is_free(&self, pos: Pos) -> bool {
        !self.site.is_ground(pos) && self.solved.model.member(pos).is_none() && !self.solved.is_floating(pos)
    }

    /// Of logs under wood, and of stone bricks under anything else.
    fn column_down_from(&self, top: Pos) -> Option<Prop> {
        let foot =
            (0..MAX_PROP_LENGTH).map(|depth| top.offset(0, -depth, 0)).take_while(|&pos| self.is_free(pos)).last()?;
        let table = &self.site.build.table;
        let is_wooden = table.block_of(self.edits.state_at(self.site, top.above())).burnable;
        let state = table.parse_state(if is_wooden { "oak_log" } else { "stone_bricks" })?;
        let has_footing = !self.is_free(foot.below()) && !self.solved.is_floating(foot.below());
        has_footing.then_some(Prop { bounds: Bounds::between(foot, top), state })
    }

    /// The prop nearest the middle that is no mere refill, the shortest, and the nearest of all.
    fn under_piece(&self, cells: &[Pos]) -> Option<[Prop; 3]> {
        let mean =
            |part: fn(&Pos) -> i32| cells.iter().map(|pos| i64::from(part(pos))).sum::<i64>() / cells.len() as i64;
        let (x, z) = (mean(|pos| pos.x), mean(|pos| pos.z));
        let off_centre =
            |prop: &Prop| (i64::from(prop.bounds.max.x) - x).pow(2) + (i64::from(prop.bounds.max.z) - z).pow(2);
        let props: Vec<Prop> = cells.iter().filter_map(|pos| self.column_down_from(pos.below())).collect();
        Some([
            *props.iter().min_by_key(|prop| (self.refills(prop), off_centre(prop)))?,
            *props.iter().min_by_key(|prop| (prop.bounds.size().y, off_centre(prop)))?,
            *props.iter().min_by_key(|prop| off_centre(prop))?,
        ])
    }

    /// Under what reaches furthest from any support near the worst place, half way out to that, and right beside it.
    fn near_overload(&self, worst: Stress, budget: &mut Budget) -> Vec<Pos> {
        let distance = |a: Pos, b: Pos| <[i32; 3]>::from(a - b).map(i32::abs).into_iter().max().unwrap_or(0);
        let mut undersides: Vec<(Pos, u32)> =
            self.reaches(budget).into_iter().filter(|(pos, _)| self.is_free(pos.below())).collect();
        undersides.sort_unstable();
        let mut tops = Vec::new();
        for radius in SEARCH_RADII {
            let near = undersides.iter().filter(|&&(pos, _)| distance(pos, worst.pos) <= radius);
            let furthest = near.clone().map(|&(_, reach)| reach).max();
            let edge: Vec<Pos> = near.filter(|&&(_, reach)| Some(reach) == furthest).map(|&(pos, _)| pos).collect();
            let Some(&tip) = edge.get(edge.len() / 2) else { continue };
            let sum = tip + worst.pos;
            let half_way = Pos::new(sum.x / 2, sum.y / 2, sum.z / 2);
            let inner = undersides.iter().map(|&(pos, _)| pos).min_by_key(|&pos| distance(pos, half_way));
            tops.extend(inner.into_iter().chain([tip]).map(Pos::below));
        }
        tops.extend(Face::HORIZONTAL.map(|face| worst.pos.step(face).above()));
        tops.extend(
            Face::HORIZONTAL.map(|face| worst.pos.step(face)).into_iter().filter(|top| !self.is_free(top.above())),
        );
        tops
    }

    /// For each member, the fewest steps other than straight up on a way to it from the ground.
    fn reaches(&self, budget: &mut Budget) -> HashMap<Pos, u32> {
        let model = &self.solved.model;
        let is_grounded = |pos: &Pos| model.member(*pos).is_some_and(|member| !member.ground.is_empty());
        let mut queue: VecDeque<(Pos, u32)> =
            model.positions().into_iter().filter(is_grounded).map(|pos| (pos, 0)).collect();
        let mut reaches = HashMap::default();
        while let Some((pos, reach)) = queue.pop_front() {
            if reaches.contains_key(&pos) {
                continue;
            }
            reaches.insert(pos, reach);
            for next in pos.around().filter(|&next| model.member(next).is_some() && !reaches.contains_key(&next)) {
                if next == pos.above() { queue.push_front((next, reach)) } else { queue.push_back((next, reach + 1)) }
            }
        }
        budget.spend(100 * reaches.len() as u64);
        reaches
    }
}
