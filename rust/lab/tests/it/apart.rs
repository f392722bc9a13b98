//! What the mod must not carry.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use toml::Table;

use crate::run::in_project;

/// The package with all that it depends on, for its tests too and with every feature.
fn closure(lock: &Table, root: &str) -> BTreeSet<String> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![root]);
    while let Some(name) = waiting.pop() {
        if found.insert(name.to_owned()) {
            let versions = lock["package"].as_array().unwrap().iter().filter(|own| own["name"].as_str() == Some(name));
            let needs = versions.filter_map(|own| own.get("dependencies")?.as_array()).flatten();
            waiting.extend(needs.filter_map(|need| need.as_str()?.split(' ').next()));
        }
    }
    found
}

#[test]
fn the_native_library_depends_on_nothing_of_the_lab() {
    let lock: Table = fs::read_to_string(in_project("rust/Cargo.lock")).unwrap().parse().unwrap();
    let (library, program) = (closure(&lock, "corbel-jni"), closure(&lock, "corbel-cli"));
    assert!(library.contains("corbel-laws"));
    for name in ["corbel-lab", "corbel-mcp", "rune", "rmcp", "tokio"] {
        assert!(program.contains(name) && !library.contains(name), "{name}");
    }
}

fn names_the_catalogue(path: &Path) -> bool {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().any(|entry| names_the_catalogue(&entry.unwrap().path()));
    }
    let source = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let mut uses = source.split("corbel_laws").skip(1).filter_map(|rest| rest.split(';').next());
    uses.any(|own| ["catalogue", "equations", "MODULES"].iter().any(|name| own.contains(name)))
}

/// One use would have the linker keep every law, with its name and its documentation.
#[test]
fn nothing_in_the_native_library_reaches_the_catalogue_of_laws() {
    for (name, is_expected) in [("engine", false), ("store", false), ("jni", false), ("lab", true)] {
        assert_eq!(names_the_catalogue(&in_project(&format!("rust/{name}/src"))), is_expected, "{name}");
    }
}
