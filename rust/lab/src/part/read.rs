//! Reads a part file. A file with any fault is refused whole, and every fault is named.

use corbel_engine::config::Problems;
use corbel_engine::monitor::{Pace, Threshold};
use corbel_engine::text::{decode, straighten};
use corbel_laws::catalogue::nearest;
use corbel_laws::material::{CustomMaterial, Material};
use corbel_laws::presets;
use toml::de::{DeTable, DeValue};

use super::reader::{Entry, Reader, is_among};
use super::{Key, Lined, Part, PartFile, Section, Thermodynamic, Timing};
use crate::cell::Design;
use crate::run::{MAX_ALERT_COUNT, POLL_RANGE_S, Values};

const MAX_NAME_LENGTH: usize = 40;
const PART_KEYS: [&str; 6] = ["name", "position", "size", "material", "thermodynamic", "electrochemical"];
const FILE_KEYS: [&str; 5] = ["version", "part", "run", "values", "monitor"];

/// For a key that is sound, but stands in the wrong section.
fn home(key: &str) -> Option<String> {
    let has = |keys: &[Key]| is_among(key, keys.iter().map(|key| key.name));
    let homes = [
        (is_among(key, Material::KEYS), "under [material]"),
        (has(Thermodynamic::KEYS), "under [thermodynamic]"),
        (has(Design::KEYS), "under [electrochemical]"),
        (has(Timing::KEYS), "under [run]"),
        (is_among(key, PART_KEYS), "above the part's sections"),
    ];
    homes.iter().find(|home| home.0).map(|(_, place)| format!(", but this key belongs {place}"))
}

impl PartFile {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problems> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Problems::of_file(None, format!("a part file may be at most {} MB", Self::MAX_BYTES >> 20)));
        }
        let text = decode(bytes);
        let text = if DeTable::parse(&text).is_ok() { text } else { straighten(&text) };
        let mut reader = Reader::new(&text);
        let table = DeTable::parse(&text).map_err(|error| {
            let line = error.span().map(|span| reader.line(span));
            let found = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default().trim();
            let found: String = found.chars().take(80).collect();
            Problems::of_file(line, format!("this is not TOML ({}): {found}", error.message().trim()))
        })?;
        if table.get_ref().is_empty() {
            return Err(Problems::of_file(None, "the file is empty"));
        }
        let file = reader.file(&Entry { path: Vec::new(), line: 1, value: &DeValue::Table(table.into_inner()) });
        let mut problems = reader.problems;
        problems.sort_by_key(|problem| problem.line);
        if problems.is_empty() { Ok(file) } else { Err(Problems::new(problems)) }
    }
}

impl Reader {
    fn file(&mut self, root: &Entry) -> PartFile {
        let mut file = PartFile::default();
        let names = [&PART_KEYS[..], &FILE_KEYS].concat();
        let (lone, rest): (Vec<_>, Vec<_>) =
            self.known(root, &names, home).into_iter().partition(|(index, _)| *index < PART_KEYS.len());
        let mut listed = Vec::new();
        for (index, entry) in rest {
            match names[index] {
                "version" if self.any_number(&entry).is_some_and(|version| version != 1.0) => {
                    self.expected::<()>(&entry, "1, the only version that this program reads");
                }
                "part" => listed = self.items(&entry),
                "run" => file.timing = self.section(&entry, home, |_| false),
                "values" => self.values(&entry, &mut file.values),
                "monitor" => self.monitor(&entry, &mut file),
                _ => {}
            }
        }
        if !listed.is_empty() {
            for (index, entry) in &lone {
                let name = PART_KEYS[*index];
                let meant = if entry.value.is_table() { format!("[part.{name}]") } else { "it after [[part]]".into() };
                self.refuse::<()>(entry, format!("belongs to none of the parts; write {meant}"));
            }
        } else if !lone.is_empty() {
            self.part(root, lone, &mut file.parts);
        }
        if let Some(extra) = listed.get(PartFile::MAX_PART_COUNT) {
            self.refuse::<()>(extra, format!("a file may have at most {} parts", PartFile::MAX_PART_COUNT));
            return file;
        }
        for entry in &listed {
            let entries = self.known(entry, &PART_KEYS, home);
            self.part(entry, entries, &mut file.parts);
        }
        file
    }

    fn part(&mut self, whole: &Entry, entries: Vec<(usize, Entry)>, parts: &mut Vec<Part>) {
        let (mut part, mut named_at) = (Part { name: (parts.len() + 1).to_string(), ..Part::default() }, whole);
        for (index, entry) in &entries {
            match PART_KEYS[*index] {
                "name" => (part.name, named_at) = (self.name(entry).unwrap_or(part.name), entry),
                "position" => part.position_m = self.triple(entry, &(-1e6..=1e6)).unwrap_or_default(),
                "size" => part.size_m = self.triple(entry, &(1e-6..=1e6)),
                "material" => part.material = Some(self.material(entry)),
                "thermodynamic" => part.thermodynamic = Some(self.section(entry, home, |_| false)),
                _ => part.electrochemical = Some(self.section(entry, home, |key| key != "soc")),
            }
        }
        if parts.iter().any(|other| other.name == part.name) {
            self.refuse::<()>(named_at, format!("another part is called \"{}\" already", part.name));
        }
        parts.push(part);
    }

    /// In lower case, with `_` for each run of anything but letters and digits.
    fn name(&mut self, entry: &Entry) -> Option<String> {
        let text = Values::folded(self.text(entry)?);
        let name =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        let is_sound = (1..=MAX_NAME_LENGTH).contains(&name.chars().count());
        is_sound.then_some(name).or_else(|| self.expected(entry, &format!("1 to {MAX_NAME_LENGTH} letters or digits")))
    }

    fn material(&mut self, section: &Entry) -> CustomMaterial {
        let mut material = CustomMaterial::default();
        if section.value.is_str() {
            material.constants = self.preset(section, true).unwrap_or_default();
            return material;
        }
        let names = [&Material::KEYS[..], &["name", "custom"]].concat();
        let advice = |key: &str| home(key).or_else(|| Some(". A key of your own goes under [material.custom]".into()));
        let entries = self.known(section, &names, advice);
        let is_name_alone = entries.iter().all(|(index, _)| *index >= Material::KEYS.len());
        if let Some((_, entry)) = entries.iter().find(|(index, _)| names[*index] == "name") {
            material.constants = self.preset(entry, is_name_alone).unwrap_or_default();
        }
        for (index, entry) in &entries {
            match names[*index] {
                "name" => {}
                "custom" => {
                    for own in self.entries(entry) {
                        material.custom.extend(self.any_number(&own).map(|number| (Values::folded(own.key()), number)));
                    }
                }
                key => {
                    let least = if matches!(key, "poisson_ratio" | "thermal_expansion") { -1.0 } else { 0.0 };
                    self.number(entry, &(least..=1e15)).into_iter().for_each(|number| material.set(key, number));
                }
            }
        }
        material
    }

    /// Beside constants, a name that no preset has is only a label.
    fn preset(&mut self, entry: &Entry, is_needed: bool) -> Option<Material> {
        let name = self.text(entry)?;
        let preset = presets::named(name);
        if preset.is_none() && is_needed {
            let meant = nearest(name, presets::ALL.iter().flat_map(|(names, _)| names.iter().copied()))?;
            let fault = format!("no preset has this name; the nearest is \"{meant}\". Or give the constants yourself");
            return self.refuse(entry, fault);
        }
        preset
    }

    /// TOML reads `battery.mode = 1` as a section with one key.
    fn values(&mut self, section: &Entry, values: &mut Vec<Lined<(String, f64)>>) {
        for entry in self.entries(section) {
            if entry.value.is_table() {
                self.values(&entry, values);
            } else if let Some(number) = entry.value.as_bool().map(f64::from).or_else(|| self.any_number(&entry)) {
                values.push(Lined { line: entry.line, item: (entry.path[1..].join("."), number) });
            }
        }
    }

    fn monitor(&mut self, section: &Entry, file: &mut PartFile) {
        const KEYS: [&str; 5] = ["poll_s", "cool_down_s", "max_alerts", "defaults", "watch"];
        let Pace { poll_s, cool_down_s, max_alerts } = &mut file.pace;
        for (index, entry) in self.known(section, &KEYS, home) {
            match KEYS[index] {
                "poll_s" => *poll_s = self.number(&entry, &POLL_RANGE_S).unwrap_or(*poll_s),
                "cool_down_s" => *cool_down_s = self.number(&entry, &(0.0..=1e12)).unwrap_or(*cool_down_s),
                "max_alerts" => match self.number(&entry, &(0.0..=MAX_ALERT_COUNT.into())) {
                    Some(count) if count.fract() != 0.0 => _ = self.expected::<()>(&entry, "a whole number"),
                    count => *max_alerts = count.map_or(*max_alerts, |count| count as u32),
                },
                "defaults" => file.drops_default_thresholds = self.switch(&entry) == Some(false),
                _ => {
                    for watch in self.items(&entry) {
                        file.thresholds.push(Lined { line: watch.line, item: self.threshold(&watch) });
                    }
                }
            }
        }
    }

    fn threshold(&mut self, section: &Entry) -> Threshold {
        let mut threshold = Threshold { value: String::new(), above: None, below: None };
        for (index, entry) in self.known(section, &["value", "above", "below"], |_| None) {
            match index {
                0 => threshold.value = self.text(&entry).unwrap_or_default().to_owned(),
                1 => threshold.above = self.any_number(&entry),
                _ => threshold.below = self.any_number(&entry),
            }
        }
        threshold
    }
}
