//! Between points and cells.

use crate::grid::Pos;

/// The cell that a point is in.
pub(crate) fn cell_at(point: [f64; 3]) -> Pos {
    point.map(|c| c.floor() as i32).into()
}
