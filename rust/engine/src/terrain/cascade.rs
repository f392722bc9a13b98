//! Finds the blocks that lose their support to a change, wave by wave.
//!
//! A wave starts from the cells that changed, walks the columns whose pillars they may have ended, spreads sideways
//! from those to every block that can have leaned on them, and checks these. The ones that fail start the next wave.

use super::facts::Facts;
use super::site::{Era, Read, Reader, note};
use super::support::{SIDEWAYS, Way};
use crate::config::terrain::MAX_REACH;
use crate::grid::{Face, Pos};

#[derive(Clone, Copy)]
struct Candidate {
    pos: Pos,
    /// From the nearest loss, in steps.
    distance: u8,
    /// Beside a change, which is all that the strict rule asks.
    is_touched: bool,
}

#[derive(Default)]
pub(super) struct Cascade {
    changed: Vec<Pos>,
    walks: Vec<(Pos, Way)>,
    /// Cells that are no pillars, with their distance from a loss. Those before `spread_count` are done.
    spread: Vec<(Pos, u8)>,
    spread_count: usize,
    label: u32,
    greatest_reach: u8,
    candidates: Vec<Candidate>,
    failed: Vec<Pos>,
    is_past_first_wave: bool,
    /// Blocks that have been tested for a pillar in reach.
    pub check_count: u64,
    /// Excused blocks that hang unsupported again, as they were found.
    pub lapsed: Vec<Pos>,
}

impl Cascade {
    /// The cell holds less than it did.
    pub fn weaken(&mut self, pos: Pos) {
        self.changed.push(pos);
    }

    pub fn check(&mut self, pos: Pos) {
        self.candidates.push(Candidate { pos, distance: 0, is_touched: false });
    }

    pub fn touch_around(&mut self, pos: Pos) {
        self.candidates.extend(pos.around().map(|pos| Candidate { pos, distance: 0, is_touched: true }));
    }

    pub fn has_work(&self) -> bool {
        !self.changed.is_empty()
    }

    /// At the end of a wave, returns the blocks that failed in it, in canonical order.
    pub fn step(&mut self, reader: &mut Reader) -> Read<Option<Vec<Pos>>> {
        if self.label == 0 {
            self.label = reader.site.new_label();
        }
        if let Some(&pos) = self.changed.last() {
            self.disturb(reader, pos)?;
            self.changed.pop();
        } else if let Some(&(pos, way)) = self.walks.last() {
            let onward = self.walk(reader, pos, way)?;
            self.walks.pop();
            self.walks.extend(onward.map(|pos| (pos, way)));
        } else if let Some(&(pos, distance)) = self.spread.get(self.spread_count) {
            self.spread_from(reader, pos, distance)?;
            self.spread_count += 1;
        } else if let Some(&candidate) = self.candidates.last() {
            self.judge(reader, candidate)?;
            self.candidates.pop();
        } else {
            self.spread.clear();
            (self.spread_count, self.label, self.greatest_reach, self.is_past_first_wave) = (0, 0, 0, true);
            self.failed.sort_unstable();
            return Ok(Some(std::mem::take(&mut self.failed)));
        }
        Ok(None)
    }

    fn disturb(&mut self, reader: &mut Reader, pos: Pos) -> Read<()> {
        if !self.is_past_first_wave && is_inside_hollow(reader, pos)? {
            return Ok(());
        }
        let before = reader.facts(Era::Before, pos)?;
        if before.is(Facts::HANGING) {
            self.lose_if_no_longer_pillar(reader, pos.below())?;
        }
        if reader.site.is_strict {
            self.touch_around(pos);
        }
        self.check(pos.above());
        if before.is(Facts::VIABLE) {
            self.lose(reader, pos);
            // Every cell that this one helped to encase, either way up.
            for (dx, dz) in SIDEWAYS.into_iter().chain([(0, 0)]) {
                let beside = pos.offset(dx, 0, dz);
                let (above, below) = (beside.above(), beside.below());
                self.walks.extend([(above, Way::Down), (beside, Way::Down), (below, Way::Up), (beside, Way::Up)]);
            }
        }
        Ok(())
    }

    /// If the cell has no column that way, returns the next cell that may have depended on it.
    fn walk(&mut self, reader: &mut Reader, pos: Pos, way: Way) -> Read<Option<Pos>> {
        let lost = if way == Way::Down { note::LOST_DOWN } else { note::LOST_UP };
        let slot = *reader.slot(pos)?;
        if !slot.now().is(Facts::VIABLE) || slot.has(lost) || reader.has_column(Era::Now, way, pos)? {
            return Ok(None);
        }
        if way == Way::Down {
            self.lose_if_no_longer_pillar(reader, pos)?;
        } else if slot.now().is(Facts::HANGING) {
            self.lose_if_no_longer_pillar(reader, pos)?;
            self.lose_if_no_longer_pillar(reader, pos.below())?;
        }
        reader.site.slot(pos).notes |= lost;
        Ok(Some(pos.offset(0, -way.dy(), 0)))
    }

    fn lose_if_no_longer_pillar(&mut self, reader: &mut Reader, pos: Pos) -> Read<()> {
        // What never was a pillar has taken nothing from the blocks around it.
        if reader.now(pos)?.is(Facts::VIABLE)
            && !reader.is_pillar(Era::Now, pos)?
            && reader.is_pillar(Era::Before, pos)?
        {
            self.lose(reader, pos);
        }
        Ok(())
    }

    fn lose(&mut self, reader: &mut Reader, pos: Pos) {
        self.spread_to(reader, pos, 0);
    }

    fn spread_to(&mut self, reader: &mut Reader, pos: Pos, distance: u8) {
        if std::mem::replace(&mut reader.site.slot(pos).label, self.label) != self.label {
            self.spread.push((pos, distance));
        }
    }

    fn spread_from(&mut self, reader: &mut Reader, pos: Pos, distance: u8) -> Read<()> {
        let is_exposed = reader.is_exposed(Era::Now, pos)?;
        let (mut onward, mut is_beside_pillar) = ([None; 8], false);
        for ((dx, dz), onward) in SIDEWAYS.into_iter().zip(&mut onward) {
            let beside = pos.offset(dx, 0, dz);
            if !reader.now(beside)?.is(Facts::VIABLE) {
                continue;
            }
            if !reader.is_pillar(Era::Now, beside)? {
                *onward = Some(beside);
            } else if distance > 0 && !reader.site.is_strict {
                // A path that went on from here to the loss can end at this pillar instead. A ray cannot turn.
                return Ok(());
            } else {
                is_beside_pillar = true;
            }
        }
        self.greatest_reach = self.greatest_reach.max(reader.site.slot(pos).now().reach());
        if is_exposed && !is_beside_pillar {
            self.candidates.push(Candidate { pos, distance, is_touched: false });
        }
        if distance < MAX_REACH {
            onward.into_iter().flatten().for_each(|beside| self.spread_to(reader, beside, distance + 1));
        }
        Ok(())
    }

    fn judge(&mut self, reader: &mut Reader, Candidate { pos, distance, is_touched }: Candidate) -> Read<()> {
        if distance > self.greatest_reach {
            return Ok(());
        }
        let slot = *reader.slot(pos)?;
        if slot.has(note::JUDGED) || !reader.is_exposed(Era::Now, pos)? {
            return Ok(());
        }
        if reader.spare_reach(Era::Now, pos)?.is_none() {
            let is_strict = reader.site.is_strict;
            let falls = if slot.has(note::SUSPECT) {
                true
            } else if is_strict {
                is_touched || (slot.before().is(Facts::VIABLE) && !reader.fails(Era::Before, pos)?)
            } else {
                !slot.has(note::EXCUSED) && reader.was_supported(pos)?
            };
            if falls {
                self.failed.push(pos);
            } else if slot.has(note::EXCUSED) && !self.is_past_first_wave {
                self.lapsed.push(pos);
            }
            // The strict rule spares a block only until something beside it falls.
            if falls || !is_strict {
                reader.site.slot(pos).notes |= note::JUDGED;
            }
        }
        self.check_count += 1;
        Ok(())
    }
}

/// All six neighbours went with this cell, so whatever it touched, one of them touched too.
fn is_inside_hollow(reader: &mut Reader, pos: Pos) -> Read<bool> {
    for face in Face::ALL {
        let slot = reader.slot(pos.step(face))?;
        if !slot.before().is(Facts::VIABLE) || slot.now().is(Facts::SOLID) {
            return Ok(false);
        }
    }
    Ok(true)
}
