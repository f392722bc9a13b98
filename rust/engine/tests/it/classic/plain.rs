//! The classic model in the words of its rules, with no thought for speed.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use corbel_engine::grid::{Face, Pos};
use corbel_engine::load::Member;

use super::{Members, is_ground, materials};

fn neighbours(pos: Pos) -> [Pos; 6] {
    Face::ALL.map(|face| pos.step(face))
}

fn mass(member: Member) -> f64 {
    materials()[usize::from(member.material.0)].mass
}

fn capacity(member: Member) -> f64 {
    materials()[usize::from(member.material.0)].max_load * member.condition.strength_factor()
}

fn distances(members: &Members) -> BTreeMap<Pos, u32> {
    let mut queue: VecDeque<_> =
        members.iter().filter(|(_, m)| !m.ground.is_empty()).map(|(&pos, _)| (pos, 1)).collect();
    let mut distances = BTreeMap::new();
    while let Some((pos, distance)) = queue.pop_front() {
        if members.contains_key(&pos) && !distances.contains_key(&pos) {
            distances.insert(pos, distance);
            queue.extend(neighbours(pos).map(|next| (next, distance + 1)));
        }
    }
    distances
}

pub fn floating(members: &Members) -> Vec<Pos> {
    let distances = distances(members);
    members.keys().copied().filter(|pos| !distances.contains_key(pos)).collect()
}

/// The load and the moment of each member. None may float.
pub fn stresses(members: &Members, bending_depth: bool) -> BTreeMap<Pos, (f64, f64)> {
    let distances = distances(members);
    let mut loads: BTreeMap<Pos, f64> = members.iter().map(|(&pos, &member)| (pos, mass(member))).collect();
    let mut order: Vec<Pos> = members.keys().copied().collect();
    order.sort_by_key(|pos| std::cmp::Reverse(distances[pos]));
    for pos in &order {
        let supports: Vec<Pos> =
            neighbours(*pos).into_iter().filter(|next| distances.get(next) == Some(&(distances[pos] - 1))).collect();
        for support in &supports {
            *loads.get_mut(support).unwrap() += loads[pos] / supports.len() as f64;
        }
    }
    let moment = |anchor: Pos| -> f64 {
        let roots = Face::HORIZONTAL.map(|face| anchor.step(face));
        let roots = roots.into_iter().filter(|root| distances.get(root) == Some(&(distances[&anchor] + 1)));
        roots.map(|root| lever(members, &distances, anchor, root, bending_depth)).sum()
    };
    loads.into_iter().map(|(pos, load)| (pos, (load, moment(pos)))).collect()
}

fn lever(members: &Members, distances: &BTreeMap<Pos, u32>, anchor: Pos, root: Pos, bending_depth: bool) -> f64 {
    let (mut arm, mut queue) = (BTreeSet::from([root]), VecDeque::from([root]));
    while let Some(pos) = queue.pop_front() {
        for next in neighbours(pos).into_iter().filter(|next| *next != anchor && members.contains_key(next)) {
            if distances[&next] <= distances[&anchor] {
                return 0.0;
            }
            if (!bending_depth || next.y == anchor.y) && arm.insert(next) {
                queue.push_back(next);
            }
        }
    }
    let is_filled = |up: &i32| [anchor, root].iter().all(|pos| members.contains_key(&pos.offset(0, *up, 0)));
    let depth = if bending_depth { (0..).take_while(is_filled).count() } else { 1 };
    arm.iter().map(|pos| mass(members[pos])).sum::<f64>() * arm.len() as f64 / (depth * depth) as f64
}

/// Removes members one at a time, and returns them in that order.
pub fn settle(members: &mut Members, bending_depth: bool, debris_scale: f64) -> Vec<Pos> {
    let mut fallen = Vec::new();
    loop {
        let mut batch = floating(members);
        if batch.is_empty() {
            let distances = distances(members);
            let stresses = stresses(members, bending_depth).into_iter();
            batch.extend(stresses.filter(|(pos, (v, m))| v + m > capacity(members[pos])).map(|(pos, _)| pos));
            let Some(farthest) = batch.iter().map(|pos| distances[pos]).max() else { return fallen };
            batch.retain(|pos| distances[pos] == farthest);
        }
        for pos in batch {
            let falling = members.remove(&pos).unwrap();
            fallen.push(pos);
            let mut beneath = (1..=128).map(|drop| (drop, pos.offset(0, -drop, 0)));
            let landing = beneath.find(|(_, at)| members.contains_key(at) || is_ground(*at));
            if let Some((drop @ 2.., at)) = landing
                && let Some(hit) = members.get_mut(&at)
            {
                let added = mass(falling) * f64::from(drop) * debris_scale / capacity(*hit);
                hit.condition.damage = (hit.condition.damage + added).min(1.0);
            }
        }
    }
}
