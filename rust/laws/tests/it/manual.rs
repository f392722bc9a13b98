//! The tables of docs/laws.md come from the declarations. `CORBEL_UPDATE=1` rewrites them.

use std::fmt::Write;

use corbel_laws::catalogue::{Law, MODULES};
use corbel_laws::equations;

const MARKER: &str = "<!-- The rest is generated from the laws' declarations. -->\n";

fn table(page: &mut String, laws: &[Law]) {
    page.push_str("\n| Function | Arguments | Result | What it gives |\n|---|---|---|---|\n");
    for law in laws {
        let parameters: Vec<_> = law.parameters.iter().map(ToString::to_string).collect();
        writeln!(page, "| `{}` | {} | {} | {} |", law.name, parameters.join(", "), law.result(), law.doc).unwrap();
    }
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/laws.md");
    let page = std::fs::read_to_string(path).unwrap();
    let mut current = format!("{}{MARKER}\n## Modules\n\n", page.split_once(MARKER).unwrap().0);
    let links: Vec<_> = MODULES.iter().map(|each| format!("[{0}](#{0}) ({1})", each.name, each.laws.len())).collect();
    writeln!(current, "{}.", links.join(",\n")).unwrap();
    for module in MODULES {
        writeln!(current, "\n### {}\n\n{}", module.name, module.doc).unwrap();
        table(&mut current, module.laws);
    }
    current.push_str("\n## The equations of `calculate_physics`\n");
    table(&mut current, equations::ALL);
    if std::env::var_os("CORBEL_UPDATE").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(page == current, "docs/laws.md is out of date: run this test with CORBEL_UPDATE=1");
    }
}
