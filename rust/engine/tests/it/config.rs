//! A config as people really save or type it reads as meant, or is refused with its place and cause.

use corbel_engine::config::{self, Config, Preset};
use corbel_engine::load::settle::ModelKind;
use proptest::prelude::*;

use crate::support::{TABLE, seeded};

const SAMPLE: &str = r#"{
  "enabled": false,
  "structures": { "model": "classic" },
  "dimensions": { "minecraft:the_nether": { "caveIns": false } },
  "limits": { "serverThreadMs": 1.5, "threads": 3 }
}"#;

fn read(file: impl AsRef<[u8]>) -> Result<Config, String> {
    Config::read(file.as_ref(), &TABLE).map_err(|problems| problems.to_string())
}

#[test]
fn the_file_written_on_first_start_holds_the_defaults() {
    assert_eq!(read(config::default_file()), Ok(Config::default()));
}

#[test]
fn the_default_file_follows_whichever_preset_it_is_given() {
    for preset in Preset::ALL {
        let file = config::default_file().replace(r#""preset": "standard""#, &format!(r#""preset": "{preset:?}""#));
        assert_eq!(read(file), Ok(preset.config()));
    }
}

#[test]
fn a_setting_wins_over_its_preset() {
    assert_eq!(read(r#"{"preset": "classic"}"#).unwrap().structures.model, ModelKind::Classic);
    assert_eq!(
        read(r#"{"structures": {"model": "elastic"}, "preset": "classic"}"#).unwrap().structures.model,
        ModelKind::Elastic
    );
}

#[test]
fn every_way_of_saving_or_spelling_a_file_reads_the_same() {
    let meant = read(SAMPLE).unwrap();
    assert_eq!((meant.enabled, meant.structures.model), (false, ModelKind::Classic));
    assert_eq!((meant.limits.server_thread_ms, meant.limits.threads), (1.5, 3));
    assert_eq!(meant.dimensions["minecraft:the_nether"].cave_ins, Some(false));

    let with_mark = format!("\u{feff}{SAMPLE}");
    let files: Vec<Vec<u8>> = vec![
        with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        SAMPLE.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.into(),
        [b"// R\xe9glages\n", SAMPLE.as_bytes()].concat(),
        format!("# mine\n/* also mine */ {SAMPLE} // done\n\u{1a}").into(),
        SAMPLE.replace('\n', " // note\r\n").into(),
        SAMPLE.replace('\n', " // note\r").into(),
        SAMPLE.replace("\"classic\"", "“Classic”").replace(' ', "\u{a0}").into(),
        SAMPLE
            .replace("caveIns", "cave_ins")
            .replace("limits", "LIMITS")
            .replace("minecraft:the_nether", "The_Nether")
            .into(),
        SAMPLE.replace("1.5", "\" 1.5\"").replace(": 3", ": 3.0,").replace("false", "\"No\"").into(),
        SAMPLE.replace("\"threads\": 3", "threads: 3, \"_comment\": \"x\", \"threads\": \"3\"").into(),
    ];
    for file in files {
        assert_eq!(read(&file).as_ref(), Ok(&meant), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_the_fix() {
    let cases = [
        ("false,", "false", "line 2: Expected comma"),
        ("\"threads\"", "\"thraeds\"", "line 5, limits: there is no setting \"thraeds\". Did you mean \"threads\"?"),
        ("\"enabled\"", "\"threads\"", "line 2: there is no setting \"threads\". It belongs at limits.threads"),
        (": 3", ": -3", "line 5, limits.threads: it is -3, and must be a whole number from 0 to 256"),
        (": 3", ": 2.5", "must be a whole number"),
        (": 3", ": \"1.000\"", "Write it like 1000 or 0.5"),
        ("1.5", "\"1,5\"", "Write it like 1000 or 0.5"),
        ("1.5", "1,5", "line 5"),
        ("1.5", "NaN", "it is NaN, and must be a number from 0.1 to 25"),
        (": 3", ": 3,\n\"Threads\": 4", "line 6, limits.threads: it is also set on line 5, to something else"),
        ("\"classic\"", "\"rigid\"", "must be one of classic, elastic"),
        ("false,", "null,", "line 2, enabled: it is null, and must be true or false"),
        (
            "minecraft:the_nether",
            "nether",
            "line 4, dimensions.minecraft:nether: there is no such dimension. Did you mean \"minecraft:the_nether\"?",
        ),
        ("\"enabled\": false", "\"version\": 2", "the file has version 2, so it is for a newer Corbel"),
        ("\"enabled\"", "\"§c\\n[Server]\"", "\"\\u{a7}c\\u{a}[Server]\""),
        (SAMPLE, " ", "the file is empty"),
        (SAMPLE, "[]", "must be settings in { }"),
        (SAMPLE, &"[".repeat(100_000), "line 1"),
        (SAMPLE, &" ".repeat(2 << 20), "larger than the limit of 1 MB"),
    ];
    for (from, to, expected) in cases {
        let message = read(SAMPLE.replacen(from, to, 1)).expect_err(expected);
        assert!(message.contains(expected), "{message}\nshould hold\n{expected}");
    }
}

#[test]
fn every_problem_in_a_file_is_named_at_once() {
    let message =
        read(SAMPLE.replace("model", "modle").replace(": 3", ": -1").replace("the_nether", "end")).unwrap_err();
    assert_eq!(message.lines().map(|line| &line[..6]).collect::<Vec<_>>(), ["line 3", "line 4", "line 5"]);
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
    let page = std::fs::read_to_string(path).unwrap();
    let marker = "<!-- The rest is generated from the settings' types. -->\n";
    let current = format!("{}{marker}{}", page.split_once(marker).unwrap().0, config::reference_page());
    if std::env::var_os("CORBEL_UPDATE").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(page == current, "docs/settings.md is out of date: run this test with CORBEL_UPDATE=1");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_mangled_file_is_read_or_refused_with_a_reason(edits in prop::collection::vec((0..SAMPLE.len(), any::<u8>()), 1..4), end in 0..2 * SAMPLE.len()) {
        let mut file = SAMPLE.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| file[at] = byte);
        file.truncate(end);
        match read(file) {
            Ok(config) => prop_assert_eq!(read(serde_json::to_vec(&config).unwrap()), Ok(config)),
            Err(message) => prop_assert!(message.starts_with("line ") || message.contains("empty"), "{message}"),
        }
    }
}
