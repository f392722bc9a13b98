//! Splits a set of cells into the pieces that hold together.

use crate::grid::Pos;

/// What counts as touching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Face,
    /// A face, an edge or a corner.
    Any,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    /// In canonical order.
    pub cells: Vec<Pos>,
    /// The members that held it last and gave way, about which it turns. Empty if it was simply cut loose.
    pub hinge: Vec<Pos>,
}

/// The connected pieces of `cells`, each with those of `failed` that touch it. All lists are in canonical order.
pub fn pieces(cells: &[Pos], failed: &[Pos], contact: Contact) -> Vec<Piece> {
    let mut parents: Vec<usize> = (0..cells.len()).collect();
    // In canonical order the earlier neighbours of a cell lie in five rows, and a cursor into each only advances.
    let mut cursors = [(0, 0), (0, -1), (-1, 0), (-1, -1), (-1, 1)].map(|row| (row, 0));
    let (row_count, reach) = if contact == Contact::Face { (3, 0) } else { (5, 1) };
    for (i, &pos) in cells.iter().enumerate() {
        for ((dy, dx), cursor) in &mut cursors[..row_count] {
            let (from, to) = if (*dy, *dx) == (0, 0) { (-1, -1) } else { (-reach, reach) };
            while cells[*cursor] < pos.offset(*dx, *dy, from) {
                *cursor += 1;
            }
            for other in (*cursor..i).take_while(|&other| cells[other] <= pos.offset(*dx, *dy, to)) {
                let (a, b) = (root(&mut parents, other), root(&mut parents, i));
                parents[a.max(b)] = a.min(b);
            }
        }
    }
    let mut pieces: Vec<Piece> = Vec::new();
    let mut owners = Vec::with_capacity(cells.len());
    for (i, &pos) in cells.iter().enumerate() {
        let first = root(&mut parents, i);
        if first == i {
            pieces.push(Piece::default());
        }
        owners.push(if first == i { pieces.len() - 1 } else { owners[first] });
        pieces[owners[i]].cells.push(pos);
    }
    for &pos in failed {
        for i in pos.around().filter_map(|other| cells.binary_search(&other).ok()) {
            let hinge = &mut pieces[owners[i]].hinge;
            if hinge.last() != Some(&pos) {
                hinge.push(pos);
            }
        }
    }
    pieces
}

fn root(parents: &mut [usize], mut i: usize) -> usize {
    while parents[i] != i {
        parents[i] = parents[parents[i]];
        i = parents[i];
    }
    i
}
