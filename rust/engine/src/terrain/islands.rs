//! Finds what removals have cut off from everything that stands.
//!
//! Removed cells that touch make a cut, and the solids around it are its rim. Nearly always the rim is still in one
//! piece close by, and that settles it. Otherwise each part of the rim is followed, downward first, to an anchor.

use std::collections::VecDeque;

use super::facts::Facts;
use super::site::{Era, Read, Reader, note};
use crate::grid::{Face, Pos};

/// A body of more cells than this counts as attached. With far fewer, one could trench round a cave's roof and leave
/// it in the air.
const MAX_BODY: usize = 500_000;
/// Of a branch or a nest that only leaves were holding.
const MAX_LIMB: usize = 64;
/// Cells beyond a rim that are tried for a way round the cut.
const MAX_DETOUR: usize = 96;

/// The 26 neighbours: straight down, then the rest from the lowest layer up.
const DOWNWARD_FIRST: [Pos; 26] = {
    let mut offsets = [Pos::new(0, -1, 0); 26];
    let (mut cell, mut count) = (0, 1);
    while cell < 27 {
        if cell != 4 && cell != 13 {
            offsets[count] = Pos::new(cell / 3 % 3 - 1, cell / 9 - 1, cell % 3 - 1);
            count += 1;
        }
        cell += 1;
    }
    offsets
};

/// Marks in the low bits of a visit.
const ON_RIM: u32 = 1;
const REACHED: u32 = 2;

struct Piece {
    /// Empty if it is attached.
    cells: Vec<Pos>,
    /// Another piece of the same former body, or itself. Following these leads to one that speaks for them all.
    kin: usize,
    was_attached: bool,
}

/// Blocks that nothing holds any more.
pub(super) struct Island {
    pub cells: Vec<Pos>,
    /// It is the greater part of a body that was in the air already.
    pub was_floating: bool,
}

#[derive(Default)]
enum Stage {
    #[default]
    Label,
    NextCut,
    Trace,
    Detour,
    Follow,
}

#[derive(Default)]
pub(super) struct Islands {
    stage: Stage,
    changed: Vec<Pos>,
    cuts: Vec<Pos>,
    /// Blocks that have lost what anchored them, each with the size past which its body counts as attached.
    unanchored: VecDeque<(Pos, usize)>,
    /// Cut cells have this label until they are traced, and then the next. Pieces take those after.
    label: u32,
    open: VecDeque<Pos>,
    rim: Vec<Pos>,
    visit: u32,
    unreached_count: usize,
    detour_count: usize,
    was_anchored: bool,
    limit: usize,
    first_of_rim: Option<usize>,
    /// Of the search under way: each cell with the next neighbour to try.
    trail: Vec<(Pos, u8)>,
    pieces: Vec<Piece>,
}

fn is_anchor(reader: &mut Reader, era: Era, pos: Pos) -> Read<bool> {
    let slot = *reader.slot(pos)?;
    let facts = slot.facts[era as usize];
    Ok(facts.is(Facts::FLOATING)
        || slot.has(note::KEPT)
        || (facts.is(Facts::BUOYANT) && facts.floats_on(reader.facts(era, pos.below())?)))
}

impl Islands {
    /// `bared` are blocks that only the leaves of a falling tree may be holding.
    pub fn new(changed: Vec<Pos>, bared: Vec<Pos>) -> Self {
        Self { changed, unanchored: bared.into_iter().map(|pos| (pos, MAX_LIMB)).collect(), ..Self::default() }
    }

    pub fn step(&mut self, reader: &mut Reader) -> Read<Option<Vec<Island>>> {
        match self.stage {
            Stage::Label => self.label_cut(reader)?,
            Stage::NextCut => {
                if !self.begin_next(reader)? {
                    return Ok(Some(self.islands()));
                }
            }
            Stage::Trace => self.trace(reader)?,
            Stage::Detour => self.detour(reader)?,
            Stage::Follow => self.follow(reader)?,
        }
        Ok(None)
    }

    fn label_cut(&mut self, reader: &mut Reader) -> Read<()> {
        if self.label == 0 {
            self.label = reader.site.new_label();
            reader.site.new_label();
        }
        let Some(&pos) = self.changed.last() else {
            self.stage = Stage::NextCut;
            return Ok(());
        };
        let slot = *reader.slot(pos)?;
        if slot.before().joins() && !slot.now().joins() {
            reader.site.slot(pos).label = self.label;
            self.cuts.push(pos);
        } else {
            let held = if slot.before().is(Facts::LIQUID) { pos.above() } else { pos };
            if reader.now(held)?.joins() && is_anchor(reader, Era::Before, held)? {
                self.unanchored.push_front((held, MAX_BODY));
            }
        }
        self.changed.pop();
        Ok(())
    }

    /// False if nothing is left to do. Limbs come last, since their searches give up early.
    fn begin_next(&mut self, reader: &mut Reader) -> Read<bool> {
        (self.first_of_rim, self.was_anchored, self.limit) = (None, false, MAX_BODY);
        self.rim.clear();
        self.open.clear();
        if let Some(pos) = self.cuts.pop() {
            let slot = reader.site.slot(pos);
            if slot.label == self.label {
                slot.label += 1;
                self.open.push_back(pos);
                (self.visit, self.stage) = (reader.site.new_visit(), Stage::Trace);
            }
        } else if let Some(&(pos, limit)) = self.unanchored.front() {
            self.rim.extend(reader.now(pos)?.joins().then_some(pos));
            (self.was_anchored, self.limit, self.stage) = (true, limit, Stage::Follow);
            self.unanchored.pop_front();
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Takes one more cell of the cut, and what it touches.
    fn trace(&mut self, reader: &mut Reader) -> Read<()> {
        let Some(&pos) = self.open.front() else {
            self.stage = if self.was_anchored { Stage::Follow } else { Stage::Detour };
            (self.unreached_count, self.detour_count) = (self.rim.len().saturating_sub(1), 0);
            if let Some(&first) = self.rim.first() {
                reader.site.slot(first).visit |= REACHED;
                self.open.push_back(first);
            }
            return Ok(());
        };
        self.was_anchored |= is_anchor(reader, Era::Before, pos)?;
        let mut is_inside = true;
        for face in Face::ALL {
            is_inside &= self.trace_to(reader, pos.step(face))?;
        }
        if !is_inside {
            for offset in DOWNWARD_FIRST {
                self.trace_to(reader, pos + offset)?;
            }
        }
        self.open.pop_front();
        Ok(())
    }

    /// True if the cell is part of the cut.
    #[inline]
    fn trace_to(&mut self, reader: &mut Reader, pos: Pos) -> Read<bool> {
        let slot = reader.slot(pos)?;
        if slot.label == self.label {
            slot.label += 1;
            self.open.push_back(pos);
        } else if slot.now().joins() && slot.visit < self.visit {
            slot.visit = self.visit | ON_RIM;
            self.rim.push(pos);
        }
        Ok(slot.label == self.label + 1)
    }

    /// Spreads from one cell of the rim, along the rim first, in the hope of reaching all of it.
    fn detour(&mut self, reader: &mut Reader) -> Read<()> {
        if self.unreached_count == 0 {
            self.stage = Stage::NextCut;
            return Ok(());
        }
        let Some(pos) = self.open.pop_front().filter(|_| self.detour_count < MAX_DETOUR) else {
            self.stage = Stage::Follow;
            return Ok(());
        };
        for offset in DOWNWARD_FIRST {
            let slot = reader.slot(pos + offset).inspect_err(|_| self.open.push_front(pos))?;
            if slot.visit == self.visit | ON_RIM {
                slot.visit |= REACHED;
                self.unreached_count -= 1;
                self.open.push_front(pos + offset);
            } else if slot.visit < self.visit && slot.now().joins() {
                slot.visit = self.visit | REACHED;
                self.open.push_back(pos + offset);
            }
        }
        self.detour_count += usize::from(reader.site.slot(pos).visit & ON_RIM == 0);
        Ok(())
    }

    /// One move of the depth-first search from the rim.
    fn follow(&mut self, reader: &mut Reader) -> Read<()> {
        let first_piece_label = self.label + 2;
        let Some(&(pos, tried)) = self.trail.last() else {
            let Some(&start) = self.rim.last() else {
                self.stage = Stage::NextCut;
                return Ok(());
            };
            let is_anchor = is_anchor(reader, Era::Now, start)?;
            self.rim.pop();
            let known = reader.site.slot(start).label.checked_sub(first_piece_label);
            let piece = known.map_or(self.pieces.len(), |index| index as usize);
            if known.is_none() {
                reader.site.new_label();
                self.pieces.push(Piece { cells: Vec::new(), kin: piece, was_attached: false });
                self.enter(reader, start, is_anchor);
            }
            self.pieces[piece].was_attached |= self.was_anchored;
            let first = *self.first_of_rim.get_or_insert(piece);
            let (head, other) = (self.head(first), self.head(piece));
            self.pieces[other].kin = head;
            return Ok(());
        };
        let own_label = first_piece_label + self.pieces.len() as u32 - 1;
        for (index, &offset) in DOWNWARD_FIRST.iter().enumerate().skip(usize::from(tried)) {
            let slot = *reader.slot(pos + offset)?;
            if slot.now().joins() && slot.label != own_label {
                // An earlier search that left a neighbour of its own untried had found an anchor.
                let is_anchor = slot.label >= first_piece_label || is_anchor(reader, Era::Now, pos + offset)?;
                self.trail.pop();
                self.trail.push((pos, index as u8 + 1));
                self.enter(reader, pos + offset, is_anchor);
                return Ok(());
            }
        }
        self.trail.pop();
        Ok(())
    }

    fn enter(&mut self, reader: &mut Reader, pos: Pos, is_anchor: bool) {
        reader.site.slot(pos).label = self.label + 1 + self.pieces.len() as u32;
        let piece = self.pieces.last_mut().expect("a search begins by adding its piece");
        if is_anchor || piece.cells.len() >= self.limit {
            (piece.cells, piece.was_attached) = (Vec::new(), true);
            self.trail.clear();
        } else {
            piece.cells.push(pos);
            self.trail.push((pos, 0));
        }
    }

    fn head(&mut self, mut piece: usize) -> usize {
        while self.pieces[piece].kin != piece {
            let kin = self.pieces[piece].kin;
            self.pieces[piece].kin = self.pieces[kin].kin;
            piece = kin;
        }
        piece
    }

    fn islands(&mut self) -> Vec<Island> {
        let heads: Vec<usize> = (0..self.pieces.len()).map(|piece| self.head(piece)).collect();
        let mut bodies = vec![(0, false); heads.len()];
        for (piece, &head) in self.pieces.iter().zip(&heads) {
            bodies[head] = (bodies[head].0 + piece.cells.len(), bodies[head].1 | piece.was_attached);
        }
        (self.pieces.drain(..).zip(heads))
            .filter(|(piece, _)| !piece.cells.is_empty())
            .map(|(Piece { cells, .. }, head)| {
                let (size, was_attached) = bodies[head];
                Island { was_floating: !was_attached && 2 * cells.len() >= size, cells }
            })
            .collect()
    }
}
