//! Looks over the built sections near players, a few at a time, for what no change has told of: the containers and the
//! snow of a build that was adopted, and the lava that a wall was built against.

use super::burdens::{self, Burdens};
use super::heat::Heat;
use crate::context::Context;
use crate::grid::{Pos, SectionPos};
use crate::hash::HashMap;
use crate::world::World;

const SECTIONS_PER_ROUND: usize = 8;
const REST_TICKS: u64 = 200;

/// When each of the sections near players was last looked at.
#[derive(Default)]
pub struct Survey(HashMap<SectionPos, u64>);

/// The sections, sorted, that touch a player's own and have something built in them or just under them.
pub fn near(around: &[Pos], world: &World) -> Vec<SectionPos> {
    let mut own: Vec<SectionPos> = around.iter().map(|pos| pos.section()).collect();
    own.sort_unstable();
    own.dedup();
    let mut near = Vec::new();
    for (at, column) in own.into_iter().flat_map(|at| (0..9).map(move |column| (at, column))) {
        let chunk = SectionPos { x: at.x + column % 3 - 1, z: at.z + column / 3 - 1, ..at }.chunk();
        let built = (at.y - 1..=at.y + 1).filter(|&y| world.has_built(chunk.section(y)));
        near.extend(built.flat_map(|y| [chunk.section(y), chunk.section(y + 1)]));
    }
    near.sort_unstable();
    near.dedup();
    near
}

impl Survey {
    pub fn advance(&mut self, near: &[SectionPos], burdens: &mut Burdens, heat: &mut Heat, cx: &mut Context) {
        self.0.retain(|at, _| near.binary_search(at).is_ok());
        let last_looks = near.iter().map(|&at| (self.0.get(&at).copied(), at));
        let mut due: Vec<_> =
            last_looks.filter(|(last, _)| last.is_none_or(|last| cx.tick >= last + REST_TICKS)).collect();
        due.sort_unstable();
        for (_, at) in due.into_iter().take(SECTIONS_PER_ROUND) {
            if !cx.world.want(at) {
                self.0.insert(at, cx.tick);
                look(at, burdens, heat, cx);
            }
        }
    }
}

fn look(at: SectionPos, burdens: &mut Burdens, heat: &mut Heat, cx: &mut Context) {
    let (Some(cells), materials) = (cx.world.section(at), cx.world.materials().clone()) else { return };
    let (has_loads, config) = (cx.config.damage.live_loads.enabled, &cx.config.damage.heat);
    let has_hearths = config.enabled && config.hearths;
    let is_container = |state| has_loads && materials.table().block_of(state).block_entity;
    let matters = |&state: &_| {
        is_container(state)
            || has_loads && burdens::snow_layers(state, cx) > 0.0
            || has_hearths && super::heat::source_k(state, cx).is_some()
    };
    let matters: Vec<bool> = cells.palette().iter().map(matters).collect();
    let indices = 0..if matters.contains(&true) { SectionPos::CELL_COUNT } else { 0 };
    let mut found: Vec<Pos> = indices.filter(|&index| matters[cells.slot(index)]).map(|index| at.cell(index)).collect();
    found.extend(burdens.under_snow(at).into_iter().map(Pos::above));
    let found: Vec<_> = found.into_iter().map(|pos| (pos, cells.get(pos.index()))).collect();
    for (pos, state) in found {
        if is_container(state) && cx.world.is_built(pos) {
            burdens.find_container(pos);
        }
        if has_loads {
            burdens.find_snow(pos.below(), burdens::snow_layers(state, cx), cx);
        }
        if has_hearths {
            heat.find_source(pos, state, cx);
        }
    }
}
