//! `corbel survey`.

use std::path::PathBuf;

use fastnbt::{LongArray, nbt};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::corbel_on;
use crate::shared::shared;

const SIDE_CHUNKS: i32 = 8;
const ROOM: &str = "--dig -118,20,-118:-99,23,-99";

/// Bedrock up to y = 15 and stone up to 63, from -128 to -1 along x and z. One chunk is unfinished. Between y = 32 and 47
/// there is a cave of 2 × 2 chunks, from -64 to -33, and one chunk has a slot through it.
fn world(is_damaged: bool) -> (TempDir, PathBuf) {
    let mut file = vec![0; 8192];
    for (x, z) in (0..SIDE_CHUNKS * SIDE_CHUNKS).map(|i| (i / SIDE_CHUNKS - SIDE_CHUNKS, i % SIDE_CHUNKS - SIDE_CHUNKS))
    {
        let middle = if (-4..-2).contains(&x) && (-4..-2).contains(&z) { "cave_air" } else { "stone" };
        let mut sections: Vec<_> = (["bedrock", "stone", middle, "stone", "air"].into_iter().zip(0i8..))
            .map(|(block, y)| nbt!({ "Y": y, "block_states": { "palette": [{ "Name": format!("minecraft:{block}") }] } }))
            .collect();
        if (x, z) == (-8, -1) {
            // Sixteen cells to a word, so this is a slot 16 long in the middle of the section.
            let data = LongArray::new((0..256).map(|row| if row == 136 { 0x1111_1111_1111_1111 } else { 0 }).collect());
            let palette = nbt!([{ "Name": "minecraft:stone" }, { "Name": "minecraft:air" }]);
            sections[1] = nbt!({ "Y": 1i8, "block_states": { "palette": palette, "data": data } });
        }
        let status = if (x, z) == (-1, -1) { "minecraft:carvers" } else { "minecraft:full" };
        let mut bytes =
            fastnbt::to_bytes(&nbt!({ "xPos": x, "zPos": z, "Status": status, "sections": sections })).unwrap();
        if is_damaged && (x, z) == (-1, -8) {
            bytes.truncate(40);
        }
        let (entry, sector) = (4 * ((x & 31) + 32 * (z & 31)) as usize, file.len() as u32 / 4096);
        file[entry..entry + 4].copy_from_slice(&(sector << 8 | 1).to_be_bytes());
        // Its length, then 3 for "not compressed".
        file.extend((bytes.len() as u32 + 1).to_be_bytes().into_iter().chain([3]).chain(bytes));
        file.resize(file.len().next_multiple_of(4096), 0);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.-1.-1.mca");
    std::fs::write(&path, file).unwrap();
    (folder, path)
}

fn fields<const N: usize>(report: &Value, names: [&str; N]) -> [u64; N] {
    names.map(|name| report[name].as_u64().unwrap_or_else(|| panic!("no {name} in {report}")))
}

#[test]
fn a_world_is_counted_and_nothing_falls_without_an_edit() {
    let (_folder, path) = world(false);
    let report = corbel_on("survey", path, "--json").json();
    assert_eq!(
        fields(&report, ["chunks", "skippedChunks", "badChunks", "blocks", "falls"]),
        [63, 1, 0, (63 * 4 - 4) * 4096 - 16, 0]
    );
}

#[test]
fn a_wide_room_caves_in_and_the_file_is_untouched() {
    let (_folder, path) = world(false);
    let before = std::fs::read(&path).unwrap();
    let report = corbel_on("survey", &path, &format!("{ROOM} --json")).json();
    assert_eq!(fields(&report, ["dug", "falls"]), [1600, 64]);
    assert_eq!(report["fallsByBlock"], json!({ "minecraft:stone": 64 }));
    assert!(corbel_on("survey", &path, ROOM).stdout.contains("brings down 64, between -112,24,-112 and -105,24,-105"));
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[test]
fn a_room_with_a_pillar_every_eight_stands() {
    let (_folder, path) = world(false);
    let strips = [(-118, -114), (-112, -106), (-104, -99)];
    let digs = strips.map(|(from, to)| format!("--dig {from},20,-118:{to},23,-99 --dig -118,20,{from}:-99,23,{to}"));
    assert_eq!(
        fields(&corbel_on("survey", path, &format!("{} --json", digs.join(" "))).json(), ["dug", "falls"]),
        [1584, 0]
    );
}

#[test]
fn the_rule_comes_from_the_settings_or_the_option() {
    let (folder, path) = world(false);
    let config = folder.path().join("corbel.json");
    std::fs::write(&config, r#"{ "caveIns": { "strict": true } }"#).unwrap();
    let falls = |option: &str| {
        fields(&corbel_on("survey", &path, &format!("--dig -48,48,-48 --json {option}")).json(), ["falls"])[0]
    };
    assert_eq!(falls(""), 0);
    assert!(falls("--strict") >= 20 * 20 - 1);
    assert_eq!(falls(&format!("--config {}", config.display())), falls("--strict"));
}

#[test]
fn a_verdict_that_reaches_far_gets_the_chunks_that_it_needs() {
    let (_folder, path) = world(false);
    // A beam 100 long is carved out but for its west end, which the last dig cuts.
    let digs =
        ["-121,58,-101:-20,59,-99", "-121,61,-101:-20,63,-99", "-121,60,-101:-20,60,-101", "-121,60,-99:-20,60,-99"];
    let digs = digs.map(|dig| format!("--dig {dig}")).join(" ") + " --dig -20,60,-100 --dig -121,60,-100 --json";
    assert_eq!(fields(&corbel_on("survey", path, &digs).json(), ["falls"]), [100]);
}

#[test]
fn a_bad_chunk_is_named_and_the_rest_is_surveyed() {
    let (_folder, path) = world(true);
    let run = corbel_on("survey", path, &format!("{ROOM} --json"));
    assert_eq!(run.status, 3);
    assert!(run.stderr.contains("r.-1.-1.mca") && run.stderr.contains("-8"), "{}", run.stderr);
    assert_eq!(fields(&serde_json::from_str(&run.stdout).unwrap(), ["chunks", "badChunks", "falls"]), [62, 1, 64]);
}

#[test]
fn a_dig_that_cannot_be_done_says_so() {
    let (_folder, path) = world(false);
    for (options, status, words) in [
        ("--dig -5,20,-5", 3, "outside the world's finished chunks"),
        ("--dig 0,0,0:9000,200,9000", 2, "at most 2,000,000 blocks"),
        ("--dig 0,0,0:900000,0,0", 2, "at most 2,048 chunks"),
        ("--png world.png", 2, "--map"),
    ] {
        let run = corbel_on("survey", &path, options);
        assert!(run.status == status && run.stderr.contains(words), "{options}: {}", run.stderr);
    }
}

#[test]
fn the_map_and_the_pictures_of_a_dig_are_drawn() {
    let (folder, path) = world(false);
    let [map, png] = ["map.png", "dig.png"].map(|name| folder.path().join(name));
    let report =
        corbel_on("survey", path, &format!("{ROOM} --map {} --png {} --json", map.display(), png.display())).json();
    // The cave is 32 wide, and stone reaches 6.
    assert_eq!(
        report["roofs"],
        json!({ "sound": 32 * 32 - 22 * 22 + 16, "atLimit": 22 * 22 - 20 * 20, "unsupported": 20 * 20 })
    );
    assert!([map, png].iter().all(|picture| std::fs::read(picture).unwrap().starts_with(b"\x89PNG")));
}

#[test]
fn mining_takes_each_wall_inside_a_chunk_once() {
    let (_folder, path) = world(false);
    let report = corbel_on("survey", path, "--mine 100000 --json").json();
    assert_eq!(fields(&report, ["trials", "falls"]), [2 * 16, 0]);
}

#[test]
fn mining_a_real_world_is_quiet_whatever_the_threads() {
    let Some(path) = shared("worlds/birch-caves-1.19.4") else { return };
    let mine = |options: &str| corbel_on("survey", &path, &format!("--json --mine {options}")).json();
    let report = mine("2000 --seed 1");
    let [trials, quiet, p99, worst] = fields(&report, ["trials", "quiet", "p99", "worst"]);
    assert!(trials == 2000 && quiet >= 1940 && p99 <= 10, "{report}");
    assert_eq!(mine("200 --seed 2 --threads 1"), mine("200 --seed 2 --threads 3"));

    let at =
        report["worstDigs"][0]["at"].as_array().unwrap().iter().map(Value::to_string).collect::<Vec<_>>().join(",");
    assert_eq!(fields(&corbel_on("survey", &path, &format!("--dig {at} --seed 1 --json")).json(), ["falls"]), [worst]);
}
