//! Blocks in the wind. None of them is ever put back.

use super::drag;
use super::wind::{Vortex, wind_of};
use crate::blocks::StateId;
use crate::context::{Context, TICK_S};
use crate::custody::{Carried, Fate, Lifted};
use crate::flight::space::cell_at;
use crate::grid::Pos;
use crate::materials::{Materials, Role};
use crate::world::View;

const LIFETIME_TICKS: u32 = 400;

struct Piece {
    block: Carried,
    at: [f64; 3],
    velocity_m_s: [f64; 3],
    terminal_m_s: f64,
    age_ticks: u32,
}

#[derive(Default)]
pub(super) struct Debris {
    pieces: Vec<Piece>,
}

/// A whole cubic metre would never fly, so a piece falls like the boards or clods that its block is torn into.
fn terminal_m_s(state: StateId, materials: &Materials) -> f64 {
    match materials.material(state).density_t_m3 {
        _ if !materials.traits(state).is_solid() => 15.0,
        ..0.4 => 15.0,
        ..2.0 => 20.0,
        _ => 30.0,
    }
}

/// The first cell along a segment that is not open air, and the cell before it.
fn sweep(from: [f64; 3], step: [f64; 3], view: &mut View) -> Option<(Pos, Pos)> {
    let mut cell: [i32; 3] = cell_at(from).into();
    let mut crossings: [f64; 3] = std::array::from_fn(|i| {
        let gap = if step[i] > 0.0 { f64::from(cell[i]) + 1.0 - from[i] } else { from[i] - f64::from(cell[i]) };
        if step[i] == 0.0 { f64::INFINITY } else { gap / step[i].abs() }
    });
    loop {
        let axis = (1..3).fold(0, |first, i| if crossings[i] < crossings[first] { i } else { first });
        if crossings[axis] > 1.0 {
            return None;
        }
        let before = cell;
        cell[axis] += if step[axis] > 0.0 { 1 } else { -1 };
        crossings[axis] += 1.0 / step[axis].abs();
        // An attachment with a body, such as a door, stops debris too.
        if view.traits(cell.into()).is_none_or(|traits| matches!(traits.role, Role::Solid | Role::Liquid)) {
            return Some((cell.into(), before.into()));
        }
    }
}

impl Debris {
    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    pub fn take_up(&mut self, blown: Vec<Lifted>, cx: &Context) {
        for lifted in blown {
            let Fate::Blow { velocity_m_s } = lifted.fate else { continue };
            self.pieces.extend(lifted.blocks.into_iter().map(|block| Piece {
                at: block.origin().centre(),
                terminal_m_s: terminal_m_s(block.state(), cx.world.materials()),
                block,
                velocity_m_s,
                age_ticks: 0,
            }));
        }
    }

    pub fn fly(&mut self, vortices: &[Vortex], cx: &mut Context) {
        let mut view = cx.world.view();
        let ended = self.pieces.extract_if(.., |piece| {
            piece.age_ticks += 1;
            let velocity = drag::blown(piece.velocity_m_s, wind_of(vortices, piece.at), piece.terminal_m_s);
            let step = velocity.map(|part| part * TICK_S);
            match sweep(piece.at, step, &mut view) {
                Some((hit, _)) if view.traits(hit).is_none() && cx.world.is_loaded(hit.chunk()) => {}
                Some((_, before)) => {
                    piece.at = before.centre();
                    return true;
                }
                None => (piece.at, piece.velocity_m_s) = (std::array::from_fn(|i| piece.at[i] + step[i]), velocity),
            }
            cx.is_stopping || piece.age_ticks >= LIFETIME_TICKS
        });
        let ended: Vec<Piece> = ended.collect();
        let awaited = view.into_gaps().awaited;
        cx.world.want_all(awaited);
        for piece in ended {
            cx.release(piece.block, cell_at(piece.at), cx.config.tornado.drop_items);
        }
    }
}
