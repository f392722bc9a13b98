//! A reload, a restart or a kill neither loses a collapse nor repeats one.

use corbel_engine::grid::Bounds;
use corbel_engine::protocol::ShowAction;
use corbel_engine::sandbox::InMemory;

use super::*;

fn overhang() -> Sandbox {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-3, 0, -3], [-1, 12, 3]), state("stone"));
    build(&mut world, &[(cuboid([11, 0, 0], [11, 4, 0]), "stone"), (cuboid([0, 5, 0], [11, 5, 0]), "stone")]);
    world.dig(Pos::new(11, 4, 0));
    world
}

fn wide_room() -> Sandbox {
    let mut world = flat_world(Config::default());
    cuboid([-8, -20, -8], [8, -17, 8]).cells().for_each(|pos| world.dig(pos));
    world
}

fn tower_on_a_thin_roof() -> Sandbox {
    let mut world = flat_world(Config::default());
    world.generate(cuboid([-4, -11, -4], [4, -2, 4]), StateId::AIR);
    cuboid([-1, 0, -1], [1, 29, 1]).cells().for_each(|pos| world.place(pos, state("stone")));
    world
}

fn reload_config(world: &mut Sandbox) {
    world.send(ServerEvent::Configure { request: RequestId(1), file: br#"{"history": {"maxAgeDays": 3}}"#.to_vec() });
}

fn reload_data_packs(world: &mut Sandbox) {
    let json = serde_json::to_vec(&TABLE.blocks().map(|(_, block)| block).collect::<Vec<_>>()).unwrap();
    world.send(ServerEvent::Table { json });
}

fn unload_and_restart(world: &mut Sandbox) {
    let near = Bounds::between(Pos::new(-16, 0, -16), Pos::new(15, 0, 15));
    near.sections().for_each(|at| world.unload_chunk(at.chunk()));
    (0..300).for_each(|_| _ = world.tick());
    assert!(world.restart(100));
    world.settle(2000).unwrap();
    world.load(near);
}

fn save_and_kill(world: &mut Sandbox) {
    world.send(ServerEvent::Saved {});
    world.tick();
    world.reboot(InMemory::reboot);
}

#[test]
fn a_warning_outlasts_a_reload_an_unload_and_a_restart() {
    for (i, scene) in [overhang, wide_room, tower_on_a_thin_roof].into_iter().enumerate() {
        for (j, interrupt) in
            [reload_config, reload_data_packs, unload_and_restart, save_and_kill].into_iter().enumerate()
        {
            let mut world = scene();
            let is_omen = |action: &Action| matches!(action, Action::Show(ShowAction::Particles { .. }));
            assert!((0..200).any(|_| world.tick().iter().any(is_omen)));
            interrupt(&mut world);
            assert_eq!(world.removals, [], "scene {i}, interruption {j}");
            world.settle(4000).unwrap();
            assert_ne!(world.removals, [], "scene {i}, interruption {j}");
        }
    }
}

#[test]
fn what_was_undone_does_not_fall_again_after_a_kill() {
    let mut world = overlong_ledge();
    let before = picture(&world);
    while world.removals.is_empty() {
        world.tick();
    }
    assert!(world.level().custody.waiting_count() > 0);
    world.send(ServerEvent::Saved {});
    world.settle(2000).unwrap();
    assert_eq!(undo(&mut world, 1).2, []);
    world.reboot(InMemory::reboot);
    world.settle(2000).unwrap();
    assert_eq!(picture(&world), before);
}
