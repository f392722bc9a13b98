//! The reach rule: what a pillar is, and whether one is near enough to hold a block.

use super::facts::Facts;
use super::site::{Era, Read, Reader, note};
use crate::grid::Pos;

/// The steps of a path or a ray, within one layer.
pub(super) const SIDEWAYS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Which way a pillar runs from the layer that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Down,
    Up,
}

impl Way {
    pub const fn dy(self) -> i32 {
        match self {
            Way::Down => -1,
            Way::Up => 1,
        }
    }
}

/// In `Slot::pillars`, two bits for each era and way.
const NO: u8 = 1;
const YES: u8 = 2;
/// Removals can only take pillars away, so these are the only answers that go stale.
const YES_NOW: u8 = YES << 4 | YES << 6;

impl Reader<'_> {
    /// Its own 3 × 3 layer and the next one are all viable.
    fn is_encased(&mut self, era: Era, way: Way, pos: Pos) -> Read<bool> {
        let next = pos.offset(0, way.dy(), 0);
        if !self.facts(era, next)?.is(Facts::VIABLE) {
            return Ok(false);
        }
        for (dx, dz) in SIDEWAYS {
            for layer in [next, pos] {
                if !self.facts(era, layer.offset(dx, 0, dz))?.is(Facts::VIABLE) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// An unbroken column runs from here to a floating or encased cell.
    pub fn has_column(&mut self, era: Era, way: Way, pos: Pos) -> Read<bool> {
        let (shift, wave) = (era as u8 * 4 + way as u8 * 2, self.site.wave);
        let mut length = 0;
        let answer = loop {
            let here = pos.offset(0, way.dy() * length, 0);
            let slot = self.slot(here)?;
            let facts = slot.facts[era as usize];
            if !facts.is(Facts::VIABLE) {
                break NO;
            }
            if slot.wave != wave {
                (slot.wave, slot.pillars) = (wave, slot.pillars & !YES_NOW);
            }
            if let known @ (NO | YES) = slot.pillars >> shift & 3 {
                break known;
            }
            length += 1;
            if facts.is(Facts::FLOATING) || self.is_encased(era, way, here)? {
                break YES;
            }
        };
        for i in 0..length {
            self.site.slot(pos.offset(0, way.dy() * i, 0)).pillars |= answer << shift;
        }
        Ok(answer == YES)
    }

    /// It hangs from the ceiling, or is fixed beneath a block that does.
    fn is_hung(&mut self, era: Era, pos: Pos) -> Read<bool> {
        for hook in [pos, pos.above()] {
            if self.facts(era, hook)?.is(Facts::HANGING) && self.has_column(era, Way::Up, hook)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Of a viable cell.
    pub fn is_pillar(&mut self, era: Era, pos: Pos) -> Read<bool> {
        Ok(self.has_column(era, Way::Down, pos)? || self.is_hung(era, pos)?)
    }

    /// How many steps of its reach a block has to spare on the way to the nearest pillar, if there is one in reach.
    pub fn spare_reach(&mut self, era: Era, pos: Pos) -> Read<Option<u8>> {
        let reach = self.facts(era, pos)?.reach();
        if self.is_pillar(era, pos)? {
            Ok(Some(reach))
        } else if self.site.is_strict {
            self.cast_rays(era, pos, reach)
        } else {
            self.find_path(era, pos, reach)
        }
    }

    fn cast_rays(&mut self, era: Era, pos: Pos, reach: u8) -> Read<Option<u8>> {
        let mut spare = None;
        for (dx, dz) in SIDEWAYS {
            let (mut step, mut goal) = (1, reach);
            while step <= goal {
                let here = pos.offset(dx * i32::from(step), 0, dz * i32::from(step));
                let facts = self.facts(era, here)?;
                if !facts.is(Facts::VIABLE) {
                    break;
                }
                if self.is_pillar(era, here)? {
                    spare = spare.max(Some(goal - step));
                    break;
                }
                (step, goal) = (step + 1, goal.max(facts.reach()));
            }
        }
        Ok(spare)
    }

    /// Breadth first. A cell is entered again if a later path brings a greater reach to it.
    fn find_path(&mut self, era: Era, pos: Pos, reach: u8) -> Read<Option<u8>> {
        let visit = self.site.new_visit();
        self.slot(pos)?.visit = visit | u32::from(reach);
        self.site.scratch.clear();
        self.site.scratch.push((pos, 1, reach));
        let mut next = 0;
        while let Some(&(from, step, goal)) = self.site.scratch.get(next) {
            next += 1;
            for (dx, dz) in SIDEWAYS {
                let here = from.offset(dx, 0, dz);
                let slot = self.slot(here)?;
                let facts = slot.facts[era as usize];
                let onward = goal.max(facts.reach());
                if !facts.is(Facts::VIABLE) || slot.visit >= visit | u32::from(onward) {
                    continue;
                }
                slot.visit = visit | u32::from(onward);
                if self.is_pillar(era, here)? {
                    return Ok(Some(goal - step));
                }
                if step < onward {
                    self.site.scratch.push((here, step + 1, onward));
                }
            }
        }
        Ok(None)
    }

    /// It is for the reach rule to judge, and nothing is under it.
    pub fn is_exposed(&mut self, era: Era, pos: Pos) -> Read<bool> {
        let slot = *self.slot(pos)?;
        let facts = slot.facts[era as usize];
        if !facts.can_fail() || slot.has(note::KEPT) {
            return Ok(false);
        }
        let below = self.facts(era, pos.below())?;
        Ok(!below.is(Facts::SOLID) && !facts.floats_on(below))
    }

    pub fn fails(&mut self, era: Era, pos: Pos) -> Read<bool> {
        Ok(self.is_exposed(era, pos)? && self.spare_reach(era, pos)?.is_none())
    }

    /// Before the change, something really held this block or one in the column under it. Lying on a block that was
    /// itself hanging unsupported does not count.
    pub fn was_supported(&mut self, pos: Pos) -> Read<bool> {
        let (mut here, mut upper) = (pos, Facts::EMPTY);
        let was_supported = loop {
            let slot = *self.slot(here)?;
            let facts = slot.before();
            if !facts.is(Facts::VIABLE) {
                // A limb does not owe its place to the leaves under it.
                let is_limb = facts.is(Facts::LEAF) && upper.is(Facts::LOG);
                break (facts.is(Facts::SOLID) && !is_limb) || upper.floats_on(facts);
            }
            if slot.has(note::WAS_SUPPORTED | note::WAS_UNSUPPORTED) {
                break slot.has(note::WAS_SUPPORTED);
            }
            if facts.is(Facts::BUILT) || slot.has(note::KEPT) || self.spare_reach(Era::Before, here)?.is_some() {
                break true;
            }
            (here, upper) = (here.below(), facts);
        };
        self.site.slot(pos).notes |= if was_supported { note::WAS_SUPPORTED } else { note::WAS_UNSUPPORTED };
        Ok(was_supported)
    }
}
