//! The tables of docs/materials.md come from the families and the solver. `CORBEL_UPDATE=1` rewrites them.

use std::fmt::Write;
use std::sync::Arc;

use corbel_engine::budget::Budget;
use corbel_engine::grid::{Face, Faces, Pos};
use corbel_engine::load::elastic::{Elastic, Options};
use corbel_engine::load::{Condition, LoadModel, Material, MaterialId, Member, Solve};
use corbel_engine::materials::{FAMILIES, Family};

use super::USUAL;
use crate::support::TABLE;

const WORLD_HEIGHT: i32 = 384;

/// Whether a row of blocks holds, with these faces of its first and last block fixed.
fn holds(material: Material, length: i32, along: Face, is_far_end_fixed: bool) -> bool {
    let mut model = Elastic::new(Arc::from([material]), Options::default());
    let mut pos = Pos::default();
    for i in 1..=length {
        let fixed = [(i == 1).then_some(along.opposite()), (i == length && is_far_end_fixed).then_some(along)];
        let ground: Faces = fixed.into_iter().flatten().collect();
        model.set(pos, Some(Member { material: MaterialId(0), ground, condition: Condition::SOUND }));
        pos = pos.step(along);
    }
    assert!(model.take_floating(&mut Budget::unlimited()).is_empty());
    assert_eq!(model.solve(&mut Budget::unlimited()), Solve::Done);
    model.failing().is_empty()
}

/// The longest overhang, span and column.
fn reach(family: &Family) -> [usize; 3] {
    [(Face::East, false, 64), (Face::East, true, 128), (Face::Up, false, WORLD_HEIGHT)].map(|(along, is_span, most)| {
        Vec::from_iter(1..=most).partition_point(|&length| holds(family.material, length, along, is_span))
    })
}

/// The family's first few full blocks in the game's order, each of another kind.
fn examples(family: &Family) -> String {
    let mut kinds = Vec::new();
    let mut names = Vec::new();
    for (id, block) in TABLE.blocks() {
        let (state, kind) = (TABLE.default_state(id), block.path().rsplit('_').next());
        let is_full = TABLE.state(state).volume == 1.0 && USUAL.traits(state).is_solid();
        if is_full && USUAL.family(state) == family && (kind == Some("block") || !kinds.contains(&kind)) {
            kinds.push(kind);
            names.push(block.path().replace('_', " "));
        }
    }
    names.truncate(4);
    names.join(", ")
}

fn limits_table() -> String {
    let mut table = "| Family | For example | Overhang | Span | Column |\n|---|---|--:|--:|--:|\n".to_owned();
    for family in FAMILIES {
        let [overhang, span, column] = reach(family);
        writeln!(table, "| `{}` | {} | {overhang} | {span} | {column} |", family.name, examples(family)).unwrap();
    }
    table
}

fn values_table() -> String {
    let mut table =
        "| Family | `densityTPerM3` | `tensionMpa` | `compressionMpa` | `modulusGpa` | `bucklingModulusGpa` \
                     | `mass` | `maxLoad` | `blastResistance` |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n"
            .to_owned();
    for Family { name, material: m } in FAMILIES {
        let elastic = [m.density_t_m3, m.tension_mpa, m.compression_mpa, m.modulus_gpa, m.buckling_modulus_gpa];
        let values = elastic.into_iter().chain([m.mass, m.max_load, m.blast_resistance]);
        writeln!(table, "| `{name}` |{}", values.map(|value| format!(" {value} |")).collect::<String>()).unwrap();
    }
    table
}

#[test]
fn the_manuals_tables_are_what_the_solver_gives() {
    // The checkout that the test runs in, which need not be where it was compiled.
    let package = std::env::var("CARGO_MANIFEST_DIR").unwrap_or_else(|_| env!("CARGO_MANIFEST_DIR").to_owned());
    let path = &format!("{package}/../../docs/materials.md");
    let written = std::fs::read_to_string(path).unwrap();
    let mut fresh = written.clone();
    for (name, table) in [("limits", limits_table()), ("values", values_table())] {
        let marker = format!("<!-- generated: {name} -->\n");
        let start = fresh.find(&marker).unwrap() + marker.len();
        let end = start + fresh[start..].find("<!-- end -->").unwrap();
        fresh.replace_range(start..end, &table);
    }
    if std::env::var_os("CORBEL_UPDATE").is_some() {
        std::fs::write(path, fresh).unwrap();
    } else {
        assert!(written == fresh, "docs/materials.md is out of date: run this test with CORBEL_UPDATE=1");
    }
}

#[test]
fn stone_and_planks_reach_as_far_as_beam_theory_says() {
    assert_eq!(reach(Family::named("stone").unwrap())[..2], [6, 16]);
    assert_eq!(reach(Family::named("planks").unwrap())[..2], [9, 23]);
}

#[test]
fn the_manuals_example_is_a_valid_config() {
    let example =
        include_str!("../../../../../docs/materials.md").split("```").nth(1).unwrap().trim_start_matches("json");
    assert_eq!(corbel_engine::config::Config::read(example.as_bytes(), &TABLE).unwrap().materials.blocks.len(), 4);
}
