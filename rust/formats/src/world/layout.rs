//! Where a save keeps its region files. Since 26.1 every dimension is under `dimensions/`; before, vanilla's three were
//! the save itself, `DIM-1` and `DIM1`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::region::{HEADER_BYTES, RegionPos, is_region_file};
use crate::Fault;

const OVERWORLD: &str = "minecraft:overworld";
const OLD_FOLDERS: [(&str, &str); 2] = [("DIM-1", "minecraft:the_nether"), ("DIM1", "minecraft:the_end")];
/// Below `dimensions/`. It also ends a search that follows links in a circle.
const MAX_FOLDER_DEPTH: usize = 5;

pub type Regions = BTreeMap<RegionPos, PathBuf>;

/// The chosen dimension's name and region files.
pub fn find(path: &Path, wanted: Option<&str>) -> Result<(String, Regions), Fault> {
    let mut dimensions = if path.is_dir() { in_folder(path)? } else { in_file(path)? };
    let present: Vec<String> = dimensions.keys().cloned().collect();
    let Some(first) = present.first() else {
        return Err(Fault::NotWorld("the folder has no region files (r.X.Z.mca) where a save keeps them"));
    };
    let chosen = match wanted {
        Some(wanted) => present.iter().find(|name| is_called(name, wanted)),
        None => present.iter().find(|name| *name == OVERWORLD).or(Some(first)),
    };
    (chosen.and_then(|name| dimensions.remove_entry(name)))
        .ok_or_else(|| Fault::NoDimension { wanted: wanted.unwrap_or_default().to_owned(), present })
}

fn is_called(name: &str, wanted: &str) -> bool {
    let path = name.split_once(':').map_or(name, |(_, path)| path);
    [name, path, path.trim_start_matches("the_")].iter().any(|name| name.eq_ignore_ascii_case(wanted))
}

fn in_file(file: &Path) -> Result<BTreeMap<String, Regions>, Fault> {
    if !is_region_file(file)? {
        return Err(match file.metadata()?.len() {
            0 => Fault::Empty,
            ..HEADER_BYTES if RegionPos::from_name(file).is_some() => Fault::Truncated,
            _ => Fault::NotWorld("the file is not a region with chunks in it; give a save's folder or an .mca file"),
        });
    }
    // Fails on a file that ends within its header, whatever its name.
    let from_content = RegionPos::from_content(file)?;
    let regions = Regions::from([(RegionPos::from_name(file).unwrap_or(from_content), file.to_owned())]);
    let folder = fs::canonicalize(file)?.parent().map(Path::to_owned).unwrap_or_default();
    Ok(BTreeMap::from([(dimension_of(&folder), regions)]))
}

fn in_folder(root: &Path) -> Result<BTreeMap<String, Regions>, Fault> {
    let own_name = dimension_of(&fs::canonicalize(root)?);
    let mut folders = vec![(own_name.clone(), root.to_owned())];
    for entry in entries(root)?.into_iter().filter(|entry| entry.is_dir()) {
        if is_named(&entry, "region") {
            folders.push((own_name.clone(), entry));
        } else if let Some((_, name)) = OLD_FOLDERS.iter().find(|(folder, _)| is_named(&entry, folder)) {
            folders.push(((*name).to_owned(), entry.join("region")));
        }
    }
    // These come last, so that they win over what an upgrade left behind.
    named_dimensions(&root.join("dimensions"), &mut Vec::new(), &mut folders)?;

    let mut dimensions = BTreeMap::new();
    for (name, folder) in folders.into_iter().filter(|(_, folder)| folder.is_dir()) {
        let regions = regions_in(&folder)?;
        if !regions.is_empty() {
            dimensions.insert(name, regions);
        }
    }
    Ok(dimensions)
}

fn named_dimensions(folder: &Path, parts: &mut Vec<String>, found: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    if !folder.is_dir() || parts.len() > MAX_FOLDER_DEPTH {
        return Ok(());
    }
    for entry in entries(folder)? {
        if is_named(&entry, "region") && parts.len() >= 2 {
            found.push((format!("{}:{}", parts[0], parts[1..].join("/")), entry));
        } else {
            parts.push(entry.file_name().unwrap_or_default().to_string_lossy().into_owned());
            named_dimensions(&entry, parts, found)?;
            parts.pop();
        }
    }
    Ok(())
}

fn regions_in(folder: &Path) -> io::Result<Regions> {
    let files = entries(folder)?;
    let named: Regions = files.iter().filter_map(|file| Some((RegionPos::from_name(file)?, file.clone()))).collect();
    // Beside properly named files, the others are backups, which the game passes over too.
    if !named.is_empty() {
        return Ok(named);
    }
    let renamed = files.into_iter().filter(|file| is_region_file(file).unwrap_or(false));
    Ok(renamed.filter_map(|file| Some((RegionPos::from_content(&file).ok()?, file))).collect())
}

/// Tells from a dimension's folder, or its region folder, which dimension that is.
fn dimension_of(folder: &Path) -> String {
    let folder = if is_named(folder, "region") { folder.parent().unwrap_or(folder) } else { folder };
    if let Some((_, name)) = OLD_FOLDERS.iter().find(|(old, _)| is_named(folder, old)) {
        return (*name).to_owned();
    }
    let parts: Vec<_> = folder.iter().map(|part| part.to_string_lossy()).collect();
    match parts.rsplit(|part| part == "dimensions").next() {
        Some(own @ [namespace, path @ ..]) if own.len() < parts.len() && !path.is_empty() => {
            format!("{namespace}:{}", path.join("/"))
        }
        _ => OVERWORLD.to_owned(),
    }
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}
