//! Every fall has a reason on record, and an undo duplicates nothing.

mod harm;
mod interruptions;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use corbel_engine::Engine;
use corbel_engine::blame::{Cause, Reason};
use corbel_engine::blocks::StateId;
use corbel_engine::config::Config;
use corbel_engine::config::flight::Ending;
use corbel_engine::control::ControlEvent;
use corbel_engine::grid::{ChunkPos, Pos};
use corbel_engine::history::{End, HistoryAction, HistoryEvent, Leftover, UndoVerdict, Unrestored};
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{Action, Batch, Event, LevelId, RequestId, ServerEvent, StoreAction, Stored};
use corbel_engine::sandbox::{Dimension, Machine, Sandbox};
use corbel_engine::storms::StormEvent;
use proptest::prelude::*;

use crate::support::{LEG, TABLE, build, cuboid, flat_world, picture, seeded, state, table};

/// A table whose leg has been dug out, and the world just after the dig.
fn collapsed(config: Config) -> (Sandbox, Vec<(Pos, StateId)>) {
    let mut world = flat_world(config);
    world.send(ServerEvent::Actor { id: Sandbox::PLAYER, uuid: "1".into(), name: "digger".into(), creative: false });
    table(&mut world);
    world.dig(LEG);
    let before = picture(&world);
    world.settle(2000).unwrap();
    assert_ne!(picture(&world), before);
    (world, before)
}

fn undo(world: &mut Sandbox, incident: u32) -> (UndoVerdict, u32, Vec<Leftover>) {
    world.send(HistoryEvent::Undo { request: RequestId(1), incident });
    let answer = (0..200).find_map(|_| {
        world.tick().iter().find_map(|action| match action {
            Action::History(HistoryAction::Undone { verdict, restored_count, left, .. }) => {
                Some((*verdict, *restored_count, left.clone()))
            }
            _ => None,
        })
    });
    world.settle(4000).unwrap();
    answer.expect("an undo is answered")
}

/// Blocks and items together, by kind.
fn stock(world: &Sandbox) -> BTreeMap<String, usize> {
    let mut stock = BTreeMap::new();
    for state in picture(world).into_iter().map(|(_, state)| state).chain(world.items.iter().copied()) {
        *stock.entry(TABLE.block_of(state).name.clone()).or_default() += 1;
    }
    stock
}

#[test]
fn an_incident_names_who_set_it_off_and_what_went_first() {
    let (world, _) = collapsed(Config::default());
    let [incident] = world.level().history.incidents() else { panic!("one dig is one incident") };
    assert_eq!((incident.actor_name.as_str(), incident.blame.at, incident.blame.cause), ("digger", LEG, Cause::Break));
    assert!(matches!(incident.reason, Reason::CutOff {} | Reason::Island {}));
    assert_eq!((incident.first_block.as_str(), incident.first_pos), ("minecraft:stone_bricks", LEG.above()));
    assert!(incident.block_count >= 29);
}

#[test]
fn an_undo_restores_every_block_also_after_a_restart_and_it_stays_up() {
    for is_restarted in [false, true] {
        let (mut world, before) = collapsed(Config::default());
        assert!(!is_restarted || world.restart(100));
        assert_eq!(undo(&mut world, 1), (UndoVerdict::Done, 29, vec![]));
        assert_eq!((picture(&world), world.items.len()), (before.clone(), 0));

        let extra = Pos::new(-1, 5, -1);
        world.place(extra, state("oak_planks"));
        world.settle(2000).unwrap();
        world.dig(extra);
        world.settle(2000).unwrap();
        assert_eq!(picture(&world), before);
        assert!(world.level().world.is_built(Pos::new(2, 4, 2)));
        assert_eq!(undo(&mut world, 1).0, UndoVerdict::NothingToUndo);
        assert_eq!(undo(&mut world, 2).0, UndoVerdict::Unknown);
    }
}

#[test]
fn an_undo_keeps_a_block_that_was_placed_since() {
    let (mut world, _) = collapsed(Config::default());
    let corner = Pos::new(2, 4, 2);
    build(&mut world, &[(cuboid([2, 4, 2], [2, 4, 2]), "obsidian")]);
    let had = stock(&world);
    let (_, restored_count, left) = undo(&mut world, 1);
    assert_eq!((restored_count, world.state(corner)), (28, state("obsidian")));
    assert_eq!(
        left,
        [Leftover { block: "minecraft:oak_planks".into(), why: Unrestored::Occupied, count: 1, example: corner }]
    );
    assert_eq!(stock(&world), had);
}

#[test]
fn a_second_undo_reaches_what_was_not_loaded() {
    let (mut world, before) = collapsed(Config::default());
    let chunk = ChunkPos { x: -1, z: -1 };
    world.unload_chunk(chunk);
    let (_, first_count, left) = undo(&mut world, 1);
    assert!(!left.is_empty() && left.iter().all(|leftover| leftover.why == Unrestored::Unloaded));
    world.load_chunk(chunk);
    assert_eq!(undo(&mut world, 1), (UndoVerdict::Done, 29 - first_count, vec![]));
    assert_eq!(picture(&world), before);
}

/// It has not been judged yet, and will fail one block at a time.
fn overlong_ledge() -> Sandbox {
    let mut config = Config::default();
    (config.structures.pop_off, config.limits.overloads_per_tick) = (false, 1);
    let mut world = flat_world(config);
    world.generate(cuboid([-3, 0, -3], [-1, 12, 3]), state("stone"));
    cuboid([0, 5, -2], [8, 5, 2]).cells().for_each(|pos| world.place(pos, state("stone")));
    world
}

#[test]
fn an_undo_during_a_pause_calls_off_the_rest_of_the_collapse() {
    let mut world = overlong_ledge();
    let before = picture(&world);
    assert!((0..200).any(|_| {
        world.tick();
        !world.removals.is_empty()
    }));
    world.send(ControlEvent::Pause { request: RequestId(1) });
    (0..200).for_each(|_| _ = world.tick());
    assert!(world.level().custody.waiting_count() > 0);
    assert_eq!(undo(&mut world, 1), (UndoVerdict::Done, 1, vec![]));
    world.send(ControlEvent::Resume { request: RequestId(1) });
    world.settle(2000).unwrap();
    assert_eq!(picture(&world), before);
}

/// An engine whose host is so busy that it drops one block a tick.
struct BusyHost {
    engine: Engine,
    receipts: VecDeque<(LevelId, Event)>,
}

impl Machine for BusyHost {
    fn engine(&self) -> &Engine {
        &self.engine
    }

    fn tick(&mut self, mut events: Batch<Event>) -> Batch<Action> {
        let is_receipt = |event: &Event| matches!(event, Event::History(HistoryEvent::Spilled { .. }));
        self.receipts.extend(events.extract_if(.., |(_, event)| is_receipt(event)));
        events.extend(self.receipts.pop_front());
        self.engine.tick(events).unwrap()
    }
}

#[test]
fn the_journal_waits_for_the_receipts_of_a_busy_host_also_through_a_save() {
    for is_saving in [false, true] {
        let mut config = Config::default();
        (config.falling.ending, config.falling.damage_blocks) = (Ending::Drops, false);
        let materials = Arc::new(Materials::new(TABLE.clone(), &config));
        let host = BusyHost { engine: Engine::new(materials.clone(), config), receipts: VecDeque::new() };
        let mut world = Sandbox::on(host, materials, Dimension::default());
        world.generate(cuboid([-32, -64, -32], [31, -1, 31]), state("stone"));
        table(&mut world);
        world.dig(LEG);
        let mut ends = Vec::new();
        for _ in 0..300 {
            if is_saving {
                world.send(ServerEvent::Saved {});
            }
            for action in world.tick() {
                if let Action::Store(StoreAction::Put { record: Stored::Page { page, .. } }) = action {
                    ends.extend(page.entries.iter().map(|entry| entry.end.clone()));
                }
            }
        }
        assert_eq!(ends.iter().filter(|end| matches!(end, End::Broken { receipt: Some(_), .. })).count(), 29);
    }
}

#[test]
fn one_undo_restores_a_whole_storm() {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-20, 0, -20], [20, 0, 20]), state("dirt"));
    world.generate(cuboid([-3, 1, -3], [3, 4, 3]), state("oak_planks"));
    let before = picture(&world);
    world.send(StormEvent::Summon {
        request: RequestId(1),
        rating: 3,
        at: [-12.0, 1.0, 0.0],
        heading_deg: 90.0,
        lifetime_s: 8.0,
        actor: Sandbox::PLAYER,
    });
    world.settle(4000).unwrap();
    assert!(world.removals.len() > 200);
    assert_eq!(world.level().history.incidents().len(), 1);
    assert_eq!(undo(&mut world, 1).2, []);
    assert_eq!(picture(&world), before);
}

#[test]
fn the_history_forgets_by_age_by_count_and_by_size() {
    let with = |change: fn(&mut Config)| {
        let mut config = Config::default();
        change(&mut config);
        let (mut world, _) = collapsed(config);
        world.send(ServerEvent::Clock { unix_s: 3 * 86_400 });
        (0..1200).for_each(|_| _ = world.tick());
        world.level().history.incidents().len()
    };
    assert_eq!(with(|_| {}), 1);
    assert_eq!(with(|config| config.history.max_age_days = 2.0), 0);
    assert_eq!(with(|config| config.history.max_incidents = 0), 0);
}

#[test]
fn the_oldest_incidents_make_room_but_not_for_one_that_could_never_fit() {
    let mut config = Config::default();
    config.history.max_blocks = 20;
    let mut world = flat_world(config);
    let mut fell = |x: i32, height: i32| {
        build(&mut world, &[(cuboid([x, 0, 0], [x, height, 0]), "oak_log")]);
        world.dig(Pos::new(x, 0, 0));
        world.settle(2000).unwrap();
        let incidents = world.level().history.incidents().iter();
        incidents.map(|incident| (incident.id, incident.journal_count)).collect::<Vec<_>>()
    };
    fell(-30, 8);
    assert_eq!(fell(0, 21), [(1, 8), (2, 0)]);
    assert_eq!(fell(30, 8), [(1, 8), (2, 0), (3, 8)]);
    assert_eq!(fell(40, 8), [(2, 0), (3, 8), (4, 8)]);
    assert_eq!(undo(&mut world, 2).0, UndoVerdict::TooLarge);
    assert_eq!(undo(&mut world, 3), (UndoVerdict::Done, 8, vec![]));
}

#[test]
fn the_history_forgets_nothing_while_physics_is_off() {
    let (mut world, _) = collapsed(Config::default());
    world.send(ServerEvent::Configure { request: RequestId(1), file: br#"{"enabled": false}"#.to_vec() });
    world.send(ServerEvent::Clock { unix_s: 10_000 * 86_400 });
    (0..1200).for_each(|_| _ = world.tick());
    assert_eq!(world.level().history.incidents().len(), 1);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn whatever_looters_take_is_not_made_again(taken in prop::collection::vec(any::<prop::sample::Index>(), 1..12)) {
        let (mut world, _) = collapsed(Config::default());
        world.items.clear();
        for index in taken {
            world.dig(*index.get(&world.landings));
        }
        world.settle(2000).unwrap();
        let had = stock(&world);
        let (_, restored_count, left) = undo(&mut world, 1);
        prop_assert_eq!(stock(&world), had);
        prop_assert_eq!(restored_count + left.iter().map(|leftover| leftover.count).sum::<u32>(), 29);
        prop_assert!(!left.is_empty() && left.iter().all(|leftover| leftover.why == Unrestored::Taken));
    }
}
