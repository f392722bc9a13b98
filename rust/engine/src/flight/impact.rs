//! The blows of a collapse, and what keeps them from becoming a chain reaction.

use crate::blame::{Blame, Cause, Reason};
use crate::blocks::StateId;
use crate::changes::Changes;
use crate::context::Context;
use crate::custody::{Fall, Fate};
use crate::damage::blows::{Blow, Toll};
use crate::grid::Pos;
use crate::hash::{HashMap, HashSet};
use crate::materials::Materials;

/// What a falling block smashes can smash in its turn, but what that smashes only dents.
const MAX_GENERATIONS: u8 = 2;
/// What is smaller, such as a pane or a fence, drops when it is smashed, and strikes nothing.
const LEAST_FLYING_M3: f64 = 0.25;
/// With the loss of energy at every blow, these end any chain.
const MAX_CRACKS_PER_CHAIN: u32 = 8192;
const MAX_CRACKS_PER_TICK: u32 = 512;
/// About what it takes to push through a block of leaves.
const BRUSHING_J: f64 = 5000.0;

/// A door bears no load, but it keeps things out.
pub(crate) fn is_door(state: StateId, materials: &Materials) -> bool {
    materials.table().block_of(state).has_tag("minecraft:doors")
}

/// The blows of the collapses now under way.
#[derive(Default)]
pub(super) struct Impacts {
    /// For each block that has been smashed, how many blows lie between it and the collapse.
    generations: HashMap<Pos, u8>,
    /// Blocks that the host would not let go, which are struck no more.
    spared: HashSet<Pos>,
    crack_counts: HashMap<Blame, u32>,
    cracks_this_tick: u32,
}

impl Impacts {
    pub fn may_break(&self, pos: Pos, is_built: bool, cx: &Context) -> bool {
        let is_on = if is_built { cx.switches.structures } else { cx.switches.cave_ins };
        is_on
            && cx.config.falling.damage_blocks
            && !cx.is_stopping
            && !self.spared.contains(&pos)
            && cx.custody.zones.allows(pos, Cause::Impact)
    }

    /// The origin is the striker's. Returns the share of the energy that was used up, if the block gave way.
    pub fn strike(&mut self, blow: Blow, origin: Pos, cx: &mut Context) -> Option<f64> {
        cx.budget.spend(10);
        let Blow { pos, blame, .. } = blow;
        let cell = cx.world.cell(pos).filter(|cell| cell.traits.is_solid() && self.may_break(pos, cell.built, cx))?;
        let generation = self.generations.get(&origin).copied().unwrap_or(0);
        let may_crack = generation < MAX_GENERATIONS
            && self.cracks_this_tick < MAX_CRACKS_PER_TICK
            && self.crack_counts.get(&blame).is_none_or(|&count| count < MAX_CRACKS_PER_CHAIN);
        let toll = blow.strike(may_crack, cx);
        if toll != Toll::Holds {
            self.cracks_this_tick += 1;
            *self.crack_counts.entry(blame).or_default() += 1;
        }
        let Toll::GivesWay(used_share) = toll else { return None };
        self.generations.insert(pos, generation + 1);
        let is_small = cx.world.materials().material(cell.state).volume_m3 < LEAST_FLYING_M3;
        let fate = if is_small { Fate::Drop } else { Fate::Fly { hinge: None } };
        cx.remove(Fall { blocks: vec![pos], fate, reason: blow.reason(), blame }).map(|_| used_share)
    }

    /// Breaks the leaves in a falling block's way.
    pub fn brush_aside(&mut self, pos: Pos, blame: Blame, cx: &mut Context) {
        self.generations.insert(pos, MAX_GENERATIONS);
        let reason = Reason::Impact { energy_j: BRUSHING_J };
        cx.remove(Fall { blocks: vec![pos], fate: Fate::Drop, reason, blame });
    }

    pub fn heed_refusals(&mut self, changes: &Changes, cx: &mut Context) {
        self.cracks_this_tick = 0;
        for edit in changes.edits.iter().filter(|edit| edit.cause == Cause::Refusal) {
            if cx.world.marks(edit.pos).pinned && self.generations.remove(&edit.pos).is_some() {
                self.spared.insert(edit.pos);
                cx.spare(edit.pos, edit.blame);
            }
        }
    }
}
