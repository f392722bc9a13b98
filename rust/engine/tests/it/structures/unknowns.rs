//! Unloaded chunks, refusals, restarts and the size limit.

use corbel_engine::grid::ChunkPos;

use super::*;

const FAR_CHUNK: ChunkPos = ChunkPos { x: 1, z: 0 };

/// A plank beam from x = 4 to 19, across a chunk border, on a post at each end.
fn bridge(config: Config) -> Sandbox {
    let mut world = flat_world(config);
    place(&mut world, [4, 0, 8], [4, 4, 8], "stone");
    place(&mut world, [19, 0, 8], [19, 4, 8], "stone");
    build(&mut world, [4, 5, 8], [19, 5, 8], "oak_planks");
    assert_untouched(&world);
    world
}

#[test]
fn a_bridge_does_not_fall_for_want_of_its_unseen_end() {
    let mut world = bridge(config());
    world.unload_chunk(FAR_CHUNK);
    dig(&mut world, [12, 5, 8], [12, 5, 8]);
    assert_untouched(&world);
    world.load_chunk(FAR_CHUNK);
    settle(&mut world);
    assert_untouched(&world);
}

#[test]
fn what_an_unseen_end_held_is_judged_again_when_that_is_known() {
    for idle_ticks in [0, 2000] {
        let mut world = bridge(config());
        world.unload_chunk(FAR_CHUNK);
        dig(&mut world, [7, 5, 8], [7, 5, 8]);
        wait(&mut world, idle_ticks);
        assert_untouched(&world);
        world.load_chunk(FAR_CHUNK);
        settle(&mut world);
        assert!(fallen(&world).is_superset(&cells([8, 5, 8], [15, 5, 8])), "after {idle_ticks} ticks");
    }
}

#[test]
fn unloading_a_chunk_during_the_warning_only_puts_the_fall_off() {
    let mut world = propped_beam(config());
    world.dig(POST_TOP);
    world.tick();
    world.unload_chunk(ChunkPos { x: 0, z: 0 });
    settle(&mut world);
    assert_untouched(&world);
    world.load_chunk(ChunkPos { x: 0, z: 0 });
    settle(&mut world);
    assert!(fallen(&world).contains(&pos(5, 5, 0)));
}

#[test]
fn a_restart_moves_nothing_and_finishes_a_fall_that_was_due() {
    let mut world = propped_beam(config());
    assert!(world.restart(100));
    settle(&mut world);
    assert_untouched(&world);
    world.dig(POST_TOP);
    wait(&mut world, 5);
    assert!(world.restart(100));
    settle(&mut world);
    assert!(fallen(&world).contains(&pos(5, 5, 0)));
}

#[test]
fn a_stop_during_the_reading_of_a_structure_drops_nothing_wrongly() {
    let mut world = propped_beam(config());
    assert!(world.restart(100));
    world.place(pos(11, 0, 1), state("stone"));
    assert!(world.restart(100));
    settle(&mut world);
    assert_untouched(&world);
}

#[test]
fn a_refused_block_is_pinned_until_its_support_returns() {
    let is_pinned = |world: &Sandbox| [3, 4, 5].map(|y| world.level().world.marks(pos(0, y, 0)).pinned);
    for config in both_models() {
        let mut world = flat_world(config);
        build(&mut world, [0, 0, 0], [0, 5, 0], "stone");
        world.claims.push(cuboid([-9, 3, -9], [9, 99, 9]));
        dig(&mut world, [0, 2, 0], [0, 2, 0]);
        // From here on the edits are the owner's, which no claim refuses.
        world.claims.clear();
        build(&mut world, [1, 5, 0], [1, 5, 0], "stone");
        dig(&mut world, [1, 5, 0], [1, 5, 0]);
        assert_eq!(is_pinned(&world), [true; 3]);
        build(&mut world, [0, 2, 0], [0, 2, 0], "stone");
        assert_eq!(is_pinned(&world), [false; 3]);
        assert_untouched(&world);
        dig(&mut world, [0, 2, 0], [0, 2, 0]);
        assert_eq!(fallen(&world), cells([0, 3, 0], [0, 5, 0]));
    }
}

#[test]
fn a_refused_overload_is_not_tried_again_and_a_prop_releases_it() {
    let mut world = propped_beam(config());
    world.claims.push(cuboid([0, 5, 0], [11, 5, 0]));
    dig(&mut world, POST_TOP.into(), POST_TOP.into());
    world.claims.clear();
    build(&mut world, [0, 6, 0], [0, 6, 0], "glass");
    assert!(world.level().world.marks(pos(1, 5, 0)).pinned);
    build(&mut world, POST_TOP.into(), POST_TOP.into(), "stone");
    assert!((0..12).all(|x| !world.level().world.marks(pos(x, 5, 0)).pinned));
    assert_untouched(&world);
}

#[test]
fn a_structure_past_the_size_limit_is_held_still_until_it_is_cut_down_to_size() {
    let mut world = flat_world(config_with(|config| config.structures.max_blocks = 100));
    place(&mut world, [20, 0, 0], [20, 3, 0], "stone");
    build(&mut world, [0, 0, 0], [3, 9, 3], "stone");
    world.dig(pos(20, 0, 0));
    dig(&mut world, [0, 8, 0], [3, 8, 3]);
    assert_eq!(world.level().structures.held_count(), 1);
    assert!(fallen(&world).iter().all(|pos| pos.x == 20) && !fallen(&world).is_empty());
    dig(&mut world, [0, 4, 0], [3, 7, 3]);
    wait(&mut world, 1300);
    dig(&mut world, [0, 0, 0], [3, 0, 3]);
    assert!(fallen(&world).is_superset(&cells([0, 1, 0], [3, 3, 3])));
}

#[test]
fn sites_merge_when_a_block_joins_them_and_go_when_idle() {
    let mut world = flat_world(config());
    place(&mut world, [0, 0, 0], [0, 3, 0], "stone");
    build(&mut world, [2, 0, 0], [2, 3, 0], "stone");
    assert_eq!(world.engine().census().structures, 2);
    build(&mut world, [1, 3, 0], [1, 3, 0], "stone");
    assert_eq!(world.engine().census().structures, 1);
    dig(&mut world, [0, 0, 0], [0, 0, 0]);
    wait(&mut world, 2000);
    assert_untouched(&world);
    let census = world.engine().census();
    assert_eq!((census.structures, census.sections), (0, 0));
    dig(&mut world, [2, 0, 0], [2, 0, 0]);
    assert!(fallen(&world).contains(&pos(0, 3, 0)));
}
