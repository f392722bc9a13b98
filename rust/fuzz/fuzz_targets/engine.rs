//! The targets that run an engine, which the store's tests share. One program holds them all, since each would
//! otherwise be linked with the whole engine. `CORBEL_FUZZ_TARGET` picks one; with `CORBEL_FUZZ_SEEDS`, its sound inputs
//! are first written to that folder.
#![no_main]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../store/tests/it/small.rs"]
mod small;
#[path = "../../store/tests/it/targets.rs"]
mod targets;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, panic};

use targets::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("CORBEL_FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("CORBEL_FUZZ_TARGET names a target")
});

fn prepare() {
    // The fuzzer's own hook aborts, even on the database's panics, which the store catches. Others still end the run.
    panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    corbel_fuzz::use_one_thread();
    if let Some(folder) = env::var_os("CORBEL_FUZZ_SEEDS") {
        for (i, seed) in (TARGET.seeds)().iter().enumerate() {
            fs::write(Path::new(&folder).join(format!("seed-{i}")), seed).unwrap();
        }
    }
}

libfuzzer_sys::fuzz_target!(init: prepare(), |bytes: &[u8]| {
    (TARGET.run)(bytes);
});
