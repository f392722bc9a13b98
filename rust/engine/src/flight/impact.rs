//! What a blow does to the block that it hits.

use crate::blame::{Blame, Cause, Reason};
use crate::blocks::StateId;
use crate::changes::Changes;
use crate::context::Context;
use crate::custody::{Fall, Fate};
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::materials::{Classes, Materials};
use crate::world::Marks;

/// What destroys a full block whose blast resistance is 1.
const UNIT_TOUGHNESS_J: f64 = 60_000.0;
/// The striker is crushed as much as its target.
pub(crate) const TARGET_SHARE: f64 = 0.5;
/// A lighter blow is elastic, and leaves no mark.
const LEAST_DAMAGE: f64 = 0.02;
/// A block with another behind it has nowhere to go. It cracks up to this, and the load model decides the rest.
const MAX_BACKED_DAMAGE: f64 = 0.75;
/// With the loss of energy at every blow, these end any chain.
const MAX_SMASHED_PER_CHAIN: u32 = 8192;
const MAX_SMASHED_PER_TICK: u32 = 512;

/// The energy that destroys a sound block: 10 kJ for glass, 310 kJ for planks and 880 kJ for stone.
pub(crate) fn toughness_j(state: StateId, materials: &Materials) -> f64 {
    let (block, traits) = (materials.table().block_of(state), materials.traits(state));
    if block.hardness < 0.0 || traits.classes.has(Classes::FLOATING) {
        return f64::INFINITY;
    }
    let resistance = f64::from(block.blast_resistance).max(0.1);
    UNIT_TOUGHNESS_J * resistance * resistance.sqrt() * materials.material(state).volume_m3.max(0.1)
}

/// A door bears no load, but it keeps things out.
pub(crate) fn is_door(state: StateId, materials: &Materials) -> bool {
    materials.table().block_of(state).has_tag("minecraft:doors")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blow {
    pub pos: Pos,
    /// The step by which the striker would have entered the cell.
    pub direction: Pos,
    /// What the target takes.
    pub energy_j: f64,
    pub blame: Blame,
}

pub(crate) enum Harm {
    None,
    Cracked(Marks),
    /// With the energy that this takes.
    Smashed(f64),
}

impl Blow {
    /// Natural ground is never marked or dug: a natural block gives only where it is one block thick.
    pub fn harm(&self, cx: &Context) -> Harm {
        let Some(cell) = cx.world.cell(self.pos).filter(|cell| cell.traits.is_solid()) else { return Harm::None };
        let is_backed = cx.world.cell(self.pos + self.direction).is_none_or(|behind| behind.traits.is_solid());
        let marks = cx.world.marks(self.pos);
        let toughness_j = toughness_j(cell.state, cx.world.materials()) * marks.reinforcement;
        let damage = marks.damage + self.energy_j / toughness_j;
        if marks.pinned || (is_backed && !cell.built) || damage < marks.damage + LEAST_DAMAGE {
            Harm::None
        } else if !is_backed && damage >= 1.0 {
            Harm::Smashed((1.0 - marks.damage) * toughness_j)
        } else if !is_backed {
            Harm::Cracked(Marks { damage, ..marks })
        } else if marks.damage < MAX_BACKED_DAMAGE {
            Harm::Cracked(Marks { damage: damage.min(MAX_BACKED_DAMAGE), ..marks })
        } else {
            Harm::None
        }
    }
}

/// The blows of the collapses now under way.
#[derive(Default)]
pub(super) struct Impacts {
    /// The damage that each block had before its first blow. The engine learns of a claim only when the host refuses
    /// something in it, and then takes its blows back.
    earlier_damage: HashMap<Pos, f64>,
    /// Blocks in claims, which are struck no more.
    spared: crate::hash::HashSet<Pos>,
    smashed_counts: HashMap<Blame, u32>,
    smashed_this_tick: u32,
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

    /// Returns the energy that was used up, if the block gave way.
    pub fn strike(&mut self, blow: Blow, cx: &mut Context) -> Option<f64> {
        cx.budget.spend(10);
        let harm = blow.harm(cx);
        if matches!(harm, Harm::None) || !self.may_break(blow.pos, cx.world.is_built(blow.pos), cx) {
            return None;
        }
        self.earlier_damage.entry(blow.pos).or_insert(cx.world.marks(blow.pos).damage);
        let chain_count = self.smashed_counts.entry(blow.blame).or_default();
        match harm {
            Harm::Cracked(marks) => cx.remark(blow.pos, marks, Some(blow.blame)),
            Harm::Smashed(used_j)
                if *chain_count < MAX_SMASHED_PER_CHAIN && self.smashed_this_tick < MAX_SMASHED_PER_TICK =>
            {
                *chain_count += 1;
                self.smashed_this_tick += 1;
                let reason = Reason::Impact { energy_j: blow.energy_j };
                let fall = Fall { blocks: vec![blow.pos], fate: Fate::Fly { hinge: None }, reason, blame: blow.blame };
                return cx.remove(fall).map(|_| used_j);
            }
            _ => {}
        }
        None
    }

    /// Breaks the leaves in a falling block's way.
    pub fn brush_aside(&mut self, pos: Pos, blame: Blame, cx: &mut Context) {
        let Some(cell) = cx.world.cell(pos) else { return };
        self.earlier_damage.entry(pos).or_insert(0.0);
        let reason = Reason::Impact { energy_j: toughness_j(cell.state, cx.world.materials()) };
        cx.remove(Fall { blocks: vec![pos], fate: Fate::Drop, reason, blame });
    }

    pub fn heed_refusals(&mut self, changes: &Changes, cx: &mut Context) {
        self.smashed_this_tick = 0;
        for edit in changes.edits.iter().filter(|edit| edit.cause == Cause::Refusal) {
            if cx.world.marks(edit.pos).pinned && self.earlier_damage.contains_key(&edit.pos) {
                self.mend(edit.pos, true, cx);
            }
        }
    }

    pub fn mend_around(&mut self, pos: Pos, cx: &mut Context) {
        pos.around().for_each(|pos| self.mend(pos, false, cx));
    }

    fn mend(&mut self, pos: Pos, is_unpinned: bool, cx: &mut Context) {
        if let Some(&damage) = self.earlier_damage.get(&pos) {
            self.spared.insert(pos);
            let marks = cx.world.marks(pos);
            let mended = Marks { damage: damage.min(marks.damage), pinned: marks.pinned && !is_unpinned, ..marks };
            if mended != marks {
                cx.remark(pos, mended, None);
            }
        }
    }
}
