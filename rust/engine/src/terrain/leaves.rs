//! Finds the leaves that go with removed logs.

use super::facts::Facts;
use super::site::{Era, Read, Reader, note};
use super::support::Way;
use crate::grid::{Face, Pos};

/// In steps through leaves. The game lets those that are farther from a log decay.
const LOG_RANGE: u8 = 6;

/// A log with no more leaves than this between it and a falling one may be a limb of the same tree.
const LIMB_RANGE: u8 = 3;

#[derive(Default)]
pub(super) struct Crown {
    pub shed: Vec<Pos>,
    /// Logs in a falling crown, which go with it unless something else holds them.
    pub limbs: Vec<Pos>,
}

#[derive(Default)]
pub(super) struct Leaves {
    /// The logs and then their leaves, each with its distance. Those before `done_count` have been judged.
    crown: Vec<(Pos, u8)>,
    done_count: usize,
    label: u32,
    /// A tree is coming down, and takes every leaf that was nearest to it. A log that is only dug out does not.
    is_felling: bool,
    found: Crown,
}

impl Leaves {
    pub fn new(logs: Vec<Pos>, is_felling: bool) -> Self {
        Self { crown: logs.into_iter().map(|pos| (pos, 0)).collect(), is_felling, ..Self::default() }
    }

    pub fn step(&mut self, reader: &mut Reader) -> Read<Option<Crown>> {
        let Some(&(pos, distance)) = self.crown.get(self.done_count) else {
            return Ok(Some(std::mem::take(&mut self.found)));
        };
        if self.label == 0 {
            self.label = reader.site.new_label();
        }
        for face in Face::ALL.into_iter().filter(|_| distance < LOG_RANGE) {
            let slot = reader.slot(pos.step(face))?;
            if slot.now().is(Facts::LEAF) && slot.label != self.label {
                slot.label = self.label;
                self.crown.push((pos.step(face), distance + 1));
            } else if self.is_felling
                && distance <= LIMB_RANGE
                && slot.now().is(Facts::LOG)
                && !has_within(reader, pos.step(face), distance, Sought::Trunk)?
            {
                self.found.limbs.push(pos.step(face));
            }
        }
        let range = if self.is_felling { distance } else { LOG_RANGE };
        if distance > 0 && !reader.slot(pos)?.has(note::KEPT) && !has_within(reader, pos, range, Sought::Log)? {
            self.found.shed.push(pos);
        }
        self.done_count += 1;
        Ok(None)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sought {
    Log,
    /// A log that stands on the ground. A limb that is nearer to one belongs to that tree.
    Trunk,
}

/// Searches through leaves.
fn has_within(reader: &mut Reader, start: Pos, range: u8, sought: Sought) -> Read<bool> {
    let visit = reader.site.new_visit();
    reader.site.scratch.clear();
    reader.site.scratch.push((start, 1, range));
    let mut next = 0;
    while let Some(&(from, step, _)) = reader.site.scratch.get(next) {
        next += 1;
        for face in Face::ALL {
            let slot = reader.slot(from.step(face))?;
            if slot.now().is(Facts::LOG) {
                if sought == Sought::Log || reader.has_column(Era::Now, Way::Down, from.step(face))? {
                    return Ok(true);
                }
            } else if step < range && slot.now().is(Facts::LEAF) && std::mem::replace(&mut slot.visit, visit) != visit {
                reader.site.scratch.push((from.step(face), step + 1, range));
            }
        }
    }
    Ok(false)
}
