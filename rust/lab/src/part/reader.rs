//! Takes values out of a TOML document, and notes each fault with its line.

use std::ops::{Range, RangeInclusive};

use corbel_engine::config::Problem;
use corbel_laws::catalogue::nearest;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Section;
use crate::words::span;

/// A value, with the keys that lead to it.
#[derive(Clone)]
pub struct Entry<'a> {
    pub path: Vec<String>,
    pub line: usize,
    pub value: &'a DeValue<'a>,
}

impl Entry<'_> {
    pub fn key(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }
}

pub struct Reader {
    line_starts: Vec<usize>,
    pub problems: Vec<Problem>,
}

/// Letter case, `_`, `-` and spaces make no difference to a key.
fn bare(key: &str) -> String {
    key.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase).collect()
}

fn describe(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
        DeValue::Integer(number) => format!("the number {number}"),
        DeValue::Float(number) => format!("the number {number}"),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Datetime(_) => "a date or a time".into(),
        DeValue::Array(items) => format!("a list of {}", items.len()),
        DeValue::Table(_) => "a section".into(),
    }
}

impl Reader {
    pub fn new(text: &str) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { line_starts, problems: Vec::new() }
    }

    pub fn line(&self, span: Range<usize>) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start)
    }

    pub fn refuse<T>(&mut self, entry: &Entry, fault: impl Into<String>) -> Option<T> {
        self.problems.push(Problem { line: Some(entry.line), path: entry.path.clone(), fault: fault.into() });
        None
    }

    pub fn expected<T>(&mut self, entry: &Entry, what: &str) -> Option<T> {
        self.refuse(entry, format!("must be {what}, and is {}", describe(entry.value)))
    }

    /// A section's entries, in the order of the file.
    pub fn entries<'a>(&mut self, section: &Entry<'a>) -> Vec<Entry<'a>> {
        let table: Option<&DeTable> = section.value.as_table().or_else(|| self.expected(section, "a section"));
        let mut members: Vec<_> = table.into_iter().flatten().collect();
        members.sort_by_key(|(key, _)| key.span().start);
        let entry = |(key, value): (&Spanned<toml::de::DeString>, &'a Spanned<DeValue<'a>>)| Entry {
            path: [&section.path[..], &[key.get_ref().chars().take(100).collect()]].concat(),
            line: self.line(key.span()),
            value: value.get_ref(),
        };
        members.into_iter().map(entry).collect()
    }

    /// Those entries whose keys are among the names, each with its index there. `advice` gets any other key.
    pub fn known<'a>(
        &mut self,
        section: &Entry<'a>,
        names: &[&str],
        advice: impl Fn(&str) -> Option<String>,
    ) -> Vec<(usize, Entry<'a>)> {
        let bare_names: Vec<String> = names.iter().map(|name| bare(name)).collect();
        let mut found: Vec<(usize, Entry)> = Vec::new();
        for entry in self.entries(section) {
            let key = bare(entry.key());
            let Some(index) = bare_names.iter().position(|name| *name == key) else {
                let meant = nearest(entry.key(), names.iter().copied()).unwrap_or_default();
                let advice = advice(&key).unwrap_or_default();
                self.refuse::<()>(&entry, format!("there is no such key; the nearest is \"{meant}\"{advice}"));
                continue;
            };
            match found.iter().find(|(own, _)| *own == index) {
                Some((_, first)) => _ = self.refuse::<()>(&entry, format!("is already given in line {}", first.line)),
                None => found.push((index, entry)),
            }
        }
        found
    }

    /// The items of a list, or else the one value.
    pub fn items<'a>(&self, entry: &Entry<'a>) -> Vec<Entry<'a>> {
        let item = |item: &'a Spanned<DeValue<'a>>| Entry {
            path: entry.path.clone(),
            line: self.line(item.span()),
            value: item.get_ref(),
        };
        entry.value.as_array().map_or_else(|| vec![entry.clone()], |items| items.iter().map(item).collect())
    }

    pub fn any_number(&mut self, entry: &Entry) -> Option<f64> {
        let number = match entry.value {
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix()).ok().map(|n| n as f64),
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::String(text) if text.trim().parse::<f64>().is_ok() => {
                return self.expected(entry, "a number without quotes");
            }
            _ => return self.expected(entry, "a number"),
        };
        number.filter(|number| number.is_finite()).or_else(|| self.expected(entry, "a finite number"))
    }

    pub fn number(&mut self, entry: &Entry, range: &RangeInclusive<f64>) -> Option<f64> {
        let number = self.any_number(entry)?;
        range.contains(&number).then_some(number).or_else(|| self.expected(entry, &span(range)))
    }

    pub fn triple(&mut self, entry: &Entry, range: &RangeInclusive<f64>) -> Option<[f64; 3]> {
        let [x, y, z] = &self.items(entry)[..] else { return self.expected(entry, "three numbers, as [x, y, z]") };
        Some([self.number(x, range)?, self.number(y, range)?, self.number(z, range)?])
    }

    pub fn text<'a>(&mut self, entry: &Entry<'a>) -> Option<&'a str> {
        entry.value.as_str().map(str::trim).or_else(|| self.expected(entry, "text in quotes"))
    }

    pub fn switch(&mut self, entry: &Entry) -> Option<bool> {
        entry.value.as_bool().or_else(|| self.expected(entry, "true or false"))
    }

    /// `is_absent` is asked about each key that is set to 0.
    pub fn section<S: Section>(
        &mut self,
        entry: &Entry,
        advice: impl Fn(&str) -> Option<String>,
        is_absent: impl Fn(&str) -> bool,
    ) -> S {
        let mut section = S::default();
        let names: Vec<&str> = S::KEYS.iter().map(|key| key.name).collect();
        for (index, entry) in self.known(entry, &names, advice) {
            if self.any_number(&entry).is_some_and(|number| number != 0.0 || !is_absent(names[index]))
                && let Some(number) = self.number(&entry, &S::KEYS[index].range)
            {
                *section.field(index) = number;
            }
        }
        section
    }
}

/// Whether a key, as [`Reader::known`] hands it to its advice, is one of these names.
pub fn is_among<'a>(bare_key: &str, names: impl IntoIterator<Item = &'a str>) -> bool {
    names.into_iter().any(|name| bare(name) == bare_key)
}
