//! Between the sandbox and the session, where a real server has its delays: an engine that falls behind, and an
//! applier that is slow or skips things.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::LazyLock;

use corbel_engine::Engine;
use corbel_engine::blame::{ActorId, Cause};
use corbel_engine::custody::{CustodyAction, CustodyEvent, Disposal, Outcome, Ticket};
use corbel_engine::damage::DamageAction;
use corbel_engine::grid::{Pos, SectionPos};
use corbel_engine::protocol::{Action, Batch, Event, LevelId, WorldAction, WorldEvent};
use corbel_engine::sandbox::Machine;
use corbel_store::Session;

use super::audit::Audit;
use crate::small::{Dice, state};

const LEVEL: LevelId = LevelId(0);

#[derive(Clone, Copy)]
pub struct Pace {
    pub actions_per_tick: usize,
    /// Of the server's ticks, those in which the engine runs none.
    pub lag_percent: usize,
    pub skip_percent: usize,
}

impl Pace {
    pub const PROMPT: Self = Self { actions_per_tick: usize::MAX, lag_percent: 0, skip_percent: 0 };
}

/// Makes the engine seem to have a fault, which the audit must find.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sabotage {
    LandTwice,
    LandAsOre,
    LoseBlock,
    MissChange,
    MoveUndisturbed,
    ReadUnloaded,
}

pub struct Line {
    pub audit: Audit,
    pub pace: Pace,
    pub unsent: Batch<Event>,
    pub backlog: VecDeque<Action>,
    pub dice: Dice,
    pub sabotage: Option<Sabotage>,
}

pub struct Link {
    pub session: Session,
    pub line: Rc<RefCell<Line>>,
}

impl Machine for Link {
    fn engine(&self) -> &Engine {
        self.session.engine()
    }

    fn tick(&mut self, events: Batch<Event>) -> Batch<Action> {
        let line = &mut *self.line.borrow_mut();
        line.audit.see_host(&events);
        line.unsent.extend(events);
        let mut due = Vec::new();
        // A server waits for a new engine.
        if self.engine().level(LEVEL).is_none() || !line.dice.chance(line.pace.lag_percent) {
            let mut batch = std::mem::take(&mut line.unsent);
            line.audit.see_batch(&batch);
            if line.sabotage == Some(Sabotage::MissChange) {
                batch.retain(|(_, event)| {
                    !matches!(event, Event::World(WorldEvent::BlockChanged { cause: Cause::Break, .. }))
                });
            }
            batch.iter().for_each(|(_, event)| trace(line.audit.tick, ">", event));
            let actions = self.session.tick(batch).unwrap();
            actions.iter().for_each(|(_, action)| trace(line.audit.tick, "<", action));
            let mut actions: Vec<Action> = actions.into_iter().map(|(_, action)| action).collect();
            line.sabotage.inspect(|&sabotage| tamper(sabotage, &mut actions, line.audit.is_calm));
            line.audit.see_actions(&actions, self.session.engine());
            for action in actions {
                match action {
                    Action::Custody(_) | Action::History(_) | Action::Damage(DamageAction::Degrade { .. }) => {
                        line.backlog.push_back(action)
                    }
                    _ => due.push(action),
                }
            }
        }
        line.skip();
        due.extend(line.backlog.drain(..line.pace.actions_per_tick.min(line.backlog.len())));
        due.into_iter().map(|action| (LEVEL, action)).collect()
    }
}

impl Line {
    /// Answers the next action as stale though it is not, as a server does when another mod cancels the change.
    fn skip(&mut self) {
        let outcome = Outcome::Stale;
        let answer = match self.backlog.front().filter(|_| self.dice.chance(self.pace.skip_percent)) {
            Some(&Action::Custody(CustodyAction::Remove { ticket, pos, .. })) => {
                self.audit.state(pos).map(|state| CustodyEvent::Removed { ticket, outcome, state })
            }
            Some(&Action::Custody(CustodyAction::Land { ticket, .. })) => {
                Some(CustodyEvent::Landed { ticket, outcome })
            }
            _ => None,
        };
        if let Some(answer) = answer {
            self.backlog.pop_front();
            self.unsent.push((LEVEL, answer.into()));
        }
    }
}

/// With `CORBEL_TRACE=TICK`, prints what crosses the bridge from that tick on.
fn trace(tick: u64, direction: &str, record: &impl Debug) {
    static FIRST_TICK: LazyLock<Option<u64>> = LazyLock::new(|| std::env::var("CORBEL_TRACE").ok()?.parse().ok());
    if FIRST_TICK.is_some_and(|first| tick >= first) {
        println!("{tick} {direction} {:.400}", format!("{record:?}"));
    }
}

fn tamper(sabotage: Sabotage, actions: &mut Vec<Action>, is_calm: bool) {
    let landing = actions.iter().position(|action| matches!(action, Action::Custody(CustodyAction::Land { .. })));
    match (sabotage, landing) {
        (Sabotage::LandTwice, Some(index)) => actions.push(actions[index].clone()),
        (Sabotage::LandAsOre, Some(index)) => {
            if let Action::Custody(CustodyAction::Land { state: landed, .. }) = &mut actions[index] {
                *landed = state("diamond_ore");
            }
        }
        (Sabotage::LoseBlock, _) => {
            actions.retain(|action| !matches!(action, Action::Custody(CustodyAction::Release { .. })))
        }
        (Sabotage::MoveUndisturbed, _) if is_calm => {
            let (ticket, pos, expected) = (Ticket(u64::MAX), Pos::new(0, -1, 0), state("dirt"));
            let (disposal, cause, actor) = (Disposal::Drop, Cause::CaveIn, ActorId::NOBODY);
            actions.push(CustodyAction::Remove { ticket, pos, expected, disposal, cause, actor }.into());
        }
        (Sabotage::ReadUnloaded, _) => {
            actions.push(WorldAction::WantSection { at: SectionPos { x: 9, y: 0, z: 0 } }.into())
        }
        _ => {}
    }
}
