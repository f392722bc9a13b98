//! Writes the Java side of the batch protocol from the engine's own declarations. The Gradle build runs it.

mod java;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = env::args_os().nth(1).ok_or_else(|| io::Error::other("usage: corbel-protocol SOURCE_FOLDER"))?;
    let folder = PathBuf::from(root).join(java::PACKAGE.replace('.', "/"));
    fs::create_dir_all(&folder)?;
    java::sources().into_iter().try_for_each(|(class, source)| fs::write(folder.join(class + ".java"), source))
}
