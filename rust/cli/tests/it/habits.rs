//! What every command has in common.

use std::fs;
use std::process::Stdio;

use crate::builds::{Scratch, example};
use crate::run::{Run, command, corbel, corbel_on};

pub const COMMANDS: [&str; 9] = ["check", "survey", "storm", "scene", "replay", "law", "script", "mcp", "bench"];

#[test]
fn version_is_the_package_version() {
    assert_eq!(corbel(["--version"]).stdout, format!("corbel {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_command_has_examples_completions_and_the_common_options() {
    let completions = corbel(["completions", "bash"]).stdout;
    for name in COMMANDS {
        let help = corbel([name, "--help"]).stdout;
        for part in [&format!("Examples:\n  corbel {name} "), "--json", "--config <FILE>", "--threads <N>"] {
            assert!(help.contains(part), "{part:?} is not in:\n{help}");
        }
        assert!(completions.contains(&format!("corbel,{name})")));
    }
}

#[test]
fn the_manual_mentions_every_option() {
    let pages = ["cli", "scripts", "cave-ins", "tornadoes", "scenes"];
    let manual = pages.map(|page| fs::read_to_string(example(&format!("../docs/{page}.md"))).unwrap()).concat();
    let help = COMMANDS.map(|name| corbel([name, "--help"]).stdout).concat();
    for option in help.split_whitespace().filter(|word| word.starts_with("--")) {
        let option = option.trim_end_matches(|c: char| !c.is_alphabetic());
        assert!(manual.contains(option), "the manual lacks {option}");
    }
}

#[test]
fn common_options_go_before_or_after_the_command() {
    let tower = example("tower.nbt");
    assert_eq!(corbel(["--json", "--threads", "1", "check", tower.to_str().unwrap()]).json()["blocks"], 270);
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_is_wrong() {
    for (options, cause) in [
        ("--break 1,2", "expected x,y,z"),
        ("--break 1,2.5,3", "not a whole number"),
        ("--break 1,99999999999,3", "further from the origin"),
        ("--model plastic", "classic or elastic"),
        ("--threads 0", "--threads"),
        ("--place 5,0,0=stoen", "no such block"),
        ("--place 0,0,0:9999,9999,9999=stone", "at most"),
        ("--reinforce 0,0,0=NaN", "from 1 to 4"),
        ("--reinforce 9,9,9=2", "no block there"),
    ] {
        let run = corbel_on("check", example("tower.nbt"), options);
        assert!(run.status == 2 && run.stderr.contains(cause) && run.stdout.is_empty(), "{options}: {}", run.stderr);
    }
}

#[test]
fn unreadable_input_exits_with_1_and_names_the_file_and_the_cause() {
    let scratch = Scratch::new();
    let sound = fs::read(example("house.nbt")).unwrap();
    let mut corrupt = sound.clone();
    corrupt[sound.len() - 6] ^= 1;
    let nested = [[10, 0, 0].repeat(100_000), vec![0; 100_000]].concat();
    for (path, cause) in [
        (scratch.path("absent.schem"), "no such file"),
        (scratch.file("nothing.schem", ""), "empty"),
        (scratch.file("half.schem", &sound[..sound.len() / 2]), "truncated"),
        (scratch.file("flipped.schem", corrupt), "checksum"),
        (scratch.file("notes.schem", "a house with a red roof"), "not a"),
        (scratch.file("deep.schem", nested), "nest"),
        (scratch.build(&[([1 << 30, 0, 0], [1 << 30, 0, 0], "stone")]), "limit"),
        (scratch.cube(116), "blocks bear load, which is over the limit"),
        (example("mine"), "corbel survey"),
    ] {
        let run = corbel_on("check", &path, "--json");
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(run.status == 1 && run.stdout.is_empty(), "{name}: {}", run.stderr);
        assert!(run.stderr.contains(name) && run.stderr.to_lowercase().contains(cause), "{cause}: {}", run.stderr);
    }
}

#[test]
fn bad_settings_are_refused_and_not_passed_over() {
    let scratch = Scratch::new();
    let config = scratch.file("corbel.json", r#"{"structures": {"modle": "classic"}}"#);
    for (command, input, options) in [
        ("check", "tower.nbt", ""),
        ("survey", "mine", ""),
        ("storm", "mine", "--rating EF1 --from 0,0 --to 9,9"),
        ("scene", "../rust/engine/tests/scenes/laws/ring.json", ""),
        ("script", "tower.nbt", ""),
    ] {
        let Run { status, stderr, .. } =
            corbel_on(command, example(input), &format!("{options} --config {}", config.display()));
        assert!(status == 1 && stderr.contains("corbel.json") && stderr.contains("modle"), "{command}: {stderr}");
    }
}

#[test]
fn a_ground_outside_the_build_is_wrong_usage_for_every_command() {
    for (command, options) in [("check", ""), ("storm", "--rating EF1 --from 0,0 --to 9,9"), ("script", "")] {
        let run = corbel_on(command, example("tower.nbt"), &format!("{options} --ground -1"));
        assert!(run.status == 2 && run.stderr.contains("layers are 0 to 29"), "{command}: {}", run.stderr);
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_gets_no_colour_and_no_control_characters_from_a_file() {
    let scratch = Scratch::new();
    let build = scratch.file("\u{1b}[2J.nbt", fs::read(scratch.overhang("mod:\u{1b}[2J\u{7}stone", 30)).unwrap());
    let run = corbel_on("check", &build, "");
    assert!(run.stdout.contains(r"\u{1b}"), "{}", run.stdout);
    assert!(!(run.stdout + &run.stderr).contains(|c: char| c.is_control() && c != '\n'));
    let forced = command().arg("check").arg(&build).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
    let forced = String::from_utf8(forced.stdout).unwrap();
    assert!(forced.contains("\u{1b}[1m") && !forced.contains("\u{1b}[2J"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        command().arg("check").arg(example("house.nbt")).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
