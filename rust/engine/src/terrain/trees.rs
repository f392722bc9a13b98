//! Fells a tree whose trunk is cut through, although its limbs touch a neighbour or a hillside.

use std::collections::VecDeque;

use super::facts::Facts;
use super::site::{Read, Reader, note};
use crate::grid::Pos;
use crate::hash::HashMap;

/// Of trees that have grown into each other. A thicket with more is left to the other rules.
const MAX_LOGS: usize = 512;
/// A log this near the cut, and no higher, is what is left of the same trunk.
const TRUNK_RADIUS: i32 = 2;

/// The logs over a cut that are nearer to it than to any root, in canonical order. Empty unless they are a living tree.
pub(super) fn fell(reader: &mut Reader, cut: Pos) -> Read<Vec<Pos>> {
    let is_log = |facts: Facts| facts.is(Facts::LOG) && facts.can_fail();
    if !is_log(reader.now(cut.above())?) {
        return Ok(Vec::new());
    }
    // Each log with its steps from the cut.
    let (mut logs, mut roots) = (HashMap::default(), VecDeque::new());
    let mut open = VecDeque::from([(cut.above(), 1)]);
    logs.insert(cut.above(), 1);
    while let Some((pos, steps)) = open.pop_front() {
        let is_uncut = pos.y <= cut.y && (pos.x - cut.x).abs().max((pos.z - cut.z).abs()) <= TRUNK_RADIUS;
        if is_uncut || logs.len() > MAX_LOGS || reader.slot(pos)?.has(note::KEPT) {
            return Ok(Vec::new());
        }
        for near in pos.around() {
            let facts = reader.now(near)?;
            if is_log(facts) {
                logs.entry(near).or_insert_with(|| {
                    open.push_back((near, steps + 1));
                    steps + 1
                });
            } else if facts.is(Facts::BUILT) || facts.is(Facts::FLOATING) || facts.is(Facts::BUOYANT) {
                // It is propped, or joined to planks and so part of a house.
                return Ok(Vec::new());
            } else if near == pos.below() && facts.joins() {
                roots.push_back((pos, 0));
            }
        }
    }
    while let Some((pos, steps)) = roots.pop_front() {
        if logs.get(&pos).is_some_and(|&from_cut| steps < from_cut) {
            logs.remove(&pos);
            roots.extend(pos.around().filter(|near| logs.contains_key(near)).map(|near| (near, steps + 1)));
        }
    }
    let mut own: Vec<Pos> = logs.into_keys().collect();
    own.sort_unstable();
    let is_living = own.iter().any(|pos| reader.site.slot(pos.above()).now().is(Facts::LEAF));
    Ok(if is_living { own } else { Vec::new() })
}
