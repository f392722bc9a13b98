//! The damage meter that every cause shares. The engine knows nothing of claims, so each harm is put to the host first,
//! and is done only where its cause may change the block.

use std::collections::VecDeque;

use super::blows::Blows;
use super::records::{Agent, DamageAction};
use super::scars::Scars;
use crate::blame::{Blame, Reason};
use crate::blocks::StateId;
use crate::changes::Edit;
use crate::context::Context;
use crate::custody::{Fall, Fate};
use crate::grid::Pos;
use crate::hash::{HashMap, HashSet};
use crate::materials::Classes;
use crate::protocol::Outbox;
use crate::world::{Cell, Marks, Weakening, World};

/// Further harm is not done.
const MAX_WAITING_COUNT: usize = 1 << 18;
/// Silence for this long is a refusal.
const PATIENCE_TICKS: u64 = 1200;

/// What becomes of a block that its damage uses up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// It stays, and this harm takes its damage no higher than that.
    Holds(f64),
    Drops(Reason),
    Vanishes(Reason),
    Degrades(StateId, Reason),
}

#[derive(Clone, Copy)]
enum Effect {
    /// The state is the one that was hit. Another block in its place is spared.
    Damage {
        state: StateId,
        agent: Agent,
        damage: f64,
        end: End,
    },
    /// The load model has this damage already.
    Modelled {
        damage: f64,
    },
    Weakening(Weakening),
}

struct Harm {
    pos: Pos,
    blame: Blame,
    effect: Effect,
}

struct Question {
    number: u32,
    tick: u64,
    harms: Vec<Harm>,
}

#[derive(Default)]
pub struct Harms {
    unasked: Vec<Harm>,
    asked: VecDeque<Question>,
    last_question: u32,
    waiting_count: usize,
    /// The damage that blows have waiting, with how many they are. The next blow finds the block as they will leave it.
    owed: HashMap<Pos, (f64, u32)>,
    /// For each cause, the latest share of its strength that a block is to keep.
    shares: [HashMap<Pos, f64>; 2],
    pub(super) blows: Blows,
    pub(super) scars: Scars,
}

impl Effect {
    fn owed_damage(self) -> Option<f64> {
        match self {
            Self::Damage { agent: Agent::Projectile | Agent::Fall | Agent::Debris, damage, .. }
            | Self::Modelled { damage } => Some(damage),
            _ => None,
        }
    }
}

impl Harms {
    pub fn is_idle(&self) -> bool {
        self.waiting_count == 0
    }

    pub fn waiting_count(&self) -> usize {
        self.waiting_count
    }

    /// The host reports a degraded block as nobody's change. What falls for it belongs to the blow's incident.
    pub fn attribute(&self, edits: &mut [Edit]) {
        for edit in edits.iter_mut().filter(|edit| edit.after.traits.is_solid()) {
            edit.blame = self.blows.blame_for(edit).unwrap_or(edit.blame);
        }
    }

    /// A block's damage, were the host to allow every blow so far.
    pub(super) fn due_damage(&self, pos: Pos, world: &World) -> f64 {
        world.marks(pos).damage + self.owed.get(&pos).map_or(0.0, |&(damage, _)| damage)
    }

    pub(super) fn add(&mut self, pos: Pos, state: StateId, agent: Agent, damage: f64, end: End, blame: Blame) {
        self.propose(Harm { pos, blame, effect: Effect::Damage { state, agent, damage, end } });
    }

    /// For the classic model's debris, which has brought the block's damage in the model to this.
    pub fn raise_to(&mut self, pos: Pos, damage: f64, blame: Blame, world: &World) {
        let damage = (damage - self.due_damage(pos, world)).max(0.0);
        self.propose(Harm { pos, blame, effect: Effect::Modelled { damage } });
    }

    fn propose(&mut self, harm: Harm) -> bool {
        if self.waiting_count >= MAX_WAITING_COUNT {
            return false;
        }
        if let Some(damage) = harm.effect.owed_damage() {
            let owed = self.owed.entry(harm.pos).or_default();
            *owed = (owed.0 + damage, owed.1 + 1);
        }
        self.waiting_count += 1;
        self.unasked.push(harm);
        true
    }

    /// Puts this tick's harm to the host.
    pub fn ask(&mut self, tick: u64, out: &mut Outbox) {
        if !self.unasked.is_sorted_by_key(|harm| harm.blame.actor) {
            self.unasked.sort_by_key(|harm| harm.blame.actor);
        }
        while let Some(actor) = self.unasked.last().map(|harm| harm.blame.actor) {
            let harms = match self.unasked.partition_point(|harm| harm.blame.actor < actor) {
                0 => std::mem::take(&mut self.unasked),
                first => self.unasked.split_off(first),
            };
            self.last_question = self.last_question.wrapping_add(1);
            let cells = harms.iter().map(|harm| harm.pos).collect();
            out.send(DamageAction::AskLeave { question: self.last_question, actor, cells });
            self.asked.push_back(Question { number: self.last_question, tick, harms });
        }
    }

    fn close(&mut self, harm: &Harm) {
        self.waiting_count -= 1;
        if let Some(damage) = harm.effect.owed_damage()
            && let Some((sum, count)) = self.owed.remove(&harm.pos).filter(|&(_, count)| count > 1)
        {
            self.owed.insert(harm.pos, (sum - damage, count - 1));
        }
    }
}

/// Natural blocks are left to the game, and anchors, protected blocks and safe zones to themselves.
pub(super) fn is_exposed(pos: Pos, cell: Cell, cx: &Context) -> bool {
    cell.built
        && !cell.traits.classes.has(Classes::FLOATING)
        && !cx.world.marks(pos).pinned
        && cx.custody.zones.allows_falls(pos)
}

/// Sets the share of its strength that a block keeps while the cause lasts. Recovering in full needs no leave.
pub(super) fn weaken(pos: Pos, cause: Weakening, share: f64, blame: Blame, cx: &mut Context) {
    if share >= 1.0 {
        cx.harms.shares[cause as usize].remove(&pos);
        set_share(pos, cause, 1.0, blame, cx);
    } else if cx.harms.propose(Harm { pos, blame, effect: Effect::Weakening(cause) }) {
        cx.harms.shares[cause as usize].insert(pos, share);
    }
}

/// Only a loss is judged.
fn set_share(pos: Pos, cause: Weakening, share: f64, blame: Blame, cx: &mut Context) {
    let before = cx.world.set_weakening(pos, cause, share);
    if share != before {
        cx.next.remarked.push((pos, (share < before).then_some(blame)));
    }
}

pub(super) fn hear_leave(number: u32, refused: Vec<Pos>, cx: &mut Context) {
    let place = cx.harms.asked.iter().position(|question| question.number == number);
    if let Some(question) = place.and_then(|place| cx.harms.asked.remove(place)) {
        let (refused, is_halted) = (HashSet::from_iter(refused), cx.is_paused || cx.is_trial);
        carry_out(question.harms, |pos| !is_halted && !refused.contains(&pos), cx);
    }
}

pub(super) fn give_up_waiting(cx: &mut Context) {
    while let Some(question) = cx.harms.asked.pop_front_if(|question| cx.tick > question.tick + PATIENCE_TICKS) {
        carry_out(question.harms, |_| false, cx);
    }
}

fn carry_out(harms: Vec<Harm>, is_allowed: impl Fn(Pos) -> bool, cx: &mut Context) {
    // What one cause ends at one time is one fall.
    let mut falls: Vec<Fall> = Vec::new();
    for harm in harms {
        cx.harms.close(&harm);
        let Harm { pos, blame, effect } = harm;
        let is_allowed = is_allowed(pos);
        match effect {
            Effect::Weakening(cause) => {
                if let Some(share) = cx.harms.shares[cause as usize].remove(&pos).filter(|_| is_allowed) {
                    set_share(pos, cause, share, blame, cx);
                }
            }
            Effect::Modelled { .. } if !cx.world.is_built(pos) || cx.custody.leaving(pos).is_some() => {}
            Effect::Modelled { damage } if is_allowed => {
                let marks = cx.world.marks(pos);
                mark(pos, marks, (marks.damage + damage).min(1.0), Agent::Fall, blame, cx);
            }
            // The model reads the block again, and lets go of what it has pinned for want of it.
            Effect::Modelled { .. } => cx.next.remarked.push((pos, Some(blame))),
            Effect::Damage { state, agent, damage, end } if is_allowed => {
                let Some((fate, reason)) = wear(pos, state, agent, damage, end, blame, cx) else { continue };
                match falls.last_mut().filter(|fall| (fall.fate, fall.reason, fall.blame) == (fate, reason, blame)) {
                    Some(fall) => fall.blocks.push(pos),
                    None => falls.push(Fall { blocks: vec![pos], fate, reason, blame }),
                }
            }
            Effect::Damage { .. } => {}
        }
    }
    falls.into_iter().for_each(|fall| _ = cx.remove(fall));
}

/// Returns how the block must leave the world, if it must.
fn wear(
    pos: Pos,
    state: StateId,
    agent: Agent,
    damage: f64,
    end: End,
    blame: Blame,
    cx: &mut Context,
) -> Option<(Fate, Reason)> {
    let (found, table) = (cx.world.section(pos.section())?.get(pos.index()), cx.world.materials().table());
    let marks = cx.world.marks(pos);
    if marks.pinned || found != state && table.owner(found) != table.owner(state) {
        return None;
    }
    match (end, marks.damage + damage) {
        (End::Holds(most), total) => mark(pos, marks, total.min(most), agent, blame, cx),
        (_, total) if total < 1.0 => mark(pos, marks, total, agent, blame, cx),
        (End::Drops(reason), _) => return Some((Fate::Drop, reason)),
        (End::Vanishes(reason), _) => return Some((Fate::Vanish, reason)),
        (End::Degrades(poorer, reason), _) => super::blows::degrade(pos, poorer, reason, blame, cx),
    }
    None
}

fn mark(pos: Pos, marks: Marks, damage: f64, agent: Agent, blame: Blame, cx: &mut Context) {
    if damage > marks.damage {
        cx.harms.scars.add(pos, agent, marks.damage == 0.0);
        cx.remark(pos, Marks { damage, ..marks }, Some(blame));
    }
}
