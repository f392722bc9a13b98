//! What a shortage of memory may and may not do. The native library's test reads the allocator.

use corbel_engine::config::Config;
use corbel_engine::protocol::{RequestId, ServerEvent};
use corbel_engine::sandbox::Sandbox;
use corbel_engine::structures::StructureEvent;

use crate::support::{cuboid, flat_world, state};

fn run(world: &mut Sandbox, tick_count: u32) {
    (0..tick_count).for_each(|_| _ = world.tick());
}

#[test]
fn an_adoption_that_finds_no_memory_is_made_later_and_the_old_build_stands() {
    let mut world = flat_world(Config::default());
    // The ledgers of many built sections take the memory, until their chunks unload.
    let far = cuboid([1024, -64, 0], [1024 + 16 * 20 - 1, 319, 16 * 21 - 1]);
    world.load(far);
    world.send(ServerEvent::Configure { request: RequestId(1), file: br#"{"enabled": false}"#.to_vec() });
    far.sections().for_each(|at| world.place(at.cell(0), state("stone")));
    run(&mut world, 2);
    world.send(ServerEvent::Configure { request: RequestId(1), file: br#"{"limits": {"memoryMb": 64}}"#.to_vec() });

    let (keep, arm) = (cuboid([-15, 0, -15], [0, 15, 0]), cuboid([1, 10, 0], [30, 10, 0]));
    [keep, arm].into_iter().for_each(|part| world.generate(part, state("stone")));
    world.send(StructureEvent::Adopt { request: RequestId(2), bounds: keep.including(arm.max) });
    world.settle(500).unwrap();
    assert_eq!(world.level().structures.held_count(), 1);

    far.sections().filter(|at| at.y == 0).for_each(|at| world.unload_chunk(at.chunk()));
    run(&mut world, 1300);
    assert_eq!(world.level().structures.held_count(), 0);
    world.dig(keep.min);
    world.settle(2000).unwrap();
    assert!(world.removals.is_empty() && world.level().world.marks(arm.min).reinforcement > 1.0);
}

#[test]
fn structures_at_rest_leave_room_for_a_fall() {
    // A keep takes most of the memory, and each wall less than the fall needs. Six come to more than all the rest.
    for wall_count in 4..=6 {
        let mut config = Config::default();
        config.limits.memory_mb = 64;
        let (mut world, stone) = (flat_world(config), state("stone"));
        let (keep, leg) = (cuboid([-47, 0, -47], [-18, 30, -16]), cuboid([5, 0, -30], [5, 1, -30]));
        [keep, leg, cuboid([0, 2, -35], [9, 21, -26])].into_iter().for_each(|part| world.generate(part, stone));
        world.send(StructureEvent::Adopt { request: RequestId(1), bounds: keep });
        world.settle(500).unwrap();
        for x in (0..wall_count).map(|i| 6 * i) {
            cuboid([x, 0, 10], [x + 3, 24, 19]).cells().for_each(|pos| world.place(pos, stone));
            world.settle(500).unwrap();
        }
        world.dig(leg.min);
        run(&mut world, 40);
        assert!(world.removals.len() > 2000, "the rock hangs beside {wall_count} walls");
    }
}
