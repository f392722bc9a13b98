//! Turns a tick's edits into the changes that cave-ins are judged by.

use std::collections::BTreeMap;

use super::facts::Facts;
use crate::blame::{ActorId, Blame, Cause};
use crate::changes::Edit;
use crate::config::terrain::{CaveIns, Trigger};
use crate::grid::Pos;
use crate::hash::HashMap;
use crate::materials::Classes;

/// A piston's stroke takes two ticks; the rest is slack.
const STROKE_TICKS: u64 = 4;
/// How long a cell is remembered as one where rubble has been checked, and how many are.
const RUBBLE_TICKS: u64 = 1200;
const MAX_RUBBLE: usize = 1 << 16;

/// What a change may bring down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Nothing,
    Neighbours,
    /// The new block too.
    Itself,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Edit,
    /// A whole stroke. What the piston has put in place stays there, so that machines work as they do without Corbel.
    Piston,
    /// Judged before, while part of the world was not loaded. The cell may have changed again since.
    Postponed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub pos: Pos,
    pub before: Facts,
    pub after: Facts,
    pub scope: Scope,
    pub origin: Origin,
    pub blame: Blame,
}

impl Change {
    pub fn removal(pos: Pos, before: Facts, blame: Blame) -> Self {
        Self { pos, before, after: Facts::EMPTY, scope: Scope::Neighbours, origin: Origin::Edit, blame }
    }

    /// It can bring nothing down, itself included.
    pub fn is_harmless(&self, is_strict: bool) -> bool {
        let may_fall = self.scope == Scope::Itself && self.after.can_fail();
        self.scope == Scope::Nothing || (self.is_addition() && !may_fall && !is_strict)
    }

    pub fn is_addition(&self) -> bool {
        self.origin != Origin::Postponed && self.after.adds_to(self.before)
    }
}

#[derive(Default)]
pub(super) struct Intake {
    /// Edits by pistons, each with the tick at which its stroke is over.
    strokes: BTreeMap<Pos, (Edit, u64)>,
    /// A cell's rubble is checked once, so rubble that lands where it fell from cannot fall for ever.
    rubble: HashMap<Pos, u64>,
}

impl Intake {
    pub fn is_idle(&self) -> bool {
        self.strokes.is_empty()
    }

    pub fn take(&mut self, edits: &[Edit], tick: u64, config: &CaveIns) -> Vec<Change> {
        if tick.is_multiple_of(256) {
            self.rubble.retain(|_, landed| *landed + RUBBLE_TICKS > tick);
            self.rubble.shrink_to_fit();
        }
        let mut changes = Vec::with_capacity(edits.len());
        // All that follows from a cave-in was decided with it, and a refused block has been there all along.
        for edit in edits.iter().filter(|edit| !matches!(edit.cause, Cause::CaveIn | Cause::Refusal)) {
            let is_moving = edit.after.traits.classes.has(Classes::MOVING);
            if let Some((stroke, end)) = self.strokes.get_mut(&edit.pos) {
                stroke.after = edit.after;
                *end = if is_moving { tick + STROKE_TICKS } else { *end };
            } else if is_moving || edit.cause == Cause::Piston || edit.before.traits.classes.has(Classes::MOVING) {
                // The parts of a machine move by themselves, and what they pass does not come to depend on them.
                let is_judged = edit.is_judged && !edit.before.traits.classes.has(Classes::FLOATING);
                self.strokes.insert(edit.pos, (Edit { cause: Cause::Piston, is_judged, ..*edit }, tick + STROKE_TICKS));
            } else {
                let mut change = change(edit, Origin::Edit, config);
                if edit.cause == Cause::Rubble
                    && change.scope == Scope::Itself
                    && (self.rubble.len() >= MAX_RUBBLE || self.rubble.insert(edit.pos, tick).is_some())
                {
                    change.scope = Scope::Neighbours;
                }
                changes.extend((change.before != change.after).then_some(change));
            }
        }
        let ended = self.strokes.extract_if(.., |_, &mut (_, end)| end <= tick);
        changes.extend(ended.map(|(_, (edit, _))| change(&edit, Origin::Piston, config)));
        changes
    }
}

fn change(edit: &Edit, origin: Origin, config: &CaveIns) -> Change {
    let (before, after) = (Facts::of(edit.before, config.strict), Facts::of(edit.after, config.strict));
    Change { pos: edit.pos, before, after, scope: scope(edit, config), origin, blame: edit.blame }
}

fn scope(edit: &Edit, config: &CaveIns) -> Scope {
    let trigger = match edit.cause {
        _ if !edit.is_judged => return Scope::Nothing,
        Cause::Place => Trigger::Place,
        Cause::Break => Trigger::Break,
        Cause::Explosion => Trigger::Explosion,
        Cause::Fire => Trigger::Fire,
        Cause::Piston => Trigger::Piston,
        Cause::Landing => Trigger::Landing,
        Cause::Growth => Trigger::Growth,
        Cause::Command => Trigger::Command,
        Cause::Mob => Trigger::Mob,
        Cause::Collapse => Trigger::Collapse,
        Cause::Storm => Trigger::Storm,
        Cause::Impact => Trigger::Impact,
        Cause::Rubble => Trigger::Rubble,
        _ => Trigger::Other,
    };
    let is_listed = |always: &[Trigger], by_player: &[Trigger]| {
        always.contains(&trigger) || (edit.blame.actor != ActorId::NOBODY && by_player.contains(&trigger))
    };
    if is_listed(&config.disruption, &config.entity_disruption) {
        Scope::Itself
    } else if is_listed(&config.neighbor_disruption, &config.entity_neighbor_disruption) {
        Scope::Neighbours
    } else {
        Scope::Nothing
    }
}
