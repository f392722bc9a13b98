//! What the targets share.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, process};

use corbel_formats::World;

/// On other threads, coverage would depend on timing.
pub fn use_one_thread() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
}

static FILE: LazyLock<PathBuf> = LazyLock::new(|| {
    use_one_thread();
    env::temp_dir().join(format!("corbel-fuzz-{}.mca", process::id()))
});

/// Reads a region file with these bytes, and checks that every chunk agrees with its own count.
pub fn read_region(bytes: &[u8]) {
    fs::write(&*FILE, bytes).unwrap();
    if let Ok(mut world) = World::open(&FILE) {
        world.scan(|chunk| {
            let counts = chunk.sections.iter().map(|cells| cells.count(|state| !world.table().state(state).air));
            assert_eq!(counts.sum::<usize>() as u64, chunk.block_count);
        });
        world.learn_unknown_blocks();
        assert!(world.unknown_blocks().iter().all(|name| world.table().find(name).is_some()));
    }
    fs::remove_file(&*FILE).unwrap();
}
