//! The folder that agents' paths are confined to.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf, Prefix};

const MAX_WORLD_ENTRY_COUNT: usize = 200_000;

/// It holds a canonical path, and so do the paths that it gives.
pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> Result<Self, String> {
        match path.canonicalize() {
            Ok(root) if root.is_dir() => Ok(Self(root)),
            Ok(_) => Err(format!("{} is not a folder", path.display())),
            Err(error) => Err(format!("cannot use the folder {}: {error}", path.display())),
        }
    }

    /// A plain file. A pipe or a device could keep its reader waiting for ever.
    pub fn file(&self, path: &str) -> Result<PathBuf, String> {
        Some(self.existing(Path::new(path))?)
            .filter(|own| own.is_file())
            .ok_or_else(|| format!("{path:?} is not a file"))
    }

    /// A world's folder or a region file, if nothing that its reader may open leads outside.
    pub fn world(&self, path: &str) -> Result<PathBuf, String> {
        let world = self.existing(Path::new(path))?;
        let mut waiting = vec![world.clone()];
        if world.is_file() {
            // A chunk too large for its region lies in a file beside it.
            let is_chunk = |own: &PathBuf| own.extension().is_some_and(|end| end.eq_ignore_ascii_case("mcc"));
            waiting.extend(self.entries(world.parent().unwrap_or(&self.0))?.into_iter().filter(is_chunk));
        }
        let (mut walked, mut count) = (BTreeSet::new(), 0);
        while let Some(entry) = waiting.pop() {
            let real =
                self.existing(&entry).map_err(|_| format!("{:?} leads out of the folder", self.relative(&entry)))?;
            if real.is_dir() && walked.insert(real.clone()) {
                let entries = self.entries(&real)?;
                count += entries.len();
                waiting.extend(entries);
            } else if !real.is_dir() && !real.is_file() {
                return Err(format!("{:?} is neither a file nor a folder", self.relative(&entry)));
            }
            if count > MAX_WORLD_ENTRY_COUNT {
                return Err(format!("{path:?} holds more than {MAX_WORLD_ENTRY_COUNT} files; give its region folder"));
            }
        }
        Ok(world)
    }

    /// Makes a new file in a folder that exists, and gives its name. A link in its place is never followed.
    pub fn write(&self, path: &str, text: &str, overwrites: bool) -> Result<String, String> {
        let given = Path::new(path);
        let name = given.file_name().ok_or_else(|| format!("{path:?} is not the name of a file"))?;
        let target = self.existing(given.parent().unwrap_or(Path::new("")))?.join(name);
        let fault = |error: std::io::Error| match error.kind() {
            ErrorKind::AlreadyExists => format!("{path:?} exists; choose another name, or set overwrite"),
            _ => format!("cannot write {path:?}: {error}"),
        };
        if overwrites && target.symlink_metadata().is_ok() {
            fs::remove_file(&target).map_err(fault)?;
        }
        File::create_new(&target).and_then(|mut file| file.write_all(text.as_bytes())).map_err(fault)?;
        Ok(self.relative(&target))
    }

    /// What is absent and what is outside get the same answer, which so tells nothing of the rest of the machine.
    fn existing(&self, path: &Path) -> Result<PathBuf, String> {
        // On Windows, merely resolving the name of a share calls the machine that it names.
        let is_remote = matches!(path.components().next(), Some(Component::Prefix(own))
            if !matches!(own.kind(), Prefix::Disk(_) | Prefix::VerbatimDisk(_)));
        let near = Some(self.0.join(path)).filter(|whole| !is_remote || whole.starts_with(&self.0));
        let real = near.and_then(|whole| whole.canonicalize().ok()).filter(|real| real.starts_with(&self.0));
        real.ok_or_else(|| format!("there is no {path:?} inside the folder that this server was given"))
    }

    fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>, String> {
        let paths = |entries: fs::ReadDir| entries.take(MAX_WORLD_ENTRY_COUNT + 1).map(|own| Ok(own?.path())).collect();
        fs::read_dir(folder)
            .and_then(paths)
            .map_err(|error| format!("cannot read {:?}: {error}", self.relative(folder)))
    }

    fn relative(&self, path: &Path) -> String {
        path.strip_prefix(&self.0).unwrap_or(path).to_string_lossy().into_owned()
    }
}
