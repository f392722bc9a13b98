//! Part files are read as they were meant or refused with the place, and heat passes between parts soundly.

use corbel_lab::part::PartFile;
use proptest::prelude::*;

use crate::run::{assert_near, get, run_of, seeded};

const CELL: &str = include_str!("../../../../examples/lab/hot-cell.toml");

fn refusal(text: &str) -> String {
    match PartFile::parse(text.as_bytes()) {
        Ok(file) => corbel_lab::run::Run::new("", &file, None).err().expect("it is refused").to_string(),
        Err(problems) => problems.to_string(),
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, expected) in [
        (
            "[electrochemical]\n\ncapacity_ha = 40",
            "line 3, electrochemical.capacity_ha: there is no such key; the nearest is \"capacity_ah\"",
        ),
        (
            "[electrochemcial]\nsoc = 1",
            "line 1, electrochemcial: there is no such key; the nearest is \"electrochemical\"",
        ),
        ("[material]\ndensty = 3", "line 2, material.densty: there is no such key; the nearest is \"density\""),
        ("[material]\nconductivity = 3", "the nearest is \"thermal_conductivity\". A key of your own goes under"),
        ("[electrochemical]\ntemperature = 3", "this key belongs under [thermodynamic]"),
        ("[electrochemical]\nsoc = \"0.5\"", "line 2, electrochemical.soc: must be a number without quotes"),
        ("[electrochemical]\nsoc = true", "must be a number, and is true"),
        ("[electrochemical]\nsoc = [1]", "must be a number, and is a list of 1"),
        ("[electrochemical]\nsoc = nan", "must be a finite number"),
        ("[electrochemical]\nsoc = 50", "must be from 0 to 1, and is the number 50"),
        ("[electrochemical]\nsoc = 0,5", "line 2: this is not TOML"),
        ("[electrochemical]\nsoc = 1\nSOC = 0", "line 3, electrochemical.SOC: is already given in line 2"),
        ("electrochemical = 4", "must be a section"),
        ("[thermodynamic]\ntemperature = -5", "must be from 1 to 1e6"),
        ("size = [1, 2]", "must be three numbers"),
        ("size = [1,\n0, 1]", "line 2, size: must be from"),
        ("material = 'stell'", "no preset has this name; the nearest is \"steel\""),
        ("[material.custom]\ncolour = 'red'", "line 2, material.custom.colour: must be a number"),
        ("[[part]]\nname = 'A'\n[[part]]\nname = 'a'", "line 4, part.name: another part is called \"a\""),
        ("[[part]]\n[material]\ndensity = 1", "line 2, material: belongs to none of the parts; write [part.material]"),
        ("version = 2", "the only version"),
        ("# nothing", "the file is empty"),
        (
            "[electrochemical]\ncapacity_ah = 1\n[values]\nbattery.mod = 1",
            "line 4: there is no sim value \"battery.mod\"; the nearest is \"battery.mode\"",
        ),
        ("[[monitor.watch]]\nvalue = 'x'", "line 1: the threshold on x needs a limit"),
        ("[monitor]\nmax_alerts = 1.5", "must be a whole number"),
    ] {
        assert!(refusal(text).contains(expected), "{text:?} gave: {}", refusal(text));
    }
    assert_eq!(refusal("[material]\na = 1\ndensity = 'x'\n[run]\nstep = 1").lines().count(), 3);
    assert!(refusal(&"[[part]]\n".repeat(1001)).contains("at most 1000 parts"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = PartFile::parse(CELL.as_bytes()).unwrap();
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CELL}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let retyped = CELL.replace("[electrochemical]", "[ElectroChemical]").replace("capacity_ah", "Capacity-Ah");
    for bytes in [
        format!("\u{feff}{}", CELL.replace('\n', "\r\n")).into_bytes(),
        CELL.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CELL.chars().map(|c| c as u8).collect(),
        CELL.replace("\"hot cell\"", "“Hot Cell”").replace(" = ", "\u{a0}=\t").into_bytes(),
        CELL.replace("hot cell", "“hot” cell").into_bytes(),
        retyped.replace("internal_resistance", "internalResistance").replace("= 10\n", "= 1.0e1\n").into_bytes(),
    ] {
        assert_eq!(PartFile::parse(&bytes).unwrap(), clean);
    }
}

#[test]
fn an_accent_is_the_same_however_it_is_encoded() {
    let run = run_of("name = 'E\u{301}tau'\n[thermodynamic]");
    assert_eq!(get(&run, "part.étau.temperature_k"), get(&run, "part.e\u{301}tau.temperature_k"));
}

#[test]
fn zero_is_absent_for_a_design_key_and_empty_for_the_charge() {
    let file = PartFile::parse(b"[electrochemical]\ncapacity_ah = 1\nsoc = 0\nelectrode_area_m2 = 0.0").unwrap();
    let design = file.parts[0].electrochemical.unwrap();
    assert_eq!((design.soc, design.electrode_area_m2), (0.0, 0.03));
    assert_near(design.j_crit_a_per_m2, "131.19");
}

#[test]
fn a_preset_fills_in_what_a_material_leaves_out() {
    let file = "name = 'p'\n[material]\ndensity = 7000\nname = 'Steel'\n[material.custom]\nprice = 2.5";
    let material = PartFile::parse(file.as_bytes()).unwrap().parts.remove(0).material.unwrap().constants;
    assert_eq!((material.density, material.thermal_conductivity), (7000.0, 50.0));
    assert_eq!(get(&run_of(file), "part.p.price"), 2.5);
}

fn block(name: &str, material: &str, position: [f64; 3], size: [f64; 3], temperature_k: f64) -> String {
    format!(
        "[[part]]\nname = '{name}'\nmaterial = '{material}'\nposition = {position:?}\nsize = {size:?}\n\
         thermodynamic.temperature = {temperature_k}\n"
    )
}

#[test]
fn two_cubes_approach_their_common_temperature_as_worked_out() {
    let cubes =
        block("a", "aluminum", [0.0; 3], [0.4; 3], 350.0) + &block("b", "steel", [0.4, 0.0, 0.0], [0.4; 3], 300.0);
    let mut run = run_of(&cubes);
    let mut temperatures_after = |length_s: f64| {
        run.advance(length_s, |_, _| {}).unwrap();
        [get(&run, "part.a.temperature_k"), get(&run, "part.b.temperature_k")]
    };
    let [a, b] = temperatures_after(1.0 / 60.0);
    assert_near(a - 350.0, "-1.7699e-4");
    assert_near(b - 300.0, "1.0958e-4");
    assert_near((350.0 - a) * 155_520.0 * 60.0, "1651.6");
    let [a, b] = temperatures_after(2907.9 - 1.0 / 60.0);
    assert_near(50.0 / (a - b), "2.718");
    temperatures_after(30_000.0).into_iter().for_each(|temperature_k| assert_near(temperature_k, "319.12"));
}

#[test]
fn heat_crosses_only_the_faces_that_touch() {
    let gain_k = |position: [f64; 3]| {
        let size = [1.0, 2.0, 4.0];
        let mut run =
            run_of(&(block("a", "steel", [0.0; 3], size, 400.0) + &block("b", "steel", position, size, 300.0)));
        run.step(1, |_, _| {}).unwrap();
        (get(&run, "part.b.temperature_k") - 300.0) * 60.0 * (8.0 * 7850.0 * 500.0) / (50.0 * 100.0)
    };
    // Each is the area over the length.
    assert_near(gain_k([1.0, 0.0, 0.0]), "8.0000");
    assert_near(gain_k([0.0, -2.0, 0.0]), "2.0000");
    assert_near(gain_k([0.5, 0.0, 4.0]), "0.2500");
    assert_eq!([gain_k([1.01, 0.0, 0.0]), gain_k([1.0, 2.0, 0.0])], [0.0; 2]);
}

#[test]
fn a_part_that_cannot_conduct_is_named_in_the_log() {
    let mut run = run_of(&(block("a", "steel", [0.0; 3], [1.0; 3], 300.0) + "[[part]]\nname = 'b'\nmaterial = 'ice'"));
    let log: Vec<String> = run.take_log().into_iter().map(|line| line.text).collect();
    assert!(
        log[0].contains("\"b\" conducts no heat, since it has no [thermodynamic]")
            && log[1].contains("\"a\" touches no")
    );
}

#[test]
fn a_heat_sink_takes_what_the_cell_gives() {
    let cell =
        "[part.electrochemical]\ncapacity_ah = 1\nthermal_mass_j_per_k = 1000\nthermal_resistance_k_per_w = 1e12\n";
    let sink = block("sink", "steel", [0.1, 0.0, 0.0], [0.1; 3], 300.0);
    let mut run =
        run_of(&(block("cell", "steel", [0.0; 3], [0.1; 3], 350.0) + cell + &sink + "[values]\nbattery.mode = 0"));
    run.advance(3000.0, |_, _| {}).unwrap();
    // 1000 J/K at 350 K and 3925 J/K at 300 K.
    assert_near(get(&run, "battery.temperature_c") + 273.15, "310.2");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn conduction_keeps_the_heat_never_overshoots_and_ignores_the_order(
        cubes in prop::collection::btree_map([0..3, 0..3, 0..2], (any::<bool>(), 1.0..2000.0_f64), 2..14),
        step_s in prop::sample::select(&[0.1, 1e3, 1e6][..]),
    ) {
        let material = |is_steel| if is_steel { ("steel", 7850.0 * 500.0) } else { ("aluminum", 2700.0 * 900.0) };
        let text = |(i, (at, &(is_steel, k))): (usize, (&[i32; 3], &(bool, f64)))| {
            block(&format!("p{i}"), material(is_steel).0, at.map(|a| f64::from(a) * 0.1), [0.1; 3], k)
        };
        let mut parts: Vec<String> = cubes.iter().enumerate().map(text).collect();
        let outcome = |parts: &[String]| -> Vec<f64> {
            let mut run = run_of(&format!("{}[run]\nstep_s = {step_s}", parts.concat()));
            run.step(20, |_, _| {}).unwrap();
            (0..parts.len()).map(|i| get(&run, &format!("part.p{i}.temperature_k"))).collect()
        };
        let (before, after): (Vec<f64>, _) = (cubes.values().map(|cube| cube.1).collect(), outcome(&parts));
        parts.reverse();
        prop_assert_eq!(&outcome(&parts), &after);
        let heat = |all: &[f64]| -> f64 { cubes.values().zip(all).map(|(cube, k)| material(cube.0).1 * k).sum() };
        prop_assert!((heat(&after) / heat(&before) - 1.0).abs() < 1e-12);
        prop_assert!(after.iter().all(|k| before.iter().any(|own| own <= k) && before.iter().any(|own| own >= k)));
    }

    #[test]
    fn a_mangled_file_is_read_or_refused_with_a_reason(edits in prop::collection::vec((0..CELL.len(), any::<u8>()), 1..4)) {
        let mut bytes = CELL.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Err(problems) = PartFile::parse(&bytes) {
            prop_assert!(problems.0.iter().all(|problem| problem.line.is_some()), "{problems}");
        }
    }
}
