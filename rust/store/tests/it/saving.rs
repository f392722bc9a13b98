//! What was saved comes back, and a store that cannot be trusted is never written to.

use std::fs;

use corbel_engine::blocks::StateId;
use corbel_engine::grid::{ChunkPos, Pos};
use corbel_engine::protocol::WorldEvent;
use corbel_engine::structures::StructureEvent;
use corbel_store::{OpenError, Session};
use proptest::prelude::*;
use tempfile::tempdir;

use crate::support::{LEG, build, cuboid, picture, seeded, state, table};
use crate::{RequestId, Server, restart, save, world_in};

#[test]
fn a_build_and_its_marks_survive_a_restart() {
    let folder = tempdir().unwrap();
    let mut world = world_in(folder.path());
    table(&mut world);
    world.send(StructureEvent::Reinforce { request: RequestId(1), pos: LEG.above() });
    world.settle(200).unwrap();
    assert!(world.stop(100));
    restart(&mut world, folder.path(), Server::close);
    assert_eq!((world.engine().census().built_blocks, world.level().world.marks(LEG.above()).reinforcement), (30, 1.5));
    world.dig(LEG);
    world.settle(2000).unwrap();
    assert!(world.removals.len() >= 29);
}

#[test]
fn a_kill_keeps_all_up_to_the_last_save() {
    let folder = tempdir().unwrap();
    let mut world = world_in(folder.path());
    table(&mut world);
    save(&mut world);
    build(&mut world, &[(cuboid([9, 0, 9], [9, 5, 9]), "stone")]);
    let before = picture(&world);
    restart(&mut world, folder.path(), Server::kill);
    world.settle(200).unwrap();
    assert_eq!((world.engine().census().built_blocks, picture(&world)), (30, before));
}

#[test]
fn a_chunk_that_goes_and_returns_within_a_tick_keeps_its_ledger() {
    let folder = tempdir().unwrap();
    let mut world = world_in(folder.path());
    table(&mut world);
    let chunk = ChunkPos { x: 0, z: 0 };
    world.send(WorldEvent::ChunkUnloaded { chunk });
    world.send(WorldEvent::ChunkLoaded { chunk });
    world.tick();
    assert_eq!(world.engine().census().built_blocks, 30);
}

#[test]
fn nothing_falls_because_the_world_was_changed_without_corbel() {
    let folder = tempdir().unwrap();
    let mut world = world_in(folder.path());
    table(&mut world);
    assert!(world.stop(100));
    world.generate(cuboid([0, 1, 0], [0, 1, 0]), StateId::AIR);
    world.generate(cuboid([2, 4, 2], [2, 4, 2]), state("glass"));
    restart(&mut world, folder.path(), Server::close);
    build(&mut world, &[(cuboid([-1, 5, -1], [-1, 5, -1]), "oak_planks")]);
    world.dig(Pos::new(-1, 5, -1));
    world.settle(2000).unwrap();
    assert_eq!((world.removals.len(), world.engine().census().built_blocks), (0, 28));
}

#[test]
fn what_cannot_be_written_is_kept_until_it_can() {
    let parent = tempdir().unwrap();
    // Unlike permissions, a file in the folder's place also stops root.
    let folder = parent.path().join("corbel");
    fs::write(&folder, "").unwrap();
    let mut world = world_in(&folder);
    table(&mut world);
    save(&mut world);
    world.unload_chunk(ChunkPos { x: 0, z: 0 });
    fs::remove_file(&folder).unwrap();
    save(&mut world);
    world.load_chunk(ChunkPos { x: 0, z: 0 });
    restart(&mut world, &folder, Server::kill);
    assert_eq!(world.engine().census().built_blocks, 30);
}

#[test]
fn a_newer_store_and_one_in_use_are_left_alone() {
    let folder = tempdir().unwrap();
    let first = Session::open(Some(folder.path())).unwrap();
    assert!(matches!(Session::open(Some(folder.path())), Err(OpenError::InUse(_))));
    first.close();
    fs::rename(folder.path().join("store-1.redb"), folder.path().join("store-2.redb")).unwrap();
    assert!(matches!(Session::open(Some(folder.path())), Err(OpenError::Newer(_))));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_damaged_store_opens_whole_or_is_refused_untouched(at in any::<prop::sample::Index>(), flip in 1..=255u8, is_cut in prop::bool::weighted(0.2)) {
        let mut bytes = fs::read(crate::fixtures::path("store-1.redb")).unwrap();
        let used: Vec<usize> = (1..bytes.len()).filter(|&offset| bytes[offset] != 0).collect();
        if is_cut { bytes.truncate(*at.get(&used)) } else { bytes[*at.get(&used)] ^= flip }
        let folder = tempdir().unwrap();
        let path = folder.path().join("store-1.redb");
        fs::write(&path, &bytes).unwrap();
        match Session::open(Some(folder.path())) {
            Ok(session) => {
                session.close();
                crate::fixtures::check_store(folder.path());
            }
            Err(error) => {
                prop_assert!(matches!(error, OpenError::Damaged(..)), "{error}");
                prop_assert!(fs::read(&path).unwrap() == bytes);
            }
        }
    }
}

#[test]
fn blocks_that_go_back_from_the_air_after_a_fault_are_still_built() {
    let folder = tempdir().unwrap();
    let mut world = world_in(folder.path());
    table(&mut world);
    world.dig(LEG);
    while world.kept_count() < 29 {
        world.tick();
    }
    save(&mut world);
    for removal in world.removals.clone() {
        world.generate(cuboid(removal.pos.into(), removal.pos.into()), removal.state);
    }
    restart(&mut world, folder.path(), Server::close);
    assert_eq!(world.engine().census().built_blocks, 29);
}
