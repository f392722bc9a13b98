//! Whatever cannot be seen holds, and is judged when it can.

use corbel_engine::Engine;
use corbel_engine::config::terrain::Trigger;
use corbel_engine::grid::ChunkPos;
use corbel_engine::materials::Materials;
use corbel_engine::protocol::{Batch, Event, WorldAction};
use corbel_engine::sandbox::{Dimension, InMemory, Machine};

use super::*;
use crate::support::TABLE;

/// It begins at x = 16.
const FAR: ChunkPos = ChunkPos { x: 1, z: 0 };
/// Between the near pier of the bridge and its span.
const CUT: Pos = Pos::new(11, 10, 8);

fn span() -> BTreeSet<Pos> {
    cells(cuboid([12, 10, 8], [20, 10, 8]))
}

/// Its far end is in a chunk that is not loaded.
fn bridge(config: Config, far_pier: &str) -> Sandbox {
    let mut world = flat_world(config);
    generate(&mut world, [10, 0, 8], [10, 9, 8], "stone");
    generate(&mut world, [10, 10, 8], [20, 10, 8], "stone");
    generate(&mut world, [16, 0, 8], [16, 9, 8], far_pier);
    world.unload_chunk(FAR);
    world
}

fn asks_for_far(action: &Action) -> bool {
    matches!(action, Action::World(WorldAction::WantSection { at }) if at.chunk() == FAR)
}

#[test]
fn a_bridge_is_held_by_its_unloaded_end_and_judged_again_when_that_loads() {
    for (far_pier, falls) in [("stone", BTreeSet::new()), ("air", span())] {
        let mut world = bridge(without_impacts(), far_pier);
        let waiting = |world: &Sandbox| (world.level().terrain.unseen_chunks(), world.level().terrain.held_count());
        world.dig(CUT);
        assert!((0..100).all(|_| !world.tick().iter().any(asks_for_far)));
        world.load_chunk(ChunkPos { x: 9, z: 9 });
        assert_quiet(&mut world);
        assert_eq!(waiting(&world), (vec![FAR], 1));

        world.load_chunk(FAR);
        settle(&mut world);
        assert_eq!((fallen(&world), waiting(&world)), (falls, (Vec::new(), 0)));
    }
}

#[test]
fn a_chunk_that_returns_in_the_middle_of_a_verdict_is_not_waited_for() {
    let slowly_cut = || {
        let mut config = without_impacts();
        config.limits.work_per_tick = 40;
        let mut world = bridge(config, "air");
        world.dig(CUT);
        world
    };
    let verdict_ticks = settle(&mut slowly_cut());
    assert!(verdict_ticks > 8);
    for delay_ticks in (0..=8).map(|eighths| verdict_ticks * eighths / 8) {
        let mut world = slowly_cut();
        wait(&mut world, delay_ticks);
        world.load_chunk(FAR);
        settle(&mut world);
        assert_eq!(fallen(&world), span(), "after {delay_ticks} ticks");
    }
}

#[test]
fn what_a_cave_in_cut_off_beyond_the_border_falls_when_that_loads() {
    let (mut world, prop) = (flat_world(without_impacts()), cuboid([8, 0, 8], [8, 9, 8]));
    generate(&mut world, [-1, 0, 8], [-1, 9, 8], "stone");
    generate(&mut world, [-1, 10, 8], [20, 10, 8], "stone");
    world.generate(prop, state("stone"));
    world.unload_chunk(FAR);
    dig(&mut world, prop);
    settle(&mut world);
    assert_eq!(fallen(&world), cells(cuboid([6, 10, 8], [9, 10, 8])));
    world.load_chunk(FAR);
    settle(&mut world);
    assert_eq!(fallen(&world), cells(cuboid([6, 10, 8], [20, 10, 8])));
}

#[test]
fn a_cut_that_was_made_with_physics_off_is_not_judged_later_either() {
    let mut world = bridge(Config::default(), "air");
    let admin = bypassing(&mut world);
    world.set(CUT, state("air"), Cause::Break, admin);
    world.dig(Pos::new(15, -1, 8));
    assert_quiet(&mut world);
    world.load_chunk(FAR);
    assert_quiet(&mut world);
}

#[test]
fn the_oldest_changes_that_wait_for_a_chunk_are_forgotten_past_the_limit() {
    for (later_count, falls) in [(32_767, span()), (32_768, BTreeSet::new())] {
        let mut world = bridge(without_impacts(), "air");
        world.dig(CUT);
        settle(&mut world);
        // The pit lies against land that has never been loaded.
        cuboid([-48, -32, -48], [-17, -1, -17]).cells().skip(32_768 - later_count).for_each(|pos| world.dig(pos));
        settle(&mut world);
        assert_eq!(world.level().terrain.held_count(), 32_768);
        world.load_chunk(FAR);
        settle(&mut world);
        assert_eq!(&fallen(&world) & &span(), falls);
    }
}

/// Its host has the far chunk, and never hears that it is wanted.
struct Unheard(InMemory);

impl Machine for Unheard {
    fn engine(&self) -> &Engine {
        self.0.engine()
    }

    fn tick(&mut self, events: Batch<Event>) -> Batch<Action> {
        self.0.tick(events).into_iter().filter(|(_, action)| !asks_for_far(action)).collect()
    }
}

#[test]
fn a_section_that_the_host_never_sends_is_taken_to_hold_after_ten_seconds() {
    let materials = Arc::new(Materials::new(TABLE.clone(), &Config::default()));
    let machine = Unheard(InMemory::new(materials.clone(), Config::default()));
    let mut world = Sandbox::on(machine, materials, Dimension::default());
    world.generate(cuboid([-16, -1, -16], [31, -1, 31]), state("bedrock"));
    world.generate(cuboid([15, 0, 8], [15, 5, 8]), state("stone"));
    world.generate(cuboid([8, 0, 8], [8, 5, 8]), state("stone"));
    world.dig(Pos::new(15, 0, 8));
    world.dig(Pos::new(8, 0, 8));
    let tick_count = (0..1000).find(|_| {
        world.tick();
        !world.removals.is_empty()
    });
    assert!(tick_count.is_some_and(|count| (200..220).contains(&count)), "{tick_count:?}");
    assert!(world.removals.iter().all(|removal| removal.pos.x == 8));
}

#[test]
fn a_block_that_was_propped_in_time_is_no_longer_suspect_when_a_chunk_nearby_loads() {
    let mut world = flat_world(config(|rule| rule.neighbor_disruption = vec![Trigger::Break]));
    generate(&mut world, [-12, 0, 8], [-12, 9, 8], "stone");
    generate(&mut world, [-12, 10, 8], [0, 10, 8], "stone");
    generate(&mut world, [0, 0, 8], [0, 9, 8], "stone");
    let prop = Pos::new(0, 9, 8);
    world.unload_chunk(FAR);
    world.dig(prop);
    wait(&mut world, 10);
    assert!(!world.is_idle());
    // The dig at the border makes this a verdict that cannot see everything.
    world.set(prop, state("stone"), Cause::Command, ActorId::NOBODY);
    world.dig(Pos::new(15, -1, 8));
    assert_quiet(&mut world);
    world.set(prop, state("air"), Cause::Command, ActorId::NOBODY);
    assert_quiet(&mut world);
    world.load_chunk(FAR);
    assert_quiet(&mut world);
}

#[test]
fn a_warning_whose_chunk_unloads_is_given_again_when_it_returns() {
    let mut world = hall(Config::default());
    dig(&mut world, one_too_wide());
    wait(&mut world, 20);
    world.unload_chunk(ChunkPos { x: 0, z: 0 });
    assert_quiet(&mut world);
    world.load_chunk(ChunkPos { x: 0, z: 0 });
    assert!(settle(&mut world) > 60);
    assert_eq!(roof_fallen(&world), weak_strip());
}

#[test]
fn a_warning_that_waits_for_a_chunk_does_not_pass_to_a_later_block_in_its_cell() {
    let mut world = flat_world(config(|rule| rule.neighbor_disruption = vec![Trigger::Break]));
    generate(&mut world, [10, 0, 8], [10, 9, 8], "stone");
    generate(&mut world, [10, 10, 8], [24, 10, 8], "stone");
    generate(&mut world, [24, 0, 8], [24, 9, 8], "stone");
    world.dig(CUT);
    wait(&mut world, 20);
    world.unload_chunk(FAR);
    assert_quiet(&mut world);
    fill(&mut world, cuboid([12, 10, 8], [15, 10, 8]), "air", Cause::Command);
    assert_quiet(&mut world);
    let later = Pos::new(13, 10, 8);
    world.set(later, state("cobblestone"), Cause::Command, ActorId::NOBODY);
    assert_quiet(&mut world);
    assert!(world.restart(100));
    world.load_chunk(FAR);
    settle(&mut world);
    assert_eq!(fallen(&world), BTreeSet::from([Pos::new(16, 10, 8)]), "only what was warned of falls");
}

#[test]
fn a_block_that_was_found_to_stand_is_not_suspect_for_ever_because_another_chunk_is_unseen() {
    let mut world = flat_world(config(|rule| rule.neighbor_disruption = vec![Trigger::Break]));
    generate(&mut world, [10, 0, 8], [10, 9, 8], "stone");
    generate(&mut world, [10, 10, 8], [24, 10, 8], "stone");
    generate(&mut world, [24, 0, 8], [24, 9, 8], "stone");
    world.unload_chunk(ChunkPos { x: 0, z: 1 });
    world.dig(CUT);
    wait(&mut world, 20);
    world.unload_chunk(FAR);
    assert_quiet(&mut world);
    let prop = cuboid([13, 0, 8], [13, 9, 8]);
    fill(&mut world, prop, "stone", Cause::Command);
    assert_quiet(&mut world);
    world.load_chunk(FAR);
    // This dig is judged with the span, and looks into the chunk that stays away.
    world.dig(Pos::new(13, -1, 15));
    assert_quiet(&mut world);
    fill(&mut world, prop, "air", Cause::Command);
    assert_quiet(&mut world);
    assert!(world.restart(100));
    assert_quiet(&mut world);
}

#[test]
fn nothing_is_kept_of_land_that_has_unloaded() {
    let mut world = flat_world(Config::default());
    build(&mut world, cuboid([-20, 0, -20], [20, 0, 20]), "cobblestone");
    dig(&mut world, room([0, 0], [19, 19]));
    settle(&mut world);
    assert!(world.engine().census().sections > 0 && world.level().terrain.held_count() >= 41 * 41);
    (0..36).for_each(|i| world.unload_chunk(ChunkPos { x: i / 6 - 3, z: i % 6 - 3 }));
    let census = world.engine().census();
    assert_eq!((census.sections, census.built_blocks, world.level().terrain.held_count()), (0, 0, 0));
}
